//! Ricochets, and shots that go through obstacles by their thickness.

use super::{Mover, TickContext};
use crate::colliders::{Collider, Hit, Ignored, ShapeCast};
use crate::defs::{Bounce, ColliderId, Event, EventType, Response};
use crate::geometry::FarSide;
use crate::limits;
use crate::math::lesser;
use crate::sim::buffer::EventBuffer;
use crate::sim::penetration::{Line, Passage, Strike};
use crate::tolerances::{SHALLOW, game_clearance};

/// A line through one of the game's colliders.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    hit: Hit,
    line: Line,
    /// What the shot does if it does not get through.
    otherwise: Response,
    /// How many things the shot was ignoring.
    ignored: usize,
}

impl Probe {
    /// What the game is asked for the way out: the line, from its far end back.
    pub(super) fn segment<'a>(&self, standing: ShapeCast<'a>) -> ShapeCast<'a> {
        let Line { metre, length, .. } = self.line;
        ShapeCast { start: metre.at(length), end: metre.start, radius: 0.0, ..standing }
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
        let collider = context.colliders.find(hit.id);
        let shot = (&self.shot.body, self.radius(context), self.leg.from);
        let strike @ Strike { speed, closing, .. } = Strike::new(shot, (hit, collider), context);

        let bounce = self.bounce_for(Some(response), context);
        let slowest = |it: &Bounce| self.slowest_impact(hit.id, hit.normal, it, context);
        let is_gentle = closing < bounce.map_or(strike.gentlest, slowest);
        let is_shallow =
            bounce.and_then(|it| it.max_angle).map(|it| closing < speed * libm::sin(it));
        if is_gentle || is_shallow == Some(true) {
            return self.answer(hit, Some(response), context, buffer);
        }
        let otherwise = if is_shallow.is_some() { Response::End } else { response };
        let line = strike.line(hit, self.shot.passing.spent, context);
        let Some(line) = line.filter(|_| self.passes < limits::PASSES) else {
            return self.answer(hit, Some(otherwise), context, buffer);
        };
        let Some(collider) = collider else {
            let ignored = self.shot.passing.ignored.len();
            return self.probe = Some(Box::new(Probe { hit: *hit, line, otherwise, ignored }));
        };
        let way = line.passage(hit, collider, context);
        self.go_through((hit, &line, otherwise), way, context, buffer);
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
        let other = found.filter(|it| it.id != hit.id);
        if let Some(other) = other.filter(|_| ignored.len() < probe.ignored + limits::IN_THE_WAY) {
            ignored.push(Ignored::Always(other.id));
            return self.probe = Some(probe);
        }
        ignored.truncate(probe.ignored);
        if other.is_some() {
            self.record(EventType::Limit, Some(hit), context, buffer);
        }
        // We cannot tell when a shot is clear of one of the game's colliders, so all of it must pass.
        let past = (self.radius(context) + game_clearance(line.metre.start), SHALLOW);
        let way = found.filter(|it| it.id == hit.id && it.fraction > 0.0).map(|out| {
            let length = (1.0 - out.fraction) * line.length;
            match length > game_clearance(line.metre.start) {
                true => line.through_solid(
                    (hit, line.metre.start),
                    &FarSide { length, normal: out.normal, feature: 0 },
                    past,
                ),
                false => line.through_sheet(hit, past, context),
            }
        });
        self.go_through((hit, line, probe.otherwise), way, context, buffer);
    }

    fn go_through(
        &mut self,
        (hit, line, otherwise): (&Hit, &Line, Response),
        passage: Option<Passage>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let enter = |it: Passage| {
            Some((line.enter((hit, &self.shot.body), &it, &context.kind.law)?, it.cost))
        };
        let Some((inside, cost)) = passage.and_then(enter) else {
            return self.answer(hit, Some(otherwise), context, buffer);
        };
        self.record(EventType::Enter, Some(hit), context, buffer);
        self.shot.passing.spent += cost;
        self.shot.passing.go_into(inside);
        self.passes += 1;
        self.supports.clear();
        self.fly_on(context);
    }

    /// Comes out of each obstacle that it is through by now. Returns whether there was one.
    #[inline]
    pub(super) fn leave_due(&mut self, context: &TickContext, buffer: &mut EventBuffer) -> bool {
        let (now, count, law) = (self.leg.from, self.shot.passing.inside.len(), &context.kind.law);
        while let Some(place) = self.shot.passing.inside.iter().position(|it| it.due(law) <= now) {
            let inside = self.shot.passing.inside[place];
            // What moves may have strayed from the line that was measured.
            let collider = context.colliders.find(inside.id);
            let is_out = collider.is_some_and(Collider::is_still);
            if let Some(collider) = collider.filter(|it| !is_out && it.shape.is_hollow())
                && self.passes < limits::PASSES
                && let Some(later) = inside.postponed((&self.shot.body, now), collider, context)
            {
                self.shot.passing.inside[place] = later;
                continue;
            }
            let turned = self.shot.passing.turned().map(|it| it.scaled(inside.kept as f32));
            self.shot.passing.come_out(inside.id, is_out);
            let is_free = self.shot.passing.inside.is_empty();
            self.shot.body.velocity = turned.filter(|_| is_free).unwrap_or(inside.slowed());
            for other in &mut self.shot.passing.inside {
                let due = lesser(now + (other.due(law) - now) / inside.kept, limits::TICKS as f64);
                (other.until, other.velocity) = (due * law.time_scale, inside.slowed());
                other.turned = turned;
            }
            let event = self.event(EventType::Leave, Some(inside.far_side()), context);
            self.publish(Event { reach: 0.0, ..event }, context, buffer);
        }
        self.shot.passing.inside.len() < count
    }
}
