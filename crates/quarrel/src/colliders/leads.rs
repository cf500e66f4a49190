//! A cache of the targets that the game moves in tick after tick, with no turn.
//!
//! A collider takes several lines of the cache, and is in `f64`. Here is the little that the check of
//! a crowd's next move and the boxes round it need, side by side.

use glam::Vec3A;

use super::{Collider, SlotSet};
use crate::defs::{ColliderId, TargetId};
use crate::limits;
use crate::math::{MOST_LANES, Vector};

/// Metres. Within it an `f32` is true to a metre, and a tick's longest move is at least a hundred.
const NEAR: f32 = 1e7;

#[inline(always)]
fn four(point: Vector) -> [f32; 4] {
    point.packed().extend(0.0).into()
}

/// Metres along each axis that a target can surely go in a tick of so many seconds.
#[inline(always)]
fn reach(dt: f64) -> f32 {
    (limits::SPEED * dt / 4.0) as f32
}

/// For a binding that gathers single moves into batches. Until the world is changed by anything but a move, it takes
/// any move of one of these targets to a point within `reach` of its place, and within `extent` of the origin.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct SureMoves<'a> {
    /// The bits of a target's id, at the index that their higher half is; or 0.
    pub keys: &'a [u64],
    /// For each key, a point and a spare number.
    pub places: &'a [[f32; 4]],
    pub reach: f32,
    pub extent: f32,
}

/// An item for each slot, and a register's worth to spare.
pub(super) type Fours = Vec<[f32; 4]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Leads {
    /// The bits of each one's id, or 0 unless the latest change to the slot was such a move.
    keys: Vec<u64>,
    /// Where each is at the start of the even ticks, and of the odd ones.
    places: [Fours; 2],
    /// Where its drive takes each, if it has one.
    pub goals: Fours,
    /// Of the box round each, from its place. The spare parts hold its slot and its layers, as those of an
    /// [`Entry`](super::moving_grid::Entry) do.
    pub centers: Fours,
    pub halves: Fours,
    /// All that any has ever been on.
    pub layers: u32,
    /// Those whose move is in `tick`.
    moved: SlotSet,
    tick: u64,
}

impl Leads {
    /// Must follow every other change to a slot.
    #[inline(always)]
    pub(super) fn forget(&mut self, slot: u32) {
        if self.keys.get_mut(slot as usize).is_some_and(|key| std::mem::take(key) != 0) {
            self.moved.remove(slot);
        }
    }

    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.moved.clear();
    }

    /// Takes in a target that has just been given such a move, on its way to a goal.
    pub(super) fn add(&mut self, collider: &Collider, [to, goal]: [Vector; 2], tick: u64) {
        let Some(handle) = collider.id.handle() else { return };
        let (slot, (center, half)) = (handle.slot() as usize, collider.enclosure());
        if slot >= self.keys.len() {
            self.keys.resize(slot + 1, 0);
            for list in
                self.places.iter_mut().chain([&mut self.goals, &mut self.centers, &mut self.halves])
            {
                list.resize(slot + MOST_LANES / 4, [0.0; 4]);
            }
        }
        self.keys[slot] = TargetId(handle).to_bits();
        for (place, tick) in [(collider.motion.position, tick), (to, tick + 1)] {
            self.places[tick as usize % 2][slot] = four(place);
        }
        self.goals[slot] = four(goal);
        self.centers[slot] = center.packed().extend(slot as f32).into();
        self.halves[slot] = half.packed().extend(f32::from_bits(collider.layers)).into();
        self.layers |= collider.layers;
        self.moving_in(tick).1.insert(handle.slot());
    }

    /// The keys, and the set that must get the slot of each that is moved in `tick`.
    #[inline(always)]
    pub(super) fn moving_in(&mut self, tick: u64) -> (&[u64], &mut SlotSet) {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.moved.clear();
        }
        (&self.keys, &mut self.moved)
    }

    /// Those whose places tell how they move in `tick`, and whether that is only by going on as they did in the last.
    pub(super) fn known_in(&self, tick: u64) -> Option<(&SlotSet, bool)> {
        matches!(tick.wrapping_sub(self.tick), 0 | 1).then_some((&self.moved, tick != self.tick))
    }

    /// Must follow each drive that a slot is given.
    #[inline(always)]
    pub(super) fn note_drive(&mut self, slot: u32, goal: Vector, turns: bool) {
        if turns {
            self.forget(slot);
        } else if let Some(held) = self.goals.get_mut(slot as usize) {
            *held = four(goal);
        }
    }

    /// Whether a slot is of one of these, which is surely not at a point at the start of `tick`.
    #[inline(always)]
    pub(super) fn is_away_from(&self, slot: u32, point: Vector, tick: u64) -> bool {
        self.keys.get(slot as usize).is_some_and(|&key| key != 0) && {
            let (place, point) =
                (Vec3A::from_vec4(self.ends(tick)[0][slot as usize].into()), point.packed());
            (point - place).abs().cmpgt(point.abs() * 1e-6 + 1e-4).any()
        }
    }

    /// Takes points for the ends of the moves of `tick`, which are about to be made.
    #[inline(always)]
    pub(super) fn note_ends(&mut self, moves: impl Iterator<Item = (u32, Vector)>, tick: u64) {
        let ends = &mut self.places[1 - tick as usize % 2][..];
        for (slot, to) in moves {
            if let Some(end) = ends.get_mut(slot as usize) {
                *end = four(to);
            }
        }
    }

    /// Where the moves of `tick` start, and where they end or, until they are made, where the last started.
    #[inline(always)]
    pub(super) fn ends(&self, tick: u64) -> [&Fours; 2] {
        [&self.places[tick as usize % 2], &self.places[1 - tick as usize % 2]]
    }

    /// What [`Leads::screen`] goes by.
    pub(super) fn sure_moves(&self, tick: u64, dt: f64) -> SureMoves<'_> {
        SureMoves { keys: &self.keys, places: self.ends(tick)[0], reach: reach(dt), extent: NEAR }
    }

    /// For the moves of `tick`, which lasts `dt` seconds. Tells whether a collider is one of these, and a
    /// point so near that it can surely go there. If `notes`, it takes that for the end of its move.
    #[inline(always)]
    pub(super) fn screen(
        &mut self,
        (tick, dt): (u64, f64),
        notes: bool,
    ) -> impl FnMut(ColliderId, Vector) -> bool {
        let (keys, [even, odd]) = (&self.keys[..], &mut self.places);
        let (from, to) = if tick.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let (from, to) = (&from[..keys.len()], &mut to[..keys.len()]);
        let short = Vec3A::splat(reach(dt));
        move |id, point| {
            let ColliderId::Target(target) = id else { return false };
            let (slot, point) = (target.0.slot() as usize, point.packed());
            if keys.get(slot) != Some(&target.to_bits()) {
                return false;
            }
            let way = point - Vec3A::from_vec4(from[slot].into());
            if notes {
                to[slot] = point.extend(0.0).into();
            }
            (way.abs().cmple(short) & point.abs().cmple(Vec3A::splat(NEAR))).all()
        }
    }
}
