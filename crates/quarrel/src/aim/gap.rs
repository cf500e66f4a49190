//! How far the target is from all that shots of one speed can reach at one time.
//!
//! Fired in every direction, such shots form a closed front: a sphere in a vacuum, and nearly one
//! in air. The target can be hit exactly when the front passes it.

use super::probe::{Fidelity, Probe, Prober, Response, sideways, weights};
use super::problem::{Moving, Problem};
use crate::math::{Vector, greater, lesser};

const MOST_TURNS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub time: f64,
    /// Metres from the front to the target; negative inside.
    pub size: f64,
    /// Its rate of change, in m/s.
    pub slope: f64,
    /// A generous size of the front's acceleration, in m/s².
    pub bend: f64,
    /// Of the front.
    pub radius: f64,
    /// The muzzle velocity of the shot that is nearest to the target.
    pub velocity: Vector,
    pub probe: Probe,
}

impl Gap {
    /// At the instant of firing, when the front is the sphere that the muzzle can be on.
    #[inline]
    pub(super) fn at_launch(problem: &Problem, speed: f64) -> Self {
        let (target, barrel) = (problem.target_at(0.0), problem.aim.barrel);
        let carrier = problem.seen(problem.aim.shot.carrier_velocity);
        let toward =
            target.position.unit().or_else(|| (target.velocity - carrier * problem.pace()).unit());
        let toward = toward.unwrap_or(problem.up());
        let velocity = toward * speed;
        let launched = problem.law().capped((velocity + carrier).narrow()).widen() * problem.pace();
        let shot = Moving { position: toward * barrel, velocity: launched };
        let response = Response::default();
        let probe = Probe { velocity, time: 0.0, shot, target, response, push: 0.0, doubt: 0.0 };
        Self {
            time: 0.0,
            size: target.position.length() - barrel,
            slope: -toward.dot(probe.closing()),
            bend: problem.gravity().length(),
            radius: barrel,
            velocity,
            probe,
        }
    }

    /// At `time`, starting from the direction that `near` suggests.
    pub(super) fn at(prober: &Prober, near: &Self, time: f64, speed: f64) -> Self {
        let expected = near.size + near.slope * (time - near.time);
        let least =
            if expected * near.size > 0.0 { lesser(expected.abs(), near.size.abs()) } else { 0.0 };
        let leeway = 0.1 * least / (speed * prober.problem.pace() * time + 1e-12);
        Self::from_guess(prober, near.guess(prober.problem, time, speed), time, speed, leeway)
    }

    /// At `time`, starting from this muzzle velocity.
    pub(super) fn from_guess(
        prober: &Prober,
        mut velocity: Vector,
        time: f64,
        speed: f64,
        leeway: f64,
    ) -> Self {
        let (problem, mut fidelity) = (prober.problem, prober.fidelity);
        let mut last_turn = f64::INFINITY;
        let mut turn = 0;
        loop {
            turn += 1;
            let gap = Self::from_probe(
                problem,
                prober.probe_loosely(velocity, time, fidelity, leeway),
                speed,
            );
            let angle_squared = (gap.velocity - velocity).length_squared() / (speed * speed);
            let slack = if gap.probe.doubt > 0.0 { 1e-4 } else { 1e-7 };
            let is_settled = angle_squared < lesser(0.2 * gap.size.abs() / gap.radius + slack, 0.1);
            if (is_settled || turn >= MOST_TURNS) && fidelity == Fidelity::Rough {
                if !gap.is_in_doubt(problem) {
                    return gap;
                }
                fidelity = Fidelity::Exact;
            } else if is_settled || turn >= MOST_TURNS {
                return gap;
            }
            // A front that is far from round makes whole turns swing to and fro.
            let fraction = if angle_squared > 0.3 * last_turn { 0.5 } else { 1.0 };
            let turned = velocity.lerp(gap.velocity, fraction).unit();
            velocity = turned.map_or(gap.velocity, |unit| unit * speed);
            last_turn = angle_squared;
        }
    }

    /// Whether a rough flight cannot tell if the front reaches the target: it only grazes it, or
    /// gets there just as time runs out.
    fn is_in_doubt(&self, problem: &Problem) -> bool {
        let dt = problem.law().dt;
        // A chord sags by a·dt²/8.
        let doubt = self.probe.doubt * self.radius + self.bend * dt * dt / 8.0;
        let grazes = self.slope * self.slope < 16.0 * self.bend * doubt;
        self.probe.doubt > 0.0
            && self.size.abs() < 2.0 * doubt
            && (grazes || self.time >= problem.horizon)
    }

    /// Takes the front for the sphere that fits it where the probe ended.
    #[inline(always)]
    fn from_probe(problem: &Problem, probe: Probe, speed: f64) -> Self {
        let Response { axes, moves } = &probe.response;
        let outward = moves[0].cross(moves[1]);
        let area = outward.length();
        let (miss, radius) = (probe.miss(), greater(area.sqrt() * speed, 1e-12));
        let bend = problem.gravity().length() + probe.push;
        let normal = outward * (1.0 / area);
        let Some(step) = weights([moves[0], moves[1], normal], miss) else {
            // Every direction ends in the same place.
            let slope = -miss.unit().unwrap_or(axes[2]).dot(probe.closing());
            let (time, size, velocity) = (probe.time, miss.length(), probe.velocity);
            return Self { time, size, slope, bend, radius, velocity, probe };
        };
        let (across, out) = (radius / speed, radius + step.z);
        let from_center = (axes[0] * step.x + axes[1] * step.y) * across + axes[2] * out;
        let distance = from_center.length();
        let toward = (miss + normal * radius).unit().unwrap_or(normal);
        // On a sphere that grows, the nearest shot moves outward as fast as the probe's does.
        let growth = radius / greater(probe.time, 1e-12);
        let slope = -toward.dot(probe.closing()) - growth * (1.0 - toward.dot(normal));
        let velocity = if distance > 1e-9 * radius {
            from_center * (speed / distance)
        } else {
            probe.velocity
        };
        Self { time: probe.time, size: distance - radius, slope, bend, radius, velocity, probe }
    }

    /// The muzzle velocity that is likely to be nearest to the target at another time.
    #[inline]
    fn guess(&self, problem: &Problem, time: f64, speed: f64) -> Vector {
        let Probe { velocity, response, .. } = &self.probe;
        let step = time - self.probe.time;
        if step.abs() < 0.1 * self.probe.time && self.size.abs() < 0.2 * self.radius {
            let miss = self.probe.miss() - self.probe.closing() * step;
            let outward = response.moves[0].cross(response.moves[1]);
            if let Some((turned, _)) = response.turn(*velocity, miss, outward) {
                return turned;
            }
        }
        // It turns as it would in a vacuum.
        let in_vacuum = |time: f64, target: Vector| {
            let drift = problem.carrier() + problem.gravity() * (time / 2.0);
            problem.seen(target - drift * time).unit().unwrap_or_default()
        };
        let turn = in_vacuum(time, problem.target_at(time).position)
            - in_vacuum(self.probe.time, self.probe.target.position);
        let turned = problem.seen(self.velocity + turn * speed).unit();
        turned.unwrap_or_else(|| sideways(Vector::Y)[0]) * speed
    }
}
