//! The scalar pass over a strip: exact sweeps and responses for the shots that were flagged.

use super::block::{Block, Rows, first_columns};
use super::boring::HeldEvents;
use super::buffer::EventBuffer;
use super::claims::Open;
use super::first_touches::FirstTouches;
use super::kernel::Strip;
use super::look_ahead::LookAhead;
use super::mover::{Fate, Mover, TickContext};
use super::plain_ends::PlainEnds;
use super::workers::Tick;
use crate::colliders::{RayParts, ShapeCast};
use crate::defs::ShotId;
use crate::geometry::Touch;
use crate::math::{RowSet, STRIP_ROWS};
use crate::shots::{Cells, CellsMut, LIFE, Place, VELOCITY, read_steering, write_row};

/// A shot that must change rows or go, once no thread is reading the columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    /// Kind and row, which give outcomes an order that does not depend on the threads.
    pub order: u64,
    pub slot: u32,
    pub fate: Fate,
}

impl Outcome {
    /// Where the shot was during the tick.
    #[inline]
    pub(crate) fn place(&self) -> Place {
        Place { kind: (self.order >> 32) as usize, row: self.order as u32 as usize }
    }

    #[inline]
    pub(crate) fn new(place: Place, slot: u32, fate: Fate) -> Self {
        Self { order: (place.kind as u64) << 32 | place.row as u64, slot, fate }
    }
}

/// Each is used for one shot after another: building it anew would cost more than most shots do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Movers {
    general: Mover,
    plain: Mover<true>,
    first_touches: Box<FirstTouches>,
    ray: RayParts,
    held: HeldEvents,
}

/// Its rows count from the start of the strip.
pub(crate) struct Resolver<'r, 'a> {
    pub block: &'r mut Block<'a>,
    pub strip: &'r Strip,
    pub look_ahead: Option<&'r LookAhead>,
    pub tick: &'r Tick<'r>,
    pub plain_ends: &'r mut PlainEnds,
    pub buffer: &'r mut EventBuffer,
    pub outcomes: &'r mut Vec<Outcome>,
    pub claims: &'r mut Vec<Open>,
}

impl Resolver<'_, '_> {
    pub(crate) fn run(&mut self, movers: &mut Movers) {
        let resolved = self.resolve_flagged(movers);
        if !self.block.is_resting && !self.block.cold.reports().is_empty() {
            self.extend_reports(resolved);
        }
    }

    /// Adds the vector pass's move to each report, but for the rows whose mover has kept it.
    #[inline(never)]
    fn extend_reports(&mut self, resolved: RowSet) {
        let (Block { rules, columns, cold, .. }, rows) = (&mut *self.block, &self.strip.rows);
        let columns = &mut first_columns::<VELOCITY>(columns, rows.start, rows.len());
        for (row, report) in cold.reports()[rows.clone()].iter_mut().enumerate() {
            if let Some(report) = report.as_mut().filter(|_| !resolved.has(row)) {
                let position = Rows { columns, first: row, lanes: 0.0 }.position();
                report.extend(position.get(), rules.law.dt);
            }
        }
    }

    /// Returns the rows that a mover has flown.
    #[inline]
    fn resolve_flagged(&mut self, movers: &mut Movers) -> RowSet {
        let (context, strip) = (self.tick.context(self.block.rules), self.strip);
        let (mut flagged, slots) = (strip.flagged(), &self.block.slots[strip.rows.clone()]);
        if flagged.is_empty() {
            return flagged;
        }
        // The rows that end, and those that wake or come to rest.
        let (mut ended, mut changed) = (RowSet::default(), RowSet::default());
        if !self.block.is_resting && self.block.rules.ends_plainly() {
            [ended, flagged] =
                self.plain_ends.run(self.block, (strip, self.look_ahead), self.tick, self.buffer);
        }
        let stays = if self.block.is_resting { Fate::Resting } else { Fate::Flying };
        let is_plain = !self.block.is_resting && self.block.rules.moves_plainly();
        let has_short_ways = is_plain && self.tick.broad.downings.is_empty();
        let bores = has_short_ways && self.block.rules.bores();
        if has_short_ways && self.block.rules.coasts() {
            flagged = flagged.without(self.coast(flagged, &context));
        }
        flagged.for_each(|row| self.prefetch(row));
        // Most suspects turn out to touch nothing, and the vector pass has moved those.
        let touching = movers.first_touches.find(self, flagged.without(strip.attention), &context);
        let resolved = flagged.within(strip.attention).joined(touching);
        resolved.for_each(|row| {
            let first = if touching.has(row) { &movers.first_touches.of[row] } else { &None };
            let context = &TickContext { ray: self.ray_parts(row, &mut movers.ray), ..context };
            let bored = (bores && first.is_some())
                .then(|| self.bore(row, first, &mut movers.held, context));
            let fate = bored.flatten().unwrap_or_else(|| match is_plain {
                true => self.resolve(&mut movers.plain, row, first, context),
                false => self.resolve(&mut movers.general, row, first, context),
            });
            ended.add(row, u32::from(fate == Fate::Ended));
            changed.add(row, u32::from(fate != stays));
        });
        let (first, other) =
            (self.place(0), if self.block.is_resting { Fate::Flying } else { Fate::Resting });
        let outcome = |row: usize, fate| {
            Outcome::new(Place { row: first.row + row, ..first }, slots[row], fate)
        };
        if changed.without(ended).is_empty() && ended.len() > STRIP_ROWS / 8 {
            self.outcomes.extend(
                ended.list(&mut [0; _]).iter().map(|&row| outcome(row.into(), Fate::Ended)),
            );
        } else {
            ended.joined(changed).for_each(|row| {
                self.outcomes.push(outcome(row, if ended.has(row) { Fate::Ended } else { other }))
            });
        }
        resolved
    }

    /// Lists what is along a row's look ahead, if it may go on through some of that.
    #[inline(always)]
    fn ray_parts<'p>(&self, row: usize, parts: &'p mut RayParts) -> Option<&'p RayParts> {
        let Self { block, strip, look_ahead, .. } = self;
        let has_ray = block.rules.def.penetration.is_some() && strip.near_still.has(row);
        look_ahead.filter(|_| has_ray)?.list_parts(
            (strip.rows.start + row, block.widest.radius),
            self.tick.colliders,
            parts,
        )
    }

    /// Asks for the memory that a flagged row may need.
    #[inline(always)]
    pub(super) fn prefetch(&self, row: usize) {
        let in_block = self.strip.rows.start + row;
        self.strip.moving_filter.prefetch_row(row, self.tick.colliders);
        self.block.cold.prefetch(in_block);
        self.tick.slots.prefetch(self.block.slots[in_block]);
    }

    #[inline]
    pub(crate) fn place(&self, row: usize) -> Place {
        Place {
            kind: self.block.rules.id.index(),
            row: self.block.first_row + self.strip.rows.start + row,
        }
    }

    #[inline]
    pub(crate) fn id_and_tag(&self, row: usize) -> (ShotId, u64) {
        self.tick.slots.id_and_tag(self.block.slots[self.strip.rows.start + row])
    }

    /// The move that the vector pass made.
    #[inline(always)]
    pub(crate) fn whole_cast(&self, row: usize, context: &TickContext) -> ShapeCast<'static> {
        let (block, in_block) = (&*self.block, self.strip.rows.start + row);
        let [start, end] = [self.strip.before(row).position(), block.position(in_block)];
        context.cast(start.get(), end.get(), block.footprint(in_block))
    }

    /// Starts the mover on a shot as it was before the vector pass, and takes its cold columns.
    #[inline(always)]
    pub(crate) fn begin<const PLAIN: bool>(
        &mut self,
        mover: &mut Mover<PLAIN>,
        row: usize,
        context: &TickContext,
    ) {
        let (id, tag) = self.id_and_tag(row);
        let Block { layout, columns, cold, is_resting, .. } = &mut *self.block;
        let is_resting = !PLAIN && *is_resting;
        let (before, first) = (self.strip.before(row), self.strip.rows.start + row);
        let cells = Rows { columns, first, lanes: 0.0 };
        let after = layout.read_moving::<PLAIN>(&cells);
        mover.shot.body = if is_resting { after } else { layout.read_moving::<PLAIN>(&before) };
        mover.shot.life = before.get(LIFE).abs();
        mover.shot.delay = layout.delay.map_or(0.0, |column| cells.get(column));
        if !PLAIN && let Some(columns) = layout.steering {
            mover.shot.steering = read_steering(columns, &cells);
        }
        cold.take(first, &mut mover.shot);
        mover.restart(id, tag);
        if !PLAIN && is_resting {
            mover.begin_at_rest(context, self.buffer);
        } else {
            mover.begin(Some(after), context);
        }
    }

    /// Keeps a shot that is [claiming](Fate::Claiming) until all others have flown.
    #[cold]
    fn hold_back<const PLAIN: bool>(&mut self, mover: &mut Mover<PLAIN>, row: usize) -> Fate {
        self.claims.push(Open { place: self.place(row), mover: mover.general(), worker: 0 });
        self.block.cold.put_back(self.strip.rows.start + row, &mut mover.shot);
        mover.drop_claim();
        if self.block.is_resting { Fate::Resting } else { Fate::Flying }
    }

    /// `found` is the first touch of the whole cast, if that has been made already.
    #[inline(never)]
    fn resolve<const PLAIN: bool>(
        &mut self,
        mover: &mut Mover<PLAIN>,
        row: usize,
        found: &Option<(Touch, u32)>,
        context: &TickContext,
    ) -> Fate {
        self.begin(mover, row, context);
        mover.exchange_room();
        // The vector pass has tested the path of a shot that flies the whole tick.
        let is_tested = !self.block.is_resting && mover.shot.delay == 0.0 && !mover.has_touched();
        if found.is_some() && mover.shot.passing.ignored.is_empty() {
            mover.respond_to(found, context, self.buffer);
        }
        while is_tested && mover.fate.is_none() && mover.is_on_first_chord() {
            let mut first = None;
            self.strip.sweep(
                row,
                &mover.segment(context),
                (self.tick, self.look_ahead),
                &mut first,
            );
            mover.respond_to(&first, context, self.buffer);
        }
        let fate = mover.fate.unwrap_or_else(|| mover.complete(context, self.buffer));
        mover.exchange_room();
        if fate == Fate::Claiming {
            return self.hold_back(mover, row);
        }

        let (Block { layout, columns, cold, sleep, .. }, first) =
            (&mut *self.block, self.strip.rows.start + row);
        if !is_tested || mover.has_touched() {
            sleep.wake(first);
        }
        let mut cells = Rows { columns, first, lanes: 0.0 };
        if PLAIN && is_tested && mover.is_on_first_chord() {
            // Unless it has ended, it is where the vector pass has flown it.
            cells.set(LIFE, mover.shot.signed_life());
        } else if fate != Fate::Ended {
            write_row(layout, &mover.shot, &mut cells);
        }
        if let (Fate::Resting, Some(previous)) = (fate, layout.previous) {
            // Caches decide whether it is visited again, so nothing may be left for that visit.
            cells.set3(previous, mover.shot.body.position.coarse);
        }
        cold.put_back(first, &mut mover.shot);
        fate
    }
}
