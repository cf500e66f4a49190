//! Emits a shot's events.

use super::{Fate, Mover, TickContext};
use crate::colliders::{Collider, Hit, Ignored, Lookup, Near, Sphere, When};
use crate::defs::{ColliderId, Event, EventType, Handle, ShotId, SparesOwner};
use crate::math::{V3, Vector};
use crate::sim::buffer::EventBuffer;
use crate::sim::release::Release;

/// The other party of an event.
#[derive(Clone, Copy)]
pub(crate) struct Touched {
    pub id: ColliderId,
    pub tag: u64,
    pub normal: Vector,
}

impl From<&Hit> for Touched {
    #[inline]
    fn from(hit: &Hit) -> Self {
        Self { id: hit.id, tag: hit.tag, normal: hit.normal }
    }
}

impl From<&Near> for Touched {
    fn from(near: &Near) -> Self {
        Self { id: near.target.into(), tag: near.tag, normal: near.normal }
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
            reach: self.kind.radius() as f32,
        }
    }
}

impl Event {
    #[inline(always)]
    pub(crate) fn with(self, other: Option<Touched>) -> Self {
        let Some(Touched { id, tag, normal }) = other else { return self };
        // Adding zero turns −0 into 0.
        Self { other: Some(id), other_tag: tag, normal: (normal + Vector::ZERO).narrow(), ..self }
    }
}

impl Mover {
    #[inline]
    pub(super) fn event(
        &self,
        event_type: EventType,
        other: Option<Touched>,
        context: &TickContext,
    ) -> Event {
        Event {
            event_type,
            order: self.events,
            fraction: self.leg.from as f32,
            shot: self.id,
            tag: self.tag,
            position: self.shot.body.position.get(),
            velocity: self.shot.body.velocity,
            ..context.blank_event().with(other)
        }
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
    fn emit(&mut self, event: Event, buffer: &mut EventBuffer) {
        self.events += 1;
        if let Some(report) = &mut self.shot.report {
            if matches!(event.event_type, EventType::Hit | EventType::Bounce | EventType::Stick) {
                report.note_impact(event.velocity.widen());
            }
            if event.ended {
                buffer.reports.push((self.id, **report));
            }
        }
        buffer.record(event);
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
        if let (EventType::Hit, Some(hit), Some(pilot)) = (event_type, hit, &context.kind.pilot) {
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
        let other = hit.map(Touched::from);
        let (event_type, other, is_dud) = match &context.kind.pilot {
            Some(pilot) => self.steered_ending((event_type, other), pilot, context, buffer),
            None => (event_type, other, false),
        };
        let mut event = Event { ended: true, ..self.event(event_type, other, context) };
        if let Some(fuse) = other.filter(|_| hit.is_none()) {
            self.reach_for(fuse.id, &mut event, context);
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

    /// Puts the contact of a burst on the target that set off its fuse from afar.
    fn reach_for(&self, target: ColliderId, event: &mut Event, context: &TickContext) {
        let (Some(target), around) = (context.colliders.find(target), self.sphere(context)) else {
            return;
        };
        let center = target.position_in(context.tick, self.leg.from, context.colliders.dt);
        let radius = (center - around.center).length() + around.radius;
        if let Some(hit) = context.colliders.overlap(target, &Sphere { radius, ..around }) {
            event.normal = (hit.normal + Vector::ZERO).narrow();
            event.reach = (radius - hit.depth).max(0.0) as f32;
        }
    }

    /// Gives an event to each body within `radius` of the shot's last event, `ending`. If that is a
    /// burst itself, it has served for the body that it names, and for the releases.
    fn burst(
        &mut self,
        radius: f64,
        ending: &Event,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let has_burst = ending.event_type == EventType::Burst;
        let named = ending.other.filter(|_| has_burst).and_then(|id| context.colliders.find(id));
        let named = named.map(|it| Ignored::passing(it.id, it.body));
        let owner = self.shot.passing.ignored.iter().copied().find(|it| it.is_owner());
        let owner = owner.filter(|_| context.kind.def.spares_owner == SparesOwner::Always);
        let is_spared =
            |it: &Collider| named.iter().chain(&owner).any(|spared| spared.covers(it.id, it.body));
        let mut memory = std::mem::take(&mut buffer.nearby);
        let lookup = self.lookup(radius, context.kind.def.burst_mask(), context);
        for near in context.level().nearby(&lookup, |it, _| !is_spared(it), &mut memory) {
            let reach = near.distance.max(0.0) as f32;
            let event = Event { reach, ..self.event(EventType::Burst, Some(near.into()), context) };
            if has_burst {
                self.emit(event, buffer);
            } else {
                self.publish(event, context, buffer);
            }
        }
        buffer.nearby = memory;
    }

    /// For the targets round the shot as it is now.
    pub(super) fn lookup(&self, range: f64, layers: u32, context: &TickContext) -> Lookup {
        Lookup::new(
            self.shot.body.position.get(),
            When::In(context.tick, self.leg.from),
            range,
            layers,
        )
    }
}
