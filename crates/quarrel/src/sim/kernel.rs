//! The vector pass over a strip of rows: fly every shot, and note the few that need more than that.

use std::ops::Range;

use super::block::Block;
use super::flying::{Flight, copy_rows};
use super::look_ahead::{LookAhead, Moves};
use super::pool::boxed;
use super::workers::Tick;
use crate::colliders::{MovingFilter, Paths, ShapeCast};
use crate::fields::{FeltStrip, FieldView};
use crate::geometry::{Aabb, RELATIVE_SLACK, Touch};
use crate::math::{
    Column, Lanes, RowSet, STRIP_ROWS, StripColumn, V3, in_strip, prefetch, run_scalar,
};
use crate::shots::{
    COARSE, Cells, CellsMut, Footprint, LIFE, LINE, MOST_FLOWN_WIDTH, NEAR_SUPPORT,
};

/// What the vector pass leaves for the scalar one. Its rows count from the start of the strip.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strip {
    /// Within the block.
    pub rows: Range<usize>,
    /// The rows that need the scalar path whatever they touch.
    pub attention: RowSet,
    /// The rows that come near the bounds of the world, or a plane along an axis.
    pub near_edges: RowSet,
    /// Those of `attention` that need more than one step among fields.
    pub rough: RowSet,
    pub moving_filter: MovingFilter,
    /// The rows that may touch still geometry.
    pub near_still: RowSet,
    /// A centre that stays in this box is near neither of those.
    pub(super) clear: Aabb,
    /// Whether planes make any of its sides but the lowest in y.
    pub(super) has_walls: bool,
    /// Whether rows that are not flagged by this pass may yet need their saved values.
    pub(super) saves_all: bool,
    /// The columns as they were at the start of the tick, for the flagged rows at least.
    pub before: [StripColumn; MOST_FLOWN_WIDTH],
    /// The position and the velocity at its end, for a strip that is short. See [`Strip::flown`].
    pub last_rows: [StripColumn; LIFE],
    /// The fraction of its airspeed that a plain shot keeps.
    pub(super) kept: [StripColumn; 1],
    /// Made when there is first a field.
    pub(super) felt: Option<Box<FeltStrip>>,
}

/// A register's worth of rows of a strip's own columns.
pub(crate) struct Saved<Columns, L> {
    columns: Columns,
    first: usize,
    lanes: L,
}

impl<Columns, L> Saved<Columns, L> {
    #[inline(always)]
    pub(crate) fn new(columns: Columns, first: usize, lanes: L) -> Self {
        Self { columns, first, lanes }
    }
}

impl<L: Lanes> Cells<L> for Saved<&[StripColumn], L> {
    #[inline(always)]
    fn get(&self, column: usize) -> L {
        self.lanes.load(&self.columns[column].0[in_strip::<L>(self.first)..])
    }
}

impl<L: Lanes> CellsMut<L> for Saved<&mut [StripColumn], L> {
    #[inline(always)]
    fn set(&mut self, column: usize, value: L) {
        value.store(&mut self.columns[column].0[in_strip::<L>(self.first)..]);
    }
}

impl Strip {
    /// Gets all the memory that a tick may need, whether or not this thread comes to use it.
    pub(crate) fn prepare(&mut self, tick: &Tick) {
        if tick.fields.len() > 0 {
            self.felt.get_or_insert_with(|| boxed(Default::default));
        }
    }

    /// Works out what holds for all strips of a block.
    pub(crate) fn begin(&mut self, block: &Block, tick: &Tick) {
        let (open, Footprint { radius, hits }) =
            (tick.context(block.rules).open_box(), block.widest);
        let clear = tick.broad.keep_off_planes(open, radius as f32, hits);
        self.has_walls = (V3 { y: open.low.y, ..clear.low }, clear.high) != (open.low, open.high);
        self.clear = clear;
        self.saves_all = tick.saves_all || !tick.broad.is_only_a_box(hits);
    }

    /// Runs the vector pass over a strip of a block, but for the rays that `look_ahead` has yet to cast.
    pub(crate) fn fly(
        &mut self,
        block: &mut Block,
        rows: Range<usize>,
        tick: &Tick,
        look_ahead: Option<&mut LookAhead>,
    ) {
        self.rows = rows;
        let is_undisturbed = block.is_resting && block.is_undisturbed;
        self.attention = if block.is_resting && tick.has_changed && !is_undisturbed {
            self.disturbed(block, tick)
        } else {
            RowSet::default()
        };
        (self.near_edges, self.rough) = Default::default();
        let fields = tick.context(block.rules).fields();
        let fields = fields.as_ref();
        if let Some(fields) = fields.filter(|_| block.is_resting && tick.has_moving_fields) {
            self.attention = self.attention.joined(self.stirred(block, fields));
        }
        if self.saves_all {
            // Where there is a level, most lines hold the slot of some suspect.
            block.slots[self.rows.clone()].chunks(LINE).for_each(|line| prefetch(line.as_ptr()));
        }

        let done = tick.simd.run(Flight { rows: self.rows.clone(), strip: self, block, fields });
        // The rows that do not fill a register go through the same code at one lane.
        if done < self.rows.end {
            run_scalar(Flight { rows: done..self.rows.end, strip: self, block, fields });
        }
        let is_read = self.saves_all || !self.attention.joined(self.near_edges).is_empty();
        if self.rows.len() < STRIP_ROWS && is_read && !block.is_resting {
            copy_rows(&block.columns[..LIFE], &self.rows, &mut self.last_rows);
        }
        if is_undisturbed || (!self.saves_all && !block.is_resting) {
            self.attention = self.attention.joined(self.near_edges);
            return self.moving_filter.take_planes(tick.broad, self.near_edges);
        }
        let before = &Self::first_columns(&self.before);
        let after = &Self::flown(&self.rows, &block.columns, &self.last_rows);
        let [from, to] = [before, after].map(|it| [0, 1, 2].map(|axis| it[COARSE + axis]));
        let paths = Paths {
            from,
            to: if block.is_resting { from } else { to },
            rows: self.rows.len(),
            radius: block.widest.radius as f32,
            layers: block.widest.hits,
            are_resting: block.is_resting,
            near_planes: self.near_edges,
        };
        let radius = block.rules.reach(block.widest_of(self.rows.clone()).radius) as f32;
        self.moving_filter.filter(tick.broad, Paths { radius, ..paths }, tick.simd);
        if block.rules.reaches_out() {
            self.attention = self.attention.joined(self.moving_filter.suspects());
        }
        if let Some(look_ahead) = look_ahead {
            let moves = Moves { paths, before, after };
            look_ahead.gather(self.rows.start, &moves, &block.sleep, tick.simd);
        }
        self.attention = self.attention.joined(if block.is_resting {
            self.moving_filter.suspects()
        } else {
            self.near_edges
        });
    }

    #[inline(always)]
    pub(super) fn first_columns<const N: usize>(
        saved: &[StripColumn; MOST_FLOWN_WIDTH],
    ) -> [Column<'_>; N] {
        std::array::from_fn(|column| saved[column].rows())
    }

    /// The position and the velocity at the end of the tick. They are read in the block's own columns,
    /// but for its last rows, after which those stop.
    #[inline(always)]
    pub(super) fn flown<'a>(
        rows: &Range<usize>,
        columns: &'a [&mut [f32]],
        last_rows: &'a [StripColumn; LIFE],
    ) -> [Column<'a>; LIFE] {
        let columns = &columns[..LIFE];
        std::array::from_fn(|at| {
            columns[at][rows.start..].first_chunk().unwrap_or(last_rows[at].rows())
        })
    }

    /// The resting rows that a change by the game may have reached.
    fn disturbed(&self, block: &Block, tick: &Tick) -> RowSet {
        let (mut rows, reach) =
            (RowSet::first(self.rows.len()), block.widest.radius as f32 + NEAR_SUPPORT);
        if !tick.has_new_wind {
            let [x, y, z] = [0, 1, 2].map(|axis| &block.columns[COARSE + axis][self.rows.clone()]);
            rows.retain(|row| {
                let center = V3::new(x[row], y[row], z[row]);
                tick.disturbed.are_near(
                    center,
                    center,
                    reach + center.sum_of_sizes() * RELATIVE_SLACK,
                )
            });
        }
        rows
    }

    /// The resting rows that a moving field may act on.
    fn stirred(&self, block: &Block, fields: &FieldView) -> RowSet {
        let (mut rows, movers) = (RowSet::first(self.rows.len()), fields.movers());
        let [x, y, z] = [0, 1, 2].map(|axis| &block.columns[COARSE + axis][self.rows.clone()]);
        rows.retain(|row| FieldView::stirs(&movers, V3::new(x[row], y[row], z[row])));
        rows
    }

    /// The rows that need the scalar path.
    #[inline]
    pub(crate) fn flagged(&self) -> RowSet {
        self.attention.joined(self.moving_filter.suspects()).joined(self.near_still)
    }

    /// Keeps the first touch of the move that this pass made for a row, or of a part of that.
    pub(crate) fn sweep(
        &self,
        row: usize,
        cast: &ShapeCast,
        (tick, look_ahead): (&Tick, Option<&LookAhead>),
        best: &mut Option<(Touch, u32)>,
    ) {
        let level = (tick.broad, tick.colliders);
        if let Some(look_ahead) = look_ahead.filter(|_| self.near_still.has(row)) {
            look_ahead.sweep(self.rows.start + row, level, cast, best);
        }
        self.moving_filter.sweep(row, level, cast, best);
    }

    /// A row as it was at the start of the tick.
    #[inline]
    pub(crate) fn before(&self, row: usize) -> Saved<&[StripColumn], f32> {
        Saved::new(&self.before, row, 0.0)
    }
}
