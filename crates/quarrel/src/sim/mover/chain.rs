//! A shot that jumps from target to target.

use super::{Mover, TickContext};
use crate::colliders::{Collider, Hit, Ignored, Lookup};
use crate::defs::Role;
use crate::math::Vector;
use crate::sim::buffer::EventBuffer;
use crate::steer::{Track, meeting_time};

impl<const PLAIN: bool> Mover<PLAIN> {
    /// Hits a target and turns toward the next. Returns false, and does neither, if there is none.
    #[inline(never)]
    pub(super) fn jump_on(
        &mut self,
        hit: &Hit,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) -> bool {
        let (kind, colliders, shot) = (context.kind, context.colliders, &self.shot);
        let chain = kind
            .def
            .chain
            .filter(|it| shot.passing.chained < it.count && shot.passing.inside.is_empty());
        let Some(chain) = chain.filter(|_| hit.role == Role::Target) else { return false };
        let owner = shot.owner.and_then(|it| colliders.find(it.into()));
        let others = [owner.map(|it| (it.id, it.body)), Some((hit.id, hit.body))];
        let spared = others.into_iter().flatten().map(|(id, body)| Ignored::always(id, body));
        let spared = spared.chain(shot.passing.ignored.iter().copied());
        let is_fair = |it: &Collider, _: &_| !spared.clone().any(|spared| spared.covers(it));
        let lookup = Lookup {
            count: 1,
            sight: kind.def.seek_sight,
            ..self.lookup(chain.range, self.footprint(context).hits, context)
        };
        let Some(&next) = context.level().nearby(&lookup, &is_fair, &mut buffer.nearby).first()
        else {
            return false;
        };

        self.strike_through(hit, context, buffer);
        let seen = |it: Vector| if colliders.is_flat { it.flat() } else { it };
        let (body, target) = (&mut self.shot.body, colliders.find(next.target.into()));
        let offset = seen(next.position - body.position.get());
        let travel =
            seen(target.map_or(Vector::ZERO, |it| it.motion.chord(context.tick, colliders.dt).1));
        let speed = body.velocity.widen().length();
        let ticks = meeting_time(offset, travel, speed * kind.law.time_scale * kind.law.dt);
        if let Some(heading) = (offset + travel * ticks.unwrap_or(0.0)).unit() {
            body.velocity = (heading * speed).narrow();
            if kind.law.has_nose {
                body.nose = heading.narrow();
            }
        }
        if let Some(pilot) = &kind.pilot {
            self.shot.follow(Track::Target(next.target), pilot);
        }
        (self.shot.passing.chained, self.passes) = (self.shot.passing.chained + 1, self.passes + 1);
        self.supports.clear();
        self.fly_on(context);
        self.bound_passes(hit, context, buffer);
        true
    }
}
