//! Where each shot of a strip must look in the grid of the [filter before interception](super::encounters).

use super::quanta::{CHUNK, FARTHEST, MARGIN, Scale, Window, rounded};
use super::tracks::Tracks;
use crate::math::{Lanes, Packed, RowSet, STRIP_ROWS, V3};

/// As columns, which stay in the first cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Windows {
    /// The first cell of each, and how many more columns, rows and layers of cells it has.
    cells: Packed<u32>,
    more: [Packed<u32>; 3],
    /// The parts of a [`Window`].
    shifts: Packed<u32>,
    rooms: Packed<u32>,
    /// Not 0 for a row that must be looked at alone.
    flags: Packed<u32>,
}

impl Default for Windows {
    fn default() -> Self {
        Self { cells: [0; _], more: [[0; _]; _], shifts: [0; _], rooms: [0; _], flags: [0; _] }
    }
}

impl Windows {
    /// Gives each row the window that holds the middle of each path that it may meet, and the cells of that.
    #[inline(always)]
    pub(super) fn frame(&mut self, tracks: &Tracks, scale: Scale, widest: V3<f32>) {
        for row in 0..tracks.len().min(STRIP_ROWS) {
            let [middle, half] = tracks.enclosure(row, scale.base);
            let reach = (half + widest).zip(scale.per_metre, |it, scale| it * scale + MARGIN);
            let (place, reach) = (scale.place(middle), reach.map(|it| rounded(it, 4.0 * FARTHEST)));
            let (first, last) = (scale.cell(place - reach), scale.cell(place + reach));
            Window { shift: self.shifts[row], room: self.rooms[row] } =
                Window::new([place - reach, place + reach]);
            self.cells[row] = scale.number(first);
            let more = V3::new(last[0] - first[0], last[1] - first[1], last[2] - first[2])
                .map(|it| it as u32);
            more.put(&mut self.more, row);
            self.flags[row] = (more.x | more.y | more.z) >> 1;
        }
    }

    /// Of the first rows, all but those that are in two cells each way, with no key of those in their window.
    #[inline(always)]
    pub(super) fn suspects<L: Lanes>(
        &mut self,
        (lanes, count): (L, usize),
        scale: &Scale,
        [starts, keys]: [&[u32]; 2],
    ) -> RowSet {
        let (columns, count) = (scale.columns as usize, count.min(STRIP_ROWS));
        let (upper, lower) = (&starts[..starts.len() - columns], &starts[columns..]);
        // A row that reaches into the next layer looks there too, and is then put back.
        for lift in [scale.stride(), -scale.stride()].into_iter().take(scale.layers as usize) {
            lanes.apart(
                #[inline(always)]
                || self.flag(lanes, count, [upper, lower], keys),
            );
            for (cell, &more) in
                self.cells.iter_mut().zip(&self.more[2][..count]).filter(|_| scale.layers > 1)
            {
                *cell = cell.wrapping_add_signed(lift * i32::from(more > 0));
            }
        }
        let mut flagged = [false; STRIP_ROWS];
        flagged
            .iter_mut()
            .zip(&self.flags[..count])
            .for_each(|(is_flagged, &flag)| *is_flagged = flag != 0);
        RowSet::of(&flagged)
    }

    /// Flags each row that has a key in its window, or more than a chunk, in two cells of either row of cells.
    #[inline(always)]
    fn flag<L: Lanes>(
        &mut self,
        lanes: L,
        count: usize,
        [upper, lower]: [&[u32]; 2],
        keys: &[u32],
    ) {
        // In this form one comparison shows the compiler that each read is in bounds.
        let (lower, last_cell, last_key) =
            (&lower[..upper.len()], upper.len() - 3, keys.len() - CHUNK);
        assert!(upper.len() >= 3 && keys.len() >= CHUNK);
        for row in 0..count.min(STRIP_ROWS) {
            let cell = last_cell.min(self.cells[row] as usize);
            let chunk = |start: u32| &keys[last_key.min(start as usize)..][..CHUNK];
            // What lies past a run is tested too, which does no harm.
            let inside = self.window(row).holds(lanes, [chunk(upper[cell]), chunk(lower[cell])]);
            let longest = (upper[cell + 2] - upper[cell]).max(lower[cell + 2] - lower[cell]);
            self.flags[row] |= inside | longest.saturating_sub(CHUNK as u32);
        }
    }

    #[inline(always)]
    pub(super) fn window(&self, row: usize) -> Window {
        Window { shift: self.shifts[row], room: self.rooms[row] }
    }

    /// The first cell of each run of cells that a row's window covers, and the one after its last.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        row: usize,
        scale: &Scale,
    ) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (more, cell) =
            (V3::at(&self.more, row).map(|it| it as usize), self.cells[row] as usize);
        let (stride, columns) = (scale.stride() as usize, scale.columns as usize);
        let layers = (0..more.z + 1).map(move |layer| cell + layer * stride);
        let firsts =
            layers.flat_map(move |first| (0..more.y + 1).map(move |it| first + it * columns));
        firsts.map(move |first| [first, first + more.x + 1])
    }
}
