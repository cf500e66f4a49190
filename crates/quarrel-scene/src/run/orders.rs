//! Commands to shots that steer, and the timing of the salvos that they launch.

use std::collections::BTreeMap;

use quarrel::{Command, Shot, ShotId, World, limits};
use serde::{Deserialize, Serialize};

use super::Run;
use super::saved::MOST_COUNTED;
use crate::Problem;
use crate::plan::Plan;

/// Seconds within which each rocket of a salvo must burst.
const LONGEST_FLIGHT: f64 = 600.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Orders {
    /// For each of the plan's commands whose time has come.
    obeyed: Vec<bool>,
    /// The place in the plan and the id of each rocket of a salvo that sets off in the next tick.
    launched: Vec<(u32, u64)>,
    pub untimed_salvos: u64,
}

/// A `[[command]]` whose time has come, for one of its shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GivenCommand<'a> {
    /// Its text.
    pub text: &'a str,
    /// The shot's name.
    pub shot: &'a str,
    /// Seconds since the run began.
    pub time: f64,
    /// Whether the shot was live, and in a stage that obeys it.
    pub obeyed: bool,
}

impl Orders {
    pub(super) fn suits(&self, plan: &Plan) -> bool {
        self.untimed_salvos <= MOST_COUNTED
            && self.launched.iter().all(|it| (it.0 as usize) < plan.shots.len())
    }

    pub(super) fn next_due(&self, plan: &Plan) -> u64 {
        plan.commands.get(self.obeyed.len()).map_or(u64::MAX, |command| command.tick)
    }

    pub(super) fn note_launch(&mut self, plan: &Plan, place: usize, id: ShotId) {
        self.launched.extend(plan.shots[place].salvo().map(|_| (place as u32, id.to_bits())));
    }

    /// Gives the commands that are due to the shots in `ids`, and times what has been launched.
    pub(super) fn give(&mut self, plan: &Plan, ids: &BTreeMap<u32, ShotId>, world: &mut World) {
        while self.next_due(plan) <= world.tick() {
            let due = &plan.commands[self.obeyed.len()];
            let send = |&id| self.send(plan, (due.place, id), due.command, world);
            let obeyed = ids.get(&(due.place as u32)).map(send) == Some(Ok(true));
            self.obeyed.push(obeyed);
        }
        let mut salvos: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (place, id) in self.launched.drain(..) {
            let rocket = ShotId::from_bits(id).filter(|&id| world.shot(id).is_ok());
            let salvo = salvos.entry(plan.shots[place as usize].salvo()).or_default();
            salvo.extend(rocket.map(|id| (place as usize, id)));
        }
        for rockets in salvos.values().filter(|rockets| rockets.len() > 1) {
            self.untimed_salvos += u64::from(time_salvo(plan, rockets, world).is_err());
        }
    }

    pub(super) fn send(
        &mut self,
        plan: &Plan,
        (place, id): (usize, ShotId),
        command: Command,
        world: &mut World,
    ) -> quarrel::Result<bool> {
        let obeyed = world.command(id, command)?;
        if obeyed && command == Command::Launch {
            self.note_launch(plan, place, id);
        }
        Ok(obeyed)
    }

    pub(super) fn warning(&self) -> Option<Problem> {
        let help = "each rocket of a `salvo` needs a target that it can reach";
        let message = format!("salvos that could not be timed: {}", self.untimed_salvos);
        (self.untimed_salvos > 0).then(|| Problem::new(message, Some(help.into())))
    }
}

/// Sets the waits of rockets that have not yet begun their boost.
fn time_salvo(plan: &Plan, rockets: &[(usize, ShotId)], world: &mut World) -> quarrel::Result<()> {
    let as_it_stands = |&(place, id): &(usize, ShotId)| {
        let (planned, now) = (&plan.shots[place], world.shot(id)?);
        let shot = Shot::new(now.kind, now.position, now.velocity)
            .nose(now.nose)
            .fraction(if planned.tick == world.tick() { planned.fraction } else { 0.0 })
            .station(planned.briefing.as_ref().map(|it| it.station).unwrap_or_default());
        let shot = planned.live_owner(world).into_iter().fold(shot, Shot::owner);
        Ok(world.goal(id)?.into_iter().fold(shot, Shot::goal))
    };
    let shots = rockets.iter().map(as_it_stands).collect::<quarrel::Result<Vec<_>>>()?;
    let affordable = (limits::PREDICTED_TICKS / shots.len()) as f64 / world.tick_rate();
    let stations = world.time_salvo(&shots, LONGEST_FLIGHT.min(affordable))?;
    rockets.iter().zip(stations).try_for_each(|(&(_, id), station)| world.set_station(id, station))
}

impl Run {
    /// The id of the live shot with this name.
    pub fn shot_id(&self, name: &str) -> Option<ShotId> {
        self.state.ids.get(&(*self.scene.0.places.get(name)? as u32)).copied()
    }

    /// Gives a command to the shot with this name, as a `[[command]]` that is due now would, and
    /// returns whether it obeys. One that is not live does not.
    ///
    /// ```
    /// # use quarrel_scene::{Run, Scene};
    /// let mut run = Run::new(Scene::open("salvo")?);
    /// run.step();
    /// assert!(run.command("r1", quarrel::Command::Launch)?);
    /// # Ok::<(), quarrel_scene::Problem>(())
    /// ```
    pub fn command(&mut self, shot: &str, command: Command) -> Result<bool, Problem> {
        let place = self.scene.place_of_shot(shot)?;
        let Some(id) = self.shot_id(shot) else { return Ok(false) };
        let sent = self.state.orders.send(&self.scene.0, (place, id), command, &mut self.world);
        sent.map_err(|error| Problem::new(error, None))
    }

    /// The scene's commands so far, in order.
    pub fn commands(&self) -> impl ExactSizeIterator<Item = GivenCommand<'_>> {
        let plan = &self.scene.0;
        plan.commands.iter().zip(&self.state.orders.obeyed).map(|(given, &obeyed)| GivenCommand {
            text: &given.text,
            shot: plan.shots[given.place].name.as_deref().unwrap_or_default(),
            time: given.tick as f64 / self.world.tick_rate(),
            obeyed,
        })
    }
}
