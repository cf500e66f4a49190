//! The pass that finds the shots of some strips that may touch still geometry in this tick.
//!
//! A shot that is due casts one ray over many ticks of its path, wide enough to hold that path's
//! bow. It then sleeps until the tick of the first thing that the ray may touch.

use super::block::{BLOCK_ROWS, Block};
use super::workers::Tick;
use crate::colliders::{
    Broad, Candidates, Colliders, Paths, RayParts, Reach, ShapeCast, StillFilter,
};
use crate::flight::{Law, Position};
use crate::geometry::{BATCH, RELATIVE_MARGIN, Ray, RayColumns, Touch};
use crate::math::{
    Column, Kernel, Lanes, MOST_LANES, Packed, RowSet, STRIP_ROWS, Simd, V3, filled, prefetch,
};
use crate::shots::{Corridors, Countdown, Footprint, SleepRows};

/// What each step of shortening leaves of a look. A shot looks less far after a look that was blocked,
/// and farther again after one that was clear.
const SHORTENED: [f32; 4] = [1.0, 0.35, 0.12, 0.0];
/// How much wider than the shot a look may be, over the reach.
const WIDEST: f32 = 0.02;
/// How far a shot whose path cannot be bounded may stray, over the length of its look.
const CORRIDOR: f32 = 0.06;

/// Strips whose rays may share a batch. A search costs about ten rays more than those that it has.
pub(crate) const TOGETHER: usize = 4;
const ROWS: usize = TOGETHER * STRIP_ROWS;

/// The tick that the vector pass has flown, for a strip of one kind's shots.
#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    pub paths: Paths<'a>,
    /// The parts of the coarse position, its remainder and the velocity, at the start and the end.
    pub before: &'a [Column<'a>; 9],
    pub after: &'a [Column<'a>; 9],
}

/// Columns for a batch of rays.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Looks {
    /// These two hold all batches.
    before: [Packed; 9],
    after: [Packed; 9],
    shortenings: [f32; BATCH],
    /// For how many ticks each is clear, and what its countdown becomes.
    clear: [u32; BATCH],
    countdowns: [u32; BATCH],
    /// How many ticks the ray covers.
    ticks: [f32; BATCH],
    /// Of all batches, if they are needed later. Each counts from its shot's coarse position, and its radius
    /// is what it has more than the shot.
    rays: RayColumns<STRIP_ROWS>,
}

/// One thread's working memory, and what it has found for the strips in hand. Rows count from the start of
/// their block.
#[derive(Clone, Debug)]
pub(crate) struct LookAhead {
    /// For each strip of the block, the rows whose countdown has run out.
    due: [RowSet; BLOCK_ROWS / STRIP_ROWS],
    /// The row of each ray, and how many rays there are.
    rows: [u16; STRIP_ROWS],
    count: usize,
    /// For each row: whether it may touch still geometry in this tick, and then its ray.
    are_near: [[bool; STRIP_ROWS]; TOGETHER],
    rays: [u8; ROWS],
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
        let one = [0.0; BATCH];
        let looks = Looks {
            before: [[0.0; _]; 9],
            after: [[0.0; _]; 9],
            shortenings: one,
            clear: [0; _],
            countdowns: [0; _],
            ticks: one,
            rays: RayColumns::default(),
        };
        let (due, found, filter, reaches) = Default::default();
        let (rows, are_near, rays, ticks) = ([0; _], [[false; _]; _], [0; _], [0.0; _]);
        Self { due, rows, count: 0, are_near, rays, ticks, found, looks, filter, reaches }
    }
}

impl LookAhead {
    /// Makes room for what it learns about so many kinds.
    pub(crate) fn expect(&mut self, kinds: usize) {
        self.reaches.resize_with(kinds, Reach::default);
    }

    /// Starts a block's tick.
    pub(crate) fn count_down(&mut self, sleep: &mut SleepRows) {
        if sleep.corridors.is_empty() {
            let strips = sleep.countdowns.chunks_mut(STRIP_ROWS);
            self.due.iter_mut().zip(strips).for_each(|(due, strip)| *due = count_down(strip));
        } else {
            // Each strip's flight has yet to tell.
            self.due.fill(RowSet::first(STRIP_ROWS));
        }
    }

    /// Starts on the strips from a row on, and returns how many of them have rays for one batch.
    pub(crate) fn gather_from(&mut self, row: usize) -> usize {
        self.count = 0;
        let rays = self.due[row / STRIP_ROWS..].iter().take(TOGETHER).scan(0, |rays, due| {
            *rays += due.len();
            Some(*rays)
        });
        rays.take_while(|&rays| rays <= BATCH).count().max(1)
    }

    /// Takes the moves that need a ray from the strip that starts at row `first`.
    #[inline]
    pub(crate) fn gather(&mut self, first: usize, moves: &Moves, sleep: &SleepRows, simd: Simd) {
        let due = match &sleep.corridors[..] {
            [] => self.due[first / STRIP_ROWS],
            all => simd.run(Strayed { corridors: &all[first / MOST_LANES..], paths: moves.paths }),
        };
        self.are_near[first / STRIP_ROWS % TOGETHER] = [false; _];
        simd.run_up_to_eight(Gathering { look_ahead: self, moves, due, first });
    }

    /// Casts the rays that it has gathered.
    pub(crate) fn run(&mut self, block: &mut Block, tick: &Tick) {
        let Block { rules, widest, sleep: SleepRows { countdowns, corridors }, .. } = block;
        let Self { rows, count, are_near, rays, ticks, found, looks, filter, reaches, .. } = self;
        let (is_bounded, reach) = (corridors.is_empty(), &mut reaches[rules.id.index()]);
        for ((batch, rows), found) in rows[..*count].chunks(BATCH).enumerate().zip(found) {
            let (count, rows) =
                (rows.len(), (0..BATCH).zip(rows.iter().map(|&it| usize::from(it))));
            for (ray, row) in rows.clone() {
                looks.shortenings[ray] =
                    [0.0, 1.0, 2.0, 3.0][usize::from(Countdown::shortening(countdowns[row]))];
            }
            let (law, shot) = (&rules.law, *widest);
            let penetrates = rules.def.penetration.is_some();
            let aiming = Aiming {
                looks,
                filter,
                law,
                shot,
                batch,
                count,
                reach: reach.0,
                is_bounded,
                penetrates,
            };
            tick.simd.run_up_to_eight(aiming);
            filter.run(count, tick.broad, tick.colliders, tick.simd, found);
            let wasted =
                tick.simd.run_up_to_eight(FallingAsleep { looks, found, count, is_bounded });
            reach.adapt(found, count, wasted);
            ticks[batch * BATCH..][..BATCH].copy_from_slice(&looks.ticks);
            for (ray, row) in rows.clone() {
                countdowns[row] = looks.countdowns[ray] as u8;
                are_near.as_flattened_mut()[row % ROWS] = looks.clear[ray] == 0;
                rays[row % ROWS] = (batch * BATCH + ray) as u8;
            }
            for (ray, row) in rows.filter(|_| !is_bounded) {
                corridors[row / MOST_LANES].set(
                    row % MOST_LANES,
                    &looks.corridor(batch * BATCH + ray, found.entries()[ray]),
                );
            }
        }
    }

    /// The rows that may touch still geometry in this tick, of the strip that starts at row `first`.
    #[inline]
    pub(crate) fn near(&self, first: usize) -> RowSet {
        RowSet::of(&self.are_near[first / STRIP_ROWS % TOGETHER])
    }

    /// The slot and the part that a [near](Self::near) row's move may touch first, and a fraction of
    /// the move before which it touches no other.
    #[inline(always)]
    pub(crate) fn nearest(&self, row: usize) -> Option<(u32, u32, f32)> {
        let ray = usize::from(self.rays[row % ROWS]);
        let (slot, part, second) = self.found[ray / BATCH].nearest(ray)?;
        Some((slot, part, second * self.ticks[ray]))
    }

    /// Whether a [near](Self::near) row surely starts its move clear of still geometry.
    #[inline(always)]
    pub(crate) fn starts_clear(&self, row: usize) -> bool {
        let ray = usize::from(self.rays[row % ROWS]);
        self.found[ray / BATCH].entries()[ray % BATCH] > 0.0
    }

    /// Lists those of a [near](Self::near) row whose kind penetrates, and whose widest shot has this radius.
    #[inline(always)]
    pub(crate) fn list_parts<'a>(
        &self,
        (row, radius): (usize, f64),
        colliders: &Colliders,
        parts: &'a mut RayParts,
    ) -> Option<&'a RayParts> {
        let ray = usize::from(self.rays[row % ROWS]);
        let Ray { origin, step, radius: slack } = self.looks.rays.get(0.0, ray);
        let ends = [self.looks.coarse(ray).widen() + origin.widen(), step.widen()];
        parts.list((&self.found[ray / BATCH], ray, colliders), ends, radius + f64::from(slack))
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
        let ray = usize::from(self.rays[row % ROWS]);
        let (from, part, ticks) = (cast.from, cast.to - cast.from, self.ticks[ray]);
        let on_ray = move |fraction: f64| (from + part * fraction) as f32 / ticks;
        self.found[ray / BATCH].sweep((ray % BATCH, ticks > 1.0, on_ray), level, cast, best);
    }
}

/// Packs the moves of a strip's rows that are due behind those of the strips before it.
struct Gathering<'a> {
    look_ahead: &'a mut LookAhead,
    moves: &'a Moves<'a>,
    due: RowSet,
    /// The strip's first row.
    first: usize,
}

impl Kernel for Gathering<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { look_ahead: LookAhead { rows, count, looks, .. }, moves, due, first } = self;
        let mut list = [0; _];
        let end = due.list_from(0, &mut list);
        let list = &list[..end];
        due.pack((lanes, list), moves.before, &mut looks.before, *count);
        due.pack((lanes, list), moves.after, &mut looks.after, *count);
        for (in_block, &row) in rows[*count..].iter_mut().zip(list) {
            *in_block = first as u16 + u16::from(row);
        }
        *count += list.len();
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
    /// How many looks of full length, and of several ticks, were blocked in the first.
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u32 {
        let (Self { looks, found, count, is_bounded }, mut wasted) = (self, 0);
        let (zero, shortest) = (lanes.splat(0.0), f32::from(Countdown::SHORTEST));
        for (first, live) in filled::<L>(count) {
            let (entry, was) =
                (lanes.load(&found.entries()[first..]), lanes.load(&looks.shortenings[first..]));
            let looked = lanes.load(&looks.ticks[first..]);
            let clear = (entry.quick_min(lanes.splat(1.0)) * looked).whole();
            let is_wasted = was.below(1.0) & looked.above(1.0) & clear.below(1.0);
            wasted += (L::bits(is_wasted) & live).count_ones();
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
        wasted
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
    #[inline(always)]
    fn coarse(&self, ray: usize) -> V3<f32> {
        V3::at(&self.before.as_chunks().0[0], ray)
    }

    /// Where a coarse position is clear, by a ray that touches nothing before `entry`.
    fn corridor(&self, ray: usize, entry: f32) -> Ray {
        let Ray { origin, step, radius: slack } = self.rays.get(0.0, ray);
        let origin = origin + self.coarse(ray);
        let rounding = RELATIVE_MARGIN * (origin.sum_of_sizes() + step.sum_of_sizes());
        let radius = if entry > 0.0 { slack * 0.999 - rounding } else { 0.0 };
        Ray { origin, step: step * entry.min(1.0), radius: radius.max(0.0) }
    }
}

/// Turns moves into rays.
struct Aiming<'a> {
    looks: &'a mut Looks,
    filter: &'a mut StillFilter,
    law: &'a Law,
    shot: Footprint,
    batch: usize,
    count: usize,
    reach: f32,
    /// Whether [`Law::stray`] bounds the path.
    is_bounded: bool,
    /// Whether the ray must also hold the rest of a tick in which the shot goes through something.
    penetrates: bool,
}

impl Kernel for Aiming<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { looks, filter, law, shot, batch, count, reach, is_bounded, penetrates } = self;
        let (widest, one) = (lanes.splat(WIDEST * reach), lanes.splat(1.0));
        for (first, _) in filled::<L>(count) {
            let (start, velocity) = body(lanes, &looks.before, batch * BATCH + first);
            let (end, last_velocity) = body(lanes, &looks.after, batch * BATCH + first);
            let (step, kick) = (end.since(start), last_velocity - velocity);
            // Under a steady acceleration each tick's step is longer than the last by this.
            let growth = kick.scaled(law.tick.dt);
            let length = step.size();

            let (shortening, mut left) = (lanes.load(&looks.shortenings[first..]), one);
            for (step, part) in SHORTENED.into_iter().enumerate().skip(1) {
                left = L::select(shortening.below(step as f32), left, lanes.splat(part));
            }
            let by_length = lanes.splat(reach) / (length + 1e-20);
            if penetrates {
                // A wall's far side may lie in the next tick.
                left = left.quick_max((by_length.recip() * 2.01).quick_min(one));
            }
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
            if penetrates {
                // It goes on along its velocity, and falls anew. Neither takes it farther aside than this.
                slack = slack + growth.cross(step).size() / (length + 1e-20) + length * 1e-5 + 1e-4;
            }
            let start = Position { remainder: start.remainder - growth * bow, ..start };
            let step = (step + growth * ((ticks - 1.0) * 0.5)) * ticks;
            filter.set(first, start, step, slack + shot.radius as f32, shot.hits);
            ticks.store(&mut looks.ticks[first..]);
            if !is_bounded || penetrates {
                let ray = Ray { origin: start.remainder, step, radius: slack };
                looks.rays.set(batch * BATCH + first, &ray);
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
