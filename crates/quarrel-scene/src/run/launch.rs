//! From a planned shot to the one that is fired, and what a run keeps of that.

use std::collections::BTreeMap;

use quarrel::glam::DVec3;
use quarrel::{Goal, Shot, TargetId, World};
use serde::{Deserialize, Serialize};

use super::saved::MOST_COUNTED;
use crate::aiming::Choice;
use crate::plan::{Plan, PlannedShot};
use crate::{Problem, limits};

/// What aiming has decided so far. Keys are places in the plan.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Launches {
    /// The muzzle and the muzzle velocity of each named shot that has been aimed.
    aimed: BTreeMap<u32, [[f64; 3]; 2]>,
    /// The first shots that had no solution, and the miss of any closest attempt.
    misses: BTreeMap<u32, Option<f64>>,
    further_misses: u64,
}

impl PlannedShot {
    pub(super) fn live_owner(&self, world: &World) -> Option<TargetId> {
        self.owner.filter(|&owner| world.collider(owner).is_ok())
    }

    fn live_goal(&self, world: &World) -> Option<Goal> {
        let goal = self.briefing.as_ref()?.goal;
        goal.filter(|goal| !matches!(goal, Goal::Target(it) if world.collider(*it).is_err()))
    }

    pub(super) fn salvo(&self) -> Option<usize> {
        self.briefing.as_ref()?.salvo
    }
}

impl Launches {
    pub(super) fn suits(&self, plan: &Plan) -> bool {
        self.further_misses <= MOST_COUNTED
            && self.misses.keys().all(|&at| (at as usize) < plan.shots.len())
    }

    /// The shot to fire now. There is none if its aim finds not even an attempt.
    pub(super) fn prepare(&mut self, plan: &Plan, place: usize, world: &World) -> Option<Shot> {
        let (planned, place) = (&plan.shots[place], place as u32);
        let owner = planned.live_owner(world);
        let Some(aiming) = planned.aiming.as_ref().filter(|it| it.choice != Choice::Given) else {
            let shot = planned.live_goal(world).into_iter().fold(planned.shot, Shot::goal);
            return Some(owner.into_iter().fold(shot, Shot::owner));
        };
        let aim = aiming.owned_by(owner).check_obstacles(aiming.choice == Choice::Clear);
        let mut found = world.aim(aim).unwrap_or_default();
        if found.all().is_empty() && aiming.choice != Choice::Clear {
            // Obstacles play no part in the choice of an arc, but do in the closest attempt.
            found = world.aim(aim.check_obstacles(true)).unwrap_or_default();
        }
        let launch = aiming.choose(&found);
        if found.all().is_empty() {
            if self.misses.len() < limits::WARNINGS {
                self.misses.insert(place, launch.map(|it| it.miss()));
            } else {
                self.further_misses += 1;
            }
        }
        let launch = launch?;
        if planned.name.is_some() {
            self.note_start(place, launch.muzzle(), launch.velocity());
        }
        Some(launch.shot())
    }

    pub(super) fn note_start(&mut self, place: u32, muzzle: DVec3, velocity: DVec3) {
        self.aimed.insert(place, [muzzle.into(), velocity.into()]);
    }

    /// Where a named shot starts, and its velocity with the carrier's.
    pub(super) fn start(&self, plan: &Plan, place: usize) -> [DVec3; 2] {
        let PlannedShot { position, launch_velocity, .. } = plan.shots[place];
        self.aimed.get(&(place as u32)).map_or([position, launch_velocity], |&[muzzle, aimed]| {
            [muzzle.into(), DVec3::from(aimed) + launch_velocity]
        })
    }

    pub(super) fn warnings(&self, plan: &Plan) -> impl Iterator<Item = Problem> {
        let listed = self.misses.iter().filter_map(|(&place, miss)| {
            let planned = &plan.shots[place as usize];
            let aiming = planned.aiming.as_ref()?;
            let (shot, target) = (planned.name.as_ref().unwrap_or(&aiming.path), &aiming.target);
            let outcome = miss.map_or("it is not fired".into(), |miss| {
                format!(
                    "it is fired on the closest attempt, which misses by {miss:.3} {}",
                    plan.unit
                )
            });
            let help = format!("change {}", aiming.bounds);
            let message = format!("`{shot}` cannot reach `{target}`: {outcome}");
            Some(Problem::new(message, Some(help)))
        });
        let further = (self.further_misses > 0).then(|| {
            let count = self.further_misses;
            Problem::new(format_args!("more shots that cannot reach their targets: {count}"), None)
        });
        listed.chain(further)
    }
}
