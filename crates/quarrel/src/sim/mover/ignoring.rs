//! What a shot ignores while it passes through, and when it is clear of that.

use super::{Mover, TickContext};
use crate::colliders::{Ignored, Sphere};
use crate::defs::ColliderId;
use crate::tolerances::skin;

impl<const PLAIN: bool> Mover<PLAIN> {
    /// The shot now, a little larger than any sweep of it.
    #[inline]
    pub(super) fn sphere(&self, context: &TickContext) -> Sphere {
        let center = self.shot.body.position.get();
        Sphere::round(center, self.radius(context), (context.tick, self.leg.from))
    }

    /// Between ticks: the shot no longer spares an owner that it is clear of.
    pub(crate) fn let_go_of_owner(&mut self, context: &TickContext) {
        let (sphere, ignored) = (
            Sphere { fraction: 0.0, ..self.sphere_for_targets(context) },
            &mut self.shot.passing.ignored,
        );
        ignored.retain(|it| {
            !it.is_owner() || context.colliders.still_ignores(it.until_clear(), &sphere)
        });
        self.shot.passing.release_owner();
    }

    #[inline]
    pub(super) fn forget_cleared(&mut self, context: &TickContext) {
        if !self.shot.passing.ignored.is_empty() {
            self.review_ignored(context);
        }
    }

    #[inline(never)]
    fn review_ignored(&mut self, context: &TickContext) {
        if !self.shot.passing.recent.is_empty() {
            let (now, pace) = (self.leg.from, context.kind.law.time_scale);
            self.shot.passing.end_waits(|until| until / pace <= now);
        }
        let (sphere, for_targets) = (self.sphere(context), self.sphere_for_targets(context));
        let colliders = context.colliders;
        for index in (0..self.shot.passing.ignored.len()).rev() {
            let ignored = self.shot.passing.ignored[index];
            let is_held = if !PLAIN && ignored.is_passing_a_target() {
                colliders.still_ignores(ignored, &for_targets)
                    || (self.has_extent(context) && self.extends_into(ignored, context))
            } else {
                colliders.still_ignores(ignored, &sphere)
            };
            if !is_held {
                self.shot.passing.ignored.remove(index);
            }
        }
    }

    /// A shot is clear of a target, such as its owner, only once that would not set it off.
    #[inline]
    pub(super) fn sphere_for_targets(&self, context: &TickContext) -> Sphere {
        let sphere = self.sphere(context);
        let beyond = context.kind.def.trigger_radius.map_or(0.0, |it| it - self.radius(context));
        Sphere { radius: sphere.radius + beyond.max(0.0), ..sphere }
    }

    /// The fraction of the tick at which the leg comes out of a collider that the shot is passing through.
    #[inline(never)]
    pub(super) fn exit(&self, id: ColliderId, context: &TickContext) -> Option<f64> {
        let (cast, around) = (self.segment(context), self.sphere(context));
        let exit = context.colliders.exit(id, &cast, around.radius + skin(around.center))?;
        // A tail or a trigger may still be in what the sphere has left, and that it cannot leave again.
        context.colliders.still_ignores(Ignored::Collider(id), &around).then(|| self.leg.at(exit))
    }
}
