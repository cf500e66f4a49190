//! The scalar pass over a strip: exact sweeps and responses for the shots that were flagged.

use super::block::{Block, Rows};
use super::group::write_row;
use super::journal::Journal;
use super::kernel::Strip;
use super::layout::{Cells, CellsMut, LIFE, read_helm};
use super::passage::{Fate, Passage, Stage};
use super::slots::Place;
use super::workers::Tick;
use crate::colliders::{Cast, Hit};
use crate::{Event, EventType, ShotId};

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

    /// `None` if the shot stays where it is.
    #[inline]
    pub(super) fn of(place: Place, id: ShotId, was_resting: bool, fate: Fate) -> Option<Self> {
        let stays = fate == if was_resting { Fate::Resting } else { Fate::Flying };
        (!stays).then_some(Self {
            order: (place.kind as u64) << 32 | place.row as u64,
            slot: id.0.slot(),
            fate,
        })
    }
}

/// Its rows count from the start of the strip.
pub(super) struct Resolver<'r, 'a> {
    pub block: &'r mut Block<'a>,
    pub strip: &'r Strip,
    pub tick: &'r Tick<'r>,
    /// Used for one shot after another: building it anew would cost more than most shots do.
    pub passage: &'r mut Passage,
    pub journal: &'r mut Journal,
    pub outcomes: &'r mut Vec<Outcome>,
}

impl Resolver<'_, '_> {
    pub(super) fn run(&mut self) {
        let (stage, strip) = (self.tick.stage(self.block.rules), self.strip);
        let (flagged, suspects) = (strip.flagged(), strip.sieve.suspects());
        let slots = &self.block.slots[strip.rows.clone()];
        strip.sieve.prefetch(self.tick.colliders);
        flagged.for_each(|row| self.tick.slots.prefetch(slots[row]));
        let def = &stage.kind.def;
        let only_expires = stage.kind.law.is_plain()
            && self.block.sides.is_empty()
            && def.releases.is_empty()
            && def.burst_radius.is_none();
        flagged.for_each(|row| {
            if strip.attention.has(row) {
                let life = strip.before(row).get(LIFE);
                if only_expires && life > 0.0 && !suspects.has(row) {
                    return self.expire(row, life, &stage);
                }
                return self.resolve(row, None, &stage);
            }
            // Most suspects turn out to touch nothing, and the vector pass has already moved them.
            let cast = self.whole_cast(row, &stage);
            if let Some(hit) =
                stage.broad.cast_among(strip.sieve.nearby(row), stage.colliders, &cast)
            {
                self.resolve(row, Some(&hit), &stage);
            }
        });
    }

    /// The short way for the commonest end: a plain shot with nothing near it runs out of life.
    #[inline]
    fn expire(&mut self, row: usize, life: f32, stage: &Stage) {
        let (shot, layout) = (self.id_and_tag(row), self.block.layout);
        let after = Rows {
            columns: &mut self.block.columns,
            first: self.strip.rows.start + row,
            lanes: 0.0,
        };
        let share = f64::from(life / stage.kind.law.tick.ticks);
        let body = layout
            .read::<f32, true>(&self.strip.before(row))
            .toward(&layout.read::<f32, true>(&after), share);
        self.journal
            .record(Event { ended: true, ..stage.event(EventType::Expire, shot, &body, share) });
        self.outcomes.extend(Outcome::of(self.place(row), shot.0, false, Fate::Ended));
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
    pub(super) fn whole_cast(&mut self, row: usize, stage: &Stage) -> Cast<'static> {
        let after = Rows {
            columns: &mut self.block.columns,
            first: self.strip.rows.start + row,
            lanes: 0.0,
        };
        stage.cast(self.strip.before(row).position().get(), after.position().get())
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
    fn resolve(&mut self, row: usize, found: Option<&Hit>, stage: &Stage) {
        self.begin(row, stage);
        let (place, passage) = (self.place(row), &mut *self.passage);
        // The vector pass has tested the path of a shot that flies the whole tick.
        let is_tested = !self.block.is_resting && passage.shot.delay == 0.0;
        if found.is_some() && passage.shot.passing.ignored.is_empty() {
            passage.respond(found, stage, self.journal);
        } else if is_tested && !self.strip.sieve.suspects().has(row) {
            passage.respond(None, stage, self.journal);
        }
        let fate = passage.complete(stage, self.journal);

        let (Block { layout, columns, sides, is_resting, .. }, first) =
            (&mut *self.block, self.strip.rows.start + row);
        if fate != Fate::Ended {
            write_row(layout, &passage.shot, &mut Rows { columns, first, lanes: 0.0 });
        }
        if let (Fate::Resting, Some(previous)) = (fate, layout.previous) {
            // Caches decide whether it is visited again, so nothing may be left for that visit.
            Rows { columns, first, lanes: 0.0 }.set3(previous, passage.shot.body.position.coarse);
        }
        sides.put_back(first, &mut passage.shot);
        self.outcomes.extend(Outcome::of(place, passage.id, *is_resting, fate));
    }
}
