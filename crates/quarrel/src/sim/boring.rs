//! The short way through a tick for a shot that only goes through still obstacles, and perhaps ends at one.
//! It gives what a [`Mover`](super::Mover) would, from the same laws.

use arrayvec::ArrayVec;

use super::block::{Block, Rows};
use super::inside::bored;
use super::mover::{Fate, Leg, TickContext, Touched};
use super::penetration::Strike;
use super::resolve::Resolver;
use crate::colliders::{Collider, Ignored, ShapeCast};
use crate::defs::{ColliderId, Event, EventType, Response, Upgrades};
use crate::flight::Body;
use crate::geometry::Touch;
use crate::math::lesser;
use crate::shots::{Cells, CellsMut, Inside, LIFE, Passing, signed};

/// A shot's events, held back until it is sure that it needs no mover. Four walls are two each.
pub(super) type HeldEvents = ArrayVec<Event, 9>;

struct Borer<'a> {
    /// At the start of the leg, and at the end of the tick if it touches nothing more.
    bodies: [Body; 2],
    leg: Leg,
    life: f32,
    spent: f64,
    passing: &'a mut Passing,
    /// With all that is the same in each of its events.
    blank: Event,
    events: &'a mut HeldEvents,
}

impl Resolver<'_, '_> {
    /// For a row that needs no attention, whose kind [bores](crate::shots::KindRules::bores), and whose move has
    /// this first touch. With `None` it is as it was.
    #[inline(never)]
    pub(super) fn bore(
        &mut self,
        row: usize,
        first: &Option<(Touch, u32)>,
        events: &mut HeldEvents,
        context: &TickContext,
    ) -> Option<Fate> {
        let ((shot, tag), before) = (self.id_and_tag(row), self.strip.before(row));
        let Block { layout, columns, cold, sleep, .. } = &mut *self.block;
        let mut cells = Rows { columns, first: self.strip.rows.start + row, lanes: 0.0 };
        let owner = cold.owners().get(cells.first).copied().flatten();
        let passing = cold.only_passing(cells.first)?;
        events.clear();
        let mut borer = Borer {
            bodies: [layout.read_moving::<true>(&before), layout.read_moving::<true>(&cells)],
            leg: Leg::WHOLE,
            life: before.get(LIFE),
            spent: passing.spent,
            passing,
            blank: Event { shot, tag, owner, ..context.blank_event() },
            events,
        };
        let fate = borer.fly(*first, context)?;
        if fate == Fate::Flying {
            borer.passing.spent = borer.spent;
            layout.write_moving::<true>(&borer.bodies[1], &mut cells);
            cells.set(
                LIFE,
                signed(context.kind.expiry().aged(borer.life), borer.passing.is_timed()),
            );
            if borer.passing.is_timed() {
                sleep.wake(cells.first)
            } else {
                sleep.look_far(cells.first)
            }
        }
        events.iter().for_each(|event| self.buffer.record(*event));
        Some(fate)
    }
}

impl Borer<'_> {
    #[inline(always)]
    fn fly(&mut self, mut first: Option<(Touch, u32)>, context: &TickContext) -> Option<Fate> {
        let TickContext { kind, colliders, .. } = *context;
        let radius = kind.plain_footprint().radius;
        while let Some((touch, slot)) = first {
            let collider = colliders.at(slot).filter(|it| it.is_still() && !touch.is_edge)?;
            let hit = &collider.hit(touch, context.tick, colliders.dt, colliders.is_flat);
            let passes = kind.usual_response((hit.role, hit.layers), &Upgrades::default())
                == Response::Pierce;
            let is_ignored = self.passing.ignored.iter().any(|it| it.covers(collider));
            if passes || is_ignored || !collider.stops_all() {
                return None;
            }
            self.advance(self.leg.at(touch.fraction));
            let strike = Strike::new(
                (&self.bodies[0], radius, self.leg.from),
                (hit, Some(collider)),
                context,
            );
            let paid = if strike.closing >= strike.gentlest
                && let Some(line) = strike.line(hit, self.spent, context)
                && let Some(way) = line.passage(hit, collider, context)
            {
                line.enter((hit, &self.bodies[0]), &way, &kind.law).zip(Some(way.cost))
            } else {
                None
            };
            let Some((inside, cost)) = paid else {
                self.hold(EventType::Hit, (hit.into(), collider), context)?;
                return Some(Fate::Ended);
            };
            self.hold(EventType::Enter, (hit.into(), collider), context)?;
            self.bodies[1] = bored(&self.bodies[0], self.leg.from, &kind.law);
            let due = inside.due(&kind.law);
            self.leg.to = Some(lesser(due, 1.0)).filter(|&it| self.leg.from < it)?;
            self.sweep(Some(hit.id), &mut first, context).filter(|()| first.is_none())?;
            self.spent += cost;
            if due >= 1.0 {
                self.passing.go_into(Inside {
                    until: (inside.until - kind.law.time_scale).max(0.0),
                    ..inside
                });
                break;
            }
            self.advance(self.leg.to);
            self.bodies[0].velocity = inside.slowed();
            self.hold(EventType::Leave, (inside.far_side(), collider), context)?;
            (self.bodies[1], self.leg.to) = (self.bodies[0], 1.0);
            kind.law.advance_one(&mut self.bodies[1], &kind.law.part_of_tick(1.0 - self.leg.from));
            self.sweep(None, &mut first, context)?;
        }
        Some(Fate::Flying)
    }

    #[inline(always)]
    fn advance(&mut self, to: f64) {
        let [body, end] = &mut self.bodies;
        body.go_toward::<true>(end, self.leg.of_rest(to));
        self.leg.from = to;
    }

    /// Finds the leg's first touch of all that is not `spared`, unless the shot may come to its end in this tick.
    #[inline(always)]
    fn sweep(
        &mut self,
        spared: Option<ColliderId>,
        first: &mut Option<(Touch, u32)>,
        context: &TickContext,
    ) -> Option<()> {
        let (bodies, ignored) = (self.bodies.each_ref(), &mut self.passing.ignored);
        context.lifespan().lasts(self.life, bodies[1]).then_some(())?;
        let (cast, count) =
            (self.leg.cast(bodies, context.kind.plain_footprint(), context), ignored.len());
        spared.inspect(|&id| ignored.push(Ignored::Always(id)));
        *first = None;
        context.sweep(&ShapeCast { ignored, ..cast }, first);
        ignored.truncate(count);
        Some(())
    }

    #[inline(always)]
    fn hold(
        &mut self,
        event_type: EventType,
        (other, collider): (Touched, &Collider),
        context: &TickContext,
    ) -> Option<()> {
        let (ended, order) = (event_type == EventType::Hit, self.events.len() as u32);
        let reach = if event_type == EventType::Leave { 0.0 } else { self.blank.reach };
        let event = Event { event_type, ended, order, reach, ..self.blank }
            .at((&self.bodies[0], self.leg.from), context);
        self.events.try_push(event.with(Some(other), Some(collider))).ok()
    }
}
