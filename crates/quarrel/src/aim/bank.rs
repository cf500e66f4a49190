//! Shots that bounce once. The target's image in a face gives a first guess, and Newton's method
//! corrects it through predictions, so the bounce is the world's own.

use super::faces::{self, Face};
use super::probe::{Response, sideways};
use super::problem::{Moving, Problem};
use super::{Aim, Mark, Solutions};
use crate::math::{Vector, greater, lesser};
use crate::{Event, EventType, Prediction, limits};

const MOST_ROUNDS: u32 = 16;
/// Radians between a launch and its nudged neighbours.
const NUDGE: f64 = 1.0 / 2048.0;
/// Elevations that are tried at a face that gravity bends the shot toward or away from.
const FAN: u32 = 48;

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
    for face in faces.iter().take(limits::BANK_FACES) {
        for guess in guesses(problem, face, speed) {
            let Some(Rebound { velocity, time, miss, bounce, .. }) = correct(problem, face, guess)
            else {
                continue;
            };
            if problem.allows(velocity) {
                let mut solution = problem.solution(velocity, time, miss.length());
                solution.bank = Some(Vector::of(bounce.position()));
                answer.add(solution, true);
            }
        }
    }
    answer.is_cut_short |= problem.is_spent();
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
    let at_image = Aim { mark, elevation: None, warm_start: None, ..*problem.aim };
    let direct =
        problem.setting.world.aim(at_image.bank(false).check_obstacles(false)).unwrap_or_default();
    let fly = |velocity, seconds| Rebound::try_out(problem, face, velocity, seconds);
    let mut found: Vec<Rebound> = direct
        .launches
        .iter()
        .filter_map(|it| fly(it.shot.velocity, 2.0 * it.time + 0.5))
        .collect();

    let gravity = problem.law().gravity();
    if let Some(down) = gravity.unit().filter(|down| down.dot(face.normal).abs() > 0.05) {
        let seconds = 4.0 * speed / gravity.length() + 2.0 * image.length() / speed;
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

fn correct(problem: &Problem, face: &Face, mut best: Rebound) -> Option<Rebound> {
    for _ in 0..MOST_ROUNDS {
        let target = problem.target_at(best.time);
        if best.miss.length() < 0.5 * Problem::tolerance(target.position) {
            break;
        }
        let (speed, seconds) = (best.velocity.length(), 1.5 * best.time + 0.1);
        let along = best.velocity.unit()?;
        let ([first, second], here) = (sideways(along), best.at(problem, best.time)?);
        // At the edge of a face, a nudge to one side misses it.
        let end = |axis: Vector| {
            [1.0, -1.0].into_iter().find_map(|side| {
                let nudged = best.velocity + axis * (side * NUDGE * speed);
                let end = Rebound::fly(problem, face, nudged, seconds)?.at(problem, best.time)?;
                Some(here.position.lerp(end.position, side))
            })
        };
        let ends = [here.position, end(first)?, end(second)?, here.position];
        let is_flat = problem.setting.colliders.is_flat;
        let response = Response::measured([first, second, along], NUDGE * speed, ends, is_flat);
        let (turned, _) =
            response.turn(best.velocity, best.miss, here.velocity - target.velocity)?;
        let better = [1.0, 0.5, 0.2, 0.05].into_iter().find_map(|share| {
            let velocity = best.velocity.lerp(turned, share).unit()? * speed;
            Rebound::fly(problem, face, velocity, seconds)
                .filter(|it| it.miss.length() < best.miss.length())
        });
        let Some(better) = better else { break };
        best = better;
    }
    // The search carries a path on past its next contact; a solution must not need that.
    let (time, target) =
        (lesser(best.time, best.free[1]), problem.target_at(lesser(best.time, best.free[1])));
    let miss = target.position - best.at(problem, time)?.position;
    (miss.length() < Problem::tolerance(target.position)).then_some(Rebound { time, miss, ..best })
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
        for share in [0.125, 0.35] {
            if problem.is_spent() {
                return None;
            }
            let path = problem.rehearse(velocity, share * lesser(seconds, problem.horizon))?;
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
            let share =
                lesser(greater(-last.1.dot(change) / (change.length_squared() + 1e-30), 0.0), 1.0);
            let miss = last.1 + change * share;
            if miss.length_squared() < best.1.length_squared() {
                best = (last.0 + (time - last.0) * share, miss);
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
        let velocity = problem.seen(Vector::of(moment.velocity));
        let position = problem.seen(Vector::of(moment.position) - problem.aim.shot.position);
        Some(Moving { position: position + velocity * (time - on_path), velocity })
    }
}
