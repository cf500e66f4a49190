//! A shot in an obstacle that it has paid for: how it moves there, and when it comes out.

use super::mover::{TickContext, Touched};
use super::penetration::Strike;
use crate::colliders::Collider;
use crate::contact::Twist;
use crate::flight::{Body, Law};
use crate::geometry::{FarSide, Sweep, Touch};
use crate::limits;
use crate::math::{V3, greater, lesser};
use crate::shots::Inside;
use crate::tolerances::{GRAZING, clearance, skin};

/// Where a body that is inside would end the tick. It goes straight, as the thickness was measured.
#[inline(always)]
pub(super) fn bored(body: &Body, from: f64, law: &Law) -> Body {
    let mut end = *body;
    law.go_straight(&mut end, Twist::of(body, law).velocity * ((1.0 - from) * law.dt), 1.0 - from);
    end
}

impl Inside {
    /// The fraction of the tick at which the shot comes out.
    #[inline(always)]
    pub(super) fn due(&self, law: &Law) -> f64 {
        self.until / greater(law.time_scale, 1e-30)
    }

    /// For a shot that is due `now`, but whose centre is still in a mesh that has moved since it was measured.
    /// A mesh is hollow to a sweep, which would take the far side for another wall.
    #[cold]
    pub(super) fn postponed(
        &self,
        (body, now): (&Body, f64),
        collider: &Collider,
        context: &TickContext,
    ) -> Option<Self> {
        let (TickContext { tick, colliders, .. }, law) = (*context, &context.kind.law);
        let hit =
            collider.hit(Touch::landing(0.0, self.normal), tick, colliders.dt, colliders.is_flat);
        let Strike { center, velocity, speed, .. } =
            Strike::new((body, 0.0, now), (&hit, Some(collider)), context);
        let placed = collider.placed_in(tick, now, colliders.dt);
        let (start, along) =
            (placed.local_point(center, colliders.is_flat), placed.turn_in(velocity.unit()?));
        let metre = Sweep { radius: 2.0 * skin(center), ..Sweep::ray(start, along) };
        let most = limits::THICKNESS * context.environment.units();
        let FarSide { length, normal, feature } = collider.shape.way_from_within(&metre, most)?;
        let travel = length + clearance(center) / greater(normal.dot(along), GRAZING);
        let due = lesser(now + travel / (speed * law.dt), limits::TICKS as f64);
        let later =
            Self { until: due * law.time_scale, normal: placed.turn_out(normal), feature, ..*self };
        (later.due(law) > now).then_some(later)
    }

    /// The shot's velocity from then on.
    #[inline(always)]
    pub(super) fn slowed(&self) -> V3<f32> {
        self.velocity.scaled(self.kept as f32)
    }

    #[inline(always)]
    pub(super) fn far_side(&self) -> Touched {
        Touched { id: self.id, tag: self.tag, normal: self.normal, feature: self.feature }
    }
}
