//! Making recorded calls again.

use glam::DQuat;

use super::World;
use crate::codec::Stored;
use crate::defs::GameHit;
use crate::error::{Error, Result};
use crate::replay::{Call, Divergence, Entry, Inputs, Recording, SIMULATION_VERSION, entries};
use crate::{check, limits};

/// What came of playing a recording.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// As it is at the end, or just after it diverged.
    pub world: World,
    /// Where it first differs from the recorded world, if it does.
    pub divergence: Option<Divergence>,
}

impl Recording {
    /// Makes the calls again on a new world, and stops where that first differs from the recorded one.
    pub fn replay(&self) -> Replay {
        let mut world = World::from_snapshot(self.start());
        let divergence = play(self.entries(), &mut world);
        Replay { world, divergence }
    }
}

impl World {
    /// Makes the calls of [`Inputs`], and checks the hash after each tick. If one differs they are
    /// refused, and the world is as it was. [`World::events`] then has those of the last tick alone.
    pub fn apply(&mut self, inputs: &Inputs) -> Result<()> {
        let refuse = |cause: String| Err(Error::invalid("inputs", cause));
        let (mut from, version) = (inputs.content.reader(0), inputs.simulation_version);
        let (start, now) = (u64::take(&mut from)?, self.tick());
        if version != SIMULATION_VERSION {
            return refuse(format!("have simulation version {version}, not {SIMULATION_VERSION}"));
        }
        if start != now {
            return refuse(format!("start at tick {start}, but the world is at tick {now}"));
        }
        let (before, output) = (self.snapshot(), self.sim.output.clone());
        let Some(divergence) = play(entries(from), self) else { return Ok(()) };
        self.restore(&before);
        self.sim.output = output;
        refuse(format!(
            "do not suit this world, which differs in tick {}: it must be as it was on coming to \
             tick {start}, before any other call",
            divergence.tick
        ))
    }

    /// Replays a tick, and the idle ones that were skipped after it. It never runs more than one, so
    /// a few bytes cannot ask for hours of work.
    fn step_and_wait(&mut self, ticks: u64) {
        let end = self.sim.state.tick.saturating_add(ticks).min(limits::STORED_TICK);
        self.sim.output.clear();
        self.sim.tick_toward(self.sim.state.tick + 1);
        self.sim.output.finish();
        if self.sim.is_at_rest() {
            self.sim.state.tick = self.sim.state.tick.max(end);
        }
        self.record_arrival(|_| Call::Ticks(ticks));
    }
}

fn play(entries: impl Iterator<Item = Entry>, world: &mut World) -> Option<Divergence> {
    let mut tick = world.tick();
    for entry in entries {
        match entry {
            Entry::Call(call) => {
                tick = if let Call::Restore(snapshot) = &call {
                    snapshot.tick()
                } else {
                    world.tick()
                };
                make(call, world);
            }
            Entry::Arrival(check) | Entry::End(check) if check.hash != world.hash() => {
                let found = check.sketch.and_then(|sketch| sketch.differing_shot(&world.sim));
                let (shot, tag) = (found.map(|it| it.0), found.map_or(0, |it| it.1));
                return Some(Divergence { tick, shot, tag, recorded_hash: check.hash });
            }
            Entry::Arrival(_) | Entry::End(_) | Entry::CutShort => {}
        }
    }
    None
}

/// A refusal is of no interest: the recorded call was refused too, or the hash will tell.
fn make(call: Call, world: &mut World) {
    match call {
        Call::Ticks(ticks) => world.step_and_wait(ticks),
        Call::GameTick(replies) => _ = step_with(world, &replies),
        Call::Carry(ticks) => {
            _ = check::carry(ticks).map(|()| world.sim.state.unspent_ticks = ticks)
        }
        Call::Frame(seconds) => _ = world.begin_frame(seconds),
        Call::Restore(snapshot) => world.restore(&snapshot),
        Call::AddKind(kind) => _ = world.add_kind(*kind),
        Call::SetTimeScale(kind, scale) => _ = world.set_time_scale(kind, scale),
        Call::SetWind(wind) => _ = world.set_wind(wind.to_array()),
        Call::Fire(shot) => _ = world.fire(shot),
        Call::ChangeShot(shot, change) => _ = world.change_shot(shot, change),
        Call::WakeShotsOn(collider) => world.wake_shots_on(collider),
        Call::RemoveShot(shot) => _ = world.remove_shot(shot),
        Call::EndShotsIn(region) => _ = world.end_shots_in(&region),
        Call::ChangeShotsIn(region, change) => _ = world.change_shots_in(&region, change),
        Call::ReflectShotsIn(region, change) => _ = world.reflect_shots_in(&region, change),
        Call::AddTarget(target) => _ = world.add_target(target),
        Call::AddObstacle(obstacle) => _ = world.add_obstacle(obstacle),
        Call::RemoveCollider(id) => _ = world.remove_collider(id),
        Call::Place(id, pose) => _ = world.place(id, pose),
        Call::MoveTo(id, position) => _ = world.move_to(id, position.to_array()),
        Call::Follow(id, waypoints) => _ = world.follow(id, &waypoints),
        Call::SetTile(id, tile, is_solid) => _ = world.set_tile(id, tile, is_solid),
        Call::SetLayers(id, layers) => _ = world.set_layers(id, layers),
        Call::AddScript(text) => _ = world.add_script(&text),
        Call::AddField(field) => _ = world.add_field(*field),
        Call::ChangeField(id, field) => _ = world.change_field(id, *field),
        Call::RemoveField(id) => _ = world.remove_field(id),
        Call::AddEmitter(emitter) => _ = world.add_emitter(emitter),
        Call::ChangeEmitter(id, emitter) => _ = world.change_emitter(id, emitter),
        Call::RemoveEmitter(id) => _ = world.remove_emitter(id),
        Call::AddRelease(kind, on, pattern) => _ = world.add_release(kind, on, pattern),
        Call::SetGoal(shot, goal) => _ = world.set_goal(shot, goal),
        Call::ClearGoal(shot) => _ = world.clear_goal(shot),
        Call::Command(shot, command) => _ = world.command(shot, command),
        Call::SetStation(shot, station) => _ = world.set_station(shot, station),
        Call::FireLate(shot, ticks) => _ = world.fire_late(shot, ticks),
        Call::ImportShot(bytes, ticks) => _ = world.import_shot(&bytes, ticks),
        Call::SetMaterials(id, materials) => _ = world.set_materials(id, &materials),
        Call::MoveAndTurn(id, to, rotation) => {
            _ = world.pose_all(&[id], &[to.to_array()], &[DQuat::from_array(rotation)])
        }
        Call::Resize(id, radius, length) => _ = world.resize(id, radius, length),
        Call::SetAbsorbs(id, hits) => _ = world.set_absorbs(id, hits),
        Call::ChangeKind(id, kind) => _ = world.change_kind(id, *kind),
        Call::RemoveKind(id) => _ = world.remove_kind(id),
        Call::RemoveReleases(id) => _ = world.remove_releases(id),
        Call::SetGravity(gravity) => _ = world.set_gravity(gravity.to_array()),
        Call::SetLabels(labels) => world.set_labels(labels),
        Call::FirePatternLate(shot, pattern, ticks) => {
            _ = world.fire_pattern_late(shot, pattern, ticks)
        }
    }
}

fn step_with(world: &mut World, replies: &[Vec<GameHit>]) -> Result<()> {
    let mut step = world.begin_step();
    replies.iter().try_for_each(|hits| step.reply(hits))
}
