//! The part of a tick that a shot flies straight, unless it touches something.

use std::hint::select_unpredictable;

use super::TickContext;
use crate::colliders::ShapeCast;
use crate::defs::EventType;
use crate::flight::Body;
use crate::limits;
use crate::math::{V3, Vector, greater, lesser};
use crate::shots::{Expiry, Footprint, NEVER};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// The fractions of the tick at which it starts and stops.
    pub from: f64,
    pub to: f64,
    /// Why it stops, if the shot ends there.
    pub ending: Option<EventType>,
}

/// What ends a kind's shots in flight, unless they steer.
#[derive(Clone, Copy)]
pub(crate) struct Lifespan {
    pub expiry: Expiry,
    pub(super) bounds: [Vector; 2],
}

impl Lifespan {
    /// Whether a shot that ends the tick as `end` has no ending in it.
    #[inline(always)]
    pub(crate) fn lasts(&self, life: f32, end: &Body) -> bool {
        let (place, [low, high]) = (end.position.get(), self.bounds);
        let is_inside = (place - low).all(|gap| gap >= 0.0) & (high - place).all(|gap| gap >= 0.0);
        is_inside && self.expiry.lasts(life, end)
    }

    /// The leg of a single shot, which mostly has no ending. See [`Lifespan::times`].
    #[inline(always)]
    pub(crate) fn leg(&self, from: f64, life: f32, bodies: [&Body; 2]) -> Leg {
        if self.lasts(life, bodies[1]) {
            return Leg { from, ..Leg::WHOLE };
        }
        Leg::until(from, self.times(from, life, bodies))
    }

    /// When a shot comes to the end of its `life` or its range, and when it leaves the world. It is
    /// `start` at the fraction `from`, and would be `end` when the tick is over.
    #[inline(always)]
    pub(crate) fn times(&self, from: f64, life: f32, [start, end]: [&Body; 2]) -> [f64; 2] {
        // Each ending as the fraction of the tick that it comes at. With no branch, this runs in lanes.
        let after = |rest: f64| from + (1.0 - from) * rest.clamp(0.0, 1.0);
        let expiry = self.expiry.time(from, life, [start, end]);
        let inside = fraction_inside(start.position.get(), end.position.get(), &self.bounds);
        [expiry, select_unpredictable(inside < NEVER, after(inside), NEVER)]
    }
}

impl Leg {
    pub(crate) const WHOLE: Self = Self { from: 0.0, to: 1.0, ending: None };

    /// Up to the first of the [times](Lifespan::times) at which its shot would end.
    #[inline(always)]
    pub(crate) fn until(from: f64, [expiry, exit]: [f64; 2]) -> Self {
        let first = select_unpredictable(exit < expiry, EventType::Exit, EventType::Expire);
        let to = lesser(exit, expiry);
        Self {
            from,
            to: lesser(to, 1.0),
            ending: select_unpredictable(to < NEVER, Some(first), None),
        }
    }

    /// The fraction of the tick at a fraction of the leg.
    #[inline(always)]
    pub(crate) fn at(&self, fraction: f64) -> f64 {
        self.from + (self.to - self.from) * fraction
    }

    /// How much of the rest of the tick is over at a fraction of the whole tick.
    #[inline(always)]
    pub(crate) fn of_rest(&self, fraction: f64) -> f64 {
        if fraction >= 1.0 { 1.0 } else { (fraction - self.from) / (1.0 - self.from) }
    }

    /// Where it starts and stops.
    #[inline(always)]
    pub(crate) fn ends(&self, [start, end]: [&Body; 2]) -> [Vector; 2] {
        let (start, end) = (start.position.get(), end.position.get());
        [start, V3::choose(self.to < 1.0, start.lerp(end, self.of_rest(self.to)), end)]
    }

    /// For a shot with nothing to ignore.
    #[inline(always)]
    pub(crate) fn cast(
        &self,
        bodies: [&Body; 2],
        shot: Footprint,
        context: &TickContext,
    ) -> ShapeCast<'static> {
        let [start, end] = self.ends(bodies);
        ShapeCast { from: self.from, to: self.to, ..context.cast(start, end, shot) }
    }
}

/// The fraction of the way from `start` to `end` at which a shot leaves the bounds, or else [`NEVER`].
/// One that is outside but on its way in is spared, up to the limit on coordinates.
#[inline(always)]
fn fraction_inside(start: Vector, end: Vector, [low, high]: &[Vector; 2]) -> f64 {
    let along = |start: f64, end: f64, low: f64, high: f64| {
        let leaves = (end > start) & (end > high) | (end < start) & (end < low);
        select_unpredictable(
            leaves,
            (lesser(greater(end, low), high) - start) / (end - start),
            NEVER,
        )
    };
    let exit = lesser(along(start.x, end.x, low.x, high.x), along(start.y, end.y, low.y, high.y));
    let exit = lesser(exit, along(start.z, end.z, low.z, high.z));
    select_unpredictable((exit == NEVER) & (end.largest() > limits::COORDINATE), 0.0, exit)
}
