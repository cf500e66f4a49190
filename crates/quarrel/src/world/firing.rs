//! The calls that fire shots.

use std::borrow::Borrow;

use super::World;
use crate::check;
use crate::defs::{Pattern, Shot, ShotId};
use crate::error::Result;
use crate::math::{IntoVector, Vector};
use crate::replay::Call;
use crate::shots::Slots;

/// The ids of the shots that [`World::fire_like`] has fired, in their order.
#[derive(Clone, Debug)]
pub struct Fired<'w> {
    rows: std::slice::Iter<'w, u32>,
    slots: &'w Slots,
}

impl Iterator for Fired<'_> {
    type Item = ShotId;

    #[inline]
    fn next(&mut self) -> Option<ShotId> {
        self.rows.next().map(|&slot| self.slots.id_and_tag(slot).0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Fired<'_> {}

impl World {
    /// Fires a shot, which starts to move in the next tick.
    #[inline]
    pub fn fire(&mut self, shot: Shot) -> Result<ShotId> {
        self.record(|| Call::Fire(shot));
        self.sim.fire(&shot)
    }

    /// Fires the shots in their order, and returns their ids. If one is refused, none is fired.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let kind = world.add_kind(Kind::new())?;
    /// let shots = [1.0, 2.0, f64::NAN].map(|speed| Shot::new(kind, [0.0, 0.0], [speed, 0.0]));
    /// assert!(world.fire_all(shots).is_err());
    /// world.fire_all(&shots[..2])?;
    /// assert_eq!(world.shot_count(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fire_all(
        &mut self,
        shots: impl IntoIterator<Item: Borrow<Shot>, IntoIter: Clone + ExactSizeIterator>,
    ) -> Result<Vec<ShotId>> {
        let shots = shots.into_iter();
        self.sim.check_all(shots.clone())?;
        shots.map(|shot| self.fire(*shot.borrow())).collect()
    }

    /// Fires a pattern from the position of `like`, round the direction of its velocity, and returns the
    /// ids. The shots have the pattern's kind and speed, and all else from `like`. If one is refused,
    /// none is fired.
    ///
    /// The seed of `like` decides the pattern's spread; at 0 the tick does.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let pellet = world.add_kind(Kind::new())?;
    /// let buckshot = Pattern::cone(pellet, 12, 0.1).speed(300.0).spread(0.01);
    /// let ids = world.fire_pattern(Shot::new(pellet, [0.0, 1.5, 0.0], [0.0, 0.0, -1.0]).tag(7), buckshot)?;
    /// assert!(ids.len() == 12 && world.shot(ids[0])?.velocity.z < -299.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fire_pattern(&mut self, like: Shot, pattern: Pattern) -> Result<Vec<ShotId>> {
        let shots = self.sim.lay_out(&like, &pattern, self.tick())?;
        shots.into_iter().map(|shot| self.fire(shot)).collect()
    }

    /// As [`World::fire_all`], and faster, for shots that are all `like` one but for their positions,
    /// velocities and tags. With no `tags`, each has that of `like`.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let bullet = world.add_kind(Kind::new())?;
    /// let like = Shot::new(bullet, [0.0; 3], [0.0; 3]).lifetime(2.0);
    /// let muzzles = [[0.0, 1.5, 0.0], [4.0, 1.5, 0.0]];
    /// let velocities = [[0.0, 0.0, 900.0], [0.0, 9.0, 900.0]];
    /// let ids: Vec<ShotId> = world.fire_like(like, &muzzles, &velocities, &[7, 8])?.collect();
    /// assert_eq!(world.shot(ids[1])?.tag, 8);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fire_like<V: IntoVector + Copy + Sync>(
        &mut self,
        like: Shot,
        positions: &[V],
        velocities: &[V],
        tags: &[u64],
    ) -> Result<Fired<'_>> {
        let count = positions.len();
        check::holds("velocities", velocities.len() == count, "must be as many as `positions`")?;
        check::holds(
            "tags",
            [0, count].contains(&tags.len()),
            "must be as many as `positions`, or none",
        )?;
        let velocities = &velocities[..count];
        let muzzle = move |at: usize| [Vector::of(positions[at]), Vector::of(velocities[at])];
        let (usual_tag, first) = (like.tag, self.sim.state.group(like.kind)?.awake);
        let tag = move |at: usize| tags.get(at).copied().unwrap_or(usual_tag);
        let mut shots = (0..count).map(|at| {
            let [position, velocity] = muzzle(at);
            Shot { position, velocity, tag: tag(at), ..like }
        });
        if self.recorder.is_some() || !self.sim.fire_plain(&like, count, muzzle, tag) {
            self.sim.check_all(shots.clone())?;
            shots.try_for_each(|shot| self.fire(shot).map(drop))?;
        }
        // New shots follow those that were awake.
        let rows = self.sim.state.groups[like.kind.index()].slots[first..first + count].iter();
        Ok(Fired { rows, slots: &self.sim.state.slots })
    }
}
