//! Ricochets, and shots that go through obstacles by their thickness.

use super::record::Touched;
use super::{Mover, TickContext};
use crate::colliders::{Hit, Ignored, ShapeCast};
use crate::contact::Twist;
use crate::defs::{Bounce, ColliderId, Event, EventType, Response, Role};
use crate::geometry::{Sweep, WayThrough};
use crate::limits;
use crate::math::{greater, lesser};
use crate::shots::Inside;
use crate::sim::buffer::EventBuffer;
use crate::tolerances::{game_clearance, gentlest, skin};

/// Most other colliders of the game's that the search for a way out looks past.
const MOST_IN_THE_WAY: usize = 16;

/// The line through an obstacle that a shot has struck.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    hit: Hit,
    /// What the shot does if it does not get through.
    otherwise: Response,
    /// From the point that it touches, and as far as it can pay for.
    line: Sweep,
    /// Against the surface.
    speed: f64,
    /// How many things the shot was ignoring.
    ignored: usize,
}

impl Probe {
    /// What the game is asked for the way out: the line, from its far end back.
    pub(super) fn segment<'a>(&self, standing: ShapeCast<'a>) -> ShapeCast<'a> {
        ShapeCast { start: self.line.at(1.0), end: self.line.start, radius: 0.0, ..standing }
    }
}

impl<const PLAIN: bool> Mover<PLAIN> {
    /// For a shot that has come to a hit, and whose kind minds the angle or the thickness: a ricochet
    /// comes first, then penetration, and then its usual response.
    #[inline(never)]
    pub(super) fn strike(
        &mut self,
        hit: &Hit,
        response: Response,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let (kind, center) = (&context.kind.def, self.shot.body.position.get());
        let (collider, dt) = (context.colliders.find(hit.id), context.colliders.dt);
        let turning =
            collider.map(|it| it.turning_velocity(center, context.tick, self.leg.from, dt));
        let velocity = Twist::of(&self.shot.body, &context.kind.law).velocity;
        let relative = velocity - hit.surface_velocity - turning.unwrap_or_default();
        let relative = if context.colliders.is_flat { relative.flat() } else { relative };
        let (speed, closing) = (relative.length(), -relative.dot(hit.normal));

        let bounce = Self::bounce_for(Some(response), context);
        let slowest = |it: &Bounce| self.slowest_impact(hit.id, hit.normal, it, context);
        let is_gentle = closing < bounce.map_or(gentlest(velocity), slowest);
        let is_shallow =
            bounce.and_then(|it| it.max_angle).map(|it| closing < speed * libm::sin(it));
        if is_gentle || is_shallow == Some(true) {
            return self.answer(hit, Some(response), context, buffer);
        }
        let otherwise = if is_shallow.is_some() { Response::End } else { response };
        let budget = kind.penetration.map(|it| it - self.shot.passing.spent).filter(|&it| it > 0.0);
        let Some(budget) =
            budget.filter(|_| hit.role == Role::Obstacle && self.passes < limits::PASSES)
        else {
            return self.answer(hit, Some(otherwise), context, buffer);
        };
        let length = lesser(
            budget / hit.material.cost_per_metre(),
            limits::THICKNESS * context.environment.units(),
        );
        let line = Sweep {
            start: center
                - hit.normal * greater(self.standing(context).solid_radius - hit.depth, 0.0),
            step: relative * (length / speed),
            radius: 2.0 * skin(center),
            any_overlap: true,
        };
        let probe =
            Probe { hit: *hit, otherwise, line, speed, ignored: self.shot.passing.ignored.len() };
        let Some(collider) = collider else { return self.probe = Some(Box::new(probe)) };
        let placed = collider.placed_in(context.tick, self.leg.from, dt);
        let start = placed.local_point(line.start, context.colliders.is_flat);
        let local = Sweep { start, step: placed.turn_in(line.step), ..line };
        let way = collider.shape.way_through(&local, placed.turn_in(hit.normal), hit.feature);
        let way = way.map(|it| WayThrough { normal: placed.turn_out(it.normal), ..it });
        self.go_through(&probe, way, context, buffer);
    }

    /// Lends its own list of obstacles to a shot that is in none, or takes that back. Most are through within a
    /// tick, and so need no memory of their own.
    #[inline(always)]
    pub(crate) fn exchange_room(&mut self) {
        if self.shot.passing.inside.is_empty() {
            std::mem::swap(&mut self.shot.passing.inside, &mut self.room);
        }
    }

    /// Whether its segment asks the game for the way out of a collider.
    pub(crate) fn is_probing(&self) -> bool {
        self.probe.is_some()
    }

    /// Takes the answer to that segment.
    #[cold]
    pub(super) fn hear_way_out(
        &mut self,
        found: Option<&Hit>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let Some(probe) = self.probe.take() else { return };
        let (Probe { hit, line, .. }, ignored) = (&*probe, &mut self.shot.passing.ignored);
        let found = found.filter(|it| matches!(it.id, ColliderId::Game(_)));
        if let Some(other) =
            found.filter(|it| it.id != hit.id && ignored.len() < probe.ignored + MOST_IN_THE_WAY)
        {
            ignored.push(Ignored::Always(other.id));
            return self.probe = Some(probe);
        }
        ignored.truncate(probe.ignored);
        let way = found.filter(|it| it.id == hit.id && it.fraction > 0.0).map(|out| {
            let (length, along) =
                ((1.0 - out.fraction) * line.step.length(), line.step.unit().unwrap_or_default());
            match length > game_clearance(line.start) {
                true => WayThrough { length, thickness: length, normal: out.normal, feature: 0 },
                false => WayThrough::sheet(hit.normal, along, 0),
            }
        });
        self.go_through(&probe, way, context, buffer);
    }

    fn go_through(
        &mut self,
        probe: &Probe,
        way: Option<WayThrough>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let Probe { hit, line, speed, .. } = probe;
        let budget = context.kind.def.penetration.unwrap_or(0.0) - self.shot.passing.spent;
        let cost = |way: &WayThrough| {
            let units = if way.length == 0.0 { context.environment.units() } else { 1.0 };
            way.thickness * units * hit.material.cost_per_metre()
        };
        let Some(way) = way.filter(|way| cost(way) < budget) else {
            return self.answer(hit, Some(probe.otherwise), context, buffer);
        };
        self.record(EventType::Enter, Some(hit), context, buffer);
        let (center, along) = (self.shot.body.position.get(), line.step.unit().unwrap_or_default());
        // Its centre must get past the far side. We cannot tell when it is clear of one of the game's
        // colliders, so there all of it must.
        let clear =
            (self.radius(context) + game_clearance(center)) / greater(way.normal.dot(along), 0.1);
        let beyond = if hit.id.handle().is_some() { line.radius } else { clear };
        let travel = (line.start - center).dot(along) + way.length * (1.0 + 1e-6) + beyond;
        let passing = &mut self.shot.passing;
        passing.spent += cost(&way);
        passing.ignored.push(Ignored::Always(hit.id));
        passing.inside.push(Inside {
            id: hit.id,
            tag: hit.tag,
            feature: way.feature,
            normal: way.normal,
            until: self.leg.from + travel / (speed * context.kind.law.dt),
            kept: greater((1.0 - cost(&way) / budget).sqrt(), 1e-6),
        });
        self.passes += 1;
        self.supports.clear();
        self.fly_on(context);
    }

    /// Makes the rest of the tick a straight line, as the thickness was measured along one.
    #[cold]
    pub(super) fn bore(&mut self, context: &TickContext) {
        let (law, body) = (&context.kind.law, &self.shot.body);
        let travel = Twist::of(body, law).velocity * ((1.0 - self.leg.from) * law.dt);
        self.end.position = crate::flight::Position::new(body.position.get() + travel);
        self.end.velocity = body.velocity;
    }

    /// Comes out of each obstacle that it is through by now. Returns whether there was one.
    #[inline]
    pub(super) fn leave_due(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> bool {
        let (now, count) = (self.leg.from, self.shot.passing.inside.len());
        while let Some(index) = self.shot.passing.inside.iter().position(|it| it.until <= now) {
            let Inside { id, tag, feature, normal, kept, .. } = self.shot.passing.come_out(index);
            self.shot.body.velocity = self.shot.body.velocity.scaled(kept as f32);
            for other in &mut self.shot.passing.inside {
                other.until = lesser(now + (other.until - now) / kept, limits::TICKS as f64);
            }
            let event =
                self.event(EventType::Leave, Some(Touched { id, tag, normal, feature }), context);
            self.publish(Event { reach: 0.0, ..event }, context, buffer);
        }
        self.shot.passing.inside.len() < count
    }
}
