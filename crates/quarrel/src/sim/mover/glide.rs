//! Ticks in which nothing happens to one shot: what the vector pass does for those of the world.

use std::ops::Range;

use super::{Fate, Mover, TickContext};
use crate::colliders::PathCache;
use crate::flight::Body;
use crate::math::V3;
use crate::sim::buffer::{EventBuffer, Piece};

impl Mover {
    /// As [`Mover::complete`].
    #[inline]
    pub(crate) fn complete_with(
        &mut self,
        path_cache: &mut PathCache,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        while self.fate.is_none() {
            let first = path_cache.cast(&self.segment(context));
            let hit = self.first_hit(first, context);
            self.respond(hit.as_ref(), context, buffer);
        }
    }

    /// Runs ticks from the start of `ticks` until one needs more than flight, and takes them off
    /// it. Returns where the shot was before the last.
    #[inline]
    pub(crate) fn glide(
        &mut self,
        ticks: &mut Range<u64>,
        path_cache: &mut PathCache,
        context: &TickContext,
        path: &mut Vec<Piece>,
    ) -> Option<V3<f32>> {
        let law = &context.kind.law;
        let is_airborne = self.fate == Some(Fate::Flying);
        let looks_about = context.kind.pilot.is_some() || context.kind.reaches_out();
        if !is_airborne || looks_about || self.shot.needs_attention() || self.shot.script.is_some()
        {
            return None;
        }
        let span = law.tick;
        if law.flies_plainly() {
            self.glide_by::<true>(ticks, path_cache, context, path, |body, _| {
                law.advance::<f32, true>(body, &span, None);
                true
            })
        } else {
            self.glide_by::<false>(ticks, path_cache, context, path, |body, tick| {
                match (TickContext { tick, ..*context }).fields() {
                    Some(fields) => {
                        return fields.advance::<f32, false>(body, &mut Default::default());
                    }
                    None => law.advance_one(body, &span),
                }
                true
            })
        }
    }

    /// `PLAIN` promises that only the position and the velocity change, so that those stay in registers.
    #[inline(never)]
    fn glide_by<const PLAIN: bool>(
        &mut self,
        ticks: &mut Range<u64>,
        path_cache: &mut PathCache,
        context: &TickContext,
        path: &mut Vec<Piece>,
        advance: impl Fn(&mut Body, u64) -> bool,
    ) -> Option<V3<f32>> {
        let (mut body, mut life, mut previous) = (self.shot.body, self.shot.life, None);
        if PLAIN {
            body = Body::new(body.position, body.velocity);
        }
        let (free_flight, mut tick) = (context.kind.free_flight(), ticks.start);
        while tick < ticks.end {
            let (from, mut end) = (body.position.coarse, body);
            let is_whole = advance(&mut end, tick);
            let ends = [body.position.get(), end.position.get()];
            let is_free = is_whole
                && free_flight.holds::<f32, PLAIN>(&end, life)
                && path_cache.is_clear_of_others(from, end.position.coarse)
                && path_cache.is_clear_of_still(ends[0], ends[1], || {
                    context.cast(ends[0], ends[1], self.footprint(context))
                });
            if !is_free {
                break;
            }
            if let Some(report) = &mut self.shot.report {
                report.extend(ends[1], context.kind.law.dt);
            }
            let velocities = [body.velocity, end.velocity];
            path.push(Piece { tick, fraction: 1.0, end: ends[1], velocities });
            (body, life, previous, tick) =
                (end, free_flight.expiry.aged(life), Some(from), tick + 1);
        }
        if PLAIN {
            body = Body { position: body.position, velocity: body.velocity, ..self.shot.body };
        }
        (self.shot.body, self.shot.life, ticks.start) = (body, life, tick);
        previous
    }
}
