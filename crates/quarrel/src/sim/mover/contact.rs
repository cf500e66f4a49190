//! What a shot does when it touches something.

use super::{Fate, Mover, TickContext};
use crate::colliders::{Hit, Ignored};
use crate::defs::{Bounce, ColliderId, EventType, Response, Role};
use crate::flight::Position;
use crate::geometry::Touch;
use crate::limits;
use crate::math::{Vector, greater};
use crate::shots::{KindRules, Recent, ScalarShot};
use crate::sim::buffer::EventBuffer;
use crate::tolerances::{REFLOWN, SINKING, skin};

impl<const PLAIN: bool> Mover<PLAIN> {
    #[inline]
    pub(super) fn touch(&mut self, hit: &Hit, context: &TickContext, buffer: &mut EventBuffer) {
        let bounces = || {
            context.kind.def.bounce.is_some()
                && self.usual_response(hit, context) == Response::Bounce
        };
        if hit.absorbs && context.is_shared && !bounces() {
            return (self.claim, self.fate) = (Some(*hit), Some(Fate::Claiming));
        }
        let ScalarShot { upgrades, passing, .. } = &mut self.shot;
        let response = (hit.role != Role::Sensor).then(|| {
            context.kind.response_to((hit.role, hit.layers), upgrades, &mut passing.pierced)
        });
        let bounce = self.bounce_for(response, context);
        let may_aim = self.waiting.is_none() && self.passes < limits::PASSES;
        if !PLAIN && bounce.is_some_and(|it| may_aim && self.aim_along_arc(hit, it, context)) {
            self.passes += 1;
            return;
        }
        self.advance(self.leg.at(hit.fraction), context, buffer);
        let is_choosy = context.kind.def.penetration.is_some()
            || bounce.is_some_and(|it| it.max_angle.is_some());
        match response {
            Some(response)
                if is_choosy && response != Response::Pierce && self.waiting.is_none() =>
            {
                self.strike(hit, response, context, buffer)
            }
            _ => self.answer(hit, response, context, buffer),
        }
    }

    /// How it bounces, if that is its response and its kind can. In an obstacle it has paid for no other way.
    #[inline(always)]
    pub(super) fn bounce_for<'a>(
        &self,
        response: Option<Response>,
        context: &TickContext<'a>,
    ) -> Option<&'a Bounce> {
        let may_turn = !PLAIN && self.shot.passing.inside.is_empty();
        context.kind.def.bounce.as_ref().filter(|_| may_turn && response == Some(Response::Bounce))
    }

    /// For a shot that has come to a hit. A sensor has no response.
    #[inline]
    pub(super) fn answer(
        &mut self,
        hit: &Hit,
        response: Option<Response>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let bounce = self.bounce_for(response, context);
        match (response, bounce) {
            (_, Some(_)) if !PLAIN && self.waiting.is_some() => {
                self.meet_waiting(hit, context, buffer)
            }
            (_, Some(bounce)) if !PLAIN => {
                self.contacts += 1;
                self.rebound(hit, bounce, context, buffer);
                if self.fate.is_none() && self.contacts >= limits::CONTACTS {
                    self.record(EventType::Limit, Some(hit), context, buffer);
                    self.go_along_with(hit, context, buffer);
                }
            }
            (None | Some(Response::Pierce), _) => self.pass(hit, context, buffer),
            _ if !PLAIN
                && context.kind.def.chain.is_some()
                && self.jump_on(hit, context, buffer) => {}
            (Some(Response::Stick), _) if !PLAIN => {
                self.contacts += 1;
                self.stick(hit, context, buffer);
            }
            _ => self.end_with(EventType::Hit, Some(hit), context, buffer),
        }
    }

    /// What it is [claiming](Fate::Claiming), and the fraction of the tick at which it would hit that.
    pub(crate) fn claim(&self) -> Option<(ColliderId, f64)> {
        self.claim.map(|hit| (hit.id, self.leg.at(hit.fraction)))
    }

    /// A fraction of the tick before which it claims nothing, whatever the game answers to its segment.
    pub(crate) fn earliest_claim(&self, context: &TickContext) -> f64 {
        if !context.kind.moves_plainly() || context.kind.def.penetration.is_some() {
            return self.leg.from;
        }
        let mut first = None;
        context.sweep(&self.segment(context), &mut first);
        // Going on from a hit of the game's rounds the rest of the way anew.
        let to = if first.is_none() && self.leg.to >= 1.0 {
            f64::MAX
        } else {
            self.leg.at(Touch::limit(&first))
        };
        greater(to - REFLOWN, self.leg.from)
    }

    pub(crate) fn drop_claim(&mut self) {
        self.claim = None;
    }

    /// Hits what it has claimed, or else passes it for the rest of the tick.
    pub(crate) fn settle_claim(
        &mut self,
        is_granted: bool,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let Some(hit) = self.claim.take() else { return };
        self.fate = None;
        if is_granted {
            self.touch(&Hit { absorbs: false, ..hit }, context, buffer);
        } else {
            self.shot.passing.ignored.push(Ignored::Carrier(hit.id));
        }
    }

    /// What the shot does on touching something, unless it has a pierce to spend.
    #[inline]
    pub(super) fn usual_response(&self, hit: &Hit, context: &TickContext) -> Response {
        context.kind.usual_response((hit.role, hit.layers), &self.shot.upgrades)
    }

    /// Whether it would stop or turn the shot as an obstacle does.
    #[inline]
    pub(super) fn is_surface(&self, hit: &Hit, context: &TickContext) -> bool {
        hit.role == Role::Obstacle
            || (hit.role == Role::Target && self.usual_response(hit, context) == Response::Bounce)
    }

    /// Goes through a sensor, or through what it pierces.
    fn pass(&mut self, hit: &Hit, context: &TickContext, buffer: &mut EventBuffer) {
        self.passes += 1;
        if hit.role == Role::Sensor {
            self.record(EventType::Sense, Some(hit), context, buffer);
            // Sensors that are gone are forgotten only here, where no cache decides whether we look.
            let is_gone =
                |id: ColliderId| id.handle().is_some() && context.colliders.find(id).is_none();
            let ignored = &mut self.shot.passing.ignored;
            ignored.retain(|it| !matches!(*it, Ignored::Always(id) if is_gone(id)));
            let each_entry = context.colliders.find(hit.id).is_some_and(|it| it.each_entry);
            ignored.push(if each_entry {
                Ignored::Collider(hit.id)
            } else {
                Ignored::Always(hit.id)
            });
        } else {
            self.strike_through(hit, context, buffer);
            let has_parts = context.colliders.find(hit.id).is_some_and(|it| it.shape.has_parts());
            if has_parts || context.kind.def.rehit_time.is_some() {
                self.resume(context);
            }
        }
        self.bound_passes(hit, context, buffer);
    }

    /// Hits something, and begins to pass through it.
    #[inline]
    pub(super) fn strike_through(
        &mut self,
        hit: &Hit,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        self.record(EventType::Hit, Some(hit), context, buffer);
        self.forget_cleared(context);
        let (KindRules { def, law, .. }, passing) = (context.kind, &mut self.shot.passing);
        if hit.role != Role::Target || (def.chain.is_none() && def.rehit_time.is_none()) {
            return passing.ignored.push(Ignored::passing(hit.id, hit.body));
        }
        let struck = Ignored::always(hit.id, hit.body);
        passing.ignored.push(struck);
        let until = def.rehit_time.map(|it| self.leg.from * law.time_scale + it / law.dt);
        passing.recent.extend(until.map(|until| Recent { struck, until }));
    }

    #[inline]
    pub(super) fn bound_passes(
        &mut self,
        hit: &Hit,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        if self.passes >= limits::PASSES {
            self.record(EventType::Limit, Some(hit), context, buffer);
            self.wait_out(context, buffer);
        }
    }

    /// Waits out the tick on a surface. One that turns must take the shot round with it.
    #[cold]
    fn go_along_with(&mut self, hit: &Hit, context: &TickContext, buffer: &mut EventBuffer) {
        let (mut velocity, tick, dt) = (hit.surface_velocity, context.tick, context.colliders.dt);
        if let Some(host) = context
            .colliders
            .find(hit.id)
            .filter(|it| it.motion.turns_in(tick) && self.leg.from < 1.0)
        {
            let travel = host.carries(
                self.shot.body.position.get(),
                [(tick, self.leg.from), (tick, 1.0)],
                dt,
            );
            velocity = travel * (1.0 / ((1.0 - self.leg.from) * dt));
            self.shot.passing.ignored.push(Ignored::Carrier(hit.id));
        }
        // A game that has answered with a hit so often is not asked again about standing still.
        match hit.id.handle() {
            None if velocity == Vector::ZERO => self.wait_out(context, buffer),
            _ => self.wait_at(velocity, context),
        }
    }

    /// Only rounding brings a shot to a surface that it goes along with. Any other stops it, and one
    /// that comes to it after that would crush it.
    fn meet_waiting(&mut self, hit: &Hit, context: &TickContext, buffer: &mut EventBuffer) {
        let strays =
            |velocity: Vector| (hit.surface_velocity - velocity).length() * context.kind.law.dt;
        let rounding = SINKING * skin(self.shot.body.position.get());
        self.passes += 1;
        match self.waiting.filter(|_| hit.id.handle().is_some()) {
            Some(velocity) if strays(velocity) <= rounding => {
                self.shot.passing.ignored.push(Ignored::Carrier(hit.id))
            }
            Some(Vector::ZERO) => self.shot.passing.ignored.push(Ignored::Crusher(hit.id)),
            // The walls of a room that turns differ in velocity, and yet crush nothing.
            Some(_) if !context.turns(hit.id) => self.wait_at(Vector::ZERO, context),
            _ => self.wait_out(context, buffer),
        }
    }

    /// The shot stays where it is, and meets nothing more in this tick.
    pub(super) fn wait_out(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        self.wait_at(Vector::ZERO, context);
        self.finish(context, buffer);
    }

    /// For the rest of the tick the shot only goes along with a surface of this velocity, which
    /// would otherwise pass through it.
    fn wait_at(&mut self, velocity: Vector, context: &TickContext) {
        (self.end, self.waiting, self.arc) = (self.shot.body, Some(velocity), None);
        if velocity != Vector::ZERO {
            let travel = velocity * ((1.0 - self.leg.from) * context.kind.law.dt);
            self.end.position = Position::new(self.end.position.get() + travel);
        }
        self.find_ending(context);
    }
}
