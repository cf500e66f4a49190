//! How far a flight can be from a guess at it, for a law that [is bounded](Law::is_bounded).
//!
//! A tick takes the velocity `v` to `keep · u / (1 + drag · |u|)` and a constant, where the airspeed
//! `u` is `keep · v` and a constant. That never takes two velocities further apart, and brings them
//! nearer by a fraction of at most `1 − keep² + 2 · drag · |u|`. So a tick's change of velocity never
//! grows, and differs from that of the last tick by at most this fraction of itself.
//!
//! A tick in substeps is another map, so a shot that may come to need them has no bound past one tick.

use super::Law;
use crate::math::{Lanes, V3, lesser};

/// Of the speeds in a tick: more than all its roundings together.
const ROUNDING: f32 = 1e-6;
/// Metres: farther than any look reaches.
const UNBOUNDED: f32 = 1e18;

/// How far a tick's path may be from the line along the shot's first velocity.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bow {
    /// Of a tick, in the shot's own time.
    pub seconds: f32,
    /// What gravity adds to a speed in a tick, and that with the wind.
    fall: f32,
    gust: f32,
    /// The fraction of an airspeed that a tick takes, for each m/s of it and in any case.
    drag: f32,
    damping: f32,
    /// The same for what steering turns.
    turning: f32,
}

impl Bow {
    /// Of a path that is that line.
    pub(crate) fn straight(seconds: f32) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// In metres, for a shot that is no faster. It holds in substeps too.
    #[inline(always)]
    pub(crate) fn at(&self, speed: f32) -> f32 {
        let airspeed = speed + self.gust;
        let slowing =
            lesser(airspeed * self.drag + self.damping, 2.0) + (self.turning + 100.0 * ROUNDING);
        (airspeed * slowing + self.fall) * self.seconds
    }
}

impl Law {
    /// A shot that `is_turned` may first be given any direction.
    pub(crate) fn bow(&self, is_turned: bool) -> Bow {
        let (span, fall) = (&self.tick, self.gravity.size() * self.tick.dt);
        let (gust, damping) = (fall + self.wind.size(), self.damping() * span.dt);
        Bow {
            seconds: span.dt,
            fall,
            gust,
            drag: span.drag,
            damping,
            turning: if is_turned { 2.0 } else { 0.0 },
        }
    }

    /// Metres by which a shot may leave the parabola of its first tick within so many `ticks`. That
    /// tick took it from `velocity` to `velocity + kick`.
    #[inline(always)]
    pub(crate) fn stray<L: Lanes>(&self, velocity: V3<L>, kick: V3<L>, ticks: L) -> L {
        let (span, kick) = (&self.tick, kick.size());
        let fastest = velocity.size()
            + kick * ticks
            + (span.into_air.sum_of_sizes() + span.out_of_air.sum_of_sizes());
        let fading = (fastest * (2.0 * span.drag) + (1.0 - span.keep * span.keep + ROUNDING))
            .quick_min(kick.splat(1.0));
        // The change of velocity is out by n · fading · kick in tick n, and that adds up twice.
        let summed_twice = (ticks * ticks - 1.0) * ticks * (1.0 / 6.0);
        let stray =
            (fading * kick * summed_twice + fastest * ROUNDING * (ticks * ticks - 1.0)) * span.dt;
        // The test of `Span::needs_substeps` without its division, and with room for rounding.
        let slowing = fastest * (1.01 * span.drag) + (1.0 + ROUNDING);
        let may_be_stiff = (slowing * span.least_kept).above(span.keep);
        L::select(may_be_stiff & ticks.above(1.0), stray.splat(UNBOUNDED), stray)
    }

    /// For a velocity, a speed that a shot stays below for so many `ticks`. The air never makes it faster
    /// than the wind.
    #[inline]
    fn fastest(&self, ticks: f32) -> impl Fn(V3<f32>) -> f32 + use<> {
        let (wind, fall) = (self.wind.size(), self.gravity.size() * ticks * self.tick.dt);
        move |velocity| 1.001 * (velocity.size().max(wind) + fall)
    }

    /// Metres that a shot can go in so many `ticks`.
    #[inline]
    pub(crate) fn farthest(&self, velocity: V3<f32>, ticks: f32) -> f32 {
        self.fastest(ticks)(velocity) * ticks * self.tick.dt
    }

    /// For a velocity, the metres by which a tick's step may differ from the one before, within so many
    /// `ticks`.
    #[inline]
    pub(crate) fn most_bend(&self, ticks: f32) -> impl Fn(V3<f32>) -> f32 {
        let (bow, fastest) = (self.bow(false), self.fastest(ticks));
        move |velocity| bow.at(fastest(velocity))
    }

    /// Whether the wind has a part in the flight.
    pub(crate) fn feels_wind(&self) -> bool {
        self.drag > 0.0 || self.lift != 0.0 || self.drift != 0.0
    }
}
