//! The vector pass that steers a strip of shots, before the one that flies them.

use std::ops::Range;

use super::block::{Block, Rows, first_columns};
use super::kernel::Saved;
use super::workers::Tick;
use crate::colliders::LaneSamples;
use crate::flight::Body;
use crate::math::{Kernel, Lanes, MOST_LANES, RowSet, STRIP_ROWS, Simd, StripColumn};
use crate::shots::{Cells, CellsMut, LIFE, PLAIN_WIDTH, VELOCITY, read_steering, write_steering};
use crate::steer::{Pilot, SimpleHoming, SteerState};

/// Working memory of the pass.
#[derive(Clone, Debug, Default)]
pub(crate) struct SteerPass {
    /// For each row, its goal's row among the target samples, and the way to that goal.
    goals: StripColumn<u32>,
    offsets: [StripColumn; 3],
    target_samples: LaneSamples,
}

impl SteerPass {
    /// Steers the shots, and marks for the scalar path those for which something is due.
    pub(crate) fn steer(&mut self, block: &mut Block, rows: Range<usize>, tick: &Tick) {
        let rules = block.rules;
        let Some(pilot) = &rules.pilot else { return };
        if block.is_resting || Pilot::is_frozen(&rules.law) {
            return;
        }
        let (mut left, target_samples) = (RowSet::first(rows.len()), &tick.broad.target_samples);
        let follows_flight = block.layout.steering.is_some_and(|(first, _)| first == PLAIN_WIDTH);
        if let Some(homing) = pilot.simple.filter(|_| follows_flight && !target_samples.is_empty())
        {
            let homing = homing.among(target_samples.fastest * rules.law.dt as f32);
            left =
                tick.simd.run(SimplePass { memory: self, block, homing, rows: rows.clone(), tick });
        }
        // The rows that do not fill a register go through the same code at one lane.
        for simd in [tick.simd, Simd::Scalar] {
            if !left.is_empty() {
                let own = &mut self.target_samples;
                left = simd.run(Pass { own, block, pilot, rows: rows.clone(), left, tick });
            }
        }
    }
}

/// Three short loops, which a CPU overlaps better than one long one.
struct SimplePass<'p, 'a> {
    memory: &'p mut SteerPass,
    block: &'p mut Block<'a>,
    homing: SimpleHoming,
    rows: Range<usize>,
    tick: &'p Tick<'p>,
}

impl Kernel for SimplePass<'_, '_> {
    /// The rows that it has left alone.
    type Output = RowSet;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> RowSet {
        match self.tick.colliders.is_flat {
            _ if const { L::WIDTH == 1 } => RowSet::first(self.rows.len()),
            true => self.steer::<L, true>(lanes),
            false => self.steer::<L, false>(lanes),
        }
    }
}

impl SimplePass<'_, '_> {
    #[inline(always)]
    fn steer<L: Lanes, const FLAT: bool>(self, lanes: L) -> RowSet {
        const WIDTH: usize = PLAIN_WIDTH + SteerState::DUE;
        let Self { memory: SteerPass { goals, offsets, .. }, block, homing, rows, tick } = self;
        let (length, zero) = (rows.len().min(STRIP_ROWS) / L::WIDTH * L::WIDTH, lanes.splat(0.0));
        let firsts = (0..length / L::WIDTH).map(|register| register * L::WIDTH);
        let mut left = RowSet::first(rows.len()).without(RowSet::first(length));
        if let Some(column) = block.layout.delay {
            for first in firsts.clone() {
                let delay = lanes.load(&block.columns[column][rows.start + first..]);
                left.add(first, if L::bits(delay.above(0.0)) == 0 { 0 } else { L::ALL });
            }
        }
        let mut columns = first_columns::<WIDTH>(&mut block.columns, rows.start, length);
        for first in firsts.clone() {
            let goal =
                Rows { columns: &mut columns, first, lanes }.get(PLAIN_WIDTH + SteerState::GOAL);
            if L::bits(goal.below(0.5)) != 0 {
                left.add(first, L::ALL);
            }
            goal.quick_max(zero).store_whole(&mut goals.0[first..]);
        }
        let target_samples = tick.broad.target_samples.table();
        for first in firsts.clone() {
            let rows = Rows { columns: &mut columns, first, lanes };
            let seen = target_samples.gather(lanes, &goals.0[first..], FLAT, false);
            let offset = seen.offset_from(rows.position(), FLAT).flushed();
            Saved::new(&mut offsets[..], first, lanes).set3(0, offset);
        }
        for first in firsts {
            let mut rows = Rows { columns: &mut columns, first, lanes };
            rows.prefetch(PLAIN_WIDTH..WIDTH);
            if left.has(first) {
                continue;
            }
            let mut steering = read_steering((PLAIN_WIDTH, SteerState::DUE), &rows);
            let offset = Saved::new(&offsets[..], first, lanes).get3(0);
            match homing.steer(rows.get3(VELOCITY), &mut steering, offset, FLAT) {
                Some(velocity) => {
                    rows.set3(VELOCITY, velocity);
                    write_chase(PLAIN_WIDTH, &steering, &mut rows);
                }
                None => left.add(first, L::ALL),
            }
        }
        left
    }
}

struct Pass<'p, 'a> {
    own: &'p mut LaneSamples,
    block: &'p mut Block<'a>,
    pilot: &'p Pilot,
    rows: Range<usize>,
    /// The rows still to steer: whole registers, and those after the last.
    left: RowSet,
    tick: &'p Tick<'p>,
}

impl Kernel for Pass<'_, '_> {
    /// The rows that are still left.
    type Output = RowSet;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> RowSet {
        if self.pilot.only_homes() {
            self.steer::<L, true>(lanes)
        } else {
            self.steer::<L, false>(lanes)
        }
    }
}

impl Pass<'_, '_> {
    #[inline(always)]
    fn steer<L: Lanes, const ONLY_HOMES: bool>(self, lanes: L) -> RowSet {
        let Self { own, block, pilot, rows: range, left, tick } = self;
        let Block { rules, layout, columns, cold, .. } = block;
        let (law, layout, orders) = (&rules.law, **layout, cold.orders());
        let Some((first, width)) = layout.steering else { return RowSet::default() };
        let width = if ONLY_HOMES { SteerState::HOMING_WIDTH } else { width };
        let (shared, mut goals) = (&tick.broad.target_samples, [0; MOST_LANES]);
        let length = range.len() / L::WIDTH * L::WIDTH;
        let (fields, spare) = (tick.context(rules).fields(), &mut Default::default());
        for row in (0..length).step_by(L::WIDTH).filter(|&row| left.has(row)) {
            let mut rows = Rows { columns, first: range.start + row, lanes };
            let mut body: Body<L> = layout.read::<L, ONLY_HOMES>(&rows);
            let mut steering = read_steering((first, width), &rows);
            // Points are not in the shared table, and few shots are not worth making one for.
            let table = if shared.is_empty() || L::bits(steering.goal.below(0.0)) != 0 {
                for (lane, orders) in orders[rows.first..][..L::WIDTH].iter().enumerate() {
                    own.set(lane, orders.track.target_sample(tick.colliders, tick.number));
                    goals[lane] = lane as u32;
                }
                own.table()
            } else {
                steering.goal.store_whole(&mut goals);
                shared.table()
            };
            let delay = match layout.delay {
                Some(column) => rows.get(column),
                None => lanes.splat(0.0),
            };
            let mut local = None;
            if !ONLY_HOMES && let Some(fields) = &fields {
                local = Some(fields.local(&body, spare));
            }
            pilot.steer::<L, ONLY_HOMES>(
                (law, local.as_ref()),
                (&mut body, &mut steering),
                (table, &goals),
                delay,
            );

            if ONLY_HOMES {
                rows.set3(VELOCITY, body.velocity);
                write_chase(first, &steering, &mut rows);
            } else {
                layout.write::<L, false>(&body, &mut rows);
                write_steering((first, width), &steering, &mut rows);
            }
            let is_due = steering.due.above(0.0);
            if L::bits(is_due) != 0 {
                let life = rows.get(LIFE);
                rows.set(LIFE, L::select(is_due, -life.abs(), life));
                rows.set(first + SteerState::DUE, steering.due);
            }
        }
        left.without(RowSet::first(length))
    }
}

/// Stores what lone homing changes of a steering state whose columns start at `first`.
#[inline(always)]
fn write_chase<L: Lanes>(first: usize, steering: &SteerState<L>, rows: &mut Rows<L>) {
    rows.set(first + SteerState::CLOCK, steering.clock);
    rows.set(first + SteerState::LATCH, steering.latch);
}
