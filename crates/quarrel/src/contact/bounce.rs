//! What a contact with a surface does to a shot's velocity and spin.

use serde::Serialize;

use crate::builder::setters;
use crate::flight::Body;
use crate::math::{Vector, lesser};
use crate::store::stored;
use crate::{ColliderId, Result, check, limits};

/// How a kind of shot comes off obstacles: it bounces, then slides or rolls, then rests.
///
/// ```
/// # use quarrel::{Bounce, Kind};
/// let grenade = Kind::new().radius(0.05).bounce(Bounce::new(0.4).friction(0.6));
/// let football = Kind::new().radius(0.11).bounce(Bounce::new(0.7).friction(0.5).ball(true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounce {
    pub(crate) restitution: f64,
    pub(crate) friction: f64,
    pub(crate) rest_speed: f64,
    pub(crate) ball: bool,
    ball_inertia: f64,
    rolling_resistance: f64,
    pub(crate) limit: Option<u32>,
}

stored! {
    struct Bounce {
        restitution, friction, rest_speed, ball, ball_inertia, rolling_resistance, limit,
    }
}

impl Default for Bounce {
    fn default() -> Self {
        Self::new(0.5)
    }
}

/// A surface that a shot is touching.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub id: ColliderId,
    pub tag: u64,
    pub normal: Vector,
    pub velocity: Vector,
    pub friction: f64,
}

impl Bounce {
    /// `restitution` is the share of the normal speed that a bounce keeps, from 0 to 1.
    pub fn new(restitution: f64) -> Self {
        Self {
            restitution,
            friction: 0.0,
            rest_speed: 0.05,
            ball: false,
            ball_inertia: 0.4,
            rolling_resistance: 0.0,
            limit: None,
        }
    }

    setters! {
            /// Coulomb's coefficient: a contact takes this much tangential speed for each unit of
            /// normal speed that it changes. 0 by default.
            friction: f64,
            /// Metres a second; 0.05 by default. A slower rebound stays on the surface, and a slower
            /// shot rests once nothing would move it. At 0 the shot never rests.
            rest_speed: f64,
            /// Makes friction trade spin and velocity, so that the shot rolls. It needs a radius.
            ball: bool,
            /// A ball's moment of inertia over mass × radius²: 0.4 (the default) if it is solid,
            /// ⅔ if it is hollow.
            ball_inertia: f64,
            /// A rolling ball slows by this share of the acceleration that presses it to the surface.
            /// 0 by default.
            rolling_resistance: f64,
    /// After so many bounces, the next impact is a hit that ends the shot.
    limit: Some(u32),
        }

    pub(crate) fn check(&self, radius: f64) -> Result<()> {
        check::within("restitution", self.restitution, 0.0, 1.0)?;
        check::within("friction", self.friction, 0.0, 1e3)?;
        check::within("rest_speed", self.rest_speed, 0.0, limits::SPEED)?;
        check::within("ball_inertia", self.ball_inertia, 0.01, 100.0)?;
        check::within("rolling_resistance", self.rolling_resistance, 0.0, 1e3)?;
        if self.ball { check::within("radius", radius, 1e-6, limits::SHOT_SIZE) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn rest_speed_squared(&self) -> f32 {
        (self.rest_speed * self.rest_speed) as f32
    }

    /// Adds `push` m/s along the surface's normal, with the friction that goes with it.
    pub(crate) fn push_off(&self, body: &mut Body, radius: f64, surface: &Surface, push: f64) {
        body.velocity = (body.velocity.widen() + surface.normal * push).narrow();
        self.rub(body, radius, surface, push);
    }

    /// Applies the friction of a normal impulse of `push` m/s.
    pub(super) fn rub(&self, body: &mut Body, radius: f64, surface: &Surface, push: f64) {
        let mut slip = (body.velocity.widen() - surface.velocity).across(surface.normal);
        // The share of the slip that the velocity must lose for the slip to end.
        let mut share = 1.0;
        if self.ball {
            slip += surface.normal.cross(body.whole_spin()) * radius;
            share = self.ball_inertia / (1.0 + self.ball_inertia);
        }
        let Some(along) = slip.unit() else { return };
        let loss = along * lesser(slip.length() * share, surface.friction * push);
        body.velocity = (body.velocity.widen() - loss).narrow();
        if self.ball {
            let torque = surface.normal.cross(loss) * (1.0 / (self.ball_inertia * radius));
            body.set_whole_spin(within_speed_limit(body.whole_spin() + torque));
        }
    }

    /// Slows a ball's travel and spin alike, for a normal impulse of `push` m/s.
    pub(crate) fn resist_rolling(&self, body: &mut Body, surface: &Surface, push: f64) {
        let travel = (body.velocity.widen() - surface.velocity).across(surface.normal);
        if self.ball && self.rolling_resistance > 0.0 {
            let lost = lesser(self.rolling_resistance * push / (travel.length() + 1e-30), 1.0);
            body.velocity = (body.velocity.widen() - travel * lost).narrow();
            body.set_whole_spin(body.whole_spin() * (1.0 - lost));
        }
    }

    /// The greatest ratio of pull along a surface to push into it that leaves a shot standing.
    pub(super) fn hold(&self, surface: &Surface) -> f64 {
        let rolling = self.rolling_resistance * (1.0 + self.ball_inertia);
        if self.ball { lesser(rolling, surface.friction) } else { surface.friction }
    }
}

pub(crate) fn within_speed_limit(rate: Vector) -> Vector {
    if rate.length_squared() <= limits::SPEED * limits::SPEED {
        rate
    } else {
        rate * (limits::SPEED / rate.length())
    }
}
