//! Designed motion on top of flight: curves over a shot's age, and the distance that it has left.

use std::f64::consts::TAU;

use super::law::Span;
use super::stepper::turn;
use super::{At, Body, Environment, Law, Position};
use crate::defs::CourseDef;
use crate::math::{Lanes, V3, Vector, sine_of_turns};
use crate::options::{Curve, Declared, Pieces};

impl CourseDef {
    pub(super) fn build(&self, world: &Environment) -> Option<Course> {
        let ticks = |curve: &Curve| curve.pieces(world.tick_rate);
        let turning = self.turn_curve.as_ref().map_or(0.0, Curve::largest);
        let hastening = self.speed_curve.as_ref().map_or(0.0, Curve::steepest);
        let swing = self.wave.as_ref().map_or(0.0, |wave| {
            let rate = TAU * wave.frequency;
            rate * (rate * wave.amplitude.largest() + 2.0 * wave.amplitude.steepest())
        });
        let rate =
            turning * self.speed_curve.as_ref().map_or(1.0, |it| it.largest().max(1.0)) + hastening;
        (*self != Self::blank()).then(|| Course {
            speed: self.speed_curve.as_ref().map(ticks),
            turn: self.turn_curve.as_ref().map(ticks),
            wave: self
                .wave
                .as_ref()
                .map(|wave| (ticks(&wave.amplitude), (wave.frequency / world.tick_rate) as f32)),
            axis: world.turning_axis().narrow(),
            max_distance: self.max_distance.map(|it| it as f32),
            keeps_distance: self.keeps_distance,
            rate,
            swing,
        })
    }
}

/// Curves are over age in ticks, which an `f32` counts exactly.
#[derive(Clone, Debug)]
pub(super) struct Course {
    speed: Option<Pieces>,
    turn: Option<Pieces>,
    /// Amplitude, and cycles a tick.
    wave: Option<(Pieces, f32)>,
    axis: V3<f32>,
    /// The range counts down from this. With none it counts up, if it is kept at all.
    max_distance: Option<f32>,
    keeps_distance: bool,
    /// Bounds on how it bends a flight: a rate in 1/s, and the wave's acceleration in m/s².
    rate: f64,
    swing: f64,
}

impl Course {
    /// Whether it moves a shot otherwise than by its velocity.
    pub(super) fn moves_shots(&self) -> bool {
        self.speed.is_some() || self.wave.is_some()
    }

    pub(super) fn only_measures(&self) -> bool {
        !self.moves_shots() && self.turn.is_none()
    }

    /// Counts a step.
    #[inline(always)]
    fn measure<L: Lanes>(&self, body: &mut Body<L>, step: V3<L>, ticks: f32) {
        if self.max_distance.is_some() {
            body.range = body.range - step.size();
        } else if self.keeps_distance {
            body.range = body.range + step.size();
        }
        body.age = body.age + ticks;
    }
}

impl Law {
    /// One step of a shot: [`Law::fly`], and its kind's curves.
    #[inline(always)]
    pub(crate) fn advance<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        span: &Span,
        at: At<L>,
    ) {
        // Single shots take this in many places, and it is long.
        if const { L::WIDTH == 1 && !PLAIN } {
            body.roll.apart(
                #[inline(always)]
                || self.fly_on_course::<L, PLAIN>(body, span, at),
            );
        } else {
            self.fly_on_course::<L, PLAIN>(body, span, at);
        }
    }

    #[inline(always)]
    fn fly_on_course<L: Lanes, const PLAIN: bool>(
        &self,
        body: &mut Body<L>,
        span: &Span,
        at: At<L>,
    ) {
        let course = if PLAIN { None } else { self.course.as_ref() };
        let (start, midway) = (body.position, body.age + 0.5 * span.ticks);
        let mut half_turn = None;
        if let Some(Course { turn: Some(rate), axis, .. }) = course {
            // Half the turn comes before the step and half after, so the step is along the chord.
            let angle = (rate.at(midway) * (0.25 * span.dt)).clamped(-0.8, 0.8);
            let tangent =
                angle * (angle * angle).polynomial([1.0, 1.0 / 3.0, 2.0 / 15.0, 17.0 / 315.0]);
            let half_angle = axis.spread(angle) * tangent;
            body.velocity += turn(body.velocity, half_angle);
            half_turn = Some(half_angle);
        }
        self.fly::<L, PLAIN>(body, span, at);
        let Some(course) = course else { return };

        let mut step = body.position.since(start);
        if let Some(speed) = &course.speed {
            step = step * speed.at(midway);
        }
        let older = body.age + span.ticks;
        if let Some((amplitude, cycles)) = &course.wave {
            let swing = amplitude.at(older) * sine_of_turns(older * *cycles)
                - amplitude.at(body.age) * sine_of_turns(body.age * *cycles);
            let side = course.axis.spread(swing).cross(body.velocity);
            step += side * side.size().max(swing.splat(1e-15)).recip() * swing;
        }
        if course.speed.is_some() || course.wave.is_some() {
            body.position = start.moved(step);
        }
        if let Some(half_angle) = half_turn {
            body.velocity += turn(body.velocity, half_angle);
        }
        course.measure(body, step, span.ticks);
    }

    /// [`Law::advance`] at one lane, compiled once.
    pub(crate) fn advance_one(&self, body: &mut Body, span: &Span) {
        if self.is_bounded() {
            let start = body.position;
            self.advance::<f32, true>(body, span, None);
            self.course
                .iter()
                .for_each(|it| it.measure(body, body.position.since(start), span.ticks));
        } else {
            self.advance::<f32, false>(body, span, None);
        }
    }

    /// Moves a body in a fraction of a tick, with nothing acting on it.
    #[inline]
    pub(crate) fn go_straight(&self, body: &mut Body, travel: Vector, fraction: f64) {
        body.position = Position::new(body.position.get() + travel);
        let ticks = (fraction * self.time_scale) as f32;
        self.course.iter().for_each(|it| it.measure(body, travel.narrow(), ticks));
    }

    /// [`Law::advance_one`] among fields.
    #[inline(never)]
    pub(crate) fn advance_at(&self, body: &mut Body, span: &Span, at: &super::Local) {
        if self.is_plain_in_fields {
            self.advance::<f32, true>(body, span, Some(at));
        } else {
            self.advance::<f32, false>(body, span, Some(at));
        }
    }

    /// A bound on the acceleration that its curves give a shot of this speed, in m/s².
    #[inline]
    pub(crate) fn swerve(&self, speed: f64) -> f64 {
        self.course.as_ref().map_or(0.0, |course| course.rate * speed + course.swing)
    }

    /// The range of a shot that has come so far.
    pub(crate) fn range_after(&self, distance: f32) -> f32 {
        self.course.as_ref().map_or(0.0, |course| {
            // One that is not kept stays at 1.
            let unlimited = if course.keeps_distance { distance } else { 1.0 };
            course.max_distance.map_or(unlimited, |most| most - distance).max(f32::MIN_POSITIVE)
        })
    }

    /// The length of a shot's path so far, if that is kept.
    #[inline]
    pub(crate) fn distance(&self, body: &Body) -> Option<f32> {
        let course = self.course.as_ref()?;
        let counted_down = course.max_distance.map(|most| (most - body.range).max(0.0));
        counted_down.or(course.keeps_distance.then_some(body.range))
    }

    /// Whether its shots keep an age and a range.
    #[inline(always)]
    pub(crate) fn has_course(&self) -> bool {
        self.course.is_some()
    }
}
