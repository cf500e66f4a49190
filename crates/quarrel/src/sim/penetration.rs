//! The law of penetration: how thick an obstacle is to a shot, what that costs, and when it is through.

use super::mover::{TickContext, Touched};
use crate::colliders::{Collider, Hit};
use crate::contact::Twist;
use crate::defs::Role;
use crate::flight::{Body, Law};
use crate::geometry::{Sweep, WayThrough};
use crate::limits;
use crate::math::{Vector, greater, lesser};
use crate::shots::Inside;
use crate::tolerances::{GRAZING, clearance, game_clearance, gentlest, skin, solid_radius};

/// A shot as it comes to a surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    center: Vector,
    radius: f64,
    /// Of the tick.
    fraction: f64,
    /// These three are against the surface.
    velocity: Vector,
    pub speed: f64,
    pub closing: f64,
    /// See [`gentlest`].
    pub gentlest: f64,
}

/// The line through an obstacle that a shot has struck.
#[derive(Clone, Debug)]
pub(super) struct Line {
    strike: Strike,
    /// The first metre of it, from the point that the shot touches.
    pub metre: Sweep,
    /// As far as the shot can pay for.
    pub length: f64,
    /// What is left of its kind's penetration.
    budget: f64,
}

impl Strike {
    /// `collider` is what is hit, if that is ours.
    #[inline(always)]
    pub(super) fn new(
        (body, radius, fraction): (&Body, f64, f64),
        (hit, collider): (&Hit, Option<&Collider>),
        context: &TickContext,
    ) -> Self {
        let (center, own) = (body.position.get(), Twist::of(body, &context.kind.law).velocity);
        let turning = |it: &Collider| {
            it.turning_velocity(center, context.tick, fraction, context.colliders.dt)
        };
        let velocity = own - hit.surface_velocity - collider.map(turning).unwrap_or_default();
        let velocity = if context.colliders.is_flat { velocity.flat() } else { velocity };
        let (speed, closing) = (velocity.length(), -velocity.dot(hit.normal));
        Self { center, radius, fraction, velocity, speed, closing, gentlest: gentlest(own) }
    }

    /// `None` unless the hit is on an obstacle, and the shot has not `spent` all that it had.
    #[inline(always)]
    pub(super) fn line(self, hit: &Hit, spent: f64, context: &TickContext) -> Option<Line> {
        let budget = context.kind.def.penetration? - spent;
        let most = limits::THICKNESS * context.environment.units();
        let length = lesser(budget / hit.material.cost_per_metre(), most);
        let Self { center, radius, velocity, speed, .. } = self;
        let start = center - hit.normal * greater(solid_radius(radius, center) - hit.depth, 0.0);
        let metre =
            Sweep { radius: 2.0 * skin(center), ..Sweep::ray(start, velocity * (1.0 / speed)) };
        (budget > 0.0 && hit.role == Role::Obstacle).then_some(Line {
            strike: self,
            metre,
            length,
            budget,
        })
    }
}

impl Line {
    /// Through one of our own colliders.
    #[inline(always)]
    pub(super) fn way(
        &self,
        (hit, collider): (&Hit, &Collider),
        context: &TickContext,
    ) -> Option<WayThrough> {
        let (Self { metre, length, .. }, colliders) = (self, context.colliders);
        let listed = context.ray.filter(|_| collider.shape.has_parts()).and_then(|ray| {
            // The ray is wide enough for a tick.
            let wanted = greater(*length, self.strike.speed * colliders.dt);
            let reach = lesser(wanted, ray.room_ahead(metre.start, metre.step));
            Some((ray.of(collider, [metre.start, metre.at(reach)], metre.radius)?, reach))
        });
        let placed = collider.placed_in(context.tick, self.strike.fraction, colliders.dt);
        let start = placed.local_point(metre.start, colliders.is_flat);
        let local = Sweep { start, step: placed.turn_in(metre.step), ..*metre };
        let entry = (placed.turn_in(hit.normal), hit.feature);
        let way = collider.shape.way_through((&local, *length), entry, listed)?;
        Some(WayThrough { normal: placed.turn_out(way.normal), ..way })
    }

    /// The shot's time inside and what that costs, if it can pay.
    #[inline(always)]
    pub(super) fn pay(
        &self,
        hit: &Hit,
        way: &WayThrough,
        context: &TickContext,
    ) -> Option<(Inside, f64)> {
        let (Strike { center, radius, fraction, speed, .. }, along) =
            (self.strike, self.metre.step);
        let units = if way.length == 0.0 { context.environment.units() } else { 1.0 };
        let cost = Some(way.thickness * units * hit.material.cost_per_metre())
            .filter(|&it| it < self.budget)?;
        // Its centre must get past the far side. We cannot tell when it is clear of one of the game's
        // colliders, so there all of it must.
        let clear = if hit.id.handle().is_some() {
            clearance(center)
        } else {
            radius + game_clearance(center)
        };
        let beyond = clear / greater(way.normal.dot(along), GRAZING);
        let travel = (self.metre.start - center).dot(along) + way.length * (1.0 + 1e-6) + beyond;
        let inside = Inside {
            id: hit.id,
            tag: hit.tag,
            feature: way.feature,
            normal: way.normal,
            until: fraction + travel / (speed * context.kind.law.dt),
            kept: greater((1.0 - cost / self.budget).sqrt(), 1e-6),
        };
        Some((inside, cost))
    }
}

/// Where a body that is inside would end the tick. It goes straight, as the thickness was measured.
#[inline(always)]
pub(super) fn bored(body: &Body, from: f64, law: &Law) -> Body {
    let mut end = *body;
    law.go_straight(&mut end, Twist::of(body, law).velocity * ((1.0 - from) * law.dt), 1.0 - from);
    end
}

/// Whether a direction leads away from a surface, at more than a graze.
#[inline(always)]
pub(super) fn parts_from(normal: Vector, direction: Vector) -> bool {
    let parting = normal.dot(direction);
    parting * parting.abs() > GRAZING * GRAZING * direction.length_squared()
}

impl Inside {
    /// Slows a body that comes out, and returns whether it is clear at once. A point has been given its
    /// clearance, but a sphere is still in the far side.
    #[inline(always)]
    pub(super) fn leave(&self, body: &mut Body, radius: f64, collider: Option<&Collider>) -> bool {
        let parts = parts_from(self.normal, body.velocity.widen());
        body.velocity = body.velocity.scaled(self.kept as f32);
        radius == 0.0 && parts && collider.is_some_and(Collider::is_still)
    }

    #[inline(always)]
    pub(super) fn far_side(&self) -> Touched {
        Touched { id: self.id, tag: self.tag, normal: self.normal, feature: self.feature }
    }
}
