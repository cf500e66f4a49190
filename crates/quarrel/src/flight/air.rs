//! How the air thins with height.

use crate::math::{Lanes, decay};

/// Fraction of the sea-level temperature lost per metre of height.
const LAPSE: f32 = 2.1904e-5;
/// Metres up to which the power law holds.
const CEILING: f32 = 9300.0;
/// Metres in which the density falls by a factor of e above the ceiling.
const SCALE_HEIGHT: f32 = 8264.1;
/// Metres below which the air gets no denser.
const FLOOR: f32 = -11_000.0;

/// The binomial series of (1 + x)^4.399. Eight terms reach `f32` precision for |x| < 0.25.
const POWER_SERIES: [f32; 8] = {
    let mut terms = [1.0; 8];
    let mut n = 1;
    while n < terms.len() {
        terms[n] = terms[n - 1] * (4.399 - (n - 1) as f32) / n as f32;
        n += 1;
    }
    terms
};

/// Density at `height` over density at height 0.
#[inline(always)]
pub(super) fn relative_density<L: Lanes>(height: L) -> L {
    let lower_air = (height.clamped(FLOOR, CEILING) * -LAPSE).polynomial(POWER_SERIES);
    lower_air * decay(((height - CEILING) * (1.0 / SCALE_HEIGHT)).clamped(0.0, 30.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_power_law_and_then_the_exponential() {
        let above = 0.44276 / std::f32::consts::E;
        let known = [(1000.0, 1.09405), (5000.0, 0.72401), (9300.0, 0.44276), (17564.1, above)];
        for (height, density) in known {
            assert!((1.206 * relative_density(height) - density).abs() < 1e-5, "at {height}");
        }
    }

    #[test]
    fn is_finite_at_any_height_and_depth() {
        assert!((0.0..1e-12).contains(&relative_density(1e9f32)));
        // (1 + 0.240944)^4.399
        assert!((relative_density(-1e9f32) - 2.5847).abs() < 1e-3);
    }
}
