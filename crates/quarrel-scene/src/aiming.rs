//! Shots that are aimed at the moment of firing.

use quarrel::glam::DVec3;
use quarrel::{Aim, Solution, Solutions, TargetId};

/// Which launch a shot is fired on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// The scene gives its velocity. It is aimed only when someone asks.
    Given,
    Low,
    High,
    /// The earliest that nothing blocks, or else the earliest.
    Clear,
}

#[derive(Debug)]
pub(crate) struct Aiming {
    pub aim: Aim,
    pub choice: Choice,
    /// The shot's place in the file: `shot[2]`.
    pub path: String,
    /// The target's name, or the point.
    pub target: String,
    pub point: Option<DVec3>,
    /// The keys that may put the target out of reach, as a list for a message.
    pub bounds: String,
}

impl Aiming {
    pub(crate) fn owned_by(&self, owner: Option<TargetId>) -> Aim {
        owner.map_or(self.aim, |owner| self.aim.owner(owner))
    }

    /// The launch that the shot is fired on, unless it has a velocity of its own.
    pub(crate) fn choose(&self, found: &Solutions) -> Option<Solution> {
        let solution = match self.choice {
            Choice::Given => return None,
            Choice::Low => found.low(),
            Choice::High => found.high(),
            Choice::Clear => found.first_clear().or(found.low()),
        };
        solution.or(found.closest())
    }
}
