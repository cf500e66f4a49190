//! Shots that do not fly: those that lie on something, and those that are stuck in it.

use super::record::Touched;
use super::{Fate, Passage, Stage};
use crate::colliders::{Cast, Collider, Hit};
use crate::contact::{Surface, within_speed_limit};
use crate::flight::{Body, Position};
use crate::math::{V3, Vector};
use crate::tolerances::settling;
use crate::world::flier::{Anchor, Footing};
use crate::world::journal::Journal;
use crate::{Bounce, ColliderId, EventType, Response};

impl Passage {
    /// Starts the tick of a resting or stuck shot, and ends it too unless the shot is set free.
    pub(crate) fn begin_at_rest(&mut self, stage: &Stage, journal: &mut Journal) {
        self.end = self.shot.body;
        match self.shot.anchor {
            Some(anchor) if self.is_held(&anchor, stage) => {
                self.run_fuse(stage, journal);
                self.ride(stage, journal)
            }
            Some(_) => {
                self.shot.anchor = None;
                self.begin(None, stage);
            }
            None => {
                self.was_resting = true;
                if self.is_disturbed(stage) {
                    self.shot.footing.is_sliding = true;
                    self.begin(None, stage)
                } else {
                    self.stay(stage, journal)
                }
            }
        }
    }

    /// Whether it has lost a support, or something is coming to touch it.
    fn is_disturbed(&mut self, stage: &Stage) -> bool {
        let has_changed = |id: &ColliderId| match stage.colliders.find(*id) {
            Some(support) => {
                support.changed_in == stage.tick || support.motion.moves_in(stage.tick)
            }
            None => id.handle().is_some(),
        };
        self.forget_cleared(stage);
        let cast = Cast { is_resting: true, to: 1.0, ..self.standing(stage) };
        stage.has_new_wind
            || self.shot.footing.supports.iter().flatten().any(has_changed)
            || stage.broad.cast(stage.colliders, &cast).is_some()
    }

    fn stay(&mut self, stage: &Stage, journal: &mut Journal) {
        self.find_ending(stage);
        // A report counts only the time in which the shot moves by itself.
        let report = self.shot.report.take();
        self.advance(self.leg.to, stage, journal);
        self.shot.report = report;
        if self.run_out(stage, journal)
            && (self.shot.helm.due == 0.0 || self.review(stage, journal))
        {
            self.close(Fate::Resting, stage);
        }
    }

    #[inline]
    pub(super) fn try_to_rest(&mut self, stage: &Stage, journal: &mut Journal) -> bool {
        let (Some(bounce), law) = (&stage.kind.def.bounce, &stage.kind.law) else { return false };
        let steers =
            stage.kind.pilot.as_ref().is_some_and(|it| !it.plan(&self.shot.helm).is_idle());
        if steers || self.shot.body.velocity.length_squared() >= bounce.rest_speed_squared() {
            return false;
        }
        let mut standing = Body { velocity: V3::default(), ..self.shot.body };
        let mut pulled = standing;
        law.fly::<f32, false>(&mut pulled, &law.tick);
        // While its time stands still nothing pulls on a shot, but it will again.
        let is_frozen = law.time_scale == 0.0 && !self.was_resting;
        if is_frozen || !self.is_held_against(pulled.velocity.widen(), bounce, stage) {
            return false;
        }
        if !self.was_resting {
            let support = self.supports.by_load().next().map(|it| Touched {
                id: it.id,
                tag: it.tag,
                normal: it.normal,
            });
            self.publish(self.event(EventType::Rest, support, stage), stage, journal);
        }
        (standing.spin, standing.tumble, standing.roll) = Default::default();
        self.shot.body = standing;
        true
    }

    /// Whether its supports keep a standing shot where it is, with what it would come to at once.
    fn is_held_against(&mut self, pull: Vector, bounce: &Bounce, stage: &Stage) -> bool {
        let (here, radius, mut supports) =
            (self.standing(stage), stage.kind.radius(), self.supports.clone());
        while let Some(creep) = supports.creep(bounce, radius, pull) {
            let count = supports.surfaces().len();
            if let Some(way) = creep.unit().filter(|_| count > 0) {
                let probe = Cast { end: here.start + way * settling(here.start), ..here };
                let hit = stage.broad.cast(stage.colliders, &probe);
                if let Some(hit) = hit.filter(|it| stage.usual_response(it) == Response::Bounce) {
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

    pub(super) fn stick(&mut self, hit: &Hit, stage: &Stage, journal: &mut Journal) {
        self.record(EventType::Stick, Some(hit), stage, journal);
        let body = &mut self.shot.body;
        let nose = body.nose.widen().unit().or(body.velocity.widen().unit()).unwrap_or(-hit.normal);
        let mut anchor = Anchor {
            host: hit.id,
            offset: body.position.get(),
            local_nose: nose,
            nose,
            rides: false,
        };
        if let Some(host) = stage.colliders.find(hit.id) {
            anchor.offset = host.turn_in(
                anchor.offset - host.position_in(stage.tick, self.leg.from, stage.colliders.dt),
                false,
            );
            anchor.local_nose = host.turn_in(nose, false);
        }
        (body.velocity, body.spin, body.tumble, body.roll) = Default::default();
        self.shot.passing.ignored.retain(|ignored| !ignored.needs_watching());
        (self.end, self.shot.anchor) = (*body, Some(anchor));
        self.shot.footing = Footing { bounces: self.shot.footing.bounces, ..Footing::default() };
        self.ride(stage, journal);
    }

    /// A host lets go when it is removed, or edited so that the shot is no longer in it.
    fn is_held(&self, anchor: &Anchor, stage: &Stage) -> bool {
        let Some(host) = stage.colliders.find(anchor.host) else {
            return anchor.host.handle().is_none();
        };
        let center = anchor.position_on(host, 0.0, stage);
        let sphere = crate::colliders::Sphere {
            center,
            radius: self.sphere(stage).radius + 1e-3,
            ..self.sphere(stage)
        };
        host.changed_in != stage.tick || stage.colliders.overlap(host, &sphere).is_some()
    }

    /// Carries a stuck shot through the rest of the tick.
    fn ride(&mut self, stage: &Stage, journal: &mut Journal) {
        if let Some(mut anchor) = self.shot.anchor
            && let Some(host) = stage.colliders.find(anchor.host)
        {
            anchor.rides =
                matches!(host.id, ColliderId::Target(_)) || host.motion.moves_in(stage.tick);
            anchor.nose = host.turn_out(anchor.local_nose);
            let (body, dt) = (&mut self.shot.body, stage.colliders.dt);
            body.position = Position::new(anchor.position_on(host, self.leg.from, stage));
            body.velocity =
                within_speed_limit(host.motion.chord(stage.tick, dt).1 * (1.0 / dt)).narrow();
            if stage.kind.law.has_nose {
                body.nose = anchor.nose.narrow();
            }
            self.end =
                Body { position: Position::new(anchor.position_on(host, 1.0, stage)), ..*body };
            self.shot.anchor = Some(anchor);
        }
        self.stay(stage, journal);
    }
}

impl Anchor {
    fn position_on(&self, host: &Collider, share: f64, stage: &Stage) -> Vector {
        host.position_in(stage.tick, share, stage.colliders.dt) + host.turn_out(self.offset)
    }
}
