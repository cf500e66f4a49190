//! Shots that do not fly: those that lie on something, and those that are stuck in it.

use super::record::Touched;
use super::{Fate, Mover, TickContext};
use crate::colliders::{Collider, Hit, ShapeCast};
use crate::contact::{Surface, within_speed_limit};
use crate::defs::{Bounce, ColliderId, EventType, Response};
use crate::fields::FieldView;
use crate::flight::{Body, Position};
use crate::math::{V3, Vector};
use crate::shots::{Anchor, GroundState};
use crate::sim::buffer::EventBuffer;
use crate::tolerances::settling;

impl<const PLAIN: bool> Mover<PLAIN> {
    /// Starts the tick of a resting or stuck shot, and ends it too unless the shot is set free.
    pub(crate) fn begin_at_rest(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        self.end = self.shot.body;
        match self.shot.anchor {
            Some(anchor) if self.is_held(&anchor, context) => {
                self.forget_cleared(context);
                self.run_fuse(context, buffer);
                self.ride(context, buffer)
            }
            Some(_) => {
                self.shot.anchor = None;
                self.begin(None, context);
            }
            None => {
                self.was_resting = true;
                if self.is_disturbed(context) {
                    self.shot.ground.is_sliding = true;
                    self.begin(None, context)
                } else {
                    self.stay(context, buffer)
                }
            }
        }
    }

    /// Whether it has lost a support, or something is coming to touch it.
    fn is_disturbed(&mut self, context: &TickContext) -> bool {
        let center = self.shot.body.position.get();
        let has_changed = |(id, feature): (ColliderId, u32)| match context.colliders.find(id) {
            Some(support) => {
                support.changed_in == context.tick
                    || support.motion.moves_in(context.tick)
                    || (support.edited_in == context.tick
                        && support.shape.gap_to(feature, center).is_none())
            }
            None => id.handle().is_some(),
        };
        self.forget_cleared(context);
        let cast = ShapeCast { is_resting: true, to: 1.0, ..self.standing(context) };
        let GroundState { supports, features, .. } = self.shot.ground;
        let pace = context.kind.law.time_scale;
        let is_stirred =
            |fields: FieldView| FieldView::stirs(&fields.movers(), self.shot.body.position.coarse);
        context.has_new_wind
            || context.fields().is_some_and(is_stirred)
            || self.shot.passing.recent.iter().any(|it| it.until < pace)
            || supports
                .into_iter()
                .zip(features)
                .filter_map(|(id, feature)| Some((id?, feature)))
                .any(has_changed)
            || context.broad.cast(context.colliders, &cast).is_some()
    }

    fn stay(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        self.find_ending(context);
        // A report counts only the time in which the shot moves by itself.
        let report = self.shot.report.take();
        self.advance(self.leg.to, context, buffer);
        self.shot.report = report;
        if self.run_out(context, buffer)
            && (self.shot.steering.due == 0.0 || self.review(context, buffer))
        {
            self.close(Fate::Resting, context);
        }
    }

    #[inline(always)]
    pub(super) fn try_to_rest(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> bool {
        let is_slow =
            |it: &&Bounce| self.shot.body.velocity.length_squared() < it.rest_speed_squared();
        let bounce = context.kind.def.bounce.as_ref().filter(is_slow);
        bounce.is_some_and(|bounce| self.rest_if_held(bounce, context, buffer))
    }

    #[inline(never)]
    fn rest_if_held(
        &mut self,
        bounce: &Bounce,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) -> bool {
        let law = &context.kind.law;
        let steers =
            context.kind.pilot.as_ref().is_some_and(|it| !it.plan(&self.shot.steering).is_idle());
        if steers {
            return false;
        }
        let mut standing = Body { velocity: V3::default(), ..self.shot.body };
        let mut pulled = standing;
        law.fly::<f32, false>(&mut pulled, &law.tick, self.local(V3::default(), context).as_ref());
        // While its time stands still nothing pulls on a shot, but it will again.
        let is_frozen = law.time_scale == 0.0 && !self.was_resting;
        if is_frozen || !self.is_held_against(pulled.velocity.widen(), bounce, context) {
            return false;
        }
        if !self.was_resting {
            let support = self.supports.by_load().next().map(|it| Touched {
                id: it.id,
                tag: it.tag,
                normal: it.normal,
                feature: it.feature,
            });
            self.publish(self.event(EventType::Rest, support, context), context, buffer);
        }
        (standing.spin, standing.tumble, standing.roll) = Default::default();
        self.shot.body = standing;
        true
    }

    /// Whether its supports keep a standing shot where it is, with what it would come to at once.
    fn is_held_against(&mut self, pull: Vector, bounce: &Bounce, context: &TickContext) -> bool {
        let (here, radius, mut supports) =
            (self.standing(context), self.radius(context), self.supports.clone());
        while let Some(creep) = supports.creep(bounce, radius, pull) {
            let count = supports.surfaces().len();
            if let Some(way) = creep.unit().filter(|_| count > 0) {
                let probe = ShapeCast { end: here.start + way * settling(here.start), ..here };
                let hit = context.broad.cast(context.colliders, &probe);
                if let Some(hit) =
                    hit.filter(|it| self.usual_response(it, context) == Response::Bounce)
                {
                    supports.add(Surface::new(&hit, bounce, 0.0));
                }
            }
            if supports.surfaces().len() == count {
                return false;
            }
        }
        let holds = !supports.would_move(bounce, radius, self.shot.body.whole_spin());
        if holds {
            self.supports = supports;
        }
        holds
    }

    pub(super) fn stick(&mut self, hit: &Hit, context: &TickContext, buffer: &mut EventBuffer) {
        self.record(EventType::Stick, Some(hit), context, buffer);
        let body = &mut self.shot.body;
        let nose = body.nose.widen().unit().or(body.velocity.widen().unit()).unwrap_or(-hit.normal);
        let mut anchor = Anchor {
            host: hit.id,
            offset: body.position.get(),
            local_nose: nose,
            nose,
            rides: false,
        };
        if let Some(host) = context.colliders.find(hit.id) {
            let placed = host.placed_in(context.tick, self.leg.from, context.colliders.dt);
            (anchor.offset, anchor.local_nose) =
                (placed.local_point(anchor.offset, false), placed.turn_in(nose));
        }
        (body.velocity, body.spin, body.tumble, body.roll) = Default::default();
        self.shot.passing.stop_boring();
        // A mine must go on sparing the owner who is still near it.
        let is_a_mine = context.kind.def.trigger_radius.is_some();
        self.shot
            .passing
            .ignored
            .retain(|it| !it.needs_watching() || (is_a_mine && it.is_passing_a_target()));
        (self.end, self.shot.anchor) = (*body, Some(anchor));
        self.shot.ground =
            GroundState { bounces: self.shot.ground.bounces, ..GroundState::default() };
        self.ride(context, buffer);
    }

    /// A host lets go when it is removed, or edited so that the shot is no longer in it.
    fn is_held(&self, anchor: &Anchor, context: &TickContext) -> bool {
        let Some(host) = context.colliders.find(anchor.host) else {
            return anchor.host.handle().is_none();
        };
        let center = anchor.position_on(host, 0.0, context);
        let half_length = context.kind.def.capsule_length().unwrap_or(0.0) / 2.0;
        let sphere = crate::colliders::Sphere {
            center,
            radius: self.sphere(context).radius.max(half_length) + 1e-3,
            ..self.sphere(context)
        };
        !host.has_changed(context.tick) || context.colliders.overlaps(host, &sphere)
    }

    /// Carries a stuck shot through the rest of the tick.
    fn ride(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        if let Some(mut anchor) = self.shot.anchor
            && let Some(host) = context.colliders.find(anchor.host)
        {
            anchor.rides =
                matches!(host.id, ColliderId::Target(_)) || host.motion.moves_in(context.tick);
            anchor.nose =
                host.placed_in(context.tick, 1.0, context.colliders.dt).turn_out(anchor.local_nose);
            let (body, dt) = (&mut self.shot.body, context.colliders.dt);
            body.position = Position::new(anchor.position_on(host, self.leg.from, context));
            let turning =
                host.turning_velocity(body.position.get(), context.tick, self.leg.from, dt);
            body.velocity =
                within_speed_limit(host.motion.chord(context.tick, dt).1 * (1.0 / dt) + turning)
                    .narrow();
            if context.kind.law.has_nose {
                body.nose = anchor.nose.narrow();
            }
            self.end =
                Body { position: Position::new(anchor.position_on(host, 1.0, context)), ..*body };
            self.shot.anchor = Some(anchor);
        }
        self.stay(context, buffer);
    }
}

impl Anchor {
    fn position_on(&self, host: &Collider, fraction: f64, context: &TickContext) -> Vector {
        let placed = host.placed_in(context.tick, fraction, context.colliders.dt);
        placed.position + placed.turn_out(self.offset)
    }
}
