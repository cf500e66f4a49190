//! The stored form of a world's colliders, and the checks on one that is read.

use super::motion::{Motion, check_rotation, check_spin};
use super::slot::Slot;
use super::versions::Versions;
use super::{Collider, Colliders};
use crate::codec::{Digest, Reader, Stored, Writer};
use crate::defs::{Handle, Material, Role};
use crate::error::Result;
use crate::flight::Environment;
use crate::geometry::Shape;
use crate::math::V3;
use crate::options::Declared;
use crate::{check, limits};

impl Colliders {
    pub(crate) fn put(&self, to: &mut Writer) {
        let Self {
            slots: _,
            versions: _,
            leads: _,
            free,
            hitboxes: _,
            sensor_layers,
            obstacles_changed_in,
            moves,
            dt: _,
            is_flat: _,
        } = self;
        let record = to.begin_record();
        free.put(to);
        to.list(&self.iter().cloned().collect::<Vec<_>>());
        (*sensor_layers, *obstacles_changed_in).put(to);
        moves.frame_end.put(to);
        moves.drives.put(to);
        to.end_record(record);
    }

    pub(crate) fn digest(&self, digest: &mut Digest, hashes: &mut SlotHashes) {
        digest.value(&self.free);
        digest.value(&(self.slots.len(), (self.sensor_layers, self.obstacles_changed_in)));
        digest.value(&hashes.sum_for(self));
    }

    pub(crate) fn take(from: &mut Reader, world: &Environment, tick: u64) -> Result<Self> {
        let from = &mut from.record()?;
        let free: Vec<Handle> = from.list("colliders", limits::COLLIDERS)?;
        let live: Vec<Collider> = from.list("colliders", limits::COLLIDERS - free.len())?;
        let handles = live.iter().filter_map(|it| it.id.handle()).chain(free.iter().copied());
        let mut slots: Vec<u32> = handles.map(Handle::slot).collect();
        slots.sort_unstable();
        let is_whole = slots.into_iter().eq(0..(live.len() + free.len()) as u32);
        check::holds("colliders", is_whole, "must use each slot once")?;

        let mut all = Self::new(1.0 / world.tick_rate, world.is_flat);
        (all.sensor_layers, all.obstacles_changed_in) = Stored::take(from)?;
        check::not_after("colliders", all.obstacles_changed_in, tick)?;
        (all.slots, all.free) = (vec![Slot::Free; live.len() + free.len()], free);
        for collider in live {
            collider.check_stored(tick, world.is_flat)?;
            let is_known =
                collider.role != Role::Sensor || collider.layers & !all.sensor_layers == 0;
            check::holds("layers", is_known, "of a sensor must be among those of all sensors")?;
            let slot = collider.id.handle().map_or(0, Handle::slot);
            all.hitboxes.extend(collider.body.map(|body| (body, slot)));
            all.slots[slot as usize] = Slot::Held(collider);
        }
        (0..all.slots.len() as u32).for_each(|slot| all.versions.renew(slot));
        all.hitboxes.sort_unstable();
        all.moves.frame_end = Stored::take(from)?;
        all.load_moves(from.list("colliders", limits::COLLIDERS)?, tick)?;
        from.finish().map(|()| all)
    }
}

/// The hash of each slot as it was last seen, so that a world's hash reads only those that have
/// changed since.
#[derive(Debug, Default)]
pub(crate) struct SlotHashes {
    seen: Versions,
    hashes: Vec<u64>,
    sum: u64,
}

impl SlotHashes {
    fn sum_for(&mut self, colliders: &Colliders) -> u64 {
        let Self { seen, hashes, sum } = self;
        let mut digest = Digest::default();
        hashes.resize(hashes.len().max(colliders.slots.len()), 0);
        for slot in seen.unlike(&colliders.versions) {
            let hash = colliders.at(slot as u32).map_or(0, |it| digest.alone(it));
            *sum = sum.wrapping_add(hash).wrapping_sub(std::mem::replace(&mut hashes[slot], hash));
        }
        seen.clone_from(&colliders.versions);
        *sum
    }
}

impl Collider {
    pub(crate) fn check_stored(&self, tick: u64, is_flat: bool) -> Result<()> {
        let role = if self.is_target() { Role::Target } else { Role::Obstacle };
        check::holds("role", [role, Role::Sensor].contains(&self.role), "does not suit the id")?;
        let is_solid =
            !(self.shape.is_ground() || matches!(self.shape, Shape::Mesh(_) | Shape::Tiles(_)));
        let suits = if self.is_target() { is_solid } else { self.body.is_none() };
        check::holds("collider", suits, "has a shape or a body that does not suit its id")?;
        let given = match self.shape {
            // The depth that a rectangle is given may be past the limit.
            Shape::Box { size: [x, y, _] } if is_flat => Shape::Box { size: [x, y, 0.0] },
            ref shape => shape.clone(),
        };
        let is_standard = match (given.checked(is_flat)?, &self.shape) {
            // Normalising a normal again may change its last bits.
            (Shape::Plane { normal: unit }, &Shape::Plane { normal }) => {
                (V3::from_array(unit) - V3::from_array(normal)).length() < 1e-9
            }
            (checked, shape) => checked == *shape,
        };
        check::holds("shape", is_standard, "is not in its standard form")?;
        check_rotation(self.rotation, is_flat)?;
        self.material.check_ranges()?;
        self.materials.iter().flat_map(|all| all.iter()).try_for_each(Material::check_ranges)?;
        check::not_after("collider", self.changed_in.max(self.edited_in), tick)?;

        let Motion {
            position,
            velocity,
            acceleration,
            ref route,
            since,
            until,
            is_led,
            turn,
            ref spin,
        } = self.motion;
        let is_plain_move = route.is_none() && spin.is_none() && acceleration == V3::default();
        let is_sound = (!is_led || (self.is_target() && until == u64::MAX))
            && (is_plain_move || (!is_led && turn == V3::default()));
        check::holds("motion", is_sound, "is one that no move gives")?;
        spin.iter().try_for_each(|spin| check_spin(**spin, is_flat))?;
        self.one_way.iter().try_for_each(|side| check::unit("one_way", **side))?;
        check::bounded("rotation", turn.widen(), 4.0)?;
        // A route starts from wherever the collider had drifted to.
        let farthest =
            if route.is_some() { limits::STORED_PLACE } else { 2.0 * limits::COORDINATE };
        check::bounded("position", position, farthest)?;
        check::bounded("velocity", velocity, limits::SPEED)?;
        check::rate("acceleration", acceleration)?;
        check::not_after("motion", since, tick.min(until))
    }
}
