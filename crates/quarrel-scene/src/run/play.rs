//! A run with a player.

use std::collections::BTreeMap;

use quarrel::glam::DVec3;
use quarrel::{ColliderId, Command, Pose, Shot, ShotId, World};
use serde::{Deserialize, Serialize};

use super::Run;
use crate::action::Call;
use crate::plan::{Plan, PlannedShot};
use crate::tank::Stance;
use crate::{Input, Tank};

/// What the player has done so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Play {
    pub is_on: bool,
    /// Where the moved target is bound for.
    destination: Option<[f64; 3]>,
    has_placed: bool,
    /// The way in which the steered target is turning.
    course: Option<[f64; 3]>,
    /// From the moment at which the player takes the tank over.
    stance: Option<Stance>,
    levers: [f64; 4],
    /// When the tank can fire again, in seconds.
    loaded_at: f64,
    /// The tick of each shot that the player has fired, by its place in the plan.
    pub fired_at: BTreeMap<u32, u64>,
}

impl Play {
    /// Whether the player has taken over what the scene would move by this call.
    pub(super) fn overrides(&self, plan: &Plan, call: &Call) -> bool {
        let (Call::Move(id, _, _) | Call::Teleport(id, _)) = *call else { return false };
        let taken = [self.destination.is_some(), self.has_placed, self.course.is_some()];
        let mut targets = plan.controls.targets().into_iter().zip(taken);
        targets.any(|(target, is_taken)| is_taken && target.map(Into::into) == Some(id))
    }

    /// Whether a collider stays past its `remove_at`, because the player needs it.
    pub(super) fn keeps(&self, plan: &Plan, id: ColliderId) -> bool {
        self.is_on && plan.controls.targets().into_iter().flatten().any(|it| id == it.into())
    }

    /// Whether the scene's own shot is left unfired, because the player has the tank.
    pub(super) fn withholds(&self, shot: &PlannedShot) -> bool {
        shot.is_from_tank && self.stance.is_some()
    }

    /// Whether each tick needs [`Play::hold`].
    pub(super) fn is_holding(&self) -> bool {
        self.destination.is_some() || self.course.is_some() || self.stance.is_some()
    }

    /// Carries the inputs that last through the coming tick.
    pub(super) fn hold(&mut self, plan: &Plan, world: &mut World) -> quarrel::Result<()> {
        let dt = 1.0 / world.tick_rate();
        if let Some((tank, stance)) = plan.tank.as_ref().zip(self.stance) {
            self.stance = Some(tank.driven(stance, self.levers, dt));
        }
        if let Some((mover, destination)) = plan.controls.moved.zip(self.destination) {
            let position = world.collider(mover.target)?.position;
            world.move_to(
                mover.target,
                position.move_towards(destination.into(), mover.speed * dt),
            )?;
        }
        if let Some((mover, course)) = plan.controls.steered.zip(self.course) {
            let (ship, course) = (world.collider(mover.target)?, DVec3::from(course));
            let wanted = if course == DVec3::ZERO { ship.velocity } else { course * mover.speed };
            let velocity = ship.velocity.move_towards(wanted, mover.acceleration * dt);
            let pose = Pose::at(ship.position).rotation(ship.rotation).velocity(velocity);
            world.place(mover.target, pose)?;
        }
        Ok(())
    }

    fn stance_at(&self, plan: &Plan, time: f64) -> Option<Stance> {
        plan.tank.as_ref().map(|tank| self.stance.unwrap_or_else(|| tank.unattended(time)))
    }
}

impl Run {
    /// Hands the run to a player. It then goes on past the scene's `duration`, and so keeps no more
    /// [`events`](Run::events), only the [latest](Run::latest_events).
    #[doc(hidden)]
    pub fn start_playing(&mut self) {
        self.state.play.is_on = true;
    }

    /// Whether the scene takes inputs of this sort. The input's numbers do not matter.
    #[doc(hidden)]
    pub fn accepts(&self, input: Input) -> bool {
        let Plan { controls, tank, .. } = &*self.scene.0;
        match input {
            Input::Move(_) => controls.moved.is_some(),
            Input::Place(_) => controls.placed.is_some(),
            Input::Steer(_) => controls.steered.is_some(),
            Input::Kick(_) => controls.kick.is_some(),
            Input::Launch | Input::Detonate => controls.has_rockets,
            Input::Drive { .. } | Input::Turret { .. } | Input::Fire => tank.is_some(),
        }
    }

    /// Takes a player's input before the next tick, and [starts playing](Run::start_playing).
    /// Returns whether it had an effect. One that the scene does not accept, or that has a number
    /// past the limit on coordinates, changes nothing.
    ///
    /// ```
    /// # use quarrel_scene::{Input, Run, Scene};
    /// let mut run = Run::new(Scene::open("cannon")?);
    /// assert!(run.play(Input::Fire));
    /// run.finish();
    /// assert!(run.shot("player").unwrap().flight.unwrap().impact_speed().is_some());
    /// # Ok::<(), quarrel_scene::Problem>(())
    /// ```
    #[doc(hidden)]
    pub fn play(&mut self, input: Input) -> bool {
        if !self.accepts(input) || !input.is_in_range() {
            return false;
        }
        self.start_playing();
        let (plan, play) = (&*self.scene.0, &mut self.state.play);
        if matches!(input, Input::Drive { .. } | Input::Turret { .. } | Input::Fire) {
            play.stance = play.stance_at(plan, self.world.time());
        }
        let levers = |pair: [f64; 2]| pair.map(|lever| lever.clamp(-1.0, 1.0));
        match input {
            Input::Move(point) => play.destination = Some(point.into()),
            Input::Steer(way) => play.course = Some(way.normalize_or_zero().into()),
            Input::Drive { throttle, turn } => {
                [play.levers[0], play.levers[1]] = levers([throttle, turn]);
            }
            Input::Turret { turn, raise } => {
                [play.levers[2], play.levers[3]] = levers([turn, raise])
            }
            Input::Place(point) => {
                play.has_placed = true;
                let place = |target| self.world.place(target, Pose::at(point)).is_ok();
                return plan.controls.placed.is_some_and(place);
            }
            Input::Kick(point) => return self.kick_toward(point).is_some(),
            Input::Launch => return self.launch_rockets(),
            Input::Detonate => return self.command_all(Command::Detonate),
            Input::Fire => return self.fire_shell().is_some(),
        }
        true
    }

    /// Where the thing that an input acts on is now: its target, the ball or the tank.
    #[doc(hidden)]
    pub fn subject(&self, input: Input) -> Option<DVec3> {
        let [moved, placed, steered] = self.scene.0.controls.targets();
        let target = match input {
            Input::Move(_) => moved,
            Input::Place(_) => placed,
            Input::Steer(_) => steered,
            Input::Kick(_) => return self.ball(),
            Input::Launch | Input::Detonate => None,
            Input::Drive { .. } | Input::Turret { .. } | Input::Fire => {
                return self.tank().map(|tank| tank.position);
            }
        };
        Some(self.world.collider(target?).ok()?.position)
    }

    /// The scene's tank, if it has one.
    #[doc(hidden)]
    pub fn tank(&self) -> Option<Tank> {
        let stance = self.state.play.stance_at(&self.scene.0, self.world.time())?;
        Some(self.scene.0.tank.as_ref()?.pose(&stance))
    }

    /// The shell that [`Input::Fire`] would fire now, to predict.
    #[doc(hidden)]
    pub fn next_shell(&self) -> Option<Shot> {
        Some(self.scene.0.tank.as_ref()?.shell(&self.tank()?))
    }

    fn fire_shell(&mut self) -> Option<()> {
        let (tank, now) = (self.tank()?, self.world.time());
        let planned = self.scene.0.tank.as_ref().filter(|_| now >= self.state.play.loaded_at)?;
        let id = self.world.fire(planned.shell(&tank)).ok()?;
        self.state.play.loaded_at = now + planned.reload;
        // No shot of the scene's own is planned as late.
        let place = self.scene.0.shots.len() as u32 - 1;
        self.state.launches.note_start(place, tank.muzzle, self.world.shot(id).ok()?.velocity);
        self.name_anew(id, place);
        Some(())
    }

    /// Gives a planned shot's name to one that the player has just fired.
    pub(super) fn name_anew(&mut self, id: ShotId, place: u32) {
        self.state.name(id, place);
        self.state.play.fired_at.insert(place, self.world.tick());
    }

    fn launch_rockets(&mut self) -> bool {
        if self.command_all(Command::Launch) {
            return true;
        }
        let scene = self.scene.clone();
        for (place, planned) in (0..).zip(&scene.0.shots) {
            let is_held = planned.briefing.as_ref().is_some_and(|it| it.is_held);
            if is_held && self.state.has_ended(place) {
                self.fire_anew(place);
            }
        }
        self.command_all(Command::Launch)
    }

    /// Returns whether any named shot obeys.
    fn command_all(&mut self, command: Command) -> bool {
        let Self { scene, world, state, .. } = self;
        let obeying = state.live.iter().filter(|&(&id, &place)| {
            state.orders.send(&scene.0, (place as usize, id), command, world) == Ok(true)
        });
        obeying.count() > 0
    }

    /// The places in the plan of the shots that the latest call to [`Run::step_up_to`] began with.
    pub(super) fn latest_places(&self) -> impl Iterator<Item = usize> {
        let Self { scene, state, world, .. } = self;
        let due = self.first_fired..state.next_shot;
        let played = state.play.fired_at.iter().filter(|it| it.1.wrapping_add(1) == world.tick());
        due.filter(|&place| !state.play.withholds(&scene.0.shots[place]))
            .chain(played.map(|(&place, _)| place as usize))
    }
}
