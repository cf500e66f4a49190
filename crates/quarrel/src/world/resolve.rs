//! The scalar pass over a strip: exact sweeps and responses for the shots that were flagged.

use super::block::{Block, Rows};
use super::group::write_row;
use super::journal::Journal;
use super::kernel::Strip;
use super::layout::{Cells, CellsMut, LIFE, read_helm};
use super::passage::{Fate, Passage, Stage};
use super::plain_ends::PlainEnds;
use super::slots::Place;
use super::workers::Tick;
use crate::ShotId;
use crate::colliders::{Cast, Hit};
use crate::math::RowSet;

/// A shot that must change rows or go, once no thread is reading the columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// Kind and row, which give outcomes an order that does not depend on the threads.
    pub order: u64,
    pub slot: u32,
    pub fate: Fate,
}

impl Outcome {
    /// Where the shot was during the tick.
    #[inline]
    pub(super) fn place(&self) -> Place {
        Place { kind: (self.order >> 32) as usize, row: self.order as u32 as usize }
    }

    #[inline]
    pub(super) fn new(place: Place, slot: u32, fate: Fate) -> Self {
        Self { order: (place.kind as u64) << 32 | place.row as u64, slot, fate }
    }
}

/// Its rows count from the start of the strip.
pub(super) struct Resolver<'r, 'a> {
    pub block: &'r mut Block<'a>,
    pub strip: &'r Strip,
    pub tick: &'r Tick<'r>,
    /// Used for one shot after another: building it anew would cost more than most shots do.
    pub passage: &'r mut Passage,
    pub plain_ends: &'r mut PlainEnds,
    pub journal: &'r mut Journal,
    pub outcomes: &'r mut Vec<Outcome>,
}

impl Resolver<'_, '_> {
    pub(super) fn run(&mut self) {
        let (stage, strip) = (self.tick.stage(self.block.rules), self.strip);
        let (mut flagged, slots) = (strip.flagged(), &self.block.slots[strip.rows.clone()]);
        if flagged.is_empty() {
            return;
        }
        strip.prefetch(self.tick);
        flagged.for_each(|row| self.tick.slots.prefetch(slots[row]));
        // The rows that end, and those that wake or come to rest.
        let (mut ended, mut changed) = (RowSet::default(), RowSet::default());
        if PlainEnds::suits(self.block) {
            [ended, flagged] = self.plain_ends.run(self.block, strip, self.tick, self.journal);
        }
        let stays = if self.block.is_resting { Fate::Resting } else { Fate::Flying };
        flagged.for_each(|row| {
            // Most suspects turn out to touch nothing, and the vector pass has moved those.
            let fate = if strip.attention.has(row) {
                self.resolve(row, None, &stage)
            } else {
                let hit = strip.first_hit(row, &self.whole_cast(row, &stage), self.tick);
                hit.map_or(stays, |hit| self.resolve(row, Some(&hit), &stage))
            };
            ended.add(row, u32::from(fate == Fate::Ended));
            changed.add(row, u32::from(fate != stays));
        });
        let (first, other) =
            (self.place(0), if self.block.is_resting { Fate::Flying } else { Fate::Resting });
        ended.joined(changed).for_each(|row| {
            let fate = if ended.has(row) { Fate::Ended } else { other };
            self.outcomes.push(Outcome::new(
                Place { row: first.row + row, ..first },
                slots[row],
                fate,
            ));
        });
    }

    #[inline]
    pub(super) fn place(&self, row: usize) -> Place {
        Place {
            kind: self.block.rules.id.index(),
            row: self.block.first_row + self.strip.rows.start + row,
        }
    }

    #[inline]
    pub(super) fn id_and_tag(&self, row: usize) -> (ShotId, u64) {
        self.tick.slots.id_and_tag(self.block.slots[self.strip.rows.start + row])
    }

    /// The move that the vector pass made.
    #[inline]
    pub(super) fn whole_cast(&self, row: usize, stage: &Stage) -> Cast<'static> {
        let [start, end] = self.strip.ends(row);
        stage.cast(start, end)
    }

    /// Starts the passage of a shot as it was before the vector pass, and takes its side columns.
    #[inline]
    pub(super) fn begin(&mut self, row: usize, stage: &Stage) {
        let (id, tag) = self.id_and_tag(row);
        let (Block { layout, columns, sides, is_resting, .. }, passage) =
            (&mut *self.block, &mut *self.passage);
        let (before, first) = (self.strip.before(row), self.strip.rows.start + row);
        let cells = Rows { columns, first, lanes: 0.0 };
        let after = layout.read::<f32, false>(&cells);
        passage.shot.body = if *is_resting { after } else { layout.read::<f32, false>(&before) };
        passage.shot.life = before.get(LIFE).abs();
        passage.shot.delay = layout.delay.map_or(0.0, |column| cells.get(column));
        if let Some(columns) = layout.helm {
            passage.shot.helm = read_helm(columns, &cells);
        }
        sides.take(first, &mut passage.shot);
        passage.restart(id, tag);
        if *is_resting {
            passage.begin_at_rest(stage, self.journal);
        } else {
            passage.begin(Some(after), stage);
        }
    }

    /// `found` is the first hit of the whole cast, if that has been made already.
    #[inline(never)]
    fn resolve(&mut self, row: usize, found: Option<&Hit>, stage: &Stage) -> Fate {
        self.begin(row, stage);
        let passage = &mut *self.passage;
        // The vector pass has tested the path of a shot that flies the whole tick.
        let is_tested =
            !self.block.is_resting && passage.shot.delay == 0.0 && !passage.has_touched();
        if found.is_some() && passage.shot.passing.ignored.is_empty() {
            passage.respond(
                passage.past_seams(found.copied(), stage).as_ref(),
                stage,
                self.journal,
            );
        } else if is_tested {
            let hit = self.strip.first_hit(row, &passage.segment(stage), self.tick);
            passage.respond(passage.past_seams(hit, stage).as_ref(), stage, self.journal);
        }
        let fate = passage.complete(stage, self.journal);

        let (Block { layout, columns, sides, sleep, .. }, first) =
            (&mut *self.block, self.strip.rows.start + row);
        if !is_tested || passage.has_touched() {
            sleep.wake(first);
        }
        if fate != Fate::Ended {
            write_row(layout, &passage.shot, &mut Rows { columns, first, lanes: 0.0 });
        }
        if let (Fate::Resting, Some(previous)) = (fate, layout.previous) {
            // Caches decide whether it is visited again, so nothing may be left for that visit.
            Rows { columns, first, lanes: 0.0 }.set3(previous, passage.shot.body.position.coarse);
        }
        sides.put_back(first, &mut passage.shot);
        fate
    }
}
