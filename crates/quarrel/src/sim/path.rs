//! The straight pieces that one shot has flown, in the columns that a prediction hands to the game.

use glam::DVec3;

use crate::colliders::Track;
use crate::math::{V3, Vector};

/// Each column has one entry for the end of each piece.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    pub first_tick: u64,
    /// From the start of that tick.
    pub ticks: Vec<f64>,
    pub points: Vec<DVec3>,
    /// At the piece's start and its end.
    pub velocities: Vec<[V3<f32>; 2]>,
}

impl Path {
    pub(crate) fn with_capacity(first_tick: u64, pieces: usize) -> Self {
        let room = pieces + Track::MOVES;
        Self {
            first_tick,
            ticks: Vec::with_capacity(room),
            points: Vec::with_capacity(room),
            velocities: Vec::with_capacity(room),
        }
    }

    pub(crate) fn restart(&mut self, first_tick: u64) {
        self.first_tick = first_tick;
        self.truncate(0);
    }

    #[inline]
    fn truncate(&mut self, pieces: usize) {
        self.ticks.truncate(pieces);
        self.points.truncate(pieces);
        self.velocities.truncate(pieces);
    }

    #[inline]
    fn since_first(&self, tick: u64) -> f64 {
        (tick - self.first_tick) as i64 as f64
    }

    /// Adds a piece that ends at a fraction of a tick.
    #[inline]
    pub(crate) fn push(
        &mut self,
        (tick, fraction): (u64, f64),
        end: Vector,
        velocities: [V3<f32>; 2],
    ) {
        self.ticks.push(self.since_first(tick) + fraction);
        self.points.push(end.public());
        self.velocities.push(velocities);
    }

    /// Adds the first `count` moves of a track that starts with `tick`.
    #[inline(always)]
    pub(crate) fn follow(&mut self, tick: u64, track: &Track, count: usize) {
        // Loops of a fixed length run in lanes, and have no end to guess.
        let (pieces, start) = (self.ticks.len() + count, self.since_first(tick));
        append(&mut self.ticks, |end| start + end as i32 as f64);
        append(&mut self.points, |end| track.position(end).get().public());
        append(&mut self.velocities, |end| [track.velocity(end - 1), track.velocity(end)]);
        self.truncate(pieces);
    }
}

/// Adds an entry for the end of each move of a track.
#[inline(always)]
fn append<T: Copy + Default>(column: &mut Vec<T>, entry: impl Fn(usize) -> T) {
    let mut entries = [T::default(); Track::MOVES];
    for (index, place) in entries.iter_mut().enumerate() {
        *place = entry(index + 1);
    }
    column.extend(entries);
}
