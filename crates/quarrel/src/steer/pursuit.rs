//! Turning a velocity toward a point. It makes no unit vectors, so in the plane it takes one root.

use super::bearing::{Polar, Turn, beside};
use crate::math::{Lanes, V3};

/// A shot flies clear when its goal is this far inside its turning circle, as a fraction of the chord,
/// and turns again when it is this far outside. With one threshold, rounding gives up good turns.
const CLEAR_FROM: f32 = 0.98;
const CLEAR_UNTIL: f32 = 1.05;
/// Radians from dead astern within which neither way round is the shorter.
const TIE: f32 = 1e-5;
/// A vector with a smaller squared length has no direction.
const LEAST_SQUARE: f32 = 1e-24;

/// Where a point lies from a velocity.
#[derive(Clone, Copy)]
pub(crate) struct Pursuit<L> {
    velocity: V3<L>,
    aim: V3<L>,
    /// The velocity, turned a quarter of the short way round.
    side: V3<L>,
    /// Of the angle between them, times both their lengths.
    sine: L,
    cosine: L,
    speed_squared: L,
    distance_squared: L,
    is_flat: bool,
}

impl<L: Lanes> Pursuit<L> {
    /// If it `is_flat`, z plays no part and stays as it is.
    #[inline(always)]
    pub(crate) fn new(velocity: V3<L>, aim: V3<L>, is_flat: bool) -> Self {
        let (cosine, zero) = (velocity.dot_in(aim, is_flat), aim.x.splat(0.0));
        let (normal, tie) = (velocity.cross(aim), cosine.min(zero) * TIE);
        let (side, sine);
        if is_flat {
            let sign = L::select(normal.z.lt(tie), zero.splat(-1.0), zero.splat(1.0));
            (side, sine) = (V3::new(-velocity.y * sign, velocity.x * sign, zero), normal.z.abs());
        } else {
            let axis = Polar::of(normal);
            let (turned, is_astern) = (axis.unit.cross(velocity), axis.length.lt(-tie));
            sine = axis.length;
            side = if L::bits(is_astern) == 0 {
                turned
            } else {
                let heading = Polar::of(velocity);
                // Toward +y from any heading, so that a missile near the ground does not dive.
                let aside = beside(heading.unit) * heading.length;
                V3::select(is_astern, V3::select(aside.y.below(0.0), -aside, aside), turned)
            };
        }
        let speed_squared = velocity.dot_in(velocity, is_flat);
        let distance_squared = aim.dot_in(aim, is_flat);
        Self { velocity, aim, side, sine, cosine, speed_squared, distance_squared, is_flat }
    }

    /// The lanes in which both have a direction.
    #[inline(always)]
    pub(crate) fn is_possible(&self) -> L::Mask {
        self.speed_squared.above(LEAST_SQUARE) & self.distance_squared.above(LEAST_SQUARE)
    }

    #[inline(always)]
    fn is_within(&self, turn: &Turn<L>) -> L::Mask {
        // The sine of the difference keeps its digits for small angles, where cosines lose them.
        (self.sine * (-turn.versine() + 1.0)).lt(self.cosine * turn.sine())
            | turn.half_cosine.below(1e-6)
    }

    /// The velocity, turned toward the aim but not past it.
    #[inline(always)]
    pub(crate) fn turned(&self, turn: &Turn<L>) -> V3<L> {
        let least = self.sine.splat(LEAST_SQUARE);
        let aimed = self.aim * (self.speed_squared / self.distance_squared.max(least)).sqrt();
        let swung = self.velocity + turn.change(self.velocity, self.side);
        let turned = V3::select(self.is_within(turn), aimed, swung);
        V3 { z: if self.is_flat { self.velocity.z } else { turned.z }, ..turned }
    }

    /// The velocity for the next `dt`. `latch` is 1 while a shot flies clear, and else 0.
    #[inline(always)]
    pub(crate) fn steer(&self, turn: &Turn<L>, dt: L, is_homing: L::Mask, latch: &mut L) -> V3<L> {
        let is_clearing = self.must_clear(turn, dt, latch.above(0.0));
        *latch = L::select(is_clearing & is_homing, dt.splat(1.0), dt.splat(0.0));
        V3::select(is_homing & !is_clearing & self.is_possible(), self.turned(turn), self.velocity)
    }

    /// The lanes that must fly straight on for `dt`, to get the aim out of their turning circle.
    #[inline(always)]
    fn must_clear(&self, turn: &Turn<L>, dt: L, was_clearing: L::Mask) -> L::Mask {
        // Turning by θ before each step s, a shot's corners lie on a circle whose chord toward a
        // bearing α is s · sin(α − θ/2) / sin(θ/2). Both sides are times the distance.
        let chord = self.sine * turn.half_cosine - self.cosine * turn.half_sine;
        let margin = L::select(was_clearing, dt * CLEAR_UNTIL, dt * CLEAR_FROM);
        (self.distance_squared * turn.half_sine).lt(chord * margin) & !self.is_within(turn)
    }
}
