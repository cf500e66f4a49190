//! The loops that fly a strip of shots in lanes.

use std::hint::black_box;
use std::ops::Range;

use super::block::{Block, Rows, first_columns};
use super::kernel::{Saved, Strip};
use crate::fields::{FeltStrip, FieldView};
use crate::flight::{Body, Local, Position};
use crate::geometry::Aabb;
use crate::math::{Kernel, Lanes, STRIP_ROWS, StripColumn, prefetch};
use crate::shots::{
    COARSE, Cells, CellsMut, FreeFlight, KindRules, LIFE, Layout, PLAIN_WIDTH, REMAINDER, VELOCITY,
};

pub(super) struct Flight<'p, 'a> {
    pub strip: &'p mut Strip,
    pub block: &'p mut Block<'a>,
    /// Within the block. Strips start at multiples of their length.
    pub rows: Range<usize>,
    pub fields: Option<&'p FieldView<'p>>,
}

impl Kernel for Flight<'_, '_> {
    /// The row up to which it got.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self { strip, block, rows, fields } = self;
        let Block { rules, layout, columns, slots, is_resting, .. } = block;
        let rows = rows.start..rows.start + rows.len() / L::WIDTH * L::WIDTH;
        let mut felt = strip.felt.take();
        let mut pass =
            Pass { rules, layout, slots: &slots[rows.start..], strip, felt: None, lanes };
        if *is_resting {
            pass.age(columns, rows.clone());
        } else {
            let plain = &mut first_columns::<PLAIN_WIDTH>(columns, rows.start, rows.len());
            if let (Some(fields), Some(felt)) = (fields, &mut felt) {
                felt.feel(
                    fields,
                    &rows,
                    #[inline(always)]
                    |first| layout.read::<L, true>(&Rows { columns: plain, first, lanes }),
                    lanes,
                );
                pass.felt = Some(felt);
            }
            let is_plain = rules.law.is_plain_in_fields && layout.previous.is_none();
            // A whole strip is left to lanes, so its rows count from 0 there.
            if !(L::WIDTH > 1 && is_plain && pass.fly_plainly(plain, rows.len())) {
                pass.fly(columns, rows.clone());
            }
        }
        strip.felt = felt;
        rows.end
    }
}

struct Pass<'a, L> {
    rules: &'a KindRules,
    layout: &'a Layout,
    /// From the first row in hand.
    slots: &'a [u32],
    strip: &'a mut Strip,
    felt: Option<&'a FeltStrip>,
    lanes: L,
}

/// The first row of each register.
#[inline(always)]
fn registers<L: Lanes>(rows: usize) -> impl Iterator<Item = usize> + use<L> {
    (0..rows / L::WIDTH).map(|register| register * L::WIDTH)
}

impl<L: Lanes> Pass<'_, L> {
    /// Flies the rows, unless some need substeps.
    #[inline(always)]
    fn fly_plainly(&mut self, columns: &mut [&mut [f32]; PLAIN_WIDTH], rows: usize) -> bool {
        let (law, lanes) = (&self.rules.law, self.lanes);
        // The compiler makes a loop for each, with all that is constant left out.
        let least_kept = match self.felt {
            None => self.accelerate(
                columns,
                rows,
                #[inline(always)]
                |_| None,
            ),
            Some(felt) if felt.is_open() => self.accelerate(
                columns,
                rows,
                #[inline(always)]
                |first| Some(law.in_air(felt.pull(lanes, first))),
            ),
            Some(felt) => self.accelerate(
                columns,
                rows,
                #[inline(always)]
                |first| Some(felt.local(law, lanes, first)),
            ),
        };
        if L::bits(law.tick.needs_substeps(least_kept)) != 0 {
            return false;
        }
        if self.felt.is_none() && !self.strip.saves_all && !self.rules.free_flight().may_rest() {
            self.travel::<true>(columns, rows);
        } else {
            self.travel::<false>(columns, rows);
        }
        true
    }

    /// Leaves the last velocities in the strip, and returns the least that a row keeps of its airspeed.
    /// The root and the division take long, and in a loop of their own little waits for them.
    #[inline(always)]
    fn accelerate(
        &mut self,
        columns: &mut [&mut [f32]; PLAIN_WIDTH],
        rows: usize,
        local: impl Fn(usize) -> Option<Local<L>>,
    ) -> L {
        let (layout, lanes, law) = (self.layout, self.lanes, &self.rules.law);
        let (span, mut least) = (law.tick, lanes.splat(1.0));
        for first in registers::<L>(rows) {
            let cells = Rows { columns, first, lanes };
            cells.prefetch(VELOCITY..VELOCITY + 2);
            let kept =
                law.kept_plainly(&layout.read::<L, true>(&cells), &span, local(first).as_ref());
            Saved::new(&mut self.strip.kept[..], first, lanes).set(0, kept);
            least = least.quick_min(kept);
        }
        for first in registers::<L>(rows) {
            let cells = Rows { columns, first, lanes };
            cells.prefetch(VELOCITY + 2..PLAIN_WIDTH);
            let (body, kept) = (
                layout.read::<L, true>(&cells),
                Saved::new(&self.strip.kept[..], first, lanes).get(0),
            );
            let last = span.last_velocity(&body, kept, local(first).as_ref());
            Saved::new(&mut self.strip.after[..], first, lanes).set3(VELOCITY, last);
        }
        least
    }

    /// The rest of the step. `BARE` promises that there are no fields, no rest and nothing to save but
    /// the flagged rows; it only drops dead code.
    #[inline(always)]
    fn travel<const BARE: bool>(&mut self, columns: &mut [&mut [f32]; PLAIN_WIDTH], rows: usize) {
        let (layout, lanes, span) = (self.layout, self.lanes, self.rules.law.tick);
        let (mut checks, saves_all) = (self.checks(), !BARE && self.strip.saves_all);
        if BARE {
            checks.free_flight = checks.free_flight.restless();
        }
        for first in registers::<L>(rows) {
            let mut cells = Rows { columns, first, lanes };
            cells.prefetch(COARSE..VELOCITY);
            let (mut body, life) = (layout.read::<L, true>(&cells), cells.get(LIFE));
            let (start, Strip { before, after, .. }) = (body.position, &mut *self.strip);
            if saves_all {
                let mut before = Saved::new(&mut before[..], first, lanes);
                layout.write::<L, true>(&body, &mut before);
                before.set(LIFE, life);
            }
            span.move_at_mean(&mut body, Saved::new(&after[..], first, lanes).get3(VELOCITY));
            if saves_all {
                let mut after = Saved::new(&mut after[..], first, lanes);
                after.set3(COARSE, body.position.coarse);
                after.set3(REMAINDER, body.position.remainder);
            }
            let mut rough = 0;
            if let (false, Some(felt)) = (BARE, self.felt) {
                rough = felt.rough([start, body.position], first);
            }
            let flags = checks.flags::<L, true>(start, &body, life, rough);
            // With its stores apart from those of the rare case, the loop keeps its values in registers.
            if flags.all() == 0 {
                layout.write::<L, true>(&body, &mut cells);
                cells.set(LIFE, checks.free_flight.expiry.aged(life));
            } else {
                cells.first = black_box(first);
                self.flag::<true>(&cells, first, flags);
                layout.write::<L, true>(&body, &mut cells);
                cells.set(LIFE, checks.free_flight.expiry.aged(life));
            }
        }
    }

    #[inline(always)]
    fn checks(&self) -> Checks {
        Checks { free_flight: self.rules.free_flight(), clear: self.strip.clear }
    }

    /// Notes the flags of a register, and saves it as it is before its tick. It is so many rows after
    /// the first in hand.
    #[inline(always)]
    fn flag<const PLAIN: bool>(&mut self, cells: &Rows<L>, number: usize, flags: Flags<L>) {
        let (strip, first) = (&mut *self.strip, cells.first);
        prefetch(self.slots.as_ptr().wrapping_add(number + flags.all().trailing_zeros() as usize));
        strip.attention.add(first, L::bits(flags.is_free) ^ L::ALL | flags.rough);
        strip.near_edges.add(first, L::bits(flags.is_clear) ^ L::ALL);
        strip.rough.add(first, flags.rough);
        if !strip.saves_all {
            let mut before = Saved::new(&mut strip.before[..], first, self.lanes);
            self.layout.write::<L, PLAIN>(&self.layout.read::<L, PLAIN>(cells), &mut before);
            before.set(LIFE, cells.get(LIFE));
        }
    }

    /// For any law.
    #[inline(always)]
    fn fly(&mut self, columns: &mut [&mut [f32]], range: Range<usize>) {
        let (layout, lanes, law) = (self.layout, self.lanes, &self.rules.law);
        let (span, checks) = (law.tick, self.checks());
        // Whole columns are copied faster than this loop can save each register.
        if self.strip.saves_all {
            copy_rows(&columns[..layout.flown_width], &range, &mut self.strip.before);
        }
        for number in registers::<L>(range.len()) {
            let first = range.start + number;
            let mut cells = Rows { columns, first, lanes };
            cells.prefetch(0..cells.columns.len());
            let (mut body, life) = (layout.read::<L, false>(&cells), cells.get(LIFE));
            let (start, mut rough) = (body.position, 0);
            if let Some(felt) = self.felt {
                law.advance::<L, false>(&mut body, &span, Some(&felt.local(law, lanes, first)));
                rough = felt.rough([start, body.position], first);
            } else {
                law.advance::<L, false>(&mut body, &span, None);
            }
            let flags = checks.flags::<L, false>(start, &body, life, rough);
            if flags.all() != 0 {
                self.flag::<false>(&cells, number, flags);
            }
            layout.write::<L, false>(&body, &mut cells);
            cells.set(LIFE, checks.free_flight.expiry.aged(life));
            if let Some(previous) = layout.previous {
                cells.set3(previous, start.coarse);
            }
        }
        if self.strip.saves_all {
            copy_rows(&columns[..LIFE], &range, &mut self.strip.after);
        }
    }

    /// For resting shots.
    #[inline(always)]
    fn age(&mut self, columns: &mut [&mut [f32]], range: Range<usize>) {
        let (expiry, lanes) = (self.rules.expiry(), self.lanes);
        for first in registers::<L>(range.len()).map(|it| range.start + it) {
            let mut rows = Rows { columns, first, lanes };
            let (position, life) = (rows.get3(COARSE), rows.get(LIFE));
            let mut before = Saved::new(&mut self.strip.before[..], first, lanes);
            before.set3(COARSE, position);
            before.set(LIFE, life);
            self.strip.attention.add(first, L::bits(!expiry.outlives(life)));
            rows.set(LIFE, expiry.aged(life));
        }
    }
}

/// What decides whether a step stands.
#[derive(Clone, Copy)]
struct Checks {
    free_flight: FreeFlight,
    clear: Aabb,
}

/// See the row sets of [`Strip`].
#[derive(Clone, Copy)]
struct Flags<L: Lanes> {
    is_free: L::Mask,
    is_clear: L::Mask,
    rough: u32,
}

impl Checks {
    #[inline(always)]
    fn flags<L: Lanes, const PLAIN: bool>(
        &self,
        start: Position<L>,
        end: &Body<L>,
        life: L,
        rough: u32,
    ) -> Flags<L> {
        let is_clear = self.clear.holds_path(start.coarse, end.position.coarse);
        Flags { is_free: self.free_flight.holds::<L, PLAIN>(end, life), is_clear, rough }
    }
}

impl<L: Lanes> Flags<L> {
    #[inline(always)]
    fn all(self) -> u32 {
        L::bits(self.is_free & self.is_clear) ^ L::ALL | self.rough
    }
}

/// Some rows of a block, to their places in its strip.
#[inline(never)]
fn copy_rows(columns: &[&mut [f32]], rows: &Range<usize>, to: &mut [StripColumn]) {
    for (to, column) in to.iter_mut().zip(columns) {
        to.0[rows.start % STRIP_ROWS..][..rows.len()].copy_from_slice(&column[rows.clone()]);
    }
}
