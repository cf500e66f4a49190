//! Whether anything stops a solution on its way.

use super::Solution;
use super::outline::{Launch, outline_all};
use super::problem::{Problem, Setting};
use super::request::Constraint;
use crate::colliders::{Hit, Ignored, ShapeCast, When};
use crate::defs::{ColliderId, Event, EventType, Response, Role};
use crate::geometry::{Shape, nearest_on_edge};
use crate::math::Vector;
use crate::predict::Prediction;
use crate::sim::Knot;

/// The cosine of the steepest slope that a pass takes for the ground.
const GROUND: f64 = 0.7;
/// How many of its radii short of a point on a surface a shot may land: a slant of about 3°.
const SLANT: f64 = 20.0;
/// Most colliders that a barrel is followed through.
const BARREL_CONTACTS: usize = 16;
/// How many times its free flight a shot that penetrates may take.
const SLOWING: f64 = 8.0;

/// Predicts each solution's shot, and notes the first thing that keeps it from the target.
pub(super) fn check_all(solutions: &mut [(&Problem, &mut Solution)]) {
    let launches = Vec::from_iter(solutions.iter().map(|(problem, solution)| Launch {
        problem,
        velocity: solution.shot.velocity,
        seconds: solution.time,
    }));
    let outlines = outline_all(&launches);
    for ((problem, solution), outline) in solutions.iter_mut().zip(&outlines) {
        check(problem, solution, outline);
    }
}

fn check(problem: &Problem, solution: &mut Solution, outline: &[Knot]) {
    if let Some(cover) = cover(problem, solution) {
        (solution.is_blocked, solution.blocker) = (true, Some(cover));
        return;
    }
    check_way(problem, solution, outline);
    if problem.aim.spares != 0 && !solution.is_blocked {
        solution.blocker = friend_harmed(problem, solution, outline);
        solution.is_blocked = solution.blocker.is_some();
    }
}

/// The first target that the aim spares, and that the shot strikes or catches in all its life.
fn friend_harmed(problem: &Problem, solution: &Solution, outline: &[Knot]) -> Option<ColliderId> {
    let colliders = problem.setting.colliders;
    let path = predict(problem, solution, problem.lifespan().max(solution.time), outline)?;
    let harms = |it: &&Event| {
        matches!(it.event_type(), EventType::Hit | EventType::Stick | EventType::Burst)
    };
    let mut struck =
        path.events().iter().filter(harms).filter_map(|it| it.target().map(ColliderId::from));
    struck.find(|&id| colliders.find(id).is_some_and(|it| it.layers & problem.aim.spares != 0))
}

fn predict(
    problem: &Problem,
    solution: &Solution,
    seconds: f64,
    outline: &[Knot],
) -> Option<Prediction> {
    let sim = problem.setting.sim;
    Some(sim.predict_one(sim.unfired(solution.tick, &solution.shot, seconds).ok()?, outline))
}

fn check_way(problem: &Problem, solution: &mut Solution, outline: &[Knot]) {
    let Some(path) = predict(problem, solution, solution.time, outline) else { return };
    let is_early = |it: &&Event| it.time() - path.start_time() < solution.time;
    if let Some(entry) =
        path.events().iter().filter(is_early).find(|it| it.event_type() == EventType::Enter)
    {
        return check_through(problem, solution, entry);
    }
    let is_pass = matches!(problem.constraint, Constraint::ArrivalSpeed(_));
    let mut bounces_left = u32::from(solution.bank.is_some());
    for event in path.events() {
        let is_over = event.time() - path.start_time() >= solution.time * (1.0 - 1e-6);
        if event.other().is_some_and(|other| is_aimed_at(problem, solution, other)) {
            // A bank shot that meets its target on the way to the wall never banks.
            if bounces_left > 0 {
                (solution.is_blocked, solution.blocker) = (true, event.other());
            }
            return;
        }
        if is_over {
            break;
        }
        let is_on_ground = problem
            .law()
            .gravity()
            .unit()
            .is_some_and(|down| -Vector::of(event.normal()).dot(down) > GROUND);
        match event.event_type() {
            EventType::Bounce if is_pass && is_on_ground => {}
            EventType::Bounce if bounces_left > 0 => bounces_left -= 1,
            EventType::Rest if is_pass => {}
            EventType::Bounce | EventType::Rest | EventType::Stick => {
                return block(problem, solution, event);
            }
            _ if event.ended() => return block(problem, solution, event),
            _ => {}
        }
    }
    if !is_pass {
        check_end(problem, solution, &path);
    }
}

/// A shot that penetrates on its way is slowed, and so is clear only if it gets there all the same.
fn check_through(problem: &Problem, solution: &mut Solution, entry: &Event) {
    let seconds = (SLOWING * solution.time).min(problem.horizon).max(solution.time);
    let Some(path) = predict(problem, solution, seconds, &[]) else { return };
    let arrives =
        |it: &Event| it.other().is_some_and(|other| is_aimed_at(problem, solution, other));
    let turns = |it: &Event| matches!(it.event_type(), EventType::Bounce | EventType::Stick);
    let stop = path.events().iter().find(|it| arrives(it) || it.ended() || turns(it));
    let end = stop.map_or(seconds, |it| it.time() - path.start_time());
    let slack = solution.miss + 2.0 * problem.tolerance(solution.position - solution.shot.position);
    let passes = |(ends, &time): (&[glam::DVec3], &f64)| {
        let nearest = nearest_on_edge(solution.position, Vector::of(ends[0]), Vector::of(ends[1]));
        time < end && problem.seen(nearest - solution.position).length() <= slack
    };
    let is_still = problem.target_at(0.0).position == problem.target_at(solution.time).position;
    let passes_point =
        is_still && !must_touch(problem) && path.points().windows(2).zip(path.times()).any(passes);
    if !(stop.is_some_and(arrives) || passes_point) {
        (solution.is_blocked, solution.blocker) =
            (true, stop.and_then(Event::other).or(entry.other()));
    }
}

/// The obstacle that the barrel reaches into, or that the muzzle is in. One that holds the pivot
/// alone is the gun's own mount.
fn cover(problem: &Problem, solution: &Solution) -> Option<ColliderId> {
    let (pivot, muzzle, kind) =
        (problem.aim.shot.position, solution.shot.position, &problem.rules.def);
    let first_on = |start: Vector, counts: &dyn Fn(&Hit) -> bool| {
        let mut passed = Vec::new();
        while passed.len() < BARREL_CONTACTS {
            let hit =
                obstacle_on(problem, [start, muzzle], (solution.tick, problem.fraction), &passed)?;
            if counts(&hit) && kind.responses.to(hit.layers & kind.hits) != Some(Response::Pierce) {
                return Some(hit.id);
            }
            passed.push(Ignored::Always(hit.id));
        }
        None
    };
    let in_barrel = (pivot != muzzle).then(|| first_on(pivot, &|hit| hit.fraction > 0.0)).flatten();
    in_barrel.or_else(|| first_on(muzzle, &|hit| hit.depth > problem.tolerance(Vector::ZERO)))
}

/// A surface that a shot meets gently turns it aside with no event.
fn check_end(problem: &Problem, solution: &mut Solution, path: &Prediction) {
    let Some(end) = path.position_at(solution.time).map(Vector::of) else { return };
    let slack = solution.miss + 2.0 * problem.tolerance(solution.position - solution.shot.position);
    let miss = problem.seen(solution.position - end).length();
    if miss <= slack {
        return;
    }
    let (radius, (tick, fraction)) = (problem.footprint().radius, problem.moment(solution.time));
    let obstacle_from = |start| {
        let moment = (solution.tick + u64::from(tick), fraction);
        first_hit(problem, [start, solution.position], moment, |ray| ShapeCast {
            radius,
            solid_radius: ray.solid_radius + radius,
            last_role: Role::Obstacle,
            ..ray
        })
    };
    let in_the_way = obstacle_from(end);
    let lies_on_point = in_the_way.is_some() && miss <= radius + slack && !must_touch(problem);
    if !lies_on_point {
        let blocker = in_the_way.or_else(|| obstacle_from(solution.shot.position));
        (solution.is_blocked, solution.blocker) = (true, blocker.map(|hit| hit.id));
    }
}

/// Whether it is a hitbox of the target's body or, for an aim at a point, of one that holds the point.
/// A target on no layer only marks a point.
fn is_aimed_at(problem: &Problem, solution: &Solution, other: ColliderId) -> bool {
    let Setting { colliders, tick, .. } = *problem.setting;
    let Some(other) = colliders.find(other) else { return false };
    if let Some(target) = problem.target {
        let is_its_own = other.id == target.id || other.body.is_some() && other.body == target.body;
        if is_its_own || target.layers != 0 {
            return is_its_own;
        }
    }
    let (ticks, fraction) = problem.moment(solution.time);
    let arrival = When::In(solution.tick + u64::from(ticks), fraction);
    other.role == Role::Target
        && colliders.body_of(other).any(|hitbox| {
            problem.target.is_none()
                && colliders.holds(hitbox, problem.aim.mark.position, When::Latest(tick))
                || colliders.holds(hitbox, solution.position, arrival)
        })
}

/// Whether the aim is at a target that the shot can hit, so that nothing less will do.
fn must_touch(problem: &Problem) -> bool {
    problem.target.is_some_and(|target| {
        let is_point = matches!(target.shape, Shape::Sphere { radius } if radius == 0.0);
        target.layers & problem.footprint().hits != 0
            && problem.aim.mark.position == Vector::ZERO
            && !(is_point && problem.footprint().radius == 0.0)
    })
}

fn block(problem: &Problem, solution: &mut Solution, event: &Event) {
    if must_touch(problem) || !lands_at_point(problem, solution, event) {
        (solution.is_blocked, solution.blocker) = (true, event.other());
    }
}

/// A shot at a point on a surface touches that surface just before its centre gets there.
fn lands_at_point(problem: &Problem, solution: &Solution, event: &Event) -> bool {
    let (center, point) = (Vector::of(event.position()), solution.position);
    let (to_go, normal) = (problem.seen(point - center), Vector::of(event.normal()));
    let slack = 2.0 * problem.tolerance(point - solution.shot.position);
    let size = problem.footprint().radius + slack;
    if event.other().is_none() || to_go.length() <= slack {
        return to_go.length() <= size;
    }
    // The point must lie between the plane of the contact and the shot's centre,
    if !(-slack..=size).contains(&-to_go.dot(normal)) || to_go.length() > SLANT * size {
        return false;
    }
    // and if it is beyond the shot, then on a surface still, with nothing in between.
    let moment = (event.tick(), event.fraction());
    let is_open = |way| obstacle_on(problem, way, moment, &[]).is_none();
    let above = point + normal * slack;
    to_go.length() <= size
        || is_open([center, above])
            && first_hit(problem, [above, above - normal * (size + slack)], moment, |it| it)
                .is_some()
}

fn obstacle_on(
    problem: &Problem,
    way: [Vector; 2],
    moment: (u64, f64),
    ignored: &[Ignored],
) -> Option<Hit> {
    first_hit(problem, way, moment, |cast| ShapeCast { ignored, last_role: Role::Obstacle, ..cast })
}

/// Of a ray that `edit` may change, among the colliders as they stand at a fraction of a tick.
fn first_hit<'a>(
    problem: &Problem,
    way: [Vector; 2],
    (tick, fraction): (u64, f64),
    edit: impl FnOnce(ShapeCast<'a>) -> ShapeCast<'a>,
) -> Option<Hit> {
    problem.setting.sim.level_at(tick, |level| {
        let ray = level.cast(way, 0.0, problem.footprint().hits);
        level.broad.cast(level.colliders, &edit(ShapeCast { from: fraction, to: fraction, ..ray }))
    })
}
