//! What a shot does when it touches something.

use super::{Passage, Stage};
use crate::colliders::{Hit, Ignored};
use crate::flight::Position;
use crate::math::Vector;
use crate::tolerances::{SINKING, skin};
use crate::world::journal::Journal;
use crate::{ColliderId, EventType, Response, Role, limits};

impl Passage {
    pub(super) fn touch(&mut self, hit: &Hit, stage: &Stage, journal: &mut Journal) {
        let response = (hit.role != Role::Sensor).then(|| self.response_to(hit, stage));
        let bounce = stage.kind.def.bounce.as_ref().filter(|_| response == Some(Response::Bounce));
        let may_aim = self.waiting.is_none() && self.passes < limits::PASSES;
        if bounce.is_some_and(|bounce| may_aim && self.aim_along_arc(hit, bounce, stage)) {
            self.passes += 1;
            return;
        }
        self.advance(self.leg.at(hit.share), stage, journal);
        match (response, bounce) {
            (_, Some(_)) if self.waiting.is_some() => self.meet_waiting(hit, stage, journal),
            (_, Some(bounce)) => {
                self.contacts += 1;
                self.rebound(hit, bounce, stage, journal);
                if self.fate.is_none() && self.contacts >= limits::CONTACTS {
                    self.record(EventType::Limit, Some(hit), stage, journal);
                    self.wait_out(hit.surface_velocity, stage, journal);
                }
            }
            (None | Some(Response::Pierce), _) => self.pass(hit, stage, journal),
            (Some(Response::Stick), _) => {
                self.contacts += 1;
                self.stick(hit, stage, journal);
            }
            _ => self.end_with(EventType::Hit, Some(hit), stage, journal),
        }
    }

    /// Spends one of the shot's pierces where a target would stop it.
    fn response_to(&mut self, hit: &Hit, stage: &Stage) -> Response {
        let response = stage.usual_response(hit);
        let would_stop =
            hit.role == Role::Target && matches!(response, Response::End | Response::Stick);
        if would_stop && self.shot.passing.pierced < stage.kind.def.pierce {
            self.shot.passing.pierced += 1;
            return Response::Pierce;
        }
        response
    }

    /// Goes through a sensor, or through what it pierces.
    fn pass(&mut self, hit: &Hit, stage: &Stage, journal: &mut Journal) {
        self.passes += 1;
        if hit.role == Role::Sensor {
            self.record(EventType::Sense, Some(hit), stage, journal);
            // Sensors that are gone are forgotten only here, where no cache decides whether we look.
            let is_gone =
                |id: ColliderId| id.handle().is_some() && stage.colliders.find(id).is_none();
            let ignored = &mut self.shot.passing.ignored;
            ignored.retain(|it| !matches!(*it, Ignored::Always(id) if is_gone(id)));
            ignored.push(Ignored::Always(hit.id));
        } else {
            self.record(EventType::Hit, Some(hit), stage, journal);
            self.forget_cleared(stage);
            self.shot.passing.ignored.push(Ignored::passing(hit.id, hit.body));
            if stage.colliders.find(hit.id).is_some_and(|it| it.shape.has_parts()) {
                self.resume(stage);
            }
        }
        if self.passes >= limits::PASSES {
            self.record(EventType::Limit, Some(hit), stage, journal);
            self.wait_out(Vector::ZERO, stage, journal);
        }
    }

    /// Only rounding brings a shot to a surface that it goes along with. Any other stops it.
    fn meet_waiting(&mut self, hit: &Hit, stage: &Stage, journal: &mut Journal) {
        let strays =
            |velocity: Vector| (hit.surface_velocity - velocity).length() * stage.kind.law.dt;
        let rounding = SINKING * skin(self.shot.body.position.get());
        self.passes += 1;
        if self.waiting.is_some_and(|it| strays(it) <= rounding) && hit.id.handle().is_some() {
            self.shot.passing.ignored.push(Ignored::Carrier(hit.id));
        } else {
            self.wait_out(Vector::ZERO, stage, journal);
        }
    }

    /// For the rest of the tick the shot only goes along with a surface of this velocity, which
    /// would otherwise pass through it.
    pub(super) fn wait_out(&mut self, velocity: Vector, stage: &Stage, journal: &mut Journal) {
        (self.end, self.waiting, self.arc) = (self.shot.body, Some(velocity), None);
        if velocity != Vector::ZERO {
            let travel = velocity * ((1.0 - self.leg.from) * stage.kind.law.dt);
            self.end.position = Position::new(self.end.position.get() + travel);
        }
        self.find_ending(stage);
        if velocity == Vector::ZERO {
            self.finish(stage, journal);
        }
    }
}
