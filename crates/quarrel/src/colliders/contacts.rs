//! What is round a shot at one moment: the surfaces that it touches, and the ways out of them.
//!
//! The order of a visit depends on caches, so nothing that a caller keeps may depend on it.

use super::{Broad, Collider, Colliders, Corridor, Hit, ShapeCast};
use crate::defs::{ColliderId, Response};
use crate::geometry::{Gap, Sweep, Touch};
use crate::math::{Vector, lesser};
use crate::tolerances::{HAIR, clearance, flush, solid_radius};

impl ShapeCast<'_> {
    /// The same sphere, standing where it is after a fraction of the cast.
    #[inline]
    pub(crate) fn stopped_at(&self, fraction: f64) -> Self {
        let center = self.start.lerp(self.end, fraction);
        let moment = self.from + (self.to - self.from) * fraction;
        Self { start: center, end: center, from: moment, to: moment, ..*self }
    }

    /// Its centre alone, moved by `offset` in no time.
    fn shifted(&self, offset: Vector) -> Self {
        let solid_radius = solid_radius(0.0, self.start);
        Self { end: self.start + offset, to: self.from, radius: 0.0, solid_radius, ..*self }
    }
}

impl Colliders {
    /// The contact of a cast's start with one feature of a surface, however far that is. Its depth
    /// is below 0 if they are apart.
    #[inline]
    pub(crate) fn contact(&self, id: ColliderId, feature: u32, cast: &ShapeCast) -> Option<Hit> {
        let collider = self.find(id).filter(|it| it.accepts(cast))?;
        let start = collider.localize(cast, self.dt, self.is_flat).start;
        Some(self.contact_at(collider, feature, collider.shape.gap_to(feature, start)?, cast))
    }

    #[inline]
    fn contact_at(&self, collider: &Collider, feature: u32, gap: Gap, cast: &ShapeCast) -> Hit {
        let touch = Touch::at_start(gap, cast.solid_radius).on(feature);
        if !collider.motion.turns_in(cast.tick) {
            return collider.hit(touch, cast.tick, self.dt, self.is_flat);
        }
        let touch =
            collider.as_if_turned(touch, &collider.placed_turning(cast.tick, cast.from, self.dt));
        let hit = collider.hit(touch, cast.tick, self.dt, self.is_flat);
        let turning = collider.turning_velocity(
            cast.start - hit.normal * gap.distance,
            cast.tick,
            cast.from,
            self.dt,
        );
        Hit { surface_velocity: hit.surface_velocity + turning, ..hit }
    }

    /// The collider in a slot and the cast in its frame, if it would stop or turn that.
    #[inline(always)]
    fn surface(&self, slot: u32, cast: &ShapeCast) -> Option<(&Collider, Sweep)> {
        let collider = self.at(slot).filter(|it| it.accepts(cast))?;
        let sweep = collider.localize(cast, self.dt, self.is_flat);
        let response = cast.responses.to(collider.layers & cast.layers);
        (!sweep.any_overlap && response != Some(Response::Pierce)).then_some((collider, sweep))
    }

    /// The fraction of a cast at which it is clear of a collider that it starts in, if it could then
    /// meet the same one again.
    pub(crate) fn exit(&self, id: ColliderId, cast: &ShapeCast, radius: f64) -> Option<f64> {
        let collider = self.find(id)?;
        let sweep = Sweep { radius, ..collider.localize(cast, self.dt, self.is_flat) };
        collider.shape.exit(&sweep, None::<u32>)
    }
}

impl Broad {
    /// Visits the colliders near a cast that would stop it or turn it, each with the cast in its
    /// frame.
    fn surfaces_near(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        mut visit: impl FnMut(&Collider, &Sweep),
    ) {
        self.for_each_near(cast, &mut |slot| {
            colliders
                .surface(slot, cast)
                .iter()
                .for_each(|(collider, sweep)| visit(collider, sweep));
        });
    }

    /// Visits each feature of a surface that is within `margin` of a cast that stands still. Solids
    /// that its centre is buried in are left to [`Broad::way_out`]. A corridor may spare it a search.
    pub(crate) fn contacts(
        &self,
        (colliders, corridor): (&Colliders, Option<&Corridor>),
        cast: &ShapeCast,
        margin: f64,
        visit: &mut dyn FnMut(Hit),
    ) {
        let wide = ShapeCast { solid_radius: cast.solid_radius + margin, ..*cast };
        let mut try_slot = |slot: u32, part: Option<u32>| {
            let Some((collider, sweep)) = colliders.surface(slot, &wide) else { return };
            collider.shape.gaps_within(part, sweep.start, sweep.radius, &mut |feature, gap| {
                // In a 2D world, an edge off to the side is a diagonal of a profile's cell.
                let is_aside = colliders.is_flat && gap.normal.z.abs() * gap.distance > HAIR;
                if gap.distance >= -HAIR
                    && !is_aside
                    && collider.stops(&Touch::at_start(gap, cast.solid_radius), cast)
                {
                    visit(colliders.contact_at(collider, feature, gap, cast));
                }
            });
        };
        if let Some(parts) = corridor.and_then(|it| it.parts_round(cast, margin as f32)) {
            parts.for_each(|(slot, part)| try_slot(slot, Some(part)));
            self.for_each_other(&wide, &mut |slot| try_slot(slot, None));
        } else {
            self.for_each_near(&wide, &mut |slot| try_slot(slot, None));
        }
    }

    /// The first hit of a cast, given its first touch of an edge.
    ///
    /// A sphere that starts sunk in a surface meets the inner edges and the seams of that surface
    /// from the side. Then only as much of it counts as was clear at the start.
    #[cold]
    pub(crate) fn past_seams(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        edge: Hit,
    ) -> Option<Hit> {
        let (flush, mut sunk, mut is_seam) = (flush(cast.start), 0.0, false);
        self.contacts((colliders, None), &cast.stopped_at(0.0), 0.0, &mut |it| {
            sunk = it.depth.max(sunk)
        });
        let solid_radius = cast.solid_radius - sunk - flush;
        if sunk > flush && solid_radius > HAIR {
            self.contacts((colliders, None), &cast.stopped_at(edge.fraction), 0.0, &mut |other| {
                let height = (cast.solid_radius - other.depth)
                    - (cast.solid_radius - edge.depth) * edge.normal.dot(other.normal);
                is_seam |= other.depth > edge.depth + HAIR && height <= flush;
            });
        }
        if is_seam {
            self.cast(colliders, &ShapeCast { solid_radius, ..*cast })
        } else {
            Some(edge)
        }
    }

    /// The fraction of `offset` by which the centre at a cast's start can be moved at once without
    /// crossing a surface, other than to leave a solid that it is in.
    pub(crate) fn room_to_shift(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        offset: Vector,
    ) -> f64 {
        self.room_among(colliders, &cast.shifted(offset), |_| true)
    }

    fn room_among(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        bars: impl Fn(&Collider) -> bool,
    ) -> f64 {
        let mut room = 1.0;
        self.surfaces_near(colliders, cast, |collider, sweep| {
            if bars(collider) && collider.shape.ways_out(sweep.start).is_empty() {
                room = collider
                    .sweep_shape(sweep, 1.0, cast)
                    .map_or(room, |touch| lesser(room, touch.fraction));
            }
        });
        room
    }

    /// How a sphere that stands with its centre in a solid gets clear of it.
    pub(crate) fn way_out(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        id: ColliderId,
    ) -> WayOut {
        let ways_of = |collider: &Collider| {
            let start = collider.localize(cast, colliders.dt, colliders.is_flat).start;
            let mut ways = collider.shape.ways_out(start);
            ways.retain(|way| !(colliders.is_flat && way.normal.z.abs() == 1.0));
            for way in &mut ways {
                let placed = collider.placed_in(cast.tick, cast.from, colliders.dt);
                let normal = collider.as_if_turned(Touch::at_start(*way, 0.0), &placed).normal;
                way.normal = collider.normal_in_world(normal, colliders.is_flat);
            }
            Gap::sort_shallowest_first(&mut ways);
            ways
        };
        let Some(solid) = colliders.find(id) else { return WayOut::Outside };
        let (ways, reach) = (ways_of(solid), cast.solid_radius + clearance(cast.start));
        let offset_of = |way: &Gap| way.normal * (reach - way.distance);
        let leads_deeper = |way: &Gap| {
            let mut deeper = false;
            self.surfaces_near(colliders, cast, |other, _| {
                let opposes = |its: &Gap| its.normal.dot(way.normal) < -0.5;
                deeper |= other.id != id && ways_of(other).first().is_some_and(opposes);
            });
            deeper
        };
        // What stands on the ground does not keep a shot under it.
        let bars = |other: &Collider| !solid.shape.is_ground() || other.shape.is_hollow();
        let is_open =
            |way: &&Gap| self.room_among(colliders, &cast.shifted(offset_of(way)), bars) == 1.0;
        match ways.iter().filter(is_open).min_by_key(|way| leads_deeper(way)) {
            Some(way) => WayOut::By { offset: offset_of(way), normal: way.normal },
            None if ways.is_empty() => WayOut::Outside,
            None => WayOut::Barred,
        }
    }
}

/// See [`Broad::way_out`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum WayOut {
    /// The centre is not in the solid.
    Outside,
    /// The shortest straight move that crosses nothing else.
    By { offset: Vector, normal: Vector },
    /// Every way crosses something else.
    Barred,
}
