//! The vector pass over a strip of rows: fly every shot, and note the few that need more than that.

use std::ops::Range;

use super::block::{Block, Rows, first_columns};
use super::look_ahead::{LookAhead, Moves};
use super::workers::Tick;
use crate::colliders::{Hit, MovingFilter, Paths, ShapeCast};
use crate::fields::{FieldView, SUMMED, Sum, Sums};
use crate::geometry::{Aabb, RELATIVE_SLACK, Touch};
use crate::math::{Kernel, Lanes, RowSet, STRIP_ROWS, Simd, StripColumn, V3, Vector, prefetch};
use crate::shots::{
    COARSE, Cells, CellsMut, KindRules, LIFE, LINE, Layout, MOST_FLOWN_WIDTH, PLAIN_WIDTH,
};

/// Metres. No shot at rest is farther from what holds it.
const NEAR_SUPPORT: f32 = 0.01;

/// What the vector pass leaves for the scalar one. Its rows count from the start of the strip.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strip {
    /// Within the block.
    pub rows: Range<usize>,
    /// The rows that need the scalar path whatever they touch.
    pub attention: RowSet,
    /// The rows that come near the bounds of the world, or a plane along an axis.
    pub near_edges: RowSet,
    pub moving_filter: MovingFilter,
    /// Made when there is first still geometry.
    pub look_ahead: Option<Box<LookAhead>>,
    /// The rows that may touch that.
    pub near_still: RowSet,
    /// A centre that stays in this box is near neither of those.
    clear: Aabb,
    /// Whether rows that are not flagged by this pass may yet need their earlier values.
    saves_all: bool,
    /// The columns as they were at the start of the tick, for the flagged rows at least.
    pub before: [StripColumn; MOST_FLOWN_WIDTH],
    /// The position and the velocity at its end.
    pub after: [StripColumn; LIFE],
    /// The fraction of its airspeed that a plain shot keeps.
    kept: [StripColumn; 1],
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
        self.lanes.load(&self.columns[column].0[self.first % STRIP_ROWS / L::WIDTH * L::WIDTH..])
    }
}

impl<L: Lanes> CellsMut<L> for Saved<&mut [StripColumn], L> {
    #[inline(always)]
    fn set(&mut self, column: usize, value: L) {
        value.store(&mut self.columns[column].0[self.first % STRIP_ROWS / L::WIDTH * L::WIDTH..]);
    }
}

impl Strip {
    /// Gets all the memory that a tick may need, whether or not this thread comes to use it.
    pub(crate) fn prepare(&mut self, tick: &Tick) {
        if tick.broad.has_still(u32::MAX) {
            self.look_ahead.get_or_insert_default().expect(tick.kinds);
        }
    }

    /// Works out what holds for all strips of a block.
    pub(crate) fn begin(&mut self, block: &Block, tick: &Tick) {
        self.clear = tick.context(block.rules).clear_box(block.widest);
        self.saves_all = tick.saves_all || !tick.broad.is_only_a_box(block.widest.hits);
    }

    /// Runs the vector pass over a strip of a block.
    pub(crate) fn fly(&mut self, block: &mut Block, rows: Range<usize>, tick: &Tick) {
        self.rows = rows;
        self.attention = if block.is_resting && tick.has_changed {
            self.disturbed(block, tick)
        } else {
            RowSet::default()
        };
        self.near_edges = RowSet::default();
        let fields = tick.context(block.rules).fields();
        if let Some(fields) = fields.filter(|_| block.is_resting && tick.has_moving_fields) {
            self.attention = self.attention.joined(self.stirred(block, &fields));
        }
        if self.saves_all {
            // Where there is a level, most lines hold the slot of some suspect.
            block.slots[self.rows.clone()].chunks(LINE).for_each(|line| prefetch(line.as_ptr()));
        }
        // Whole columns are copied faster than the pass can save each register.
        let copies_all = self.saves_all && !block.is_resting;
        if copies_all {
            copy_strip(&block.columns[..block.layout.flown_width], &self.rows, &mut self.before);
        }
        let mut done = tick.simd.run(Pass { rows: self.rows.clone(), strip: self, block, fields });
        // The rows that do not fill a register go through the same code at one lane.
        while done < self.rows.end {
            done = Simd::Scalar.run(Pass { rows: done..self.rows.end, strip: self, block, fields });
        }
        if copies_all {
            copy_strip(&block.columns, &self.rows, &mut self.after);
        }
        let from = [0, 1, 2].map(|axis| &self.before[COARSE + axis]);
        let paths = Paths {
            from,
            to: if block.is_resting {
                from
            } else {
                [0, 1, 2].map(|axis| &self.after[COARSE + axis])
            },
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
        self.near_still = RowSet::default();
        if let Some(look_ahead) =
            self.look_ahead.as_mut().filter(|_| !block.sleep.countdowns.is_empty())
        {
            let moves = Moves {
                paths,
                before: self.before.first_chunk().expect("those are its first columns"),
                after: &self.after,
                law: &block.rules.law,
            };
            let sleep = block.sleep.part(self.rows.clone());
            look_ahead.run(
                (block.rules.id.index(), &moves),
                sleep,
                (tick.broad, tick.colliders),
                tick.simd,
            );
            self.near_still = look_ahead.near;
        }
        self.attention = self.attention.joined(if block.is_resting {
            self.moving_filter.suspects()
        } else {
            self.near_edges
        });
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

    /// Asks for the colliders that flagged rows are near.
    #[inline]
    pub(crate) fn prefetch(&self, tick: &Tick) {
        self.moving_filter.prefetch(tick.colliders);
    }

    /// The first touch of the move that this pass made for a row, or of a first part of that.
    pub(crate) fn first_touch(
        &self,
        row: usize,
        cast: &ShapeCast,
        tick: &Tick,
    ) -> Option<(Touch, u32)> {
        let (level, mut best) = ((tick.broad, tick.colliders), None);
        if let Some(look_ahead) = self.look_ahead.as_ref().filter(|_| self.near_still.has(row)) {
            look_ahead.sweep(row, level, cast, &mut best);
        }
        self.moving_filter.sweep(row, level, cast, &mut best);
        best
    }

    #[inline]
    pub(crate) fn first_hit(&self, row: usize, cast: &ShapeCast, tick: &Tick) -> Option<Hit> {
        tick.colliders.hit(self.first_touch(row, cast, tick), cast.tick)
    }

    /// The position of a flying row, at the start of the tick and at its end.
    #[inline]
    pub(crate) fn ends(&self, row: usize) -> [Vector; 2] {
        [self.before(row).position().get(), Saved::new(&self.after[..], row, 0.0).position().get()]
    }

    /// A row as it was at the start of the tick.
    #[inline]
    pub(crate) fn before(&self, row: usize) -> Saved<&[StripColumn], f32> {
        Saved::new(&self.before, row, 0.0)
    }
}

#[inline]
fn copy_strip(columns: &[&mut [f32]], rows: &Range<usize>, to: &mut [StripColumn]) {
    for (to, column) in to.iter_mut().zip(columns) {
        to.0[..rows.len()].copy_from_slice(&column[rows.clone()]);
    }
}

struct Pass<'p, 'a> {
    strip: &'p mut Strip,
    block: &'p mut Block<'a>,
    /// Within the block. Strips start at multiples of their length.
    rows: Range<usize>,
    fields: Option<FieldView<'p>>,
}

impl Kernel for Pass<'_, '_> {
    /// The row up to which it got.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self { strip, block, rows, fields } = self;
        let Block { rules, layout, columns, slots, is_resting, .. } = block;
        let (pass, length) = (Flight { rules, layout, slots }, rows.len() / L::WIDTH * L::WIDTH);
        if *is_resting {
            return pass.age(lanes, columns, rows, strip);
        }
        let Some(fields) = &fields else {
            return pass.fly_all(lanes, columns, rows.start..rows.start + length, strip, None);
        };
        let (length, sums) = (length.min(SUMMED * L::WIDTH), &mut Sums::new());
        let plain = &mut first_columns::<PLAIN_WIDTH>(columns, rows.start, length);
        fields.sum_ticks(
            (lanes, length / L::WIDTH),
            #[inline(always)]
            |register| {
                layout.read::<L, true>(&Rows { columns: plain, first: register * L::WIDTH, lanes })
            },
            sums,
        );
        pass.fly_all(lanes, columns, rows.start..rows.start + length, strip, Some((fields, sums)))
    }
}

/// Fields, and their sum for each register that is flown.
type Among<'a, L> = Option<(&'a FieldView<'a>, &'a [Sum<L>])>;

#[derive(Clone, Copy)]
struct Flight<'a> {
    rules: &'a KindRules,
    layout: &'a Layout,
    slots: &'a [u32],
}

impl Flight<'_> {
    /// Flies whole registers of rows, and returns the row after them.
    #[inline(always)]
    fn fly_all<L: Lanes>(
        self,
        lanes: L,
        columns: &mut [&mut [f32]],
        rows: Range<usize>,
        strip: &mut Strip,
        fields: Among<L>,
    ) -> usize {
        if L::WIDTH > 1 && self.rules.law.is_plain_in_fields && self.layout.previous.is_none() {
            // A whole strip is left to lanes, so its rows count from 0 here.
            let (pass, length) = (Self { slots: &self.slots[rows.start..], ..self }, rows.len());
            let mut plain = first_columns::<PLAIN_WIDTH>(columns, rows.start, length);
            if pass.find_kept(lanes, &mut plain, length, strip, fields) {
                pass.fly::<L, true>(lanes, &mut plain, 0..length, strip, fields);
                return rows.end;
            }
        }
        self.fly::<L, false>(lanes, columns, rows.clone(), strip, fields);
        rows.end
    }

    /// The first part of a plain step, and whether all shots can take it without substeps. The root
    /// and the division take long, and in a loop of their own nothing waits for them.
    #[inline(always)]
    fn find_kept<L: Lanes>(
        self,
        lanes: L,
        columns: &mut [&mut [f32]],
        rows: usize,
        strip: &mut Strip,
        fields: Among<L>,
    ) -> bool {
        let (law, mut least) = (&self.rules.law, lanes.splat(1.0));
        let span = law.tick;
        for (register, first) in (0..rows / L::WIDTH).map(|it| (it, it * L::WIDTH)) {
            let body = self.layout.read::<L, true>(&Rows { columns, first, lanes });
            let kept = match fields {
                Some((fields, sums)) => {
                    law.kept_plainly(&body, &span, Some(&fields.felt(&sums[register], &body).local))
                }
                None => law.kept_plainly(&body, &span, None),
            };
            Saved::new(&mut strip.kept[..], first, lanes).set(0, kept);
            least = least.quick_min(kept);
        }
        L::bits(span.needs_substeps(least)) == 0
    }

    /// If `PLAIN`, it comes after [`Flight::find_kept`].
    #[inline(always)]
    fn fly<L: Lanes, const PLAIN: bool>(
        self,
        lanes: L,
        columns: &mut [&mut [f32]],
        range: Range<usize>,
        strip: &mut Strip,
        fields: Among<L>,
    ) {
        let (Self { layout, .. }, law) = (self, &self.rules.law);
        let (free_flight, span, clear) = (self.rules.free_flight(), law.tick, strip.clear);
        let is_saved = strip.saves_all;
        let firsts = (0..range.len() / L::WIDTH).map(|register| range.start + register * L::WIDTH);
        for (register, first) in firsts.enumerate() {
            let mut rows = Rows { columns, first, lanes };
            rows.prefetch(0..rows.columns.len());
            let mut body = layout.read::<L, PLAIN>(&rows);
            let (from, life) = (body.position, rows.get(LIFE));
            let (start, kept) = (from.coarse, Saved::new(&strip.kept[..], first, lanes).get(0));
            let mut is_whole = life.le(life);
            if let Some((fields, sums)) = fields {
                let felt = fields.felt(&sums[register], &body);
                if PLAIN {
                    span.fly_plainly(&mut body, kept, Some(&felt.local));
                } else {
                    law.advance::<L, false>(&mut body, &span, Some(&felt.local));
                }
                is_whole = felt.holds_for([from, body.position]);
            } else if PLAIN {
                span.fly_plainly(&mut body, kept, None);
            } else {
                law.advance::<L, false>(&mut body, &span, None);
            }

            let mut is_free = free_flight.holds::<L, PLAIN>(&body, life);
            if fields.is_some() {
                is_free = is_free & is_whole;
            }
            let is_clear = clear.holds_path(start, body.position.coarse);
            let flagged = L::bits(is_free & is_clear) ^ L::ALL;
            if flagged != 0 {
                let row = first + flagged.trailing_zeros() as usize;
                prefetch(self.slots.as_ptr().wrapping_add(row));
                strip.attention.add(first, L::bits(is_free) ^ L::ALL);
                strip.near_edges.add(first, L::bits(is_clear) ^ L::ALL);
                if !is_saved {
                    layout.write::<L, true>(
                        &body,
                        &mut Saved::new(&mut strip.after[..], first, lanes),
                    );
                    // Read again, since keeping it would take more registers than there are.
                    let mut before = Saved::new(&mut strip.before[..], first, lanes);
                    layout.write::<L, PLAIN>(&layout.read::<L, PLAIN>(&rows), &mut before);
                    before.set(LIFE, life);
                }
            }
            layout.write::<L, PLAIN>(&body, &mut rows);
            rows.set(LIFE, free_flight.expiry.aged(life));
            if !PLAIN && let Some(previous) = layout.previous {
                rows.set3(previous, start);
            }
        }
    }

    /// As [`Flight::fly`], for resting shots.
    #[inline(always)]
    fn age<L: Lanes>(
        self,
        lanes: L,
        columns: &mut [&mut [f32]],
        range: Range<usize>,
        strip: &mut Strip,
    ) -> usize {
        let (mut rows, expiry) = (Rows { columns, first: range.start, lanes }, self.rules.expiry());
        while range.end - rows.first >= L::WIDTH {
            let (position, life) = (rows.get3(COARSE), rows.get(LIFE));
            let mut before = Saved::new(&mut strip.before[..], rows.first, lanes);
            before.set3(COARSE, position);
            before.set(LIFE, life);
            strip.attention.add(rows.first, L::bits(!expiry.outlives(life)));
            rows.set(LIFE, expiry.aged(life));
            rows.first += L::WIDTH;
        }
        rows.first
    }
}
