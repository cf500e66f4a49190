//! Many ticks of free flight at once, for a prediction that does not need their points.

use std::ops::Range;

use super::{Mover, TickContext};
use crate::flight::{Body, Position};
use crate::geometry::{Aabb, Sweep};
use crate::math::{V3, lesser};
use crate::shots::{Footprint, ScalarShot};
use crate::sim::Path;
use crate::tolerances::skin;

/// A shot at the start of a tick, if it has touched nothing by then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot {
    pub tick: u64,
    pub position: Position,
    pub velocity: V3<f32>,
    /// Up to the next knot: the metres by which a tick's step may differ from the one before, and whether
    /// the path must have a point for each tick.
    pub bend: f32,
    pub is_traced: bool,
}

impl Mover {
    /// For a shot that is at the first knot. Runs those of `ticks` that surely are free flight, and takes
    /// them off it. The path gets one piece for each leg.
    pub(crate) fn leap(
        &mut self,
        knots: &[Knot],
        ticks: &mut Range<u64>,
        context: &TickContext,
        path: &mut Path,
    ) {
        if !self.can_glide(context) || self.shot.report.is_some() {
            return;
        }
        let (law, free_flight) = (&context.kind.law, context.kind.free_flight());
        let footprint = self.footprint(context);
        let open = context.clear_box(Footprint { radius: 0.0, ..footprint });
        let ScalarShot { body, life, .. } = &mut self.shot;
        for [from, to] in knots.array_windows().take_while(|[from, _]| !from.is_traced) {
            let whole = (to.tick - from.tick) as u32;
            let clear = count_clear([from, to], footprint, &open, context);
            let clear = u64::from(clear).min(ticks.end - ticks.start) as u32;
            let aged = |life, _| free_flight.expiry.aged(life);
            let last_life = if life.is_finite() { (1..clear).fold(*life, aged) } else { *life };
            let mut slowest = Body::new(from.position, from.velocity);
            if free_flight.may_rest() {
                let speed = from.velocity.size() - from.bend * whole as f32 / law.tick.dt;
                slowest.velocity = V3::new(speed.max(0.0), 0.0, 0.0);
            }
            if clear == 0 || !free_flight.holds::<f32, true>(&slowest, last_life) {
                return;
            }

            let mut end = (to.position, to.velocity);
            if clear < whole {
                (0..clear).for_each(|_| law.advance_one(body, &law.tick));
                end = (body.position, body.velocity);
            }
            (body.position, body.velocity) = end;
            (*life, ticks.start) = (aged(last_life, 0), ticks.start + u64::from(clear));
            path.push((ticks.start - 1, 1.0), end.0.get(), [from.velocity, end.1]);
            if clear < whole {
                return;
            }
        }
    }
}

/// For how many ticks of a leg a shot surely touches nothing, and stays in the `open` box.
#[inline]
fn count_clear([from, to]: [&Knot; 2], shot: Footprint, open: &Aabb, context: &TickContext) -> u32 {
    let (ticks, broad) = ((to.tick - from.tick) as u32, context.broad);
    let ends = [from.position.coarse, to.position.coarse];
    // A path whose steps differ by so much leaves its chord by at most n²/8 times that.
    let bow = from.bend * (ticks * ticks) as f32 / 8.0;
    let radius = shot.radius as f32 + bow;
    if !open.contains(&Aabb::of_path(ends[0], ends[1], radius))
        || broad.may_touch_others(ends, radius, shot.hits)
    {
        return 0;
    } else if !broad.may_touch_still(ends, radius) {
        return ticks;
    }
    let (start, end, mut first) = (from.position.get(), to.position.get(), 2.0);
    let radius = shot.radius + f64::from(bow) + 2.0 * skin(start.abs() + end.abs());
    let chord = Sweep { radius, ..Sweep::ray(start, end - start) };
    broad.search_parts(context.colliders, &chord, shot.hits, &mut |_, _, entry| {
        first = lesser(first, entry);
        first
    });
    ticks.min((first * 0.999 * f64::from(ticks)) as u32)
}
