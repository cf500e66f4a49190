//! Advancing the world.

use super::block::Blocks;
use super::group::Group;
use super::journal::Room;
use super::passage::Fate;
use super::record::Call;
use super::resolve::Outcome;
use super::state::State;
use super::workers::{Tick, Worker};
use super::{News, World};
use crate::colliders::Broad;
use crate::{Error, Event, Result, Simd, check, limits};

/// Ticks by which a sum of frame times may fall short of a whole tick through rounding.
const ROUNDING: f64 = 1e-6;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.run(1);
    }

    /// Runs so many ticks. [`World::events`] then covers them all.
    pub fn step_ticks(&mut self, ticks: u64) -> Result<()> {
        check_ticks("ticks", ticks)?;
        self.run(ticks);
        Ok(())
    }

    /// Lets a frame's `seconds` pass, and returns how many ticks that came to. What is left of a
    /// tick is carried over, so the frame rate never changes a flight.
    ///
    /// ```
    /// # use quarrel::*;
    /// let mut world = World::new(WorldDef::default().tick_rate(50.0))?;
    /// assert_eq!(world.advance(0.05)?, 2);
    /// assert_eq!(world.interpolation(), 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn advance(&mut self, seconds: f64) -> Result<u64> {
        check::within("seconds", seconds, 0.0, limits::TICKS as f64)?;
        let due = self.state.unspent_ticks + seconds * self.tick_rate();
        let ticks = (due + ROUNDING) as u64;
        check_ticks("seconds", ticks)?;
        self.carry(due - ticks as f64);
        self.run(ticks);
        Ok(ticks)
    }

    pub(super) fn carry(&mut self, ticks: f64) {
        self.record(|| Call::Carry(ticks));
        self.state.unspent_ticks = ticks;
    }

    /// How much of a tick [`World::advance`] has carried over, from 0 to 1. Draw things this far
    /// from their last place to their present one.
    pub fn interpolation(&self) -> f64 {
        self.state.unspent_ticks.max(0.0)
    }

    /// What happened in the latest call that stepped or advanced, by time and then by shot id.
    pub fn events(&self) -> &[Event] {
        &self.news.events
    }

    /// How many events of that call came after the first
    /// [`max_events`](crate::WorldDef::max_events), and were not kept.
    pub fn dropped_events(&self) -> u64 {
        self.news.dropped_events
    }

    fn run(&mut self, ticks: u64) {
        self.news.clear();
        let end = self.state.tick + ticks;
        while self.state.tick < end {
            let first = self.state.tick;
            self.prepare_tick();
            self.fly_shots();
            self.finish_tick();
            if self.is_idle() {
                self.state.tick = end;
            }
            let ticks = self.state.tick - first;
            self.record_arrival(|_| Call::Ticks(ticks));
        }
        self.news.finish();
    }

    /// Replays a tick, and the idle ones that were skipped after it. It never runs more than one, so
    /// a few bytes cannot ask for hours of work.
    pub(super) fn step_and_wait(&mut self, ticks: u64) {
        let end = self.state.tick.saturating_add(ticks).min(limits::STORED_TICK);
        self.unrecorded(Self::step);
        if self.is_at_rest() {
            self.state.tick = self.state.tick.max(end);
        }
        self.record_arrival(|_| Call::Ticks(ticks));
    }

    /// After a tick: whether no later one can do anything until the game makes a call.
    fn is_idle(&self) -> bool {
        (self.shot_count() == 0 || !self.broad.has_movers()) && self.is_at_rest()
    }

    fn is_at_rest(&self) -> bool {
        self.emitter_count() == 0
            && self.state.groups.iter().all(|group| group.rows_to_visit(false) == 0)
    }

    pub(super) fn prepare_tick(&mut self) {
        self.fire_emitters();
        let State { groups, colliders, slots, tick, .. } = &mut self.state;
        if slots.live() == 0 {
            return;
        }
        self.broad.prepare(colliders, &(*tick..*tick + 1), slots.live());
        for group in
            groups.iter_mut().filter(|group| group.rules.def.hits & colliders.sensor_layers != 0)
        {
            group.sides.allow_passing(group.slots.len(), &group.rules);
        }
        self.state.sight_goals(&mut self.broad.sightings);
    }

    /// The vector pass, and the rounds of segments and hits against our own colliders.
    fn fly_shots(&mut self) {
        let (tick, groups) = self.state.split(&self.broad, self.workers.simd, &self.news);
        let rows = groups.iter().map(|group| group.rows_to_visit(tick.is_restless())).sum();
        self.workers.run(Blocks::new(groups, tick.is_restless()), rows, &tick);
    }

    pub(super) fn finish_tick(&mut self) {
        gather_events(self.workers.busy(), &mut self.state, &mut self.news);
        apply_outcomes(self.workers.busy(), &mut self.state);
        let mut releases = std::mem::take(&mut self.workers.first().journal.releases);
        let mut asked = 0_u64;
        for Worker { journal, .. } in self.workers.busy() {
            releases.append(&mut journal.releases);
            asked = asked.saturating_add(journal.released);
        }
        self.release_shots(&mut releases, asked);
        self.workers.first().journal.releases = releases;
        self.state.tick += 1;
    }
}

impl State {
    /// What a tick only reads, and what it writes.
    pub(super) fn split<'a>(
        &'a mut self,
        broad: &'a Broad,
        simd: Simd,
        news: &News,
    ) -> (Tick<'a>, &'a mut [Group]) {
        let has_new_wind = self.wind_changed_in == self.tick;
        let tick = Tick {
            number: self.tick,
            environment: &self.environment,
            colliders: &self.colliders,
            broad,
            slots: &self.slots,
            simd,
            has_changed: has_new_wind || self.colliders.obstacles_changed_in(self.tick),
            has_new_wind,
            event_room: Room {
                events: self.max_events - news.events.len(),
                releases: self.max_shots,
            },
            saves_all: false,
        };
        (tick, &mut self.groups)
    }
}

fn check_ticks(field: &'static str, ticks: u64) -> Result<()> {
    if ticks <= limits::TICKS {
        return Ok(());
    }
    Err(Error::limit(
        field,
        format_args!("comes to {ticks} ticks, past the limit of {}", limits::TICKS),
    ))
}

/// Merges the workers' events, each already in order.
fn gather_events(workers: &mut [Worker], state: &mut State, news: &mut News) {
    let mut found = 0;
    for Worker { journal, .. } in workers.iter_mut() {
        found += journal.count;
        state.event_hash = state.event_hash.wrapping_add(journal.hash);
        news.reports.append(&mut journal.reports);
    }
    let kept = found.min((state.max_events - news.events.len()) as u64);
    news.dropped_events += found - kept;
    news.events.reserve(kept as usize);
    if let [only] = workers {
        return news.events.extend_from_slice(&only.journal.events[..kept as usize]);
    }
    let next = |worker: &Worker| {
        worker.journal.events.get(worker.merged).map_or((u64::MAX, 0), Event::sort_key)
    };
    for _ in 0..kept {
        if let Some(earliest) = workers.iter_mut().min_by_key(|worker| next(worker)) {
            news.events.push(earliest.journal.events[earliest.merged]);
            earliest.merged += 1;
        }
    }
}

/// Retires, wakes and puts to rest, from the last row back. That keeps shots that were fired
/// together next to each other, and hands their ids out again in the same order.
fn apply_outcomes(workers: &mut [Worker], state: &mut State) {
    let State { groups, slots, .. } = state;
    while let Some((outcome, coming)) = pop_latest(workers) {
        if let Some(coming) = coming {
            // Ends are scattered, so each would wait for a dozen cache lines.
            groups[coming.place().kind].table.prefetch_row(coming.place().row);
            slots.prefetch(coming.slot);
            // A row from the end takes its place.
            let group = &groups[coming.place().kind];
            slots.prefetch(group.slots.get(group.awake.wrapping_sub(5)).copied().unwrap_or(0));
        }
        let place = slots.place(outcome.slot);
        let group = &mut groups[place.kind];
        match outcome.fate {
            Fate::Flying => group.wake(place.row, slots),
            Fate::Resting => group.put_to_rest(place.row, slots),
            Fate::Ended => {
                group.remove(place.row, slots);
                slots.free(outcome.slot);
            }
        }
    }
}

/// Also gives one that is a few further on.
#[inline]
fn pop_latest(workers: &mut [Worker]) -> Option<(Outcome, Option<Outcome>)> {
    let Worker { outcomes, .. } = match workers {
        [only] => only,
        _ => workers.iter_mut().max_by_key(|worker| worker.outcomes.last().map(|it| it.order))?,
    };
    let outcome = outcomes.pop()?;
    let coming = outcomes.len().checked_sub(4).map(|index| outcomes[index]);
    Some((outcome, coming.filter(|coming| outcome.order - coming.order > 16)))
}
