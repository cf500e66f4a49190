//! A particle's path as a closed form of its age.

use std::f32::consts::{LN_2, LOG2_E};

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x8, i32x8};
use quarrel::glam::Vec3;

use super::System;

/// Damping at a rate `k`, over lives of a known greatest length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decay {
    pub rate: f32,
    /// Whether `kt` stays below 1.
    is_weak: bool,
}

impl Decay {
    fn new(rate: f64, longest_life: f64) -> Self {
        Self { rate: rate as f32, is_weak: rate * longest_life < 1.0 }
    }

    /// How far a unit of velocity and a unit of acceleration carry a particle in time `t`:
    /// `r = (1 − exp(−kt)) / k` and `f = (t − r) / k`.
    #[inline(always)]
    pub(super) fn reach_and_fall<S: Simd>(self, t: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        if self.is_weak {
            // The series of `f` does not divide by `k`, which may be 0.
            let fall = t * t * series(t * -self.rate, &INVERSE_FACTORIALS[1..]);
            return (fall.mul_add(-self.rate, t), fall);
        }
        // exp(−kt) = 2ⁿ exp(x), with x small. Adding 1.5 × 2²³ rounds to n, in the lowest bits.
        let power = (t * (-self.rate * LOG2_E)).max(-100.0);
        let rounded = power + ROUNDER;
        let x = (power - (rounded - ROUNDER)) * LN_2;
        let whole: f32x8<S> = ((rounded.bitcast::<i32x8<S>>() + 127) << 23).bitcast();
        let lost = 1.0 - whole - whole * x * series(x, &INVERSE_FACTORIALS[..6]);
        let reach = lost * self.rate.recip();
        (reach, (t - reach) * self.rate.recip())
    }

    fn at(self, age: f32) -> (f32, f32) {
        dispatch!(Level::new(), simd => {
            let (reach, fall) = self.reach_and_fall(f32x8::splat(simd, age));
            (reach[0], fall[0])
        })
    }
}

const ROUNDER: f32 = 12_582_912.0;
/// From 1/1! on.
const INVERSE_FACTORIALS: [f32; 8] =
    [1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0, 1.0 / 40_320.0];

#[inline(always)]
fn series<S: Simd>(x: f32x8<S>, coefficients: &[f32]) -> f32x8<S> {
    let last = coefficients.len() - 1;
    let mut sum = f32x8::splat(x.token(), coefficients[last]);
    for &coefficient in coefficients[..last].iter().rev() {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// What moves the particles of a system.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub gravity: Vec3,
    pub decay: Decay,
    /// Of the speed above the limit, if that is lost gradually.
    pub excess_decay: Option<Decay>,
}

/// What one particle is born with.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Start {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The share of the velocity that is above the limit.
    pub excess: f32,
}

impl Motion {
    pub(super) fn new(system: &System, gravity: Vec3) -> Self {
        let decay = |rate| Decay::new(rate, system.lifetime[1]);
        let is_gradual = system.dampen < 1.0 && system.speed[1] > system.speed_limit;
        Self {
            gravity,
            decay: decay(system.damping),
            excess_decay: is_gradual
                .then(|| decay(system.damping - 30.0 * (1.0 - system.dampen).ln())),
        }
    }

    pub(super) fn position(&self, start: &Start, age: f32) -> Vec3 {
        let (reach, fall) = self.decay.at(age);
        let short = self.excess_decay.map_or(reach, |decay| decay.at(age).0);
        let reach = reach + (short - reach) * start.excess;
        start.position + start.velocity * reach + self.gravity * fall
    }
}
