//! One field during one tick, and the sum of several at a place.

use super::border::Border;
use super::central::{Central, PASSING_STEP};
use crate::colliders::{Collider, Placed};
use crate::defs::{Field, FieldId, FieldType};
use crate::flight::{Body, Environment, Position};

use crate::math::{Lanes, V3, Vector};

#[derive(Clone, Copy, Debug)]
pub(super) enum Force {
    Central(Central),
    Uniform(V3<f32>),
    /// Its density is below 0 if it is the air's.
    Medium {
        density: f32,
        flow: V3<f32>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(super) id: FieldId,
    pub(super) layers: u32,
    pub(super) force: Force,
    pub(super) border: Option<Border>,
    /// Its move in the tick, and the length of that.
    pub(super) travel: V3<f32>,
    pub(super) pace: f32,
}

/// A step whose fields are asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    /// The fraction of the tick at which it starts, and how much later they are felt.
    pub from: f32,
    pub ahead: f32,
    /// Of a tick, in its own seconds.
    pub dt: f32,
    pub layers: u32,
    /// One that it is taken to be on the other side of.
    pub crossed: Option<FieldId>,
}

/// Bodies that take such a step.
#[derive(Clone, Copy)]
pub(super) struct Probe<L> {
    pub position: Position<L>,
    /// From its coarse part to where the fields are felt.
    pub lead: V3<L>,
    /// Of how far it goes in a whole tick, over [`PASSING_STEP`].
    pub pace_squared: L,
}

#[derive(Clone, Copy)]
pub(super) struct Sum<L: Lanes> {
    pub pull: V3<L>,
    /// The lanes that are in a medium, its flow, and its density or else −1.
    pub is_immersed: L::Mask,
    pub flow: V3<L>,
    pub density: L,
    /// Of how many steps a tick would need.
    pub steps_squared: L,
    /// From the nearest border, less the move of that in a tick.
    pub clearance: L,
}

impl Source {
    /// Of a field that is given in a frame, which moves by `travel` in the tick.
    pub(super) fn new(
        id: FieldId,
        (def, region): (&Field, Option<&Collider>),
        frame: &Placed,
        travel: Vector,
        world: &Environment,
    ) -> Self {
        let is_flat = world.is_flat;
        let turned = |local: Vector| frame.turn_out(local).narrow();
        let force = match def.field_type {
            FieldType::Uniform => Force::Uniform(turned(def.acceleration)),
            FieldType::Medium => Force::Medium {
                density: def.density.unwrap_or(-1.0) as f32,
                flow: turned(def.flow),
            },
            FieldType::Point | FieldType::Vortex => {
                let axis = def
                    .axis
                    .filter(|_| !is_flat)
                    .and_then(Vector::unit)
                    .unwrap_or(world.turning_axis());
                let center = frame.position + frame.turn_out(def.position);
                let axis = (def.field_type == FieldType::Vortex).then(|| turned(axis));
                Force::Central(Central::new(def, center, axis, is_flat))
            }
        };
        let travel =
            if is_flat { travel.flat() } else { travel }.narrow().map(|it| it.clamp(-1e12, 1e12));
        let layers = def.layers & def.region.as_ref().map_or(u32::MAX, |it| it.layers);
        let border = region.map(|region| Border::new(region, frame, is_flat));
        Self { id, layers, force, border, travel, pace: travel.size() }
    }

    pub(super) fn is_a_medium(&self) -> bool {
        matches!(self.force, Force::Medium { .. })
    }

    /// Above its border, at a fraction of the tick.
    #[inline(always)]
    pub(super) fn height<L: Lanes>(&self, border: &Border, position: Position<L>, time: f32) -> L {
        border.height(position, self.travel * time)
    }

    /// A lane that is outside its region stays exactly as it is.
    #[inline(always)]
    pub(super) fn add_to<L: Lanes>(&self, sum: &mut Sum<L>, probe: &Probe<L>, stride: &Stride) {
        let zero = probe.pace_squared.splat(0.0);
        let mut is_in = zero.le(zero);
        if let Some(border) = &self.border {
            let height = self.height(border, probe.position, stride.from);
            sum.clearance = sum.clearance.min(height.abs() - self.pace);
            is_in = if stride.crossed == Some(self.id) {
                !height.below(0.0)
            } else {
                height.below(0.0)
            };
            if L::bits(is_in) == 0 {
                return;
            }
        }
        let (pull, steps_squared) = match self.force {
            Force::Uniform(acceleration) => (acceleration.spread(zero), zero),
            Force::Medium { density, flow } => {
                sum.is_immersed = sum.is_immersed | is_in;
                sum.flow = V3::select(is_in, flow.spread(zero), sum.flow);
                sum.density = L::select(is_in, zero.splat(density), sum.density);
                return;
            }
            Force::Central(central) => {
                let central = central.in_step(self, stride);
                central
                    .pull(central.approach(probe.position.coarse, probe.lead), probe.pace_squared)
            }
        };
        sum.pull = V3::select(is_in, sum.pull + pull, sum.pull);
        sum.steps_squared = L::select(is_in, sum.steps_squared + steps_squared, sum.steps_squared);
    }
}

impl<L: Lanes> Sum<L> {
    /// Of no field.
    #[inline(always)]
    pub(super) fn new(lanes: L) -> Self {
        let zero = lanes.splat(0.0);
        Self {
            pull: V3::splat(zero),
            is_immersed: zero.lt(zero),
            flow: V3::splat(zero),
            density: zero.splat(-1.0),
            steps_squared: zero,
            clearance: zero.splat(f32::MAX),
        }
    }
}

impl Stride {
    #[inline(always)]
    pub(super) fn probe<L: Lanes>(&self, body: &Body<L>) -> Probe<L> {
        let pace = self.dt * (1.0 / PASSING_STEP);
        Probe {
            position: body.position,
            lead: body.position.remainder + body.velocity.scaled(self.ahead * self.dt),
            pace_squared: body.velocity.length_squared() * (pace * pace),
        }
    }

    #[inline(always)]
    pub(super) fn sum<L: Lanes>(&self, sources: &[Source], body: &Body<L>) -> Sum<L> {
        let (probe, mut sum) = (self.probe(body), Sum::new(body.velocity.x));
        for source in sources {
            if source.layers & self.layers != 0 {
                source.add_to(&mut sum, &probe, self);
            }
        }
        sum
    }
}
