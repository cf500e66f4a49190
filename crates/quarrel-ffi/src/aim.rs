//! Aiming a shot.

use std::f64::consts::FRAC_PI_2;

use quarrel::{Aim, Mark, Shot, Solution, Solutions, TargetId};

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// Aims that are converted at once, so that they stay in the cache and need no fresh memory.
const RUN: usize = 128;

impl QuarrelAim {
    pub(crate) fn build(self, shot: Shot) -> Outcome<Aim> {
        only_with!(self: Self, {
            warm_start_velocity if given(self.warm_start_time).is_some() => "`warm_start_time`";
        });
        let mark = match TargetId::optional("target", self.target)? {
            Some(target) => Mark::on(target, self.position.get()),
            None => Mark::at(self.position.get()),
        };
        let mut aim = self.fill_aim(Aim::like(shot, self.fill_mark(mark)?))?;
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

/// Adds the answers to the aims from number `first` on.
fn flatten(answers: &[Solutions], first: u32, flat: &mut Vec<QuarrelSolution>) {
    for (aim, solutions) in (first..).zip(answers) {
        let convert = |it: &Solution| QuarrelSolution {
            aim,
            reaches: (!solutions.all().is_empty()).export(),
            is_cut_short: solutions.is_cut_short().export(),
            ..it.export()
        };
        flat.extend(solutions.all().iter().chain(&solutions.closest()).map(convert));
    }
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
        let mut flat = Vec::new();
        flatten(&[world.aim(aim)?], 0, &mut flat);
        list.fill(flat.into_iter())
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
        let mut shots = Definitions::new("shots", shots, aim_count)?.map(QuarrelShot::build);
        let aims = Definitions::new("aims", aims, aim_count)?;
        let (mut run, mut flat) = (Vec::new(), Vec::new());
        for first in (0..aim_count).step_by(RUN) {
            run.clear();
            for (index, shot) in (first as usize..).zip(shots.by_ref().take(RUN)) {
                let shot = shot?;
                let aim = aims.get(index).and_then(|aim| aim.build(shot));
                run.push(aim.map_err(|it| it.at("aims", index))?);
            }
            flatten(&world.aim_all(&run)?, first, &mut flat);
        }
        list.fill(flat.into_iter())
    })
}
