//! One field during one tick, and the sum of several at a place.

use super::border::Border;
use crate::colliders::{Collider, Placed};
use crate::defs::{Field, FieldId, FieldType};
use crate::flight::{Environment, Position};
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
#[derive(Clone, Copy)]
pub(super) struct Probe<L> {
    pub position: Position<L>,
    /// From there to where they are felt.
    pub lead: V3<L>,
    /// Of how far it goes in a whole tick.
    pub pace_squared: L,
    /// The fractions of the tick at which it starts and at which they are felt.
    pub times: [f32; 2],
    /// Of a tick, in its own seconds.
    pub dt: f32,
    pub layers: u32,
    /// One that it is taken to be on the other side of.
    pub crossed: Option<FieldId>,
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

    /// A lane that is outside its region stays exactly as it is.
    #[inline(always)]
    fn add_to<L: Lanes>(&self, sum: &mut Sum<L>, probe: &Probe<L>) {
        let zero = probe.pace_squared.splat(0.0);
        let mut is_in = zero.le(zero);
        if let Some(border) = &self.border {
            let height = self.height(border, probe.position, probe.times[0]);
            sum.clearance = sum.clearance.min(height.abs() - self.pace);
            is_in =
                if probe.crossed == Some(self.id) { !height.below(0.0) } else { height.below(0.0) };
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
            Force::Central { center, axis, strength, core_squared, falloff } => {
                let mut inward = (self.travel * probe.times[1]).spread(zero)
                    - probe.position.offset_from(center)
                    - probe.lead;
                if self.is_flat {
                    inward.z = zero;
                }
                if let Some(axis) = axis {
                    inward = inward.cross(axis.spread(zero));
                }
                let nearness_squared =
                    inward.length_squared().max(zero.splat(core_squared)).recip();
                let per_distance = match falloff {
                    0 => nearness_squared.sqrt() * strength,
                    1 => nearness_squared * strength,
                    _ => nearness_squared * strength * nearness_squared.sqrt(),
                };
                let orbit = per_distance.abs() * (probe.dt * probe.dt / (ORBIT_STEP * ORBIT_STEP));
                let passing = (probe.pace_squared + self.pace * self.pace) * nearness_squared;
                (inward * per_distance, orbit + passing * (1.0 / (PASSING_STEP * PASSING_STEP)))
            }
        };
        if self.border.is_some() {
            sum.pull = V3::select(is_in, sum.pull + pull, sum.pull);
            sum.steps_squared =
                L::select(is_in, sum.steps_squared + steps_squared, sum.steps_squared);
        } else {
            (sum.pull, sum.steps_squared) = (sum.pull + pull, sum.steps_squared + steps_squared);
        }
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

impl<L: Lanes> Probe<L> {
    #[inline(always)]
    pub(super) fn sum(&self, sources: &[Source]) -> Sum<L> {
        let zero = self.pace_squared.splat(0.0);
        let mut sum = Sum {
            pull: V3::splat(zero),
            is_immersed: zero.lt(zero),
            flow: V3::splat(zero),
            density: zero.splat(-1.0),
            steps_squared: zero,
            clearance: zero.splat(f32::MAX),
        };
        for source in sources {
            if source.layers & self.layers != 0 {
                source.add_to(&mut sum, self);
            }
        }
        sum
    }
}
