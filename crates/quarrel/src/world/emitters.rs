//! Shots that the world fires by itself: from emitters, and out of other shots.

use std::sync::Arc;

use super::World;
use super::record::Call;
use super::release::Release;
use super::state::State;
use crate::codec::stored;
use crate::emit::{Muzzle, Running};
use crate::ids::Handle;
use crate::math::Random;
use crate::{Emitter, EmitterId, Error, EventType, KindId, Pattern, Result, Shot, check, limits};

#[derive(Clone, Debug, Default)]
pub(super) struct Emitters {
    /// In the order in which they were added, which is also that of their ids.
    running: Vec<(u64, Running)>,
    added: u64,
}

stored! { struct Emitters { running, added } }

impl Emitters {
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.running.clone_from(&other.running);
        self.added = other.added;
    }

    pub(super) fn check_stored(&self, world: &State) -> Result<()> {
        check::count("emitter", self.running.len(), limits::EMITTERS)?;
        let numbers = self.running.iter().map(|&(number, _)| number);
        let all =
            [0].into_iter().chain(numbers).chain([self.added.saturating_add(1), u64::MAX >> 1]);
        check::holds("emitter", all.is_sorted_by(|a, b| a < b), "ids must rise")?;
        self.running.iter().try_for_each(|(_, emitter)| {
            world.group(emitter.def.pattern.kind)?;
            emitter.check_stored(world.tick, world.environment.tick_rate, &world.colliders)
        })
    }

    fn find(&self, id: EmitterId) -> Result<usize> {
        self.running
            .binary_search_by_key(&id.to_bits(), |&(number, _)| number)
            .map_err(|_| Error::stale("emitter"))
    }
}

impl World {
    /// Adds an emitter, whose time starts with the next tick.
    pub fn add_emitter(&mut self, emitter: Emitter) -> Result<EmitterId> {
        self.record(|| Call::AddEmitter(emitter));
        self.state.group(emitter.pattern.kind)?;
        let State { emitters, colliders, tick, .. } = &mut self.state;
        check::count("emitter", emitters.running.len() + 1, limits::EMITTERS)?;
        let number = emitters.added + 1;
        // The complement keeps these seeds apart from the small ones that games choose.
        emitters.running.push((number, Running::new(emitter, *tick, !number, colliders)?));
        emitters.added = number;
        Ok(EmitterId(Handle::new((number >> 32) as u32, number as u32)))
    }

    /// Changes an emitter's position, pattern or anything else, and keeps its place in its schedule:
    /// a new rate applies to what is left of the wait for the next volley.
    pub fn change_emitter(&mut self, id: EmitterId, emitter: Emitter) -> Result<()> {
        self.record(|| Call::ChangeEmitter(id, emitter));
        self.state.group(emitter.pattern.kind)?;
        let State { emitters, colliders, tick, environment, .. } = &mut self.state;
        let index = emitters.find(id)?;
        emitters.running[index].1.change(emitter, *tick, environment.tick_rate, colliders)
    }

    /// Stops an emitter. Its shots fly on.
    pub fn remove_emitter(&mut self, id: EmitterId) -> Result<()> {
        self.record(|| Call::RemoveEmitter(id));
        let emitters = &mut self.state.emitters;
        emitters.running.remove(emitters.find(id)?);
        Ok(())
    }

    /// How many emitters are not done yet.
    pub fn emitter_count(&self) -> usize {
        self.state.emitters.running.len()
    }

    /// Makes every shot of `kind` fire `pattern` at each of its events of type `on`.
    ///
    /// The new shots have its tag, and set off from the event's position at the start of the next
    /// tick, moved along with what it touched. They are owned by the target that it touched, and
    /// pass through its own owner as long as it would have. Their offset stops at an obstacle.
    /// A kind may release itself.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let rocket = world.add_kind(Kind::new().lifetime(1.0))?;
    /// let spark = world.add_kind(Kind::new().lifetime(2.0))?;
    /// world.add_release(rocket, EventType::Expire, Pattern::sphere(spark, 200).speed(15.0))?;
    /// world.fire(Shot::new(rocket, [0.0, 0.0, 0.0], [0.0, 40.0, 0.0]))?;
    /// world.step_ticks(60)?;
    /// assert_eq!(world.shot_count(), 200);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_release(&mut self, kind: KindId, on: EventType, pattern: Pattern) -> Result<()> {
        self.record(|| Call::AddRelease(kind, on, pattern));
        self.state.group(pattern.kind)?;
        check::count(
            "release",
            self.state.group(kind)?.rules.def.releases.len() + 1,
            limits::RELEASES,
        )?;
        pattern.check()?;
        Arc::make_mut(&mut self.state.groups[kind.index()].rules).def.releases.push((on, pattern));
        Ok(())
    }

    /// How many shots emitters and releases could not fire in the latest call that stepped or
    /// advanced, because the world had [`max_shots`](crate::WorldDef::max_shots) already, or they
    /// were past another limit. A volley stops at its first such shot, and so does an emitter's tick.
    pub fn refused_shots(&self) -> u64 {
        self.output.refused_shots
    }

    pub(super) fn fire_emitters(&mut self) {
        let (tick, tick_rate, random) =
            (self.state.tick, self.tick_rate(), Random::new(self.state.seed));
        let mut running = std::mem::take(&mut self.state.emitters.running);
        running.retain_mut(|(_, emitter)| {
            if emitter.is_done(&self.state.colliders) {
                return false;
            }
            let mut due = emitter.take_due(tick, tick_rate);
            for volley in &mut due {
                let muzzle = emitter.muzzle(volley, tick, tick_rate, &self.state.colliders, random);
                if !self.fire_volley(&emitter.def.pattern, muzzle, None) {
                    break;
                }
            }
            self.output
                .refuse((due.end - due.start).saturating_mul(emitter.def.pattern.count as u64));
            !emitter.is_done(&self.state.colliders)
        });
        self.state.emitters.running = running;
    }

    /// Returns whether all of it was fired. It stops at the first shot that is refused, so the work
    /// of a tick is bounded by the room in the world, however many shots are asked for.
    /// A release gives itself as the `parent`, with the tick in which its shots set off.
    pub(super) fn fire_volley(
        &mut self,
        pattern: &Pattern,
        muzzle: Muzzle,
        parent: Option<(&Release, u64)>,
    ) -> bool {
        let shots = pattern.shots(muzzle, &self.state.environment);
        let fired = self.unrecorded(|world| {
            let fire = |mut shot: Shot| {
                if let Some((_, start)) = parent.filter(|_| pattern.offset > 0.0) {
                    shot.position = world.short_of_obstacles(muzzle.position, &shot, start);
                }
                let id = (!world.is_full()).then(|| world.fire(shot).ok())??;
                parent.inspect(|(parent, _)| parent.hand_down(id, &mut world.state));
                Some(id)
            };
            shots.map_while(fire).count()
        });
        self.output.refuse((pattern.count - fired) as u64);
        fired == pattern.count
    }
}
