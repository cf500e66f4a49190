//! Transcendental functions for lanes, as fixed sequences of exact operations.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::Lanes;

/// As many as [`Lanes::round`] takes.
const MOST_TURNS: f32 = 4e6;

/// `exp(−x)` for `x` from 0 to 30, to about five digits.
#[inline(always)]
pub(crate) fn decay<L: Lanes>(x: L) -> L {
    // Taylor's series of exp(x / 32), squared five times.
    let terms =
        [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0];
    let mut growth = (x * (1.0 / 32.0)).polynomial(terms);
    for _ in 0..5 {
        growth = growth * growth;
    }
    growth.recip()
}

/// The angle from 0 to π whose sine and cosine are in this ratio; `sine` is not negative.
#[inline(always)]
pub(crate) fn angle_between<L: Lanes>(sine: L, cosine: L) -> L {
    let level = cosine.abs();
    let tangent = sine.min(level) / sine.max(level).max(sine.splat(1e-30));
    // Halving the angle brings its tangent below 0.42, where six terms of the series are enough.
    let half = tangent / ((tangent * tangent + 1.0).sqrt() + 1.0);
    let terms = [2.0, -2.0 / 3.0, 2.0 / 5.0, -2.0 / 7.0, 2.0 / 9.0, -2.0 / 11.0];
    let angle = half * (half * half).polynomial(terms);
    let acute = L::select(level.lt(sine), -angle + FRAC_PI_2, angle);
    L::select(cosine.below(0.0), -acute + PI, acute)
}

/// `sin(2π · turns)`.
#[inline(always)]
pub(crate) fn sine_of_turns<L: Lanes>(turns: L) -> L {
    let turns = turns.clamped(-MOST_TURNS, MOST_TURNS);
    sine_of_half(turns - turns.round())
}

/// The sine and the cosine of a number of turns.
#[inline(always)]
pub(crate) fn sine_and_cosine<L: Lanes>(turns: L) -> [L; 2] {
    let turns = turns.within(MOST_TURNS);
    let turns = turns - turns.round();
    [sine_of_half(turns), sine_of_quarter(turns.splat(0.25) - turns.abs())]
}

/// Within half a turn of 0. No two of what it compares are both zeros, so each CPU chooses alike.
#[inline(always)]
fn sine_of_half<L: Lanes>(turns: L) -> L {
    sine_of_quarter(turns.quick_min(-turns + 0.5).quick_max(-turns - 0.5))
}

/// Within a quarter turn of 0, where six terms of the series are enough.
#[inline(always)]
fn sine_of_quarter<L: Lanes>(turns: L) -> L {
    let angle = turns * TAU;
    let square = angle * angle;
    // Estrin's scheme, in which fewer steps wait for each other than in Horner's.
    let (fourth, low) = (square * square, square * (-1.0 / 6.0) + 1.0);
    let middle = square * (-1.0 / 5040.0) + 1.0 / 120.0;
    let high = square * (-1.0 / 39_916_800.0) + 1.0 / 362_880.0;
    angle * (low + fourth * (middle + fourth * high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_matches_the_library() {
        for hundredth in -300..=300 {
            let turns = hundredth as f32 / 100.0;
            assert!((sine_of_turns(turns) - (turns * TAU).sin()).abs() < 3e-6, "at {turns}");
            let [sine, cosine] = sine_and_cosine(turns);
            assert!((sine - (turns * TAU).sin()).abs() < 3e-6, "at {turns}");
            assert!((cosine - (turns * TAU).cos()).abs() < 3e-6, "at {turns}");
        }
    }

    #[test]
    fn decay_matches_the_exponential() {
        for tenth in 0..=300 {
            let x = tenth as f32 / 10.0;
            assert!((decay(x) / (-x).exp() - 1.0).abs() < 3e-4, "at {x}");
        }
    }

    #[test]
    fn angle_matches_the_arctangent() {
        for degrees in 0..=180 {
            let angle = (degrees as f32).to_radians();
            let found = angle_between(3.0 * angle.sin().abs(), 3.0 * angle.cos());
            assert!((found - angle).abs() < 3e-6, "at {degrees}");
        }
        assert_eq!(angle_between(0.0, 0.0), 0.0);
    }
}
