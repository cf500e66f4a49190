//! What a player can do to a running scene.

use quarrel::TargetId;
use quarrel::glam::DVec3;

/// Something that a player does, for [`Run::play`](crate::Run::play). A scene's `[player]` and
/// `[tank]` say which of them it accepts. The same inputs on the same ticks give the same run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// Sends the target of `player.move` to this point.
    Move(DVec3),
    /// Puts the target of `player.place` at this point.
    Place(DVec3),
    /// Turns the target of `player.steer` this way, until the next such input. Zero lets it coast.
    Steer(DVec3),
    /// Kicks the ball toward this point.
    Kick(DVec3),
    /// Launches the rockets that are ready. With none, those that have ended are first replaced.
    Launch,
    /// Detonates the rockets.
    Detonate,
    /// Sets the levers of the tank's tracks, each from −1 to 1, until the next such input.
    Drive {
        /// Positive is forward.
        throttle: f64,
        /// Positive is to the left.
        turn: f64,
    },
    /// Sets the levers of the tank's turret in the same way.
    Turret {
        /// Positive is to the left.
        turn: f64,
        /// Positive raises the barrel.
        raise: f64,
    },
    /// Fires the tank's shell, unless it is reloading.
    Fire,
}

impl Input {
    /// Whether all its numbers are within the limit on coordinates, which no NaN is.
    pub(crate) fn is_in_range(self) -> bool {
        let numbers = match self {
            Self::Move(it) | Self::Place(it) | Self::Steer(it) | Self::Kick(it) => it.to_array(),
            Self::Drive { throttle: other, turn } | Self::Turret { turn, raise: other } => {
                [turn, other, 0.0]
            }
            Self::Launch | Self::Detonate | Self::Fire => [0.0; 3],
        };
        numbers.iter().all(|number| number.abs() <= quarrel::limits::COORDINATE)
    }
}

/// A scene's `[player]`.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub moved: Option<Mover>,
    pub placed: Option<TargetId>,
    pub steered: Option<Mover>,
    pub kick: Option<Kick>,
    pub has_rockets: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub target: TargetId,
    pub speed: f64,
    pub acceleration: f64,
}

#[derive(Debug)]
pub(crate) struct Kick {
    /// The name of the ball. Without one it is the match's.
    pub shot: Option<String>,
    pub speed: f64,
    /// A point that is nearer than this gives so much less speed and spin.
    pub reach: f64,
    pub backspin: Option<f64>,
    /// Whether the ball must be at rest, or have ended.
    pub takes_turns: bool,
    /// The place in the plan of a shot that is fired anew at each kick.
    pub answer: Option<u32>,
}

impl Controls {
    /// The targets that are moved, placed and steered.
    pub(crate) fn targets(&self) -> [Option<TargetId>; 3] {
        [self.moved.map(|it| it.target), self.placed, self.steered.map(|it| it.target)]
    }
}
