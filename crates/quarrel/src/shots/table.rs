//! Columns of `f32` in one allocation, each starting on a cache line.

use std::ops::Range;

use super::layout::{Cells, CellsMut};
use super::lookups::Lookups;
use crate::math::Lanes;

/// Values in a cache line.
pub(crate) const LINE: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Table {
    values: Vec<f32>,
    /// Where the first column starts.
    start: usize,
    /// From one column to the next, which is also how many rows there is room for.
    stride: usize,
    width: usize,
    pub(super) lookups: Lookups,
}

impl Table {
    pub(crate) fn new(width: usize, rows: usize) -> Self {
        // An odd number of lines keeps the same row of different columns in different cache sets.
        let stride = (rows.div_ceil(LINE) | 1) * LINE;
        let values = vec![0.0; width * stride + LINE];
        let start = values.as_ptr().align_offset(LINE * size_of::<f32>()) % LINE;
        Self { values, start, stride, width, lookups: Lookups::default() }
    }

    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.stride
    }

    /// Becomes a copy of the first `rows` rows of `other`, reusing its memory if it can.
    pub(crate) fn copy_from(&mut self, other: &Self, rows: usize) {
        if self.width != other.width || self.stride < rows {
            *self = Self::new(other.width, other.stride);
        }
        self.lookups.forget();
        self.fill_from(other, rows);
    }

    fn fill_from(&mut self, other: &Self, rows: usize) {
        for column in 0..other.width {
            let first = self.start + column * self.stride;
            self.values[first..first + rows].copy_from_slice(other.column(column, 0..rows));
        }
    }

    /// A table of another size with the first `rows` rows of this one. New columns are zero.
    pub(crate) fn resized(&self, width: usize, room: usize, rows: usize) -> Self {
        let mut table = Self::new(width, room);
        table.fill_from(self, rows);
        table
    }

    #[inline]
    pub(crate) fn column(&self, column: usize, rows: Range<usize>) -> &[f32] {
        &self.values[self.start + column * self.stride..][rows]
    }

    pub(crate) fn columns_mut(&mut self, rows: usize) -> impl Iterator<Item = &mut [f32]> {
        self.lookups.forget();
        self.values[self.start..]
            .chunks_exact_mut(self.stride)
            .take(self.width)
            .map(move |column| &mut column[..rows])
    }

    #[inline]
    pub(crate) fn swap_rows(&mut self, a: usize, b: usize) {
        for column in 0..self.width {
            let first = self.start + column * self.stride;
            self.values.swap(first + a, first + b);
        }
    }

    /// From the first row of each pair to the second. A column at a time, the CPU sees what comes next.
    #[inline]
    pub(crate) fn copy_rows(&mut self, moves: &[[usize; 2]]) {
        // Shots that were fired together often end together, and those that replace them lie together too.
        let follows = |pair: &[[usize; 2]]| pair[1] == pair[0].map(|row| row + 1);
        let is_one_run = moves.len() > LINE && moves.windows(2).all(follows);
        for first in (0..self.width).map(|column| self.start + column * self.stride) {
            let column = &mut self.values[first..];
            if is_one_run {
                column.copy_within(moves[0][0]..moves[0][0] + moves.len(), moves[0][1]);
            } else {
                moves.iter().for_each(|&[from, to]| column[to] = column[from]);
            }
        }
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> Strided<&[f32]> {
        Strided { values: &self.values[self.start + row..], stride: self.stride }
    }

    /// A register's worth of rows, from a multiple of its width.
    #[inline(always)]
    pub(crate) fn register<L: Lanes>(&self, first: usize, lanes: L) -> impl Cells<L> {
        Register { first: self.row(first), lanes }
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> Strided<&mut [f32]> {
        self.lookups.forget();
        Strided { values: &mut self.values[self.start + row..], stride: self.stride }
    }
}

/// A row whose cells lie `stride` apart.
pub(crate) struct Strided<Values> {
    values: Values,
    stride: usize,
}

impl Cells<f32> for Strided<&[f32]> {
    #[inline(always)]
    fn get(&self, column: usize) -> f32 {
        self.values[column * self.stride]
    }
}

impl CellsMut<f32> for Strided<&mut [f32]> {
    #[inline(always)]
    fn set(&mut self, column: usize, value: f32) {
        self.values[column * self.stride] = value;
    }
}

struct Register<'a, L> {
    first: Strided<&'a [f32]>,
    lanes: L,
}

impl<L: Lanes> Cells<L> for Register<'_, L> {
    #[inline(always)]
    fn get(&self, column: usize) -> L {
        self.lanes.load(&self.first.values[column * self.first.stride..])
    }
}
