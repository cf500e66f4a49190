//! Circling a goal.

use std::f32::consts::TAU;

use super::{GoalView, SteerState, Timestep};
use crate::defs::Orbit;
use crate::error::Result;
use crate::flight::Environment;
use crate::math::{Lanes, V3, Vector, angle_between, sine_of_turns};
use crate::options::{Declared, Pieces};

/// Metres from its goal within which a shot has no bearing, and takes that of its velocity.
const ON_GOAL: f32 = 1e-4;

/// A checked [`Orbit`]. Its curves are over ticks.
#[derive(Clone, Debug)]
pub(crate) struct Circling {
    radius: Pieces,
    rate: Pieces,
    /// The bearings of 0 and of a quarter turn, and the axis.
    frame: [V3<f32>; 3],
}

impl Orbit {
    pub(super) fn build(&self, world: &Environment) -> Result<Circling> {
        self.check_ranges()?;
        let axis = world.turning_axis();
        let first = axis.perpendicular();
        Ok(Circling {
            radius: self.radius.pieces(world.tick_rate),
            rate: self.rate.pieces(world.tick_rate),
            frame: [first, axis.cross(first), axis].map(Vector::narrow),
        })
    }
}

impl Circling {
    /// The velocity that ends the step on the circle. The bearing is kept as the state's phase, and
    /// the latch says that it has been taken.
    #[inline(always)]
    pub(super) fn velocity<L: Lanes>(
        &self,
        velocity: V3<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        step: &Timestep<L>,
    ) -> V3<L> {
        let dt = step.dt;
        let (first, second, axis) =
            (self.frame[0].spread(dt), self.frame[1].spread(dt), self.frame[2].spread(dt));
        let offset = -view.offset.across(axis);
        let (mut bearing, has_bearing) = (steering.phase, steering.latch.above(0.0));
        if L::bits(has_bearing) != L::ALL {
            let outward = V3::select(offset.size().below(ON_GOAL), velocity, offset);
            let (cosine, sine) = (outward.dot(first), outward.dot(second));
            let turns = angle_between(sine.abs(), cosine) * (1.0 / TAU);
            bearing = L::select(has_bearing, bearing, L::select(sine.below(0.0), -turns, turns));
        }
        bearing = bearing + self.rate.at(steering.midway(step.ticks)) * dt * (1.0 / TAU);
        steering.phase = (bearing - bearing.floor()).clamped(0.0, 1.0);
        steering.set_latch(view.exists);
        let outward =
            first * sine_of_turns(steering.phase + 0.25) + second * sine_of_turns(steering.phase);
        let travel = outward * self.radius.at(steering.clock + step.ticks) - offset;
        V3::select(view.exists, view.velocity + travel * dt.recip(), velocity)
    }
}
