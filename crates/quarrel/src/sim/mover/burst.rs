//! What sets a shot off from afar, and whom its burst catches.

use super::record::Touched;
use super::{Mover, TickContext};
use crate::colliders::{Collider, Ignored, Lookup, ShapeCast, Sphere, When};
use crate::defs::{ColliderId, Event, EventType, SparesOwner};
use crate::math::Vector;
use crate::sim::buffer::EventBuffer;

impl<const PLAIN: bool> Mover<PLAIN> {
    /// Ends the leg where a target comes within `radius` of the shot's centre, if one does.
    #[inline(never)]
    pub(super) fn find_trigger(&mut self, radius: f64, context: &TickContext) {
        self.trigger = None;
        let is_dud =
            |pilot: &crate::steer::Pilot| pilot.plan(&self.shot.steering).armed() == Some(false);
        if context.kind.pilot.as_deref().is_some_and(is_dud) {
            return;
        }
        let cast = ShapeCast {
            radius,
            solid_radius: radius,
            responses: Default::default(),
            ..self.segment(context)
        };
        if let Some(hit) = context.broad.first_target(context.colliders, &cast) {
            (self.leg.to, self.leg.ending) = (self.leg.at(hit.fraction), Some(EventType::Burst));
            self.trigger = Some(hit.id);
        }
    }

    /// The target that has set it off.
    pub(super) fn triggered_by(&self, context: &TickContext) -> Option<Touched> {
        let target = context.colliders.find(self.trigger?)?;
        Some(Touched { id: target.id, tag: target.tag, normal: Vector::ZERO, feature: 0 })
    }

    /// The share of a target's body that the kind's cover leaves open to the shot.
    pub(super) fn exposure(&self, target: ColliderId, context: &TickContext) -> f64 {
        let layers = context.kind.def.burst_cover;
        context.colliders.find(target).filter(|_| layers != 0).map_or(1.0, |target| {
            let when = When::In(context.tick, self.leg.from);
            context.level().share_in_sight(self.shot.body.position.get(), target, layers, when)
        })
    }

    /// Puts the contact of a burst on the target that set off its fuse from afar.
    pub(super) fn reach_for(&self, target: ColliderId, event: &mut Event, context: &TickContext) {
        let (Some(target), around) = (context.colliders.find(target), self.sphere(context)) else {
            return;
        };
        let center = target.position_in(context.tick, self.leg.from, context.colliders.dt);
        let radius = (center - around.center).length() + around.radius + target.nearest_bound();
        if let Some(hit) = context.colliders.overlap(target, &Sphere { radius, ..around }) {
            event.normal = (hit.normal + Vector::ZERO).narrow();
            event.reach = (radius - hit.depth).max(0.0) as f32;
        }
    }

    /// Gives an event to each body within `radius` of the shot's last event, `ending`. If that is a
    /// burst itself, it has served for the body that it names, and for the releases.
    pub(super) fn burst(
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
        let is_spared = |it: &Collider| named.iter().chain(&owner).any(|spared| spared.covers(it));
        let mut memory = std::mem::take(&mut buffer.nearby);
        let layers = Some(context.kind.def.burst_layers).filter(|&it| it != 0);
        let lookup = self.lookup(radius, layers.unwrap_or(self.footprint(context).hits), context);
        for near in context.level().nearby(&lookup, &|it, _| !is_spared(it), &mut memory) {
            let (reach, share) =
                (near.distance.max(0.0) as f32, self.exposure(near.target.into(), context));
            if share == 0.0 {
                continue;
            }
            let event = Event { reach, ..self.event(EventType::Burst, Some(near.into()), context) }
                .exposing(share);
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
