//! The targets and obstacles of a world, as plain data.

use super::ignored::Ignored;
use super::leads::Leads;
use super::motion::Motion;
use super::moves::Moves;
use super::slot::Slot;
use super::versions::Versions;
use super::{Collider, Hit, Placed, ShapeCast, Sphere, When};
use crate::defs::{ColliderDef, ColliderId, Handle, Pose, Role, TargetId, Waypoints};
use crate::error::{Error, Result};
use crate::geometry::{Landings, Shape, Touch};
use crate::math::{Vector, greater, lesser, prefetch_whole};
use crate::tolerances::{clearance, margin};
use crate::{check, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Colliders {
    pub(super) slots: Vec<Slot>,
    pub(super) versions: Versions,
    pub(super) leads: Leads,
    /// The handles that the next colliders will get.
    pub(super) free: Vec<Handle>,
    /// The body and slot of each hitbox that is part of one, in order.
    pub(super) hitboxes: Vec<(u64, u32)>,
    /// All layers that a sensor has ever been on.
    pub sensor_layers: u32,
    /// The first tick that ran after an obstacle was last added or changed, or any collider removed.
    pub obstacles_changed_in: u64,
    /// It is not hashed: how a game cuts its time into frames is its own affair.
    pub moves: Moves,
    /// Seconds in a tick.
    pub dt: f64,
    /// In a 2D world z plays no part in collisions.
    pub is_flat: bool,
}

impl Colliders {
    pub(crate) fn new(dt: f64, is_flat: bool) -> Self {
        Self { dt, is_flat, ..Self::default() }
    }

    /// Becomes a copy of `other`. If asked, it names each slot that this changes.
    pub(crate) fn copy_from(&mut self, other: &Self, changed: Option<&mut dyn FnMut(u32)>) {
        self.copy_but(other, |_| false, changed);
    }

    /// The same, but it may leave out the slots that the caller is about to [fill](Self::fill_from).
    pub(crate) fn copy_but(
        &mut self,
        other: &Self,
        is_replaced: impl Fn(u32) -> bool,
        mut changed: Option<&mut dyn FnMut(u32)>,
    ) {
        let is_same_world = (self.dt, self.is_flat) == (other.dt, other.is_flat);
        self.slots.resize(self.slots.len().max(other.slots.len()), Slot::Free);
        self.versions.unlike(&other.versions).for_each(|slot| {
            let (mine, theirs) = (&mut self.slots[slot], other.at(slot as u32));
            self.leads.forget(slot as u32);
            // The list of hitboxes is copied whole, and must be true of what is left out.
            let body = |collider: Option<&Collider>| collider?.body;
            if is_replaced(slot as u32) && body(mine.get()) == body(theirs) {
                return;
            }
            if let Some(changed) =
                changed.as_mut().filter(|_| !is_same_world || mine.get() != theirs)
            {
                changed(slot as u32);
            }
            // Equal is not enough to skip the copy: 0 equals −0.
            mine.copy_from(theirs);
        });
        self.slots.truncate(other.slots.len());
        self.versions.clone_from(&other.versions);
        self.free.clone_from(&other.free);
        self.hitboxes.clone_from(&other.hitboxes);
        self.moves.clone_from(&other.moves);
        if self.moves.drive_count() > 0 {
            self.leads.clear();
        }
        self.obstacles_changed_in = other.obstacles_changed_in;
        self.sensor_layers = other.sensor_layers;
        (self.dt, self.is_flat) = (other.dt, other.is_flat);
    }

    #[inline]
    pub(crate) fn at(&self, slot: u32) -> Option<&Collider> {
        self.slots.get(slot as usize)?.get()
    }

    /// Must follow every change to a slot.
    #[inline(always)]
    pub(super) fn renew(&mut self, slot: u32) {
        self.versions.renew(slot);
        self.leads.forget(slot);
    }

    /// A change to it must be followed by [`Colliders::renew`].
    #[inline(always)]
    pub(super) fn at_mut(&mut self, slot: u32) -> Option<&mut Collider> {
        self.slots.get_mut(slot as usize)?.get_mut()
    }

    #[inline]
    pub(crate) fn prefetch(&self, slot: u32) {
        self.slots.get(slot as usize).inspect(|&held| prefetch_whole(held));
    }

    /// Asks for the motion and the shape of a later slot, since crowds are mostly visited in order.
    #[inline(always)]
    pub(super) fn prefetch_motion_after(&self, slot: u32) {
        Slot::prefetch_after::<4>(&self.slots, slot);
    }

    #[inline]
    pub(crate) fn find(&self, id: ColliderId) -> Option<&Collider> {
        self.at(id.handle()?.slot()).filter(|collider| collider.id == id)
    }

    #[inline]
    pub(crate) fn get(&self, id: ColliderId) -> Result<&Collider> {
        self.find(id).ok_or_else(|| Error::stale(id.field()))
    }

    /// The handle of a live collider.
    pub(crate) fn handle(&self, id: ColliderId) -> Result<Handle> {
        self.find(id).and(id.handle()).ok_or_else(|| Error::stale(id.field()))
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Collider> {
        self.slots.iter().filter_map(Slot::get)
    }

    pub(crate) fn obstacles_changed_in(&self, tick: u64) -> bool {
        self.obstacles_changed_in == tick
    }

    pub(crate) fn next_handle(&self) -> Handle {
        self.free.last().copied().unwrap_or(Handle::new(self.slots.len() as u32, 1))
    }

    /// Puts a copy in a slot, or frees that.
    #[inline]
    pub(crate) fn fill_from(&mut self, slot: u32, collider: Option<&Collider>) {
        self.prepare_to_fill(slot, collider);
        self.slots[slot as usize].copy_from(collider);
    }

    #[inline]
    fn prepare_to_fill(&mut self, slot: u32, collider: Option<&Collider>) {
        let hitbox = |collider: Option<&Collider>| Some((collider?.body?, slot));
        let (old, new) = (hitbox(self.at(slot)), hitbox(collider));
        if old != new {
            if let Some(old) = old {
                self.hitboxes.remove(self.hitboxes.partition_point(|&other| other < old));
            }
            if let Some(new) = new {
                self.hitboxes.insert(self.hitboxes.partition_point(|&other| other < new), new);
            }
        }
        self.renew(slot);
    }

    /// Whether so many more can be added.
    pub(crate) fn check_room(&self, field: &'static str, more: usize) -> Result<()> {
        check::count(field, self.slots.len() - self.free.len() + more, limits::COLLIDERS)
    }

    /// Whether [`Colliders::add`] would take a target, if there is room.
    pub(crate) fn check_target(&self, def: &ColliderDef, tick: u64) -> Result<()> {
        let id = TargetId(self.next_handle()).into();
        def.clone().build(id, tick, self.is_flat, self.dt).map(drop)
    }

    #[inline(always)]
    pub(crate) fn add<Id>(
        &mut self,
        def: ColliderDef,
        id: fn(Handle) -> Id,
        tick: u64,
    ) -> Result<Id>
    where
        Id: Into<ColliderId>,
    {
        let handle = self.next_handle();
        let collider_id = id(handle).into();
        check::count(collider_id.field(), handle.slot() as usize + 1, limits::COLLIDERS)?;
        let collider = def.build(collider_id, tick, self.is_flat, self.dt)?;

        if self.free.pop().is_none() {
            if self.slots.len() == self.slots.capacity() {
                // Colliders are large, so doubling would leave megabytes unused.
                self.slots.reserve_exact(4 + self.slots.len() / 8);
            }
            self.slots.push(Slot::Free);
        }
        self.prepare_to_fill(handle.slot(), Some(&collider));
        self.slots[handle.slot() as usize] = Slot::Held(collider);
        self.note_change(collider_id, tick);
        Ok(id(handle))
    }

    pub(crate) fn remove(&mut self, id: ColliderId, tick: u64) -> Result<()> {
        let handle = self.handle(id)?;
        self.fill_from(handle.slot(), None);
        self.moves.cancel(handle.slot());
        self.free.push(handle.successor());
        self.note_change(id, tick);
        Ok(())
    }

    pub(crate) fn place(&mut self, id: ColliderId, pose: &Pose, tick: u64) -> Result<()> {
        let collider = self.get(id)?;
        let present = if collider.motion.spins() {
            collider.placed_in(tick, 0.0, self.dt).rotation
        } else {
            collider.rotation
        };
        let rotation = pose.turned(present, self.is_flat)?;
        let motion = pose.shifted(collider.shape.frame_offset(rotation)).motion(
            "position",
            tick,
            self.is_flat,
        )?;
        // Games set every pose every frame; one that stays as it is must not wake what rests on it.
        let stays = !motion.moves_in(tick)
            && !collider.motion.moves_in(tick)
            && motion.position == collider.motion.position_at(tick, self.dt)
            && rotation == collider.rotation;
        self.moves.cancel(self.handle(id)?.slot());
        if stays {
            return Ok(());
        }
        self.change(id, tick, |collider| {
            (collider.motion, collider.rotation, collider.was_moved) = (motion, rotation, true)
        })
    }

    pub(crate) fn follow(
        &mut self,
        id: ColliderId,
        waypoints: &Waypoints,
        tick: u64,
    ) -> Result<()> {
        let mut collider = self.get(id)?.clone();
        let spin = collider.motion.spin.clone();
        collider.stop_spinning(tick, self.dt);
        let start = (collider.motion.position_at(tick, self.dt), collider.frame_offset());
        let motion = Motion { spin, ..Motion::along(waypoints, start, tick, self.dt)? };
        self.moves.cancel(self.handle(id)?.slot());
        self.change(id, tick, |it| {
            (it.motion, it.rotation, it.was_moved) = (motion, collider.rotation, true)
        })
    }

    pub(crate) fn change(
        &mut self,
        id: ColliderId,
        tick: u64,
        edit: impl FnOnce(&mut Collider),
    ) -> Result<()> {
        let slot = self.handle(id)?.slot();
        if let Some(collider) = self.at_mut(slot) {
            edit(collider);
            collider.changed_in = tick;
            self.renew(slot);
        }
        self.note_change(id, tick);
        Ok(())
    }

    /// Makes an empty tile of a grid solid, or a solid one empty.
    pub(crate) fn flip_tile(&mut self, slot: u32, tile: [usize; 2], tick: u64) {
        if let Some(Collider { shape: Shape::Tiles(tiles), edited_in, .. }) = self.at_mut(slot) {
            tiles.flip(tile);
            *edited_in = tick;
            self.obstacles_changed_in = tick;
            self.renew(slot);
        }
    }

    /// Takes a collider out of the still geometry, since it is about to be moved.
    pub(crate) fn loosen(&mut self, slot: u32) {
        if let Some(collider) = self.at_mut(slot) {
            collider.was_moved = true;
            self.renew(slot);
        }
    }

    /// A copy of a collider that has always stood where the game last put it.
    pub(crate) fn frozen(&self, collider: &Collider, tick: u64) -> Collider {
        let Placed { position, rotation } = self.placed(collider, When::Latest(tick));
        Collider { motion: Motion::standing(position, 0), rotation, ..collider.clone() }
    }

    /// The hitboxes of a collider's body, or else the collider alone.
    pub(crate) fn body_of<'a>(
        &'a self,
        collider: &'a Collider,
    ) -> impl Iterator<Item = &'a Collider> {
        let hitboxes = collider.body.into_iter().flat_map(|body| self.hitboxes_of(body));
        hitboxes.chain(collider.body.is_none().then_some(collider))
    }

    pub(super) fn hitboxes_of(&self, body: u64) -> impl Iterator<Item = &Collider> {
        let from = &self.hitboxes[self.hitboxes.partition_point(|&(other, _)| other < body)..];
        from.iter().take_while(move |it| it.0 == body).filter_map(|it| self.at(it.1))
    }

    fn note_change(&mut self, id: ColliderId, tick: u64) {
        self.sensor_layers |=
            self.find(id).filter(|it| it.role == Role::Sensor).map_or(0, |it| it.layers);
        if matches!(id, ColliderId::Obstacle(_)) || self.find(id).is_none() {
            self.obstacles_changed_in = tick;
        }
    }

    #[inline]
    pub(crate) fn overlap(&self, collider: &Collider, sphere: &Sphere) -> Option<Hit> {
        collider.overlap(sphere, self.dt, self.is_flat)
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, collider: &Collider, sphere: &Sphere) -> bool {
        collider.overlaps(sphere, self.dt, self.is_flat)
    }

    /// Whether a shot that is this sphere must go on ignoring something.
    #[inline(always)]
    pub(crate) fn still_ignores(&self, ignored: Ignored, sphere: &Sphere) -> bool {
        match ignored {
            Ignored::Always(_)
            | Ignored::AlwaysBody(_)
            | Ignored::Tagged(_)
            | Ignored::Owner(_)
            | Ignored::OwnerBody(_) => true,
            Ignored::Carrier(_) => false,
            Ignored::Collider(id) => matches!(self.find(id), Some(it) if self.overlaps(it, sphere)),
            Ignored::Crusher(id) => self.find(id).is_some_and(|it| self.may_crush(it, sphere)),
            Ignored::Body(body) => self.is_among(body, sphere),
        }
    }

    /// Whether a shot that comes out of what it ignores may meet that again, as it cannot a convex shape.
    #[inline(always)]
    pub(crate) fn may_meet_again(&self, ignored: Ignored) -> bool {
        matches!(ignored, Ignored::Collider(id) if self.find(id).is_some_and(|it| it.shape.has_parts()))
    }

    #[inline(never)]
    fn may_crush(&self, collider: &Collider, sphere: &Sphere) -> bool {
        // It is let go only beyond the margin in which it was found to crush.
        let radius = sphere.radius + clearance(sphere.center) + margin(sphere.center);
        if !collider.shape.is_hollow() {
            return self.overlaps(collider, &Sphere { radius, ..*sphere });
        }
        let (center, half) = collider.shape.enclosure().unwrap_or_default();
        let placed = collider.placed_in(sphere.tick, sphere.fraction, self.dt);
        ((placed.local_point(sphere.center, self.is_flat) - center).abs() - half)
            .all(|it| it <= radius)
    }

    /// Whether a sphere is in the box round the hitboxes of a body.
    #[inline(never)]
    fn is_among(&self, body: u64, sphere: &Sphere) -> bool {
        let (mut low, mut high) = (Vector::splat(f64::MAX), Vector::splat(f64::MIN));
        for part in self.hitboxes_of(body) {
            let (middle, half) = part.enclosure();
            let offset =
                part.position_in(sphere.tick, sphere.fraction, self.dt) + middle - sphere.center;
            let half = half + Vector::splat(sphere.radius);
            let offset = if self.is_flat { offset.flat() } else { offset };
            (low, high) = (low.zip(offset - half, lesser), high.zip(offset + half, greater));
        }
        low.all(|part| part <= 0.0) && high.all(|part| part >= 0.0)
    }

    /// Casts against the collider in `slot`, if there is one.
    #[inline]
    pub(crate) fn try_slot(&self, slot: u32, cast: &ShapeCast, best: &mut Option<(Touch, u32)>) {
        if let Some(collider) = self.at(slot)
            && collider.accepts(cast)
        {
            let touch = collider.sweep(cast, Touch::limit(best), self.dt, self.is_flat);
            Touch::keep_first(best, touch, slot);
        }
    }

    /// The same for one part of still geometry.
    #[inline(always)]
    pub(super) fn try_part(
        &self,
        slot: u32,
        part: u32,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        if let Some(collider) = self.at(slot).filter(|collider| collider.accepts(cast)) {
            let sweep = collider.localize_cast_still(cast, self.is_flat);
            let touch = collider.shape.sweep_part(&sweep, part, Touch::limit(best));
            Touch::keep_first(best, touch, slot);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_part(&self, slot: u32, part: u32) {
        self.at(slot).inspect(|it| Landings::prefetch_part(&it.shape, part));
    }

    #[inline(always)]
    pub(crate) fn hit(&self, best: Option<(Touch, u32)>, tick: u64) -> Option<Hit> {
        let (touch, slot) = best?;
        Some(self.at(slot)?.hit(touch, tick, self.dt, self.is_flat))
    }
}
