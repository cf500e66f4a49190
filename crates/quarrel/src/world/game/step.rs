//! A tick whose segments the game casts.

use super::{GameHit, Replies, Segment};
use crate::Result;
use crate::flight::Body;
use crate::world::World;
use crate::world::block::Blocks;
use crate::world::scalar::ScalarShot;

use crate::world::layout::{Cells, LIFE};
use crate::world::mover::{Fate, Mover};
use crate::world::record::Call;
use crate::world::resolve::{Outcome, Resolver};
use crate::world::slots::Place;
use crate::world::state::State;
use crate::world::workers::Tick;

/// The memory of a tick in progress, kept from one to the next.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Rounds {
    segments: Vec<Segment>,
    /// For each segment.
    askers: Vec<Asker>,
    open: Vec<Open>,
    replies: Replies,
}

#[derive(Clone, Debug)]
enum Asker {
    /// Already flown by the vector pass, which stands unless the game reports a hit.
    Flown { place: Place, start: Body, life: f32 },
    /// An index into [`Rounds::open`].
    Open(usize),
}

#[derive(Clone, Debug)]
struct Open {
    place: Place,
    mover: Mover,
}

/// A tick that has begun. Dropping it finishes the tick, as if the game had no more hits.
#[derive(Debug)]
#[must_use = "the game's colliders play no part unless it answers the segments"]
pub struct Step<'w> {
    world: &'w mut World,
}

impl World {
    /// Runs one tick against the game's own colliders, as well as the world's.
    ///
    /// Each round hands out one segment for every shot that is still under way. Cast them in your
    /// physics and reply with the hits; a shot that bounces or pierces asks again.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let kind = world.add_kind(Kind::new())?;
    /// world.fire(Shot::new(kind, [0.0, 1.0, 0.0], [0.0, -120.0, 0.0]))?;
    /// let mut step = world.begin_step();
    /// while !step.segments().is_empty() {
    ///     // This game's whole level is a floor, which it numbers 7.
    ///     let crossing = step.segments().iter().enumerate().filter(|(_, it)| it.start.y >= 0.0 && it.end.y < 0.0);
    ///     let hit = |(index, it): (usize, &Segment)| GameHit::new(index, 7, it.start.y / (it.start.y - it.end.y), [0.0, 1.0]);
    ///     let hits: Vec<GameHit> = crossing.map(hit).collect();
    ///     step.reply(&hits)?;
    /// }
    /// step.finish();
    /// assert_eq!(world.events()[0].other(), Some(ColliderId::Game(7)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn begin_step(&mut self) -> Step<'_> {
        self.output.clear();
        self.prepare_tick();
        let Self { state, output, broad, workers, rounds, .. } = self;
        let (tick, groups) = state.split(broad, workers.simd, output);
        let (tick, worker) = (Tick { saves_all: true, ..tick }, workers.alone(&tick));
        rounds.clear();
        for mut block in Blocks::new(groups, tick.is_restless()) {
            worker.fly(&mut block, &tick, |resolver| rounds.ask_for(resolver));
        }
        Step { world: self }
    }
}

impl Rounds {
    fn clear(&mut self) {
        self.segments.clear();
        self.askers.clear();
        self.open.clear();
    }

    /// Adds the first segment of each shot of a strip that has been through the vector pass.
    fn ask_for(&mut self, mut resolver: Resolver) {
        let context = resolver.tick.context(resolver.block.rules);
        let flagged = resolver.strip.flagged();
        for row in 0..resolver.strip.rows.len() {
            let (place, (id, tag)) = (resolver.place(row), resolver.id_and_tag(row));
            if flagged.has(row) {
                resolver.begin(row, &context);
                let mover = std::mem::take(resolver.mover);
                if mover.fate.is_none() {
                    self.segments.push(Segment::new(&mover.segment(&context), id, tag));
                    self.askers.push(Asker::Open(self.open.len()));
                }
                self.open.push(Open { place, mover });
            } else if !resolver.block.is_resting {
                self.segments.push(Segment::new(&resolver.whole_cast(row, &context), id, tag));
                let before = resolver.strip.before(row);
                let start = resolver.block.layout.read::<f32, false>(&before);
                self.askers.push(Asker::Flown { place, start, life: before.get(LIFE) });
            }
        }
    }
}

impl Step<'_> {
    /// What the game must cast in this round. Empty once every shot has flown the tick.
    pub fn segments(&self) -> &[Segment] {
        &self.world.rounds.segments
    }

    /// Ends the round. Segments without a hit touch nothing of the game's; of several hits on one
    /// segment the earliest counts.
    ///
    /// If any hit is refused, none is taken, and the round can be answered again.
    pub fn reply(&mut self, hits: &[GameHit]) -> Result<()> {
        let World { state, output, recorder, broad, workers, rounds, .. } = self.world;
        let Rounds { segments, askers, open, replies } = rounds;
        replies.read(hits, segments)?;
        if let Some(recorder) = recorder.as_mut().filter(|_| !segments.is_empty()) {
            recorder.replies.push(hits.into());
        }
        let (tick, groups) = state.split(broad, workers.simd, output);
        let mut asking = 0;
        for index in 0..askers.len() {
            let hit = replies.take(index);
            let number = match askers[index] {
                Asker::Flown { .. } if hit.is_none() => continue,
                Asker::Flown { place, start, life } => {
                    let (group, Segment { shot, tag, .. }) =
                        (&groups[place.kind], &segments[index]);
                    let flown = group.read(place.row);
                    let end = flown.body;
                    let mut mover =
                        Mover::new(ScalarShot { body: start, life, ..flown }, *shot, *tag);
                    mover.begin(Some(end), &tick.context(&group.rules));
                    open.push(Open { place, mover });
                    open.len() - 1
                }
                Asker::Open(number) => number,
            };
            let Open { place, mover } = &mut open[number];
            let context = tick.context(&groups[place.kind].rules);
            mover.respond_with(hit, &context, &mut workers.first().buffer);
            if mover.fate.is_none() {
                segments[asking] = Segment::new(&mover.segment(&context), mover.id, mover.tag);
                askers[asking] = Asker::Open(number);
                asking += 1;
            }
        }
        segments.truncate(asking);
        askers.truncate(asking);
        Ok(())
    }

    /// Finishes the tick. [`World::events`] then tells of it.
    pub fn finish(self) {}
}

impl Drop for Step<'_> {
    fn drop(&mut self) {
        while !self.segments().is_empty() && self.reply(&[]).is_ok() {}
        let World { state: State { groups, .. }, workers, rounds, .. } = self.world;
        let worker = workers.first();
        for Open { place, mover } in rounds.open.drain(..) {
            let (group, fate) = (&mut groups[place.kind], mover.fate.unwrap_or(Fate::Flying));
            if fate != if place.row < group.awake { Fate::Flying } else { Fate::Resting } {
                worker.outcomes.push(Outcome::new(place, mover.id.0.slot(), fate));
            }
            if fate == Fate::Resting {
                group.set_previous(place.row, mover.shot.body.position.coarse);
            }
            if fate != Fate::Ended {
                group.write(place.row, mover.shot);
            }
        }
        worker.outcomes.sort_unstable_by_key(|outcome| outcome.order);
        worker.buffer.sort();
        self.world.finish_tick();
        self.world.output.finish();
        self.world.record_arrival(|recorder| Call::GameTick(std::mem::take(&mut recorder.replies)));
    }
}
