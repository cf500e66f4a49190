//! The loops that fly a strip of shots in lanes.

use std::ops::Range;

use super::block::{Block, Rows, first_columns};
use super::cruise::Cruise;
use super::flags::Flags;
use super::kernel::{Saved, Strip};
use crate::fields::{FeltStrip, FieldView};
use crate::math::{Kernel, Lanes, STRIP_ROWS, StripColumn};
use crate::shots::{COARSE, Cells, CellsMut, KindRules, LIFE, Layout, PLAIN_WIDTH};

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
            if !(const { L::WIDTH > 1 }
                && is_plain
                && Cruise {
                    columns: plain,
                    rules,
                    layout,
                    felt: pass.felt,
                    slots: pass.slots,
                    strip: pass.strip,
                }
                .fly(lanes))
            {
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
pub(super) fn registers<L: Lanes>(rows: usize) -> impl Iterator<Item = usize> + use<L> {
    (0..rows / L::WIDTH).map(|register| register * L::WIDTH)
}

impl<L: Lanes> Pass<'_, L> {
    /// For any law.
    #[inline(always)]
    fn fly(&mut self, columns: &mut [&mut [f32]], range: Range<usize>) {
        let (layout, lanes, law) = (self.layout, self.lanes, &self.rules.law);
        let (span, free_flight, clear) = (law.tick, self.rules.free_flight(), self.strip.clear);
        // Whole columns are copied faster than this loop can save each register.
        if self.strip.saves_all {
            copy_rows(&columns[..layout.flown_width], &range, &mut self.strip.before);
        }
        for number in registers::<L>(range.len()) {
            let first = range.start + number;
            let mut cells = Rows { columns, first, lanes };
            cells.prefetch(0..cells.columns.len());
            let (mut body, life) = (layout.read::<L, false>(&cells), cells.get(LIFE));
            let (start, mut at, mut rough) = (body.position, None, 0);
            if let Some(felt) = self.felt {
                at = Some(felt.local(law, lanes, first));
            }
            law.advance::<L, false>(&mut body, &span, at.as_ref());
            if let Some(felt) = self.felt {
                rough = felt.rough([start, body.position], first);
            }
            let is_clear = clear.holds_path(start.coarse, body.position.coarse);
            let flags =
                Flags { is_free: free_flight.holds::<L, false>(&body, life), is_clear, rough };
            if flags.all() != 0 {
                self.strip.flag::<L, false>(flags, (layout, &cells), &self.slots[number..]);
            }
            layout.write::<L, false>(&body, &mut cells);
            cells.set(LIFE, free_flight.expiry.aged(life));
            if let Some(previous) = layout.previous {
                cells.set3(previous, start.coarse);
            }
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

/// Some rows of a block, to their places in its strip.
#[inline(never)]
pub(super) fn copy_rows(columns: &[&mut [f32]], rows: &Range<usize>, to: &mut [StripColumn]) {
    for (to, column) in to.iter_mut().zip(columns) {
        to.0[rows.start % STRIP_ROWS..][..rows.len()].copy_from_slice(&column[rows.clone()]);
    }
}
