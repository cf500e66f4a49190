//! Whether anything comes near a kind's resting shots in a tick. It is a cache: visiting them anyway only
//! takes time.

use super::group::Group;
use super::layout::{COARSE, Cells, LIFE};
use super::shot_grid::ShotGrid;
use super::sleep::Edits;
use crate::geometry::{Aabb, RELATIVE_SLACK};

/// Metres. No shot at rest is farther from what holds it.
pub(crate) const NEAR_SUPPORT: f32 = 0.01;
/// Visits that take about as long as building a grid.
const VISITS_PER_BUILD: u32 = 8;
/// Shots that a visit sees to in the time that it takes to ask the grid about one box.
const SHOTS_PER_BOX: usize = 64;
/// Fewer are not worth a grid.
const FEW: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Resting {
    /// Of those that rested when it was built, if none of them needs attention.
    grid: Option<ShotGrid>,
    /// Round those that have come to rest since.
    newcomers: Edits,
    /// That have found nothing to do, since the grid was last built or dropped.
    idle_visits: u32,
    /// In the present tick.
    pub is_undisturbed: bool,
}

impl Resting {
    /// Must follow each change to a resting shot.
    #[inline]
    pub(crate) fn forget(&mut self) {
        (self.grid, self.idle_visits) = (None, 0);
    }
}

impl Group {
    /// Must follow a shot's coming to rest.
    #[inline]
    pub(super) fn note_rest(&mut self, row: usize) {
        let cells = self.table.row(row);
        if cells.get(LIFE) < 0.0 {
            self.resting.forget();
        } else if self.resting.grid.is_some() {
            self.resting.newcomers.add(Aabb::round(cells.get3(COARSE), cells.get3(COARSE)), false);
        }
    }

    /// Finds whether its resting shots are undisturbed, if nothing changes in a tick but in so many boxes.
    pub(crate) fn screen_resting(&mut self, count: usize, mut boxes: impl Iterator<Item = Aabb>) {
        let (rows, resting) = (self.awake..self.len(), &mut self.resting);
        if rows.len() < FEW.max(count * SHOTS_PER_BOX) {
            return;
        }
        if resting.idle_visits >= VISITS_PER_BUILD {
            let centers = [0, 1, 2].map(|axis| self.table.column(COARSE + axis, rows.clone()));
            let is_calm = self.table.column(LIFE, rows.clone()).iter().all(|&life| life > 0.0);
            let grid = is_calm.then(|| ShotGrid::new(centers, &self.slots[rows]));
            *resting = Resting { grid, ..Resting::default() };
        }
        let Some(grid) = &resting.grid else { return resting.idle_visits += 1 };
        let reach = 1.001 * self.rules.reach(self.widest.radius) as f32 + NEAR_SUPPORT;
        let mut is_near_newcomers = false;
        resting.is_undisturbed = boxes.all(|aabb| {
            // In 2D a box has no end along z, which must not widen it across.
            let [low, high] = [aabb.low, aabb.high]
                .map(|it| it.map(|part| reach + 4.0 * RELATIVE_SLACK * part.abs()));
            let aabb = Aabb { low: aabb.low - low, high: aabb.high + high };
            is_near_newcomers = resting.newcomers.iter().any(|it| it.overlaps(&aabb));
            !is_near_newcomers && grid.around(&aabb).all(<[_]>::is_empty)
        });
        resting.idle_visits += u32::from(is_near_newcomers);
    }
}
