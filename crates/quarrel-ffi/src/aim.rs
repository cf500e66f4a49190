//! Aiming a shot.

use std::f64::consts::FRAC_PI_2;

use quarrel::{Aim, Mark, Shot, Solution, Solutions, TargetId};

use crate::handles::{Id, QuarrelColliderId};
use crate::memory::{Definitions, Growable, List, growable, init, read};
use crate::session::reading;
use crate::shot::QuarrelShot;
use crate::status::{Outcome, QuarrelStatus};
use crate::values::*;
use crate::world::QuarrelWorld;

/// How a shot is to reach a mark. Set exactly one of `speed`, `time`, `apex` and `arrival_speed`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelAim {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: stops at the earliest direct solution, which is several times as fast.
    pub low_only: u32,
    /// Flag, set by default: predicts each solution to see whether it is blocked.
    pub check_obstacles: u32,
    /// Flag: adds the solutions that bounce once. It needs `speed` and a kind that bounces.
    pub bank: u32,
    /// The target to aim at, or 0 to aim at a point.
    pub target: QuarrelColliderId,
    /// Of that point, or from the target's centre.
    pub position: QuarrelVec3,
    /// Of that point, or added to the target's.
    pub velocity: QuarrelVec3,
    /// Of that point, or added to the target's.
    pub acceleration: QuarrelVec3,
    /// Fixes the muzzle speed, without the carrier's.
    pub speed: f64,
    /// Fixes the flight time.
    pub time: f64,
    /// Fixes the greatest height above the muzzle. The shot arrives on its way down.
    pub apex: f64,
    /// Asks for a level pass along the ground, which has this speed when it gets there.
    pub arrival_speed: f64,
    /// The least angle of the barrel above level. Unset, straight down.
    pub least_elevation: f64,
    /// The greatest. Unset, straight up.
    pub most_elevation: f64,
    /// Metres from the pivot, at the shot's position, to the muzzle.
    pub barrel: f64,
    /// Seconds from now until the shot is fired.
    pub delay: f64,
    /// The longest flight to consider. Unset, the shot's lifetime, or 30 s or its highest lob.
    pub horizon: f64,
    /// The `time` of an earlier solution to follow, such as last frame's. Unset, none.
    pub warm_start_time: f64,
    /// That solution's `velocity`.
    pub warm_start_velocity: QuarrelVec3,
}

/// One launch. To fire it, give the aimed shot its `muzzle` as position, its `velocity` and its
/// `fraction`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSolution {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The index of the aim that it answers.
    pub aim: u32,
    /// Flag: it reaches the mark. If not, it is the closest attempt, and its aim's only answer.
    pub reaches: u32,
    /// Flag: the shot would end, stick or be turned aside before it gets there.
    pub is_blocked: u32,
    /// Flag: it bounces once, at `bank`.
    pub is_bank: u32,
    /// Flag: the search met a bound, so that there may be more solutions.
    pub is_cut_short: u32,
    /// Fire the shot when the world's tick is this. Without a delay, that is now.
    pub tick: u64,
    /// How far into that tick.
    pub fraction: f64,
    /// Where the shot starts: at the end of the barrel.
    pub muzzle: QuarrelVec3,
    /// At the muzzle, without the carrier's.
    pub velocity: QuarrelVec3,
    /// The angle of that above level.
    pub elevation: f64,
    /// Seconds of flight.
    pub time: f64,
    /// Where the mark is after that flight.
    pub position: QuarrelVec3,
    /// Metres between the shot's centre and the mark then.
    pub miss: f64,
    /// Where the shot's centre is when it bounces.
    pub bank: QuarrelVec3,
    /// The obstacle or other target that blocks it, or 0.
    pub blocker: QuarrelColliderId,
}

growable!(QuarrelAim.warm_start_velocity, QuarrelSolution.blocker);

impl Default for QuarrelAim {
    fn default() -> Self {
        Self {
            check_obstacles: 1,
            speed: QUARREL_UNSET,
            time: QUARREL_UNSET,
            apex: QUARREL_UNSET,
            arrival_speed: QUARREL_UNSET,
            least_elevation: QUARREL_UNSET,
            most_elevation: QUARREL_UNSET,
            horizon: QUARREL_UNSET,
            warm_start_time: QUARREL_UNSET,
            ..Self::zeroed()
        }
    }
}

impl QuarrelAim {
    pub(crate) fn build(self, shot: Shot) -> Outcome<Aim> {
        only_with!(self: Self, {
            warm_start_velocity if given(self.warm_start_time).is_some() => "`warm_start_time`";
        });
        let mut mark = match TargetId::optional("target", self.target)? {
            Some(target) => Mark::on(target, self.position.get()),
            None => Mark::at(self.position.get()),
        };
        set!(mark, self, { vectors: velocity, acceleration; });
        let mut aim = Aim::like(shot, mark);
        set!(aim, self, {
            numbers: speed, time, apex, arrival_speed, barrel, delay, horizon;
            flags: low_only, check_obstacles, bank;
        });
        let (least, most) = (given(self.least_elevation), given(self.most_elevation));
        if least.or(most).is_some() {
            aim = aim.elevation(least.unwrap_or(-FRAC_PI_2), most.unwrap_or(FRAC_PI_2));
        }
        if let Some(time) = given(self.warm_start_time) {
            aim = aim.warm_start_at(self.warm_start_velocity.get(), time);
        }
        Ok(aim)
    }
}

fn flatten(answers: &[Solutions]) -> Vec<QuarrelSolution> {
    let mut flat = Vec::new();
    for (aim, solutions) in answers.iter().enumerate() {
        let convert = |it: &Solution| QuarrelSolution {
            struct_size: 0,
            aim: aim as u32,
            reaches: (!solutions.all().is_empty()).into(),
            is_blocked: it.is_blocked().into(),
            is_bank: it.bank().is_some().into(),
            is_cut_short: solutions.is_cut_short().into(),
            tick: it.tick(),
            fraction: it.fraction(),
            muzzle: it.muzzle().into(),
            velocity: it.velocity().into(),
            elevation: it.elevation(),
            time: it.time(),
            position: it.position().into(),
            miss: it.miss(),
            bank: it.bank().unwrap_or_default().into(),
            blocker: it.blocker().map_or(0, Id::to_c),
        };
        flat.extend(solutions.all().iter().chain(&solutions.closest()).map(convert));
    }
    flat
}

/// Fills a `QuarrelAim` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_aim(def: *mut QuarrelAim, struct_size: u32) -> QuarrelStatus {
    init(def, struct_size)
}

/// Lists the launches of `shot` that pass through the mark, earliest first, on the very ticks that
/// will fly them. If there are none, it lists the closest attempt. The shot's velocity is not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_aim(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    aim: *const QuarrelAim,
    solutions: *mut QuarrelSolution,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::sized("solutions", solutions, struct_size, capacity, count)?;
        let aim = read("aim", aim)?.build(read("shot", shot)?.build()?)?;
        list.fill(flatten(&[world.aim(aim)?]).into_iter())
    })
}

/// Answers `aim_count` pairs of a shot and an aim in one list, in their order: several times as fast
/// as one by one, and with the same bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_aim_all(
    world: QuarrelWorld,
    shots: *const QuarrelShot,
    aims: *const QuarrelAim,
    aim_count: u32,
    solutions: *mut QuarrelSolution,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::sized("solutions", solutions, struct_size, capacity, count)?;
        let shots = Definitions::new("shots", shots, aim_count)?.convert(QuarrelShot::build)?;
        let mut shots = shots.into_iter();
        let aims = Definitions::new("aims", aims, aim_count)?;
        let aims = aims.convert(|aim| aim.build(shots.next().expect("each aim has a shot")))?;
        list.fill(flatten(&world.aim_all(&aims)?).into_iter())
    })
}
