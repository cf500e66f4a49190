//! One field during one tick, and the sum of several at a place.

use super::border::Border;
use crate::colliders::{Collider, Placed};
use crate::defs::{Field, FieldId, FieldType};
use crate::flight::{Body, Environment, Position};
use crate::limits;
use crate::math::{Lanes, V3, Vector, greater};

/// Radians a second: how fast a shot swings within a core that is not given. The shortest chord can
/// just follow that.
const CORE_SWING: f64 = 300.0;
/// A step is accurate while an orbit turns by no more than so many radians in it.
const ORBIT_STEP: f32 = 0.03;
/// The same for the part of its distance to a centre that a shot goes.
const PASSING_STEP: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
enum Force {
    /// With the axis of a vortex.
    Central {
        center: Position,
        axis: Option<V3<f32>>,
        strength: f32,
        core_squared: f32,
        falloff: u32,
    },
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
    force: Force,
    pub(super) border: Option<Border>,
    /// Its move in the tick, and the length of that.
    pub(super) travel: V3<f32>,
    pub(super) pace: f32,
    is_flat: bool,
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
    position: Position<L>,
    /// From its coarse part to where the fields are felt.
    lead: V3<L>,
    /// Of how far it goes in a whole tick, over [`PASSING_STEP`].
    pace_squared: L,
}

#[derive(Clone, Copy)]
pub(crate) struct Sum<L: Lanes> {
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
                Force::Central {
                    center: Position::new(frame.position + frame.turn_out(def.position)),
                    axis: (def.field_type == FieldType::Vortex).then(|| turned(axis)),
                    strength: def.strength as f32,
                    core_squared: core_of(def) as f32 * core_of(def) as f32,
                    falloff: def.falloff,
                }
            }
        };
        let travel =
            if is_flat { travel.flat() } else { travel }.narrow().map(|it| it.clamp(-1e12, 1e12));
        let layers = def.layers & def.region.as_ref().map_or(u32::MAX, |it| it.layers);
        let border = region.map(|region| Border::new(region, frame, is_flat));
        Self { id, layers, force, border, travel, pace: travel.size(), is_flat }
    }

    pub(super) fn is_a_medium(&self) -> bool {
        matches!(self.force, Force::Medium { .. })
    }

    /// Above its border, at a fraction of the tick.
    #[inline(always)]
    pub(super) fn height<L: Lanes>(&self, border: &Border, position: Position<L>, time: f32) -> L {
        border.height(position, self.travel * time)
    }

    /// Adds itself to the sum of each register. Each sort has a short loop, in which nothing waits for a root.
    #[inline(always)]
    pub(super) fn add_to<L: Lanes>(
        &self,
        sums: &mut [Sum<L>],
        probes: &[Probe<L>],
        stride: &Stride,
    ) {
        let registers = sums.iter_mut().zip(probes);
        match self.force {
            Force::Uniform(acceleration) => {
                for (sum, probe) in registers {
                    let Some(is_in) = self.holds(sum, probe, stride) else { continue };
                    let zero = probe.pace_squared.splat(0.0);
                    sum.add(acceleration.spread(zero), zero, is_in);
                }
            }
            Force::Medium { density, flow } => {
                for (sum, probe) in registers {
                    let Some(is_in) = self.holds(sum, probe, stride) else { continue };
                    let zero = probe.pace_squared.splat(0.0);
                    let is_in = is_in.unwrap_or(zero.le(zero));
                    sum.is_immersed = sum.is_immersed | is_in;
                    sum.flow = V3::select(is_in, flow.spread(zero), sum.flow);
                    sum.density = L::select(is_in, zero.splat(density), sum.density);
                }
            }
            Force::Central { center, axis, strength, core_squared, falloff } => {
                let shift = center.remainder + self.travel * (stride.from + stride.ahead);
                let (turning, pace) =
                    (stride.dt * (1.0 / ORBIT_STEP), self.pace * (1.0 / PASSING_STEP));
                for (sum, probe) in registers {
                    let Some(is_in) = self.holds(sum, probe, stride) else { continue };
                    let zero = probe.pace_squared.splat(0.0);
                    let mut inward = (center.coarse.spread(zero) - probe.position.coarse)
                        + (shift.spread(zero) - probe.lead);
                    if self.is_flat {
                        inward.z = zero;
                    }
                    if let Some(axis) = axis {
                        inward = inward.cross(axis.spread(zero));
                    }
                    let nearness_squared =
                        inward.length_squared().quick_max(zero.splat(core_squared)).recip();
                    let per_distance = match falloff {
                        0 => nearness_squared.sqrt() * strength,
                        1 => nearness_squared * strength,
                        _ => nearness_squared * strength * nearness_squared.sqrt(),
                    };
                    let orbit = per_distance.abs() * (turning * turning);
                    let passing = (probe.pace_squared + pace * pace) * nearness_squared;
                    sum.add(inward * per_distance, orbit + passing, is_in);
                }
            }
        }
    }

    /// Notes its border in a sum, and returns the lanes that are in its region, if it has one. `None` if
    /// none is.
    #[inline(always)]
    fn holds<L: Lanes>(
        &self,
        sum: &mut Sum<L>,
        probe: &Probe<L>,
        stride: &Stride,
    ) -> Option<Option<L::Mask>> {
        let Some(border) = &self.border else { return Some(None) };
        let height = self.height(border, probe.position, stride.from);
        sum.clearance = sum.clearance.min(height.abs() - self.pace);
        let is_in =
            if stride.crossed == Some(self.id) { !height.below(0.0) } else { height.below(0.0) };
        (L::bits(is_in) != 0).then_some(Some(is_in))
    }
}

/// No acceleration is past the limit, and no power of the distance is too small for an `f32`.
fn core_of(def: &Field) -> f64 {
    let root =
        |value: f64, degree: u32| [0.0, value, value.sqrt(), libm::cbrt(value)][degree as usize];
    let usual = || root(def.strength.abs() / (CORE_SWING * CORE_SWING), def.falloff + 1);
    greater(
        def.core.unwrap_or_else(usual),
        greater(root(def.strength.abs() / limits::SPEED, def.falloff), 1e-6),
    )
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

    /// A lane that is outside the region stays exactly as it is.
    #[inline(always)]
    fn add(&mut self, pull: V3<L>, steps_squared: L, is_in: Option<L::Mask>) {
        let (pull, steps_squared) = (self.pull + pull, self.steps_squared + steps_squared);
        (self.pull, self.steps_squared) = match is_in {
            Some(is_in) => (
                V3::select(is_in, pull, self.pull),
                L::select(is_in, steps_squared, self.steps_squared),
            ),
            None => (pull, steps_squared),
        };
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
        let (probe, mut sum) = ([self.probe(body)], [Sum::new(body.velocity.x)]);
        for source in sources {
            if source.layers & self.layers != 0 {
                source.add_to(&mut sum, &probe, self);
            }
        }
        sum[0]
    }
}
