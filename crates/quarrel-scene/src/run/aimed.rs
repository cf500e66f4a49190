//! The ways in which one shot can reach its target.

use quarrel::glam::DVec3;
use quarrel::{Solution, Solutions, World};
use serde::Serialize;

use super::Run;
use crate::{Problem, Scene};

/// The answers to a shot's aim. It serializes as `quarrel aim --json` prints it.
///
/// ```
/// # use quarrel_scene::Scene;
/// let text = "[kind.stone]
///     [[shot]]\nname = 'throw'\nkind = 'stone'\nposition = [0, 0]
///     target = [30, 0]\naim = { speed = 20 }";
/// let aimed = Scene::parse("throw.toml", text)?.aim("throw")?;
/// assert_eq!(aimed.solutions().all().len(), 2);
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct AimedShot {
    run: Run,
    target: String,
    point: Option<DVec3>,
    solutions: Solutions,
    chosen: Option<Solution>,
}

impl Scene {
    /// Aims the shot with this name, at the moment when a [`Run`] would. A shot that has a
    /// `target` and a `velocity` is aimed at that velocity's speed.
    pub fn aim(&self, shot: &str) -> Result<AimedShot, Problem> {
        let place = self.place_of_shot(shot)?;
        let planned = &self.0.shots[place];
        let refusal = |cause: &str, help: &str| {
            Problem::new(format_args!("`{shot}` cannot be aimed: {cause}"), Some(help.into()))
        };
        if planned.briefing.is_some() {
            return Err(refusal("its kind steers", "`quarrel predict` says where it goes"));
        }
        let aiming = planned.aiming.as_ref().ok_or_else(|| {
            refusal("it has no `target`", "give it a `target`, and `aim = { speed = 20 }`")
        })?;
        let run = Run::before_firing(self, place);
        if run.world.tick() < planned.tick {
            return Err(refusal("its `at` is after the end of the run", "raise `world.duration`"));
        }
        let solutions =
            run.world.aim(aiming.owned_by(planned.live_owner(&run.world))).map_err(|it| {
                refusal(
                    &it.to_string(),
                    "it needs a speed above 0, and a target that is still there",
                )
            })?;
        let chosen = aiming.choose(&solutions);
        Ok(AimedShot { run, target: aiming.target.clone(), point: aiming.point, solutions, chosen })
    }
}

impl AimedShot {
    /// The target's name, or the point.
    pub fn target(&self) -> &str {
        &self.target
    }

    /// The point that it is aimed at, unless that is a target of the world.
    pub fn point(&self) -> Option<DVec3> {
        self.point
    }

    /// What the engine found.
    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    /// The launch that a run fires, unless the scene gives the shot's velocity.
    pub fn chosen(&self) -> Option<Solution> {
        self.chosen
    }

    /// The world as the shot is fired, in which a solution can be predicted.
    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// The name of what blocks a solution.
    pub fn blocker(&self, solution: &Solution) -> Option<&str> {
        self.run.scene.collider_name(solution.blocker()?)
    }

    fn describe(&self, solution: &Solution) -> Described<'_> {
        Described {
            velocity: solution.velocity().into(),
            time: solution.time(),
            position: solution.position().into(),
            elevation_deg: solution.elevation().to_degrees(),
            muzzle: solution.muzzle().into(),
            miss: solution.miss(),
            bank: solution.bank().map(Into::into),
            blocked: solution.is_blocked(),
            blocker: self.blocker(solution),
            chosen: self.chosen.as_ref() == Some(solution),
        }
    }
}

#[derive(Serialize)]
struct Described<'a> {
    velocity: [f64; 3],
    time: f64,
    position: [f64; 3],
    elevation_deg: f64,
    muzzle: [f64; 3],
    miss: f64,
    bank: Option<[f64; 3]>,
    blocked: bool,
    blocker: Option<&'a str>,
    chosen: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    solutions: Vec<Described<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Described<'a>>,
    cut_short: bool,
}

impl Serialize for AimedShot {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = Answer {
            solutions: self.solutions.all().iter().map(|it| self.describe(it)).collect(),
            closest: self.solutions.closest().map(|it| self.describe(&it)),
            cut_short: self.solutions.is_cut_short(),
        };
        answer.serialize(serializer)
    }
}
