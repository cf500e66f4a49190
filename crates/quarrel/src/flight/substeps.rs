//! Substeps, for a shot whose drag, damping or spin is too strong for one step.
//!
//! Each lasts a power of two of the whole, so lanes share a substep's constants, and each lane
//! takes those that its own state asks for. The shortest come first, as drag is strongest then.

use super::stepper::Air;
use super::{At, Body, Law, Local, Span};
use crate::math::{Lanes, V3, mark_cold};

/// A step is accurate while it changes the velocity by no more than this fraction of itself.
pub(super) const ACCURATE_CHANGE: f32 = 0.05;
/// The shortest substep is the whole step, halved so often.
const MOST_HALVINGS: u32 = 11;
/// Substeps of one length before longer ones must follow. This bounds a step to about 200.
const MOST_OF_A_LENGTH: u32 = 32;
pub(crate) const MOST_SUBSTEPS: u32 = 6 * MOST_OF_A_LENGTH;
/// How much a radian of the nose's swing counts as a change of velocity: 25 substeps for a cycle.
const SWING: f32 = 0.2;

impl Span {
    /// For shots that would keep so much of their airspeed.
    #[inline(always)]
    pub(crate) fn needs_substeps<L: Lanes>(&self, kept: L) -> L::Mask {
        kept.below(self.least_kept)
    }
}

impl Law {
    /// The lanes for which one step of `span` may be inaccurate.
    #[inline(always)]
    pub(super) fn is_stiff<L: Lanes, const PLAIN: bool>(
        &self,
        body: &Body<L>,
        air: Air<L>,
        span: &Span,
        at: At<L>,
    ) -> L::Mask {
        let is_slowed = span.needs_substeps(air.kept);
        if PLAIN || !self.spins_in_flight || span.least_kept == 0.0 {
            return is_slowed;
        }
        let turning =
            self.turning_rate(body, air.density, at).max(self.swing_rate(body, air.density, at));
        is_slowed | (turning * span.dt).above(ACCURATE_CHANGE)
    }

    /// The least tick rate at which a body in this state is accurate in whole steps.
    pub(crate) fn tick_rate_needed(&self, body: &Body) -> f64 {
        f64::from(self.rate_of_change::<f32, false>(body, 0.0, None)) * self.time_scale
            / f64::from(ACCURATE_CHANGE)
    }

    /// About how many substeps each tick of a long flight takes, for a body that spins as this does.
    #[inline]
    pub(crate) fn steady_substeps(&self, body: &Body) -> u32 {
        // At the terminal speed, √(g / drag), drag changes the velocity at the rate √(g · drag).
        let mut rate = self.damping() + (self.drag * self.gravity.size()).sqrt();
        if self.spins_in_flight {
            rate += self.most_turning(body, body.velocity.size());
        }
        let most = if self.tick.least_kept == 0.0 { 1 } else { MOST_SUBSTEPS };
        ((rate * (self.tick.dt * (1.0 / ACCURATE_CHANGE))) as u32).clamp(1, most)
    }

    /// About how many substeps a whole tick of this body would ask for, if there were no bound.
    #[inline]
    pub(crate) fn substeps_wanted(&self, body: &Body, at: &Local) -> u32 {
        let change = self.rate_of_change::<f32, false>(body, 0.0, Some(at)) * self.tick.dt;
        if self.tick.least_kept == 0.0 { 1 } else { (change * (1.0 / ACCURATE_CHANGE)) as u32 }
    }

    /// `body` after `span`. The lanes that are not stiff take it in one step.
    #[inline(always)]
    pub(super) fn flown_in_substeps<L: Lanes, const PLAIN: bool>(
        &self,
        body: Body<L>,
        is_stiff: L::Mask,
        span: &Span,
        at: Option<Local<L>>,
    ) -> Body<L> {
        mark_cold();
        body.roll.apart(
            #[inline(always)]
            move || self.subdivide::<L, PLAIN>(body, is_stiff, span, at),
        )
    }

    #[inline(always)]
    fn subdivide<L: Lanes, const PLAIN: bool>(
        &self,
        mut body: Body<L>,
        is_stiff: L::Mask,
        span: &Span,
        at: Option<Local<L>>,
    ) -> Body<L> {
        let (zero, at) = (body.velocity.x.splat(0.0), at.as_ref());
        // The fraction of the step that is still to fly, and what the whole step would change.
        let mut left = zero.splat(1.0);
        let mut change = L::select(is_stiff, self.change_in::<L, PLAIN>(&body, span, at), zero);
        for halvings in (0..=MOST_HALVINGS).rev() {
            let fraction = 1.0 / (1 << halvings) as f32;
            let mut substep = (halvings == 0).then_some(*span);
            for taken in 0.. {
                // What is left must come to a whole number of the next longer substeps.
                let longer_ones = left * (0.5 / fraction);
                let mut lanes = longer_ones.floor().lt(longer_ones);
                if taken < MOST_OF_A_LENGTH {
                    lanes =
                        lanes | left.above(0.0) & change.above(0.5 * ACCURATE_CHANGE / fraction);
                }
                if L::bits(lanes) == 0 {
                    break;
                }
                let substep =
                    substep.get_or_insert_with(|| Span::new(self, (span.ticks * fraction).into()));
                let mut flown = body;
                self.step::<L, PLAIN>(
                    &mut flown,
                    self.air::<L, PLAIN>(&body, substep, at),
                    substep,
                    at,
                );
                take_lanes::<L, PLAIN>(&mut body, &flown, lanes);
                left = L::select(lanes, left - fraction, left);
                change = L::select(lanes, self.change_in::<L, PLAIN>(&body, span, at), change);
            }
        }
        body
    }

    /// The fraction of its velocity by which `span` would change a body at its present rate.
    #[inline(always)]
    fn change_in<L: Lanes, const PLAIN: bool>(&self, body: &Body<L>, span: &Span, at: At<L>) -> L {
        // A shot that stands still meets drag as soon as it falls.
        let mut rate =
            self.rate_of_change::<L, PLAIN>(body, 0.5 * self.gravity.size() * span.dt, at);
        if !PLAIN && self.spins_in_flight {
            rate = rate.max(self.swing_rate(body, self.density_at(body.position.coarse, at), at));
        }
        rate * span.dt
    }

    /// Of drag, damping and spin together, in 1/s, with `faster` m/s more through the air.
    #[inline(always)]
    fn rate_of_change<L: Lanes, const PLAIN: bool>(
        &self,
        body: &Body<L>,
        faster: f32,
        at: At<L>,
    ) -> L {
        let airspeed = self.through_air(body.velocity, at).size() + faster;
        if PLAIN {
            return airspeed * self.drag * self.density_or(airspeed.splat(1.0), at)
                + self.damping();
        }
        let density = self.density_at(body.position.coarse, at);
        let rate = airspeed
            * self.drag
            * self.drag_coefficient_at(airspeed, self.rim_speed(body))
            * density
            + self.damping();
        if self.spins_in_flight { rate + self.turning_rate(body, density, at) } else { rate }
    }

    /// Radians a second by which spin turns the airspeed.
    #[inline(always)]
    fn turning_rate<L: Lanes>(&self, body: &Body<L>, density: L, at: At<L>) -> L {
        self.turning(body, self.through_air(body.velocity, at)).size() * density
    }

    /// The swing of the nose as a rate of change. It moves the shot only through drift.
    #[inline(always)]
    fn swing_rate<L: Lanes>(&self, body: &Body<L>, density: L, at: At<L>) -> L {
        if self.drift == 0.0 {
            return density.splat(0.0);
        }
        (density * self.pitch.abs()).sqrt() * self.through_air(body.velocity, at).size() * SWING
    }
}

/// Copies all that a step changes.
#[inline(always)]
fn take_lanes<L: Lanes, const PLAIN: bool>(body: &mut Body<L>, from: &Body<L>, lanes: L::Mask) {
    let position = &mut body.position;
    position.coarse = V3::select(lanes, from.position.coarse, position.coarse);
    position.remainder = V3::select(lanes, from.position.remainder, position.remainder);
    body.velocity = V3::select(lanes, from.velocity, body.velocity);
    if !PLAIN {
        body.spin = V3::select(lanes, from.spin, body.spin);
        body.nose = V3::select(lanes, from.nose, body.nose);
        body.tumble = V3::select(lanes, from.tumble, body.tumble);
        body.roll = L::select(lanes, from.roll, body.roll);
    }
}
