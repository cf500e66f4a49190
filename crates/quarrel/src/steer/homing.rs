//! Turning toward a goal at a constant speed.

use std::f64::consts::TAU;

use super::bearing::{beside, reach};
use super::{Bearing, GoalView, Polar, Pursuit, SimpleHoming, SteerState, Timestep, Turn};
use crate::defs::Homing;
use crate::error::Result;
use crate::flight::{Environment, Law};
use crate::math::{Lanes, V3, sine_of_turns};
use crate::options::{Declared, Pieces};

/// The wobble fades within so many turning radii of the goal.
const STEADY_RADII: f32 = 6.0;
/// Metres. A lead point is brought no farther, so that its square times a speed's fits an `f32`.
const FARTHEST_AIM: f32 = 1e10;
/// How much of its view a shot uses to lead or to weave. The rest allows for the goal's swerves.
const USED_VIEW: f64 = 0.9;

impl Homing {
    pub(super) fn build(&self, law: &Law, world: &Environment) -> Result<Chase> {
        self.check_ranges()?;
        let turn_rate = self.turn_rate.pieces(world.tick_rate);
        let half_view = self.view.filter(|&angle| angle < TAU).map(|angle| angle / 2.0);
        let widest = half_view.filter(|_| self.lead || self.wobble.is_some());
        Ok(Chase {
            whole_turn: turn_rate.level().map(|rate| Turn::new(rate * law.tick.dt)),
            turn_rate,
            delay: (self.delay * world.tick_rate) as f32,
            lead: self.lead,
            view: half_view.map(|angle| libm::cos(angle) as f32),
            widest: widest
                .map(|it| libm::sincos(it * USED_VIEW))
                .map(|(sine, cosine)| (sine as f32, cosine as f32)),
            wobble: self
                .wobble
                .map(|it| (libm::tan(it.angle) as f32, (it.frequency / world.tick_rate) as f32)),
            is_flat: world.is_flat,
        })
    }
}

/// Checked homing. Times are in ticks.
#[derive(Clone, Debug)]
pub(super) struct Chase {
    turn_rate: Pieces,
    /// The turn of a whole tick, if it never changes.
    whole_turn: Option<Turn<f32>>,
    delay: f32,
    pub lead: bool,
    /// The least cosine of a goal in view.
    pub view: Option<f32>,
    /// The sine and cosine of the farthest that it heads from its goal, to keep that in view.
    widest: Option<(f32, f32)>,
    /// The tangent of the angle, and cycles a tick.
    wobble: Option<(f32, f32)>,
    is_flat: bool,
}

impl Chase {
    /// Whether it heads for where its goal is, wherever that is.
    #[inline(always)]
    fn heads_straight(&self) -> bool {
        !self.lead && self.view.is_none() && self.wobble.is_none()
    }

    pub(super) fn simple(&self, law: &Law, burst_distance: f32) -> Option<SimpleHoming> {
        Some(SimpleHoming {
            turn: self.whole_turn.filter(|_| self.heads_straight())?,
            delay: self.delay,
            dt: law.tick.dt,
            ticks: law.tick.ticks,
            fuse: (burst_distance > 0.0).then_some(burst_distance),
        })
    }

    /// Turns `velocity`, and returns the lanes that are homing.
    #[inline(always)]
    pub(super) fn steer<L: Lanes>(
        &self,
        velocity: &mut V3<L>,
        steering: &mut SteerState<L>,
        view: &GoalView<L>,
        step: &Timestep<L>,
    ) -> L::Mask {
        let midway = steering.midway(step.ticks);
        let turn = match self.whole_turn {
            Some(turn) if step.is_whole => turn.spread(midway),
            _ => Turn::new(self.turn_rate.at(midway) * step.dt),
        };
        let (mut is_homing, mut aim) =
            (view.exists & steering.is_past(self.delay, step.ticks), view.offset);
        if !self.heads_straight() {
            let (heading, goal) = (Polar::of(*velocity), Polar::of(view.offset));
            if let Some(least) = self.view {
                is_homing = is_homing & !heading.unit.dot(goal.unit).below(least);
            }
            let mut ray = if self.lead { lead_point(goal, view, heading.length) } else { goal };
            if let Some(wobble) = self.wobble {
                let radii = ray.length * turn.half_sine * 2.0
                    / (heading.length * step.dt).max(midway.splat(1e-15));
                ray.unit = self.wobbled(ray.unit, wobble, radii, (midway, steering.phase));
            }
            if let Some(widest) = self.widest {
                ray.unit = keeping_in_view(ray.unit, widest, view, *velocity, step.dt);
            }
            aim = ray.unit * ray.length.min(midway.splat(FARTHEST_AIM));
        }
        let pursuit = Pursuit::new(*velocity, aim, self.is_flat);
        *velocity = pursuit.steer(&turn, step.dt, is_homing, &mut steering.latch);
        is_homing
    }

    /// A direction, swung to the side, for a goal that is so many turning `radii` away.
    #[inline(always)]
    fn wobbled<L: Lanes>(
        &self,
        unit: V3<L>,
        (tangent, cycles): (f32, f32),
        radii: L,
        (ticks, phase): (L, L),
    ) -> V3<L> {
        let size = (radii * (1.0 / STEADY_RADII)).clamped(0.0, 1.0) * tangent;
        let (left, turns) = (beside(unit), ticks * cycles);
        let mut swing = left * sine_of_turns(turns + phase);
        if !self.is_flat {
            // At the golden ratio of the frequency, the figure never repeats.
            let rise = sine_of_turns(turns * 0.618_034 + phase * 13.0);
            swing = (swing + unit.cross(left) * rise).scaled(0.5f32.sqrt());
        }
        Polar::of(unit + swing * size).unit
    }
}

/// The direction nearest to `wanted` from which the goal is still in view after `dt`.
#[inline(always)]
fn keeping_in_view<L: Lanes>(
    wanted: V3<L>,
    (sine, cosine): (f32, f32),
    view: &GoalView<L>,
    velocity: V3<L>,
    dt: L,
) -> V3<L> {
    let drift = view.velocity - velocity;
    // No more than half-way, or a goal that it is about to pass would seem to be behind it.
    let time = dt.min(view.offset.size() * 0.5 / drift.size().max(dt.splat(1e-15)));
    let sight = Polar::of(view.offset + drift * time).unit;
    let off = Bearing::new(sight, wanted);
    V3::select(off.cosine.below(cosine), sight.scaled(cosine) + off.side.scaled(sine), wanted)
}

/// Where a shot of this speed can meet its goal, or else the goal itself.
#[inline(always)]
fn lead_point<L: Lanes>(goal: Polar<L>, view: &GoalView<L>, speed: L) -> Polar<L> {
    let closing = reach(goal.unit, view.velocity, speed);
    let time = goal.length / closing.max(closing.splat(1e-6));
    let meeting = view.offset + view.velocity * time.min(time.splat(1e6));
    Polar::of(V3::select((speed * 1e-4).lt(closing), meeting, view.offset))
}
