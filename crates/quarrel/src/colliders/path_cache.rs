//! The broad phase for one shot over many ticks, as a prediction needs it.
//!
//! It lists the parts of still geometry along a corridor ahead of the shot. While the shot stays in
//! that, only those can be touched.

use arrayvec::ArrayVec;

use super::{Broad, Colliders, Hit, ShapeCast};
use crate::geometry::{Aabb, SlabLanes, Slabs, Sweep, Touch};
use crate::math::{V3, Vector, greater, lesser};
use crate::tolerances::skin;

/// A corridor is at most so many times as long as the move that it is made for.
const MOST_MOVES: f64 = 32.0;
/// Its half width over its length, which lets a shot fall and bounce a little without leaving.
const SLACK: f64 = 0.15;
/// Parts that a corridor lists. It ends before any further one.
const PARTS: usize = SlabLanes::COUNT;
/// Moves that go without a corridor once even the shortest has had too many parts.
const WAIT: u32 = 8;

#[derive(Clone, Copy, Debug)]
struct Part {
    slot: u32,
    part: u32,
    /// A fraction of the corridor before which it cannot be touched.
    entry: f64,
}

#[derive(Debug, Default)]
struct Corridor {
    start: Vector,
    step: Vector,
    /// The step over its length squared.
    gradient: Vector,
    length: f64,
    /// How far a centre may be from the axis.
    slack: f64,
    parts: ArrayVec<Part, PARTS>,
    /// Round each, as seen from the start. They are made when the shot comes to the first.
    slabs: SlabLanes,
    has_slabs: bool,
    /// The least of their entries.
    first: f64,
    /// The entry of the first part that is not listed.
    end: f64,
}

impl Corridor {
    /// If a move stays in it: the greatest fraction of it that the move comes to, and the square of how far
    /// from the axis that ends.
    #[inline(always)]
    fn reached_by(&self, from: Vector, to: Vector) -> Option<[f64; 2]> {
        let place = |point: Vector| {
            let along = lesser(greater((point - self.start).dot(self.gradient), 0.0), 1.0);
            (along, (point - self.start - self.step * along).length_squared())
        };
        let (from, to) = (place(from), place(to));
        let along = greater(from.0, to.0);
        ((greater(from.1, to.1) < self.slack * self.slack) & (along < self.end))
            .then_some([along, to.1])
    }

    #[cold]
    fn make_slabs(&mut self, colliders: &Colliders) {
        for (lane, part) in self.parts.iter().enumerate() {
            self.slabs.set(lane, &colliders.slabs(part, self.start));
        }
        self.has_slabs = true;
    }

    /// Lists a part, and returns the fraction after which no other is wanted.
    fn add(&mut self, part: Part) -> f64 {
        self.first = lesser(self.first, part.entry);
        if self.parts.try_push(part).is_err()
            && let Some(last) = self.parts.iter_mut().max_by(|a, b| a.entry.total_cmp(&b.entry))
        {
            self.end = lesser(self.end, greater(last.entry, part.entry));
            if part.entry < last.entry {
                *last = part;
            }
        }
        // One that ends where it starts is of no use, so the search may stop.
        if self.end > 0.0 { self.end } else { -1.0 }
    }
}

impl Colliders {
    /// Round a part of a still collider, as seen from a point of the world.
    #[inline]
    fn slabs(&self, part: &Part, origin: Vector) -> Slabs {
        let Some(collider) = self.at(part.slot) else { return Slabs::default() };
        let mut slabs = Slabs::round(&collider.shape, part.part);
        let turn = |it: Vector| collider.turn_out(if self.is_flat { it.flat() } else { it });
        slabs.place(turn, collider.motion.position - origin);
        slabs
    }
}

/// Finds one shot's hits, while the broad phase stays as it is.
pub(crate) struct PathCache<'a> {
    broad: &'a Broad,
    colliders: &'a Colliders,
    /// A centre that stays in this box is inside the world, and off the planes along an axis.
    clear: Aabb,
    radius: f64,
    layers: u32,
    corridor: Corridor,
    /// A centre, and the square of a distance from it within which the shot touches no still geometry.
    ball: (Vector, f64),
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
        Self {
            broad,
            colliders,
            clear,
            radius,
            layers,
            corridor: Corridor::default(),
            ball: (Vector::ZERO, if broad.has_still(layers) { 0.0 } else { f64::INFINITY }),
            moves: MOST_MOVES,
            wait: 0,
        }
    }

    /// As [`Broad::cast`].
    #[inline]
    pub(crate) fn cast(&mut self, cast: &ShapeCast) -> Option<Hit> {
        let mut best = None;
        if !self.is_surely_clear(cast.start, cast.end) {
            self.sweep_still(cast, &mut best);
        }
        self.broad.sweep_others(self.colliders, cast, &mut best);
        self.colliders.hit(best, cast.tick)
    }

    /// Whether a move between two coarse positions surely touches no plane and nothing that moves,
    /// and stays in the world.
    #[inline(always)]
    pub(crate) fn is_clear_of_others(&self, from: V3<f32>, to: V3<f32>) -> bool {
        self.clear.holds_path(from, to)
            && !self.broad.may_touch_others([from, to], self.radius as f32, self.layers)
    }

    /// Whether a move touches no still geometry. `cast` is only made if it may.
    #[inline(always)]
    pub(crate) fn is_clear_of_still<'c>(
        &mut self,
        from: Vector,
        to: Vector,
        cast: impl FnOnce() -> ShapeCast<'c>,
    ) -> bool {
        let is_before_all = |[along, _]: [f64; 2]| along < self.corridor.first;
        self.is_surely_clear(from, to)
            || self.corridor.reached_by(from, to).is_some_and(is_before_all)
            || {
                let mut best = None;
                self.sweep_still(&cast(), &mut best);
                best.is_none()
            }
    }

    #[inline(always)]
    fn is_surely_clear(&self, from: Vector, to: Vector) -> bool {
        let (center, radius_squared) = self.ball;
        greater((from - center).length_squared(), (to - center).length_squared()) < radius_squared
    }

    fn sweep_still(&mut self, cast: &ShapeCast, best: &mut Option<(Touch, u32)>) {
        let Some([along, aside_squared]) =
            self.corridor.reached_by(cast.start, cast.end).or_else(|| self.renew(cast))
        else {
            return self.broad.sweep_still(self.colliders, cast, best);
        };
        let corridor = &mut self.corridor;
        let mut room = (corridor.first - along) * corridor.length;
        if along >= corridor.first {
            if !corridor.has_slabs {
                corridor.make_slabs(self.colliders);
            }
            let (ends, reach) = (
                [cast.start - corridor.start, cast.end - corridor.start],
                cast.solid_radius + skin(cast.start),
            );
            let (mut near, gap) = corridor.slabs.near(corridor.parts.len(), ends, reach);
            room = lesser(gap, (corridor.end - along) * corridor.length);
            while near != 0 {
                let Part { slot, part, .. } = corridor.parts[near.trailing_zeros() as usize];
                self.colliders.try_part(slot, part, cast, best);
                near &= near - 1;
            }
        }
        if room > 0.0 {
            let room = lesser(room, corridor.slack - aside_squared.sqrt());
            self.ball = (cast.end, 0.99 * room * room);
        }
    }

    #[cold]
    fn renew(&mut self, cast: &ShapeCast) -> Option<[f64; 2]> {
        if self.wait > 0 {
            self.wait -= 1;
            return None;
        }
        let Self { broad, colliders, corridor, moves, wait, .. } = self;
        let (start, step) = (cast.start, (cast.end - cast.start) * *moves);
        let slack = SLACK * step.length() + cast.solid_radius;
        let gradient = step * (1.0 / greater(step.length_squared(), 1e-200));
        (corridor.start, corridor.step, corridor.gradient) = (start, step, gradient);
        (corridor.length, corridor.slack, corridor.first, corridor.end) =
            (step.length(), slack, 2.0, 2.0);
        corridor.parts.clear();
        corridor.has_slabs = false;
        // A skin grows with the distance from the origin.
        let radius = slack + cast.solid_radius + 1e-5 + 1e-12 * (start.largest() + step.largest());
        let mut limit = 1.0;
        broad.still.search(&broad.path(start, start + step, radius), limit, |slot| {
            let Some(collider) = colliders.at(slot).filter(|it| it.layers & cast.layers != 0)
            else {
                return limit;
            };
            let sweep = collider.localize_still(
                Sweep { start, step, radius, any_overlap: true },
                colliders.is_flat,
            );
            collider.shape.search(&sweep, limit, &mut |part, entry| {
                limit = corridor.add(Part { slot, part, entry });
                limit
            });
            limit
        });
        let along = corridor.reached_by(cast.start, cast.end);
        *wait = if along.is_none() && *moves == 1.0 { WAIT } else { 0 };
        *moves = (*moves * corridor.end).clamp(1.0, MOST_MOVES);
        along
    }
}
