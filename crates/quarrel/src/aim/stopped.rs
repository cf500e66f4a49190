//! The closest attempt, when an obstacle stops the one that comes closest in free flight.

use super::Solution;
use super::problem::Problem;
use crate::defs::{ColliderId, EventType};
use crate::math::{Vector, greater, lesser};

/// Radians by which the launch is turned at first, and below which the search stops.
const TURNS: [f64; 2] = [0.2, 0.005];
const MOST_ROUNDS: u32 = 24;

/// A launch, and its nearest approach before it touches an obstacle.
struct Flight {
    velocity: Vector,
    time: f64,
    miss: f64,
    /// What it touches at that moment.
    stopper: Option<ColliderId>,
}

/// A compass search from `attempt`: it turns whichever way misses less, and by less once none does.
pub(super) fn improve(problem: &Problem, attempt: &mut Solution) {
    if attempt.blocker.and_then(ColliderId::obstacle).is_none() {
        return;
    }
    // Enough for a higher arc, without predicting every bounce up to the horizon.
    let seconds = lesser(2.0 * attempt.time + 1.0, problem.horizon);
    let Some(mut best) = Flight::of(problem, attempt.shot.velocity, seconds) else { return };
    let mut turn = TURNS[0];
    for _ in 0..MOST_ROUNDS {
        if turn < TURNS[1] || problem.is_spent() {
            break;
        }
        let better = neighbours(problem, best.velocity, turn)
            .filter_map(|velocity| Flight::of(problem, velocity, seconds))
            .find(|flight| flight.miss < best.miss);
        match better {
            Some(better) => best = better,
            None => turn /= 2.0,
        }
    }
    *attempt = problem.solution(best.velocity, best.time, best.miss);
    super::blocking::check(problem, attempt);
    if !attempt.is_blocked && best.stopper.is_some() {
        (attempt.is_blocked, attempt.blocker) = (true, best.stopper);
    }
}

/// Higher, lower and, in 3D, to each side, as far as the barrel allows.
fn neighbours(problem: &Problem, velocity: Vector, turn: f64) -> impl Iterator<Item = Vector> {
    let (speed, along) = (velocity.length(), velocity.unit().unwrap_or(problem.up()));
    let side = match problem.setting.colliders.is_flat {
        true => Vector::Z,
        false => along.cross(problem.up()).unit().unwrap_or_else(|| along.perpendicular()),
    };
    let rise = side.cross(along);
    let ways = [rise, -rise, side, -side].into_iter();
    ways.take(if problem.setting.colliders.is_flat { 2 } else { 4 })
        .filter_map(move |way| Some(problem.allowed((along + way * turn).unit()? * speed)))
}

impl Flight {
    fn of(problem: &Problem, velocity: Vector, seconds: f64) -> Option<Self> {
        let path = problem.rehearse(velocity, seconds)?;
        let stop = path
            .events()
            .iter()
            .find(|it| it.ended() || !matches!(it.event_type(), EventType::Hit | EventType::Sense));
        let end = lesser(stop.map_or(path.duration(), |it| it.time() - path.start_time()), seconds);
        let end = lesser(greater(end, 0.0), path.duration());
        let gap = |time: f64| {
            let shot =
                problem.seen(Vector::of(path.position_at(time)?) - problem.aim.shot.position);
            Some((time, problem.target_at(time).position - shot))
        };
        let mut last = gap(0.0)?;
        let mut best = Self { velocity, time: 0.0, miss: last.1.length(), stopper: None };
        for time in path.times().iter().copied().take_while(|&time| time < end).chain([end]) {
            let next = gap(time)?;
            let change = next.1 - last.1;
            let fraction = -last.1.dot(change) / (change.length_squared() + 1e-30);
            let fraction = lesser(greater(fraction, 0.0), 1.0);
            let miss = (last.1 + change * fraction).length();
            if miss < best.miss {
                (best.time, best.miss) = (time - (time - last.0) * (1.0 - fraction), miss);
            }
            last = next;
        }
        best.stopper = stop.filter(|_| best.time == end).and_then(|it| it.other());
        Some(best)
    }
}
