//! Running the ticks of predictions, against our colliders and the game's.

use std::ops::Range;

use super::Prediction;
use crate::colliders::{Broad, Track};
use crate::defs::{GameHit, KindId};
use crate::error::Result;
use crate::flight::Body;
use crate::math::{Kernel, Lanes, V3, run_up_to_eight};
use crate::script::{Births, Surroundings};
use crate::sim::{
    EventBuffer, Fate, Knot, Loan, Mover, Path, Replies, Room, Segment, Simulation, State,
    TickContext,
};

/// Ticks that the broad phase is prepared for at once. Longer runs make its boxes loose.
const RUN: u64 = 1024;

/// One shot that is being predicted.
#[derive(Debug)]
pub(crate) struct Subject {
    pub kind: KindId,
    pub mover: Mover,
    pub buffer: EventBuffer,
    /// Where it was before the latest tick.
    pub previous: V3<f32>,
    /// Those still to be run.
    ticks: Range<u64>,
}

impl Subject {
    /// `mover` is as a tick has left it.
    pub(crate) fn new(kind: KindId, mover: Mover, ticks: Range<u64>) -> Self {
        let (shot, mut buffer) = (&mover.shot, EventBuffer::default());
        buffer.reset(Room { events: crate::limits::EVENTS, releases: crate::limits::SHOTS });
        // Each contact adds a piece.
        let pieces = (ticks.end - ticks.start).min(RUN) as usize;
        let mut path = Path::with_capacity(ticks.start, pieces + pieces / 4 + 4);
        path.push(
            (ticks.start, shot.delay.into()),
            shot.body.position.get(),
            [shot.body.velocity; 2],
        );
        buffer.path = Some(path);
        Self { kind, previous: shot.body.position.coarse, mover, buffer, ticks }
    }

    /// Whether it has `tick` or an earlier one still to begin.
    pub(crate) fn is_due_by(&self, tick: u64) -> bool {
        self.mover.fate != Some(Fate::Ended) && self.ticks.start <= tick && !self.ticks.is_empty()
    }

    fn begin_tick<'a>(
        &mut self,
        flown: Option<Body>,
        sim: &'a Simulation,
        broad: &'a Broad,
    ) -> TickContext<'a> {
        let context = sim.context(sim.state.rules(self.kind), broad, self.ticks.start);
        self.previous = self.mover.shot.body.position.coarse;
        if self.mover.shot.script.is_some() && self.mover.fate != Some(Fate::Resting) {
            // With no room, what it fires is left out.
            let (State { scripts, colliders, .. }, births) = (&sim.state, &mut Births::default());
            let mut world = Surroundings { scripts, colliders, tick: context.tick, births };
            self.mover.shot.follow_script(context.kind, self.mover.tag, &mut world);
        }
        self.ticks.start += 1;
        self.mover.begin_next(flown, &context, &mut self.buffer);
        context
    }

    /// Runs its ticks up to and with `last` against our colliders alone.
    pub(crate) fn run(&mut self, sim: &Simulation, broad: &Broad, last: u64) {
        if self.is_due_by(last) {
            run_up_to_eight(Run { subject: self, sim, broad, last });
        }
    }

    /// As many of its ticks as a broad phase is prepared for at once.
    pub(super) fn next_run(&self) -> Range<u64> {
        self.ticks.start..self.ticks.end.min(self.ticks.start + RUN)
    }

    /// As [`Subject::run`], but it leaps from each knot that it comes to. The last tick is always run.
    pub(super) fn run_along(&mut self, knots: &[Knot], sim: &Simulation, broad: &Broad, last: u64) {
        let mut rest = &knots[knots.partition_point(|it| it.tick < self.ticks.start)..];
        while let Some(knot) = rest.first().filter(|it| it.tick < last) {
            if self.ticks.start < knot.tick {
                self.run(sim, broad, knot.tick - 1);
            }
            let Body { position, velocity, .. } = self.mover.shot.body;
            if (self.ticks.start, position, velocity) != (knot.tick, knot.position, knot.velocity) {
                break;
            }
            let context = sim.context(sim.state.rules(self.kind), broad, knot.tick);
            let (mut ticks, path) = (knot.tick..last, self.buffer.path.get_or_insert_default());
            self.mover.leap(rest, &mut ticks, &context, path);
            self.ticks.start = ticks.start;
            // What has stopped the leap is mostly hit in the next two ticks, which need no corridor.
            self.run(sim, broad, last.min(ticks.start + 1));
            rest = &rest[rest.partition_point(|it| it.tick < ticks.start + 2)..];
        }
        self.run(sim, broad, last);
    }

    pub(crate) fn into_prediction(self, sim: &Simulation) -> Prediction {
        let Mover { shot, id, tag, fate, .. } = &self.mover;
        let end = shot.state(
            *id,
            *tag,
            sim.state.rules(self.kind),
            *fate == Some(Fate::Resting),
            &sim.state.environment,
        );
        let (path, report) =
            (self.buffer.path.unwrap_or_default(), shot.report.as_deref().copied());
        Prediction::new(path, sim.tick_rate(), self.buffer.events, end, report)
    }
}

/// See [`Subject::run`].
struct Run<'a> {
    subject: &'a mut Subject,
    sim: &'a Simulation,
    broad: &'a Broad,
    last: u64,
}

impl Kernel for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { subject, sim, broad, last } = self;
        let context = sim.context(sim.state.rules(subject.kind), broad, last);
        let (end, track) = (subject.ticks.end.min(last + 1), &mut Track::default());
        let ticks = end - subject.ticks.start;
        let path_cache = &mut context.path_cache(subject.mover.footprint(&context)).lasting(ticks);
        if context.kind.def.bounce.is_some() {
            subject.buffer.events.reserve(ticks.min(32) as usize);
        }
        let mut flown = None;
        while subject.is_due_by(last) {
            let context = subject.begin_tick(flown.take(), sim, broad);
            let Subject { mover, buffer, ticks, previous, .. } = subject;
            mover.complete_with(lanes, path_cache, &context, buffer);
            if let Some(path) = &mut buffer.path {
                let rest = &mut (ticks.start..end);
                flown = mover.glide((lanes, track), (rest, previous), path_cache, &context, path);
                ticks.start = rest.start;
            }
        }
    }
}

/// Predictions in progress, whose segments the game casts. See
/// [`World::begin_prediction`](crate::World::begin_prediction).
#[derive(Debug)]
pub struct Forecast<'w> {
    sim: &'w Simulation,
    broad: Loan<'w, Broad>,
    /// The ticks that `broad` holds for.
    prepared: Range<u64>,
    subjects: Vec<Subject>,
    /// The next to begin, and the one after the last.
    ticks: Range<u64>,
    segments: Vec<Segment>,
    /// The subject of each segment.
    askers: Vec<usize>,
    replies: Replies,
}

impl<'w> Forecast<'w> {
    /// All subjects start with the same tick.
    pub(crate) fn new(sim: &'w Simulation, subjects: Vec<Subject>) -> Self {
        let first = subjects.first().map_or(0, |subject| subject.ticks.start);
        let ticks = first..subjects.iter().map(|subject| subject.ticks.end).max().unwrap_or(first);
        let (segments, askers, replies) = Default::default();
        Self {
            sim,
            broad: sim.borrow_lookahead(),
            prepared: 0..0,
            subjects,
            ticks,
            segments,
            askers,
            replies,
        }
    }

    fn has_ticks_left(&self) -> bool {
        self.subjects.iter().any(|subject| subject.is_due_by(u64::MAX))
    }

    fn prepare(&mut self) {
        if !self.prepared.contains(&self.ticks.start) {
            self.prepared = self.ticks.start..self.ticks.end.min(self.ticks.start + RUN);
            self.sim.prepare_lookahead(&mut self.broad, &self.prepared, self.subjects.len());
        }
    }

    /// Begins ticks until some shot has a segment, or none has a tick left.
    pub(crate) fn ask(&mut self) {
        while self.askers.is_empty() && self.has_ticks_left() {
            self.prepare();
            let due = self
                .subjects
                .iter_mut()
                .enumerate()
                .filter(|(_, subject)| subject.is_due_by(self.ticks.start));
            for (index, subject) in due {
                let context = subject.begin_tick(None, self.sim, &self.broad);
                let mover = &subject.mover;
                if mover.fate.is_none() {
                    self.segments.push(Segment::new(&mover.segment(&context), mover.id, mover.tag));
                    self.askers.push(index);
                }
            }
            self.ticks.start += 1;
        }
    }

    /// What the game must cast in this round. Empty once every prediction is complete.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Ends the round, as [`Step::reply`](crate::Step::reply) does.
    pub fn reply(&mut self, hits: &[GameHit]) -> Result<()> {
        self.replies.read(hits, &self.segments)?;
        let mut asking = 0;
        for index in 0..self.askers.len() {
            let Subject { kind, mover, buffer, .. } = &mut self.subjects[self.askers[index]];
            let context =
                self.sim.context(self.sim.state.rules(*kind), &self.broad, self.ticks.start - 1);
            mover.respond_with(self.replies.take(index), &context, buffer);
            if mover.fate.is_none() {
                self.segments[asking] = Segment::new(&mover.segment(&context), mover.id, mover.tag);
                self.askers[asking] = self.askers[index];
                asking += 1;
            }
        }
        self.segments.truncate(asking);
        self.askers.truncate(asking);
        self.ask();
        Ok(())
    }

    /// The predictions, in the order of their shots. Ticks that the game has not answered are run
    /// as if it had no more hits.
    pub fn finish(mut self) -> Vec<Prediction> {
        for &asker in &self.askers {
            let Subject { kind, mover, buffer, .. } = &mut self.subjects[asker];
            mover.complete(
                &self.sim.context(self.sim.state.rules(*kind), &self.broad, self.ticks.start - 1),
                buffer,
            );
        }
        while self.has_ticks_left() {
            self.prepare();
            let (sim, broad, last) = (self.sim, &*self.broad, self.prepared.end - 1);
            sim.workers.share_out(
                self.subjects.iter_mut(),
                last + 1 - self.ticks.start,
                |subject| subject.run(sim, broad, last),
            );
            self.ticks.start = self.prepared.end;
        }
        self.subjects.drain(..).map(|subject| subject.into_prediction(self.sim)).collect()
    }
}
