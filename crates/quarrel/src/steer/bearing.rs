//! Directions and turns in lanes, with no trigonometry but polynomials.

use std::f32::consts::{PI, TAU};

use crate::math::{Lanes, V3, angle_between, sine_of_turns};

/// A vector as a direction and a length. The direction of a zero vector is zero.
#[derive(Clone, Copy)]
pub(crate) struct Polar<L> {
    pub unit: V3<L>,
    pub length: L,
}

impl<L: Lanes> Polar<L> {
    #[inline(always)]
    pub(crate) fn of(vector: V3<L>) -> Self {
        let length = vector.size();
        Self { unit: vector * length.max(length.splat(1e-15)).recip(), length }
    }

    #[inline(always)]
    pub(crate) fn has_direction(&self) -> L::Mask {
        self.length.above(1e-12)
    }

    #[inline(always)]
    pub(super) fn unit_or(&self, other: V3<L>) -> V3<L> {
        V3::select(self.has_direction(), self.unit, other)
    }
}

/// The greatest `λ` for which `bias + λ · unit` is no longer than `limit`, or else 0.
///
/// With a target's velocity as the bias this is the speed at which a shot can close on it; with
/// the thrust that hovers, the acceleration that is left.
#[inline(always)]
pub(super) fn reach<L: Lanes>(unit: V3<L>, bias: V3<L>, limit: L) -> L {
    let (along, zero) = (bias.dot(unit), limit.splat(0.0));
    let room = along * along + (limit * limit - bias.length_squared());
    L::select(room.below(0.0), zero, (room.max(zero).sqrt() - along).max(zero))
}

/// A unit vector at right angles to `unit`: a quarter turn from +x toward +y, unless it is near z.
#[inline(always)]
pub(super) fn beside<L: Lanes>(unit: V3<L>) -> V3<L> {
    let zero = unit.x.splat(0.0);
    let (about_y, about_z) = (V3::new(unit.z, zero, -unit.x), V3::new(-unit.y, unit.x, zero));
    Polar::of(V3::select(unit.z.abs().above(0.999), about_y, about_z)).unit
}

/// Where one unit vector lies from another, the heading.
#[derive(Clone, Copy)]
pub(crate) struct Bearing<L> {
    /// The unit vector at right angles to the heading that is the short way round.
    pub side: V3<L>,
    pub sine: L,
    pub cosine: L,
}

impl<L: Lanes> Bearing<L> {
    #[inline(always)]
    pub(crate) fn new(heading: V3<L>, aim: V3<L>) -> Self {
        // Unlike a projection, two cross products stay at right angles however small the sine.
        let Polar { unit: mut side, length: sine } = Polar::of(heading.cross(aim).cross(heading));
        let cosine = heading.dot(aim);
        let is_astern = sine.below(1e-6) & cosine.below(0.0);
        if L::bits(is_astern) != 0 {
            side = V3::select(is_astern, beside(heading), side);
        }
        Self { side, sine, cosine }
    }

    #[inline(always)]
    pub(crate) fn angle(&self) -> L {
        angle_between(self.sine, self.cosine)
    }
}

/// An angle from 0 to π.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn<L> {
    pub half_sine: L,
    pub half_cosine: L,
}

impl Turn<f32> {
    #[inline(always)]
    pub(super) fn spread<L: Lanes>(self, like: L) -> Turn<L> {
        Turn { half_sine: like.splat(self.half_sine), half_cosine: like.splat(self.half_cosine) }
    }
}

impl<L: Lanes> Turn<L> {
    #[inline(always)]
    pub(crate) fn new(angle: L) -> Self {
        let turns = angle.clamped(0.0, PI) * (0.5 / TAU);
        Self { half_sine: sine_of_turns(turns), half_cosine: sine_of_turns(-turns + 0.25) }
    }

    #[inline(always)]
    pub(super) fn sine(&self) -> L {
        self.half_sine * self.half_cosine * 2.0
    }

    #[inline(always)]
    pub(super) fn versine(&self) -> L {
        self.half_sine * self.half_sine * 2.0
    }

    /// What turning toward `side` adds to `heading`.
    #[inline(always)]
    pub(super) fn change(&self, heading: V3<L>, side: V3<L>) -> V3<L> {
        side * self.sine() - heading * self.versine()
    }
}
