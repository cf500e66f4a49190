//! The options of homing, arriving and orbiting.

use std::f64::consts::{PI, TAU};

use crate::limits;
use crate::options::{Curve, Declared};

/// Radians a second.
pub(crate) const MOST_TURN_RATE: f64 = 1e6;

options! {
    /// Steering that turns the velocity toward the goal, the short way round, and keeps the speed.
    ///
    /// If the goal is inside its turning circle the shot flies clear and turns back, so it never orbits.
    ///
    /// ```
    /// # use quarrel::*;
    /// let missile = Kind::new().steer(Homing::new(3.0).delay(0.2).lead(true).burst_distance(0.5));
    /// ```
    #[derive(Clone, Debug)]
    pub struct Homing: Record {
        /// The fastest that it turns. A curve is over the time since its stage began.
        @usual turn_rate: Curve = PI.into(), in "rad/s" => within(0.0, MOST_TURN_RATE);
        /// How long it flies freely before it starts to turn.
        delay: f64, in "s" => within(0.0, 1e9);
        /// Heads for where it can meet the goal, and not for where that is now.
        lead: bool;
        /// It turns only while the goal is in a cone ahead that is this wide, from side to side.
        view: Option<f64>, or "all round", in "rad" => positive(TAU);
        /// It bursts when its centre comes this near to the goal; at 0 it does not.
        burst_distance: f64, in "m" => distance();
        /// Weaves by up to 1 radian, or 57°, each way, by the shot's seed. It steadies near the goal, and so still hits.
        @paired wobble: Option<Wobble>;
    }
    set on Homing[];
}

options! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Wobble: Inline {
        /// The farthest that it weaves each way.
        @required angle: f64, in "rad" => within(0.0, 1.0);
        /// About how many times a second.
        @required frequency: f64 = 1.0 => positive(limits::TICK_RATE);
    }
}

impl Homing {
    /// Turns by at most so many radians a second; a curve is over the time since its stage began.
    pub fn new(turn_rate: impl Into<Curve>) -> Self {
        Self::blank().turn_rate(turn_rate)
    }

    /// Weaves up to `angle` radians (at most 1) each way, about `frequency` times a second, by the
    /// shot's [seed](crate::Shot::seed). It steadies near the goal, and so still hits.
    #[must_use]
    pub fn wobble(mut self, angle: f64, frequency: f64) -> Self {
        self.wobble = Some(Wobble { angle, frequency });
        self
    }
}

options! {
    /// Steering that stops on the goal, as soon as its acceleration and the kind's
    /// [`max_speed`](crate::Kind::max_speed) allow, and then stays with it.
    ///
    /// Each arrival makes one `Arrive` event. The shot never hits the target that is its goal.
    ///
    /// ```
    /// # use quarrel::*;
    /// let drone = Kind::new().max_speed(10.0).steer(Arrive::new(5.0).ease(0.9));
    /// ```
    #[derive(Clone, Copy, Debug)]
    pub struct Arrive: Record {
        /// The most acceleration of its own. Its top speed is the kind's `max_speed`.
        @usual acceleration: f64 = 5.0, in "m/s²" => positive(limits::SPEED);
        /// Glides in, no faster than the distance over this time constant.
        ease: Option<f64>, in "s" => within(1e-6, 1e6);
        /// It has arrived within so many metres, and metres a second, of the goal. Raise it for a goal that
        /// swerves.
        tolerance: f64 = 1e-3 => within(1e-6, 1e6);
    }
    set on Arrive[];
}

impl Arrive {
    /// With at most this acceleration of its own, in m/s².
    pub fn new(acceleration: f64) -> Self {
        Self::blank().acceleration(acceleration)
    }
}

options! {
    /// Steering that circles the goal, from the bearing at which the shot was fired: about up, or in 2D from +x
    /// toward +y. A shot with no goal circles its owner. It never hits what it circles.
    ///
    /// ```
    /// # use quarrel::*;
    /// let blade = Kind::new().radius(0.3).steer(Orbit::new(2.0, 3.0));
    /// ```
    #[derive(Clone, Debug)]
    pub struct Orbit: Record {
        /// Of the circle. A curve is over the time since its stage began.
        @required radius: Curve = 1.0.into(), in "m" => within(0.0, limits::SHOT_SIZE);
        /// How fast it goes round. A curve is over the time since its stage began.
        @required rate: Curve = PI.into(), in "rad/s" => within(-1e3 * TAU, 1e3 * TAU);
    }
    set on Orbit[];
}

impl Orbit {
    /// At `radius` metres and `rate` radians a second. Either may be a curve.
    pub fn new(radius: impl Into<Curve>, rate: impl Into<Curve>) -> Self {
        Self::blank().radius(radius).rate(rate)
    }
}
