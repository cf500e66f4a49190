//! What a contact with a surface does to a shot's velocity and spin.

use super::{Surface, Twist};
use crate::builder::setters;
use crate::codec::stored;
use crate::math::{Vector, lesser};
use crate::{Result, check, limits};

/// How a kind of shot comes off obstacles: it bounces, then slides or rolls, then rests.
///
/// ```
/// # use quarrel::{Bounce, Kind};
/// let grenade = Kind::new().radius(0.05).bounce(Bounce::new(0.4).friction(0.6));
/// let football = Kind::new().radius(0.11).bounce(Bounce::new(0.7).friction(0.5).ball(true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The velocity that friction must take for the shot not to slip on a surface.
    #[inline]
    pub(super) fn slip(&self, twist: &Twist, radius: f64, surface: &Surface) -> Vector {
        let travel = (twist.velocity - surface.velocity).across(surface.normal);
        if !self.ball {
            return travel;
        }
        // The spin changes too, so the velocity need lose only a part.
        let part = self.ball_inertia / (1.0 + self.ball_inertia);
        (travel + surface.normal.cross(twist.spin) * radius) * part
    }

    /// Applies the friction of a normal impulse of `push` m/s, and returns whether that ends the slip.
    /// `lost` is the velocity that the same impulse has taken so far.
    #[inline]
    pub(super) fn rub(
        &self,
        twist: &mut Twist,
        radius: f64,
        surface: &Surface,
        push: f64,
        lost: &mut Vector,
    ) -> bool {
        let (needed, most) = (*lost + self.slip(twist, radius, surface), surface.friction * push);
        let grips = needed.length_squared() <= most * most;
        let total = if grips { needed } else { needed * (most / needed.length()) };
        let loss = total - std::mem::replace(lost, total);
        twist.velocity -= loss;
        if self.ball {
            twist.spin += surface.normal.cross(loss) * (1.0 / (self.ball_inertia * radius));
        }
        grips && most > 0.0
    }

    /// Slows the travel and the spin of a ball that rolls alike, for a normal impulse of `push` m/s.
    #[inline]
    pub(super) fn resist_rolling(&self, twist: &mut Twist, surface: &Surface, push: f64) {
        let travel = (twist.velocity - surface.velocity).across(surface.normal);
        let lost = lesser(self.rolling_resistance * push / (travel.length() + 1e-30), 1.0);
        twist.velocity -= travel * lost;
        twist.spin = twist.spin * (1.0 - lost);
    }

    #[inline]
    pub(super) fn resists_rolling(&self) -> bool {
        self.ball && self.rolling_resistance > 0.0
    }
}
