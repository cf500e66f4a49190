//! Ticks in which nothing happens to one shot: what the vector pass does for those of the world.

use std::ops::Range;

use super::{Fate, Passage, Stage};
use crate::colliders::Lookout;
use crate::flight::Body;
use crate::math::V3;
use crate::world::journal::{Journal, Piece};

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
            let hit = self.past_seams(lookout.cast(&self.segment(stage)), stage);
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
        let is_airborne = self.fate == Some(Fate::Flying);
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
        let (mut body, mut life, mut previous) = (self.shot.body, self.shot.life, None);
        let (calm, mut tick) = (stage.kind.calm(), ticks.start);
        while tick < ticks.end {
            let (from, mut end) = (body.position.coarse, body);
            advance(&mut end);
            let ends = [body.position.get(), end.position.get()];
            let is_free = calm.holds::<f32, false>(&end, life)
                && lookout.is_clear_of_others(from, end.position.coarse)
                && lookout.is_clear_of_still(ends[0], ends[1], || stage.cast(ends[0], ends[1]));
            if !is_free {
                break;
            }
            let velocities = [body.velocity, end.velocity];
            path.push(Piece { tick, share: 1.0, end: ends[1], velocities });
            (body, life, previous, tick) = (end, life - calm.ticks, Some(from), tick + 1);
        }
        (self.shot.body, self.shot.life, ticks.start) = (body, life, tick);
        previous
    }
}
