//! Changing colliders, and telling the history and the caches.

use std::sync::Arc;

use super::history::Change;
use super::simulation::Simulation;
use super::state::State;
use crate::colliders::Colliders;
use crate::defs::{ColliderId, Event, Material, ObstacleId, Role, TargetId};
use crate::error::{Error, Result};
use crate::geometry::{Aabb, Shape};
use crate::math::Vector;
use crate::options::Declared;
use crate::shots::Edits;
use crate::{check, limits};

impl Simulation {
    pub(crate) fn set_tile(
        &mut self,
        obstacle: ObstacleId,
        tile: [usize; 2],
        is_solid: bool,
    ) -> Result<()> {
        let Shape::Tiles(tiles) = &self.state.colliders.get(obstacle.into())?.shape else {
            return Err(Error::invalid("obstacle", "is not a tile grid"));
        };
        tiles.check_tile(tile)?;
        if tiles.is_solid(tile) == is_solid {
            return Ok(());
        }
        let (colliders, id) = (&self.state.colliders, obstacle.into());
        let (collider, slot) = (colliders.get(id)?, colliders.handle(id)?.slot());
        let dt = colliders.dt;
        let placed = collider.placed_in(self.state.tick, 0.0, dt);
        let center = placed.position + placed.turn_out(tiles.center(tile));
        let aabb = Aabb::between(center, center, Vector::splat(tiles.tile_size()));
        if is_solid && collider.is_still() {
            self.state.edits.add(aabb, true);
        }
        self.state.disturbed.add(aabb, true);
        self.keep_in_history(slot);
        self.state.colliders.flip_tile(slot, tile, self.state.tick);
        self.tell_broad_phases(|broad| broad.note_change(slot));
        Ok(())
    }

    pub(crate) fn resize(&mut self, target: TargetId, radius: f64, length: f64) -> Result<()> {
        let shape = self.state.colliders.get(target.into())?.shape.resized(radius, length)?;
        self.edit_collider(target.into(), |colliders, id, tick| {
            colliders.change(id, tick, |it| it.shape = shape)
        })
    }

    pub(crate) fn set_absorbs(&mut self, id: ColliderId, hits: Option<u32>) -> Result<()> {
        let is_sensor = self.state.colliders.get(id)?.role == Role::Sensor;
        check::holds("absorbs", !is_sensor || hits.is_none(), "is not for a sensor")?;
        self.edit_collider(id, |colliders, id, tick| {
            colliders.change(id, tick, |it| it.absorbs = hits)
        })
    }

    pub(crate) fn tile_of(&self, event: &Event) -> Option<[usize; 2]> {
        let colliders = &self.state.colliders;
        let collider = colliders.find(event.other()?)?;
        let Shape::Tiles(tiles) = &collider.shape else { return None };
        let inside = Vector::of(event.contact_point())
            - Vector::of(event.normal()) * (tiles.tile_size() / 1024.0);
        tiles.solid_at(
            collider
                .placed_in(event.tick(), event.fraction(), colliders.dt)
                .local_point(inside, true),
        )
    }

    pub(crate) fn set_materials(
        &mut self,
        obstacle: ObstacleId,
        materials: &[Material],
    ) -> Result<()> {
        let Shape::Mesh(_) = &self.state.colliders.get(obstacle.into())?.shape else {
            return Err(Error::invalid("obstacle", "is not a mesh"));
        };
        check::count("materials", materials.len(), limits::MATERIALS)?;
        for (index, material) in materials.iter().enumerate() {
            material
                .check_ranges()
                .map_err(|error| error.about(format_args!("material {index}")))?;
        }
        let materials = (!materials.is_empty()).then(|| Arc::new(materials.to_vec()));
        self.edit_collider(obstacle.into(), |colliders, id, tick| {
            colliders.change(id, tick, |it| it.materials = materials)
        })
    }

    /// Whether each is live, and named once.
    pub(crate) fn check_distinct(&self, ids: impl Iterator<Item = ColliderId>) -> Result<()> {
        let mut seen = self.slot_sets.lend(Default::default);
        seen.clear();
        ids.enumerate().try_for_each(|(index, id)| {
            let handle = self.state.colliders.handle(id);
            let is_new = handle
                .and_then(|it| check::holds(id.field(), seen.insert(it.slot()), "is named twice"));
            is_new.map_err(|error| error.about(format_args!("collider {index}")))
        })
    }

    pub(crate) fn edit_collider(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Colliders, ColliderId, u64) -> Result<()>,
    ) -> Result<()> {
        let slot = self.state.colliders.handle(id)?.slot();
        self.change_slot(slot, |colliders, tick| edit(colliders, id, tick))
    }

    /// Makes a change, and tells the history and the caches.
    #[inline]
    pub(crate) fn change_slot<T>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Colliders, u64) -> Result<T>,
    ) -> Result<T> {
        let before = self.before_change(slot);
        let answer = change(&mut self.state.colliders, self.state.tick)?;
        self.after_change(slot, before);
        Ok(answer)
    }

    /// Returns what the history is to keep if the change is made.
    fn before_change(&mut self, slot: u32) -> Option<Change> {
        self.disturb_round(slot);
        let State { colliders, history, tick, .. } = &self.state;
        history.lacks(*tick, slot).then(|| Change::of_slot(colliders, slot))
    }

    fn after_change(&mut self, slot: u32, before: Option<Change>) {
        self.disturb_round(slot);
        let State { colliders, history, edits, tick, .. } = &mut self.state;
        if let Some(before) = before {
            history.keep(*tick, before);
        }
        if let Some(collider) = colliders.at(slot).filter(|it| it.is_still()) {
            edits.add(collider.aabb(0, 0, colliders.dt, colliders.is_flat), colliders.is_flat);
        }
        self.tell_broad_phases(|broad| broad.note_change(slot));
    }

    /// For a slot that is sure to be changed.
    #[inline(always)]
    pub(super) fn keep_in_history(&mut self, slot: u32) {
        let State { colliders, history, tick, .. } = &mut self.state;
        if history.lacks(*tick, slot) {
            history.keep_slot(*tick, colliders, slot);
        }
    }

    /// Has the next tick look at the shots that rest near an obstacle. It looks at those on targets
    /// in any case.
    #[inline(always)]
    pub(super) fn disturb_round(&mut self, slot: u32) {
        let State { colliders, disturbed, tick, .. } = &mut self.state;
        match colliders.at(slot).filter(|it| !it.is_target()) {
            Some(it) if it.shape.enclosure().is_none() => *disturbed = Edits::everywhere(),
            Some(it) => disturbed
                .add(it.aabb(*tick, *tick + 1, colliders.dt, colliders.is_flat), colliders.is_flat),
            None => {}
        }
    }
}
