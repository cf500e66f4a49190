//! The part of a tick that a shot flies straight, unless it touches something.

use super::Stage;
use crate::colliders::Cast;
use crate::flight::Body;
use crate::math::{Vector, greater, lesser};
use crate::{EventType, limits};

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
pub(crate) struct Endings {
    /// That a shot ages in a tick.
    pub(super) ticks: f32,
    pub has_range: bool,
    pub(super) bounds: [Vector; 2],
}

impl Endings {
    /// Up to the first of: the end of a shot's `life`, of its range, and of the world. The shot is
    /// `start` at the fraction `from`, and would be `end` when the tick is over.
    #[inline(always)]
    pub(crate) fn leg(&self, from: f64, life: f32, [start, end]: [&Body; 2]) -> Leg {
        let mut leg = Leg { from, ..Leg::WHOLE };
        if life <= self.ticks {
            (leg.to, leg.ending) =
                (greater((life / self.ticks).into(), from), Some(EventType::Expire));
        }
        if self.has_range && end.range <= 0.0 {
            leg.end_by(
                f64::from(start.range) / greater(f64::from(start.range - end.range), 1e-30),
                EventType::Expire,
            );
        }
        let exit = share_inside(start.position.get(), end.position.get(), &self.bounds);
        if exit < f64::MAX {
            leg.end_by(exit, EventType::Exit);
        }
        leg
    }
}

impl Leg {
    pub(crate) const WHOLE: Self = Self { from: 0.0, to: 1.0, ending: None };

    /// Ends it at a fraction of the rest of the tick, unless it ends before.
    #[inline(always)]
    fn end_by(&mut self, fraction: f64, ending: EventType) {
        let to = self.from + (1.0 - self.from) * fraction.clamp(0.0, 1.0);
        if (to < self.to) | self.ending.is_none() {
            (self.to, self.ending) = (to, Some(ending));
        }
    }

    /// The fraction of the tick at a fraction of the leg.
    #[inline(always)]
    pub(crate) fn at(&self, fraction: f64) -> f64 {
        self.from + (self.to - self.from) * fraction
    }

    /// How much of the rest of the tick is over at a fraction of the whole tick.
    #[inline(always)]
    pub(super) fn of_rest(&self, fraction: f64) -> f64 {
        if fraction >= 1.0 { 1.0 } else { (fraction - self.from) / (1.0 - self.from) }
    }

    /// Where it starts and stops.
    #[inline(always)]
    pub(crate) fn ends(&self, [start, end]: [&Body; 2]) -> [Vector; 2] {
        let (start, end) = (start.position.get(), end.position.get());
        [start, if self.to < 1.0 { start.lerp(end, self.of_rest(self.to)) } else { end }]
    }

    /// For a shot with nothing to ignore.
    #[inline(always)]
    pub(crate) fn cast(&self, bodies: [&Body; 2], stage: &Stage) -> Cast<'static> {
        let [start, end] = self.ends(bodies);
        Cast { from: self.from, to: self.to, ..stage.cast(start, end) }
    }
}

/// The share of the way from `start` to `end` at which a shot leaves the bounds, or else the greatest
/// number. One that is outside but on its way in is spared, up to the limit on coordinates.
#[inline(always)]
fn share_inside(start: Vector, end: Vector, [low, high]: &[Vector; 2]) -> f64 {
    if (end - *low).all(|gap| gap >= 0.0) & (*high - end).all(|gap| gap >= 0.0) {
        return f64::MAX;
    }
    let along = |start: f64, end: f64, low: f64, high: f64| {
        let leaves = (end > start) & (end > high) | (end < start) & (end < low);
        if leaves { (lesser(greater(end, low), high) - start) / (end - start) } else { f64::MAX }
    };
    let exit = lesser(along(start.x, end.x, low.x, high.x), along(start.y, end.y, low.y, high.y));
    let exit = lesser(exit, along(start.z, end.z, low.z, high.z));
    if (exit == f64::MAX) & (end.largest() > limits::COORDINATE) { 0.0 } else { exit }
}
