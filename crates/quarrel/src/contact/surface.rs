//! The two sides of a contact: a surface, and a shot's motion against it.

use crate::colliders::Hit;
use crate::defs::{Bounce, ColliderId};
use crate::flight::{Body, Law};
use crate::limits;
use crate::math::{Vector, lesser};
use crate::tolerances::COPLANAR;

/// A surface that a shot touches, as the plane that is tangent there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub id: ColliderId,
    pub feature: u32,
    pub tag: u64,
    pub normal: Vector,
    pub velocity: Vector,
    /// Metres by which the shot is farther off than its clearance; below 0 if it is nearer.
    pub gap: f64,
    pub friction: f64,
    pub restitution: f64,
    pub rolling_scale: f32,
    pub is_edge: bool,
    /// Whether it pushed when the shot was last pressed to its supports.
    pub carries: bool,
}

impl Surface {
    #[inline]
    pub(crate) fn new(hit: &Hit, bounce: &Bounce, clearance: f64) -> Self {
        Self {
            id: hit.id,
            feature: hit.feature,
            tag: hit.tag,
            normal: hit.normal,
            velocity: hit.surface_velocity,
            gap: -hit.depth - clearance,
            friction: bounce.friction * hit.material.friction_scale,
            restitution: lesser(bounce.restitution * hit.material.restitution_scale, 1.0),
            rolling_scale: hit.material.rolling_scale.unwrap_or(1.0),
            is_edge: hit.is_edge,
            carries: false,
        }
    }

    /// The speed at which it and a shot of this velocity approach each other.
    #[inline]
    pub(crate) fn closing(&self, velocity: Vector) -> f64 {
        (self.velocity - velocity).dot(self.normal)
    }

    /// Whether both are one plane of one collider, for a shot that touches both.
    #[inline]
    pub(crate) fn is_in_plane_of(&self, other: &Self) -> bool {
        self.id == other.id && self.normal.dot(other.normal) > COPLANAR
    }

    /// Whether it belongs to one of the game's own colliders, whose shapes we do not know.
    #[inline]
    pub(crate) fn is_the_games(&self) -> bool {
        matches!(self.id, ColliderId::Game(_))
    }
}

/// A shot's velocity and spin in the world's time, which is the one that surfaces move in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twist {
    pub velocity: Vector,
    pub spin: Vector,
}

impl Twist {
    #[inline]
    pub(crate) fn of(body: &Body, law: &Law) -> Self {
        Self {
            velocity: body.velocity.widen() * law.time_scale,
            spin: body.whole_spin() * law.time_scale,
        }
    }

    /// Gives it to a body, up to the body's top speed. One whose time stands still keeps its own.
    #[inline]
    pub(crate) fn apply(&self, body: &mut Body, bounce: &Bounce, law: &Law) {
        // Below this a body's `f32` clock stands still, and the quotient could overflow.
        if law.time_scale >= f64::from(f32::MIN_POSITIVE) {
            let own = 1.0 / law.time_scale;
            body.velocity = law.capped(within_speed_limit(self.velocity * own).narrow());
            if bounce.ball {
                body.set_whole_spin(within_speed_limit(self.spin * own));
            }
        }
    }
}

#[inline]
pub(crate) fn within_speed_limit(rate: Vector) -> Vector {
    if rate.length_squared() <= limits::SPEED * limits::SPEED {
        rate
    } else {
        rate * (limits::SPEED / rate.length())
    }
}
