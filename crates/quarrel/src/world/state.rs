//! The plain data that decides a world's future, its copy and its hash.

use std::sync::Arc;

use super::World;
use super::emitters::Emitters;
use super::group::Group;
use super::history::History;
use super::record::Call;
use super::slots::Slots;
use crate::codec::Digest;
use crate::colliders::Colliders;
use crate::flight::Environment;
use crate::math::Vector;
use crate::shots::Edits;
use crate::{Error, KindId, Result, ShotId};

#[derive(Clone, Debug)]
pub(super) struct State {
    pub environment: Environment,
    pub seed: u64,
    pub max_shots: usize,
    pub max_events: usize,
    pub tick: u64,
    /// The first tick that ran after the game last changed the wind.
    pub wind_changed_in: u64,
    pub groups: Vec<Group>,
    pub slots: Slots,
    pub colliders: Colliders,
    pub emitters: Emitters,
    /// It is not hashed, so a server that keeps one agrees with a client that does not.
    pub history: History,
    /// Of every event so far.
    pub event_hash: u64,
    /// Frame time that has not made a whole tick yet. It never changes what a tick does.
    pub unspent_ticks: f64,
    /// A cache, which belongs with the groups' [sleep](crate::shots::Sleep).
    pub edits: Edits,
}

impl State {
    pub(super) fn set_wind(&mut self, wind: Vector, changed_in: u64) {
        (self.environment.wind, self.wind_changed_in) = (wind, changed_in);
        for group in &mut self.groups {
            Arc::make_mut(&mut group.rules).law.set_wind(wind);
        }
    }

    #[inline]
    pub(super) fn group(&self, kind: KindId) -> Result<&Group> {
        self.groups
            .get(kind.index())
            .filter(|group| group.rules.id == kind)
            .ok_or_else(|| Error::stale("kind"))
    }

    /// Reuses its memory, and names each collider's slot that changes.
    fn copy_from(&mut self, other: &Self, collider_changed: impl FnMut(u32)) {
        let (mut groups, mut slots) =
            (std::mem::take(&mut self.groups), std::mem::take(&mut self.slots));
        let (mut colliders, mut emitters) =
            (std::mem::take(&mut self.colliders), std::mem::take(&mut self.emitters));
        emitters.copy_from(&other.emitters);
        let mut history = std::mem::take(&mut self.history);
        history.copy_from(&other.history);
        groups.clone_from(&other.groups);
        slots.copy_from(&other.slots);
        colliders.copy_from(&other.colliders, collider_changed);
        *self = Self {
            groups,
            slots,
            colliders,
            emitters,
            history,
            edits: other.edits.clone(),
            ..*other
        };
    }
}

/// A world's state at one moment, in memory. Meshes and heightfields are shared, not copied.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// let (before, hash) = (world.snapshot(), world.hash());
/// world.step_ticks(8)?;
/// world.restore(&before);
/// assert_eq!(world.hash(), hash);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot(pub(super) State);

impl Snapshot {
    /// The world's [tick](World::tick) when it was taken.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }
}

impl World {
    /// Copies all that decides the world's future.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// As [`World::snapshot`], reusing the memory of an earlier one.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.copy_from(&self.state, |_| {});
    }

    /// Makes this the world that the snapshot was taken of, ids included, with no events.
    ///
    /// Ids handed out after the snapshot will be handed out again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.copy_from(&snapshot.0, |slot| {
            self.broad.note_change(slot);
            self.lookaheads.note_change(slot);
        });
        self.output.clear();
        self.record_arrival(|_| Call::Restore(Box::new(snapshot.clone())));
    }

    /// The id and tag of the first shot that is not the same here as in `snapshot`.
    pub(crate) fn first_difference(&self, snapshot: &Snapshot) -> Option<(ShotId, u64)> {
        let other = Self::from_snapshot(snapshot);
        let ids = |world: &Self| -> Vec<ShotId> {
            let slots = world.state.groups.iter().flat_map(|group| &group.slots);
            slots.map(|&slot| world.state.slots.id_and_tag(slot).0).collect()
        };
        let all = ids(self).into_iter().chain(ids(&other));
        let first = all.filter(|&id| self.shot(id) != other.shot(id)).min()?;
        Some((first, self.shot(first).or(other.shot(first)).ok()?.tag))
    }

    /// A hash of the state and of every event so far. Worlds that were given the same calls have
    /// the same hash on every platform, instruction set and thread count.
    pub fn hash(&self) -> u64 {
        let State {
            environment,
            seed,
            max_shots,
            max_events: _,
            tick,
            wind_changed_in,
            groups,
            slots,
            colliders,
            emitters,
            event_hash,
            history: _,
            unspent_ticks: _,
            edits: _,
        } = &self.state;
        let mut digest = Digest::default();
        digest.value(environment);
        digest.value(&[*seed, *max_shots as u64, *tick, *wind_changed_in, *event_hash]);
        colliders.digest(&mut digest);
        digest.value(emitters);
        digest.value(&groups.len());
        groups.iter().for_each(|group| group.digest(&mut digest));
        slots.digest(&mut digest);
        digest.finish()
    }
}
