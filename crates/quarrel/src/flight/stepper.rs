//! The one function that advances a body, in our order of operations or in an engine's.

use super::air::relative_density;
use super::attitude::turn_nose;
use super::law::Span;
use super::local::{At, less_gust};
use super::{Body, Law};
use crate::defs::{MOST_COEFFICIENT, MOST_LIFT, Stepper};
use crate::math::{Lanes, V3};

/// Rapier moves a body once in each solver iteration.
const RAPIER_SUBSTEPS: u8 = 4;

/// Lift by a table fades out where the sine of the angle from spin to airspeed is below this, since along
/// the airspeed it has no direction.
const AXIAL: f32 = 0.05;
/// Radians a second. It keeps a step finite.
const FASTEST_TURN: f32 = 1e6;

#[inline(always)]
pub(super) fn spin_ratio<L: Lanes>(rim_speed: L, airspeed: L) -> L {
    rim_speed / airspeed.max(airspeed.splat(1e-6))
}

/// What the air is to a body during one step.
#[derive(Clone, Copy)]
pub(super) struct Air<L> {
    /// Over that at height 0.
    pub density: L,
    /// The fraction of the airspeed that drag and the second half of damping leave.
    pub kept: L,
    /// See [`Law::rim_speed`].
    rim_speed: L,
}

impl Law {
    /// Advances `body` by `span`. `PLAIN` promises [`Law::flies_plainly`], but for fields; it only drops
    /// dead code.
    #[inline(always)]
    pub(crate) fn fly<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        span: &Span,
        at: At<L>,
    ) {
        let air = self.air::<L, PLAIN>(body, span, at);
        let is_stiff = self.is_stiff::<L, PLAIN>(body, air, span, at);
        if L::bits(is_stiff) == 0 {
            self.step::<L, PLAIN>(body, air, span, at);
        } else {
            *body = self.flown_in_substeps::<L, PLAIN>(*body, is_stiff, span, at.copied());
        }
    }

    #[inline(always)]
    pub(super) fn air<L: Lanes, const PLAIN: bool>(
        &self,
        body: &Body<L>,
        span: &Span,
        at: At<L>,
    ) -> Air<L> {
        let ours = PLAIN || self.stepper == Stepper::Quarrel;
        let mut density = self.density_or(body.velocity.x.splat(1.0), at);
        if !PLAIN && self.thinning_up.is_some() {
            let lead = if ours { 0.5 * span.dt } else { 0.0 };
            density = self.density_at(body.position.coarse + body.velocity.scaled(lead), at);
        }
        let rim_speed = if PLAIN { density } else { self.rim_speed(body) };
        let air = Air { density, kept: density.splat(1.0), rim_speed };
        if ours {
            self.for_velocity::<L, PLAIN>(air, span.half_pulled(body.velocity, at), span, at)
        } else {
            air
        }
    }

    /// All of `span` at once.
    #[inline(always)]
    pub(super) fn step<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        air: Air<L>,
        span: &Span,
        at: At<L>,
    ) {
        if PLAIN || self.flies_plainly() {
            return span.finish_plainly(body, air.kept, at);
        }
        let (before, ours) = (body.velocity, self.stepper == Stepper::Quarrel);
        let turning =
            if self.spins_in_flight { Some(self.spin(body, air, span, at)) } else { None };
        let mut after = if ours && self.has_pull {
            let half_pull = body.pull.scaled(0.5 * span.dt);
            self.second_order(before + half_pull, air, turning, span, at) + half_pull
        } else if ours {
            span.flown(span.kicks(air.kept), before, air.kept, turning, at)
        } else {
            let mut pull = if self.has_pull { body.pull } else { self.gravity.spread(air.density) };
            if let Some(at) = at {
                pull += at.pull;
            }
            let kick = self.first_order_kick(self.through_air(before, at), air, turning, span)
                + pull.scaled(span.dt);
            if self.stepper == Stepper::Rapier {
                return self.step_as_rapier(body, kick, span);
            }
            let damped = if matches!(self.stepper, Stepper::Godot | Stepper::GodotJolt) {
                before
            } else {
                before + kick
            };
            before + kick - damped.scaled(span.velocity_loss)
        };
        after = self.capped(after);
        if ours {
            span.move_at_mean(body, after.flushed());
        } else {
            body.velocity = after.flushed();
            body.position = body.position.moved(body.velocity.scaled(span.dt));
        }
    }

    /// The first part of [`Law::fly`] for a law that flies plainly but for fields: the fraction of its
    /// airspeed that a body keeps. Unless that [needs substeps](Span::needs_substeps),
    /// [`Span::finish_plainly`] is the rest.
    #[inline(always)]
    pub(crate) fn kept_plainly<L: Lanes>(&self, body: &Body<L>, span: &Span, at: At<L>) -> L {
        self.air::<L, true>(body, span, at).kept
    }

    /// A symmetric splitting: half of gravity and damping, all of the air, the other halves.
    #[inline(always)]
    fn second_order<L: Lanes>(
        &self,
        velocity: V3<L>,
        air: Air<L>,
        turning: Option<V3<L>>,
        span: &Span,
        at: At<L>,
    ) -> V3<L> {
        let air = self.for_velocity::<L, false>(air, span.half_pulled(velocity, at), span, at);
        span.flown(span.kicks(air.kept), velocity, air.kept, turning, at)
    }

    /// `air` with what it keeps of a velocity that has had the first half of any field's pull.
    #[inline(always)]
    fn for_velocity<L: Lanes, const PLAIN: bool>(
        &self,
        air: Air<L>,
        velocity: V3<L>,
        span: &Span,
        at: At<L>,
    ) -> Air<L> {
        let (Air { density, rim_speed, .. }, mut kept) = (air, air.density.splat(span.keep));
        if span.has_drag() {
            let airspeed = span.through_air(span.kicks(density), velocity, at).size();
            let mut slowing = airspeed * (density * span.drag);
            if !PLAIN && self.drag_curve.is_some() {
                let midway = airspeed
                    / (slowing * self.drag_coefficient_at(airspeed, rim_speed) * 0.5 + 1.0);
                slowing = slowing * self.drag_coefficient_at(midway, rim_speed);
            }
            // u / (1 + k|u|dt) solves the drag exactly, so strong drag cannot reverse the shot.
            kept = kept / (slowing + 1.0);
        }
        Air { kept, ..air }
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
        through_air: V3<L>,
        Air { density, rim_speed, .. }: Air<L>,
        turning: Option<V3<L>>,
        span: &Span,
    ) -> V3<L> {
        let airspeed = through_air.size();
        let slowing = airspeed
            * density
            * (self.drag * span.dt)
            * self.drag_coefficient_at(airspeed, rim_speed);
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
    fn spin<L: Lanes>(&self, body: &mut Body<L>, air: Air<L>, span: &Span, at: At<L>) -> V3<L> {
        let (density, mut through_air) = (air.density, self.through_air(body.velocity, at));
        let at_start = self.turning(body, through_air);
        for _half in 0..2 {
            body.spin = (body.spin - body.spin.scaled(span.spin_loss)).flushed();
            body.roll = (body.roll - body.roll * span.spin_loss).flushed();
        }
        if self.has_nose || self.lift_curve.is_some() {
            let last = self.second_order(body.velocity, air, Some(at_start * density), span, at);
            if self.has_nose {
                let midway = self.through_air((body.velocity + last).scaled(0.5), at);
                turn_nose(body, midway, density * self.pitch, span);
            }
            through_air = self.through_air(last, at);
        }
        if self.stepper == Stepper::Quarrel {
            (at_start + self.turning(body, through_air)) * (density * 0.5)
        } else {
            at_start * density
        }
    }

    /// Lift acts along `ω × u`, and drift along `u × ω`. At the density of height 0.
    #[inline(always)]
    pub(super) fn turning<L: Lanes>(&self, body: &Body<L>, through_air: V3<L>) -> V3<L> {
        let drift = body.nose * (body.roll * self.drift);
        let Some(curve) = &self.lift_curve else { return body.spin.scaled(self.lift) - drift };
        let (spin, airspeed) = (body.spin + body.nose * body.roll, through_air.size());
        let (rate, least) = (spin.size(), airspeed.splat(1e-12));
        let across = spin.cross(through_air * airspeed.max(least).recip()).size();
        let coefficient = curve
            .at(spin_ratio(rate * self.radius, airspeed))
            .clamped(-MOST_LIFT as f32, MOST_LIFT as f32);
        let turning = (coefficient * airspeed * self.lift).clamped(-FASTEST_TURN, FASTEST_TURN);
        spin * (turning / across.max(rate * AXIAL).max(least)) - drift
    }

    /// Of the surface of a body, if its drag goes by that.
    #[inline(always)]
    pub(super) fn rim_speed<L: Lanes>(&self, body: &Body<L>) -> L {
        if self.drags_by_spin {
            (body.spin + body.nose * body.roll).size() * self.radius
        } else {
            body.roll
        }
    }

    #[inline(always)]
    pub(super) fn density_at<L: Lanes>(&self, position: V3<L>, at: At<L>) -> L {
        let air = match self.thinning_up {
            Some(up) => relative_density(position.dot(up.spread(position.x)) * self.meters),
            None => position.x.splat(1.0),
        };
        self.density_or(air, at)
    }

    #[inline(always)]
    pub(super) fn drag_coefficient_at<L: Lanes>(&self, airspeed: L, rim_speed: L) -> L {
        let Some(curve) = &self.drag_curve else { return airspeed.splat(1.0) };
        let place = if self.drags_by_spin { spin_ratio(rim_speed, airspeed) } else { airspeed };
        curve.at(place).clamped(0.0, MOST_COEFFICIENT as f32)
    }

    /// `velocity`, shortened to the kind's greatest speed.
    #[inline(always)]
    pub(crate) fn capped<L: Lanes>(&self, velocity: V3<L>) -> V3<L> {
        let Some(most) = self.max_speed else { return velocity };
        let speed = velocity.size();
        velocity * L::select(speed.above(most), speed.splat(most) / speed, speed.splat(1.0))
    }
}

/// What gravity and the wind add to a velocity on its way into the air's frame, and out of it.
type Kicks<L> = [V3<L>; 2];

impl Span {
    #[inline(always)]
    pub(crate) fn has_drag(&self) -> bool {
        self.drag > 0.0
    }

    /// For a span that is known to be so or not, in a form that shows the compiler which.
    #[inline(always)]
    pub(crate) fn known_inert(self, is_inert: bool) -> Self {
        Self { is_inert, ..self }
    }

    /// See [`Law::kept_plainly`].
    #[inline(always)]
    pub(crate) fn finish_plainly<L: Lanes>(&self, body: &mut Body<L>, kept: L, at: At<L>) {
        self.finish_with(self.kicks(kept), body, kept, at);
    }

    /// The same for one body that has its axes in the lanes of `x`. They do not act on each other.
    #[inline(always)]
    pub(crate) fn finish_axes<L: Lanes>(&self, body: &mut Body<L>, kept: L) {
        let (into_air, out_of_air) = (self.into_air.in_lanes(kept), self.out_of_air.in_lanes(kept));
        self.finish_with([V3::splat(into_air), V3::splat(out_of_air)], body, kept, None);
    }

    #[inline(always)]
    fn finish_with<L: Lanes>(&self, kicks: Kicks<L>, body: &mut Body<L>, kept: L, at: At<L>) {
        let mut last = body.velocity;
        if at.is_some() || !self.is_inert {
            last = self.flown(kicks, last, kept, None, at).flushed();
        }
        self.move_at_mean(body, last);
    }

    #[inline(always)]
    fn kicks<L: Lanes>(&self, lanes: L) -> Kicks<L> {
        [self.into_air.spread(lanes), self.out_of_air.spread(lanes)]
    }

    /// The velocity through the air after the first half of gravity and damping.
    #[inline(always)]
    fn through_air<L: Lanes>(&self, [into_air, _]: Kicks<L>, velocity: V3<L>, at: At<L>) -> V3<L> {
        less_gust(velocity.scaled(self.keep) + into_air, at)
    }

    #[inline(always)]
    fn half_pulled<L: Lanes>(&self, velocity: V3<L>, at: At<L>) -> V3<L> {
        match at {
            Some(at) => velocity + at.pull.scaled(0.5 * self.dt),
            None => velocity,
        }
    }

    /// The velocity at the end of our step.
    #[inline(always)]
    fn flown<L: Lanes>(
        &self,
        kicks: Kicks<L>,
        velocity: V3<L>,
        kept: L,
        turning: Option<V3<L>>,
        at: At<L>,
    ) -> V3<L> {
        let mut through_air = self.through_air(kicks, self.half_pulled(velocity, at), at);
        if let Some(turning) = turning {
            through_air += turn(through_air, turning.scaled(0.5 * self.dt));
        }
        let mut last = through_air * kept + kicks[1];
        if let Some(at) = at {
            last += at.gust.scaled(self.keep);
        }
        self.half_pulled(last, at)
    }

    /// Gives a body its last velocity, and moves it at the mean of that and its first.
    #[inline(always)]
    fn move_at_mean<L: Lanes>(&self, body: &mut Body<L>, last: V3<L>) {
        let first = std::mem::replace(&mut body.velocity, last);
        body.position = body.position.moved((first + body.velocity).scaled(0.5 * self.dt));
    }
}

/// What a Boris rotation by twice `half_angle` adds to `vector`. It never changes the length.
#[inline(always)]
pub(super) fn turn<L: Lanes>(vector: V3<L>, half_angle: V3<L>) -> V3<L> {
    let whole = half_angle * ((half_angle.length_squared() + 1.0).recip() * 2.0);
    whole.cross(vector + half_angle.cross(vector))
}
