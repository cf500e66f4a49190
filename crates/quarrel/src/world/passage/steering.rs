//! What steering leaves to the scalar path: fuses, arrivals, new stages and new goals.

use super::record::Touched;
use super::{Passage, Stage};
use crate::colliders::{Collider, Hit, Ignored, Sphere};
use crate::math::{Vector, greater};
use crate::steer::{Due, Pilot, Ray, Track};
use crate::world::journal::Journal;
use crate::{ColliderId, Event, EventType, Lost, Role};

impl Passage {
    /// What the vector pass does for a shot of the world.
    pub(super) fn steer(&mut self, pilot: &Pilot, stage: &Stage) {
        let (law, shot) = (&stage.kind.law, &mut self.shot);
        if Pilot::is_frozen(law) {
            return;
        }
        let sighting = shot.orders.track.sighting(stage.colliders, stage.tick);
        let (state, goal) = ((&mut shot.body, &mut shot.helm), (sighting.table(), &[0][..]));
        if pilot.only_homes() {
            pilot.steer::<f32, true>(law, state, goal, shot.delay);
        } else {
            pilot.steer::<f32, false>(law, state, goal, shot.delay);
        }
    }

    /// Starts the tick of a stuck shot: its clock and its fuse run on, but nothing moves it.
    pub(super) fn run_fuse(&mut self, stage: &Stage, journal: &mut Journal) {
        let Some(pilot) = stage.kind.pilot.as_ref().filter(|_| self.shot.orders.has_fuse) else {
            return;
        };
        if self.shot.orders.is_unannounced {
            self.announce(stage, journal);
        }
        let body = self.shot.body;
        self.steer(pilot, stage);
        self.shot.body = body;
        // The pilot's quick test does not know how the host will move.
        let helm = &mut self.shot.helm;
        if pilot.burst_distance(pilot.plan(helm), helm) > 0.0 && !Pilot::is_frozen(&stage.kind.law)
        {
            helm.make_due(Due::Fuse);
        }
    }

    /// A seeker that passes through its goal looks for another.
    pub(super) fn seek_past(&mut self, hit: &Hit, pilot: &Pilot, stage: &Stage) {
        if pilot.lost != Lost::Nearest || hit.id.target().is_none() {
            return;
        }
        let pierced = Ignored::passing(hit.id, hit.body);
        self.shot.orders.pierced = Some(pierced);
        let goal = self.shot.orders.track.target().and_then(|it| stage.colliders.find(it.into()));
        if goal.is_some_and(|goal| pierced.covers(goal.id, goal.body)) {
            self.shot.helm.make_due(Due::NewGoal);
        }
    }

    /// Tells of the stage that the shot is in.
    pub(super) fn announce(&mut self, stage: &Stage, journal: &mut Journal) {
        self.shot.orders.is_unannounced = false;
        let event = self.event(EventType::Stage, None, stage);
        self.publish(Event { other_tag: self.shot.helm.stage as u64, ..event }, stage, journal);
    }

    /// Ends the leg where the shot bursts, if it does so before anything else ends it.
    pub(super) fn find_burst(&mut self, pilot: &Pilot, stage: &Stage) {
        let share = if self.shot.orders.must_burst { Some(0.0) } else { self.fuse(pilot, stage) };
        let Some(to) = share.map(|share| self.leg.from + (1.0 - self.leg.from) * share) else {
            return;
        };
        if to <= self.leg.to {
            (self.leg.to, self.leg.ending) = (to, Some(EventType::Burst));
        }
    }

    /// The share of the leg after which the shot is within its burst distance of its goal.
    fn fuse(&self, pilot: &Pilot, stage: &Stage) -> Option<f64> {
        let helm = Some(&self.shot.helm).filter(|helm| helm.is_due(Due::Fuse))?;
        let distance = f64::from(pilot.burst_distance(pilot.plan(helm), helm));
        let (goal, travel) = self.shot.orders.track.chord(stage.colliders, stage.tick)?;
        let start = in_world(self.shot.body.position.get() - goal - travel * self.leg.from, stage);
        let step = in_world(self.end.position.get() - goal - travel, stage) - start;
        let (outside, closing) = (start.length_squared() - distance * distance, -start.dot(step));
        if outside <= 0.0 {
            return Some(0.0);
        }
        let room = step.length_squared() * distance * distance - start.cross(step).length_squared();
        let share = outside / (closing + greater(room, 0.0).sqrt());
        (closing > 0.0 && room >= 0.0 && share <= 1.0).then_some(share)
    }

    /// The event that ends a steering shot, its other party, and whether the shot is a dud.
    pub(super) fn steered_ending(
        &self,
        (event_type, other): (EventType, Option<Touched>),
        pilot: &Pilot,
        stage: &Stage,
        journal: &mut Journal,
    ) -> (EventType, Option<Touched>, bool) {
        let (helm, orders) = (&self.shot.helm, &self.shot.orders);
        let plan = pilot.plan(helm);
        match event_type {
            EventType::Hit if plan.armed() == Some(true) => (EventType::Burst, other, false),
            EventType::Burst if orders.must_burst => (event_type, None, false),
            EventType::Burst => {
                // A point may stand for a target that the game tracks by itself.
                let radius = pilot.burst_distance(plan, helm).into();
                let nearest = || {
                    let (sphere, caught) =
                        (Sphere { radius, ..self.sphere(stage) }, &mut journal.caught);
                    stage.broad.targets_in(stage.colliders, &sphere, stage.kind.def.hits, caught);
                    caught.first().map(Touched::from)
                };
                (event_type, self.goal_target(stage).or_else(nearest), false)
            }
            _ => (event_type, other, plan.armed() == Some(false)),
        }
    }

    fn goal_target(&self, stage: &Stage) -> Option<Touched> {
        let target = stage.colliders.find(self.shot.orders.track.target()?.into())?;
        let normal = (-self.offset_of(target, stage)).unit().unwrap_or(Vector::ZERO);
        Some(Touched { id: target.id, tag: target.tag, normal })
    }

    fn offset_of(&self, target: &Collider, stage: &Stage) -> Vector {
        let place = target.position_in(stage.tick, self.leg.from, stage.colliders.dt);
        in_world(place - self.shot.body.position.get(), stage)
    }

    /// Sees to what is due at the end of the tick, and returns whether the shot lives on.
    pub(super) fn review(&mut self, stage: &Stage, journal: &mut Journal) -> bool {
        let (Some(pilot), helm) = (&stage.kind.pilot, self.shot.helm) else { return true };
        if helm.is_due(Due::Arrival) {
            let goal = self.goal_target(stage).map(|it| Touched { normal: Vector::ZERO, ..it });
            self.publish(self.event(EventType::Arrive, goal, stage), stage, journal);
        }
        if helm.is_due(Due::NewGoal) {
            let nearest = (pilot.lost == Lost::Nearest).then(|| self.nearest_target(pilot, stage));
            self.shot.follow(nearest.flatten().unwrap_or_default(), pilot);
        }
        let mut is_over = helm.is_due(Due::StageEnd);
        while is_over {
            if !self.shot.next_stage(pilot) {
                self.end_with(EventType::Burst, None, stage, journal);
                return false;
            }
            self.announce(stage, journal);
            is_over = self.shot.helm.time_limit == 0.0;
        }
        true
    }

    /// Of those that it could hit, does not spare and has in view; the first of several equally near.
    fn nearest_target(&self, pilot: &Pilot, stage: &Stage) -> Option<Track> {
        let (shot, view) = (&self.shot, pilot.plan(&self.shot.helm).view());
        let heading = Ray::of(shot.body.velocity).unit.widen();
        let spared =
            shot.passing.ignored.iter().chain(&shot.orders.owner).chain(&shot.orders.pierced);
        let candidates = stage.colliders.iter().filter_map(|it| {
            let ColliderId::Target(target) = it.id else { return None };
            let is_fair = it.role == Role::Target
                && it.layers & stage.kind.def.hits != 0
                && !spared.clone().any(|spared| spared.covers(it.id, it.body));
            let offset = is_fair.then(|| self.offset_of(it, stage))?;
            let distance = offset.length();
            let is_seen =
                view.is_none_or(|least| offset.dot(heading) >= distance * f64::from(least));
            is_seen.then_some((distance, target))
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| Track::Target(target))
    }
}

/// In a 2D world z plays no part.
fn in_world(offset: Vector, stage: &Stage) -> Vector {
    if stage.colliders.is_flat { offset.flat() } else { offset }
}
