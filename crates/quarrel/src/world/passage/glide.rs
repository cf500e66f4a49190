//! Ticks in which nothing happens to one shot: what the vector pass does for those of the world.

use std::ops::Range;

use super::{Fate, Passage, Stage};
use crate::collide::Lookout;
use crate::flight::Body;
use crate::math::{V3, Vector, greater};
use crate::world::journal::{Journal, Piece};

/// Ticks that are tested at once. Under gravity at 60 Hz, their arc is 12 mm from its chord.
const STRIDE: u64 = 6;

impl Passage {
    /// As [`Passage::complete`].
    #[inline]
    pub(crate) fn complete_with(
        &mut self,
        lookout: &mut Lookout,
        stage: &Stage,
        journal: &mut Journal,
    ) {
        while self.fate.is_none() {
            let hit = lookout.cast(stage.colliders, &self.segment(stage));
            self.respond(hit.as_ref(), stage, journal);
        }
    }

    /// Runs ticks from the start of `ticks` until one needs more than flight, and takes them off
    /// it. Returns where the shot was before the last.
    #[inline]
    pub(crate) fn glide(
        &mut self,
        ticks: &mut Range<u64>,
        lookout: &mut Lookout,
        stage: &Stage,
        path: &mut Vec<Piece>,
    ) -> Option<V3<f32>> {
        let law = &stage.kind.law;
        // A shot that has just slid on something mostly goes on doing so.
        let is_airborne = self.fate == Some(Fate::Flying) && self.supports.surfaces().is_empty();
        if !is_airborne || stage.kind.pilot.is_some() || self.shot.signed_life() < 0.0 {
            return None;
        }
        let span = law.tick;
        if law.flies_plainly() {
            self.glide_by(ticks, lookout, stage, path, |body| law.advance::<f32, true>(body, &span))
        } else {
            self.glide_by(ticks, lookout, stage, path, |body| law.advance_one(body, &span))
        }
    }

    #[inline(always)]
    fn glide_by(
        &mut self,
        ticks: &mut Range<u64>,
        lookout: &mut Lookout,
        stage: &Stage,
        path: &mut Vec<Piece>,
        advance: impl Fn(&mut Body),
    ) -> Option<V3<f32>> {
        let mut now = Glider {
            body: self.shot.body,
            life: self.shot.life,
            tick: ticks.start,
            previous: None,
        };
        let (calm, mut careful_until) = (stage.kind.calm(), 0);
        loop {
            // Several ticks are flown on trust and tested at once, unless that has just failed.
            let stride = if now.tick < careful_until { 1 } else { STRIDE };
            let (mut ahead, kept, last) = (now, path.len(), ticks.end.min(now.tick + stride));
            while ahead.tick < last {
                let (start, mut end) = (ahead.body, ahead.body);
                advance(&mut end);
                if !calm.holds::<f32, false>(&end, ahead.life) {
                    break;
                }
                let (tick, velocities) = (ahead.tick, [start.velocity, end.velocity]);
                path.push(Piece { tick, share: 1.0, end: end.position.get(), velocities });
                let previous = Some(start.position.coarse);
                ahead =
                    Glider { body: end, life: ahead.life - calm.ticks, tick: tick + 1, previous };
            }
            let (from, to, flown) = (now.body.position, ahead.body.position, &path[kept..]);
            let moves = flown.len();
            if moves > 0
                && lookout.is_clear([from.coarse, to.coarse], moves, stray(from.get(), flown))
            {
                now = ahead;
                continue;
            }
            path.truncate(kept);
            if moves < 2 {
                break;
            }
            careful_until = ahead.tick;
        }
        (self.shot.body, self.shot.life, ticks.start) = (now.body, now.life, now.tick);
        now.previous
    }
}

/// A shot at the start of a tick.
#[derive(Clone, Copy)]
struct Glider {
    body: Body,
    life: f32,
    tick: u64,
    /// Where it was a tick earlier, once it has glided.
    previous: Option<V3<f32>>,
}

/// Metres: no less than any of the pieces is from the line between `start` and their end.
#[inline(always)]
fn stray(start: Vector, pieces: &[Piece]) -> f32 {
    let Some((last, others @ [_, ..])) = pieces.split_last() else { return 0.0 };
    let step = (last.end - start) * (1.0 / f64::from(pieces.len() as u32));
    let (mut on_line, mut most) = (start, 0.0);
    for piece in others {
        on_line += step;
        most = greater(most, (piece.end - on_line).length_squared());
    }
    (most.sqrt() * 1.001) as f32
}
