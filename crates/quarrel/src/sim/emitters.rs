//! Shots that the world fires by itself: from emitters, and out of other shots.

use std::sync::Arc;

use super::release::Release;
use super::simulation::Simulation;
use super::state::State;
use crate::codec::{Reader, Stored, Writer};
use crate::defs::{Emitter, EmitterId, EventType, Handle, KindId, Pattern, Shot};
use crate::emit::{Muzzle, Running, heading_to};
use crate::error::{Error, Result};
use crate::math::{Random, Vector};
use crate::options::Declared;
use crate::script::Surroundings;
use crate::{check, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Emitters {
    /// In the order in which they were added, which is also that of their ids.
    /// Removing one leaves a gap, which the next tick closes.
    running: Vec<(u64, Option<Running>)>,
    gaps: usize,
    added: u64,
}

impl Stored for Emitters {
    fn put(&self, to: &mut Writer) {
        let (record, mut live) = (to.begin_record(), self.live());
        to.list_with(self.count(), |_, to| {
            if let Some((number, emitter)) = live.next() {
                number.put(to);
                emitter.put(to);
            }
        });
        self.added.put(to);
        to.end_record(record);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        let from = &mut from.record()?;
        let live: Vec<(u64, Running)> = from.list("emitter", limits::EMITTERS)?;
        let running = live.into_iter().map(|(number, it)| (number, Some(it))).collect();
        let added = u64::take(from)?;
        from.finish().map(|()| Self { running, gaps: 0, added })
    }
}

impl Emitters {
    pub(crate) fn count(&self) -> usize {
        self.running.len() - self.gaps
    }

    fn live(&self) -> impl Iterator<Item = (u64, &Running)> {
        self.running.iter().filter_map(|(number, it)| Some((*number, it.as_ref()?)))
    }

    /// Runs their scripts through a tick, and removes those that are then done.
    pub(super) fn play(&mut self, world: &mut Surroundings) {
        self.running.retain_mut(|(_, emitter)| {
            emitter.as_mut().is_some_and(|emitter| {
                emitter.play(world);
                !emitter.is_done(world.colliders)
            })
        });
    }

    /// Removes those that fire a kind.
    pub(super) fn remove_all_of(&mut self, kind: KindId) {
        self.running.retain(|(_, it)| it.as_ref().is_some_and(|it| it.def.pattern.kind != kind));
        self.gaps = 0;
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.running.clone_from(&other.running);
        (self.gaps, self.added) = (other.gaps, other.added);
    }

    pub(crate) fn check_stored(&self, world: &State) -> Result<()> {
        let numbers = self.running.iter().map(|&(number, _)| number);
        let all =
            [0].into_iter().chain(numbers).chain([self.added.saturating_add(1), u64::MAX >> 1]);
        check::holds("emitter", all.is_sorted_by(|a, b| a < b), "ids must rise")?;
        self.live().try_for_each(|(_, emitter)| {
            world.group(emitter.def.pattern.kind)?;
            emitter.check_stored(
                world.tick,
                world.environment.tick_rate,
                (&world.colliders, &world.scripts),
            )
        })
    }

    fn find(&mut self, id: EmitterId) -> Result<&mut Option<Running>> {
        let index = self.running.binary_search_by_key(&id.to_bits(), |&(number, _)| number);
        let held = index.ok().map(|index| &mut self.running[index].1);
        held.filter(|it| it.is_some()).ok_or_else(|| Error::stale("emitter"))
    }
}

impl Simulation {
    fn check_names(&self, emitter: &Emitter) -> Result<()> {
        emitter.script.map(|script| self.state.scripts.get(script)).transpose()?;
        self.check_pattern(&emitter.pattern)
    }

    /// What a pattern names must be there.
    fn check_pattern(&self, pattern: &Pattern) -> Result<()> {
        self.state.group(pattern.kind)?.rules.check_upgrades(&pattern.upgrades)?;
        let is_gone =
            pattern.point_at.is_some_and(|it| self.state.colliders.find(it.into()).is_none());
        if is_gone { Err(Error::stale("point_at")) } else { Ok(()) }
    }

    pub(crate) fn add_emitter(&mut self, emitter: Emitter) -> Result<EmitterId> {
        self.check_names(&emitter)?;
        let State { emitters, colliders, tick, .. } = &mut self.state;
        check::count("emitter", emitters.count() + 1, limits::EMITTERS)?;
        let number = emitters.added + 1;
        // The complement keeps these seeds apart from the small ones that games choose.
        emitters.running.push((number, Some(Running::new(emitter, *tick, !number, colliders)?)));
        emitters.added = number;
        Ok(EmitterId(Handle::new((number >> 32) as u32, number as u32)))
    }

    pub(crate) fn change_emitter(&mut self, id: EmitterId, emitter: Emitter) -> Result<()> {
        self.check_names(&emitter)?;
        let State { emitters, colliders, tick, environment, .. } = &mut self.state;
        let mut held = emitters.find(id)?.iter_mut();
        held.try_for_each(|it| it.change(emitter, *tick, environment.tick_rate, colliders))
    }

    pub(crate) fn remove_emitter(&mut self, id: EmitterId) -> Result<()> {
        let emitters = &mut self.state.emitters;
        *emitters.find(id)? = None;
        emitters.gaps += 1;
        Ok(())
    }

    pub(crate) fn add_release(
        &mut self,
        kind: KindId,
        on: EventType,
        pattern: Pattern,
    ) -> Result<()> {
        self.check_pattern(&pattern)?;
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
            let Some(emitter) = emitter.as_mut().filter(|it| !it.is_done(&self.state.colliders))
            else {
                return false;
            };
            let mut due = emitter.take_due(tick, tick_rate);
            for volley in &mut due {
                let State { colliders, environment, scripts, .. } = &self.state;
                let muzzle = emitter.muzzle(volley, (tick, random), colliders, environment);
                let is_whole = if emitter.def.script.is_some() {
                    let refused = emitter.start_plays(muzzle, scripts, environment);
                    self.output.refuse(refused as u64);
                    refused == 0
                } else {
                    self.fire_volley(&emitter.def.pattern, muzzle, None)
                };
                if !is_whole {
                    break;
                }
            }
            self.output
                .refuse((due.end - due.start).saturating_mul(emitter.def.pattern.count as u64));
            !emitter.is_done(&self.state.colliders)
        });
        (self.state.emitters.running, self.state.emitters.gaps) = (running, 0);
    }

    /// The shots of a pattern that the game fires in `tick`, each otherwise `like` one.
    pub(crate) fn lay_out(&self, like: &Shot, pattern: &Pattern, tick: u64) -> Result<Vec<Shot>> {
        like.check_ranges()?;
        pattern.check()?;
        self.check_room_for(pattern.count)?;
        self.check_pattern(pattern)?;
        let at_mark = heading_to(
            pattern.point_at,
            like.position,
            &self.state.colliders,
            (self.state.tick, like.fraction),
        );
        let aimed = at_mark.or(like.velocity.unit()).or(pattern.heading());
        let no_heading =
            || Error::invalid("velocity", "must not be zero, unless the pattern has a `direction`");
        let muzzle = Muzzle {
            position: like.position,
            velocity: Vector::ZERO,
            heading: aimed.ok_or_else(no_heading)?,
            fraction: like.fraction,
            owner: like.owner,
            tag: like.tag,
            volley: 0,
            // The game's own seed gives the same spread in worlds whose clocks differ.
            random: Random::new(self.state.seed).at(if like.seed == 0 { !tick } else { like.seed }),
        };
        let shots = pattern.shots(muzzle, &self.state.environment);
        let shots = shots.map(|Shot { kind, position, velocity, seed, .. }| Shot {
            kind,
            position,
            velocity,
            seed,
            upgrades: pattern.upgrades.over(like.upgrades),
            ..*like
        });
        let mut shots: Vec<Shot> = shots.collect();
        self.check_all(shots.iter())?;
        for shot in shots.iter_mut().filter(|_| pattern.offset > 0.0) {
            shot.position = self.short_of_obstacles(like.position, shot, self.state.tick);
        }
        Ok(shots)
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
