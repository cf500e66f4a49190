//! Ordering a tick's events, in time that grows no faster than their number.

use std::hint::select_unpredictable;

/// With fewer, comparing is quicker.
const FEW: usize = 24;

/// Working memory of the sort.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventOrder {
    /// For each event, the bits of its fraction of the tick, and then its shot's slot.
    keys: Vec<u64>,
    /// Where the next event of each bucket goes.
    buckets: Vec<u32>,
    /// Keys, each with its event's index.
    sorted: Vec<(u64, u32)>,
    is_as_pushed: bool,
}

impl EventOrder {
    pub(crate) fn reserve(&mut self, events: usize) {
        self.keys.reserve(events);
        self.buckets.reserve(2 * events + 1);
        self.sorted.reserve(events);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.keys.clear();
    }

    /// Adds the key of the next event. Its higher half is the bits of an `f32` from 0 to 1.
    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64) {
        self.keys.push(key);
    }

    /// Keys that are equal keep their order.
    pub(crate) fn sort(&mut self) {
        let Self { keys: held, buckets, sorted, is_as_pushed } = self;
        *is_as_pushed = held.is_sorted();
        if *is_as_pushed {
            return;
        } else if held.len() <= FEW {
            sorted.clear();
            sorted.extend(held.iter().copied().zip(0..));
            return sorted.sort_unstable();
        }
        // Hits are spread over the tick, so counting them into buckets of time nearly sorts them.
        let count = held.len().next_power_of_two().min(1 << 22);
        // From 1 to 2 the bits of an `f32` rise evenly with it.
        let (one, shift) = (1.0_f32.to_bits(), f32::MANTISSA_DIGITS - 1 - count.ilog2());
        let bucket = |key: u64| {
            (((f32::from_bits((key >> 32) as u32) + 1.0).to_bits() - one) >> shift) as usize
        };
        buckets.clear();
        buckets.resize(count + 1, 0);
        held.iter().for_each(|&key| buckets[bucket(key)] += 1);
        let (mut start, mut fullest) = (0, 0);
        for bucket in buckets.iter_mut() {
            fullest = fullest.max(*bucket);
            start += std::mem::replace(bucket, start);
        }
        sorted.resize(held.len(), (0, 0));
        for (&key, index) in held.iter().zip(0..) {
            let place = &mut buckets[bucket(key)];
            sorted[*place as usize] = (key, index);
            *place += 1;
        }
        // Many may end at one moment, as those of one lifetime do.
        if fullest as usize > FEW {
            let mut start = 0;
            for end in buckets.iter().map(|&end| end as usize) {
                if end - start > FEW {
                    sorted[start..end].sort_unstable();
                }
                start = end;
            }
        }
        // Most buckets hold one or two. Exchanges with no branch spare the last loop its wrong guesses.
        for _ in 0..2 {
            let mut greatest = sorted[0];
            for place in 1..sorted.len() {
                let (next, is_earlier) = (sorted[place], sorted[place].0 < greatest.0);
                let choose = |a: (u64, u32), b: (u64, u32)| {
                    (
                        select_unpredictable(is_earlier, a.0, b.0),
                        select_unpredictable(is_earlier, a.1, b.1),
                    )
                };
                (sorted[place - 1], greatest) = (choose(next, greatest), choose(greatest, next));
            }
            sorted[held.len() - 1] = greatest;
        }
        for next in 1..sorted.len() {
            let (held, mut place) = (sorted[next], next);
            while place > 0 && sorted[place - 1].0 > held.0 {
                sorted[place] = sorted[place - 1];
                place -= 1;
            }
            sorted[place] = held;
        }
    }

    /// Whether the sort found nothing to change.
    #[inline]
    pub(crate) fn is_as_pushed(&self) -> bool {
        self.is_as_pushed
    }

    /// The key at a place in the order, and its event's index.
    #[inline(always)]
    pub(crate) fn at(&self, place: usize) -> Option<(u64, usize)> {
        if self.is_as_pushed {
            return self.keys.get(place).map(|&key| (key, place));
        }
        self.sorted.get(place).map(|&(key, index)| (key, index as usize))
    }
}
