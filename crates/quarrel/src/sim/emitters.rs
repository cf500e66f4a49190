//! Shots that the world fires by itself: from emitters, and out of other shots.

use std::sync::Arc;

use super::release::Release;
use super::simulation::Simulation;
use super::state::State;
use crate::codec::stored;
use crate::defs::{Emitter, EmitterId, EventType, Handle, KindId, Pattern, Shot};
use crate::emit::{Muzzle, Running};
use crate::error::{Error, Result};
use crate::math::Random;
use crate::{check, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Emitters {
    /// In the order in which they were added, which is also that of their ids.
    running: Vec<(u64, Running)>,
    added: u64,
}

stored! { struct Emitters { running, added } }

impl Emitters {
    pub(crate) fn count(&self) -> usize {
        self.running.len()
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.running.clone_from(&other.running);
        self.added = other.added;
    }

    pub(crate) fn check_stored(&self, world: &State) -> Result<()> {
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

impl Simulation {
    pub(crate) fn add_emitter(&mut self, emitter: Emitter) -> Result<EmitterId> {
        self.state.group(emitter.pattern.kind)?;
        let State { emitters, colliders, tick, .. } = &mut self.state;
        check::count("emitter", emitters.running.len() + 1, limits::EMITTERS)?;
        let number = emitters.added + 1;
        // The complement keeps these seeds apart from the small ones that games choose.
        emitters.running.push((number, Running::new(emitter, *tick, !number, colliders)?));
        emitters.added = number;
        Ok(EmitterId(Handle::new((number >> 32) as u32, number as u32)))
    }

    pub(crate) fn change_emitter(&mut self, id: EmitterId, emitter: Emitter) -> Result<()> {
        self.state.group(emitter.pattern.kind)?;
        let State { emitters, colliders, tick, environment, .. } = &mut self.state;
        let index = emitters.find(id)?;
        emitters.running[index].1.change(emitter, *tick, environment.tick_rate, colliders)
    }

    pub(crate) fn remove_emitter(&mut self, id: EmitterId) -> Result<()> {
        let emitters = &mut self.state.emitters;
        emitters.running.remove(emitters.find(id)?);
        Ok(())
    }

    pub(crate) fn add_release(
        &mut self,
        kind: KindId,
        on: EventType,
        pattern: Pattern,
    ) -> Result<()> {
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

    pub(crate) fn fire_emitters(&mut self) {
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
    pub(crate) fn fire_volley(
        &mut self,
        pattern: &Pattern,
        muzzle: Muzzle,
        parent: Option<(&Release, u64)>,
    ) -> bool {
        let shots = pattern.shots(muzzle, &self.state.environment);
        let fire = |mut shot: Shot| {
            if let Some((_, start)) = parent.filter(|_| pattern.offset > 0.0) {
                shot.position = self.short_of_obstacles(muzzle.position, &shot, start);
            }
            let id = (!self.is_full()).then(|| self.fire(&shot).ok())??;
            parent.inspect(|(parent, _)| parent.hand_down(id, &mut self.state));
            Some(id)
        };
        let fired = shots.map_while(fire).count();
        self.output.refuse((pattern.count - fired) as u64);
        fired == pattern.count
    }
}
