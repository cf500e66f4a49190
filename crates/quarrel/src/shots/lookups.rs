//! Finding a kind's shots by their places and by their goals.
//!
//! A tick changes both for all shots, so an index would cost more than the few scans that most games make
//! between two ticks. One is built only once the scans have cost as much.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::group::Group;
use super::layout::COARSE;
use super::shot_grid::ShotGrid;
use super::slots::Slots;
use crate::geometry::Aabb;
use crate::math::{V3, sift};
use crate::steer::SteerState;

/// Scans that take about as long as building an index.
const SCANS_PER_BUILD: u32 = 40;
/// Fewer shots are always quicker to scan.
const FEW: usize = 256;

/// The indices name slots, so they hold while shots only go or change rows.
#[derive(Debug, Default)]
pub(super) struct Lookups {
    /// Since a shot was last added or changed.
    scans: AtomicU32,
    places: OnceLock<ShotGrid>,
    /// The bits of each [goal's number](SteerState::GOAL) above a slot, in order.
    goals: OnceLock<Vec<u64>>,
}

impl Lookups {
    /// Must come with each change to a shot's columns.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        if *self.scans.get_mut() > 0 {
            self.clear();
        }
    }

    #[cold]
    fn clear(&mut self) {
        *self = Self::default();
    }

    /// Counts a lookup among so many shots.
    fn is_worth_an_index(&self, shots: usize) -> bool {
        shots >= FEW
            && (self.scans.load(Relaxed) >= SCANS_PER_BUILD
                || self.scans.fetch_add(1, Relaxed) >= SCANS_PER_BUILD)
    }
}

impl Group {
    /// The row of a slot that has been one of its own, unless that shot has gone.
    fn row_of(&self, slot: u32, slots: &Slots) -> Option<usize> {
        Some(slots.place(slot).row).filter(|&row| self.slots.get(row) == Some(&slot))
    }

    /// The rows whose coarse positions are in a box, in order.
    pub(crate) fn rows_in(&self, aabb: &Aabb, slots: &Slots) -> Vec<usize> {
        let centers = [0, 1, 2].map(|axis| self.table.column(COARSE + axis, 0..self.len()));
        let is_in = |at| Aabb { low: V3::from_array(at), high: V3::from_array(at) }.overlaps(aabb);
        let lookups = &self.table.lookups;
        if lookups.is_worth_an_index(self.len()) {
            let grid = lookups.places.get_or_init(|| ShotGrid::new(centers, &self.slots));
            // A scan reads many rows in the time that it takes to find one.
            if grid.around(aabb).map(<[_]>::len).sum::<usize>() < self.len() / 32 {
                let rows = grid.around(aabb).flatten().filter_map(|&slot| self.row_of(slot, slots));
                let mut rows = Vec::from_iter(rows.filter(|&row| is_in(centers.map(|it| it[row]))));
                rows.sort_unstable();
                return rows;
            }
        }
        sift(centers, is_in).collect()
    }

    /// The rows that steer for the goal of this number, in order.
    pub(crate) fn rows_after(&self, goal: f32, slots: &Slots) -> Vec<usize> {
        let Some((first, _)) = self.layout.steering else { return Vec::new() };
        let (goals, lookups) =
            (self.table.column(first + SteerState::GOAL, 0..self.len()), &self.table.lookups);
        if !lookups.is_worth_an_index(self.len()) {
            return sift([goals], |[it]| it == goal).collect();
        }
        // Adding zero turns −0 into 0.
        let key = |goal: f32, slot: u32| u64::from((goal + 0.0).to_bits()) << 32 | u64::from(slot);
        let keys = lookups.goals.get_or_init(|| {
            let mut keys =
                Vec::from_iter(goals.iter().zip(&self.slots).map(|(&goal, &slot)| key(goal, slot)));
            keys.sort_unstable();
            keys
        });
        let keys = &keys[keys.partition_point(|&it| it < key(goal, 0))..];
        let found = keys.iter().take_while(|&&it| it <= key(goal, u32::MAX));
        let rows = found.filter_map(|&it| self.row_of(it as u32, slots));
        let mut rows = Vec::from_iter(rows.filter(|&row| goals[row] == goal));
        rows.sort_unstable();
        rows
    }

    /// Makes a change that moves no shot, and gives none a target.
    pub(crate) fn keeping_lookups(&mut self, change: impl FnOnce(&mut Self)) {
        let lookups = std::mem::take(&mut self.table.lookups);
        change(self);
        self.table.lookups = lookups;
    }
}
