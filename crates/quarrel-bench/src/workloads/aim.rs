//! The low arc at a moving target, with drag and wind, against `ballistic-solver`.

use std::f64::consts::PI;
use std::hint::black_box;

use fastrand::Rng;
use quarrel::glam::{DVec3, Vec3};
use quarrel::{Aim, Kind, KindId, Mark, World, WorldDef};
use serde_json::json;

use super::Workload;
use crate::population::{
    AIR_DENSITY, DRAG_COEFFICIENT, GRAVITY, MASS, RADIUS, WIND, between, heading,
};
use crate::sides::solver::{Answer, PythonSolver};
use crate::timing::{race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("aim", |name| measure([name, "aim-single"], COUNT / 10)),
    Workload::new("aim-reachable", |name| measure([name, "aim-reachable-single"], 0)),
];

const COUNT: usize = 1000;
/// Seconds of flight that the peer considers.
const HORIZON: f64 = 40.0;
/// The share of its flight time by which the two sides' answers to a problem may differ.
const TIME_TOLERANCE: f64 = 0.01;
const PEER: &str = "ballistic-solver, less its call overhead";
const NO_PEER: &str = "nothing: `pip install ballistic-solver` adds the baseline";

/// The muzzle is at the origin.
struct Problem {
    position: DVec3,
    velocity: DVec3,
    speed: f64,
}

struct Range {
    world: World,
    kind: KindId,
}

impl Range {
    fn new() -> Result<Self> {
        let def = WorldDef::default().gravity(GRAVITY).wind(WIND).air_density(AIR_DENSITY.into());
        let mut world = World::new(def)?;
        world.set_threads(1);
        let kind = Kind::new().radius(RADIUS.into()).mass(MASS.into());
        let kind = world.add_kind(kind.drag_coefficient(DRAG_COEFFICIENT.into()))?;
        Ok(Self { world, kind })
    }

    fn aim(&self, problem: &Problem) -> Aim {
        let mark = Mark::at(problem.position).velocity(problem.velocity);
        Aim::new(self.kind, Vec3::ZERO, mark).speed(problem.speed).horizon(HORIZON).low_only(true)
    }

    /// Random problems, of which so many are out of reach.
    fn problems(&self, unreachable: usize) -> Result<Vec<Problem>> {
        let (rng, mut problems) = (&mut Rng::with_seed(4), Vec::new());
        let mut wanted = [unreachable, COUNT - unreachable];
        while problems.len() < COUNT {
            let level = heading(rng) * between(rng, 20.0, 150.0);
            let problem = Problem {
                position: level.with_y(between(rng, -5.0, 15.0)).into(),
                velocity: (heading(rng) * between(rng, 0.0, 10.0)).into(),
                speed: between(rng, 30.0, 120.0).into(),
            };
            let reaches = self.world.aim(self.aim(&problem))?.low().is_some();
            if let wanted @ 1.. = &mut wanted[usize::from(reaches)] {
                *wanted -= 1;
                problems.push(problem);
            }
        }
        rng.shuffle(&mut problems);
        Ok(problems)
    }

    /// Our miss is measured by flying the shot, and not taken from the solver.
    fn answer(&self, problem: &Problem) -> Result<Option<Answer>> {
        let Some(solution) = self.world.aim(self.aim(problem))?.low() else { return Ok(None) };
        let time = solution.time();
        let shot = self.world.predict(&solution.shot(), time + 0.1)?.position_at(time);
        let target = problem.position + problem.velocity * time;
        Ok(Some(Answer { time, miss: shot.map_or(f64::INFINITY, |it| it.distance(target)) }))
    }

    /// We must solve all that the peer solves, on the same arc, and our worst miss is no larger.
    fn check(&self, problems: &[Problem], theirs: &[Option<Answer>]) -> Result<()> {
        let (mut worst, mut ours_alone) = ([0.0_f64; 2], 0);
        for (index, (problem, &theirs)) in problems.iter().zip(theirs).enumerate() {
            match (self.answer(problem)?, theirs) {
                (Some(ours), Some(theirs))
                    if (ours.time - theirs.time).abs() <= TIME_TOLERANCE * theirs.time =>
                {
                    worst = [worst[0].max(ours.miss), worst[1].max(theirs.miss)];
                }
                (_, Some(_)) => return Err(Error::Disagreement(format!("aim {index} differs"))),
                (ours, None) => ours_alone += usize::from(ours.is_some()),
            }
        }
        if worst[0] > worst[1] || ours_alone > COUNT / 100 {
            return Err(Error::Disagreement(format!(
                "the worst misses are {worst:?} m, and the peer fails {ours_alone} that we solve"
            )));
        }
        Ok(())
    }
}

/// The peer has z up, and one constant for drag.
fn request(problems: &[Problem]) -> serde_json::Value {
    let z_up = |vector: DVec3| [vector.x, -vector.z, vector.y];
    let problems = problems.iter().map(|it| {
        json!({ "position": z_up(it.position), "velocity": z_up(it.velocity), "speed": it.speed })
    });
    let drag = PI * f64::from(0.5 * AIR_DENSITY * RADIUS * RADIUS * DRAG_COEFFICIENT / MASS);
    let problems: Vec<_> = problems.collect();
    json!({ "gravity": -GRAVITY.y, "wind": z_up(WIND.into()), "drag": drag, "problems": problems })
}

fn measure(names: [&'static str; 2], unreachable: usize) -> Result<Vec<Row>> {
    let range = Range::new()?;
    let problems = range.problems(unreachable)?;
    let aims: Vec<_> = problems.iter().map(|problem| range.aim(problem)).collect();
    let each = |nanoseconds: f64| nanoseconds / COUNT as f64;
    let batch = &mut || time(|| Ok(black_box(range.world.aim_all(&aims)).map(drop)?)).map(each);
    let one = |&aim| Ok(black_box(range.world.aim(aim)).map(drop)?);
    let single = &mut || time(|| aims.iter().try_for_each(one)).map(each);

    let Some(mut peer) = PythonSolver::start() else {
        let rows = names.into_iter().zip(race(9, [batch, single])?);
        return Ok(rows.map(|(name, ours)| Row::alone(name, ours, "aim", NO_PEER)).collect());
    };
    let request = request(&problems);
    range.check(&problems, &peer.solve(&request)?.answers)?;
    let theirs = &mut || Ok(each(peer.solve(&request)?.seconds * 1e9));
    let [batch, single, theirs] = race(9, [batch, single, theirs])?;
    let rows = names.into_iter().zip([batch, single]);
    Ok(rows.map(|(name, ours)| Row::time(name, [ours, theirs], "aim", PEER)).collect())
}
