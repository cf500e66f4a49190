//! The columns of bullets that run scripts, and the ticks in which those only coast.

use super::layout::{Cells, CellsMut};
use super::rules::KindRules;
use super::scalar::ScalarShot;
use crate::math::{Lanes, V3, greater, lesser, mark_cold};
use crate::script::{Cue, FRAME_RATE, Lineage, Runner, Stint, Surroundings, velocity_on};

/// Counted from the first. They are all zero for a shot with no script.
const CLOCK: usize = 0;
const WAKE: usize = 1;
const UNTIL: usize = 2;
const LAST: usize = 3;
/// Three for each part of the motion.
const PARTS: usize = 6;
/// 1 if the last two of those are not all zero.
const HAS_EXTRA: usize = 18;
const AXES: usize = 19;
pub(crate) const CUE_WIDTH: usize = 25;
/// Where [`coast`] finds the shot's velocity.
const VELOCITY: usize = CUE_WIDTH;

/// With fewer frames in a tick, a clock might not move.
const FROZEN_BELOW: f32 = 1e-4;

impl KindRules {
    /// A script's frames in a tick, unless its time stands still.
    #[inline]
    pub(crate) fn frames(&self) -> Option<f32> {
        Some((FRAME_RATE * self.law.dt * self.law.time_scale) as f32)
            .filter(|&it| it >= FROZEN_BELOW)
    }
}

#[inline]
pub(crate) fn read_cue(first: usize, cells: &impl Cells<f32>) -> Cue {
    Cue {
        clock: cells.get(first + CLOCK),
        until: cells.get(first + UNTIL),
        last: cells.get3(first + LAST),
    }
}

/// Moves a runner's cue into its columns, and sets all others but the axes, which never change.
#[inline]
pub(crate) fn update_cues(
    first: usize,
    runner: &mut Runner,
    cells: &mut impl CellsMut<f32>,
) -> [V3<f32>; 2] {
    let (ramps, Cue { clock, until, last }) = (runner.ramps(), std::mem::take(&mut runner.cue));
    let has_extra = ramps.parts[2..] != [[0.0; 3]; 2];
    cells.set3(first + CLOCK, V3::new(clock, ramps.wake, until));
    cells.set3(first + LAST, last);
    for (index, part) in ramps.parts.into_iter().enumerate() {
        cells.set3(first + PARTS + 3 * index, V3::from_array(part));
    }
    cells.set(first + HAS_EXTRA, f32::from(has_extra));
    ramps.axes
}

/// The same for a new row.
#[inline]
pub(crate) fn write_cues(
    first: usize,
    runner: Option<&mut Runner>,
    cells: &mut impl CellsMut<f32>,
) {
    let Some(runner) = runner else {
        return (first..first + CUE_WIDTH).for_each(|column| cells.set(column, 0.0));
    };
    let [right, down] = update_cues(first, runner, cells);
    cells.set3(first + AXES, right);
    cells.set3(first + AXES + 3, down);
}

/// Takes bullets through a tick of so many frames, but for those whose runners must be looked at.
/// Returns the bits of those, and of the ones whose velocity it has set. `cells` are the columns
/// above, and then the velocity.
#[inline(always)]
pub(crate) fn coast<L: Lanes>(cells: &mut (impl Cells<L> + CellsMut<L>), frames: f32) -> [u32; 2] {
    let (clock, wake, until) = (cells.get(CLOCK), cells.get(WAKE), cells.get(UNTIL));
    let (next, has_script, mut is_driven) = (clock + frames, wake.above(0.0), until.above(0.0));
    let mut is_due = has_script & wake.lt(next);
    if L::bits(is_driven) != 0 {
        let (velocity, last) = (cells.get3(VELOCITY), cells.get3(LAST));
        is_due = is_due | is_driven & (velocity - last).sum_of_sizes().above(0.0);
        is_driven = is_driven & !is_due;
        cells.set(UNTIL, L::select(is_driven & until.le(clock + 1.0), clock.splat(0.0), until));
    }
    cells.set(CLOCK, L::select(has_script & !is_due, next, clock));
    // All else is done with by now, which leaves the registers to the velocity.
    let bits @ [_, driven] = [L::bits(is_due), L::bits(is_driven)];
    if driven != 0 {
        let mean = mean_velocity(cells, [clock, next], is_driven);
        if driven == L::ALL {
            cells.set3(VELOCITY, mean);
            cells.set3(LAST, mean);
        } else {
            cells.set3(VELOCITY, V3::select(is_driven, mean, cells.get3(VELOCITY)));
            cells.set3(LAST, V3::select(is_driven, mean, cells.get3(LAST)));
        }
    }
    bits
}

/// Over the frames between two times, for the lanes that are wanted.
#[inline(always)]
fn mean_velocity<L: Lanes>(cells: &impl Cells<L>, [from, to]: [L; 2], wanted: L::Mask) -> V3<L> {
    let (zero, mut frame) = (from.splat(0.0), from.whole());
    // A single frame has a share of exactly 1, so the loop would give the same bits.
    if L::bits(wanted & (frame + 1.0).lt(to)) == 0 {
        return velocity_in(cells, frame).flushed();
    }
    mark_cold();
    let (whole, mut sum) = ((to - from).max(zero.splat(1e-20)), V3::splat(zero));
    while L::bits(wanted & frame.lt(to)) != 0 {
        let share = ((frame + 1.0).min(to) - frame.max(from)).max(zero) / whole;
        (sum, frame) = (sum + velocity_in(cells, frame) * share, frame + 1.0);
    }
    sum.flushed()
}

#[inline(always)]
fn velocity_in<L: Lanes>(cells: &impl Cells<L>, frame: L) -> V3<L> {
    let (turn, mut extra) = (cells.get3(PARTS), [frame.splat(0.0); 2]);
    if L::bits(cells.get(HAS_EXTRA).above(0.0)) != 0 {
        extra = [part_at(cells, 2, frame), part_at(cells, 3, frame)];
    }
    // Neither is −0.
    let turns = turn.x + turn.y * frame.quick_min(turn.z);
    velocity_on([cells.get3(AXES), cells.get3(AXES + 3)], turns, part_at(cells, 1, frame), extra)
}

#[inline(always)]
fn part_at<L: Lanes>(cells: &impl Cells<L>, index: usize, frame: L) -> L {
    let V3 { x: last, y: slope, z: end } = cells.get3(PARTS + 3 * index);
    last - slope * (end - frame.quick_min(end))
}

/// What a script reads and changes of its shot.
#[derive(Clone, Copy)]
pub(crate) struct Bullet {
    pub position: crate::math::Vector,
    pub velocity: V3<f32>,
    pub life: f32,
    pub delay: f32,
}

impl Bullet {
    /// A tick in which its runner must be looked at. To vanish is to have no life left.
    #[inline]
    pub(crate) fn run(
        &mut self,
        runner: &mut Runner,
        (rules, frames): (&KindRules, f32),
        lineage: &dyn Fn() -> Lineage,
        world: &mut Surroundings,
    ) {
        let (Self { position, delay, .. }, law) = (*self, &rules.law);
        let (unborn, frames_a_tick) = (f64::from(delay) * law.time_scale, FRAME_RATE * law.dt);
        let life = greater(f64::from(self.life) - unborn, 0.0) * frames_a_tick;
        let stint = Stint { position, delay, frames, life, lineage };
        if let Some(lived) = runner.run(&mut self.velocity, &stint, world) {
            let life =
                lesser((unborn + lived / frames_a_tick) as f32, lesser(self.life, law.tick.ticks));
            self.life = greater(life, f32::MIN_POSITIVE);
        }
    }
}

impl Cells<f32> for [f32; VELOCITY + 3] {
    fn get(&self, column: usize) -> f32 {
        self[column]
    }
}

impl CellsMut<f32> for [f32; VELOCITY + 3] {
    fn set(&mut self, column: usize, value: f32) {
        self[column] = value;
    }
}

impl ScalarShot {
    /// What a world does for the script of a flying shot, before each tick.
    #[inline]
    pub(crate) fn follow_script(&mut self, rules: &KindRules, tag: u64, world: &mut Surroundings) {
        let Some((runner, frames)) = self.script.as_deref_mut().zip(rules.frames()) else { return };
        if !runner.is_new() {
            let mut cells = [0.0; VELOCITY + 3];
            write_cues(0, Some(runner), &mut cells);
            cells.set3(VELOCITY, self.body.velocity);
            let [due, _] = coast(&mut cells, frames);
            (runner.cue, self.body.velocity) = (read_cue(0, &cells), cells.get3(VELOCITY));
            if due == 0 {
                return;
            }
        }
        let (position, velocity) = (self.body.position.get(), self.body.velocity);
        let mut bullet = Bullet { position, velocity, life: self.life, delay: self.delay };
        let lineage =
            || Lineage { kind: rules.id, tag, owner: self.owner, upgrades: self.upgrades };
        bullet.run(runner, (rules, frames), &lineage, world);
        (self.body.velocity, self.life) = (bullet.velocity, bullet.life);
    }
}
