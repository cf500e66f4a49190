//! The phases of a tick.

use super::block::Blocks;
use super::buffer::Room;
use super::output::StepOutput;
use super::simulation::Simulation;
use super::state::State;
use super::workers::{Tick, Worker};
use crate::colliders::Broad;
use crate::defs::Counters;
use crate::math::Simd;
use crate::shots::{Edits, Group};

impl Simulation {
    /// Runs a tick, and skips the idle ones after it up to `end`. Returns how many ticks that makes.
    #[inline]
    pub(crate) fn tick_toward(&mut self, end: u64) -> u64 {
        let first = self.state.tick;
        self.prepare_tick();
        self.fly_shots();
        self.settle_claims();
        self.finish_tick();
        if self.state.tick < end && self.is_idle() {
            self.state.tick = end;
            self.turns.forget();
        }
        self.state.tick - first
    }

    /// After a tick: whether no later one can do anything until the game makes a call.
    fn is_idle(&self) -> bool {
        let State { slots, colliders, tick, fields, environment, .. } = &self.state;
        (slots.live() == 0
            || !(self.broad.has_movers() || fields.has_movers(colliders, environment)))
            && self.is_at_rest()
            && colliders.moves.is_idle()
            && !colliders.obstacles_changed_in(*tick)
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.state.emitters.count() == 0
            && self.state.births.list.is_empty()
            && self.state.groups.iter().all(|group| group.rows_to_visit(false) == 0)
    }

    pub(crate) fn prepare_tick(&mut self) {
        self.move_colliders();
        self.drop_orphaned_fields();
        self.fire_emitters();
        if !self.state.scripts.is_empty() {
            self.run_scripts();
        }
        self.state.wake_sleepers();
        let State { groups, colliders, slots, tick, .. } = &mut self.state;
        if slots.live() == 0 {
            return;
        }
        self.broad.allow_sharing(self.workers.have_shared());
        self.broad.prepare(colliders, &(*tick..*tick + 1), slots.live());
        // A query may prepare it too, under a lock that a thread of the pool could be waiting for.
        self.broad.allow_sharing(false);
        for group in groups.iter_mut().filter(|group| group.may_touch(colliders.sensor_layers)) {
            group.cold.allow_passing(group.slots.len(), &group.rules);
        }
        groups.iter_mut().for_each(|group| group.prepare_sleep(&self.broad));
        self.state.sample_goals(&mut self.broad.target_samples);
        self.screen_resting();
        self.settle_interceptions();
    }

    /// Finds the kinds whose resting shots nothing comes near.
    fn screen_resting(&mut self) {
        let State {
            groups, colliders, disturbed, fields, environment, tick, wind_changed_in, ..
        } = &mut self.state;
        for group in groups.iter_mut().filter(|group| group.awake < group.len()) {
            group.resting.is_undisturbed = false;
            let has_changed = colliders.obstacles_changed_in(*tick) || self.broad.has_movers();
            if has_changed
                && *wind_changed_in != *tick
                && !fields.has_movers(colliders, environment)
                && let Some((count, movers)) = self.broad.movers(colliders, *tick)
            {
                let movers = movers.map(|it| Edits::seen(it, colliders.is_flat));
                group
                    .screen_resting(count + disturbed.iter().len(), disturbed.iter().chain(movers));
            }
        }
    }

    /// The vector pass, and the rounds of segments and hits against our own colliders.
    fn fly_shots(&mut self) {
        let (tick, groups) = self.state.split(&self.broad, self.workers.simd, &self.output);
        let rows = groups.iter().map(|group| group.rows_to_visit(tick.is_restless())).sum();
        self.workers.run(Blocks::new(groups, tick.is_restless()), rows, &tick);
    }

    pub(crate) fn finish_tick(&mut self) {
        let first_event = self.output.events.len();
        self.count_work();
        if self.workers.busy().iter().any(|worker| worker.has_stirred) {
            self.state.groups.iter_mut().for_each(|group| group.resting.forget());
        }
        self.retire();
        self.turns.end_tick(&mut self.state.groups, &self.output.events[first_event..]);
        // The threads' events have been merged, and in a flood their releases need the room.
        self.workers.ebb();
        let mut releases = std::mem::take(&mut self.workers.first().buffer.releases);
        let mut asked = 0_u64;
        for Worker { buffer, .. } in self.workers.busy() {
            releases.reserve_exact(buffer.releases.len());
            releases.append(&mut buffer.releases);
            asked = asked.saturating_add(buffer.released);
        }
        self.release_shots(&mut releases, asked, self.state.tick + 1);
        releases.clear();
        self.workers.first().buffer.releases = releases;
        self.workers.ebb();
        self.state.tick += 1;
        self.state.disturbed = Edits::default();
        self.spend_claims();
    }

    fn count_work(&mut self) {
        let (State { groups, slots, .. }, workers) = (&self.state, self.workers.busy());
        let flying = groups.iter().map(|group| group.awake).sum();
        self.output.counters = Counters {
            flying,
            resting: slots.live() - flying,
            tested: workers.iter().map(|worker| worker.flagged).sum(),
            events: workers.iter().map(|worker| worker.buffer.count).sum(),
            collider_changes: std::mem::take(&mut self.collider_changes),
        };
    }
}

impl State {
    /// Wakes the flying shots whose way a new wind or new still geometry may have changed.
    fn wake_sleepers(&mut self) {
        let edits = std::mem::take(&mut self.edits);
        for group in &mut self.groups {
            if self.wind_changed_in == self.tick && group.rules.law.feels_wind() {
                group.sleep.wake_all();
            }
            if !edits.is_empty() {
                group.wake_near(&edits);
            }
        }
    }

    /// What a tick only reads, and what it writes.
    pub(crate) fn split<'a>(
        &'a mut self,
        broad: &'a Broad,
        simd: Simd,
        output: &StepOutput,
    ) -> (Tick<'a>, &'a mut [Group]) {
        let has_new_wind = self.wind_changed_in == self.tick;
        let tick = Tick {
            number: self.tick,
            environment: &self.environment,
            colliders: &self.colliders,
            fields: &self.fields,
            has_moving_fields: self.fields.has_movers(&self.colliders, &self.environment),
            broad,
            slots: &self.slots,
            simd,
            has_changed: has_new_wind || self.colliders.obstacles_changed_in(self.tick),
            disturbed: &self.disturbed,
            has_new_wind,
            event_room: Room {
                events: self.max_events - output.events.len(),
                releases: self.max_shots,
            },
            saves_all: false,
            kinds: self.groups.len(),
        };
        (tick, &mut self.groups)
    }
}
