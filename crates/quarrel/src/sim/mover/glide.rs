//! Ticks in which nothing happens to one shot: what the vector pass does for those of the world.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{Fate, Mover, TickContext};
use crate::colliders::{PathCache, Track};
use crate::flight::{Body, Position};
use crate::math::{Lanes, V3};
use crate::shots::{KindRules, ScalarShot};
use crate::sim::{EventBuffer, Path};

impl Mover {
    /// As [`Mover::complete`].
    #[inline(always)]
    pub(crate) fn complete_with<L: Lanes>(
        &mut self,
        lanes: L,
        path_cache: &mut PathCache,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        while self.fate.is_none() {
            let mut first = None;
            path_cache.sweep(lanes, &self.segment(context), &mut first);
            let context = TickContext { corridor: Some(path_cache.corridor()), ..*context };
            self.respond_to(&first, &context, buffer);
        }
    }

    /// Between ticks: whether only what it comes near can take it off its free flight.
    #[inline]
    pub(super) fn can_glide(&self, context: &TickContext) -> bool {
        let looks_about = context.kind.pilot.is_some() || context.kind.reaches_out();
        matches!(self.fate, None | Some(Fate::Flying))
            && !(looks_about || self.shot.needs_attention() || self.shot.script.is_some())
    }

    /// Runs ticks from the start of `ticks` until one needs more than flight, and takes them off
    /// it. `previous` is kept where the shot was before the last. Returns its body after the free flight
    /// of the next tick, if that has been flown.
    #[inline(always)]
    pub(crate) fn glide<L: Lanes>(
        &mut self,
        (lanes, track): (L, &mut Track),
        (ticks, previous): (&mut Range<u64>, &mut V3<f32>),
        path_cache: &mut PathCache,
        context: &TickContext,
        path: &mut Path,
    ) -> Option<Body> {
        let law = &context.kind.law;
        if !self.can_glide(context) {
            return None;
        }
        let mut bodies = ArrayVec::<Body, { Track::MOVES }>::new();
        loop {
            // It flies some ticks ahead, so that their moves can be tested side by side.
            let ahead = ticks.start..ticks.end.min(ticks.start + Track::MOVES as u64);
            let (shot, mut count) = (&mut self.shot, 0);
            if const { L::WIDTH > 3 } && law.flies_plainly() {
                let most = (ahead.end - ahead.start) as usize;
                count = soar(lanes, (context.kind, shot), most, track);
            }
            bodies.clear();
            if count == 0 {
                fly_ahead(shot, ahead, context, track, &mut bodies);
                count = bodies.len();
            }
            let clear = path_cache.count_clear(lanes, track, count);
            let flown = Flown { track, bodies: &bodies };
            // With a constant for `clear`, the CPU flies the next track while it still tests this one.
            if clear >= Track::MOVES {
                flown.take(Track::MOVES, (shot, context.kind), (ticks, previous), path);
            } else {
                flown.take(clear, (shot, context.kind), (ticks, previous), path);
                return (clear < count).then(|| flown.body(clear + 1, &shot.body));
            }
        }
    }
}

/// Some ticks of one shot.
struct Flown<'a> {
    track: &'a Track,
    /// At the end of each, unless the track has all that changes.
    bodies: &'a [Body],
}

impl Flown<'_> {
    /// After so many of them, from 1 on.
    #[inline(always)]
    fn body(&self, moves: usize, start: &Body) -> Body {
        let (position, velocity) = (self.track.position(moves), self.track.velocity(moves));
        Body { position, velocity, ..*self.bodies.get(moves - 1).unwrap_or(start) }
    }

    /// Takes the shot through so many of them.
    #[inline(always)]
    fn take(
        &self,
        moves: usize,
        (shot, kind): (&mut ScalarShot, &KindRules),
        (ticks, previous): (&mut Range<u64>, &mut V3<f32>),
        path: &mut Path,
    ) {
        let (Some(last), track) = (moves.checked_sub(1), self.track) else { return };
        path.follow(ticks.start, track, moves);
        if let Some(report) = &mut shot.report {
            (1..=moves).for_each(|end| report.extend(track.position(end).get(), kind.law.dt));
        }
        shot.body = self.body(moves, &shot.body);
        shot.life = (0..moves).fold(shot.life, |life, _| kind.expiry().aged(life));
        (*previous, ticks.start) = (track.position(last).coarse, ticks.start + moves as u64);
    }
}

/// Fills a track with those of `ticks` that are free flight, and `bodies` with the end of each.
#[inline(never)]
fn fly_ahead(
    shot: &ScalarShot,
    ticks: Range<u64>,
    context: &TickContext,
    track: &mut Track,
    bodies: &mut ArrayVec<Body, { Track::MOVES }>,
) {
    let (law, free_flight) = (&context.kind.law, context.kind.free_flight());
    let (mut body, mut life) = (shot.body, shot.life);
    track.set(0, &body);
    for tick in ticks {
        match (TickContext { tick, ..*context }).fields() {
            Some(fields) if !fields.advance::<f32, false>(&mut body, &mut Default::default()) => {
                return;
            }
            Some(_) => {}
            None => law.advance_one(&mut body, &law.tick),
        }
        if !free_flight.holds::<f32, false>(&body, life) {
            return;
        }
        bodies.push(body);
        track.set(bodies.len(), &body);
        life = free_flight.expiry.aged(life);
    }
}

/// The same for a law that flies plainly, as long as it needs no substeps. The shot's axes are in the
/// lanes. Returns how many ticks it has flown.
#[inline(always)]
fn soar<L: Lanes>(
    lanes: L,
    (kind, shot): (&KindRules, &ScalarShot),
    most: usize,
    track: &mut Track,
) -> usize {
    let (law, free_flight) = (&kind.law, kind.free_flight());
    let (Position { coarse, remainder }, span) = (shot.body.position, law.tick);
    let (coarse, remainder) =
        (V3::splat(coarse.in_lanes(lanes)), V3::splat(remainder.in_lanes(lanes)));
    let velocity = V3::splat(shot.body.velocity.in_lanes(lanes));
    let (mut axes, mut body, mut life) =
        (Body::new(Position { coarse, remainder }, velocity), shot.body, shot.life);
    track.set_axes(0, &axes);
    for count in 0..most.min(Track::MOVES) {
        let kept = law.kept_plainly(&body, &span, None);
        span.finish_axes(&mut axes, lanes.splat(kept));
        track.set_axes(count + 1, &axes);
        (body.position, body.velocity) = (track.position(count + 1), track.velocity(count + 1));
        if !free_flight.holds::<f32, true>(&body, life) | span.needs_substeps(kept) {
            return count;
        }
        life = free_flight.expiry.aged(life);
    }
    most
}
