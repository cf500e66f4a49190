//! Stopping dead on a goal.

use super::bearing::reach;
use super::{GoalView, Polar};
use crate::defs::Arrive;
use crate::error::Result;
use crate::flight::Law;
use crate::math::{Lanes, V3};
use crate::options::Declared;

/// The fraction of the acceleration that braking counts on. The rest corrects the course.
const BRAKING_SHARE: f32 = 0.97;
/// Motion across the line to the goal uses up acceleration too, so with a speed `w` across, at a
/// distance `d`, braking `b` counts as `b / (1 + 8w² / bd)`. Less overshoots, and more dawdles.
const SIDEWAYS_COST: f32 = 8.0;

impl Arrive {
    /// `end_weight` is [`Law::end_weight`].
    pub(crate) fn approach(&self, top_speed: f32, end_weight: f64) -> Result<Approach> {
        self.check_ranges()?;
        Ok(Approach {
            acceleration: self.acceleration as f32,
            top_speed,
            ease_rate: self.ease.map(|seconds| (1.0 / seconds) as f32),
            tolerance: self.tolerance as f32,
            end_weight: end_weight as f32,
        })
    }

    pub(super) fn build(&self, law: &Law) -> Result<Approach> {
        self.approach(law.top_speed(), law.end_weight())
    }
}

/// Checked arrival.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    acceleration: f32,
    top_speed: f32,
    ease_rate: Option<f32>,
    tolerance: f32,
    end_weight: f32,
}

impl Approach {
    /// The whole acceleration for this step, of which gravity and the air give `ambient`.
    #[inline(always)]
    pub(crate) fn acceleration<L: Lanes>(
        &self,
        velocity: V3<L>,
        view: &GoalView<L>,
        ambient: V3<L>,
        dt: L,
    ) -> V3<L> {
        let (most, zero) = (dt.splat(self.acceleration), dt.splat(0.0));
        let relative = relative_velocity(velocity, view, dt);
        // Less the part of this step that the present velocity decides, the gap shrinks in each
        // step by just the velocity at the step's end.
        let gap = Polar::of(view.offset - relative * (dt * (1.0 - self.end_weight)));
        let holding = view.acceleration - ambient;
        let braking = reach(-gap.unit, holding, most).max(most * 1e-3) * BRAKING_SHARE;
        let (room, sideways) = (braking * gap.length, relative.cross(gap.unit).length_squared());
        let braking = braking * room / (room + sideways * SIDEWAYS_COST).max(dt.splat(1e-24));
        let mut speed = stopping_speed(gap.length, braking, dt);
        speed = speed.min(reach(gap.unit, view.velocity, dt.splat(self.top_speed)));
        if let Some(rate) = self.ease_rate {
            // Aiming a little past the goal ends the glide in a finite time.
            speed = speed.min((gap.length + 10.0 * self.tolerance) * rate);
        }
        let is_away = view.exists & gap.length.above(0.01 * self.tolerance.min(1e-3));
        let wanted = (gap.unit * L::select(is_away, speed, zero) - relative) * dt.recip();
        let change = Polar::of(wanted);
        let room = reach(change.unit, holding, most);
        let own = V3::select(change.length.le(room), wanted, change.unit * room);
        // A goal that accelerates harder than the shot can is followed as well as may be.
        let thrust = Polar::of(own + holding);
        let is_possible = thrust.length.le(most * 1.001);
        V3::select(is_possible, own + view.acceleration, thrust.unit * most + ambient)
    }

    /// The lanes that will have arrived after a step at `acceleration`. Those that had arrived
    /// stay so until they are twice the tolerance away.
    #[inline(always)]
    pub(super) fn has_arrived<L: Lanes>(
        &self,
        velocity: V3<L>,
        view: &GoalView<L>,
        (acceleration, dt): (V3<L>, L),
        had_arrived: L::Mask,
    ) -> L::Mask {
        let before = relative_velocity(velocity, view, dt);
        let after = before + (acceleration - view.acceleration) * dt;
        let gap = (view.offset - before.lerp(after, dt.splat(self.end_weight)) * dt).size();
        let is_still = after.size().le(view.velocity.size() * 1e-6 + self.tolerance);
        let stays = had_arrived & gap.below(2.0 * self.tolerance);
        view.exists & (stays | (is_still & gap.below(self.tolerance)))
    }
}

/// At the start of the step.
#[inline(always)]
fn relative_velocity<L: Lanes>(velocity: V3<L>, view: &GoalView<L>, dt: L) -> V3<L> {
    velocity - (view.velocity - view.acceleration * (dt * 0.5))
}

/// The speed `s` for which steps at `s`, `s − braking·dt`, and so on, add up to `distance`.
#[inline(always)]
fn stopping_speed<L: Lanes>(distance: L, braking: L, dt: L) -> L {
    let slowing = braking * dt;
    let units = distance / (slowing * dt).max(dt.splat(1e-24));
    let steps = (((units * 8.0 + 1.0).sqrt() - 1.0) * 0.5).floor();
    slowing * (units / (steps + 1.0) + steps * 0.5)
}
