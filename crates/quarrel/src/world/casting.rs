//! The calls that cast rays and spheres.

use super::World;
use crate::defs::{Cast, CastHit};
use crate::error::Result;

impl World {
    /// The first target or obstacle on a straight way, with each where the game last put it.
    ///
    /// Sensors do not stop it. If it starts in a target or a solid obstacle it hits that at once,
    /// but it is free to leave an obstacle that it only lies on, as a shot is.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let guard = world.add_target(Target::sphere([0.0, 0.0], 0.5))?;
    /// let thief = world.add_target(Target::sphere([10.0, 0.0], 0.5))?;
    /// let look = Cast::new([0.0, 0.0], [10.0, 0.0]).owner(guard);
    /// assert_eq!(world.cast(look)?.and_then(|hit| hit.collider.target()), Some(thief));
    ///
    /// let wall = world.add_obstacle(Obstacle::cuboid([5.0, 0.0], [2.0, 2.0, 2.0]))?;
    /// let hit = world.cast(look)?.unwrap();
    /// assert!(hit.collider.obstacle() == Some(wall) && (hit.distance - 4.0).abs() < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast(&self, cast: Cast) -> Result<Option<CastHit>> {
        self.sim.cast(cast)
    }

    /// Many casts at once, side by side in SIMD lanes and spread over threads. `hits` gets for each
    /// what [`World::cast`] gives. If one is refused, `hits` stays as it was.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// world.add_obstacle(Obstacle::cuboid([5.0, 0.0, 0.0], [2.0, 2.0, 2.0]))?;
    /// let pellets = [0.0, 0.5, 9.0].map(|up| Cast::new([0.0, 0.0, 0.0], [10.0, up, 0.0]));
    /// let mut hits = Vec::new(); // keep it from frame to frame
    /// world.cast_all(&pellets, &mut hits)?;
    /// assert_eq!(hits.iter().map(Option::is_some).collect::<Vec<_>>(), [true, true, false]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast_all(&self, casts: &[Cast], hits: &mut Vec<Option<CastHit>>) -> Result<()> {
        self.sim.cast_all(casts, hits)
    }
}
