//! Finding the surfaces that a shot is on, and keeping them from tick to tick.

use super::{Mover, TickContext};
use crate::colliders::{Hit, Ignored, ShapeCast};
use crate::contact::{Manifold, Supports, Surface, Twist};
use crate::defs::{Bounce, Response};
use crate::math::{Vector, greater};
use crate::tolerances::{clearance, flush, gentlest, margin};

impl<const PLAIN: bool> Mover<PLAIN> {
    /// The shot where it is now, as a cast that goes nowhere.
    #[inline]
    pub(super) fn standing(&self, context: &TickContext) -> ShapeCast<'_> {
        let (position, now) = (self.shot.body.position.get(), self.leg.from);
        let ignored = &self.shot.passing.ignored;
        ShapeCast {
            from: now,
            to: now,
            ignored,
            ..context.cast(position, position, self.footprint(context))
        }
    }

    /// Finds all that the shot would bounce off within `margin` of its clearance.
    pub(super) fn gather(
        &self,
        margin: f64,
        bounce: &Bounce,
        context: &TickContext,
        manifold: &mut Manifold,
    ) {
        let here = self.standing(context);
        let clearance = clearance(here.start);
        manifold.clear();
        context.broad.contacts(
            (context.colliders, context.corridor),
            &here,
            clearance + margin,
            &mut |hit| {
                if self.usual_response(&hit, context) == Response::Bounce {
                    manifold.add(Surface::new(&hit, bounce, clearance));
                }
            },
        );
        manifold.drop_inner_edges(here.solid_radius + clearance, flush(here.start));
    }

    /// Lets whatever would crush the shot pass over it. Returns false if that is one of the game's
    /// colliders, since we could not tell when it has passed.
    #[inline(always)]
    pub(super) fn yield_to_crush(
        &mut self,
        manifold: &mut Manifold,
        context: &TickContext,
    ) -> bool {
        manifold.surfaces().len() < 2 || self.ignore_crushers(manifold, context)
    }

    #[inline(never)]
    fn ignore_crushers(&mut self, manifold: &mut Manifold, context: &TickContext) -> bool {
        while let Some(crusher) = manifold.crusher() {
            let Some(collider) = context.colliders.find(crusher.id) else { return false };
            self.shot.passing.ignored.push(Ignored::Crusher(collider.id));
            self.supports.retain(|it| it.id != crusher.id);
            manifold.retain(|it| it.id != crusher.id);
        }
        true
    }

    /// Starts a tick on the supports that the last one ended on, or on those that go on from them.
    /// The end of its free flight is known. Returns whether that must be found again.
    pub(super) fn regain_supports(&mut self, bounce: &Bounce, context: &TickContext) -> bool {
        let (law, position) = (&context.kind.law, self.shot.body.position.get());
        let mut twist = Twist::of(&self.shot.body, law);
        let kick = self.end.velocity.widen() * law.time_scale - twist.velocity;
        // A straight step leaves a curved support behind. The shot is still on it if what presses it
        // there makes up for that within the tick, which is to say v²/r ≤ g.
        let (margin, sag) = (margin(position), law.end_weight() * law.dt);
        let mut manifold = Manifold::default();
        if !self.measure_supports(bounce, context, &mut manifold) {
            self.gather(margin + kick.length() * sag, bounce, context, &mut manifold);
        }
        let (velocity, rounding) = (twist.velocity, gentlest(twist.velocity));
        manifold.change(|it| *it = self.as_it_turns(it, velocity, context).unwrap_or(*it));
        manifold.retain(|it| {
            let (closing, pressing) = (it.closing(velocity), greater(-kick.dot(it.normal), 0.0));
            // One that it has sunk into is left to the sweep, which lifts it out.
            (-clearance(position)..=margin + pressing * sag).contains(&it.gap)
                && closing >= -pressing - rounding
                && (self.was_on(it, margin)
                    || closing < self.slowest_impact(it.id, it.normal, bounce, context))
        });
        self.yield_to_crush(&mut manifold, context);
        let mut is_changed = false;
        for surface in manifold.surfaces() {
            self.supports.add(*surface);
            let closing = surface.closing(twist.velocity);
            if closing < -rounding {
                twist.velocity += surface.normal * closing;
            }
            is_changed |= closing.abs() > rounding;
        }
        if is_changed {
            self.supports.press(bounce, self.radius(context), &mut twist);
            twist.apply(&mut self.shot.body, bounce, law);
        }
        is_changed
    }

    /// A support as the shot must take it for the rest of the tick, if its collider turns.
    #[inline]
    fn as_it_turns(
        &self,
        support: &Surface,
        velocity: Vector,
        context: &TickContext,
    ) -> Option<Surface> {
        let collider =
            context.colliders.find(support.id).filter(|it| it.motion.turns_in(context.tick))?;
        let contact = [self.shot.body.position.get(), velocity, support.normal, support.velocity];
        let velocity =
            collider.support_velocity(contact, (context.tick, self.leg.from), context.colliders.dt);
        Some(Surface { velocity, ..*support })
    }

    /// After a contact, lets the supports that turn push the shot as they will for the rest of the tick.
    #[inline]
    pub(super) fn keep_up_with_turns(&mut self, bounce: &Bounce, context: &TickContext) {
        if self.supports.surfaces().iter().any(|it| context.turns(it.id)) {
            let mut twist = Twist::of(&self.shot.body, &context.kind.law);
            let turned = |it: &Surface| self.as_it_turns(it, twist.velocity, context);
            let mut supports = Supports::default();
            self.supports.surfaces().iter().for_each(|it| supports.add(turned(it).unwrap_or(*it)));
            supports.press(bounce, self.radius(context), &mut twist);
            twist.apply(&mut self.shot.body, bounce, &context.kind.law);
            self.supports = supports;
        }
    }

    /// Finds the last tick's supports without a search. Returns false if the shot has left the face
    /// of one.
    #[inline]
    fn measure_supports(
        &self,
        bounce: &Bounce,
        context: &TickContext,
        manifold: &mut Manifold,
    ) -> bool {
        let (here, ground) = (self.standing(context), &self.shot.ground);
        let (clearance, margin) = (clearance(here.start), margin(here.start));
        let is_on_face = |hit: &Hit| {
            !hit.is_edge
                && hit.depth >= -clearance - margin
                && self.usual_response(hit, context) == Response::Bounce
        };
        ground.supports.iter().zip(ground.features).all(|(id, feature)| {
            let Some(id) = *id else { return true };
            let hit = context.colliders.contact(id, feature, &here).filter(is_on_face);
            hit.map(|hit| manifold.add(Surface::new(&hit, bounce, clearance))).is_some()
        })
    }

    /// Whether it was a support, or is another feature of a collider that was pushing the shot along.
    #[inline]
    fn was_on(&self, surface: &Surface, margin: f64) -> bool {
        let ground = &self.shot.ground;
        let pushes = surface.gap <= margin && surface.velocity.dot(surface.normal) > 0.0;
        let mut held = ground.supports.iter().zip(ground.features);
        held.any(|(id, feature)| *id == Some(surface.id) && (feature == surface.feature || pushes))
    }

    /// Notes for the next tick the supports that the shot is not leaving.
    pub(super) fn remember_supports(&mut self, is_resting: bool, context: &TickContext) {
        let velocity = Twist::of(&self.shot.body, &context.kind.law).velocity;
        let mut kept = self.supports.by_load().filter(|it| {
            is_resting || (!it.is_the_games() && it.closing(velocity) >= -gentlest(velocity))
        });
        let ground = &mut self.shot.ground;
        for (id, feature) in ground.supports.iter_mut().zip(&mut ground.features) {
            (*id, *feature) = kept.next().map_or((None, 0), |it| (Some(it.id), it.feature));
        }
        ground.is_sliding = !is_resting && ground.supports[0].is_some();
    }
}
