//! A world's fields.

use std::sync::OnceLock;

use super::grid::Grid;
use super::source::Source;
use crate::codec::stored;
use crate::colliders::{Collider, Colliders, Placed};
use crate::defs::{Field, FieldId, Handle};
use crate::error::{Error, Result};
use crate::flight::Environment;
use crate::math::Vector;
use crate::{check, limits};

/// With no more still regions than this, every shot is tested against each.
const FEW: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    id: FieldId,
    pub def: Field,
    /// The tick at whose start it is where its definition says.
    since: u64,
}

stored! { struct Entry { id, def, since } }

/// What follows from the entries, in the order in which fields are summed.
#[derive(Clone, Debug, Default)]
pub(super) struct Prepared {
    /// As they are at first.
    pub sources: Vec<Source>,
    /// The place of each among the entries, and its region.
    pub origins: Vec<(usize, Option<Collider>)>,
    /// The places of those that move.
    pub movers: Vec<usize>,
    pub grid: Option<Grid>,
    pub has_media: bool,
    pub has_borders: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    /// By id.
    pub(super) entries: Vec<Entry>,
    added: u64,
    prepared: OnceLock<Prepared>,
}

stored! { struct Fields { entries, added } without { prepared } }

impl Entry {
    fn moves(&self) -> bool {
        self.def.ride.is_some() || self.def.velocity != Vector::ZERO
    }

    fn region(&self, colliders: &Colliders) -> Result<Option<(Collider, crate::geometry::Aabb)>> {
        let built = self.def.region.as_ref().map(|region| region.build(colliders)).transpose()?;
        Ok(built.and_then(|(shape, aabb)| Some((shape?, aabb))))
    }

    /// Its frame at the start of a tick, and the move of that in it. One that rides keeps its host's rotation
    /// through the tick.
    pub(super) fn frame(&self, tick: u64, colliders: &Colliders) -> Option<(Placed, Vector)> {
        let Some(host) = self.def.ride else {
            let travel = self.def.velocity * colliders.dt;
            let position = travel * tick.saturating_sub(self.since) as f64;
            return Some((Placed { position, rotation: None }, travel));
        };
        let host = colliders.find(host.into())?;
        Some((host.placed_in(tick, 0.0, colliders.dt), host.motion.chord(tick, colliders.dt).1))
    }

    pub(super) fn source(
        &self,
        region: Option<&Collider>,
        (frame, travel): (Placed, Vector),
        world: &Environment,
    ) -> Source {
        Source::new(self.id, (&self.def, region), &frame, travel, world)
    }
}

impl Fields {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has never had one.
    pub(crate) fn is_unused(&self) -> bool {
        self.added == 0
    }

    /// The layers of shots that some field acts on.
    pub(crate) fn layers(&self) -> u32 {
        self.entries.iter().fold(0, |layers, it| layers | it.def.layers)
    }

    /// Whether a point or a vortex acts on these layers.
    pub(crate) fn has_centers(&self, layers: u32) -> bool {
        self.entries.iter().any(|it| it.def.has_center() && it.def.layers & layers != 0)
    }

    #[inline]
    pub(crate) fn has_movers(&self, colliders: &Colliders, world: &Environment) -> bool {
        !self.entries.is_empty() && !self.prepared(colliders, world).movers.is_empty()
    }

    fn place(&self, id: FieldId) -> Result<usize> {
        self.entries.binary_search_by_key(&id, |it| it.id).map_err(|_| Error::stale("field"))
    }

    /// Checks all that [`Fields::set`] needs, and gives the id that it is to have.
    pub(crate) fn admit(
        &self,
        id: Option<FieldId>,
        def: &Field,
        colliders: &Colliders,
    ) -> Result<FieldId> {
        def.check()?;
        def.region.as_ref().map(|region| region.build(colliders)).transpose()?;
        if def.ride.is_some_and(|host| colliders.find(host.into()).is_none()) {
            return Err(Error::stale("ride"));
        }
        match id {
            Some(id) => self.place(id).map(|_| id),
            None => check::count("field", self.len() + 1, limits::FIELDS)
                .map(|()| id_of(self.added + 1)),
        }
    }

    pub(crate) fn set(&mut self, id: FieldId, def: Field, since: u64) {
        match self.place(id) {
            Ok(place) => self.entries[place] = Entry { id, def, since },
            Err(_) => self.entries.push(Entry { id, def, since }),
        }
        (self.added, self.prepared) = (self.added.max(id.to_bits()), OnceLock::new());
    }

    pub(crate) fn has(&self, id: FieldId) -> Result<()> {
        self.place(id).map(drop)
    }

    pub(crate) fn remove(&mut self, id: FieldId) {
        self.entries.retain(|it| it.id != id);
        self.prepared = OnceLock::new();
    }

    /// One whose host has been removed.
    #[inline]
    pub(crate) fn orphan(&self, colliders: &Colliders, world: &Environment) -> Option<FieldId> {
        let prepared = (!self.entries.is_empty()).then(|| self.prepared(colliders, world))?;
        let mut movers =
            prepared.movers.iter().map(|&place| &self.entries[prepared.origins[place].0]);
        movers
            .find(|it| it.def.ride.is_some_and(|host| colliders.find(host.into()).is_none()))
            .map(|it| it.id)
    }

    pub(crate) fn check_stored(&self, colliders: &Colliders) -> Result<()> {
        check::count("field", self.len(), limits::FIELDS)?;
        let numbers = self.entries.iter().map(|it| it.id.to_bits());
        let all = numbers.chain([self.added.saturating_add(1), u64::MAX >> 8]);
        check::holds("field", all.is_sorted_by(|a, b| a < b), "ids must rise")?;
        self.entries
            .iter()
            .try_for_each(|it| it.def.check().and_then(|()| it.region(colliders).map(drop)))
    }

    #[inline]
    pub(super) fn prepared(&self, colliders: &Colliders, world: &Environment) -> &Prepared {
        self.prepared.get_or_init(|| self.prepare(colliders, world))
    }

    #[cold]
    fn prepare(&self, colliders: &Colliders, world: &Environment) -> Prepared {
        // Of several media the last counts, so those that are denser than a wind come last.
        let (dense, mut order): (Vec<usize>, Vec<_>) =
            (0..self.len()).partition(|&place| self.entries[place].def.density.is_some());
        order.extend(dense);
        let (mut prepared, mut boxes) = (Prepared::default(), Vec::new());
        for place in order {
            let entry = &self.entries[place];
            let (region, aabb) = entry.region(colliders).ok().flatten().unzip();
            let is_bounded = region.as_ref().is_some_and(|it| it.shape.enclosure().is_some());
            boxes.push(aabb.filter(|_| is_bounded && !entry.moves()));
            prepared.movers.extend(entry.moves().then_some(prepared.sources.len()));
            let still = (Placed { position: Vector::ZERO, rotation: None }, Vector::ZERO);
            prepared.sources.push(entry.source(region.as_ref(), still, world));
            prepared.origins.push((place, region));
        }
        prepared.has_media = prepared.sources.iter().any(Source::is_a_medium);
        prepared.has_borders = prepared.sources.iter().any(|it| it.border.is_some());
        prepared.grid =
            (boxes.iter().flatten().count() > FEW).then(|| Grid::new(boxes, world.is_flat));
        prepared
    }
}

fn id_of(number: u64) -> FieldId {
    FieldId(Handle::new((number >> 32) as u32, number as u32))
}
