//! The calls that act on all that is within a region.

use super::World;
use crate::defs::{Caught, Region, ShotChange, ShotState};
use crate::error::Result;
use crate::math::{IntoVector, Vector};
use crate::replay::Call;

impl World {
    /// The shots that overlap a region.
    pub fn shots_in(&self, region: &Region) -> Result<Vec<ShotState>> {
        self.sim.shots_in(region)
    }

    /// Ends the shots in a region at once, with no event, and returns them as they were.
    pub fn end_shots_in(&mut self, region: &Region) -> Result<Vec<ShotState>> {
        self.record(|| Call::EndShotsIn(region.clone()));
        self.sim.end_shots_in(region)
    }

    /// Makes one change to all the shots in a region, and returns them as they were.
    pub fn change_shots_in(
        &mut self,
        region: &Region,
        change: ShotChange,
    ) -> Result<Vec<ShotState>> {
        self.record(|| Call::ChangeShotsIn(region.clone(), change));
        self.sim.change_shots_in(region, change)
    }

    /// A parry: mirrors the velocity of each shot in a region off the region's nearest surface, and
    /// makes `change` to it too. Shots that are already on their way out are left alone. Returns
    /// the reflected shots as they were.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let (hostile, friendly) = (world.add_kind(Kind::new())?, world.add_kind(Kind::new())?);
    /// let shot = world.fire(Shot::new(hostile, [1.0, 0.0], [-8.0, 1.0]))?;
    /// world.reflect_shots_in(&Region::sphere([0.0, 0.0], 2.0), ShotChange::new().kind(friendly))?;
    /// assert_eq!(world.shot(shot)?.velocity.to_array(), [8.0, 1.0, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reflect_shots_in(
        &mut self,
        region: &Region,
        change: ShotChange,
    ) -> Result<Vec<ShotState>> {
        self.record(|| Call::ReflectShotsIn(region.clone(), change));
        self.sim.reflect_shots_in(region, change)
    }

    /// Who is within `radius` of a point, among the targets on one of `layers`: nearest first, and
    /// each [body](crate::Target::body) once. [`Kind::burst_radius`](crate::Kind::burst_radius)
    /// asks the same for every shot that ends, at the very moment.
    pub fn targets_within(
        &self,
        center: impl IntoVector,
        radius: f64,
        layers: u32,
    ) -> Result<Vec<Caught>> {
        self.sim.targets_within(Vector::of(center), radius, layers)
    }
}
