//! Runs of rows, which threads take one at a time.

use std::ops::Range;
use std::slice;

use arrayvec::ArrayVec;

use crate::flight::Position;
use crate::math::{Lanes, STRIP_ROWS, prefetch};
use crate::shots::{
    Cells, CellsMut, ColdRows, Footprint, Group, KindRules, LINE, Layout, MOST_WIDTH, SleepRows,
};

/// Whole strips: enough that handing a block out costs little, few enough to share work evenly.
pub(crate) const BLOCK_ROWS: usize = 2048;
/// How far ahead of the rows in hand the columns are asked for.
const PREFETCH_ROWS: usize = 256;

pub(crate) struct Block<'a> {
    pub rules: &'a KindRules,
    pub layout: &'a Layout,
    /// See [`Group::widest`].
    pub widest: Footprint,
    pub first_row: usize,
    pub is_resting: bool,
    /// Whether nothing comes near the kind's resting shots.
    pub is_undisturbed: bool,
    pub columns: ArrayVec<&'a mut [f32], MOST_WIDTH>,
    pub slots: &'a [u32],
    pub cold: ColdRows<'a>,
    pub sleep: SleepRows<'a>,
}

impl<'a> Block<'a> {
    fn whole(group: &'a mut Group, rows: usize) -> Self {
        Self {
            rules: &group.rules,
            layout: &group.layout,
            widest: group.widest,
            first_row: 0,
            is_resting: false,
            is_undisturbed: group.resting.is_undisturbed,
            columns: group
                .table
                .columns_mut(rows)
                .take(group.layout.cues.unwrap_or(MOST_WIDTH))
                .collect(),
            slots: &group.slots[..rows],
            cold: group.cold.rows_mut(),
            sleep: group.sleep.rows_mut(),
        }
    }

    #[inline(always)]
    pub(crate) fn position(&self, row: usize) -> Position {
        Row(&self.columns, row).position()
    }

    /// What one of its shots touches.
    #[inline]
    pub(crate) fn footprint(&self, row: usize) -> Footprint {
        self.cold.upgrades().get(row).map_or(self.widest, |it| self.rules.footprint(it))
    }

    /// All that any of some rows does.
    #[inline]
    pub(crate) fn widest_of(&self, rows: Range<usize>) -> Footprint {
        let upgrades = self.cold.upgrades().get(rows).unwrap_or_default().iter();
        upgrades.map(|it| self.rules.footprint(it)).reduce(Footprint::joined).unwrap_or(self.widest)
    }

    fn split_off(&mut self, rows: usize) -> Self {
        self.first_row += rows;
        Self {
            first_row: self.first_row - rows,
            columns: self
                .columns
                .iter_mut()
                .map(|column| column.split_off_mut(..rows).unwrap_or_default())
                .collect(),
            slots: self.slots.split_off(..rows).unwrap_or_default(),
            cold: self.cold.split_off(rows),
            sleep: self.sleep.split_off(rows),
            ..*self
        }
    }
}

/// One row of a block, to read.
struct Row<'r, 'a>(&'r [&'a mut [f32]], usize);

impl Cells<f32> for Row<'_, '_> {
    #[inline(always)]
    fn get(&self, column: usize) -> f32 {
        self.0[column][self.1]
    }
}

/// The blocks of all kinds, in order.
pub(crate) struct Blocks<'a> {
    groups: slice::IterMut<'a, Group>,
    /// What is left of the present kind, and how many of its rows are awake.
    rest: Option<(Block<'a>, usize)>,
    /// Whether something may disturb a resting shot in this tick.
    is_restless: bool,
    /// The rows that are yet to be handed out, and the threads that take them.
    rows: usize,
    threads: usize,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(groups: &'a mut [Group], is_restless: bool) -> Self {
        Self { groups: groups.iter_mut(), rest: None, is_restless, rows: usize::MAX, threads: 1 }
    }

    /// Makes the last of so many rows into ever shorter blocks, so that the threads finish together.
    /// One that must wait for long falls asleep, and waking it takes longer than a block.
    pub(crate) fn shared(self, rows: usize, threads: usize) -> Self {
        if threads > 1 { Self { rows, threads, ..self } } else { self }
    }
}

impl Group {
    /// Resting shots are left alone unless they can expire or be disturbed.
    pub(crate) fn rows_to_visit(&self, is_restless: bool) -> usize {
        let is_stirred = is_restless && !self.resting.is_undisturbed;
        if is_stirred || self.has_timers { self.len() } else { self.awake }
    }
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Block<'a>> {
        while self.rest.as_ref().is_none_or(|(rest, _)| rest.slots.is_empty()) {
            let group = self.groups.next()?;
            let (rows, awake) = (group.rows_to_visit(self.is_restless), group.awake);
            self.rest = (rows > 0).then(|| (Block::whole(group, rows), awake));
        }
        let (rest, awake) = self.rest.as_mut()?;
        rest.is_resting = rest.first_row >= *awake;
        let alike = if rest.is_resting { rest.slots.len() } else { *awake - rest.first_row };
        let strips = (self.rows / (2 * self.threads * STRIP_ROWS)).max(1);
        let rows = alike.min(BLOCK_ROWS).min(strips * STRIP_ROWS);
        self.rows = self.rows.saturating_sub(rows);
        Some(rest.split_off(rows))
    }
}

/// A register's worth of rows of a block.
pub(crate) struct Rows<'r, 'a, L> {
    pub columns: &'r mut [&'a mut [f32]],
    pub first: usize,
    pub lanes: L,
}

impl<L: Lanes> Rows<'_, '_, L> {
    /// Asks for later rows. The CPU's own prefetching loses track of so many streams at every page.
    #[inline(always)]
    pub(crate) fn prefetch(&self, columns: Range<usize>) {
        if !self.first.is_multiple_of(LINE) {
            return;
        }
        for column in &self.columns[columns] {
            prefetch(column.as_ptr().wrapping_add(self.first + PREFETCH_ROWS));
        }
    }
}

/// With a fixed number of columns of one length, a loop checks no bounds.
#[inline(always)]
pub(crate) fn first_columns<'a, const N: usize>(
    columns: &'a mut [&mut [f32]],
    first: usize,
    rows: usize,
) -> [&'a mut [f32]; N] {
    let mut wanted: [&mut [f32]; N] = std::array::from_fn(|_| &mut [][..]);
    for (wanted, column) in wanted.iter_mut().zip(&mut columns[..N]) {
        *wanted = &mut column[first..][..rows];
    }
    wanted
}

impl<L: Lanes> Cells<L> for Rows<'_, '_, L> {
    #[inline(always)]
    fn get(&self, column: usize) -> L {
        self.lanes.load(&self.columns[column][self.first..self.first + L::WIDTH])
    }
}

impl<L: Lanes> CellsMut<L> for Rows<'_, '_, L> {
    #[inline(always)]
    fn set(&mut self, column: usize, value: L) {
        value.store(&mut self.columns[column][self.first..self.first + L::WIDTH]);
    }
}
