//! The law of penetration: how thick an obstacle is to a shot, and what that costs.

use super::mover::TickContext;
use crate::colliders::{Collider, Hit, Placed};
use crate::contact::Twist;
use crate::defs::Role;
use crate::flight::{Body, Law};
use crate::geometry::{Bore, Crossed, FarSide, Listed, Shape, Sweep};
use crate::limits;
use crate::math::{Vector, greater, lesser};
use crate::shots::Inside;
use crate::tolerances::{GRAZING, SHALLOW, clearance, gentlest, skin, solid_radius};

/// A shot as it comes to a surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    pub center: Vector,
    radius: f64,
    /// Of the tick.
    fraction: f64,
    /// These three are against the surface.
    pub velocity: Vector,
    pub speed: f64,
    pub closing: f64,
    /// See [`gentlest`].
    pub gentlest: f64,
}

/// The line through an obstacle that a shot has struck.
#[derive(Clone, Debug)]
pub(super) struct Line {
    strike: Strike,
    /// The first metre of it, from the point that the shot touches.
    pub metre: Sweep,
    /// As far as the shot can pay for.
    pub length: f64,
    /// [`limits::THICKNESS`] in the world's units.
    most: f64,
    /// What is left of its kind's penetration.
    budget: f64,
}

/// A shot's way through an obstacle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    /// Metres that it goes before it is out.
    travel: f64,
    pub cost: f64,
    /// Of the far side.
    normal: Vector,
    feature: u32,
}

impl Strike {
    /// `collider` is what is hit, if that is ours.
    #[inline(always)]
    pub(super) fn new(
        (body, radius, fraction): (&Body, f64, f64),
        (hit, collider): (&Hit, Option<&Collider>),
        context: &TickContext,
    ) -> Self {
        let (center, own) = (body.position.get(), Twist::of(body, &context.kind.law).velocity);
        let turning = |it: &Collider| {
            it.turning_velocity(center, context.tick, fraction, context.colliders.dt)
        };
        let velocity = own - hit.surface_velocity - collider.map(turning).unwrap_or_default();
        let velocity = if context.colliders.is_flat { velocity.flat() } else { velocity };
        let (speed, closing) = (velocity.length(), -velocity.dot(hit.normal));
        Self { center, radius, fraction, velocity, speed, closing, gentlest: gentlest(own) }
    }

    /// `None` unless the hit is on an obstacle, and the shot has not `spent` all that it had.
    #[inline(always)]
    pub(super) fn line(self, hit: &Hit, spent: f64, context: &TickContext) -> Option<Line> {
        let budget = context.kind.def.penetration? - spent;
        let most = limits::THICKNESS * context.environment.units();
        let length = lesser(budget / hit.material.cost_per_metre(), most);
        let Self { center, radius, velocity, speed, .. } = self;
        let start = center - hit.normal * greater(solid_radius(radius, center) - hit.depth, 0.0);
        let metre =
            Sweep { radius: 2.0 * skin(center), ..Sweep::ray(start, velocity * (1.0 / speed)) };
        (budget > 0.0 && hit.role == Role::Obstacle).then_some(Line {
            strike: self,
            metre,
            length,
            most,
            budget,
        })
    }
}

impl Line {
    /// Through one of our own colliders.
    #[inline(always)]
    pub(super) fn passage(
        &self,
        hit: &Hit,
        collider: &Collider,
        context: &TickContext,
    ) -> Option<Passage> {
        let (Strike { center, radius, fraction, speed, .. }, colliders) =
            (self.strike, context.colliders);
        let (shape, along) = (&collider.shape, self.metre.step);
        // The centre must not come out on the wrong side of any triangle.
        let start = if shape.is_hollow() { center } else { self.metre.start };
        let listed = context.ray.filter(|_| shape.has_parts()).and_then(|ray| {
            // The ray is wide enough for a tick.
            let reach =
                lesser(greater(self.length, speed * colliders.dt), ray.room_ahead(start, along));
            Some((ray.of(collider, [start, start + along * reach], self.metre.radius)?, reach))
        });
        let placed = collider.placed_in(context.tick, fraction, colliders.dt);
        let start = placed.local_point(start, colliders.is_flat);
        let metre = &Sweep { start, step: placed.turn_in(along), ..self.metre };
        if !shape.is_hollow() {
            let listed = listed.and_then(|(parts, reach)| (reach >= self.length).then_some(parts));
            let way =
                self.through_shape((hit, self.metre.start), (shape, &placed), metre, listed)?;
            return match radius {
                0.0 => Some(way),
                _ => self.with_center(way, hit, (shape, &placed), colliders.is_flat),
            };
        }
        let bore = Bore {
            metre,
            window: ((center - self.metre.start).dot(hit.normal) + clearance(center)) * speed
                / self.strike.closing,
            clearance: clearance(center),
            sheet: limits::SHEET_THICKNESS * context.environment.units(),
            budget: self.budget,
            resistance: |triangle| collider.material_of(triangle).cost_per_metre(),
        };
        let (crossed, normal) = shape
            .bored_by(&bore, listed)
            .or_else(|| self.past_edge(hit, (shape, &placed), bore))?;
        let (normal, feature) = (placed.turn_out(normal), crossed.triangle?);
        let passage = Passage { travel: crossed.end, cost: crossed.cost, normal, feature };
        (passage.travel < self.most).then_some(passage)
    }

    /// For a sphere that has struck the edge of a mesh. Its centre crosses later, or else the edge costs a sheet.
    #[cold]
    fn past_edge(
        &self,
        hit: &Hit,
        (shape, placed): (&Shape, &Placed),
        bore: Bore<impl Fn(u32) -> f64>,
    ) -> Option<(Crossed, Vector)> {
        let (end, cost) =
            (self.overlap(shape, bore.metre)?, bore.sheet * hit.material.cost_per_metre());
        let clipped = Crossed { end, cost, triangle: Some(hit.feature) };
        let later = shape.bored_by(&Bore { window: end, ..bore }, None::<(u32, _)>);
        later.or(Some((clipped, placed.turn_in(-hit.normal))))
    }

    /// The metres for which the sphere overlaps a shape, from the first `metre` of its centre in that frame.
    /// If it left any sooner, it would strike the same edge again and again.
    #[cold]
    fn overlap(&self, shape: &Shape, metre: &Sweep) -> Option<f64> {
        let radius = self.strike.radius + clearance(self.strike.center);
        let whole = Sweep { step: metre.step * self.most, radius, ..*metre };
        Some(shape.exit(&whole, None::<u32>)? * self.most)
    }

    /// From a `start` on the surface of a solid shape, which is that of `metre` in the shape's frame.
    #[inline(always)]
    fn through_shape(
        &self,
        (hit, start): (&Hit, Vector),
        (shape, placed): (&Shape, &Placed),
        metre: &Sweep,
        listed: Option<impl Listed>,
    ) -> Option<Passage> {
        let side = shape.way_through(metre, self.length, listed)?;
        let side = FarSide { normal: placed.turn_out(side.normal), ..side };
        let sine = if shape.has_parts() { SHALLOW } else { GRAZING };
        Some(self.through_solid((hit, start), &side, (clearance(self.strike.center), sine)))
    }

    /// Near a corner, a sphere's centre may go through more than the point that has `touched`.
    #[inline(always)]
    fn with_center(
        &self,
        touched: Passage,
        hit: &Hit,
        (shape, placed): (&Shape, &Placed),
        is_flat: bool,
    ) -> Option<Passage> {
        let Strike { center, radius, .. } = self.strike;
        let (middle, step) = (placed.local_point(center, is_flat), placed.turn_in(self.metre.step));
        let mut way = Sweep { start: middle, step: step * (touched.travel + radius), ..self.metre };
        let entry = match shape.sweep(&way) {
            Some(entry) => entry,
            None => {
                let travel = greater(self.overlap(shape, &Sweep { step, ..way })?, touched.travel);
                way.step = step * travel;
                let Some(entry) = shape.sweep(&way) else {
                    return Some(Passage { travel, ..touched });
                };
                entry
            }
        };
        let metre =
            Sweep { start: way.at(entry.fraction) - entry.normal * way.radius, step, ..way };
        let start = center + placed.turn_out(metre.start - middle);
        let own = self.through_shape((hit, start), (shape, placed), &metre, None::<u32>)?;
        let farther = if own.travel > touched.travel { own } else { touched };
        Some(Passage { cost: greater(own.cost, touched.cost), ..farther })
    }

    /// For a far side that was measured from `start`. The shot's centre passes its plane by a `clearance`, as if at
    /// no less than a `sine`.
    #[inline(always)]
    pub(super) fn through_solid(
        &self,
        (hit, start): (&Hit, Vector),
        side: &FarSide,
        (clearance, sine): (f64, f64),
    ) -> Passage {
        let (offset, along) = (start - self.strike.center, self.metre.step);
        let level = offset.dot(along);
        let short = greater((offset - along * level).dot(side.normal), 0.0);
        let beyond = (short + clearance) / greater(side.normal.dot(along), sine);
        let (travel, cost) = (
            level + side.length * (1.0 + 1e-6) + beyond,
            side.length * hit.material.cost_per_metre(),
        );
        Passage { travel, cost, normal: side.normal, feature: side.feature }
    }

    /// The same for a surface with no inside.
    pub(super) fn through_sheet(
        &self,
        hit: &Hit,
        past: (f64, f64),
        context: &TickContext,
    ) -> Passage {
        let Strike { speed, closing, .. } = self.strike;
        let thickness = limits::SHEET_THICKNESS * context.environment.units() * speed / closing;
        let side = FarSide { length: 0.0, normal: -hit.normal, feature: hit.feature };
        Passage {
            cost: thickness * hit.material.cost_per_metre(),
            ..self.through_solid((hit, self.metre.start), &side, past)
        }
    }

    /// What a body keeps of its time inside, if it can pay.
    #[inline(always)]
    pub(super) fn enter(
        &self,
        (hit, body): (&Hit, &Body),
        passage: &Passage,
        law: &Law,
    ) -> Option<Inside> {
        let (Passage { travel, cost, normal, feature }, strike) = (*passage, &self.strike);
        (cost < self.budget).then(|| Inside {
            id: hit.id,
            tag: hit.tag,
            feature,
            normal,
            until: (strike.fraction + travel / (strike.speed * law.dt)) * law.time_scale,
            kept: greater((1.0 - cost / self.budget).sqrt(), 1e-6),
            velocity: body.velocity,
            turned: None,
        })
    }
}
