//! The plain data that a run keeps beside its world.

use std::collections::BTreeMap;

use quarrel::{Event, EventType, KindId, ShotId, World};
use serde::{Deserialize, Serialize};

use super::Logged;
use super::launch::Launches;
use super::named::Record;
use super::orders::Orders;
use super::play::Play;
use super::saved::MOST_COUNTED;
use crate::action::Call;
use crate::plan::Plan;
use crate::soccer::MatchState;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// The first of the plan's shots, and of its removals, whose time has not come.
    pub next_shot: usize,
    next_removal: usize,
    /// The place in the plan of each named shot that is in the world.
    pub live: BTreeMap<ShotId, u32>,
    /// The same, the other way round.
    #[serde(skip)]
    pub ids: BTreeMap<u32, ShotId>,
    /// By place in the plan. That of a live shot may be out of date.
    pub records: BTreeMap<u32, Record>,
    pub dropped_events: u64,
    pub limit_events: u64,
    /// Shots that found the world full.
    pub refused_shots: u64,
    pub launches: Launches,
    pub orders: Orders,
    pub play: Play,
    pub soccer: Option<MatchState>,
    /// For each action whose time has come, how many shots it caught.
    pub caught: Vec<Option<u64>>,
    pub refused_actions: u64,
    pub ended: BTreeMap<KindId, u64>,
    /// In the order in which each type first happened.
    pub event_counts: Vec<(EventType, u64)>,
    pub stopped_scripts: u64,
}

impl State {
    /// Whether a state that was read from bytes can index the plan, and go on counting.
    pub(super) fn suits(&self, plan: &Plan) -> bool {
        let counts = [self.dropped_events, self.limit_events, self.refused_actions].into_iter();
        let mut counts = counts
            .chain(self.ended.values().copied())
            .chain(self.event_counts.iter().map(|it| it.1));
        self.next_shot <= plan.shots.len()
            && self.live.values().all(|&place| (place as usize) < plan.shots.len())
            && self.ended.len() <= plan.kinds.len()
            && counts.all(|count| count <= MOST_COUNTED)
            && self.play.fired_at.keys().all(|&place| (place as usize) < plan.shots.len())
            && self.launches.suits(plan)
            && self.orders.suits(plan)
            && match (&self.soccer, &plan.soccer) {
                (Some(game), Some(rules)) => game.suits(rules),
                (game, rules) => game.is_none() && rules.is_none(),
            }
    }

    /// Also puts the ball of a match into the world.
    pub(super) fn new(plan: &Plan, world: &mut World) -> Self {
        let soccer = plan.soccer.as_ref().map(|rules| MatchState::new(rules, world));
        Self { soccer, ..Self::default() }
    }

    /// The next tick that begins with something for the run to do.
    pub(super) fn next_due(&self, plan: &Plan) -> u64 {
        let shot = plan.shots.get(self.next_shot).map_or(u64::MAX, |shot| shot.tick);
        let action = plan.actions.get(self.caught.len()).map_or(u64::MAX, |action| action.tick);
        let removal = plan.removals.get(self.next_removal).map_or(u64::MAX, |removal| removal.0);
        shot.min(action).min(removal).min(self.orders.next_due(plan))
    }

    pub(super) fn take_actions(&mut self, plan: &Plan, world: &mut World) {
        while let Some(action) =
            plan.actions.get(self.caught.len()).filter(|it| it.tick <= world.tick())
        {
            let is_overridden = self.play.overrides(plan, &action.call);
            if matches!(action.call, Call::End(_)) {
                self.record_live(world);
            }
            let outcome = if is_overridden { Ok(None) } else { action.call.make(world) };
            self.refused_actions += u64::from(outcome.is_err());
            let caught = outcome.ok().flatten();
            if let (Call::End(_), Some(shots)) = (&action.call, &caught) {
                shots.iter().for_each(|shot| *self.ended.entry(shot.kind).or_default() += 1);
                self.end_missing(plan, world);
            }
            self.caught.push(caught.map(|shots| shots.len() as u64));
        }
    }

    fn count(&mut self, event: &Event) {
        match self.event_counts.iter_mut().find(|it| it.0 == event.event_type()) {
            Some((_, count)) => *count += 1,
            None => self.event_counts.push((event.event_type(), 1)),
        }
        if event.ended() {
            *self.ended.entry(event.kind()).or_default() += 1;
        }
    }

    pub(super) fn remove_colliders(&mut self, plan: &Plan, world: &mut World) {
        while let Some(&(_, id)) =
            plan.removals.get(self.next_removal).filter(|it| it.0 <= world.tick())
        {
            if !self.play.keeps(plan, id) {
                // Only a resumed run whose file was edited can lack it.
                _ = world.remove_collider(id);
            }
            self.next_removal += 1;
        }
    }

    pub(super) fn fire_shots(&mut self, plan: &Plan, world: &mut World) {
        while plan.shots.get(self.next_shot).is_some_and(|it| it.tick <= world.tick()) {
            if !self.play.withholds(&plan.shots[self.next_shot]) {
                self.fire(plan, self.next_shot, world);
            }
            self.next_shot += 1;
        }
    }

    pub(super) fn fire(&mut self, plan: &Plan, place: usize, world: &mut World) -> Option<ShotId> {
        let planned = &plan.shots[place];
        // The shot was checked when it was read, so only a full world refuses it.
        let Ok(id) = world.fire(self.launches.prepare(plan, place, world)?) else {
            self.refused_shots = self.refused_shots.saturating_add(1);
            return None;
        };
        if planned.name.is_some() {
            self.name(id, place as u32);
        }
        if planned.briefing.as_ref().is_some_and(|briefing| !briefing.is_held) {
            self.orders.note_launch(plan, place, id);
        }
        Some(id)
    }

    pub(super) fn give_orders(&mut self, plan: &Plan, world: &mut World) {
        let is_left_to_player = self.play.is_on && plan.controls.has_rockets;
        let nobody = BTreeMap::new();
        self.orders.give(plan, if is_left_to_player { &nobody } else { &self.ids }, world);
    }

    /// Takes in what the world's latest ticks have done.
    pub(super) fn follow(&mut self, plan: &Plan, world: &World, events: &mut Vec<Logged>) {
        self.dropped_events += world.dropped_events();
        self.refused_shots = self.refused_shots.saturating_add(world.refused_shots());
        self.stopped_scripts = self.stopped_scripts.saturating_add(world.stopped_scripts());
        for &event in world.events() {
            self.count(&event);
            events.push(Logged { event, named: self.follow_named(&event, world) });
            self.limit_events += u64::from(event.event_type() == EventType::Limit);
        }
        // A burst's catches may follow the event that ends its shot.
        world.events().iter().filter(|it| it.ended()).for_each(|it| self.unname(it.shot()));
        if world.dropped_events() > 0 {
            self.end_missing(plan, world);
        }
    }
}
