//! Corrects proposed launches on the ticks that will fly them, many at once.

use smallvec::SmallVec;

use super::probe::Response;
use super::problem::Problem;
use super::request::Constraint;
use super::trials::{self, Trial};
use crate::math::{Vector, greater, lesser};

const MOST_FLIGHTS: u32 = 10;
/// The fraction of the tolerance that ends the correction. The rest is a margin for the last flight.
const CLOSE_ENOUGH: f64 = 0.5;

/// A proposed launch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    pub velocity: Vector,
    pub time: f64,
    response: Response,
}

impl Candidate {
    #[inline]
    pub(super) fn new(velocity: Vector, time: f64, response: Response) -> Self {
        Self { velocity, time, response }
    }
}

/// A candidate on its way to being a solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    /// Its problem's place in the batch.
    pub problem: usize,
    next: Candidate,
    /// Unless this is set, the launch is a closest attempt, and is only measured.
    pub is_meant_to_hit: bool,
    /// The best flight so far.
    pub velocity: Vector,
    pub time: f64,
    pub miss: f64,
    pub hits: bool,
}

impl Job {
    #[inline]
    pub(super) fn new(problem: usize, next: Candidate, is_meant_to_hit: bool) -> Self {
        let Candidate { velocity, time, .. } = next;
        Self { problem, next, is_meant_to_hit, velocity, time, miss: f64::INFINITY, hits: false }
    }

    /// The best flight so far, with the barrel brought within its limits.
    pub(super) fn within_limits(&self, problem: &Problem) -> Candidate {
        Candidate::new(problem.allowed(self.velocity), self.time, self.next.response)
    }

    /// Takes in the flight of `next`, and says whether another is worth its while.
    #[inline]
    fn learn(&mut self, problem: &Problem, flight: &Trial) -> bool {
        let Candidate { velocity, time, response } = &mut self.next;
        let (shot, target) =
            (flight.at(problem, problem.aim.shot.position, *time), problem.target_at(*time));
        let (miss, closing) = (target.position - shot.position, shot.velocity - target.velocity);
        let keeps_speed = matches!(problem.constraint, Constraint::Speed(_));
        let mut later = 0.0;
        if keeps_speed {
            // Both move straight for the rest of this tick, so its nearest moment needs no flight.
            let (fraction, dt) = (problem.moment(*time).1, problem.law().dt);
            later = miss.dot(closing) / (closing.length_squared() + 1e-30);
            later = greater(later, -lesser(fraction * dt, *time));
            later = lesser(later, lesser((1.0 - fraction) * dt, problem.horizon - *time));
        }
        let (nearest, tolerance) =
            ((miss - closing * later).length(), problem.tolerance(target.position));
        let is_lost = nearest > 4.0 * self.miss + tolerance;
        if nearest < self.miss {
            (self.velocity, self.time, self.miss) = (*velocity, *time + later, nearest);
            self.hits = nearest < 0.98 * tolerance;
        }
        if !self.is_meant_to_hit || nearest < CLOSE_ENOUGH * tolerance || is_lost {
            return false;
        }
        let step = if keeps_speed {
            response.turn(*velocity, miss, closing)
        } else {
            response.change(miss).map(|change| (*velocity + change, 0.0))
        };
        let Some((corrected, later)) = step else { return false };
        (*velocity, *time) = (corrected, lesser(greater(*time + later, 0.0), problem.horizon));
        keeps_speed || corrected.length() <= Problem::fastest(problem.aim)
    }
}

pub(super) fn polish(problems: &[Problem], jobs: &mut [Job]) {
    // Kind, ticks and job: in this order a register holds flights of one law and like length.
    let mut open: SmallVec<[(u16, u32, u32); 4]> =
        (0..jobs.len() as u32).map(|job| (0, 0, job)).collect();
    let mut flights: SmallVec<[Trial; 4]> = SmallVec::with_capacity(jobs.len());
    for _ in 0..MOST_FLIGHTS {
        for (kind, steps, job) in &mut open {
            let Job { problem, next, .. } = &jobs[*job as usize];
            let problem = &problems[*problem];
            *kind = problem.aim.kind().index() as u16;
            *steps = problem.moment(next.time).0 + u32::from(problem.fraction == 0.0);
        }
        open.sort_unstable_by_key(|&(kind, steps, _)| u64::from(kind) << 32 | u64::from(steps));
        let mut still_open = SmallVec::with_capacity(open.len());
        for of_one_kind in open.chunk_by(|a, b| a.0 == b.0) {
            flights.clear();
            for &(_, _, job) in of_one_kind {
                let Job { problem, next, .. } = &jobs[job as usize];
                let problem = &problems[*problem];
                let body = problem.launch_from(problem.aim.shot.position, next.velocity);
                flights.push(Trial::until(problem, body, next.time));
            }
            let any = &problems[jobs[of_one_kind[0].2 as usize].problem];
            trials::fly(any.law(), &any.law().tick, &mut flights, any.setting.simd);
            for (entry, flight) in of_one_kind.iter().zip(&flights) {
                let job = &mut jobs[entry.2 as usize];
                if job.learn(&problems[job.problem], flight) {
                    still_open.push(*entry);
                }
            }
        }
        open = still_open;
        if open.is_empty() {
            break;
        }
    }
}
