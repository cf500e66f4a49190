//! Where a collider is, and how it moves.

use super::collider::{Obstacle, Target};
use crate::limits;
use crate::math::{IntoVector, Vector};
use crate::options::{Declared, Quaternion};

options! {
    /// Where a target or an obstacle is now, and how it moves from here on.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let deer = world.add_target(Target::sphere([0.0, 0.0, 0.0], 0.5))?;
    /// world.place(deer, Pose::at([40.0, 0.0, 0.0]).velocity([0.0, 0.0, 3.0]))?;
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Copy, Debug)]
    pub struct Pose: Record {
        @own position: Vector;
        /// It keeps moving until the game says otherwise.
        velocity: Vector, in "m/s" => rate();
        /// Gravity does not act on colliders.
        acceleration: Vector, in "m/s²" => rate();
        /// Turns the shape about its position.
        rotation: Option<Quaternion>, or "as it is", in "rad";
        /// It keeps turning about its position, right-handed about this axis. In 2D that is z.
        angular_velocity: Vector, in "rad/s" => rate();
    }
    set on Pose[], Target[def.pose], Obstacle[def.pose];
}

impl Pose {
    /// Standing at `position`.
    pub fn at(position: impl IntoVector) -> Self {
        Self { position: Vector::of(position), ..Self::blank() }
    }
}

words! {
    /// What follows the last waypoint.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Repeat: Stored {
        /// Standing there.
        #[default]
        Never = "never",
        /// A straight line to where the route began, and the route again.
        Loop = "loop",
        /// The route backward, then forward again.
        BackAndForth = "back_and_forth",
    }
}

options! {
    /// Points that a target or an obstacle goes through at a steady speed, from where it stands.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let guard = world.add_target(Target::sphere([0.0, 0.0], 0.5))?;
    /// world.follow(guard, &Waypoints::new([[3.0, 0.0], [3.0, 4.0]], 2.0).repeat(Repeat::Loop))?;
    /// world.step_ticks(120)?;
    /// assert!(world.collider(guard)?.position.distance([3.0, 1.0, 0.0].into()) < 1e-9);
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Waypoints: Record {
        @own points: Vec<Vector>;
        /// Its steady speed.
        @required speed: f64, in "m/s" => positive(limits::SPEED);
        /// What follows the last point.
        repeat: Repeat = Repeat::Never;
    }
    set on Waypoints[];
}

impl Waypoints {
    /// `speed` is in metres a second.
    pub fn new(points: impl IntoIterator<Item = impl IntoVector>, speed: f64) -> Self {
        Self::blank().points(points).speed(speed)
    }

    /// The points that it goes through, in place of those that it had.
    #[must_use]
    pub fn points(self, points: impl IntoIterator<Item = impl IntoVector>) -> Self {
        let points = points.into_iter().take(limits::WAYPOINTS + 1).map(Vector::of).collect();
        Self { points, ..self }
    }
}
