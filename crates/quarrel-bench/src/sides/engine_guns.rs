//! Quarrel in a fight, through its public API.

use quarrel::glam::Vec3;
use quarrel::{Event, Kind, KindId, Shot, World};

use super::Ending;
use super::engine::positions;
use crate::Result;
use crate::fight::{Guns, Volley};
use crate::maps::Map;

pub(crate) struct EngineGuns {
    pub world: World,
    kind: KindId,
}

impl EngineGuns {
    /// The shots' `radius` is in metres.
    pub(crate) fn new(map: &Map, radius: f32, capacity: usize) -> Result<Self> {
        Self::of(map, Kind::new().radius(radius.into()).capacity(capacity))
    }

    pub(crate) fn of(map: &Map, kind: Kind) -> Result<Self> {
        let mut world = map.world()?;
        let kind = world.add_kind(kind)?;
        Ok(Self { world, kind })
    }

    /// Fires, and steps.
    #[inline]
    pub(crate) fn play(&mut self, volley: Volley) -> Result<&[Event]> {
        let like = Shot::new(self.kind, Vec3::ZERO, Vec3::ZERO);
        self.world.fire_like(like, volley.positions, volley.velocities, volley.tags)?;
        self.world.step();
        Ok(self.world.events())
    }

    pub(crate) fn threads(mut self, threads: usize) -> Self {
        self.world.set_threads(threads);
        self
    }
}

impl Guns for EngineGuns {
    fn frame(&mut self, volley: Volley, endings: &mut Vec<Ending>) -> Result<()> {
        endings.extend(self.play(volley)?.iter().map(Ending::of));
        Ok(())
    }

    fn positions(&self) -> Result<Vec<(u64, Vec3)>> {
        positions(&self.world, self.kind)
    }
}
