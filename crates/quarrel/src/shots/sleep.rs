//! Which of a kind's flying shots are known to be clear of still geometry, and so skip it.
//!
//! It is a cache. A snapshot copies it only so that a rollback costs no more than the first run.

use arrayvec::ArrayVec;

use crate::geometry::{Aabb, Ray, RayColumns};
use crate::math::{MOST_LANES, V3};

/// For how many more ticks a shot is clear, and how short its next look ahead will be. Zero is
/// right for any shot, at any time.
pub(crate) struct Countdown;

impl Countdown {
    /// The bits of the ticks. The two above them count the steps by which the look is shortened.
    pub(crate) const TICKS: u8 = 63;
    pub(crate) const SHORTEST: u8 = 3;

    #[inline(always)]
    pub(crate) fn of(ticks: u8, shortening: u8) -> u8 {
        shortening << 6 | ticks
    }

    #[inline(always)]
    pub(crate) fn shortening(countdown: u8) -> u8 {
        countdown >> 6
    }
}

/// For some rows, a volume in which a shot's centre is clear. That is true of any shot of the kind,
/// so it need not move with its shot.
pub(crate) type Corridors = RayColumns<MOST_LANES>;

/// Metres: past every shot.
const BEYOND: f32 = 1e12;

/// A few boxes round what has changed since the last tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits(ArrayVec<Aabb, 8>);

impl Edits {
    /// In 2D a box holds all that lies over it or under it.
    pub(crate) fn seen(mut aabb: Aabb, is_flat: bool) -> Aabb {
        if is_flat {
            (aabb.low.z, aabb.high.z) = (-BEYOND, BEYOND);
        }
        aabb
    }

    pub(crate) fn add(&mut self, aabb: Aabb, is_flat: bool) {
        let aabb = Self::seen(aabb, is_flat);
        // Once there is no room, it joins the box that this adds least to.
        let growth =
            |held: &Aabb| held.joined(aabb).size().sum_of_sizes() - held.size().sum_of_sizes();
        if self.0.try_push(aabb).is_err()
            && let Some(held) = self.0.iter_mut().min_by(|a, b| growth(a).total_cmp(&growth(b)))
        {
            *held = held.joined(aabb);
        }
    }

    pub(crate) fn everywhere() -> Self {
        Self([Aabb { low: V3::splat(-BEYOND), high: V3::splat(BEYOND) }].into_iter().collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Aabb> + Clone {
        self.0.iter().copied()
    }

    /// Whether any is within `distance` of a move between two coarse positions.
    #[inline]
    pub(crate) fn are_near(&self, from: V3<f32>, to: V3<f32>, distance: f32) -> bool {
        let path = Aabb::of_path(from, to, distance);
        self.0.iter().any(|aabb| path.overlaps(aabb))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sleep {
    /// For the first of the awake rows. Those past its end are zero.
    countdowns: Vec<u8>,
    /// For a kind whose path cannot be bounded ahead, in place of the countdowns' ticks.
    corridors: Vec<Corridors>,
}

impl Clone for Sleep {
    fn clone(&self) -> Self {
        Self { countdowns: self.countdowns.clone(), corridors: self.corridors.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.countdowns.clone_from(&other.countdowns);
        self.corridors.clone_from(&other.corridors);
    }
}

impl Sleep {
    /// Makes it cover so many awake rows, and reserves `room`.
    #[inline]
    pub(crate) fn cover(&mut self, rows: usize, room: usize, has_corridors: bool) {
        self.countdowns.reserve_exact(room - self.countdowns.len());
        self.countdowns.resize(rows, 0);
        if has_corridors {
            self.corridors
                .reserve_exact(room.div_ceil(MOST_LANES).saturating_sub(self.corridors.len()));
            self.corridors.resize_with(rows.div_ceil(MOST_LANES), Corridors::default);
        }
    }

    #[inline]
    pub(crate) fn is_kept(&self) -> bool {
        !self.countdowns.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.countdowns.clear();
        self.corridors.clear();
    }

    /// For a shot that has left the path that it was on.
    #[inline]
    pub(crate) fn wake(&mut self, row: usize) {
        SleepRows { countdowns: &mut self.countdowns, corridors: &mut [] }.wake(row);
    }

    /// For a change to the flight of all. It may come in every tick, as with gusts, so they look
    /// only a little ahead until it does not.
    pub(crate) fn wake_all(&mut self) {
        self.countdowns.fill(Countdown::of(0, Countdown::SHORTEST));
    }

    /// Wakes the shots of this radius that may come to an edit. `flight` gives a row's position, and
    /// how far from that it can get in so many ticks.
    pub(crate) fn wake_near(
        &mut self,
        edits: &Edits,
        radius: f32,
        flight: impl Fn(usize, f32) -> (V3<f32>, f32),
    ) {
        for (row, countdown) in self.countdowns.iter_mut().enumerate() {
            let (position, travel) = flight(row, f32::from(*countdown & Countdown::TICKS));
            if edits.are_near(position, position, radius + travel) {
                *countdown &= !Countdown::TICKS;
            }
        }
        for corridors in &mut self.corridors {
            for lane in 0..MOST_LANES {
                let Ray { origin, step, radius: slack } = corridors.get(0.0, lane).padded();
                if edits.are_near(origin, origin + step, radius + slack) {
                    corridors.radius[lane] = 0.0;
                }
            }
        }
    }

    /// Must follow an awake shot that changes rows.
    #[inline]
    pub(crate) fn copy(&mut self, from: usize, to: usize) {
        let moved = self.countdowns.get(from).copied().unwrap_or(0);
        if let Some(countdown) = self.countdowns.get_mut(to) {
            *countdown = moved;
        }
    }

    /// Must follow a fall in the number of awake rows.
    #[inline]
    pub(crate) fn truncate(&mut self, awake: usize) {
        self.countdowns.truncate(awake);
    }

    pub(crate) fn rows_mut(&mut self) -> SleepRows<'_> {
        SleepRows { countdowns: &mut self.countdowns, corridors: &mut self.corridors }
    }
}

/// A run of awake rows that starts at a multiple of [`MOST_LANES`], or none.
#[derive(Default)]
pub(crate) struct SleepRows<'a> {
    pub countdowns: &'a mut [u8],
    pub corridors: &'a mut [Corridors],
}

impl SleepRows<'_> {
    pub(crate) fn split_off(&mut self, rows: usize) -> Self {
        Self {
            countdowns: self.countdowns.split_off_mut(..rows).unwrap_or_default(),
            corridors: self
                .corridors
                .split_off_mut(..rows.div_ceil(MOST_LANES))
                .unwrap_or_default(),
        }
    }

    /// For a shot that has passed what cut its last look short.
    #[inline]
    pub(crate) fn look_far(&mut self, row: usize) {
        if let Some(countdown) = self.countdowns.get_mut(row) {
            *countdown = 0;
        }
    }

    /// See [`Sleep::wake`].
    #[inline]
    pub(crate) fn wake(&mut self, row: usize) {
        if let Some(countdown) = self.countdowns.get_mut(row) {
            *countdown &= !Countdown::TICKS;
        }
    }
}
