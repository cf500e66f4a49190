//! The rows for which a step of the vector pass may not stand.

use super::block::Rows;
use super::kernel::{Saved, Strip};
use crate::math::{Lanes, prefetch};
use crate::shots::{Cells, CellsMut, Layout, PLAIN_WIDTH};

/// Of a register. See the row sets of [`Strip`].
#[derive(Clone, Copy)]
pub(super) struct Flags<L: Lanes> {
    pub is_free: L::Mask,
    pub is_clear: L::Mask,
    pub rough: u32,
}

impl<L: Lanes> Flags<L> {
    #[inline(always)]
    pub(super) fn all(self) -> u32 {
        L::bits(self.is_free & self.is_clear) ^ L::ALL | self.rough
    }
}

impl Strip {
    /// Notes the flags of a register that is still as it was before its tick. `slots` start with its own.
    #[inline(always)]
    pub(super) fn flag<L: Lanes, const PLAIN: bool>(
        &mut self,
        flags: Flags<L>,
        (layout, cells): (&Layout, &Rows<L>),
        slots: &[u32],
    ) {
        prefetch(slots.as_ptr().wrapping_add(flags.all().trailing_zeros() as usize));
        self.attention.add(cells.first, L::bits(flags.is_free) ^ L::ALL | flags.rough);
        self.near_edges.add(cells.first, L::bits(flags.is_clear) ^ L::ALL);
        self.rough.add(cells.first, flags.rough);
        if !self.saves_all {
            self.save::<L, PLAIN>(layout, cells);
        }
    }

    #[inline(always)]
    pub(super) fn save<L: Lanes, const PLAIN: bool>(&mut self, layout: &Layout, cells: &Rows<L>) {
        let mut before = Saved::new(&mut self.before[..], cells.first, cells.lanes);
        for column in 0..if PLAIN { PLAIN_WIDTH } else { layout.flown_width } {
            before.set(column, cells.get(column));
        }
    }
}
