//! What a shot does when it touches something.

use super::{Passage, Stage};
use crate::colliders::{Hit, Ignored};
use crate::contact::{Surface, within_speed_limit};
use crate::flight::Position;
use crate::math::{greater, lesser};
use crate::world::flier::Footing;
use crate::world::journal::Journal;
use crate::{Bounce, ColliderId, EventType, Response, Role, limits};

/// A sliding shot that meets a surface within this cosine of its last one slides on to it.
const SAME_SLOPE: f64 = 0.85;
/// Seconds that a sliding shot may be airborne, as over a crest, and still land without a bounce.
const HOP: f64 = 0.1;
/// Metres a second. A slower contact is rounding, whatever the kind's rest speed.
const GENTLEST: f64 = 1e-4;

impl Passage {
    pub(super) fn touch(&mut self, hit: &Hit, stage: &Stage, journal: &mut Journal) {
        let shrinkage = self.shrinkage(self.shot.body.position.get());
        self.advance(self.leg.at(hit.share), stage, journal);
        self.contacts += 1;
        if hit.role == Role::Sensor {
            self.record(EventType::Sense, Some(hit), stage, journal);
            // Sensors that are gone are forgotten only here, where no cache decides whether we look.
            let is_gone =
                |id: ColliderId| id.handle().is_some() && stage.colliders.find(id).is_none();
            self.shot
                .passing
                .ignored
                .retain(|it| !matches!(*it, Ignored::Always(id) if is_gone(id)));
            self.shot.passing.ignored.push(Ignored::Always(hit.id));
        } else {
            match (self.response_to(hit, stage), &stage.kind.def.bounce) {
                (Response::Bounce, Some(bounce)) => {
                    self.rebound(hit, shrinkage, bounce, stage, journal)
                }
                (Response::Pierce, _) => self.pierce(hit, stage, journal),
                (Response::Stick, _) => self.stick(hit, stage, journal),
                _ => self.end_with(EventType::Hit, Some(hit), stage, journal),
            }
        }
        if self.fate.is_none() && self.contacts >= limits::CONTACTS {
            self.record(EventType::Limit, Some(hit), stage, journal);
            self.end = self.shot.body;
            self.find_ending(stage);
            self.finish(stage, journal);
        }
    }

    /// Spends one of the shot's pierces where a target would stop it.
    fn response_to(&mut self, hit: &Hit, stage: &Stage) -> Response {
        let kind = &stage.kind.def;
        let usual = if hit.role == Role::Obstacle { Response::Bounce } else { Response::End };
        let response = kind.responses.to(hit.layers & kind.hits).unwrap_or(usual);
        let would_stop =
            hit.role == Role::Target && matches!(response, Response::End | Response::Stick);
        if would_stop && self.shot.passing.pierced < kind.pierce {
            self.shot.passing.pierced += 1;
            return Response::Pierce;
        }
        response
    }

    fn pierce(&mut self, hit: &Hit, stage: &Stage, journal: &mut Journal) {
        self.record(EventType::Hit, Some(hit), stage, journal);
        self.forget_cleared(stage);
        self.shot.passing.ignored.push(Ignored::passing(hit.id, hit.body));
    }

    fn rebound(
        &mut self,
        hit: &Hit,
        shrinkage: f64,
        bounce: &Bounce,
        stage: &Stage,
        journal: &mut Journal,
    ) {
        let friction = bounce.friction * hit.finish.friction_scale;
        let surface = Surface {
            id: hit.id,
            tag: hit.tag,
            normal: hit.normal,
            velocity: hit.surface_velocity,
            friction,
        };
        let closing = (surface.velocity - self.shot.body.velocity.widen()).dot(surface.normal);
        let slowest = greater(bounce.rest_speed, GENTLEST);
        let is_impact = closing >= slowest && !self.slides_on_to(&surface, stage);
        if is_impact {
            if bounce.limit.is_some_and(|limit| self.shot.footing.bounces >= limit) {
                return self.end_with(EventType::Hit, Some(hit), stage, journal);
            }
            self.record(EventType::Bounce, Some(hit), stage, journal);
            self.shot.footing.bounces = self.shot.footing.bounces.saturating_add(1);
            self.was_resting = false;
        }
        let rebound = closing * lesser(bounce.restitution * hit.finish.restitution_scale, 1.0);
        let settles = !is_impact || rebound < slowest;
        let body = &mut self.shot.body;
        if closing > 0.0 {
            bounce.push_off(
                body,
                stage.kind.radius(),
                &surface,
                if settles { closing } else { closing + rebound },
            );
            // On a game's colliders a ball rolls in tiny hops, and is pressed as it lands.
            if !is_impact && matches!(hit.id, ColliderId::Game(_)) {
                bounce.resist_rolling(body, &surface, closing);
            }
            body.velocity =
                stage.kind.law.capped(within_speed_limit(body.velocity.widen()).narrow());
        }
        body.position =
            Position::new(body.position.get() + surface.normal * (hit.depth + shrinkage));
        self.forget_cleared(stage);
        if settles {
            self.supports.add(surface);
            // A shot that was buried may have been pushed into something else, so it goes on.
            if hit.depth < 1e-3 && self.leg.ending.is_none() && self.try_to_rest(stage, journal) {
                // It stands for the rest of the tick, in which something may still come to it.
                (self.end, self.was_resting) = (self.shot.body, true);
                return self.find_ending(stage);
            }
        }
        self.fly_on(stage);
    }

    fn slides_on_to(&self, surface: &Surface, stage: &Stage) -> bool {
        let Footing { normal, carried_in, .. } = self.shot.footing;
        let airborne =
            stage.tick.saturating_sub(carried_in + 1) as f64 * f64::from(stage.kind.law.tick.dt);
        airborne <= HOP && normal.widen().dot(surface.normal) > SAME_SLOPE
    }
}
