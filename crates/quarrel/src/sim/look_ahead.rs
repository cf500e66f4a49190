//! The pass that finds the shots of a strip that may touch still geometry in this tick.
//!
//! A shot that is due casts one ray over many ticks of its path, wide enough to hold that path's
//! bow. It then sleeps until the tick of the first thing that the ray may touch.

use crate::colliders::{Broad, Candidates, Colliders, Paths, Reach, ShapeCast, StillFilter};
use crate::flight::{Law, Position};
use crate::geometry::{BATCH, RELATIVE_MARGIN, Ray, Touch};
use crate::math::{
    Column, Kernel, Lanes, MOST_LANES, Packed, RowSet, STRIP_ROWS, Simd, V3, prefetch,
};
use crate::shots::{Corridors, Countdown, SleepRows};

/// What each step of shortening leaves of a look. A shot looks less far after a look that was blocked,
/// and farther again after one that was clear.
const SHORTENED: [f32; 4] = [1.0, 0.35, 0.12, 0.0];
/// How much wider than the shot a look may be, over the reach.
const WIDEST: f32 = 0.02;
/// How far a shot whose path cannot be bounded may stray, over the length of its look.
const CORRIDOR: f32 = 0.06;

/// The tick that the vector pass has flown, for a strip of one kind's shots.
#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    pub paths: Paths<'a>,
    /// The parts of the coarse position, its remainder and the velocity, at the start and the end.
    pub before: &'a [Column<'a>; 9],
    pub after: &'a [Column<'a>; 9],
    pub law: &'a Law,
}

/// Columns for a batch of rays.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Looks {
    /// These two hold all batches of the strip.
    before: [Packed; 9],
    after: [Packed; 9],
    shortenings: [f32; BATCH],
    /// For how many ticks each is clear, and what its countdown becomes.
    clear: [u32; BATCH],
    countdowns: [u32; BATCH],
    /// How many ticks the ray covers.
    ticks: [f32; BATCH],
    /// The ray's origin and step, and how much wider than the shot it is.
    corridor: [[[f32; BATCH]; 3]; 2],
    slack: [f32; BATCH],
}

/// One thread's working memory, and what it has found for the strip in hand.
#[derive(Clone, Debug)]
pub(crate) struct LookAhead {
    /// The rows that may touch still geometry in this tick.
    pub near: RowSet,
    /// For each of those, its ray among all batches.
    rays: [u8; STRIP_ROWS],
    /// How many each ray covers.
    ticks: [f32; STRIP_ROWS],
    found: [Candidates; STRIP_ROWS / BATCH],
    looks: Looks,
    filter: StillFilter,
    /// For each kind.
    reaches: Vec<Reach>,
}

impl Default for LookAhead {
    fn default() -> Self {
        let (one, three) = ([0.0; BATCH], [[0.0; BATCH]; 3]);
        let looks = Looks {
            before: [[0.0; _]; 9],
            after: [[0.0; _]; 9],
            shortenings: one,
            clear: [0; _],
            countdowns: [0; _],
            ticks: one,
            corridor: [three; 2],
            slack: one,
        };
        let (near, found, filter, reaches) = Default::default();
        Self { near, rays: [0; _], ticks: [0.0; _], found, looks, filter, reaches }
    }
}

impl LookAhead {
    /// Makes room for what it learns about so many kinds.
    pub(crate) fn expect(&mut self, kinds: usize) {
        self.reaches.resize_with(kinds, Reach::default);
    }

    pub(crate) fn run(
        &mut self,
        (kind, moves): (usize, &Moves),
        sleep: SleepRows,
        (broad, colliders): (&Broad, &Colliders),
        simd: Simd,
    ) {
        let SleepRows { countdowns, corridors } = sleep;
        let is_bounded = corridors.is_empty();
        let due = if is_bounded {
            count_down(countdowns)
        } else {
            simd.run(Strayed { corridors, paths: moves.paths })
        };
        let mut are_near = [false; STRIP_ROWS];
        let mut list = [0; _];
        let list = due.list(&mut list);
        for (batch, rows) in list.chunks(BATCH).enumerate() {
            let Self { looks, filter, found, reaches, .. } = self;
            let (found, reach) = (&mut found[batch], &mut reaches[kind]);
            for (shortening, &row) in looks.shortenings.iter_mut().zip(rows) {
                *shortening = [0.0, 1.0, 2.0, 3.0]
                    [usize::from(Countdown::shortening(countdowns[usize::from(row)]))];
            }
            simd.run_up_to_eight(Aiming {
                looks,
                filter,
                moves,
                due: (due, list),
                batch,
                count: rows.len(),
                reach: reach.0,
                is_bounded,
            });
            filter.run(rows.len(), broad, colliders, simd, found);
            reach.adapt(found, rows.len());
            simd.run_up_to_eight(FallingAsleep { looks, found, count: rows.len(), is_bounded });
            self.ticks[batch * BATCH..][..BATCH].copy_from_slice(&looks.ticks);
            for (ray, row) in (0..BATCH).zip(rows.iter().map(|&row| usize::from(row))) {
                (countdowns[row], are_near[row]) =
                    (looks.countdowns[ray] as u8, looks.clear[ray] == 0);
                self.rays[row] = (batch * BATCH + ray) as u8;
            }
            for (ray, row) in
                rows.iter().map(|&row| usize::from(row)).enumerate().filter(|_| !is_bounded)
            {
                corridors[row / MOST_LANES]
                    .set(row % MOST_LANES, &looks.corridor(ray, found.entries()[ray]));
            }
        }
        self.near = RowSet::of(&are_near);
    }

    /// The slot and the part that a [near](Self::near) row's move may touch first, and a fraction of
    /// the move before which it touches no other.
    #[inline(always)]
    pub(crate) fn nearest(&self, row: usize) -> Option<(u32, u32, f32)> {
        let ray = usize::from(self.rays[row % STRIP_ROWS]);
        let (slot, part, second) = self.found[ray / BATCH].nearest(ray)?;
        Some((slot, part, second * self.ticks[ray]))
    }

    /// Sweeps the still geometry for a [near](Self::near) row's move, or for a part of it.
    #[inline(always)]
    pub(crate) fn sweep(
        &self,
        row: usize,
        level: (&Broad, &Colliders),
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        let ray = usize::from(self.rays[row]);
        let (from, part, ticks) = (cast.from, cast.to - cast.from, self.ticks[ray]);
        let on_ray = move |fraction: f64| (from + part * fraction) as f32 / ticks;
        self.found[ray / BATCH].sweep((ray % BATCH, on_ray), level, cast, best);
    }
}

/// Turns what the rays found into countdowns.
struct FallingAsleep<'a> {
    looks: &'a mut Looks,
    found: &'a Candidates,
    count: usize,
    is_bounded: bool,
}

impl Kernel for FallingAsleep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { looks, found, count, is_bounded } = self;
        let (zero, shortest) = (lanes.splat(0.0), f32::from(Countdown::SHORTEST));
        for first in (0..count.div_ceil(L::WIDTH)).map(|register| register * L::WIDTH) {
            let (entry, was) =
                (lanes.load(&found.entries()[first..]), lanes.load(&looks.shortenings[first..]));
            let clear =
                (entry.quick_min(lanes.splat(1.0)) * lanes.load(&looks.ticks[first..])).whole();
            let shortening = L::select(
                entry.above(1.0),
                (was - 1.0).quick_max(zero),
                (was + 1.0).clamped(shortest - 1.0, shortest),
            );
            // This tick is the first of those that are clear.
            let ticks = if is_bounded { (clear - 1.0).quick_max(zero) } else { zero };
            clear.store_whole(&mut looks.clear[first..]);
            (shortening * f32::from(Countdown::of(0, 1)) + ticks)
                .store_whole(&mut looks.countdowns[first..]);
        }
    }
}

/// Takes a tick off each countdown, and returns the rows that had none left.
fn count_down(countdowns: &mut [u8]) -> RowSet {
    let mut are_due = [false; STRIP_ROWS];
    countdowns.chunks(64).for_each(|line| prefetch(line.as_ptr().wrapping_add(STRIP_ROWS)));
    for (countdown, is_due) in countdowns.iter_mut().zip(&mut are_due) {
        *is_due = *countdown & Countdown::TICKS == 0;
        *countdown = countdown.wrapping_sub(1).wrapping_add(u8::from(*is_due));
    }
    RowSet::of(&are_due)
}

/// Finds the rows whose move is not all within their corridor.
struct Strayed<'a> {
    corridors: &'a [Corridors],
    paths: Paths<'a>,
}

impl Kernel for Strayed<'_> {
    type Output = RowSet;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> RowSet {
        let mut due = RowSet::default();
        for (first, live) in self.paths.registers::<L>() {
            let corridor = self.corridors[first / MOST_LANES].get(lanes, first % MOST_LANES);
            let [from, to] = self.paths.ends(lanes, first);
            due.add(first, !L::bits(corridor.holds(from) & corridor.holds(to)) & live);
        }
        due
    }
}

impl Looks {
    /// Where a coarse position is clear, by a ray that touches nothing before `entry`.
    fn corridor(&self, ray: usize, entry: f32) -> Ray {
        let [origin, step] = self.corridor.each_ref().map(|columns| V3::load(0.0, columns, ray));
        let rounding = RELATIVE_MARGIN * (origin.sum_of_sizes() + step.sum_of_sizes());
        let radius = if entry > 0.0 { self.slack[ray] * 0.999 - rounding } else { 0.0 };
        Ray { origin, step: step * entry.min(1.0), radius: radius.max(0.0) }
    }
}

/// Turns moves into rays.
struct Aiming<'a> {
    looks: &'a mut Looks,
    filter: &'a mut StillFilter,
    moves: &'a Moves<'a>,
    due: (RowSet, &'a [u8]),
    batch: usize,
    count: usize,
    reach: f32,
    /// Whether [`Law::stray`] bounds the path.
    is_bounded: bool,
}

impl Kernel for Aiming<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self {
            looks,
            filter,
            moves: Moves { paths, law, before, after },
            due: (due, list),
            batch,
            count,
            reach,
            is_bounded,
        } = self;
        if batch == 0 {
            due.pack((lanes, list), before, &mut looks.before, 0);
            due.pack((lanes, list), after, &mut looks.after, 0);
        }
        let (widest, one) = (lanes.splat(WIDEST * reach), lanes.splat(1.0));
        for first in (0..count.div_ceil(L::WIDTH)).map(|register| register * L::WIDTH) {
            let (start, velocity) = body(lanes, &looks.before, batch * BATCH + first);
            let (end, last_velocity) = body(lanes, &looks.after, batch * BATCH + first);
            let (step, kick) = (
                (end.coarse - start.coarse) + (end.remainder - start.remainder),
                last_velocity - velocity,
            );
            // Under a steady acceleration each tick's step is longer than the last by this.
            let growth = kick.scaled(law.tick.dt);
            let length = step.size();

            let (shortening, mut left) = (lanes.load(&looks.shortenings[first..]), one);
            for (step, part) in SHORTENED.into_iter().enumerate().skip(1) {
                left = L::select(shortening.below(step as f32), left, lanes.splat(part));
            }
            let by_length = lanes.splat(reach) / (length + 1e-20);
            // A ray over one tick is the move itself.
            let (mut ticks, mut bow, mut slack) = (one, lanes.splat(0.0), lanes.splat(0.0));
            if L::bits((by_length * left).below(2.0)) != L::ALL {
                let curving = growth.size();
                let by_width = (widest * 16.0 / (curving + 1e-20)).sqrt();
                ticks = by_length
                    .quick_min(by_width)
                    .quick_min(lanes.splat(f32::from(Countdown::TICKS + 1)));
                if is_bounded {
                    // This grows faster than the square of the time.
                    ticks = ticks
                        * (widest / (law.stray(velocity, kick, ticks) + 1e-20))
                            .sqrt()
                            .quick_min(one);
                }
                ticks = (ticks * left).whole().quick_max(one);
                // A parabola lies on one side of its chord, by at most a·t²/8, so the ray runs half-way.
                bow = (ticks * ticks * 0.25).whole() * 0.25;
                let stray = if is_bounded {
                    law.stray(velocity, kick, ticks)
                } else {
                    length * (ticks - 1.0) * CORRIDOR
                };
                slack = curving * bow + stray;
            }
            let start = Position { remainder: start.remainder - growth * bow, ..start };
            let step = (step + growth * ((ticks - 1.0) * 0.5)) * ticks;
            filter.set(first, start, step, slack + paths.radius, paths.layers);
            ticks.store(&mut looks.ticks[first..]);
            if !is_bounded {
                (start.coarse + start.remainder).store(&mut looks.corridor[0], first);
                step.store(&mut looks.corridor[1], first);
                slack.store(&mut looks.slack[first..]);
            }
        }
    }
}

/// The position and the velocity in [nine columns](Moves::before).
#[inline(always)]
fn body<L: Lanes>(lanes: L, columns: &[Packed; 9], first: usize) -> (Position<L>, V3<L>) {
    let (threes, first) = (columns.as_chunks::<3>().0, first);
    let (coarse, remainder) =
        (V3::load(lanes, &threes[0], first), V3::load(lanes, &threes[1], first));
    (Position { coarse, remainder }, V3::load(lanes, &threes[2], first))
}
