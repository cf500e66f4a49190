//! Ordering a tick's events, in time that grows no faster than their number.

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
}

impl EventOrder {
    pub(crate) fn reserve(&mut self, events: usize) {
        self.keys.reserve(events);
        self.buckets.reserve(2 * events + 1);
        self.sorted.reserve(events);
    }

    /// Sorts the keys of events, whose higher halves are the bits of an `f32` from 0 to 1. Those that
    /// are equal keep their order.
    pub(crate) fn sort(&mut self, keys: impl Iterator<Item = u64>) {
        let Self { keys: held, buckets, sorted } = self;
        held.clear();
        held.extend(keys);
        if held.len() <= FEW || held.is_sorted() {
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
        for next in 1..sorted.len() {
            let (held, mut place) = (sorted[next], next);
            while place > 0 && sorted[place - 1].0 > held.0 {
                sorted[place] = sorted[place - 1];
                place -= 1;
            }
            sorted[place] = held;
        }
    }

    /// The keys in order, each with its event's index.
    #[inline]
    pub(crate) fn sorted(&self) -> &[(u64, u32)] {
        &self.sorted
    }
}
