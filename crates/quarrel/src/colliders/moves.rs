//! Colliders that the game moves itself.
//!
//! A game that steps the world asks for one move in each tick, which is at once the collider's
//! motion. One that advances it by frames asks for one in each frame: a *drive*, of which each tick
//! up to the end of the frame makes its part.

use glam::Vec3A;

use super::leads::SureMoves;
use super::motion::Motion;
use super::slot::Slot;
use super::slot_set::Marks;
use super::{Collider, Colliders, Placed, SlotSet};
use crate::codec::stored;
use crate::defs::ColliderId;
use crate::error::{Error, Result};
use crate::geometry::{Aabb, Corners, Shape};
use crate::math::{Rotation, V3, Vector, mark_cold};
use crate::options::Quaternion;
use crate::{check, limits};

/// Ticks by which a sum of frame times may miss a whole tick through rounding.
pub(crate) const FRAME_ROUNDING: f64 = 1e-6;
const NO_DRIVE: u32 = u32::MAX;

/// Where a collider is to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub slot: u32,
    /// Of the shape's origin.
    pub to: Vector,
    /// `None` leaves it as it is.
    rotation: Option<Quaternion>,
    /// Ticks from the start of the next until it is there, once the length of its frame is known.
    due: Option<f64>,
}

stored! { struct Move { slot, to, rotation, due } }

#[derive(Debug, Default)]
pub(crate) struct Moves {
    pub(super) drives: Vec<Move>,
    /// The tick that the latest frame ended in. The game advances by frames until it steps past that.
    pub(super) frame_end: Option<u64>,
    /// For each slot, its drive.
    places: Vec<u32>,
    /// At least the slots that have a move for the next tick, and those that had one for the last.
    next: SlotSet,
    last: SlotSet,
}

impl Clone for Moves {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.drives.clone_from(&other.drives);
        self.frame_end = other.frame_end;
        self.places.clone_from(&other.places);
        self.next.clone_from(&other.next);
        self.last.clone_from(&other.last);
    }
}

impl Moves {
    /// Whether moves are drives before `tick`.
    #[inline]
    pub(crate) fn is_framed(&self, tick: u64) -> bool {
        self.frame_end.is_some_and(|end| end >= tick)
    }

    /// After a tick: whether the next has nothing to move or to stop.
    pub(crate) fn is_idle(&self) -> bool {
        self.drives.is_empty() && self.last.is_empty()
    }

    #[inline]
    fn drive(&self, slot: u32) -> Option<&Move> {
        self.drives.get(*self.places.get(slot as usize)? as usize)
    }

    #[inline(always)]
    fn set_drive(&mut self, drive: Move) {
        let slot = drive.slot as usize;
        if slot >= self.places.len() {
            self.places.resize(slot + 1, NO_DRIVE);
        }
        if let Some(held) = self.drives.get_mut(self.places[slot] as usize) {
            *held = drive;
        } else {
            self.places[slot] = self.drives.len() as u32;
            self.drives.push(drive);
        }
    }

    /// Forgets a slot's drive, if it has one.
    #[inline]
    pub(super) fn cancel(&mut self, slot: u32) {
        if self.drive(slot).is_some() {
            let place = std::mem::replace(&mut self.places[slot as usize], NO_DRIVE);
            self.drives.swap_remove(place as usize);
            if let Some(moved) = self.drives.get(place as usize) {
                self.places[moved.slot as usize] = place;
            }
        }
    }

    /// The drive at an index, if its frame has not begun. It is then the caller's to make.
    pub(crate) fn take_fresh(&mut self, index: usize) -> Option<Move> {
        let drive = Some(self.drives[index]).filter(|it| it.due.is_none())?;
        self.cancel(drive.slot);
        Some(drive)
    }

    pub(crate) fn drive_count(&self) -> usize {
        self.drives.len()
    }

    /// The slots that had a move for the last tick and have none for this one, which is beginning.
    /// Give the set back to [`Moves::begin_tick`].
    pub(crate) fn take_stopping(&mut self) -> SlotSet {
        self.last.subtract(&self.next);
        std::mem::take(&mut self.last)
    }

    pub(crate) fn begin_tick(&mut self, mut spent: SlotSet) {
        spent.clear();
        self.last = std::mem::replace(&mut self.next, spent);
    }
}

impl Move {
    /// It must pass [`Colliders::check_move`].
    #[inline(always)]
    pub(crate) fn new(id: ColliderId, to: Vector, rotation: Option<Quaternion>) -> Self {
        Self { slot: id.handle().map_or(0, |it| it.slot()), to, rotation, due: None }
    }

    /// The rotation that a collider has after it.
    #[inline]
    fn rotation_of(&self, collider: &Collider) -> Option<Rotation> {
        self.rotation.map_or(collider.rotation, |it| Rotation::new(it).unwrap_or(None))
    }

    /// The rotation that a collider has after a fraction of its turn, from the start of a tick.
    #[inline(never)]
    fn turned_by(&self, fraction: f64, collider: &Collider, (tick, dt): (u64, f64)) -> Quaternion {
        let start = collider.placed_in(tick, 0.0, dt).rotation;
        let turn = Rotation::turn_between(start.as_ref(), self.rotation_of(collider).as_ref());
        quaternion_of(Rotation::after(start.as_ref(), turn * fraction))
    }

    #[inline]
    fn placed(&self, collider: &Collider) -> Placed {
        let rotation = self.rotation_of(collider);
        let offset = collider.shape.frame_offset(rotation);
        Placed { position: offset.map_or(self.to, |it| self.to + it), rotation }
    }
}

fn quaternion_of(rotation: Option<Rotation>) -> Quaternion {
    rotation.map_or([0.0, 0.0, 0.0, 1.0], |it| it.quaternion().to_array())
}

impl Collider {
    /// Of the box round it, where its motion starts.
    #[inline(never)]
    fn middle_and_half(&self) -> [Vec3A; 2] {
        let (center, half) = self.enclosure();
        [(self.motion.position + center).packed(), half.packed()]
    }

    /// Of the shape's origin, at the start of `tick`.
    #[inline(always)]
    fn origin_at(&self, tick: u64, dt: f64) -> Vector {
        let frame = self.motion.position_at(tick, dt);
        self.frame_offset().map_or(frame, |offset| frame - offset)
    }
}

impl Colliders {
    pub(crate) fn check_move(
        &self,
        id: ColliderId,
        to: Vector,
        rotation: Option<Quaternion>,
        tick: u64,
    ) -> Result<Move> {
        let collider = self.get(id)?;
        check::position("position", to)?;
        if let Some(rotation) = rotation {
            Rotation::check(rotation)?;
            if self.is_flat {
                super::motion::check_rotation(Rotation::new(rotation)?, true)?;
            }
        }
        if !check::is_rate((to - collider.origin_at(tick, self.dt)) * (1.0 / self.dt)) {
            let cause = "is too far to reach in one tick: use `place` to teleport";
            return Err(Error::limit("position", cause));
        }
        Ok(Move::new(id, to, rotation))
    }

    /// Tells whether a move is the usual one: short, and of a target that is being led. Such a move passes
    /// [`Colliders::check_move`].
    ///
    /// If they `will_be_made` at once, it notes each for [`Colliders::lead_on`]. Should that then not come about,
    /// [`Colliders::forget_leads`] must follow.
    #[inline(always)]
    pub(crate) fn screen_moves(
        &mut self,
        tick: u64,
        will_be_made: bool,
    ) -> impl FnMut(ColliderId, Vector) -> bool {
        self.leads.screen((tick, self.dt), will_be_made)
    }

    pub(crate) fn sure_moves(&self, tick: u64) -> SureMoves<'_> {
        self.leads.sure_moves(tick, self.dt)
    }

    pub(crate) fn forget_leads(&mut self) {
        self.leads.clear();
    }

    /// The short way for [`Colliders::make_move`], for moves that have been [noted](Self::screen_moves), of targets
    /// that were led in the tick before and go on with no turn. It stops before the first other move, and
    /// returns how many it has made.
    #[inline(always)]
    pub(crate) fn lead_on(&mut self, moves: impl Iterator<Item = Move>, tick: u64) -> usize {
        let ((mut renew, mut renew_run), (leads, moved)) =
            (self.versions.renewal(), self.leads.moving_in(tick));
        let mut marks = Marks::new(|word, bits| {
            self.moves.next.insert_word(word, bits);
            moved.insert_word(word, bits);
            renew_run(word);
        });
        let mut count = 0;
        let (len, dt) = (leads.len().min(self.slots.len()), self.dt);
        let (slots, leads) = (&mut self.slots[..len], &leads[..len]);
        for Move { slot, to, rotation, .. } in moves {
            Slot::prefetch_after::<2>(slots, slot);
            let Some(Slot::Held(Collider { motion, changed_in, .. })) =
                slots.get_mut(slot as usize)
            else {
                break;
            };
            let from = motion.led_to(dt);
            let goes_on = leads[slot as usize] != 0 && motion.since == tick.wrapping_sub(1);
            if rotation.is_some() || !goes_on || to == from {
                break;
            }
            motion.head_for([from, to], tick, dt);
            (*changed_in, count) = (tick, count + 1);
            renew(slot);
            marks.insert(slot);
        }
        marks.flush();
        count
    }

    /// Makes a move the collider's motion in `tick`.
    pub(crate) fn make_move(&mut self, asked: &Move, tick: u64) {
        let (slot, dt) = (asked.slot, self.dt);
        let Some(collider) = self.slots[slot as usize].get_mut() else { return };
        let from = collider.origin_at(tick, dt);
        let was = &collider.motion;
        let is_led = collider.is_target()
            && (was.is_move_in(tick.wrapping_sub(1)) || (was.is_led && was.since == tick));
        let (mut turn, mut turns) = (was.turn, false);
        if was.since != tick {
            turn = V3::default();
        }
        if asked.rotation.is_some() {
            let rotation = asked.rotation_of(collider);
            turns = rotation != collider.rotation;
            // A ball of a hitbox is the same however it is turned.
            if turns && !(collider.is_target() && matches!(collider.shape, Shape::Sphere { .. })) {
                let start = collider.placed_in(tick, 0.0, dt).rotation;
                turn = Rotation::turn_between(start.as_ref(), rotation.as_ref()).narrow();
            }
            collider.rotation = rotation;
        }
        // Games set every pose every frame; one that stays as it is must not wake what rests on it.
        let stands = asked.to == from;
        if stands && !turns && !collider.motion.moves_in(tick) {
            return;
        }
        let (offset, motion) = (collider.frame_offset(), &mut collider.motion);
        motion.head_for([from, if stands { from } else { asked.to }], tick, dt);
        motion.position = offset.map_or(from, |offset| from + offset);
        motion.until = if stands || is_led { u64::MAX } else { tick + 1 };
        (motion.route, motion.acceleration) = (None, Vector::ZERO);
        (motion.is_led, motion.turn) = (is_led && !stands, turn);
        (collider.changed_in, collider.was_moved) = (tick, true);
        if !collider.is_target() {
            self.obstacles_changed_in = tick;
        }
        let goes_on = is_led && !stands && asked.rotation.is_none() && turn == V3::default();
        self.renew(slot);
        self.moves.next.insert(slot);
        if goes_on && let Some(collider) = self.slots[slot as usize].get() {
            let goal = self.moves.drive(slot).map_or(asked.to, |it| it.to);
            self.leads.add(collider, [asked.to, goal], tick);
        }
    }

    /// Puts a collider at the end of a move at once.
    pub(crate) fn jump(&mut self, asked: &Move, tick: u64) -> Result<()> {
        let Some(collider) = self.at(asked.slot) else { return Ok(()) };
        let Placed { position, rotation } = asked.placed(collider);
        self.change(collider.id, tick, |it| {
            (it.motion, it.rotation) = (Motion::standing(position, tick), rotation);
        })
    }

    /// Keeps a move as a drive, unless the collider is bound there already. Returns whether it has.
    #[inline]
    pub(crate) fn add_drive(&mut self, mut asked: Move, tick: u64) -> bool {
        let Some(collider) = self.at(asked.slot) else { return false };
        let is_bound_there = if let Some(held) = self.moves.drive(asked.slot) {
            asked.rotation = asked.rotation.or(held.rotation);
            (held.to, held.rotation) == (asked.to, asked.rotation)
        } else {
            // The last move has ended where it was meant to, but for rounding.
            let way = asked.to - collider.origin_at(tick, self.dt);
            way.largest() <= 1e-14 * (1.0 + asked.to.largest())
                && (collider.motion.is_led || !collider.motion.moves_in(tick))
                && asked.rotation_of(collider) == collider.rotation
        };
        if !is_bound_there {
            self.set_drive(asked);
        }
        !is_bound_there
    }

    #[inline(always)]
    fn set_drive(&mut self, drive: Move) {
        self.leads.note_drive(drive.slot, drive.to, drive.rotation.is_some());
        self.moves.set_drive(drive);
    }

    /// The short way for [`Colliders::add_drive`], for targets that are being led and go on with no turn. It stops
    /// before the first other move, and returns how many it has kept.
    #[inline(always)]
    pub(crate) fn drive_on(&mut self, moves: impl Iterator<Item = Move>, tick: u64) -> usize {
        let mut count = 0;
        for asked @ Move { slot, to, rotation, .. } in moves {
            let is_new =
                self.moves.drive(slot).is_none_or(|it| it.rotation.is_none() && it.to != to);
            if rotation.is_some() || !is_new || !self.leads.is_away_from(slot, to, tick) {
                break;
            }
            self.set_drive(asked);
            count += 1;
        }
        count
    }

    /// Turns the moves that were meant for a single tick into drives: the game has gone over to frames.
    pub(crate) fn adopt_moves(&mut self, tick: u64) {
        let slots = std::mem::take(&mut self.moves.next);
        for slot in slots.iter() {
            if let Some(collider) = self.at(slot).filter(|it| {
                it.motion.is_move_in(tick) || (it.motion.turns_in(tick) && !it.motion.spins())
            }) {
                let to = collider.origin_at(tick + 1, self.dt);
                let rotation =
                    collider.motion.turns_in(tick).then(|| quaternion_of(collider.rotation));
                self.set_drive(Move { slot, to, rotation, due: None });
            }
        }
        self.moves.next = slots;
    }

    /// A frame ends so many ticks after the start of the next tick, in the tick `end`.
    pub(crate) fn begin_frame(&mut self, due: f64, end: u64) {
        self.moves.frame_end = Some(end);
        self.moves.drives.iter_mut().for_each(|drive| drive.due = drive.due.or(Some(due)));
    }

    /// Lists the part of each drive that `tick` makes, and drops the drives that those finish.
    pub(crate) fn take_parts(&mut self, tick: u64, parts: &mut Vec<Move>) {
        parts.clear();
        std::mem::swap(parts, &mut self.moves.drives);
        for part in parts.iter_mut() {
            self.moves.places[part.slot as usize] = NO_DRIVE;
            let Some(left) = part.due.filter(|&due| due > 1.0 + FRAME_ROUNDING) else { continue };
            self.moves.set_drive(Move { due: Some(left - 1.0), ..*part });
            self.prefetch_motion_after(part.slot);
            if let Some(collider) = self.at(part.slot) {
                if part.rotation.is_some() {
                    part.rotation = Some(part.turned_by(1.0 / left, collider, (tick, self.dt)));
                }
                part.to = collider.origin_at(tick, self.dt).lerp(part.to, 1.0 / left);
            }
        }
    }

    /// [Notes](Self::screen_moves) moves that have passed their checks.
    #[inline]
    pub(crate) fn note_moves(&mut self, moves: &[Move], tick: u64) {
        self.leads.note_ends(moves.iter().map(|it| (it.slot, it.to)), tick);
    }

    pub(crate) fn is_led(&self, slot: u32) -> bool {
        self.at(slot).is_some_and(|it| it.motion.is_led)
    }

    /// Ends the move of a collider that [is led](Self::is_led), where it is at the start of `tick`.
    pub(crate) fn stop(&mut self, slot: u32, tick: u64) {
        if let Some(Collider { motion, .. }) = self.at_mut(slot) {
            (motion.until, motion.is_led) = (tick, false);
            self.renew(slot);
        }
    }

    /// Where a collider's drive takes it, if it has one.
    #[inline(always)]
    pub(super) fn drive_of(&self, collider: &Collider) -> Option<Placed> {
        if self.moves.drives.is_empty() {
            return None;
        }
        Some(self.moves.drive(collider.id.handle()?.slot())?.placed(collider))
    }

    /// As [`Collider::aabb`], and round where its drive takes it too.
    #[inline(always)]
    pub(super) fn moving_aabb(&self, collider: &Collider, first: u64, last: u64) -> Aabb {
        let corners = self.box_of_move(collider, first).filter(|_| last == first + 1);
        corners.map_or_else(|| self.any_moving_aabb(collider, first, last), Aabb::of_corners)
    }

    /// The same for one tick, if the collider has a move in that.
    #[inline(always)]
    pub(super) fn box_of_move(&self, collider: &Collider, tick: u64) -> Option<Corners> {
        let motion = &collider.motion;
        if !(motion.is_move_in(tick) && self.moves.drives.is_empty()) {
            return None;
        }
        let [from, half] = match collider.shape {
            Shape::Sphere { radius } => [motion.position.packed(), Vec3A::splat(radius as f32)],
            _ => {
                mark_cold();
                collider.middle_and_half()
            }
        };
        let [low, high] =
            Aabb::of_move(from, from + motion.velocity.packed() * self.dt as f32, half);
        let seen = if self.is_flat { Vec3A::new(1.0, 1.0, 0.0) } else { Vec3A::ONE };
        Some([low * seen, high * seen])
    }

    pub(super) fn any_moving_aabb(&self, collider: &Collider, first: u64, last: u64) -> Aabb {
        let aabb = collider.aabb(first, last, self.dt, self.is_flat);
        self.drive_of(collider).map_or(aabb, |placed| {
            let (center, half) = collider.shape.enclosure().unwrap_or_default();
            let center = placed.position + placed.turn_out(center);
            let half = placed.rotation.map_or(half, |it| it.enclose(half));
            let [center, half] = [center, half].map(|it| if self.is_flat { it.flat() } else { it });
            aabb.joined(Aabb::between(center, center, half))
        })
    }

    /// Takes in the drives of a stored world, whose colliders have been read.
    pub(super) fn load_moves(&mut self, drives: Vec<Move>, tick: u64) -> Result<()> {
        for drive in drives {
            let collider = self.at(drive.slot).filter(|it| !it.is_still());
            let id = collider.ok_or_else(|| Error::invalid("move", "is of no moving collider"))?.id;
            self.check_move(id, drive.to, drive.rotation, tick).map(drop).or_else(|error| {
                // It may have been on its way by its own velocity since.
                let is_sound = error.field() == "position" && check::is_position(drive.to);
                if is_sound { Ok(()) } else { Err(error) }
            })?;
            check::within("move", drive.due.unwrap_or(0.0), 0.0, 2.0 * limits::TICKS as f64)?;
            self.moves.set_drive(drive);
        }
        for (slot, collider) in (0..).zip(&self.slots) {
            match collider.get() {
                Some(it) if it.motion.is_move_in(tick) || it.motion.turns_in(tick) => {
                    _ = self.moves.next.insert(slot)
                }
                Some(it) if it.motion.is_led => _ = self.moves.last.insert(slot),
                _ => {}
            }
        }
        Ok(())
    }
}
