//! What a shot steers for.

use glam::DVec3;

use super::ids::TargetId;
use crate::codec::stored;
use crate::math::IntoVector;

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

words! {
    /// What a shot does when the target that it steers for is removed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Lost: Stored {
        /// It has no goal: homing flies straight on, arrive stops, and a rocket flies to its last lead
        /// point and on past it.
        #[default]
        FlyOn = "fly_on",
        /// It goes to where the target was.
        LastPlace = "last_place",
        /// Whenever it has no goal, it takes the nearest target that it could hit and has in view,
        /// but never its owner or what it last pierced. Once it pierces its goal, it takes another.
        Nearest = "nearest",
        /// It bursts.
        Burst = "burst",
    }
}
