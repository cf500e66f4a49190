//! Playing a scene.

mod aimed;
mod check;
mod json;
mod kick;
mod launch;
mod named;
mod orders;
mod play;
mod predicted;
mod results;
mod saved;
mod soccer;
mod state;
mod tally;

use quarrel::{Event, Simd, World, limits};
use serde::{Deserialize, Serialize};

pub use self::aimed::AimedShot;
pub use self::check::RunCheck;
pub use self::orders::GivenCommand;
pub use self::predicted::PredictedShot;
pub use self::results::{NamedEvent, NamedShot, Phase};
use self::state::State;
pub use self::tally::{TakenAction, Tally};
use crate::Scene;
use crate::plan::Plan;

/// About the most events that one call to the world may bring, which bounds its time as well.
const EVENTS_PER_CALL: u64 = 1 << 20;

/// A scene that is being played. A clone goes on from the same moment, to the same bits.
///
/// It serializes as the result that `quarrel run --json` prints.
///
/// ```
/// # use quarrel_scene::{Run, Scene};
/// let mut run = Run::new(Scene::open("cannon")?);
/// while !run.is_finished() {
///     run.step();
///     for named in run.latest_events() {
///         println!("{:?}: {}", named.shot, named.event.event_type());
///     }
/// }
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    scene: Scene,
    world: World,
    state: State,
    /// The first `max_events` events.
    log: Vec<Logged>,
    /// The events of the latest call that ran ticks.
    latest: Vec<Logged>,
    /// Where the shots that this call fired begin in the plan.
    first_fired: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Logged {
    event: Event,
    /// Its shot's place in the plan, if that has a name.
    named: Option<u32>,
}

impl Run {
    /// The scene at time 0.
    pub fn new(scene: Scene) -> Self {
        let mut world = scene.0.world.clone();
        let state = State::new(&scene.0, &mut world);
        Self { scene, world, state, log: Vec::new(), latest: Vec::new(), first_fired: 0 }
    }

    /// What is being played.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The world as it is now, to draw or to ask.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// See [`World::set_simd`].
    pub fn set_simd(&mut self, simd: Simd) -> quarrel::Result<()> {
        self.world.set_simd(simd)
    }

    /// See [`World::set_threads`].
    pub fn set_threads(&mut self, threads: usize) {
        self.world.set_threads(threads);
    }

    /// Whether all the scene's ticks have run.
    pub fn is_finished(&self) -> bool {
        self.world.tick() >= self.scene.ticks()
    }

    /// Runs one tick, unless the run is finished and nobody is [playing](Run::start_playing).
    pub fn step(&mut self) {
        self.step_up_to(1);
    }

    /// Runs all the ticks that are left.
    pub fn finish(&mut self) {
        while self.step_up_to(self.scene.ticks().saturating_sub(self.world.tick())) > 0 {}
    }

    /// Runs a stretch of up to `most` ticks, and returns how many: at least one, unless the run is
    /// finished. The stretch is short enough to show progress, and a tick in which a shot is fired
    /// is a stretch of its own. How a run is cut into stretches never changes its result.
    pub fn step_up_to(&mut self, most: u64) -> u64 {
        self.first_fired = self.state.next_shot;
        let ticks = self.state.advance(&self.scene.0, &mut self.world, most, &mut self.latest);
        self.log_latest();
        ticks
    }

    fn log_latest(&mut self) {
        if !self.state.play.is_on {
            let kept = self.latest.len().min(self.scene.0.max_events - self.log.len());
            self.log.extend(&self.latest[..kept]);
            self.state.dropped_events += (self.latest.len() - kept) as u64;
        }
    }
}

impl State {
    /// See [`Run::step_up_to`].
    fn advance(
        &mut self,
        plan: &Plan,
        world: &mut World,
        most: u64,
        events: &mut Vec<Logged>,
    ) -> u64 {
        let now = world.tick();
        events.clear();
        let first_fired = self.next_shot;
        let end = if self.play.is_on { limits::TICKS } else { plan.ticks };
        let mut ticks = most.min(end - now);
        if ticks == 0 {
            return 0;
        }
        self.remove_colliders(plan, world);
        self.take_actions(plan, world);
        self.fire_shots(plan, world);
        self.give_orders(plan, world);
        if self.play.is_holding() {
            let held = self.play.hold(plan, world);
            self.refused_actions += u64::from(held.is_err());
            ticks = 1;
        }
        if let Some((game, rules)) = self.soccer.as_mut().zip(plan.soccer.as_ref()) {
            game.play(rules, world);
            ticks = 1;
        }

        let events_per_tick = world.shot_count() as u64 * u64::from(limits::CONTACTS);
        let bound = EVENTS_PER_CALL.checked_div(events_per_tick).unwrap_or(u64::MAX);
        let has_fired =
            self.next_shot > first_fired || self.play.fired_at.values().any(|&tick| tick == now);
        // Where the world fires shots itself, their number now says nothing of the next tick's.
        let may_grow = world.emitter_count() > 0 || (plan.has_releases && events_per_tick > 0);
        ticks = ticks.min(self.next_due(plan) - now).min(if has_fired || may_grow {
            1
        } else {
            bound.max(1)
        });
        world.step_ticks(ticks).expect("the scene's duration is within the limit on ticks");

        if let Some((game, rules)) = self.soccer.as_mut().zip(plan.soccer.as_ref()) {
            game.referee(rules, world);
        }
        self.follow(plan, world, events);
        ticks
    }
}
