//! What a shot is to targets beyond its sphere: a capsule, and a tail.

use super::{Mover, TickContext};
use crate::colliders::{Collider, Hit, Ignored, Rod};
use crate::defs::Response;
use crate::math::{Vector, greater};
use crate::tolerances::skin;

impl<const PLAIN: bool> Mover<PLAIN> {
    #[inline]
    pub(super) fn has_extent(&self, context: &TickContext) -> bool {
        !PLAIN && (self.shot.tail.is_some() || context.kind.def.capsule_length().is_some())
    }

    /// For a shot that moves so far in a whole tick.
    fn capsule(&self, travel: Vector, radius: f64, context: &TickContext) -> Option<Rod> {
        let (body, length) = (&self.shot.body, context.kind.def.capsule_length()?);
        let heading = body.nose.widen().unit().or(body.velocity.widen().unit())?;
        let half = heading * greater(length / 2.0 - self.radius(context), 0.0);
        let center = body.position.get() - travel * self.leg.from;
        Some(Rod {
            ends: [center - half, center + half],
            travel,
            radius,
            window: [0.0, 1.0],
            slide: 0.0,
        })
    }

    /// For a shot whose head comes to a point at a fraction of the tick.
    fn tail(
        &self,
        (head, fraction): (Vector, f64),
        radius: f64,
        context: &TickContext,
    ) -> impl Iterator<Item = Rod> {
        let (pace, length) = (context.kind.law.time_scale, context.kind.tail_length());
        self.shot
            .tail
            .iter()
            .flat_map(move |it| it.rods((head, fraction * pace), [pace, length], radius))
    }

    /// The first of what its sphere touches, and of what the rest of it does.
    #[inline(never)]
    pub(super) fn hit_of_extent(
        &mut self,
        of_sphere: Option<Hit>,
        context: &TickContext,
    ) -> Option<Hit> {
        let (cast, mut best) = (self.segment(context), None);
        let (span, radius) = (cast.to - cast.from, cast.radius);
        if self.probe.is_some() || span <= 0.0 {
            return of_sphere;
        }
        let response = |it: &Collider| cast.responses.to(it.layers & cast.layers);
        if let Some(rod) = self.capsule((cast.end - cast.start) * (1.0 / span), radius, context) {
            let admits = |it: &Collider| response(it) != Some(Response::Bounce);
            context.broad.sweep_rod(context.colliders, (&rod, &cast), &admits, &mut best);
        }
        // Only the head can bounce or stick.
        let admits =
            |it: &Collider| !matches!(response(it), Some(Response::Bounce | Response::Stick));
        for rod in self.tail((cast.end, cast.to), radius, context) {
            context.broad.sweep_rod(context.colliders, (&rod, &cast), &admits, &mut best);
        }
        let found = best.map(|(hit, point)| {
            (Hit { fraction: ((hit.fraction - cast.from) / span).clamp(0.0, 1.0), ..hit }, point)
        });
        let found = found.filter(|(hit, _)| of_sphere.is_none_or(|it| hit.fraction < it.fraction));
        self.afar = found.map(|(hit, point)| (hit.id, point));
        found.map(|(hit, _)| hit).or(of_sphere)
    }

    /// Whether its capsule or its tail is still in what it is passing through.
    #[inline(never)]
    pub(super) fn extends_into(&self, passed: Ignored, context: &TickContext) -> bool {
        let (center, now) = (self.shot.body.position.get(), self.leg.from);
        let radius = self.radius(context) + 4.0 * skin(center);
        let capsule = self.capsule(Vector::ZERO, radius, context);
        let mut rods = capsule.into_iter().chain(self.tail((center, now), radius, context));
        rods.any(|rod| rod.overlaps(passed, now, (context.colliders, context.tick)))
    }
}
