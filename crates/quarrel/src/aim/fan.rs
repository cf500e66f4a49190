//! Launches among fields, whose flights may go any way round. A fan of them is flown, and those that pass
//! nearest to the target are corrected by Newton's method.

use std::f64::consts::{PI, TAU};

use super::polish::Candidate;
use super::probe::{Fidelity, Probe, Prober, sideways};
use super::problem::Problem;
use super::{Solutions, trials};
use crate::defs::EventType;
use crate::limits;
use crate::math::{Vector, greater, lesser};

/// Launches in the fan, in 2D and in 3D.
const LAUNCHES: [u32; 2] = [96, 192];
/// The horizon is halved so often, and each stretch of time has its own passes corrected.
const STRETCHES: u32 = 5;
const PASSES_IN_A_STRETCH: usize = 12;
const MOST_ROUNDS: u32 = 24;
/// A tick in more chords than this is near a centre.
const PLUNGE: u32 = 8;
/// The most that one round changes the launch by, in radians, and its time by, as a part of that.
const LEASH: f64 = 0.25;

/// A nearest approach to the target.
#[derive(Clone, Copy)]
struct Pass {
    velocity: Vector,
    time: f64,
    distance: f64,
}

/// Launches that reach the target, or else the one that comes nearest, each with whether it does.
pub(super) fn propose(
    problem: &Problem,
    speed: f64,
    answer: &mut Solutions,
) -> impl Iterator<Item = (Candidate, bool)> + use<> {
    let (prober, mut search) = (Prober::new(problem, Fidelity::Exact, speed), Search::default());
    // Flights that obstacles leave alone are the ones that a game wants, so they are looked for first.
    let soon = problem.aim.low_only.then_some((problem.horizon / 8.0, false));
    let clear =
        (is_obstructed(problem) && !problem.aim.low_only).then_some((problem.horizon, true));
    for (horizon, minds_obstacles) in
        [soon, clear, Some((problem.horizon, false))].into_iter().flatten()
    {
        if search.hits.is_empty() {
            let launches = directions(problem).map(|it| problem.allowed(it * speed));
            let passes =
                launches.flat_map(|velocity| passes(problem, velocity, horizon, minds_obstacles));
            search.correct_best(&prober, passes.collect(), horizon);
        }
    }
    answer.is_cut_short = problem.is_spent() || search.hits.len() >= limits::AIM_SOLUTIONS;
    let unflown = || prober.probe(problem.allowed(problem.up() * speed), 0.0, Fidelity::Exact);
    let attempt = search.hits.is_empty().then(|| (search.nearest.unwrap_or_else(unflown), false));
    let found = search.hits.into_iter().map(|it| (it, true)).chain(attempt);
    found.map(|(it, hits)| (Candidate::new(it.velocity, it.time, it.response), hits))
}

fn is_obstructed(problem: &Problem) -> bool {
    problem.aim.check_obstacles && problem.may_be_blocked()
}

/// Evenly all round, the first straight at the target. In 3D they lie on a sunflower spiral.
fn directions(problem: &Problem) -> impl Iterator<Item = Vector> {
    let ahead = problem.target_at(0.0).position.unit().unwrap_or(Vector::X);
    let ([first, second], is_flat) = (sideways(ahead), problem.setting.colliders.is_flat);
    let count = LAUNCHES[usize::from(!is_flat)];
    (0..count).map(move |index| {
        let share = f64::from(index) / f64::from(count);
        if is_flat {
            let (sine, cosine) = libm::sincos(TAU * share);
            return ahead * cosine + first * sine;
        }
        let (along, (sine, cosine)) =
            (1.0 - 2.0 * share, libm::sincos(PI * (3.0 - 5f64.sqrt()) * f64::from(index)));
        ahead * along + (first * cosine + second * sine) * (1.0 - along * along).sqrt()
    })
}

fn passes(
    problem: &Problem,
    velocity: Vector,
    mut horizon: f64,
    minds_obstacles: bool,
) -> Vec<Pass> {
    let rate = problem.setting.environment.tick_rate;
    let mut stopped = f64::INFINITY;
    if let Some(flight) =
        is_obstructed(problem).then(|| problem.rehearse(velocity, horizon)).flatten()
    {
        let is_contact = |it: &&crate::defs::Event| {
            it.ended() || matches!(it.event_type(), EventType::Bounce | EventType::Stick)
        };
        stopped = flight
            .events()
            .iter()
            .find(is_contact)
            .map_or(stopped, |it| it.time() - flight.start_time());
    }
    if minds_obstacles {
        horizon = lesser(horizon, stopped);
    }
    let (mut body, mut found, mut is_closing) =
        (problem.launch(velocity), Vec::<Pass>::new(), true);
    let seen = |point: Vector, time: f64| {
        problem.seen(point - problem.aim.shot.position) - problem.target_at(time).position
    };
    let (mut time, mut offset) = (0.0, seen(body.position.get(), 0.0));
    for tick in (0..=problem.moment(horizon).0).take_while(|_| !problem.is_spent()) {
        // The way on through the middle of a planet takes long to fly, and is of no use to a game.
        if trials::step(problem, &mut body, tick) > PLUNGE && time > stopped {
            break;
        }
        let next_time = (f64::from(tick + 1) - problem.fraction) / rate;
        let travel = seen(body.position.get(), next_time) - offset;
        let nearest = -offset.dot(travel) / (travel.length_squared() + 1e-30);
        if (is_closing || nearest > 0.0) && (nearest < 1.0 || next_time > horizon) {
            let part = nearest.clamp(0.0, 1.0);
            let time = lesser(time + (next_time - time) * part, horizon);
            found.push(Pass { velocity, time, distance: (offset + travel * part).length() });
        }
        (time, offset, is_closing) = (next_time, offset + travel, nearest >= 1.0);
    }
    problem.spend(problem.moment(horizon).0 / 4);
    found
}

#[derive(Default)]
struct Search {
    hits: Vec<Probe>,
    nearest: Option<Probe>,
}

impl Search {
    fn correct_best(&mut self, prober: &Prober, mut passes: Vec<Pass>, horizon: f64) {
        let problem = prober.problem;
        passes.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for stretch in (0..=STRETCHES).rev() {
            let end = horizon / f64::from(1 << stretch);
            let is_in =
                |it: &&Pass| it.time <= end && (it.time > end / 2.0 || stretch == STRETCHES);
            for pass in passes.iter().filter(is_in).take(PASSES_IN_A_STRETCH) {
                if self.hits.len() < limits::AIM_SOLUTIONS && !problem.is_spent() {
                    self.correct(prober, pass);
                }
            }
            if problem.aim.low_only && !self.hits.is_empty() {
                return;
            }
        }
    }

    fn correct(&mut self, prober: &Prober, pass: &Pass) {
        let (problem, speed) = (prober.problem, pass.velocity.length());
        let (mut best, mut share) = (prober.probe(pass.velocity, pass.time, Fidelity::Exact), 1.0);
        for round in 0..MOST_ROUNDS {
            let miss = best.miss().length();
            if miss < 0.5 * problem.tolerance(best.target.position) {
                return self.hits.extend((!self.has(best.velocity, best.time)).then_some(best));
            }
            let Some((turned, later)) =
                best.response.turn(best.velocity, best.miss(), best.closing())
            else {
                break;
            };
            // Newton's method takes a few rounds, so one that has not halved the miss in four is lost.
            if share < 0.01 || miss > pass.distance / f64::from(1 << (round / 4)) * 1.5 {
                break;
            } else if self.has(turned, best.time + later) {
                return;
            }
            let size = greater(
                (turned - best.velocity).length() / speed,
                later.abs() / (best.time + problem.law().dt),
            );
            let part = share * lesser(LEASH / size, 1.0);
            let velocity = best.velocity.lerp(turned, part).unit().map_or(turned, |it| it * speed);
            let time = (best.time + later * part).clamp(0.0, problem.horizon);
            let next = prober.probe(problem.allowed(velocity), time, Fidelity::Exact);
            (best, share) = if next.miss().length() < miss {
                (next, lesser(2.0 * share, 1.0))
            } else {
                (best, share / 4.0)
            };
        }
        if self.nearest.is_none_or(|it| best.miss().length() < it.miss().length()) {
            self.nearest = Some(best);
        }
    }

    /// Whether such a launch has been found already.
    fn has(&self, velocity: Vector, time: f64) -> bool {
        self.hits.iter().any(|it| {
            (it.velocity - velocity).length() <= 2e-3 * velocity.length()
                && (it.time - time).abs() <= 5e-3 * time
        })
    }
}
