//! Spreading the blocks of a tick over threads.

use std::sync::{Mutex, PoisonError};

use super::block::{BLOCK_ROWS, Block, Blocks};
use super::buffer::{EventBuffer, Room};
use super::claims::Open;
use super::kernel::Strip;
use super::look_ahead::{LookAhead, TOGETHER};
use super::mover::TickContext;
use super::plain_ends::PlainEnds;
use super::pool::boxed;
use super::resolve::{Movers, Outcome, Resolver};
use super::steer_pass::SteerPass;
use crate::colliders::{Broad, Colliders};
use crate::fields::Fields;
use crate::flight::Environment;
use crate::math::{STRIP_ROWS, Simd, pool_size, spread};
use crate::shots::{Edits, KindRules, Slots};

/// That share a tick.
pub(crate) const MOST_WORKERS: usize = 128;
/// With fewer rows than this to each, waking threads costs more than it saves.
const ROWS_PER_THREAD: usize = 4 * BLOCK_ROWS;
/// The same for firing shots, and for seeing to their ends.
const SHOTS_PER_JOB: usize = 4096;
/// The same for a thread that need not be woken.
const SHOTS_PER_AWAKE_JOB: usize = 256;
const SCALAR_TICKS_PER_THREAD: usize = 1024;

/// All that threads share, and only read, during a tick.
#[derive(Clone, Copy)]
pub(crate) struct Tick<'a> {
    pub number: u64,
    pub environment: &'a Environment,
    pub colliders: &'a Colliders,
    pub fields: &'a Fields,
    pub has_moving_fields: bool,
    pub broad: &'a Broad,
    pub slots: &'a Slots,
    pub simd: Simd,
    /// Whether the game has changed the wind or an obstacle since the last tick.
    pub has_changed: bool,
    /// Round the obstacles among those.
    pub disturbed: &'a Edits,
    pub has_new_wind: bool,
    pub event_room: Room,
    /// Whether the vector pass keeps the start of every shot, because the game will cast them all.
    pub saves_all: bool,
    pub kinds: usize,
}

impl<'a> Tick<'a> {
    #[inline]
    pub(crate) fn context(&self, kind: &'a KindRules) -> TickContext<'a> {
        let Self { environment, colliders, broad, number, has_new_wind, .. } = *self;
        TickContext {
            kind,
            fields: self.fields,
            environment,
            colliders,
            broad,
            tick: number,
            has_new_wind,
            is_shared: true,
            corridor: None,
            ray: None,
        }
    }

    /// Whether something may disturb a resting shot.
    pub(crate) fn is_restless(&self) -> bool {
        self.has_changed || self.has_moving_fields || self.broad.has_movers()
    }
}

/// One thread's working memory and findings. Aligned so that no two share a cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Worker {
    steer_pass: Box<SteerPass>,
    /// One, until there is still geometry to look ahead for.
    strips: Vec<Box<Strip>>,
    look_ahead: Option<Box<LookAhead>>,
    movers: Box<Movers>,
    plain_ends: Box<PlainEnds>,
    pub buffer: EventBuffer,
    pub outcomes: Vec<Outcome>,
    pub claims: Vec<Open>,
    /// How many shots the vector pass has flagged in this tick.
    pub flagged: usize,
    /// Whether any of those rests, and is near a change.
    pub has_stirred: bool,
}

impl Worker {
    fn with_capacity(events: usize) -> Self {
        let mut worker = Self { strips: vec![boxed(Strip::default)], ..Self::default() };
        worker.buffer.capacity = events;
        worker.buffer.events.reserve(events);
        worker.buffer.order.reserve(events);
        worker.buffer.releases.reserve(events);
        worker.buffer.nearby.reserve(events.min(256));
        worker.outcomes.reserve(events);
        worker
    }

    fn reset(&mut self, tick: &Tick) {
        if tick.broad.has_still(u32::MAX) {
            self.look_ahead.get_or_insert_with(|| boxed(Default::default)).expect(tick.kinds);
            self.strips.resize_with(TOGETHER, || boxed(Default::default));
        }
        self.strips.iter_mut().for_each(|strip| strip.prepare(tick));
        self.buffer.reset(tick.event_room);
        self.outcomes.clear();
        (self.flagged, self.has_stirred) = (0, false);
    }

    fn work(&mut self, blocks: &Mutex<Blocks>, tick: &Tick) {
        self.reset(tick);
        let next = || blocks.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(mut block) = next() {
            self.fly(&mut block, tick, |mut resolver, movers| resolver.run(movers));
        }
        self.buffer.sort();
    }

    /// Runs the vector pass over each strip of a block, and then `resolve`.
    #[inline]
    pub(crate) fn fly(
        &mut self,
        block: &mut Block,
        tick: &Tick,
        mut resolve: impl FnMut(Resolver, &mut Movers),
    ) {
        let Self {
            steer_pass,
            strips,
            look_ahead,
            movers,
            plain_ends,
            buffer,
            outcomes,
            claims,
            flagged,
            has_stirred,
        } = self;
        let (len, mut first) = (block.slots.len(), 0);
        strips.iter_mut().take(len.div_ceil(STRIP_ROWS)).for_each(|it| it.begin(block, tick));
        let looks = strips[0].saves_all && !block.sleep.countdowns.is_empty();
        let mut look_ahead = look_ahead.as_deref_mut().filter(|_| looks);
        look_ahead.iter_mut().for_each(|it| it.count_down(&mut block.sleep));
        while first < len {
            let together = look_ahead.as_mut().map_or(1, |it| it.gather_from(first));
            let strips = &mut strips[..together.min((len - first).div_ceil(STRIP_ROWS))];
            for strip in strips.iter_mut() {
                let rows = first..len.min(first + STRIP_ROWS);
                first = rows.end;
                steer_pass.steer(block, rows.clone(), tick);
                strip.fly(block, rows, tick, look_ahead.as_deref_mut());
            }
            look_ahead.iter_mut().for_each(|it| it.run(block, tick));
            let look_ahead = look_ahead.as_deref();
            for strip in strips {
                strip.near_still =
                    look_ahead.map(|it| it.near(strip.rows.start)).unwrap_or_default();
                *flagged += strip.flagged().len();
                *has_stirred |=
                    block.is_resting && !block.is_undisturbed && !strip.flagged().is_empty();
                resolve(
                    Resolver {
                        block,
                        strip,
                        look_ahead,
                        tick,
                        plain_ends,
                        buffer,
                        outcomes,
                        claims,
                    },
                    movers,
                );
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Workers {
    pub simd: Simd,
    /// 0 for no limit.
    pub most_threads: usize,
    event_capacity: usize,
    workers: Vec<Worker>,
    /// How many took part in the latest tick.
    busy: usize,
    /// Their outcomes together.
    merged: Vec<Outcome>,
}

impl Workers {
    pub(crate) fn new(event_capacity: usize) -> Self {
        Self {
            simd: Simd::best(),
            most_threads: 0,
            event_capacity,
            workers: vec![Worker::with_capacity(event_capacity)],
            busy: 0,
            merged: Vec::new(),
        }
    }

    /// How many threads to use, of so many that the work would keep busy.
    fn threads(&self, wanted: usize) -> usize {
        let wanted = if self.most_threads == 0 { wanted } else { wanted.min(self.most_threads) };
        // Asking for the pool's size starts it, so small worlds do not ask.
        if wanted > 1 { wanted.min(pool_size()) } else { 1 }
    }

    /// Works through `rows` rows of blocks.
    pub(crate) fn run(&mut self, blocks: Blocks, rows: usize, tick: &Tick) {
        // In a level a row costs several times its flight.
        let rows_per_thread =
            if tick.broad.has_still(u32::MAX) { BLOCK_ROWS } else { ROWS_PER_THREAD };
        self.busy = self.threads((rows / rows_per_thread).min(MOST_WORKERS));
        if self.workers.len() < self.busy {
            self.workers.resize_with(self.busy, || Worker::with_capacity(self.event_capacity));
            self.merged.reserve(self.event_capacity);
        }
        let blocks = Mutex::new(blocks.shared(rows, self.busy));
        spread(self.busy(), &|worker| worker.work(&blocks, tick));
    }

    /// Starts a tick that the caller works through with one worker.
    pub(crate) fn alone(&mut self, tick: &Tick) -> &mut Worker {
        self.busy = 1;
        self.first().reset(tick);
        self.first()
    }

    pub(crate) fn first(&mut self) -> &mut Worker {
        &mut self.workers[0]
    }

    /// Those that took part in the latest tick.
    pub(crate) fn busy(&mut self) -> &mut [Worker] {
        &mut self.workers[..self.busy]
    }

    pub(crate) fn busy_and_merged(&mut self) -> (&mut [Worker], &mut Vec<Outcome>) {
        (&mut self.workers[..self.busy], &mut self.merged)
    }

    /// See [`EventBuffer::ebb`].
    pub(crate) fn ebb(&mut self) {
        self.busy().iter_mut().for_each(|worker| worker.buffer.ebb());
    }

    /// Whether several took part in the latest tick, and still may.
    pub(crate) fn have_shared(&self) -> bool {
        self.threads(self.busy) > 1
    }

    /// Whether two jobs that each handle so many shots are worth a thread each.
    pub(crate) fn would_share(&self, shots: usize) -> bool {
        self.threads(shots / SHOTS_PER_JOB * 2) > 1
    }

    /// The same for the outcomes of the latest tick. If that was shared, its threads are still awake.
    pub(crate) fn would_share_outcomes(&self) -> bool {
        let outcomes = self.workers[..self.busy].iter().map(|worker| worker.outcomes.len()).sum();
        (self.have_shared() && outcomes >= SHOTS_PER_AWAKE_JOB) || self.would_share(outcomes)
    }

    /// Calls `work` on each item, which costs about so many ticks of one shot on the scalar path.
    pub(crate) fn share_out<T>(
        &self,
        items: impl ExactSizeIterator<Item = T> + Send,
        ticks: u64,
        work: impl Fn(T) + Sync,
    ) {
        let threads = self.threads(
            items.len().min(items.len().saturating_mul(ticks as usize) / SCALAR_TICKS_PER_THREAD),
        );
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        spread(&mut vec![(); threads], &|()| std::iter::from_fn(next).for_each(&work));
    }
}
