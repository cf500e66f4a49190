//! Emits a shot's events.

use super::{Fate, Mover, TickContext};
use crate::colliders::{Collider, Hit, Near};
use crate::defs::{ColliderId, Event, EventType, Handle, Part, ShotId};
use crate::flight::Body;
use crate::math::{V3, Vector};
use crate::shots::Footprint;
use crate::sim::buffer::EventBuffer;
use crate::sim::release::Release;

/// The other party of an event.
#[derive(Clone, Copy)]
pub(crate) struct Touched {
    pub id: ColliderId,
    pub tag: u64,
    pub normal: Vector,
    pub feature: u32,
}

impl From<&Hit> for Touched {
    #[inline]
    fn from(hit: &Hit) -> Self {
        Self { id: hit.id, tag: hit.tag, normal: hit.normal, feature: hit.feature }
    }
}

impl From<&Near> for Touched {
    fn from(near: &Near) -> Self {
        Self { id: near.target.into(), tag: near.tag, normal: near.normal, feature: 0 }
    }
}

impl TickContext<'_> {
    /// What all first events of the kind in this tick have in common.
    #[inline(always)]
    pub(crate) fn blank_event(&self) -> Event {
        Event {
            event_type: EventType::Hit,
            ended: false,
            order: 0,
            kind: self.kind.id.index() as u16,
            fraction: 0.0,
            tick: self.tick,
            tick_rate: self.environment.tick_rate,
            shot: ShotId(Handle::new(0, 1)),
            tag: 0,
            other: None,
            other_tag: 0,
            position: Vector::ZERO,
            velocity: V3::default(),
            normal: V3::default(),
            reach: self.kind.plain_footprint().radius as f32,
            owner: None,
            part: Part::Nothing,
            part_number: 0,
            distance: -1.0,
            hidden: 0,
        }
    }

    /// The same for a shot that is this body at a fraction of the tick.
    #[inline(always)]
    pub(crate) fn event_at(&self, moment: (&Body, f64), shot: Footprint) -> Event {
        Event { reach: shot.radius as f32, ..self.blank_event() }.at(moment, self)
    }
}

impl Event {
    /// For a shot that is this body at a fraction of the tick.
    #[inline(always)]
    pub(crate) fn at(self, (body, fraction): (&Body, f64), context: &TickContext) -> Self {
        let distance = context.kind.law.distance(body).unwrap_or(-1.0);
        Self {
            fraction: fraction as f32,
            position: body.position.get(),
            velocity: body.velocity,
            distance,
            ..self
        }
    }

    #[inline(always)]
    pub(crate) fn with(self, other: Option<Touched>, collider: Option<&Collider>) -> Self {
        let Some(Touched { id, tag, normal, feature }) = other else { return self };
        let (part, part_number) = collider.map_or((Part::Nothing, 0), |it| it.part(feature));
        // Adding zero turns −0 into 0.
        let normal = (normal + Vector::ZERO).narrow();
        Self { other: Some(id), other_tag: tag, normal, part, part_number, ..self }
    }
}

impl<const PLAIN: bool> Mover<PLAIN> {
    #[inline(always)]
    pub(super) fn event(
        &self,
        event_type: EventType,
        other: Option<Touched>,
        context: &TickContext,
    ) -> Event {
        let now = context.event_at((&self.shot.body, self.leg.from), self.footprint(context));
        let mut event = Event {
            event_type,
            order: self.events,
            shot: self.id,
            tag: self.tag,
            owner: self.shot.owner,
            ..now.with(other, other.and_then(|it| context.colliders.find(it.id)))
        };
        let is_touch = matches!(event_type, EventType::Hit | EventType::Stick | EventType::Sense);
        if let Some((_, point)) =
            self.afar.filter(|it| !PLAIN && is_touch && Some(it.0) == event.other)
        {
            let offset = event.position - point;
            event.normal = offset.unit().map_or(event.normal, |it| (it + Vector::ZERO).narrow());
            event.reach = offset.length() as f32;
        }
        event
    }

    #[inline]
    pub(super) fn publish(
        &mut self,
        event: Event,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let releases = context.kind.def.releases.iter().filter(|(on, _)| *on == event.event_type);
        if let shots @ 1.. = releases.map(|(_, pattern)| pattern.count as u64).sum() {
            buffer.release(Release::new(event, &self.shot), shots);
        }
        self.emit(event, buffer);
    }

    /// As [`Mover::publish`], but it releases nothing.
    #[inline]
    pub(super) fn emit(&mut self, event: Event, buffer: &mut EventBuffer) {
        self.events += 1;
        if let Some(report) = &mut self.shot.report {
            if matches!(event.event_type, EventType::Hit | EventType::Bounce | EventType::Stick) {
                report.note_impact(event.velocity.widen());
            }
            if event.ended {
                buffer.reports.push((self.id, **report));
            }
        }
        if !PLAIN && buffer.path.is_some() { buffer.keep(event) } else { buffer.record(event) }
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        event_type: EventType,
        hit: Option<&Hit>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        self.publish(self.event(event_type, hit.map(Touched::from), context), context, buffer);
        if !PLAIN
            && let (EventType::Hit, Some(hit), Some(pilot)) = (event_type, hit, &context.kind.pilot)
        {
            self.seek_past(hit, pilot, context);
        }
    }

    #[inline]
    pub(super) fn end_with(
        &mut self,
        event_type: EventType,
        hit: Option<&Hit>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let trigger = self.triggered_by(context).filter(|_| event_type == EventType::Burst);
        let other = hit.map(Touched::from).or(trigger);
        let (event_type, other, is_dud) = match &context.kind.pilot {
            Some(pilot) if !PLAIN && trigger.is_none() => {
                self.steered_ending((event_type, other), pilot, context, buffer)
            }
            _ => (event_type, other, false),
        };
        let fuse = other.filter(|_| hit.is_none());
        let share = fuse.map_or(1.0, |it| self.exposure(it.id, context));
        let mut event =
            Event { ended: true, ..self.event(event_type, other.filter(|_| share > 0.0), context) };
        if let Some(fuse) = fuse.filter(|_| share > 0.0) {
            self.reach_for(fuse.id, &mut event, context);
            event = event.exposing(share);
        }
        if let Some(downing) =
            context.broad.downing(self.id).filter(|_| event_type == EventType::Intercept)
        {
            (event.part, event.part_number, event.other_tag) =
                (Part::Shot, downing.other.to_bits(), downing.tag);
        }
        self.publish(event, context, buffer);
        if let Some(radius) = context.kind.def.burst_radius
            && event_type != EventType::Exit
            && !is_dud
        {
            self.burst(radius, &event, context, buffer);
        }
        self.fate = Some(Fate::Ended);
    }
}
