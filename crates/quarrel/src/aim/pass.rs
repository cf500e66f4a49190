//! A pass along the ground that arrives at a given speed, searched for through predictions.

use super::problem::Problem;
use super::{Solutions, roots};
use crate::math::{Vector, greater, lesser};
use crate::predict::Prediction;

const MOST_HEADINGS: u32 = 12;
/// Seconds of the first prediction. Most passes are over by then.
const FIRST_LOOK: f64 = 4.0;

/// Where a pass draws level with the target, or else comes nearest to that.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    time: f64,
    ball: Vector,
    target: Vector,
    speed: f64,
}

impl Arrival {
    fn miss(&self) -> f64 {
        (self.target - self.ball).length()
    }

    fn shortfall(&self) -> f64 {
        self.target.length() - self.ball.length()
    }
}

pub(super) fn solve(problem: &Problem, wanted: f64, answer: &mut Solutions) {
    let target = problem.level(problem.target_at(0.0).position);
    let mut heading = target.unit().unwrap_or_else(|| super::probe::sideways(problem.up())[0]);
    let fastest = Problem::fastest(problem.aim);
    let start = lesser(wanted + target.length().sqrt() + 1e-3, fastest);
    let mut least_fault = f64::INFINITY;
    roots::seek(start, fastest, |speed| {
        let (velocity, arrival) = steer(problem, &mut heading, speed)?;
        // In tolerances: 1 mm and 1 mm in 100 m of place, and 1 cm/s and 0.1% of speed.
        let off_speed = (arrival.speed - wanted).abs() / (1e-2 + 1e-3 * wanted);
        let fault = greater(arrival.miss() / problem.tolerance(arrival.target), off_speed);
        if fault < least_fault {
            (least_fault, *answer) = (fault, Solutions::default());
            answer.add(problem.solution(velocity, arrival.time, arrival.miss()), fault < 1.0);
        }
        let excess = arrival.speed - wanted;
        let is_short = arrival.shortfall() > 0.2 * problem.tolerance(arrival.target);
        let excess = if is_short { -wanted - arrival.shortfall() } else { excess };
        (fault > 0.25 && !problem.is_spent()).then_some(excess)
    });
    answer.is_cut_short = problem.is_spent();
}

/// Turns `heading` until a pass of this speed heads for the target.
fn steer(problem: &Problem, heading: &mut Vector, speed: f64) -> Option<(Vector, Arrival)> {
    let mut best: Option<(Vector, Arrival)> = None;
    for _ in 0..MOST_HEADINGS {
        let velocity = *heading * speed;
        let arrival = arrive(problem, velocity)?;
        if best.is_some_and(|(_, best)| best.miss() <= arrival.miss()) {
            break;
        }
        best = Some((velocity, arrival));
        let (Some(ball), Some(target)) = (arrival.ball.unit(), arrival.target.unit()) else {
            break;
        };
        let aside = (target - ball).length() * arrival.target.length();
        if aside < 0.1 * problem.tolerance(arrival.target) + 0.01 * arrival.shortfall() {
            break;
        }
        // The carrier's part of the velocity does not turn with the heading.
        let whole = problem.level(velocity + problem.aim.shot.carrier_velocity).length();
        let turned = *heading + (target - ball) * lesser(whole / speed, 4.0);
        *heading = turned.unit().unwrap_or(target);
    }
    *heading = best?.0.unit()?;
    best
}

fn arrive(problem: &Problem, velocity: Vector) -> Option<Arrival> {
    let mut seconds = lesser(FIRST_LOOK, problem.horizon);
    loop {
        let path = problem.rehearse(velocity, seconds)?;
        let arrival = follow(problem, &path)?;
        let is_over = path.has_ended() || path.end().is_resting || seconds >= problem.horizon;
        if is_over || arrival.time < seconds - 2.0 * problem.law().dt {
            return Some(arrival);
        }
        seconds = lesser(4.0 * seconds, problem.horizon);
    }
}

fn follow(problem: &Problem, path: &Prediction) -> Option<Arrival> {
    let at = |time: f64, position: Vector| Arrival {
        time,
        ball: problem.level(position - problem.aim.shot.position),
        target: problem.level(problem.target_at(time).position),
        speed: 0.0,
    };
    let moments = path.times().iter().zip(path.points());
    let mut moments = moments.map(|(&time, &point)| at(time, Vector::of(point)));
    let mut last = moments.next()?;
    let mut nearest = last;
    for next in moments {
        let (before, after) = (last.shortfall(), next.shortfall());
        if before > 0.0 && after <= 0.0 {
            nearest.time = last.time + (next.time - last.time) * (before / (before - after));
            break;
        }
        if after.abs() < nearest.shortfall().abs() {
            nearest = next;
        }
        last = next;
    }
    let moment = path.at(lesser(nearest.time, problem.horizon))?;
    let is_still = path.rest().is_some_and(|rest| rest.time <= moment.time + 1e-6);
    let speed = if is_still { 0.0 } else { Vector::of(moment.velocity).length() };
    Some(Arrival { speed, ..at(moment.time, Vector::of(moment.position)) })
}
