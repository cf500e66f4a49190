//! The plain data that decides a world's future, its copy and its hash.

use std::sync::Arc;

use super::emitters::Emitters;
use super::history::History;
use crate::codec::Digest;
use crate::colliders::{Colliders, SlotHashes};
use crate::defs::{KindId, Labels, WorldDef};
use crate::error::{Error, Result};
use crate::fields::Fields;
use crate::flight::Environment;
use crate::math::Vector;
use crate::script::{Births, Scripts};
use crate::shots::{Edits, Group, KindRules, Slots};

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub environment: Environment,
    pub seed: u64,
    pub max_shots: usize,
    pub max_events: usize,
    pub tick: u64,
    /// The first tick that ran after the game last changed the wind or a field, or else what pulls on a resting shot.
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
    /// A cache: round new still geometry. It belongs with the groups' [sleep](crate::shots::Sleep).
    pub edits: Edits,
    /// A cache: round the obstacles that have changed, where resting shots must be looked at.
    pub disturbed: Edits,
    /// They change nothing, and so are not hashed.
    pub labels: Arc<Labels>,
    pub fields: Arc<Fields>,
    pub scripts: Scripts,
    /// Its list is state. The rest is of the latest tick.
    pub births: Births,
}

impl State {
    pub(crate) fn new(def: &WorldDef) -> Result<Self> {
        let environment = Environment::new(def)?;
        Ok(Self {
            environment,
            seed: def.seed,
            max_shots: def.max_shots,
            max_events: def.max_events,
            tick: 0,
            wind_changed_in: 0,
            groups: Vec::new(),
            slots: Slots::default(),
            colliders: Colliders::new(1.0 / def.tick_rate, environment.is_flat),
            emitters: Emitters::default(),
            history: History::new(def.history_ticks),
            event_hash: 0,
            unspent_ticks: 0.0,
            edits: Edits::default(),
            disturbed: Edits::default(),
            labels: Arc::default(),
            scripts: Scripts::default(),
            fields: Arc::default(),
            births: Births::default(),
        })
    }

    /// Of a kind that has been checked.
    #[inline]
    pub(crate) fn rules(&self, kind: KindId) -> &KindRules {
        &self.groups[kind.index()].rules
    }

    pub(super) fn hash(&self, known: &mut SlotHashes) -> u64 {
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
            disturbed: _,
            labels: _,
            scripts,
            births,
            fields,
        } = self;
        let mut digest = Digest::default();
        digest.value(environment);
        digest.value(&[*seed, *max_shots as u64, *tick, *wind_changed_in, *event_hash]);
        colliders.digest(&mut digest, known);
        digest.value(emitters);
        digest.value(&groups.len());
        groups.iter().for_each(|group| group.digest(&mut digest));
        slots.digest(&mut digest);
        if !fields.is_unused() {
            digest.value(fields);
        }
        scripts.digest(&mut digest);
        births.list.iter().for_each(|birth| digest.value(birth));
        digest.finish()
    }

    pub(crate) fn set_wind(&mut self, wind: Vector, changed_in: u64) {
        (self.environment.wind, self.wind_changed_in) = (wind, changed_in);
        for group in &mut self.groups {
            Arc::make_mut(&mut group.rules).law.set_wind(wind);
        }
    }

    /// Changes nothing if a kind cannot have it.
    pub(crate) fn set_gravity(&mut self, gravity: Vector) -> Result<()> {
        self.set_environment(Environment { gravity, ..self.environment })
    }

    pub(super) fn set_environment(&mut self, environment: Environment) -> Result<()> {
        let rules = self
            .groups
            .iter()
            .map(|it| KindRules::new(it.rules.id, it.rules.def.clone(), &environment));
        let rules = rules.collect::<Result<Vec<_>>>()?;
        self.groups.iter_mut().zip(rules).for_each(|(group, rules)| group.rules = Arc::new(rules));
        self.environment = environment;
        Ok(())
    }

    #[inline]
    pub(crate) fn group(&self, kind: KindId) -> Result<&Group> {
        self.groups
            .get(kind.index())
            .filter(|group| group.rules.id == kind && !group.is_removed)
            .ok_or_else(|| Error::stale("kind"))
    }

    /// Reuses its memory. If asked, it names each collider's slot that changes.
    pub(crate) fn copy_from(
        &mut self,
        other: &Self,
        collider_changed: Option<&mut dyn FnMut(u32)>,
    ) {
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
            disturbed: other.disturbed.clone(),
            labels: other.labels.clone(),
            scripts: other.scripts.clone(),
            fields: other.fields.clone(),
            births: other.births.clone(),
            ..*other
        };
    }
}
