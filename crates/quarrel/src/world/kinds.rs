//! The calls that add, read, change and remove kinds.

use super::World;
use crate::defs::{Kind, KindId};
use crate::error::Result;
use crate::replay::Call;
use crate::{check, limits};

impl World {
    /// Adds a kind of shot.
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        check::count("kind", self.sim.state.groups.len() + 1, limits::KINDS)?;
        self.check_capacity(&kind)?;
        self.record(|| Call::AddKind(Box::new(kind.clone())));
        self.sim.add_kind(kind)
    }

    /// Gives a kind a new definition, also for its live shots. They keep their ids, their motion and
    /// what is left of their lifetimes, and the kind keeps its releases.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let bolt = world.add_kind(Kind::new().radius(0.1))?;
    /// let shot = world.fire(Shot::new(bolt, [0.0, 0.0], [30.0, 0.0]))?;
    /// world.change_kind(bolt, world.kind(bolt)?.gravity_scale(0.0))?;
    /// world.step_ticks(60)?;
    /// assert_eq!((world.shot(shot)?.position.y, world.kind_number(bolt, "radius")?), (0.0, Some(0.1)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn change_kind(&mut self, id: KindId, kind: Kind) -> Result<()> {
        self.check_capacity(&kind)?;
        self.record(|| Call::ChangeKind(id, Box::new(kind.clone())));
        self.sim.change_kind(id, kind)
    }

    /// Removes a kind, with its names and the emitters and releases that fire it. Its shots end at
    /// once, with no event.
    pub fn remove_kind(&mut self, kind: KindId) -> Result<()> {
        self.record(|| Call::RemoveKind(kind));
        self.sim.remove_kind(kind)
    }

    /// Takes away all that a kind's shots [release](World::add_release).
    pub fn remove_releases(&mut self, kind: KindId) -> Result<()> {
        self.record(|| Call::RemoveReleases(kind));
        self.sim.remove_releases(kind)
    }

    /// Changes a kind's [time scale](Kind::time_scale) from the next tick on.
    pub fn set_time_scale(&mut self, kind: KindId, time_scale: f64) -> Result<()> {
        self.record(|| Call::SetTimeScale(kind, time_scale));
        self.sim.set_time_scale(kind, time_scale)
    }

    /// All kinds, in the order in which they were added.
    pub fn kinds(&self) -> impl Iterator<Item = KindId> {
        self.sim.state.groups.iter().filter(|group| !group.is_removed).map(|group| group.rules.id)
    }

    /// A copy of a kind's definition, to change.
    pub fn kind(&self, kind: KindId) -> Result<Kind> {
        Ok(self.sim.state.group(kind)?.rules.def.clone())
    }

    /// A capacity is not stored, so a replay could not refuse it.
    fn check_capacity(&self, kind: &Kind) -> Result<()> {
        check::count("capacity", kind.capacity, self.sim.state.max_shots)
    }
}
