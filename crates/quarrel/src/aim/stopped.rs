//! The closest attempt, when an obstacle stops the one that comes closest in free flight.

use glam::DVec3;

use super::Solution;
use super::problem::Problem;
use crate::defs::{ColliderId, EventType};
use crate::math::{Vector, greater, lesser};

/// Radians by which the launch is turned at first, and below which the search stops.
const TURNS: [f64; 2] = [0.2, 0.005];
/// The search gives up a way of turning that promises less than this share of the miss.
const LEAST_GAIN: f64 = 2e-5;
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
    let side = if problem.setting.colliders.is_flat { 0.0 } else { TURNS[0] };
    let mut turns = [TURNS[0], side];
    for _ in 0..MOST_ROUNDS {
        for (axis, turn) in turns.iter_mut().enumerate().filter(|it| *it.1 >= TURNS[1]) {
            if problem.is_spent() {
                break;
            }
            let mut losses = [f64::INFINITY; 2];
            let better = neighbours(problem, best.velocity, axis, *turn)
                .into_iter()
                .zip(&mut losses)
                .find_map(|(velocity, loss)| {
                    let flight = Flight::of(problem, velocity?, seconds)?;
                    *loss = flight.miss - best.miss;
                    Some(flight).filter(|_| *loss < 0.0)
                });
            // The lowest point of the parabola through the three misses is (a − b)² / 8(a + b) below the middle one.
            let [a, b] = losses;
            match better {
                Some(better) => best = better,
                None if a + b < f64::INFINITY
                    && (a - b) * (a - b) <= 8.0 * (a + b) * LEAST_GAIN * best.miss =>
                {
                    *turn = 0.0
                }
                None if a + b < f64::INFINITY => {
                    let [lowest, _] = neighbours(
                        problem,
                        best.velocity,
                        axis,
                        *turn * (b - a) / (2.0 * (a + b) + 1e-30),
                    );
                    match lowest
                        .and_then(|it| Flight::of(problem, it, seconds))
                        .filter(|it| it.miss < best.miss)
                    {
                        Some(better) => (best, *turn) = (better, *turn / 4.0),
                        None => *turn /= 2.0,
                    }
                }
                None => *turn /= 2.0,
            }
        }
    }
    *attempt = problem.solution(best.velocity, best.time, best.miss);
    super::blocking::check(problem, attempt);
    if !attempt.is_blocked && best.stopper.is_some() {
        (attempt.is_blocked, attempt.blocker) = (true, best.stopper);
    }
}

/// Higher and lower, or on axis 1 to each side, as far as the barrel allows.
fn neighbours(problem: &Problem, velocity: Vector, axis: usize, turn: f64) -> [Option<Vector>; 2] {
    let (speed, along) = (velocity.length(), velocity.unit().unwrap_or(problem.up()));
    let side = match problem.setting.colliders.is_flat {
        true => Vector::Z,
        false => along.cross(problem.up()).unit().unwrap_or_else(|| along.perpendicular()),
    };
    let way = [side.cross(along), side][axis];
    [way, -way].map(|way| Some(problem.allowed((along + way * turn).unit()? * speed)))
}

impl Flight {
    fn of(problem: &Problem, velocity: Vector, seconds: f64) -> Option<Self> {
        let path = problem.rehearse(velocity, seconds)?;
        let stop = path.events().iter().find(|it| {
            it.ended()
                || !matches!(
                    it.event_type(),
                    EventType::Hit | EventType::Sense | EventType::Enter | EventType::Leave
                )
        });
        let end = lesser(stop.map_or(path.duration(), |it| it.time() - path.start_time()), seconds);
        let end = lesser(greater(end, 0.0), path.duration());
        let still = problem.standing_target();
        let gap = |(time, point): (f64, DVec3)| {
            let shot = problem.seen(Vector::of(point) - problem.aim.shot.position);
            (time, still.unwrap_or_else(|| problem.target_at(time).position) - shot)
        };
        let mut last = gap((0.0, path.position_at(0.0)?));
        let mut best = Self { velocity, time: 0.0, miss: last.1.length_squared(), stopper: None };
        let corners = path.times().iter().copied().zip(path.points().iter().copied());
        for (time, point) in
            corners.take_while(|it| it.0 < end).chain([(end, path.position_at(end)?)])
        {
            let next = gap((time, point));
            let change = next.1 - last.1;
            // Along a piece that does not turn from closing to parting, an end is nearest.
            let (closing, length_squared) = (-last.1.dot(change), change.length_squared() + 1e-30);
            let fraction = if (0.0..length_squared).contains(&closing) {
                closing / length_squared
            } else {
                f64::from(closing > 0.0)
            };
            let miss = (last.1 + change * fraction).length_squared();
            if miss < best.miss {
                (best.time, best.miss) = (time - (time - last.0) * (1.0 - fraction), miss);
            }
            last = next;
        }
        best.miss = best.miss.sqrt();
        best.stopper = stop.filter(|_| best.time == end).and_then(|it| it.other());
        Some(best)
    }
}
