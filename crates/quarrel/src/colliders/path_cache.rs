//! The broad phase for one shot over many ticks, as a prediction needs it.
//!
//! It lists the parts of still geometry along a corridor ahead of the shot. While the shot stays in
//! that, only those can be touched.

use super::corridor::Corridor;
use super::{Broad, Colliders, ShapeCast, Track};
use crate::geometry::{Aabb, Sweep, Touch};
use crate::math::{Lanes, Vector};
use crate::tolerances::solid_radius;

/// A corridor is at most so many times as long as the move that it is made for.
const MOST_MOVES: f64 = 48.0;
/// Moves that go without a corridor once even the shortest has had too many parts.
const WAIT: u32 = 8;
/// Fewer moves than this do not pay for a corridor.
const FEW: u64 = 3;

/// Finds one shot's hits, while the broad phase stays as it is.
pub(crate) struct PathCache<'a> {
    broad: &'a Broad,
    colliders: &'a Colliders,
    /// A centre that stays in this box is inside the world, and off the planes along an axis.
    clear: Aabb,
    radius: f64,
    layers: u32,
    corridor: Corridor,
    /// For the length of the next corridor.
    moves: f64,
    /// Moves to sweep through the tree before another corridor is tried.
    wait: u32,
}

impl<'a> PathCache<'a> {
    pub(crate) fn new(
        broad: &'a Broad,
        colliders: &'a Colliders,
        clear: Aabb,
        radius: f64,
        layers: u32,
    ) -> Self {
        let corridor = Corridor::default();
        Self { broad, colliders, clear, radius, layers, corridor, moves: MOST_MOVES, wait: 0 }
    }

    /// For a shot that has so many more moves to make.
    #[inline]
    pub(crate) fn lasting(mut self, moves: u64) -> Self {
        (self.moves, self.wait) =
            (self.moves.min(moves as f64).max(1.0), if moves < FEW { u32::MAX } else { 0 });
        self
    }

    /// As [`Broad::sweep`].
    #[inline(always)]
    pub(crate) fn sweep<L: Lanes>(
        &mut self,
        lanes: L,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        if self.broad.has_still(self.layers) {
            self.sweep_still(lanes, cast, best);
        }
        if !self.broad.planes.is_empty() || !self.broad.moving.is_empty() {
            self.broad.sweep_others(self.colliders, cast, best);
        }
    }

    /// The one in hand, which holds for the shot wherever that is in it.
    #[inline]
    pub(crate) fn corridor(&self) -> &Corridor {
        &self.corridor
    }

    /// How many of the first `count` moves of a track surely touch nothing, and stay in the world.
    #[inline(always)]
    pub(crate) fn count_clear<L: Lanes>(&mut self, lanes: L, track: &Track, count: usize) -> usize {
        let (mut clear, mut is_new) = (0, false);
        while clear < count {
            let wanted = !0 << clear & !(!0 << count);
            let [leaving, near] = self.glance(lanes, track, wanted);
            let next = count.min((leaving | near).trailing_zeros() as usize);
            let has_failed = is_new && next == clear;
            clear = next;
            if clear == count || near >> clear & 1 != 0 || has_failed || self.wait > 0 {
                break;
            }
            self.lay([clear, clear + 1].map(|point| track.position(point).get()));
            is_new = true;
        }
        if !self.broad.has_others(self.layers) {
            return clear;
        }
        let is_near = |&first: &usize| {
            let ends = [first, first + 1].map(|point| track.position(point).coarse);
            self.broad.may_touch_others(ends, self.radius as f32, self.layers)
        };
        (0..clear).find(is_near).unwrap_or(clear)
    }

    #[inline(always)]
    fn sweep_still<L: Lanes>(
        &mut self,
        lanes: L,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        let mut is_new = false;
        loop {
            if let Some(parts) = self.corridor.parts_near(lanes, cast, 0.0) {
                for (slot, part) in parts {
                    self.colliders.try_part(slot, part, cast, best);
                }
                return;
            } else if is_new || self.wait > 0 {
                self.wait =
                    if is_new && self.moves == 1.0 { WAIT } else { self.wait.saturating_sub(1) };
                return self.broad.sweep_still(self.colliders, cast, best);
            }
            self.lay([cast.start, cast.end]);
            is_new = true;
        }
    }

    /// Lays the corridor along a move.
    #[cold]
    fn lay(&mut self, [from, to]: [Vector; 2]) {
        let (step, radius) = ((to - from) * self.moves, solid_radius(self.radius, from));
        let way = Sweep { start: from, step, radius, any_overlap: true };
        let room = self.corridor.lay(&way, self.layers, self.broad, self.colliders);
        self.moves = (self.moves * room).clamp(1.0, MOST_MOVES);
    }

    /// Tests the moves of a track side by side. Of those that have their bit in `wanted`, it returns the
    /// ones that leave the corridor, and the ones that leave the clear box or may touch a part.
    #[inline(always)]
    fn glance<L: Lanes>(&self, lanes: L, track: &Track, wanted: u32) -> [u32; 2] {
        let [mut leaving, mut near] = [0; 2];
        for at in (0..Track::MOVES / L::WIDTH).map(|register| register * L::WIDTH) {
            let (from, to) = (track.positions(lanes, at), track.positions(lanes, at + 1));
            near |= L::bits(!self.clear.holds_path(from.coarse, to.coarse)) << at;
            if self.broad.has_still(self.layers) {
                let found = self.corridor.test([from, to], wanted >> at);
                (leaving, near) = (leaving | found[0] << at, near | found[1] << at);
            }
        }
        [leaving, near & wanted]
    }
}
