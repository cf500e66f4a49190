//! The path that a shot has just flown.

use crate::codec::stored;
use crate::colliders::Rod;
use crate::error::Result;
use crate::math::Vector;
use crate::{check, limits};

/// Its times are ticks of the shot's own time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tail {
    /// At the start of the present tick or, between ticks, of the next.
    clock: f64,
    /// Where the shot was and when, the oldest first.
    corners: Vec<(Vector, f64)>,
}

stored! { struct Tail { clock, corners } }

impl Tail {
    /// Adds a straight piece of the path. Its times count from the start of the tick.
    pub(crate) fn extend(&mut self, [start, end]: [Vector; 2], [from, to]: [f64; 2]) {
        if self.corners.is_empty() {
            self.corners.push((start, self.clock + from));
        }
        if to > from {
            self.corners.push((end, self.clock + to));
        }
    }

    /// Ends a tick that has lasted so long, for a tail that is `length` long.
    pub(crate) fn age(&mut self, ticks: f64, length: f64) {
        self.clock += ticks;
        let gone = self.corners.partition_point(|it| it.1 <= self.clock - length);
        let excess = self.corners.len().saturating_sub(2 * limits::TAIL_TICKS);
        self.corners.drain(..gone.saturating_sub(1).max(excess));
    }

    /// Its pieces through a tick that lasts `ticks`, with the one that the shot is on: that ends at
    /// `head`, so long after the start of the tick.
    pub(crate) fn rods(
        &self,
        head: (Vector, f64),
        [ticks, length]: [f64; 2],
        radius: f64,
    ) -> impl Iterator<Item = Rod> {
        let ends = self.corners.iter().skip(1).copied().chain([(head.0, self.clock + head.1)]);
        let pieces = self.corners.iter().zip(ends).filter(|(start, end)| end.1 > start.1);
        pieces.map(move |(&(start, from), (end, to))| Rod {
            ends: [start, end],
            travel: Vector::ZERO,
            radius,
            window: [self.clock - length, self.clock].map(|time| (time - from) / (to - from)),
            slide: ticks / (to - from),
        })
    }

    /// Its corners from the oldest on, between ticks.
    pub(crate) fn points(&self, length: f64) -> impl Iterator<Item = Vector> {
        let nexts = self.corners.iter().skip(1).chain(self.corners.last());
        self.corners.iter().zip(nexts).map(move |(&(point, from), &(next, to))| {
            let gone = self.clock - length - from;
            if gone > 0.0 && to > from {
                point.lerp(next, (gone / (to - from)).min(1.0))
            } else {
                point
            }
        })
    }

    pub(crate) fn check_stored(&self) -> Result<()> {
        check::within("tail", self.clock, 0.0, 1e15)?;
        self.corners.iter().try_for_each(|&(point, time)| {
            check::within("tail", time, 0.0, self.clock)?;
            check::bounded("tail", point, limits::STORED_PLACE)
        })
    }
}
