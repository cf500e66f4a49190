//! When a shot comes to the end of its lifetime or its range.

use std::hint::select_unpredictable;

use super::rules::KindRules;
use crate::flight::Body;
use crate::math::{Lanes, greater, lesser};

/// The fraction of a tick for what does not happen in it.
pub(crate) const NEVER: f64 = f64::MAX;

/// How the shots of one kind expire.
#[derive(Clone, Copy)]
pub(crate) struct Expiry {
    /// That a shot ages in a tick.
    ticks: f32,
    pub has_range: bool,
}

impl KindRules {
    #[inline(always)]
    pub(crate) fn expiry(&self) -> Expiry {
        Expiry { ticks: self.law.tick.ticks, has_range: self.law.has_course() }
    }
}

impl Expiry {
    /// What is left of a life after the tick.
    #[inline(always)]
    pub(crate) fn aged<L: Lanes>(&self, life: L) -> L {
        life - self.ticks
    }

    /// Whether a life lasts through the tick.
    #[inline(always)]
    pub(crate) fn outlives<L: Lanes>(&self, life: L) -> L::Mask {
        life.above(self.ticks)
    }

    /// Whether the range does too, for a shot that ends the tick as `end`.
    #[inline(always)]
    pub(crate) fn lasts<L: Lanes>(&self, life: L, end: &Body<L>) -> L::Mask {
        if self.has_range {
            self.outlives(life) & end.range.above(0.0)
        } else {
            self.outlives(life)
        }
    }

    /// The fraction of the tick at which a shot expires, or [`NEVER`]. It is `start` at the fraction
    /// `from`, and would be `end` when the tick is over.
    #[inline(always)]
    pub(crate) fn time(&self, from: f64, life: f32, [start, end]: [&Body; 2]) -> f64 {
        // With no branch, this runs in lanes.
        let by_age = select_unpredictable(
            self.outlives(life),
            NEVER,
            greater((life / self.ticks).into(), from),
        );
        if !self.has_range || end.range > 0.0 {
            return by_age;
        }
        let spent = f64::from(start.range) / greater(f64::from(start.range - end.range), 1e-30);
        lesser(from + (1.0 - from) * spent.clamp(0.0, 1.0), by_age)
    }
}
