//! A few hundred bytes from which a replay can tell which of a million shots has diverged.
//!
//! Each shot has a print, and belongs to a few cells. A cell holds the sum of its prints, and the sum
//! of each times its shot's key. If just one shot of a cell differs, the second sum is off by its key
//! times what the first is off by. Cells hold a half, a quarter, an eighth and so on of the shots, so
//! however many differ, some cell is likely to hold just one: L0 sampling (Frahling, Indyk and
//! Sohler, 2005).

use crate::codec::stored;
use crate::defs::{Event, Handle, ShotId};
use crate::limits;
use crate::math::mix;
use crate::sim::Simulation;

/// Up to so many shots have a cell each.
const OWN_CELLS: usize = 16;
/// How often the halving is repeated. Each fails to single out a shot about three times in ten.
const TRIALS: u32 = 4;

#[derive(Debug)]
pub(crate) struct Sketch {
    slots: usize,
    /// Which events a call drops depends on how many ticks it runs, so then none counts.
    has_events: bool,
    cells: Vec<[u32; 2]>,
}

stored! { struct Sketch { slots, has_events, cells } }

impl Sketch {
    pub(crate) fn of(sim: &Simulation) -> Self {
        let has_events = sim.output.dropped_events == 0;
        let mut sketch = Self { slots: sim.state.slots.count(), has_events, cells: Vec::new() };
        sketch.cells = sketch.sums(sim);
        sketch
    }

    /// The id and the tag of a shot that is not as it was in the sketched world.
    pub(crate) fn differing_shot(&self, sim: &Simulation) -> Option<(ShotId, u64)> {
        let (sums, slots) = (self.sums(sim), &sim.state.slots);
        let slot = (0..self.slots.min(limits::SHOTS).max(slots.count()) as u32).find(|&slot| {
            self.cells_of(slot).any(|cell| {
                let theirs = self.cells.get(cell).unwrap_or(&sums[cell]);
                let [plain, keyed] = [0, 1].map(|sum| theirs[sum].wrapping_sub(sums[cell][sum]));
                plain != 0 && plain.wrapping_mul(key(slot)) == keyed
            })
        })?;
        // It may have ended in this tick, or exist only in the other world.
        Some(match latest_events(sim).find(|event| event.shot().0.slot() == slot) {
            Some(event) => (event.shot(), event.tag()),
            None if (slot as usize) < slots.count() => slots.id_and_tag(slot),
            None => (ShotId(Handle::new(slot, 1)), 0),
        })
    }

    fn own_cells(&self) -> usize {
        self.slots.clamp(1, OWN_CELLS)
    }

    fn halvings(&self) -> usize {
        if self.slots > OWN_CELLS { self.slots.min(limits::SHOTS).ilog2() as usize + 1 } else { 0 }
    }

    fn cells_of(&self, slot: u32) -> impl Iterator<Item = usize> {
        let (own, halvings, coins) = (self.own_cells(), self.halvings(), mix(!u64::from(slot)));
        let halved = (0..if halvings > 0 { TRIALS } else { 0 }).map(move |trial| {
            let heads = coins.rotate_right(trial * u64::BITS / TRIALS).trailing_zeros() as usize;
            own + trial as usize * halvings + heads.min(halvings - 1)
        });
        [slot as usize % own].into_iter().chain(halved)
    }

    fn sums(&self, sim: &Simulation) -> Vec<[u32; 2]> {
        let mut cells = vec![[0u32; 2]; self.own_cells() + TRIALS as usize * self.halvings()];
        let mut add = |slot: u32, hash: u64| {
            let print = mix(hash) as u32;
            let keyed = print.wrapping_mul(key(slot));
            self.cells_of(slot).for_each(|cell| {
                cells[cell] =
                    [cells[cell][0].wrapping_add(print), cells[cell][1].wrapping_add(keyed)];
            });
        };
        for group in &sim.state.groups {
            for (row, &slot) in group.slots.iter().enumerate() {
                let (id, tag) = sim.state.slots.id_and_tag(slot);
                let seed = mix(id.to_bits() ^ mix(tag ^ mix(group.rules.id.to_bits())));
                // Whether a kind has a column of delays is no fact about this shot.
                let columns = 0..group.layout.delay.unwrap_or(group.layout.width);
                let values = columns.map(|column| group.table.column(column, row..row + 1)[0]);
                add(slot, values.fold(seed, |hash, value| mix(hash ^ u64::from(value.to_bits()))));
            }
        }
        for event in latest_events(sim).filter(|_| self.has_events) {
            add(event.shot().0.slot(), event.hash());
        }
        cells
    }
}

fn key(slot: u32) -> u32 {
    mix(u64::from(slot) + 1) as u32
}

fn latest_events(sim: &Simulation) -> impl Iterator<Item = &Event> {
    sim.output.events.iter().rev().take_while(|event| event.tick() + 1 == sim.state.tick)
}
