//! The order of work: propose, polish, and search again with more care where that failed.

use smallvec::SmallVec;

use super::polish::{Candidate, Job, polish};
use super::probe::{Fidelity, Prober};
use super::problem::Problem;
use super::request::Constraint;
use super::scan::Scan;
use super::{Solutions, bank, blocking, closest, fan, pass, stopped, timed};

type Jobs = SmallVec<[Job; 2]>;

/// The ways to look, from the quickest to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    Warm,
    Search(Fidelity),
}

/// Fills in `answers`, which are empty and one for each problem.
pub(crate) fn solve(problems: &[Problem], answers: &mut [Solutions]) {
    solve_directly(problems, answers);
    let (mut solutions, mut attempts) = (Vec::new(), Vec::new());
    for (problem, answer) in problems.iter().zip(answers) {
        if let (Constraint::Speed(speed), true) = (problem.constraint, problem.aim.bank) {
            bank::add_solutions(problem, speed, answer);
        }
        if problem.aim.check_obstacles && problem.may_be_blocked() {
            match (problem.constraint, answer.reaches, &mut answer.launches[..]) {
                (Constraint::Speed(_), false, [attempt]) => attempts.push((problem, attempt)),
                (.., launches) => solutions.extend(launches.iter_mut().map(|it| (problem, it))),
            }
        }
    }
    blocking::check_all(&mut solutions);
    blocking::check_all(&mut attempts);
    stopped::improve_all(attempts);
}

fn solve_directly(problems: &[Problem], answers: &mut [Solutions]) {
    let mut open: SmallVec<[(usize, Effort); 1]> =
        (0..problems.len()).map(|index| (index, Effort::Warm)).collect();
    let mut jobs = Jobs::with_capacity(problems.len());
    while !open.is_empty() {
        jobs.clear();
        for (index, effort) in &mut open {
            propose(&problems[*index], *index, effort, &mut jobs, &mut answers[*index]);
        }
        polish(problems, &mut jobs);
        let mut rest = &jobs[..];
        open.retain(|(index, effort)| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|it| it.problem == *index).count());
            let is_sure = accept(&problems[*index], own, *effort, &mut answers[*index]);
            let was = std::mem::replace(effort, effort.next());
            !is_sure && was != *effort
        });
    }
}

impl Effort {
    fn next(self) -> Self {
        Self::Search(if self == Self::Warm { Fidelity::Rough } else { Fidelity::Exact })
    }
}

fn propose(
    problem: &Problem,
    index: usize,
    effort: &mut Effort,
    jobs: &mut Jobs,
    answer: &mut Solutions,
) {
    if *effort == Effort::Warm {
        match warm_start(problem) {
            Some(candidate) => return jobs.push(Job::new(index, candidate, true)),
            None => *effort = effort.next(),
        }
    }
    if problem.law().has_fields() {
        *effort = Effort::Search(Fidelity::Exact);
    }
    let fidelity = if let Effort::Search(fidelity) = *effort { fidelity } else { Fidelity::Rough };
    let (mut candidate, is_meant_to_hit) = match problem.constraint {
        // The front of all flights folds over itself round a centre, and the scan cannot follow that.
        Constraint::Speed(speed)
            if problem.law().has_fields()
                && problem.setting.sim.state.fields.has_centers(problem.law().field_layers()) =>
        {
            return jobs.extend(
                fan::propose(problem, speed, answer).map(|(it, hits)| Job::new(index, it, hits)),
            );
        }
        Constraint::Speed(speed) => {
            let prober = Prober::new(problem, fidelity, speed);
            let mut scan = Scan::new(&prober, speed);
            scan.run();
            answer.is_cut_short = scan.is_cut_short;
            jobs.extend(scan.hits.iter().map(|&hit| Job::new(index, hit, true)));
            if scan.hits.is_empty() && problem.law().has_fields() {
                let found = fan::propose(problem, speed, answer).filter(|it| it.1);
                jobs.extend(found.map(|(it, _)| Job::new(index, it, true)));
            }
            if scan.hits.is_empty() {
                let attempts = scan.near_misses.iter();
                let attempts = attempts.map(|&attempt| closest::within_limits(&prober, attempt));
                jobs.extend(attempts.map(|attempt| Job::new(index, attempt, false)));
            }
            return;
        }
        Constraint::Time(time) => {
            let probe = timed::arriving_at(&mut Prober::new(problem, fidelity, 0.0), time);
            (Candidate::new(probe.velocity, time, probe.response), true)
        }
        Constraint::ArrivalSpeed(speed) => return pass::solve(problem, speed, answer),
        Constraint::Apex(height) => {
            *effort = Effort::Search(Fidelity::Exact);
            timed::peaking_at(problem, height)
        }
        Constraint::Angle(angle) => {
            *effort = Effort::Search(Fidelity::Exact);
            timed::lofted_by(problem, angle)
        }
    };
    answer.is_cut_short = problem.is_spent();
    let is_allowed = problem.allows(candidate.velocity);
    candidate.velocity = problem.allowed(candidate.velocity);
    jobs.push(Job::new(index, candidate, is_meant_to_hit && is_allowed));
}

fn warm_start(problem: &Problem) -> Option<Candidate> {
    let (Constraint::Speed(speed), Some((earlier, time))) =
        (problem.constraint, problem.aim.warm_start)
    else {
        return None;
    };
    let velocity = problem.seen(earlier).unit()? * speed;
    let prober = Prober::new(problem, Fidelity::Rough, speed);
    let probe = (0.0..=problem.horizon)
        .contains(&time)
        .then(|| prober.probe(velocity, time, Fidelity::Rough))?;
    // From far away the correction could as well end on another arc.
    let is_near = probe.miss().length() < 0.1 * probe.target.position.length();
    is_near.then(|| Candidate::new(velocity, time, probe.response))
}

/// Adds what polishing found to `answer`, and says whether every proposal held.
fn accept(problem: &Problem, jobs: &[Job], effort: Effort, answer: &mut Solutions) -> bool {
    let mut is_sure = true;
    for job in jobs {
        let is_allowed = problem.allows(job.velocity);
        // An attempt at a wrong apex or angle is no solution, even if it happens to hit.
        let counts = job.is_meant_to_hit
            || !matches!(problem.constraint, Constraint::Apex(_) | Constraint::Angle(_));
        let hits = job.hits && is_allowed && counts;
        is_sure &= hits || !job.is_meant_to_hit;
        if hits || is_allowed && effort != Effort::Warm {
            answer.add(problem.solution(job.velocity, job.time, job.miss), hits);
        } else if effort == Effort::Search(Fidelity::Exact) {
            let mut clamped = [Job::new(0, job.within_limits(problem), false)];
            polish(std::slice::from_ref(problem), &mut clamped);
            let [Job { velocity, time, miss, hits, .. }] = clamped;
            answer.add(problem.solution(velocity, time, miss), hits && counts);
        }
    }
    if problem.aim.low_only {
        answer.launches.truncate(1);
    }
    is_sure
}
