//! The calls that find targets.

use super::World;
use crate::defs::{Found, Region, Search};
use crate::error::Result;

impl World {
    /// The nearest target that a search allows, where the game last put it. Sensors are never found.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// const WALLS: u32 = 0b10;
    /// let hidden = world.add_target(Target::sphere([4.0, 0.0], 0.5))?;
    /// let exposed = world.add_target(Target::sphere([-9.0, 0.0], 0.5))?;
    /// world.add_obstacle(Obstacle::cuboid([2.0, 0.0], [1.0, 4.0, 4.0]).layers(WALLS))?;
    ///
    /// let look = Search::new([0.0, 0.0]).range(20.0);
    /// assert_eq!(world.nearest(look)?.unwrap().target, hidden);
    /// assert_eq!(world.nearest(look.sight(WALLS))?.unwrap().target, exposed);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn nearest(&self, search: Search) -> Result<Option<Found>> {
        let mut nearest = None;
        let count = Some(search.count.map_or(1, |count| count.min(1)));
        self.sim.search(&[Search { count, ..search }], |found| nearest = Some(found))?;
        Ok(nearest)
    }

    /// Lists the targets that a search allows: nearest first, and each [body](crate::Target::body) once.
    pub fn search(&self, search: Search, found: &mut Vec<Found>) -> Result<()> {
        self.sim.search_all(&[search], found)
    }

    /// Lists what each of many searches finds, in their order. If one is refused, all are.
    pub fn search_all(&self, searches: &[Search], found: &mut Vec<Found>) -> Result<()> {
        self.sim.search_all(searches, found)
    }

    /// Lists the targets that overlap a region, whose layers are here collision layers: nearest to its
    /// centre first, and each [body](crate::Target::body) once.
    pub fn targets_in(&self, region: &Region, found: &mut Vec<Found>) -> Result<()> {
        self.sim.targets_in(region, found)
    }
}
