//! Shots that bounce once. The target's image in a face gives a first guess, and Newton's method
//! corrects it through predictions, so the bounce is the world's own.

use super::faces::{self, Face};
use super::probe::{Response, sideways};
use super::problem::{Moving, Problem};
use super::{Aim, Mark, Solutions, roots};
use crate::defs::{Event, EventType};
use crate::limits;
use crate::math::{Vector, greater, lesser};
use crate::predict::Prediction;

const MOST_ROUNDS: u32 = 16;
/// Radians between a launch and its nudged neighbours.
const NUDGE: f64 = 1.0 / 2048.0;
/// Elevations that are tried at a face that gravity bends the shot toward or away from.
const FAN: u32 = 48;
/// The front is followed from this fraction of the time of a face's earliest flight.
const EARLIEST: f64 = 0.7;
/// Most corrections of the launch at each time on the way.
const MOST_TURNS: u32 = 4;
/// Tolerances within which the front is near enough to the target for Newton's method.
const CLOSED: f64 = 3.0;

/// A launch to go on from, with the seconds of flight at which it bounces and is nearest.
#[derive(Clone, Copy)]
struct Start {
    velocity: Vector,
    bounce: f64,
    time: f64,
}

/// A predicted flight whose first contact is a bounce off the face.
struct Rebound {
    velocity: Vector,
    path: Prediction,
    bounce: Event,
    /// Seconds of flight at the bounce, and at the next contact or the end.
    free: [f64; 2],
    /// When it is nearest to the target, and the way from it to the target then.
    time: f64,
    miss: Vector,
}

pub(super) fn add_solutions(problem: &Problem, speed: f64, answer: &mut Solutions) {
    let faces = faces::promising(problem, speed);
    answer.is_cut_short |= faces.len() > limits::BANK_FACES;
    let mut starts = Vec::new();
    for face in faces.iter().take(limits::BANK_FACES) {
        let mut tried: Vec<Start> = Vec::new();
        for guess in guesses(problem, face, speed) {
            let rebound = correct(problem, face, guess);
            add_if_it_hits(problem, &rebound, answer);
            tried.push(Start {
                velocity: rebound.velocity,
                bounce: rebound.free[0],
                time: rebound.time,
            });
        }
        starts.extend(
            tried.into_iter().min_by(|a, b| a.time.total_cmp(&b.time)).map(|it| (face, it)),
        );
    }
    // Last, so that a level of many faces spends its work on their likeliest shots first.
    if problem.law().gravity() != Vector::ZERO {
        for (face, start) in starts {
            for guess in crossings(problem, face, start) {
                add_if_it_hits(problem, &correct(problem, face, guess), answer);
            }
        }
    }
    answer.is_cut_short |= problem.is_spent();
}

fn add_if_it_hits(problem: &Problem, rebound: &Rebound, answer: &mut Solutions) {
    // The search carries a path on past its next contact; a solution must not need that.
    let time = lesser(rebound.time, rebound.free[1]);
    let Some(shot) = rebound.at(problem, time) else { return };
    let target = problem.target_at(time).position;
    let miss = (target - shot.position).length();
    if miss < problem.tolerance(target) && problem.allows(rebound.velocity) {
        let mut solution = problem.solution(rebound.velocity, time, miss);
        solution.bank = Some(Vector::of(rebound.bounce.position()));
        answer.add(solution, true);
    }
}

/// Under gravity one face can give several arcs. As the shots that it turns form a front, this
/// follows the gap between that and the target through time, and gives a flight wherever it closes.
fn crossings(problem: &Problem, face: &Face, start: Start) -> Vec<Rebound> {
    let (mut latest, mut found) = (start, Vec::new());
    let aloft = 4.0 * start.velocity.length() / problem.law().gravity().length() / problem.pace();
    let first = greater(EARLIEST * start.time, problem.law().dt);
    roots::sweep(first, lesser(start.time + aloft, problem.horizon), |time| {
        let (rebound, gap) = nearest_at(problem, face, latest, time)?;
        latest = Start { velocity: rebound.velocity, bounce: rebound.free[0], time };
        if gap.abs() > CLOSED * problem.tolerance(problem.target_at(time).position) {
            return Some(gap);
        }
        found.push(rebound);
        Some(0.0)
    });
    found
}

/// The flight that is nearest to the target at `time`, and how far beyond the front that lies.
fn nearest_at(problem: &Problem, face: &Face, start: Start, time: f64) -> Option<(Rebound, f64)> {
    let (target, seconds) =
        (problem.target_at(time).position, greater(time, 1.5 * start.bounce) + 0.1);
    let miss_of = |rebound: &Rebound| Some(target - rebound.at(problem, time)?.position);
    let mut best = Rebound::fly(problem, face, start.velocity, seconds)?;
    let mut gap = 0.0;
    for _ in 0..MOST_TURNS {
        let (response, miss) = (best.response(problem, face, time, seconds)?, miss_of(&best)?);
        let outward = response.moves[0].cross(response.moves[1]).unit()?;
        gap = miss.dot(outward);
        if miss.across(outward).length() < 0.1 * gap.abs() + problem.tolerance(target) {
            break;
        }
        let (turned, _) = response.turn(best.velocity, miss, outward)?;
        let is_better = |it: &Rebound| miss_of(it).is_some_and(|it| it.length() < miss.length());
        let Some(better) = best.toward(problem, face, turned, seconds, is_better) else { break };
        gap = miss_of(&better)?.dot(outward);
        best = better;
    }
    Some((best, gap))
}

fn guesses(problem: &Problem, face: &Face, speed: f64) -> Vec<Rebound> {
    // The shot comes back slower than it went in, so the image lies deeper than a mirror's.
    let deeper = |height: f64| face.normal * (height + height / problem.restitution());
    let Moving { position, velocity } = problem.target_at(0.0);
    let image = position - deeper(face.height_of(position));
    let image_velocity = velocity - deeper(velocity.dot(face.normal));
    let start =
        image - image_velocity * (problem.wait as f64 + problem.fraction) * problem.law().dt;
    let mark =
        Mark::at((problem.aim.shot.position + start).public()).velocity(image_velocity.public());
    let at_image = Aim { mark, elevation: None, warm_start: None, spares: 0, ..*problem.aim };
    let direct =
        problem.setting.sim.aim(at_image.bank(false).check_obstacles(false)).unwrap_or_default();
    let fly = |velocity, seconds| Rebound::try_out(problem, face, velocity, seconds);
    let mut found: Vec<Rebound> = direct
        .launches
        .iter()
        .filter_map(|it| fly(it.shot.velocity, 2.0 * it.time + 0.5))
        .collect();

    let gravity = problem.law().gravity();
    if let Some(down) = gravity.unit().filter(|down| down.dot(face.normal).abs() > 0.05) {
        let seconds =
            (4.0 * speed / gravity.length() + 2.0 * image.length() / speed) / problem.pace();
        let meeting = image + image_velocity * direct.launches.first().map_or(0.0, |it| it.time);
        let level = meeting.across(down).unit().unwrap_or(sideways(down)[0]);
        let fan = (0..FAN).map(|index| {
            let angle = std::f64::consts::PI * ((f64::from(index) + 0.5) / f64::from(FAN) - 0.5);
            let (sine, cosine) = libm::sincos(angle);
            fly((level * cosine - down * sine) * speed, seconds)
        });
        let fan: Vec<Option<Rebound>> = fan.collect();
        let miss = |index: usize| {
            fan.get(index).and_then(Option::as_ref).map_or(f64::INFINITY, |it| it.miss.length())
        };
        let is_best: Vec<bool> = (0..fan.len())
            .map(|at| miss(at) <= lesser(miss(at.wrapping_sub(1)), miss(at + 1)))
            .collect();
        found.extend(
            fan.into_iter()
                .zip(is_best)
                .filter_map(|(rebound, is_best)| rebound.filter(|_| is_best)),
        );
    }
    found
}

/// Brings a flight as near to the target as Newton's method can.
fn correct(problem: &Problem, face: &Face, mut best: Rebound) -> Rebound {
    for _ in 0..MOST_ROUNDS {
        let target = problem.target_at(best.time);
        if best.miss.length() < 0.5 * problem.tolerance(target.position) {
            break;
        }
        let seconds = 1.5 * best.time + 0.1;
        let better = best.response(problem, face, best.time, seconds).and_then(|response| {
            let closing = best.at(problem, best.time)?.velocity - target.velocity;
            let (turned, _) = response.turn(best.velocity, best.miss, closing)?;
            best.toward(problem, face, turned, seconds, |it| it.miss.length() < best.miss.length())
        });
        let Some(better) = better else { break };
        best = better;
    }
    best
}

/// The events that change a flight.
fn contacts(path: &Prediction) -> impl Iterator<Item = &Event> {
    path.events().iter().filter(|it| it.ended() || it.event_type() != EventType::Hit)
}

fn is_bounce_off(face: &Face, event: &Event) -> bool {
    event.event_type() == EventType::Bounce
        && event.other() == Some(face.id)
        && Vector::of(event.normal()).dot(face.normal) > 0.9999
}

impl Rebound {
    /// As [`Rebound::fly`], for a mere guess. Indoors most meet something else early on, and the
    /// bounces that follow would be the greater part of the work, so short flights come first.
    fn try_out(problem: &Problem, face: &Face, velocity: Vector, seconds: f64) -> Option<Self> {
        for fraction in [0.125, 0.35] {
            if problem.is_spent() {
                return None;
            }
            let path = problem.rehearse(velocity, fraction * lesser(seconds, problem.horizon))?;
            let is_wrong = contacts(&path).next().is_some_and(|it| !is_bounce_off(face, it));
            if is_wrong || contacts(&path).nth(1).is_some() {
                return Self::along(problem, face, velocity, path);
            }
        }
        Self::fly(problem, face, velocity, seconds)
    }

    fn fly(problem: &Problem, face: &Face, velocity: Vector, seconds: f64) -> Option<Self> {
        if problem.is_spent() {
            return None;
        }
        let path = problem.rehearse(velocity, lesser(seconds, problem.horizon))?;
        Self::along(problem, face, velocity, path)
    }

    /// How its place at `time` answers to a turn of the launch, from flights of so many `seconds`.
    fn response(
        &self,
        problem: &Problem,
        face: &Face,
        time: f64,
        seconds: f64,
    ) -> Option<Response> {
        let (nudge, along) = (NUDGE * self.velocity.length(), self.velocity.unit()?);
        let ([first, second], here) = (sideways(along), self.at(problem, time)?.position);
        // At the edge of a face, a nudge to one side misses it.
        let end = |axis: Vector| {
            [1.0, -1.0].into_iter().find_map(|side| {
                let nudged =
                    Self::fly(problem, face, self.velocity + axis * (side * nudge), seconds)?;
                Some(here.lerp(nudged.at(problem, time)?.position, side))
            })
        };
        let ends = [here, end(first)?, end(second)?, here];
        Some(Response::measured(
            [first, second, along],
            nudge,
            ends,
            problem.setting.colliders.is_flat,
        ))
    }

    /// The first flight that is better, of those that turn less and less of the way to `turned`.
    fn toward(
        &self,
        problem: &Problem,
        face: &Face,
        turned: Vector,
        seconds: f64,
        is_better: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        [1.0, 0.5, 0.2, 0.05].into_iter().find_map(|fraction| {
            let velocity = self.velocity.lerp(turned, fraction).unit()? * self.velocity.length();
            Self::fly(problem, face, velocity, seconds).filter(&is_better)
        })
    }

    fn along(problem: &Problem, face: &Face, velocity: Vector, path: Prediction) -> Option<Self> {
        let bounce = *contacts(&path).next().filter(|it| is_bounce_off(face, it))?;
        let since_launch = |event: &Event| greater(event.time() - path.start_time(), 0.0);
        let next = contacts(&path).nth(1);
        let end = lesser(next.map_or(path.duration(), since_launch), problem.horizon);
        let free = [since_launch(&bounce), end];
        let mut rebound =
            Self { velocity, path, bounce, free, time: free[0], miss: Vector::splat(1e30) };
        rebound.find_nearest(problem)?;
        Some(rebound)
    }

    fn find_nearest(&mut self, problem: &Problem) -> Option<()> {
        let [from, to] = self.free;
        let miss_at =
            |time| Some(problem.target_at(time).position - self.at(problem, time)?.position);
        let mut best = (from, miss_at(from)?);
        let mut last = best;
        // A little past the next contact, so that a target just behind it still draws the search.
        let beyond = lesser(to + 0.25 * (to - from), problem.horizon);
        let times = self.path.times().iter().copied().filter(|&time| time > from && time < to);
        for time in times.chain([to, beyond]) {
            let next = (time, miss_at(time)?);
            let change = next.1 - last.1;
            let fraction =
                lesser(greater(-last.1.dot(change) / (change.length_squared() + 1e-30), 0.0), 1.0);
            let miss = last.1 + change * fraction;
            if miss.length_squared() < best.1.length_squared() {
                best = (last.0 + (time - last.0) * fraction, miss);
            }
            last = next;
        }
        (self.time, self.miss) = (best.0, miss_at(best.0)?);
        Some(())
    }

    /// The shot on its free stretch after the bounce, carried straight on beyond either end.
    fn at(&self, problem: &Problem, time: f64) -> Option<Moving> {
        // Event times are rounded, and the velocity must be that of this stretch.
        let margin = lesser(1e-6 * problem.law().dt, (self.free[1] - self.free[0]) / 2.0);
        let on_path = lesser(greater(time, self.free[0] + margin), self.free[1] - margin);
        let moment = self.path.at(lesser(on_path, self.path.duration()))?;
        let velocity = problem.seen(Vector::of(moment.velocity)) * problem.pace();
        let position = problem.seen(Vector::of(moment.position) - problem.aim.shot.position);
        Some(Moving { position: position + velocity * (time - on_path), velocity })
    }
}
