//! Colliders that turn: where they are, how their surfaces move, and sweeps against them.

use super::{Collider, Placed, ShapeCast};
use crate::geometry::{Sweep, Touch};
use crate::math::{Rotation, V3, Vector, greater, lesser};
use crate::tolerances::HAIR;

/// How far the chord on which a touch is found may be from its curve: well within a point's skin.
const SAG: f64 = HAIR / 2.0;
/// No chord is shorter than this part of the way past a collider.
const SHORTEST: f64 = 1.0 / 8192.0;

impl Collider {
    /// At `fraction` of a tick in which it turns.
    #[cold]
    pub(super) fn placed_turning(&self, tick: u64, fraction: f64, dt: f64) -> Placed {
        let rotation =
            Rotation::after(self.rotation.as_ref(), self.motion.turned(tick, fraction, dt));
        let offset = self.shape.frame_offset(rotation).unwrap_or_default();
        Placed { position: self.pivot(tick, fraction, dt) + offset, rotation }
    }

    /// The point that it turns about, which is the position that the game gave it.
    fn pivot(&self, tick: u64, fraction: f64, dt: f64) -> Vector {
        self.position_in(tick, fraction, dt) - self.frame_offset().unwrap_or_default()
    }

    /// What its turning adds to the velocity of a point that is fixed to it.
    #[inline]
    pub(crate) fn turning_velocity(
        &self,
        point: Vector,
        tick: u64,
        fraction: f64,
        dt: f64,
    ) -> Vector {
        if !self.motion.turns_in(tick) {
            return Vector::ZERO;
        }
        self.motion.turn_in(tick, dt).cross(point - self.pivot(tick, fraction, dt)) * (1.0 / dt)
    }

    /// How far a point that is fixed to it goes between two moments, each a tick and a fraction of it.
    pub(crate) fn carries(&self, point: Vector, moments: [(u64, f64); 2], dt: f64) -> Vector {
        let [from, to] = moments.map(|(tick, fraction)| self.placed_in(tick, fraction, dt));
        to.position + to.turn_out(from.local_point(point, false)) - point
    }

    /// The velocity to take for its surface under a shot that goes straight for the rest of the tick.
    /// A shot that keeps to it goes round with the surface, and is not overtaken by it.
    pub(crate) fn support_velocity(
        &self,
        [center, velocity, normal, at_once]: [Vector; 4],
        (tick, fraction): (u64, f64),
        dt: f64,
    ) -> Vector {
        let seconds = (1.0 - fraction) * dt;
        let [from, to] = [fraction, 1.0].map(|it| self.placed_in(tick, it, dt));
        let turned = to.turn_out(from.turn_in(normal));
        if seconds < 1e-9 || turned.dot(normal) < 0.5 {
            return at_once;
        }
        let mean = self.carries(center, [(tick, fraction), (tick, 1.0)], dt) * (1.0 / seconds);
        // The speed along the normal that ends the tick on the plane as it will then be.
        let needed = (mean - velocity.across(normal)).dot(turned) / turned.dot(normal);
        let own = self.motion.chord(tick, dt).1 * (1.0 / dt)
            + self.turning_velocity(center, tick, fraction, dt);
        // Friction gives it to the shot by the end of the tick, so it is the surface's own by then.
        (at_once + (mean - own) * 2.0).across(normal)
            + normal * greater(needed, at_once.dot(normal))
    }

    /// A touch that was found in the frame `placed`, with its normal in that of the collider's own
    /// rotation.
    #[inline]
    pub(super) fn as_if_turned(&self, touch: Touch, placed: &Placed) -> Touch {
        if placed.rotation == self.rotation {
            return touch;
        }
        Touch { normal: self.turn_in(placed.turn_out(touch.normal), false), ..touch }
    }

    /// Seen from what turns, a straight cast is a curve. This sweeps chords of it, each widened by how
    /// far the curve can be from it, and halves those that touch. `like` has the radius.
    #[cold]
    pub(super) fn sweep_turning(
        &self,
        cast: &ShapeCast,
        like: &Sweep,
        dt: f64,
        is_flat: bool,
    ) -> Option<Touch> {
        let [start, end] =
            [(cast.start, cast.from), (cast.end, cast.to)].map(|(point, fraction)| {
                let offset = point - self.pivot(cast.tick, fraction, dt);
                if is_flat { offset.flat() } else { offset }
            });
        let (past, half) = (Sweep { start, step: end - start, ..*like }, self.enclosure().1);
        let [mut reached, last] = match self.shape.enclosure() {
            Some(_) => past.in_box(-half * 1.001, half * 1.001).map(|it| [it.entry, it.exit])?,
            None => [0.0, 1.0],
        };
        // The curve's second derivative is at most θ²r + 2θl, and a chord of length h sags by h²/8 of that.
        let angle = self.motion.turn_in(cast.tick, dt).length() * (cast.to - cast.from);
        let farthest = greater(past.at(reached).length(), past.at(last).length());
        let bend = angle * (angle * farthest + 2.0 * past.step.length()) / 8.0;
        let shortest = greater((SAG / (bend + 1e-30)).sqrt(), SHORTEST * (last - reached));
        let placed =
            |at: f64| self.placed_in(cast.tick, cast.from + (cast.to - cast.from) * at, dt);
        let seen = |at: f64| placed(at).local_point(V3::lerp(cast.start, cast.end, at), is_flat);
        let (mut start, mut length) = (seen(reached), last - reached);
        loop {
            let next = lesser(reached + greater(length, shortest), last);
            let (end, span) = (seen(next), next - reached);
            let chord = Sweep { start, step: end - start, ..*like };
            let wide =
                Sweep { radius: like.radius + bend * span * span, any_overlap: true, ..chord };
            if lesser(length, span) <= shortest {
                if let Some(touch) = self.sweep_shape(&chord, 1.0, cast) {
                    let fraction = lesser(reached + span * touch.fraction, 1.0);
                    return Some(self.as_if_turned(Touch { fraction, ..touch }, &placed(fraction)));
                }
            } else if self.shape.sweep(&wide).is_some() {
                length = span / 2.0;
                continue;
            }
            if next >= last || next == reached {
                return None;
            }
            (start, reached, length) = (end, next, 2.0 * span);
        }
    }
}
