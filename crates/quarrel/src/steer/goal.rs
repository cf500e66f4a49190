//! What a shot steers for.

use glam::DVec3;

use crate::codec::stored;
use crate::colliders::{Colliders, TargetSample};
use crate::math::{Lanes, V3, Vector};
use crate::{IntoVector, Result, TargetId, check, limits};

/// What a shot steers for. A [`TargetId`] converts to one.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// let drone = world.add_kind(Kind::new().steer(Arrive::new(5.0)))?;
/// let shot = world.fire(Shot::new(drone, [0.0, 0.0], [0.0, 0.0]).goal(Goal::point([8.0, 2.0])))?;
/// world.set_goal(shot, Goal::point([-3.0, 4.0]))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// The centre of a target.
    Target(TargetId),
    /// A point that keeps its velocity.
    #[non_exhaustive]
    Point {
        /// Metres, at the start of the next tick.
        position: DVec3,
        /// Metres a second.
        velocity: DVec3,
    },
}

stored! { enum Goal { 0 Target(value), 1 Point { position, velocity } } }

impl Goal {
    /// A point that stands still.
    pub fn point(position: impl IntoVector) -> Self {
        Self::moving(position, DVec3::ZERO)
    }

    /// A point that keeps its velocity, in m/s.
    pub fn moving(position: impl IntoVector, velocity: impl IntoVector) -> Self {
        Self::Point { position: position.into_vector(), velocity: velocity.into_vector() }
    }
}

impl From<TargetId> for Goal {
    fn from(target: TargetId) -> Self {
        Self::Target(target)
    }
}

/// What a shot does when the target that it steers for is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lost {
    /// It has no goal: homing flies straight on, arrive stops, and a rocket flies to its last lead
    /// point and on past it.
    #[default]
    FlyOn,
    /// It goes to where the target was.
    LastPlace,
    /// Whenever it has no goal, it takes the nearest target that it could hit and has in view,
    /// but never its owner or what it last pierced. Once it pierces its goal, it takes another.
    Nearest,
    /// It bursts.
    Burst,
}

stored! { enum Lost { 0 FlyOn, 1 LastPlace, 2 Nearest, 3 Burst } }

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
                .ok_or_else(|| crate::Error::stale("goal")),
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
