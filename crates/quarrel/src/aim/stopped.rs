//! The closest attempt, when an obstacle stops the one that comes closest in free flight.

use glam::DVec3;

use super::Solution;
use super::outline::{Launch, outline_all, trace_approaches};
use super::problem::Problem;
use crate::defs::{ColliderId, EventType};
use crate::math::{Vector, greater, lesser};
use crate::sim::Knot;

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

/// A compass search: it turns whichever way misses less, and by less once none does.
struct Compass<'p, 'a> {
    problem: &'p Problem<'a>,
    attempt: &'p mut Solution,
    best: Flight,
    /// For which each flight is predicted.
    seconds: f64,
    /// Up and down, and to the sides.
    turns: [f64; 2],
}

/// Searches from each attempt that an obstacle stops. All take each step together, so that their flights
/// share lanes.
pub(super) fn improve_all(mut attempts: Vec<(&Problem, &mut Solution)>) {
    attempts.retain(|it| it.1.blocker.and_then(ColliderId::obstacle).is_some());
    if attempts.is_empty() {
        return;
    }
    let outlines =
        outlines(attempts.iter().map(|(problem, it)| (*problem, it.shot.velocity, it.time)));
    let begun = attempts.into_iter().zip(outlines).filter_map(|((problem, attempt), outline)| {
        // Enough for a higher arc, without predicting every bounce up to the horizon.
        let seconds = lesser(2.0 * attempt.time + 1.0, problem.horizon);
        let best = Flight::of(problem, attempt.shot.velocity, seconds, outline)?;
        let side = if problem.setting.colliders.is_flat { 0.0 } else { TURNS[0] };
        Some(Compass { problem, attempt, best, seconds, turns: [TURNS[0], side] })
    });
    let mut searches = Vec::from_iter(begun);
    for axis in (0..MOST_ROUNDS).flat_map(|_| [0, 1]) {
        let is_open = |it: &&mut Compass| it.turns[axis] >= TURNS[1] && !it.problem.is_spent();
        turn_all(searches.iter_mut().filter(is_open).collect(), axis);
    }

    let mut found =
        Vec::from_iter(searches.iter_mut().map(|Compass { problem, attempt, best, .. }| {
            **attempt = problem.solution(best.velocity, best.time, best.miss);
            (*problem, &mut **attempt)
        }));
    super::blocking::check_all(&mut found);
    for Compass { attempt, best, .. } in searches {
        if !attempt.is_blocked && best.stopper.is_some() {
            (attempt.is_blocked, attempt.blocker) = (true, best.stopper);
        }
    }
}

/// Of launches whose flights last about so long.
fn outlines<'p, 'a: 'p>(
    flights: impl Iterator<Item = (&'p Problem<'a>, Vector, f64)>,
) -> std::vec::IntoIter<Vec<Knot>> {
    let launch = |(problem, velocity, time): (&'p Problem<'a>, _, f64)| Launch {
        problem,
        velocity,
        seconds: lesser(1.3 * time, problem.horizon),
    };
    outline_all(&Vec::from_iter(flights.map(launch))).into_iter()
}

/// One step of each search along an axis.
fn turn_all(mut searches: Vec<&mut Compass>, axis: usize) {
    let pairs = Vec::from_iter(searches.iter().map(|it| it.neighbours(axis, it.turns[axis])));
    let flights = searches.iter().zip(&pairs).flat_map(|(search, pair)| {
        pair.iter().flatten().map(|&velocity| (search.problem, velocity, search.best.time))
    });
    let (mut of_pairs, mut lowest) = (outlines(flights), Vec::new());
    for (search, pair) in searches.iter_mut().zip(pairs) {
        let pair = pair.map(|velocity| Some((velocity?, of_pairs.next()?)));
        lowest.extend(search.try_both(axis, pair).map(|velocity| (search, velocity)));
    }
    let of_lowest =
        outlines(lowest.iter().map(|(it, velocity)| (it.problem, *velocity, it.best.time)));
    for ((search, velocity), outline) in lowest.into_iter().zip(of_lowest) {
        if search.try_launch(velocity, outline) < 0.0 {
            search.turns[axis] /= 2.0;
        }
    }
}

impl Compass<'_, '_> {
    /// Keeps a launch if it is better. Returns by how much more it misses than the best before it.
    fn try_launch(&mut self, velocity: Vector, outline: Vec<Knot>) -> f64 {
        let Some(flight) = Flight::of(self.problem, velocity, self.seconds, outline) else {
            return f64::INFINITY;
        };
        let loss = flight.miss - self.best.miss;
        if loss < 0.0 {
            self.best = flight;
        }
        loss
    }

    /// Tries the neighbours. If neither is better, it turns by less, and may return a launch between them.
    fn try_both(&mut self, axis: usize, pair: [Option<(Vector, Vec<Knot>)>; 2]) -> Option<Vector> {
        let mut losses = [f64::INFINITY; 2];
        for (loss, neighbour) in losses.iter_mut().zip(pair) {
            *loss =
                neighbour.map_or(*loss, |(velocity, outline)| self.try_launch(velocity, outline));
            if *loss < 0.0 {
                return None;
            }
        }
        let ([a, b], turn) = (losses, self.turns[axis]);
        self.turns[axis] /= 2.0;
        if a + b == f64::INFINITY {
            return None;
        }
        // The lowest point of the parabola through the three misses is (a − b)² / 8(a + b) below the middle one.
        if (a - b) * (a - b) <= 8.0 * (a + b) * LEAST_GAIN * self.best.miss {
            self.turns[axis] = 0.0;
            return None;
        }
        self.neighbours(axis, turn * (b - a) / (2.0 * (a + b) + 1e-30))[0]
    }

    /// Higher and lower, or on axis 1 to each side, as far as the barrel allows.
    fn neighbours(&self, axis: usize, turn: f64) -> [Option<Vector>; 2] {
        let (problem, velocity) = (self.problem, self.best.velocity);
        let (speed, along) = (velocity.length(), velocity.unit().unwrap_or(problem.up()));
        let side = match problem.setting.colliders.is_flat {
            true => Vector::Z,
            false => along.cross(problem.up()).unit().unwrap_or_else(|| along.perpendicular()),
        };
        let way = [side.cross(along), side][axis];
        [way, -way].map(|way| Some(problem.allowed((along + way * turn).unit()? * speed)))
    }
}

impl Flight {
    fn of(
        problem: &Problem,
        velocity: Vector,
        seconds: f64,
        mut outline: Vec<Knot>,
    ) -> Option<Self> {
        trace_approaches(problem, &mut outline);
        let path = problem.rehearse_along(velocity, seconds, &outline)?;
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
            // Counted from the end, so that a piece gives what the ticks that it leaps would. Its start
            // has had its turn.
            let miss = (next.1 - change * (1.0 - fraction)).length_squared();
            if fraction > 0.0 && miss < best.miss {
                (best.time, best.miss) = (time - (time - last.0) * (1.0 - fraction), miss);
            }
            last = next;
        }
        best.miss = best.miss.sqrt();
        best.stopper = stop.filter(|_| best.time == end).and_then(|it| it.other());
        Some(best)
    }
}
