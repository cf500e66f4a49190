//! Sweeps of a line with a radius against targets: a capsule shot, or a piece of a tail.

use super::{Broad, Collider, Colliders, Hit, Ignored, ShapeCast};
use crate::geometry::{Sweep, Touch};
use crate::math::{Vector, greater, lesser};

/// A graze that is over within this part of a sweep may be missed.
const SHORTEST: f64 = 1.0 / 256.0;
/// Halvings that then find the time of a touch, to a few billionths of the sweep.
const HALVINGS: u32 = 20;

/// Its times are fractions of a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rod {
    /// At the time 0.
    pub ends: [Vector; 2],
    /// Its move in a whole tick.
    pub travel: Vector,
    pub radius: f64,
    /// The part of the line that is there at the time 0, as fractions of the way between its ends.
    pub window: [f64; 2],
    /// How far that part slides along the line in a whole tick.
    pub slide: f64,
}

/// A [`Hit`] whose fraction is one of the tick, with the point that is touched.
pub(crate) type RodHit = (Hit, Vector);

impl Rod {
    /// Whether it touches a collider at a time; for two times, whether it may between them. It gives
    /// the point of the line too.
    fn touches(
        &self,
        target: &Collider,
        [from, to]: [f64; 2],
        (colliders, tick): (&Colliders, u64),
    ) -> Option<(Touch, Vector)> {
        let first = greater(self.window[0] + self.slide * from, 0.0);
        let last = lesser(self.window[1] + self.slide * to, 1.0);
        if first > last {
            return None;
        }
        let (middle, half, dt) = ((from + to) / 2.0, (to - from) / 2.0, colliders.dt);
        let [start, end] =
            [first, last].map(|part| self.ends[0].lerp(self.ends[1], part) + self.travel * middle);
        // A move along the line lengthens it, and any other widens it.
        let drift = (self.travel - target.motion.chord(tick, dt).1) * half;
        let axis = (end - start).unit().unwrap_or_default();
        let (longer, mut wider) = (axis * drift.dot(axis).abs(), drift.across(axis).length());
        if target.motion.turns_in(tick) {
            wider += target.motion.turn_in(tick, dt).length() * half * target.enclosure().1.x;
        }
        let placed = target.placed_in(tick, middle, dt);
        let [near, far] =
            [start - longer, end + longer].map(|it| placed.local_point(it, colliders.is_flat));
        let sweep =
            Sweep { start: near, step: far - near, radius: self.radius + wider, any_overlap: true };
        let touch = target.shape.sweep(&sweep)?;
        Some((target.as_if_turned(touch, &placed), start.lerp(end, touch.fraction)))
    }

    /// The time and the touch, by halving each stretch of time in which there may be one.
    fn first_touch(
        &self,
        target: &Collider,
        [from, to]: [f64; 2],
        level: (&Colliders, u64),
    ) -> Option<(f64, (Touch, Vector))> {
        self.touches(target, [from, to], level)?;
        let at = |time: f64| Some((time, self.touches(target, [time; 2], level)?));
        if let Some(found) = at(from) {
            return Some(found);
        }
        let (mut clear, mut length) = (from, (to - from) / 2.0);
        loop {
            let next = lesser(clear + length, to);
            if next <= clear {
                return None;
            } else if self.touches(target, [clear, next], level).is_none() {
                (clear, length) = (next, 2.0 * length);
            } else if length > SHORTEST * (to - from) {
                length /= 2.0;
            } else if let Some(mut found) = at(next) {
                for _ in 0..HALVINGS {
                    let middle = (clear + found.0) / 2.0;
                    match at(middle) {
                        Some(earlier) => found = earlier,
                        None => clear = middle,
                    }
                }
                return Some(found);
            } else {
                clear = next;
            }
        }
    }

    /// Whether it touches what a shot is passing through, at a time.
    pub(crate) fn overlaps(&self, passed: Ignored, time: f64, level: (&Colliders, u64)) -> bool {
        let touches = |target: &Collider| self.touches(target, [time; 2], level).is_some();
        match passed {
            Ignored::Collider(id) => level.0.find(id).is_some_and(touches),
            Ignored::Body(body) => level.0.hitboxes_of(body).any(touches),
            _ => false,
        }
    }
}

impl Broad {
    /// Keeps in `best` the first touch of a rod during a cast, of the targets which that accepts and
    /// `admits` too.
    pub(crate) fn sweep_rod(
        &self,
        colliders: &Colliders,
        (rod, cast): (&Rod, &ShapeCast),
        admits: &dyn Fn(&Collider) -> bool,
        best: &mut Option<RodHit>,
    ) {
        let [start, end] = rod.ends.map(|it| it + rod.travel * ((cast.from + cast.to) / 2.0));
        let radius = rod.radius + rod.travel.length() * (cast.to - cast.from) / 2.0;
        self.for_each_moving([start, end], radius, cast.layers, &mut |slot| {
            let is_fair = |it: &&Collider| it.is_target() && it.accepts(cast) && admits(it);
            let Some(target) = colliders.at(slot).filter(is_fair) else { return };
            let found = rod.first_touch(target, [cast.from, cast.to], (colliders, cast.tick));
            let Some((fraction, (touch, center))) = found else { return };
            let order = (fraction, target.id.to_bits());
            if best.is_none_or(|(hit, _)| order < (hit.fraction, hit.id.to_bits())) {
                let touch = Touch { fraction, ..touch };
                let hit = target.hit(touch, cast.tick, colliders.dt, colliders.is_flat);
                *best = Some((hit, center - hit.normal * rod.radius));
            }
        });
    }
}
