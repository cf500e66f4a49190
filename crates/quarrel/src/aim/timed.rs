//! Launches of any speed: those with a given time, apex or angle.

use super::polish::Candidate;
use super::probe::{Fidelity, Probe, Prober};
use super::problem::Problem;
use super::scan::Scan;
use super::{roots, trials};
use crate::math::{Vector, greater, lesser};

const MOST_ROUNDS: u32 = 48;
/// Of the time in which a shot rises to an apex in a vacuum: the least in which it does through air.
const SOONEST_APEX: f64 = 0.25;

/// The launch that is nearest to the target at `time`, by Newton's method with a short leash.
pub(super) fn arriving_at(prober: &mut Prober, time: f64) -> Probe {
    let problem = prober.problem;
    let fastest = 0.99 * Problem::fastest(problem.aim);
    let mut probe = |velocity: Vector| {
        let speed = velocity.length();
        let velocity = if speed > fastest { velocity * (fastest / speed) } else { velocity };
        prober.set_speed(lesser(speed, fastest));
        prober.probe(problem.seen(velocity), time, prober.fidelity)
    };
    let drift = problem.carrier() + problem.gravity() * (time / 2.0);
    let to_go = problem.target_at(time).position - drift * time;
    let in_vacuum = (to_go - problem.barrel(to_go)) * (1.0 / greater(time * problem.pace(), 1e-12));
    let mut best = probe(problem.law().capped(in_vacuum.narrow()).widen());
    let mut fraction = 1.0;
    for _ in 0..MOST_ROUNDS {
        let miss = best.miss().length();
        let enough = 0.1 * problem.tolerance(best.target.position)
            + 0.1 * best.doubt * best.shot.position.length();
        if miss < enough || fraction < 1e-3 || problem.is_spent() {
            break;
        }
        let leash = 2.0 * best.velocity.length() + miss / greater(time * problem.pace(), 1e-12);
        let free = best.response.change(best.miss()).filter(|it| it.length() < 100.0 * leash);
        // At a kind's top speed more speed does nothing, and only the direction is left to choose.
        let Some(change) = free.or_else(|| {
            let [first, second, _] = best.response.moves;
            let (turned, _) =
                best.response.turn(best.velocity, best.miss(), first.cross(second))?;
            Some(turned - best.velocity - best.velocity * 0.01)
        }) else {
            break;
        };
        let next =
            probe(best.velocity + change * (fraction * lesser(leash / change.length(), 1.0)));
        if next.miss().length() < miss {
            (best, fraction) = (next, lesser(2.0 * fraction, 1.0));
        } else {
            fraction /= 4.0;
        }
    }
    best
}

/// The launch that rises by `height` and then meets the target, and whether there is one.
pub(super) fn peaking_at(problem: &Problem, height: f64) -> (Candidate, bool) {
    let mut prober = Prober::new(problem, Fidelity::Exact, 0.0);
    let gravity = -problem.law().gravity().dot(problem.up());
    let fall = greater(height - problem.target_at(0.0).position.dot(problem.up()), 0.0);
    let to_apex = (2.0 * height / gravity).sqrt() / problem.pace();
    let in_vacuum = to_apex + (2.0 * fall / gravity).sqrt() / problem.pace();
    let tolerance = problem.tolerance(problem.up() * height);
    let mut best = (f64::INFINITY, Candidate::default(), false);
    // How much too high the launch that arrives at `time` peaks, or `None` once that will do.
    let mut excess = |time: f64| {
        let probe = arriving_at(&mut prober, time);
        let [so_far, whole] = apex(problem, probe.velocity, time);
        let climb = greater(probe.shot.velocity.dot(problem.up()), 0.0);
        let miss = greater(probe.miss().length() - problem.tolerance(probe.target.position), 0.0);
        let fault = (so_far - height).abs() + climb * problem.law().dt + miss;
        if fault < best.0 {
            let is_near = fault < 5.0 * tolerance;
            best = (fault, Candidate::new(probe.velocity, time, probe.response), is_near);
        }
        // Launches that never rise all peak at the muzzle, so their dive tells them apart.
        let dive =
            lesser((probe.velocity + problem.aim.shot.carrier_velocity).dot(problem.up()), 0.0);
        let excess = whole - height - dive * dive / (2.0 * gravity);
        (fault >= 0.2 * tolerance && !problem.is_spent()).then_some(excess)
    };
    let mut is_over = false;
    roots::seek(lesser(in_vacuum, problem.horizon), problem.horizon, |time| {
        let excess = excess(time);
        is_over = excess.is_none();
        excess
    });
    if !is_over {
        // A target that climbs or sinks may cross the arc twice, and once on its way up.
        let soonest = SOONEST_APEX * lesser(to_apex, problem.horizon);
        roots::sweep(greater(soonest, 1e-6), problem.horizon, excess);
    }
    if best.0 >= 0.2 * tolerance
        && let Some(capped) = at_top_speed(problem, height, 5.0 * tolerance)
    {
        return (capped, true);
    }
    if !best.2 {
        // The attempt keeps the apex that was asked for, and gives up the target.
        let Candidate { velocity, .. } = &mut best.1;
        let rise =
            (2.0 * gravity * height).sqrt() - problem.aim.shot.carrier_velocity.dot(problem.up());
        let attempt = velocity.across(problem.up()) + problem.up() * rise;
        *velocity = attempt * lesser(Problem::fastest(problem.aim) / attempt.length(), 1.0);
    }
    (best.1, best.2)
}

/// The launch at `angle` above level that meets the target, and whether there is one.
pub(super) fn lofted_by(problem: &Problem, angle: f64) -> (Candidate, bool) {
    let (mut prober, up) = (Prober::new(problem, Fidelity::Exact, 0.0), problem.up());
    let (place, gravity) = (problem.target_at(0.0).position, -problem.gravity().dot(up));
    // In a vacuum, gravity takes the shot down from the barrel's line to the target.
    let drop = place.across(up).length() * libm::tan(angle) - place.dot(up);
    let in_vacuum = if drop > 0.0 && gravity > 0.0 { (2.0 * drop / gravity).sqrt() } else { 1.0 };
    let (mut best, mut is_over) = ((f64::INFINITY, Candidate::default()), false);
    let mut excess = |time: f64| {
        let probe = arriving_at(&mut prober, time);
        let excess =
            libm::atan2(probe.velocity.dot(up), probe.velocity.across(up).length()) - angle;
        // In tolerances.
        let fault = (probe.miss().length() + excess.abs() * probe.target.position.length())
            / problem.tolerance(probe.target.position);
        if fault < best.0 {
            best = (fault, Candidate::new(probe.velocity, time, probe.response));
        }
        (fault >= 0.3 && !problem.is_spent()).then_some(excess)
    };
    roots::seek(
        in_vacuum.clamp(1e-6 * problem.horizon, problem.horizon),
        problem.horizon,
        |time| {
            excess(time).or_else(|| {
                is_over = true;
                None
            })
        },
    );
    if !is_over {
        roots::sweep(1e-3 * problem.horizon, problem.horizon, excess);
    }
    let (velocity, (sine, cosine)) = (&mut best.1.velocity, libm::sincos(angle));
    let level = velocity.across(up).unit().unwrap_or(up.perpendicular());
    *velocity = (level * cosine + up * sine) * velocity.length();
    (best.1, best.0 < 2.0)
}

/// A launch that the kind's top speed cuts down, if one has this apex. More speed does nothing
/// there, so the search by time cannot close in on it.
fn at_top_speed(problem: &Problem, height: f64, tolerance: f64) -> Option<Candidate> {
    let speed = f64::from(problem.law().top_speed()) + problem.aim.shot.carrier_velocity.length();
    if speed > Problem::fastest(problem.aim) {
        return None;
    }
    let prober = Prober::new(problem, Fidelity::Exact, speed);
    let mut scan = Scan::new(&prober, speed);
    scan.run();
    let peaks_there = |hit: &Candidate| {
        apex(problem, hit.velocity, hit.time).iter().all(|peak| (peak - height).abs() < tolerance)
    };
    scan.hits.into_iter().find(peaks_there)
}

/// The greatest height above the muzzle in `time` seconds of flight, and once a climb that is under
/// way then is over.
fn apex(problem: &Problem, velocity: Vector, time: f64) -> [f64; 2] {
    let mut body = problem.launch(velocity);
    let (muzzle, (last, fraction)) = (body.position.get(), problem.moment(time));
    let (mut from, mut height, mut so_far, mut whole) = (problem.fraction, 0.0, 0.0, 0.0);
    let (mut tick, end) = (0, greater(problem.moment(problem.horizon).0, last));
    loop {
        trials::step(problem, &mut body, tick);
        let rise = (body.position.get() - muzzle).dot(problem.up()) - height;
        if tick <= last {
            let flown = if tick == last { (fraction - from) / (1.0 - from) } else { 1.0 };
            so_far = greater(height + rise * flown, so_far);
        }
        (from, height, tick) = (0.0, height + rise, tick + 1);
        whole = greater(height, whole);
        if tick > last && rise <= 0.0 || tick > end {
            problem.spend(tick);
            return [so_far, whole];
        }
    }
}
