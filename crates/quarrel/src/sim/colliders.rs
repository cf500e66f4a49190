//! Changing colliders, and telling the history and the caches.

use std::sync::Arc;

use super::simulation::Simulation;
use super::state::State;
use crate::colliders::Colliders;
use crate::defs::{ColliderId, Event, Material, ObstacleId};
use crate::error::{Error, Result};
use crate::geometry::{Aabb, Shape};
use crate::math::Vector;
use crate::options::Declared;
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
        if is_solid && collider.is_still() {
            let center =
                collider.position_in(0, 0.0, colliders.dt) + collider.turn_out(tiles.center(tile));
            self.state
                .edits
                .add(Aabb::between(center, center, Vector::splat(tiles.tile_size())), true);
        }
        self.change_part_of(slot, |colliders, tick| {
            colliders.change(id, tick, |collider| {
                if let Shape::Tiles(tiles) = &mut collider.shape {
                    tiles.flip(tile);
                }
            })
        })
    }

    pub(crate) fn tile_of(&self, event: &Event) -> Option<[usize; 2]> {
        let colliders = &self.state.colliders;
        let collider = colliders.find(event.other()?)?;
        let Shape::Tiles(tiles) = &collider.shape else { return None };
        let inside = Vector::of(event.contact_point())
            - Vector::of(event.normal()) * (tiles.tile_size() / 1024.0);
        tiles.solid_at(collider.turn_in(
            inside - collider.position_in(event.tick(), event.fraction(), colliders.dt),
            true,
        ))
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
        let answer = self.change_part_of(slot, change)?;
        let State { colliders, edits, .. } = &mut self.state;
        if let Some(collider) = colliders.at(slot).filter(|it| it.is_still()) {
            edits.add(collider.aabb(0, 0, colliders.dt, colliders.is_flat), colliders.is_flat);
        }
        Ok(answer)
    }

    /// The same, but the caller tells sleeping shots where there is more to hit.
    fn change_part_of<T>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Colliders, u64) -> Result<T>,
    ) -> Result<T> {
        let before = self.before_changing(slot);
        let answer = change(&mut self.state.colliders, self.state.tick)?;
        if let Some(before) = before {
            self.state.history.keep(self.state.tick, before);
        }
        self.note_change(slot);
        Ok(answer)
    }
}
