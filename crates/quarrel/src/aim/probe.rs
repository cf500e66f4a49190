//! One launch flown beside three nudged ones, which tells how its end answers to a change.

use super::problem::{Moving, Problem};
use super::trials::{self, Trial};
use crate::flight::{Body, Law};
use crate::math::{Vector, greater, lesser};

/// A nudge, as a fraction of the speeds at work. Far above `f32`'s rounding, far below any bend.
const NUDGE: f64 = 1.0 / 512.0;
/// The most that a stride may change the flight by: [`Law::liveliness`] times its length.
const STRIDE_CHANGE: f64 = 0.12;
/// The same where a wide miss is expected, and a rougher flight will do.
const WIDE_STRIDE_CHANGE: f64 = 0.5;
const FEWEST_STRIDES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fidelity {
    /// In long strides, where that saves work.
    Rough,
    /// Tick by tick.
    Exact,
}

/// How the end of a flight moves for each m/s of muzzle velocity along three axes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Response {
    /// Two across the muzzle velocity and one along it, right-handed.
    pub axes: [Vector; 3],
    pub moves: [Vector; 3],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub velocity: Vector,
    pub time: f64,
    pub shot: Moving,
    pub target: Moving,
    pub response: Response,
    /// The size of the shot's acceleration by all but gravity, at the end.
    pub push: f64,
    /// How far the true flight may end from this one, as a fraction of the distance flown.
    pub doubt: f64,
}

/// Two unit vectors that make a right-handed frame with `unit`. In the xy plane the second is z.
#[inline]
pub(super) fn sideways(unit: Vector) -> [Vector; 2] {
    let pole = if unit.z.abs() < 0.9 { Vector::Z } else { Vector::X };
    let first = pole.cross(unit);
    let first = first * (1.0 / first.length());
    [first, unit.cross(first)]
}

/// Unlike the standard library's ways to fill an array, this is sure to be unrolled.
#[inline(always)]
fn four<T>(make: impl Fn(usize) -> T) -> [T; 4] {
    [make(0), make(1), make(2), make(3)]
}

/// The weights with which three vectors add up to `sum`, by Cramer's rule.
#[inline]
pub(super) fn weights([a, b, c]: [Vector; 3], sum: Vector) -> Option<Vector> {
    let (across, turned) = (a.cross(b), c.cross(sum));
    let weights = Vector::new(b.dot(turned), -a.dot(turned), across.dot(sum));
    Some(weights * (1.0 / across.dot(c))).filter(|it| it.all(|part| part.abs() < 1e30))
}

impl Response {
    /// Newton's step at a fixed speed: the muzzle velocity and the extra time that make up `miss`,
    /// for a shot that moves at `closing` as seen from the target.
    #[inline]
    pub(super) fn turn(
        &self,
        velocity: Vector,
        miss: Vector,
        closing: Vector,
    ) -> Option<(Vector, f64)> {
        let step = weights([self.moves[0], self.moves[1], closing], miss)?;
        let turned = velocity + self.axes[0] * step.x + self.axes[1] * step.y;
        Some((turned.unit()? * velocity.length(), step.z))
    }

    /// Newton's step at a fixed time: the change of muzzle velocity that makes up `miss`.
    pub(super) fn change(&self, miss: Vector) -> Option<Vector> {
        let step = weights(self.moves, miss)?;
        Some(self.axes[0] * step.x + self.axes[1] * step.y + self.axes[2] * step.z)
    }

    /// From where a launch ends and where three that were nudged along `axes` end.
    #[inline]
    pub(super) fn measured(axes: [Vector; 3], nudge: f64, ends: [Vector; 4], flat: bool) -> Self {
        let per_nudge = 1.0 / nudge;
        let [_, mut moves @ ..] = four(|index| (ends[index] - ends[0]) * per_nudge);
        // A flight in the xy plane must stay exactly in it, whatever a nudge along z does to drag.
        if axes[2].z == 0.0 && moves[0].z == 0.0 && moves[2].z == 0.0 {
            moves[1] = Vector::Z * if flat { moves[0].length() } else { moves[1].z };
        }
        Self { axes, moves }
    }
}

impl Probe {
    /// From the shot to the target.
    #[inline]
    pub(super) fn miss(&self) -> Vector {
        self.target.position - self.shot.position
    }

    /// The shot's velocity as seen from the target.
    #[inline]
    pub(super) fn closing(&self) -> Vector {
        self.shot.velocity - self.target.velocity
    }
}

/// Flies the probes of one problem.
pub(super) struct Prober<'a> {
    pub problem: &'a Problem<'a>,
    pub fidelity: Fidelity,
    smoothed: Option<Law>,
    /// [`Law::liveliness`], and the muzzle speed that it holds for.
    pub liveliness: f64,
    lively_at: f64,
}

impl<'a> Prober<'a> {
    #[inline]
    pub(super) fn new(problem: &'a Problem, fidelity: Fidelity, speed: f64) -> Self {
        let smoothed = problem.law().smoothed();
        let fidelity = if problem.has_curves() { Fidelity::Exact } else { fidelity };
        let mut prober = Self { problem, fidelity, smoothed, liveliness: 0.0, lively_at: 0.0 };
        prober.set_speed(speed);
        prober
    }

    /// Says how fast the next probes are launched.
    pub(super) fn set_speed(&mut self, speed: f64) {
        self.lively_at = speed + self.problem.aim.shot.carrier_velocity.length();
        self.liveliness = self.problem.law().liveliness(&self.problem.unaimed, self.lively_at)
            * self.problem.pace();
    }

    #[inline(never)]
    pub(super) fn probe(&self, velocity: Vector, time: f64, fidelity: Fidelity) -> Probe {
        self.probe_loosely(velocity, time, fidelity, 0.0)
    }

    /// A rough flight may be off by `leeway`, as a fraction of the distance flown.
    #[inline(always)]
    pub(super) fn probe_loosely(
        &self,
        velocity: Vector,
        time: f64,
        fidelity: Fidelity,
        leeway: f64,
    ) -> Probe {
        let (problem, law) = (self.problem, self.problem.law());
        let along = velocity.unit().unwrap_or(problem.up());
        let [first, second] = sideways(along);
        let axes = [first, second, along];
        let gravity = problem.gravity();
        let nudge =
            NUDGE * (self.lively_at + 0.1 * law.gravity().largest() * problem.pace() * time + 1e-6);
        // Near the origin a position has more digits to show a nudge with.
        let pivot = if law.feels_height() { problem.aim.shot.position } else { Vector::ZERO };
        let mut bodies = [problem.unaimed; 4];
        for (body, axis) in bodies.iter_mut().zip(&[Vector::ZERO, first, second, along]) {
            *body = problem.launch_from(pivot, velocity + *axis * nudge);
        }

        let change = lesser(greater((2.0 * leeway).sqrt(), STRIDE_CHANGE), WIDE_STRIDE_CHANGE);
        let strides = ((self.liveliness * time / change) as u32).max(FEWEST_STRIDES - 1);
        let is_rough = fidelity == Fidelity::Rough
            && strides < problem.moment(time).0 / 2
            && !problem.has_curves();
        let (ends, shot, pull, doubt) = if is_rough {
            self.fly_roughly(&bodies, pivot, time, strides + 1)
        } else {
            self.fly_exactly(&bodies, pivot, time)
        };
        let swerve = law.swerve(self.lively_at + law.gravity().length() * problem.pace() * time)
            * problem.pace()
            * problem.pace();
        Probe {
            velocity,
            time,
            shot,
            target: problem.target_at(time),
            response: Response::measured(axes, nudge, ends, problem.setting.colliders.is_flat),
            push: (pull * problem.pace() - gravity).length() + swerve,
            doubt,
        }
    }

    /// The four ends; the first shot's state and acceleration there; and the doubt.
    #[inline(always)]
    fn fly_roughly(
        &self,
        bodies: &[Body; 4],
        pivot: Vector,
        time: f64,
        strides: u32,
    ) -> ([Vector; 4], Moving, Vector, f64) {
        let (problem, dt) = (self.problem, self.problem.law().dt);
        let law = self.smoothed.as_ref().unwrap_or(problem.law());
        let stride = time / f64::from(strides);
        let mut flights = four(|index| Trial::new(bodies[index], strides));
        problem.spend(strides);
        trials::fly(law, &law.stride(stride), &mut flights, problem.setting.simd);

        // An engine's stepper runs ahead by part of a tick's worth of the change in velocity.
        let ahead = (problem.law().end_weight() - 0.5) * dt * problem.pace();
        let ends = four(|index| {
            let Body { position, velocity, .. } = flights[index].body;
            let gained = (velocity - bodies[index].velocity).widen();
            problem.seen(position.get() - pivot + gained * ahead)
        });
        let Trial { body, last_velocity, .. } = flights[0];
        let pull = (body.velocity - last_velocity).widen() * (1.0 / stride);
        let shot = Moving {
            position: ends[0],
            velocity: problem.seen(body.velocity.widen()) * problem.pace(),
        };
        let change = self.liveliness * stride;
        let stepping = if self.smoothed.is_some() { self.liveliness * dt } else { 0.0 };
        (ends, shot, pull, greater(0.5 * change * change + stepping, 1e-5))
    }

    #[inline(never)]
    fn fly_exactly(
        &self,
        bodies: &[Body; 4],
        pivot: Vector,
        time: f64,
    ) -> ([Vector; 4], Moving, Vector, f64) {
        let (problem, law) = (self.problem, self.problem.law());
        let mut flights = bodies.map(|body| Trial::until(problem, body, time));
        problem.spend(flights[0].steps);
        trials::fly(law, &law.tick, &mut flights, problem.setting.simd);
        let ends = [0, 1, 2, 3].map(|index| flights[index].at(problem, pivot, time));
        let Trial { body, last_velocity, steps, .. } = flights[0];
        let seconds = if steps == 0 { (1.0 - problem.fraction) * law.dt } else { law.dt };
        let pull = (body.velocity - last_velocity).widen() * (1.0 / seconds);
        (ends.map(|end| end.position), ends[0], pull, 0.0)
    }
}
