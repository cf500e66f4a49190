//! A tick whose segments the game casts.

use super::block::Blocks;
use super::claims::Open;
use super::mover::Mover;
use super::replies::Replies;
use super::resolve::Resolver;
use super::segment::Segment;
use super::simulation::Simulation;

use super::workers::Tick;
use crate::defs::GameHit;
use crate::error::Result;
use crate::flight::Body;
use crate::shots::{Cells, LIFE, Place, ScalarShot};

/// The memory of a tick in progress, kept from one to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rounds {
    pub segments: Vec<Segment>,
    /// For each segment.
    askers: Vec<Asker>,
    replies: Replies,
}

#[derive(Clone, Debug)]
enum Asker {
    /// Already flown by the vector pass, which stands unless the game reports a hit.
    Flown { place: Place, start: Body, life: f32 },
    /// An index into [`Claims::open`](super::claims::Claims::open).
    Open(usize),
}

impl Rounds {
    /// Adds the first segment of each shot of a strip that has been through the vector pass.
    fn ask_for(&mut self, mut resolver: Resolver, open: &mut Vec<Open>) {
        let context = resolver.tick.context(resolver.block.rules);
        let flagged = resolver.strip.flagged();
        for row in 0..resolver.strip.rows.len() {
            let (place, (id, tag)) = (resolver.place(row), resolver.id_and_tag(row));
            // Only the game's answer tells how far a report goes.
            let has_report = resolver.block.cold.has_report(resolver.strip.rows.start + row);
            if flagged.has(row) || (has_report && !resolver.block.is_resting) {
                let mut mover = Mover::default();
                resolver.begin(&mut mover, row, &context);
                if mover.fate.is_none() {
                    self.segments.push(Segment::new(&mover.segment(&context), id, tag));
                    self.askers.push(Asker::Open(open.len()));
                }
                open.push(Open { place, mover, worker: 0 });
            } else if !resolver.block.is_resting {
                self.segments.push(Segment::new(&resolver.whole_cast(row, &context), id, tag));
                let before = resolver.strip.before(row);
                let start = resolver.block.layout.read::<f32, false>(&before);
                self.askers.push(Asker::Flown { place, start, life: before.get(LIFE) });
            }
        }
    }
}

impl Simulation {
    pub(crate) fn begin_rounds(&mut self) {
        self.output.clear();
        self.prepare_tick();
        let Self { state, output, broad, workers, rounds, claims, .. } = self;
        let (tick, groups) = state.split(broad, workers.simd, output);
        let (tick, worker) = (Tick { saves_all: true, ..tick }, workers.alone(&tick));
        rounds.segments.clear();
        rounds.askers.clear();
        for mut block in Blocks::new(groups, tick.is_restless()) {
            worker.fly(&mut block, &tick, |resolver, _| rounds.ask_for(resolver, &mut claims.open));
        }
    }

    /// Ends a round.
    pub(crate) fn reply(&mut self, hits: &[GameHit]) -> Result<()> {
        let Self { state, output, broad, workers, rounds, claims, .. } = self;
        let Rounds { segments, askers, replies } = rounds;
        replies.read(hits, segments)?;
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
                    claims.open.push(Open { place, mover, worker: 0 });
                    claims.open.len() - 1
                }
                Asker::Open(number) => number,
            };
            let Open { place, mover, .. } = &mut claims.open[number];
            let context = tick.context(&groups[place.kind].rules);
            mover.respond_with(hit, &context, &mut workers.first().buffer);
            if mover.fate.is_none() {
                segments[asking] = Segment::new(&mover.segment(&context), mover.id, mover.tag);
                askers[asking] = Asker::Open(number);
                asking += 1;
            }
            claims.queue([number]);
        }
        segments.truncate(asking);
        askers.truncate(asking);
        if asking == 0 {
            self.judge_claims();
            self.ask_again();
        }
        Ok(())
    }

    /// Begins a round for the shots that go on after their claims.
    fn ask_again(&mut self) {
        let Self { state, broad, rounds, claims, output, workers, .. } = self;
        let (tick, groups) = state.split(broad, workers.simd, output);
        for number in claims.resumed.drain(..) {
            let Open { place, mover, .. } = &claims.open[number];
            let cast = mover.segment(&tick.context(&groups[place.kind].rules));
            rounds.segments.push(Segment::new(&cast, mover.id, mover.tag));
            rounds.askers.push(Asker::Open(number));
        }
    }

    /// Once no segment is left.
    pub(crate) fn finish_rounds(&mut self) {
        self.close_open();
        self.finish_tick();
        self.output.finish();
    }
}
