//! A checked goal, and how a shot sees it.

use crate::codec::stored;
use crate::colliders::{Colliders, TargetSample};
use crate::defs::{Goal, TargetId};
use crate::error::{Error, Result};
use crate::math::{Lanes, V3, Vector};
use crate::{check, limits};

/// A checked goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Track {
    #[default]
    Nothing,
    Target(TargetId),
    /// As it was at the start of the tick `since`.
    Point {
        position: Vector,
        velocity: V3<f32>,
        since: u64,
    },
    LastPlace(Vector),
}

stored! {
    enum Track {
        0 Nothing, 1 Target(value), 2 Point { position, velocity, since }, 3 LastPlace(value),
    }
}

impl Track {
    /// The values of [`SteerState::goal`](super::SteerState::goal) that are not a target's.
    pub(super) const POINT: f32 = -1.0;
    pub(super) const LAST_PLACE: f32 = -2.0;

    pub(crate) fn new(goal: Goal, colliders: &Colliders, tick: u64) -> Result<Self> {
        match goal {
            Goal::Target(target) => colliders
                .find(target.into())
                .map(|_| Self::Target(target))
                .ok_or_else(|| Error::stale("goal")),
            Goal::Point { position, velocity } => {
                let (position, velocity) = (Vector::of(position), Vector::of(velocity));
                check::position("goal", position)?;
                check::rate("goal", velocity)?;
                Ok(Self::Point { position, velocity: velocity.narrow(), since: tick })
            }
        }
    }

    pub(crate) fn check_stored(&self, colliders: &Colliders) -> Result<()> {
        match *self {
            Self::Nothing => Ok(()),
            Self::Target(target) => colliders.get(target.into()).map(drop),
            Self::Point { position, velocity, .. } => {
                check::position("goal", position)?;
                check::bounded("goal", velocity.widen(), limits::SPEED)
            }
            Self::LastPlace(position) => check::bounded("goal", position, limits::STORED_PLACE),
        }
    }

    /// As [`SteerState::goal`](super::SteerState::goal) holds it.
    pub(crate) fn number(&self) -> f32 {
        match self {
            Self::Nothing => 0.0,
            Self::Target(target) => (target.0.slot() + 1) as f32,
            Self::Point { .. } => Self::POINT,
            Self::LastPlace(_) => Self::LAST_PLACE,
        }
    }

    pub(crate) fn target(&self) -> Option<TargetId> {
        if let Self::Target(target) = *self { Some(target) } else { None }
    }

    /// Its position at the start of `tick`, and the straight move that it makes during it.
    pub(crate) fn chord(&self, colliders: &Colliders, tick: u64) -> Option<(Vector, Vector)> {
        match *self {
            Self::Nothing => None,
            Self::Target(target) => {
                Some(colliders.find(target.into())?.motion.chord(tick, colliders.dt))
            }
            Self::Point { position, velocity, since } => {
                let travel = velocity.widen() * colliders.dt;
                Some((position + travel * tick.saturating_sub(since) as f64, travel))
            }
            Self::LastPlace(position) => Some((position, Vector::ZERO)),
        }
    }

    pub(crate) fn target_sample(&self, colliders: &Colliders, tick: u64) -> TargetSample {
        match self.target().and_then(|target| colliders.find(target.into())) {
            Some(target) => TargetSample::of(target, colliders, tick),
            None => self.chord(colliders, tick).map_or_else(TargetSample::default, |chord| {
                TargetSample::new(chord, Vector::ZERO, colliders)
            }),
        }
    }
}

/// A goal as a shot sees it, in the shot's own time.
#[derive(Clone, Copy)]
pub(crate) struct GoalView<L: Lanes> {
    pub exists: L::Mask,
    pub offset: V3<L>,
    /// The mean over the tick.
    pub velocity: V3<L>,
    pub acceleration: V3<L>,
}
