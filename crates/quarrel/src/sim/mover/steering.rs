//! What steering leaves to the scalar path: fuses, arrivals, new stages and new goals.

use super::record::Touched;
use super::{Mover, TickContext};
use crate::colliders::{Collider, Hit, Ignored, Lookup};
use crate::defs::{Event, EventType, Lost};
use crate::math::{Vector, greater};
use crate::sim::buffer::EventBuffer;
use crate::steer::{Due, Pilot, Polar, Track};

impl<const PLAIN: bool> Mover<PLAIN> {
    /// What the vector pass does for a shot of the world.
    pub(super) fn steer(&mut self, pilot: &Pilot, context: &TickContext) {
        let local = self.local(self.shot.body.velocity, context);
        let (law, shot) = (&context.kind.law, &mut self.shot);
        if Pilot::is_frozen(law) {
            return;
        }
        let target_sample = shot.orders.track.target_sample(context.colliders, context.tick);
        let (state, goal) =
            ((&mut shot.body, &mut shot.steering), (target_sample.table(), &[0][..]));
        if pilot.only_homes() {
            pilot.steer::<f32, true>((law, None), state, goal, shot.delay);
        } else {
            pilot.steer::<f32, false>((law, local.as_ref()), state, goal, shot.delay);
        }
    }

    /// Starts the tick of a stuck shot: its clock and its fuse run on, but nothing moves it.
    pub(super) fn run_fuse(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        let Some(pilot) = context.kind.pilot.as_ref().filter(|_| self.shot.orders.has_fuse) else {
            return;
        };
        if self.shot.orders.is_unannounced {
            self.announce(context, buffer);
        }
        let body = self.shot.body;
        self.steer(pilot, context);
        self.shot.body = body;
        // The pilot's quick test does not know how the host will move.
        let steering = &mut self.shot.steering;
        if pilot.burst_distance(pilot.plan(steering), steering) > 0.0
            && !Pilot::is_frozen(&context.kind.law)
        {
            steering.make_due(Due::Fuse);
        }
    }

    /// A seeker that passes through its goal looks for another.
    pub(super) fn seek_past(&mut self, hit: &Hit, pilot: &Pilot, context: &TickContext) {
        if pilot.lost != Lost::Nearest || hit.id.target().is_none() {
            return;
        }
        let pierced = Ignored::passing(hit.id, hit.body);
        self.shot.orders.pierced = Some(pierced);
        let goal = self.shot.orders.track.target().and_then(|it| context.colliders.find(it.into()));
        if goal.is_some_and(|goal| pierced.covers(goal)) {
            self.shot.steering.make_due(Due::NewGoal);
        }
    }

    /// Emits an event for the stage that the shot is in.
    pub(super) fn announce(&mut self, context: &TickContext, buffer: &mut EventBuffer) {
        self.shot.orders.is_unannounced = false;
        let event = self.event(EventType::Stage, None, context);
        self.publish(
            Event { other_tag: self.shot.steering.stage as u64, ..event },
            context,
            buffer,
        );
    }

    /// Ends the leg where the shot bursts, if it does so before anything else ends it.
    pub(super) fn find_burst(&mut self, pilot: &Pilot, context: &TickContext) {
        let fraction =
            if self.shot.orders.must_burst { Some(0.0) } else { self.fuse(pilot, context) };
        let Some(to) = fraction.map(|fraction| self.leg.from + (1.0 - self.leg.from) * fraction)
        else {
            return;
        };
        if to <= self.leg.to {
            (self.leg.to, self.leg.ending) = (to, Some(EventType::Burst));
        }
    }

    /// The fraction of the leg after which the shot is within its burst distance of its goal.
    fn fuse(&self, pilot: &Pilot, context: &TickContext) -> Option<f64> {
        let steering = Some(&self.shot.steering).filter(|steering| steering.is_due(Due::Fuse))?;
        let distance = f64::from(pilot.burst_distance(pilot.plan(steering), steering));
        let (goal, travel) = self.shot.orders.track.chord(context.colliders, context.tick)?;
        let start =
            in_world(self.shot.body.position.get() - goal - travel * self.leg.from, context);
        let step = in_world(self.end.position.get() - goal - travel, context) - start;
        let (outside, closing) = (start.length_squared() - distance * distance, -start.dot(step));
        if outside <= 0.0 {
            return Some(0.0);
        }
        let room = step.length_squared() * distance * distance - start.cross(step).length_squared();
        let fraction = outside / (closing + greater(room, 0.0).sqrt());
        (closing > 0.0 && room >= 0.0 && fraction <= 1.0).then_some(fraction)
    }

    /// The event that ends a steering shot, its other party, and whether the shot is a dud.
    pub(super) fn steered_ending(
        &self,
        (event_type, other): (EventType, Option<Touched>),
        pilot: &Pilot,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) -> (EventType, Option<Touched>, bool) {
        let (steering, orders) = (&self.shot.steering, &self.shot.orders);
        let plan = pilot.plan(steering);
        match event_type {
            EventType::Hit if plan.armed() == Some(true) => (EventType::Burst, other, false),
            EventType::Burst if orders.must_burst => (event_type, None, false),
            EventType::Burst => {
                // A point may stand for a target that the game tracks by itself.
                let radius = pilot.burst_distance(plan, steering).into();
                let nearest = || {
                    let lookup = Lookup {
                        count: 1,
                        ..self.lookup(radius, self.footprint(context).hits, context)
                    };
                    let found = context.level().nearby(&lookup, &|_, _| true, &mut buffer.nearby);
                    found.first().map(Touched::from)
                };
                (event_type, self.goal_target(context).or_else(nearest), false)
            }
            _ => (event_type, other, plan.armed() == Some(false)),
        }
    }

    fn goal_target(&self, context: &TickContext) -> Option<Touched> {
        let target = context.colliders.find(self.shot.orders.track.target()?.into())?;
        let normal = (-self.offset_of(target, context)).unit().unwrap_or(Vector::ZERO);
        Some(Touched { id: target.id, tag: target.tag, normal, feature: 0 })
    }

    fn offset_of(&self, target: &Collider, context: &TickContext) -> Vector {
        let place = target.position_in(context.tick, self.leg.from, context.colliders.dt);
        in_world(place - self.shot.body.position.get(), context)
    }

    /// Sees to what is due at the end of the tick, and returns whether the shot lives on.
    pub(super) fn review(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> bool {
        let (Some(pilot), steering) = (&context.kind.pilot, self.shot.steering) else {
            return true;
        };
        if steering.is_due(Due::Arrival) {
            let goal = self.goal_target(context).map(|it| Touched { normal: Vector::ZERO, ..it });
            self.publish(self.event(EventType::Arrive, goal, context), context, buffer);
        }
        if steering.is_due(Due::NewGoal) {
            let nearest =
                (pilot.lost == Lost::Nearest).then(|| self.nearest_target(pilot, context, buffer));
            self.shot.follow(nearest.flatten().unwrap_or_default(), pilot);
        }
        let mut is_over = steering.is_due(Due::StageEnd);
        while is_over {
            if !self.shot.next_stage(pilot) {
                self.end_with(EventType::Burst, None, context, buffer);
                return false;
            }
            self.announce(context, buffer);
            is_over = self.shot.steering.time_limit == 0.0;
        }
        true
    }

    /// Of those that it could hit, does not spare and has in view; the first of several equally near.
    fn nearest_target(
        &self,
        pilot: &Pilot,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) -> Option<Track> {
        let (shot, kind) = (&self.shot, &context.kind.def);
        let heading = Polar::of(shot.body.velocity).unit.widen();
        let lookup = Lookup {
            count: 1,
            cone: pilot.plan(&shot.steering).view().map(|least| (heading, least.into())),
            sight: kind.seek_sight,
            ..self.lookup(
                kind.seek_range.unwrap_or(f64::INFINITY),
                self.footprint(context).hits,
                context,
            )
        };
        let spared =
            shot.passing.ignored.iter().chain(&shot.orders.owner).chain(&shot.orders.pierced);
        let is_fair = |it: &Collider, _: &_| !spared.clone().any(|spared| spared.covers(it));
        let found = context.level().nearby(&lookup, &is_fair, &mut buffer.nearby);
        found.first().map(|near| Track::Target(near.target))
    }
}

/// In a 2D world z plays no part.
fn in_world(offset: Vector, context: &TickContext) -> Vector {
    if context.colliders.is_flat { offset.flat() } else { offset }
}
