//! The one function that advances a body, in our order of operations or in an engine's.

use super::air::relative_density;
use super::attitude::turn_nose;
use super::law::Span;
use super::{Body, Law};
use crate::defs::{MOST_COEFFICIENT, Stepper};
use crate::math::{Lanes, V3};

/// Rapier moves a body once in each solver iteration.
const RAPIER_SUBSTEPS: u8 = 4;

/// What the air is to a body during one step.
#[derive(Clone, Copy)]
pub(super) struct Air<L> {
    /// Over that at height 0.
    pub density: L,
    /// The fraction of the airspeed that drag and the second half of damping leave.
    pub kept: L,
}

impl Law {
    /// Advances `body` by `span`. `PLAIN` promises [`Law::flies_plainly`]; it only drops dead code.
    #[inline(always)]
    pub(crate) fn fly<L: Lanes, const PLAIN: bool>(&self, body: &mut Body<L>, span: &Span) {
        let air = self.air::<L, PLAIN>(body, span);
        let is_stiff = self.is_stiff::<L, PLAIN>(body, air, span);
        if L::bits(is_stiff) == 0 {
            self.step::<L, PLAIN>(body, air, span);
        } else {
            *body = self.flown_in_substeps::<L, PLAIN>(*body, is_stiff, span);
        }
    }

    #[inline(always)]
    pub(super) fn air<L: Lanes, const PLAIN: bool>(&self, body: &Body<L>, span: &Span) -> Air<L> {
        let ours = PLAIN || self.stepper == Stepper::Quarrel;
        let mut density = body.velocity.x.splat(1.0);
        if !PLAIN && self.thinning_up.is_some() {
            let lead = if ours { 0.5 * span.dt } else { 0.0 };
            density = self.density_at(body.position.coarse + body.velocity.scaled(lead));
        }
        let kept = if ours {
            self.kept::<L, PLAIN>(body.velocity, density, span)
        } else {
            density.splat(1.0)
        };
        Air { density, kept }
    }

    /// All of `span` at once.
    #[inline(always)]
    pub(super) fn step<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        Air { density, kept }: Air<L>,
        span: &Span,
    ) {
        let before = body.velocity;
        let ours = PLAIN || self.stepper == Stepper::Quarrel;
        let turning = if !PLAIN && self.spins_in_flight {
            Some(self.spin(body, density, span))
        } else {
            None
        };
        let is_pulled = !PLAIN && self.has_pull;
        let mut after = if ours && is_pulled {
            let half_pull = body.pull.scaled(0.5 * span.dt);
            self.second_order::<L, PLAIN>(before + half_pull, density, turning, span) + half_pull
        } else if ours {
            span.flown(before, kept, turning)
        } else {
            let pull = if is_pulled { body.pull } else { self.gravity.spread(density) };
            let kick = self.first_order_kick(before, density, turning, span) + pull.scaled(span.dt);
            if self.stepper == Stepper::Rapier {
                return self.step_as_rapier(body, kick, span);
            }
            let damped = if self.stepper == Stepper::Godot { before } else { before + kick };
            before + kick - damped.scaled(span.velocity_loss)
        };
        if !PLAIN {
            after = self.capped(after);
        }
        if ours {
            span.move_at_mean(body, after);
        } else {
            body.velocity = after.flushed();
            body.position = body.position.moved(body.velocity.scaled(span.dt));
        }
    }

    /// The first part of a plain step, for [`Span::fly_plainly`].
    #[inline(always)]
    pub(crate) fn kept_plainly<L: Lanes>(&self, velocity: V3<L>, span: &Span) -> L {
        self.kept::<L, true>(velocity, velocity.x.splat(1.0), span)
    }

    /// A symmetric splitting: half of gravity and damping, all of the air, the other halves.
    #[inline(always)]
    fn second_order<L: Lanes, const PLAIN: bool>(
        &self,
        velocity: V3<L>,
        density: L,
        turning: Option<V3<L>>,
        span: &Span,
    ) -> V3<L> {
        span.flown(velocity, self.kept::<L, PLAIN>(velocity, density, span), turning)
    }

    /// The fraction of the airspeed that drag and the second half of damping leave.
    #[inline(always)]
    fn kept<L: Lanes, const PLAIN: bool>(&self, velocity: V3<L>, density: L, span: &Span) -> L {
        let mut kept = density.splat(span.keep);
        if span.drag > 0.0 {
            let airspeed = span.through_air(velocity).size();
            let mut slowing = airspeed * (density * span.drag);
            if !PLAIN && self.drag_curve.is_some() {
                let midway = airspeed / (slowing * self.drag_coefficient_at(airspeed) * 0.5 + 1.0);
                slowing = slowing * self.drag_coefficient_at(midway);
            }
            // u / (1 + k|u|dt) solves the drag exactly, so strong drag cannot reverse the shot.
            kept = kept / (slowing + 1.0);
        }
        kept
    }

    /// Spreads `kick` over Rapier's substeps. Damping comes after all the movement.
    #[inline(always)]
    fn step_as_rapier<L: Lanes>(&self, body: &mut Body<L>, kick: V3<L>, span: &Span) {
        let fraction = 1.0 / f32::from(RAPIER_SUBSTEPS);
        let (mut velocity, mut sum) = (body.velocity, V3::splat(kick.x.splat(0.0)));
        for _ in 0..RAPIER_SUBSTEPS {
            velocity = self.capped(velocity + kick.scaled(fraction));
            sum += velocity;
        }
        body.velocity = (velocity - velocity.scaled(span.velocity_loss)).flushed();
        body.position = body.position.moved(sum.scaled(fraction * span.dt));
    }

    /// What the air adds to the velocity, as forces taken from the start of the tick.
    #[inline(always)]
    fn first_order_kick<L: Lanes>(
        &self,
        velocity: V3<L>,
        density: L,
        turning: Option<V3<L>>,
        span: &Span,
    ) -> V3<L> {
        let through_air = velocity - self.wind.spread(density);
        let airspeed = through_air.size();
        let slowing =
            airspeed * density * (self.drag * span.dt) * self.drag_coefficient_at(airspeed);
        let mut kick = -through_air * slowing.clamped(0.0, 1.0);
        if let Some(turning) = turning {
            // Past a radian a tick the explicit force means nothing, and could overflow.
            let angle = turning.scaled(span.dt);
            kick += angle.cross(through_air) * angle.size().max(density.splat(1.0)).recip();
        }
        kick
    }

    /// Advances spin and attitude, and returns the angular velocity of the airspeed in this step.
    #[inline(always)]
    fn spin<L: Lanes>(&self, body: &mut Body<L>, density: L, span: &Span) -> V3<L> {
        let at_start = self.turning(body);
        for _half in 0..2 {
            body.spin = (body.spin - body.spin.scaled(span.spin_loss)).flushed();
            body.roll = (body.roll - body.roll * span.spin_loss).flushed();
        }
        if self.has_nose {
            let midway = self.second_order::<L, false>(
                body.velocity,
                density,
                Some(at_start * density),
                span,
            );
            let through_air = (body.velocity + midway).scaled(0.5) - self.wind.spread(density);
            turn_nose(body, through_air, density * self.pitch, span);
        }
        if self.stepper == Stepper::Quarrel {
            (at_start + self.turning(body)) * (density * 0.5)
        } else {
            at_start * density
        }
    }

    /// Lift acts along `ω × u`, and drift along `u × ω`. At the density of height 0.
    #[inline(always)]
    pub(super) fn turning<L: Lanes>(&self, body: &Body<L>) -> V3<L> {
        body.spin.scaled(self.lift) - body.nose * (body.roll * self.drift)
    }

    #[inline(always)]
    pub(super) fn density_at<L: Lanes>(&self, position: V3<L>) -> L {
        match self.thinning_up {
            Some(up) => relative_density(position.dot(up.spread(position.x))),
            None => position.x.splat(1.0),
        }
    }

    #[inline(always)]
    pub(super) fn drag_coefficient_at<L: Lanes>(&self, airspeed: L) -> L {
        match &self.drag_curve {
            Some(curve) => curve.at(airspeed).clamped(0.0, MOST_COEFFICIENT as f32),
            None => airspeed.splat(1.0),
        }
    }

    /// `velocity`, shortened to the kind's greatest speed.
    #[inline(always)]
    pub(crate) fn capped<L: Lanes>(&self, velocity: V3<L>) -> V3<L> {
        let Some(most) = self.max_speed else { return velocity };
        let speed = velocity.size();
        velocity * L::select(speed.above(most), speed.splat(most) / speed, speed.splat(1.0))
    }
}

impl Span {
    /// [`Law::fly`] for a law that flies plainly, given [`Law::kept_plainly`], unless that
    /// [needs substeps](Span::needs_substeps).
    #[inline(always)]
    pub(crate) fn fly_plainly<L: Lanes>(&self, body: &mut Body<L>, kept: L) {
        self.move_at_mean(body, self.flown(body.velocity, kept, None));
    }

    /// The velocity through the air after the first half of gravity and damping.
    #[inline(always)]
    fn through_air<L: Lanes>(&self, velocity: V3<L>) -> V3<L> {
        velocity.scaled(self.keep) + self.into_air.spread(velocity.x)
    }

    /// The velocity at the end of our step.
    #[inline(always)]
    fn flown<L: Lanes>(&self, velocity: V3<L>, kept: L, turning: Option<V3<L>>) -> V3<L> {
        let mut through_air = self.through_air(velocity);
        if let Some(turning) = turning {
            through_air += turn(through_air, turning.scaled(0.5 * self.dt));
        }
        through_air * kept + self.out_of_air.spread(kept)
    }

    /// Gives a body its last velocity, and moves it at the mean of that and its first.
    #[inline(always)]
    fn move_at_mean<L: Lanes>(&self, body: &mut Body<L>, last: V3<L>) {
        let first = std::mem::replace(&mut body.velocity, last.flushed());
        body.position = body.position.moved((first + body.velocity).scaled(0.5 * self.dt));
    }
}

/// What a Boris rotation by twice `half_angle` adds to `vector`. It never changes the length.
#[inline(always)]
pub(super) fn turn<L: Lanes>(vector: V3<L>, half_angle: V3<L>) -> V3<L> {
    let whole = half_angle * ((half_angle.length_squared() + 1.0).recip() * 2.0);
    whole.cross(vector + half_angle.cross(vector))
}
