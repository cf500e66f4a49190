//! What a contact with a surface does to a shot's velocity and spin.

use super::{Surface, Twist};
use crate::defs::Bounce;
use crate::math::{Vector, lesser};

impl Bounce {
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
        let resistance = self.rolling_resistance * f64::from(surface.rolling_scale);
        let lost = lesser(resistance * push / (travel.length() + 1e-30), 1.0);
        twist.velocity -= travel * lost;
        twist.spin = twist.spin * (1.0 - lost);
    }

    #[inline]
    pub(super) fn resists_rolling(&self) -> bool {
        self.ball && self.rolling_resistance > 0.0
    }
}
