//! The pull of a point or a vortex.

use super::source::{Source, Stride};
use crate::defs::Field;
use crate::flight::Position;
use crate::limits;
use crate::math::{Lanes, V3, Vector, greater};

/// Radians a second: how fast a shot swings within the least core. The shortest chord can just follow that,
/// and in a smaller one a shot would gain energy.
const CORE_SWING: f64 = 300.0;
/// A step is accurate while an orbit turns by no more than so many radians in it.
const ORBIT_STEP: f32 = 0.03;
/// The same for the part of its distance to a centre that a shot goes.
pub(super) const PASSING_STEP: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Central {
    center: Position,
    /// That of a vortex.
    axis: Option<V3<f32>>,
    strength: f32,
    core_squared: f32,
    falloff: u32,
    is_flat: bool,
}

/// The same, where a step feels it.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    central: Central,
    /// The squares of a tick over [`ORBIT_STEP`], and of the field's move over [`PASSING_STEP`].
    turning: f32,
    pace_squared: f32,
}

/// What takes a root and a division. In a loop of its own, nothing waits for those.
#[derive(Clone, Copy)]
pub(super) struct Approach<L> {
    /// Along the pull, and as long as the distance.
    pub inward: V3<L>,
    /// Of the inverse of that.
    pub nearness_squared: L,
    /// No less than the core. A falloff of 1 leaves it squared, having no use for it.
    pub distance: L,
}

impl Central {
    pub(super) fn new(def: &Field, center: Vector, axis: Option<V3<f32>>, is_flat: bool) -> Self {
        let (center, core) = (Position::new(center), core_of(def) as f32);
        Self {
            center,
            axis,
            strength: def.strength as f32,
            core_squared: core * core,
            falloff: def.falloff,
            is_flat,
        }
    }

    #[inline(always)]
    pub(super) fn in_step(mut self, source: &Source, stride: &Stride) -> Pull {
        self.center.remainder += source.travel * (stride.from + stride.ahead);
        let (turning, pace) = (stride.dt * (1.0 / ORBIT_STEP), source.pace * (1.0 / PASSING_STEP));
        Pull { central: self, turning: turning * turning, pace_squared: pace * pace }
    }
}

impl Pull {
    /// Of a [probe](super::source::Probe).
    #[inline(always)]
    pub(super) fn approach<L: Lanes>(&self, coarse: V3<L>, lead: V3<L>) -> Approach<L> {
        let (Central { center, axis, core_squared, falloff, is_flat, .. }, lanes) =
            (self.central, lead.x);
        let mut inward =
            (center.coarse.spread(lanes) - coarse) + (center.remainder.spread(lanes) - lead);
        if is_flat {
            inward.z = lanes.splat(0.0);
        }
        if let Some(axis) = axis {
            inward = inward.cross(axis.spread(lanes));
        }
        let squared = inward.length_squared().quick_max(lanes.splat(core_squared));
        Approach {
            inward,
            nearness_squared: squared.recip(),
            distance: if falloff == 1 { squared } else { squared.sqrt() },
        }
    }

    /// The acceleration, and the square of how many steps a tick would need.
    #[inline(always)]
    pub(super) fn pull<L: Lanes>(&self, approach: Approach<L>, pace_squared: L) -> (V3<L>, L) {
        let Approach { inward, nearness_squared, distance } = approach;
        let (strength, nearness) = (self.central.strength, nearness_squared * distance);
        let per_distance = match self.central.falloff {
            0 => nearness * strength,
            1 => nearness_squared * strength,
            _ => nearness_squared * strength * nearness,
        };
        let (orbit, passing) = (
            per_distance.abs() * self.turning,
            (pace_squared + self.pace_squared) * nearness_squared,
        );
        (inward * per_distance, orbit + passing)
    }
}

/// No acceleration is past the limit, and no power of the distance is too small for an `f32`.
fn core_of(def: &Field) -> f64 {
    let root =
        |value: f64, degree: u32| [0.0, value, value.sqrt(), libm::cbrt(value)][degree as usize];
    let least = root(def.strength.abs() / (CORE_SWING * CORE_SWING), def.falloff + 1);
    greater(
        greater(def.core.unwrap_or(0.0), least),
        greater(root(def.strength.abs() / limits::SPEED, def.falloff), 1e-6),
    )
}
