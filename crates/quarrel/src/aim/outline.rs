//! Free flights at every few ticks, made many at once in lanes. With one, a prediction leaps over the
//! ticks in which its shot touches nothing.

use super::problem::Problem;
use super::trials::{self, Trial};
use crate::flight::Body;
use crate::math::Vector;
use crate::sim::Knot;

/// Ticks from knot to knot. At 60 Hz, gravity bows such a leg by 9 cm.
const LEG: u32 = 16;
/// Legs of an outline, which bounds its memory. The rest of a longer flight is predicted tick by tick.
const MOST_LEGS: u32 = 256;

/// A muzzle velocity, and for how many seconds it is followed.
#[derive(Clone, Copy)]
pub(super) struct Launch<'p, 'a> {
    pub problem: &'p Problem<'a>,
    pub velocity: Vector,
    pub seconds: f64,
}

/// One for each launch. It is empty for a law whose path cannot be bounded between knots.
pub(super) fn outline_all(launches: &[Launch]) -> Vec<Vec<Knot>> {
    let mut outlines = vec![Vec::new(); launches.len()];
    // Kind, legs and launch: in this order a register holds flights of one law and like length.
    let mut order: Vec<(usize, u32, usize)> = (launches.iter().enumerate())
        .filter(|(_, launch)| launch.problem.law().flies_plainly())
        .map(|(index, Launch { problem, seconds, .. })| {
            let legs = problem.moment(*seconds).0.div_ceil(LEG).min(MOST_LEGS);
            (problem.aim.kind().index(), legs, index)
        })
        .collect();
    order.sort_unstable();
    for of_one_kind in order.chunk_by(|a, b| a.0 == b.0) {
        let any = launches[of_one_kind[0].2].problem;
        let bend = any.law().most_bend(LEG as f32);
        let knot = |tick: u64, &Trial { body: Body { position, velocity, .. }, .. }: &Trial| Knot {
            tick,
            position,
            velocity,
            bend: bend(velocity),
            is_traced: false,
        };
        let mut flights = Vec::from_iter(of_one_kind.iter().map(|&(_, legs, index)| {
            let Launch { problem, velocity, .. } = launches[index];
            let body = problem.launch_from(problem.aim.shot.position, velocity);
            let flight = Trial { steps: LEG, ..Trial::until(problem, body, 0.0) };
            let first = problem.setting.tick + problem.wait + u64::from(problem.fraction > 0.0);
            outlines[index].reserve_exact(legs as usize + 1);
            outlines[index].push(knot(first, &flight));
            flight
        }));
        for leg in 0..of_one_kind[of_one_kind.len() - 1].1 {
            let first = of_one_kind.partition_point(|it| it.1 <= leg);
            trials::fly(any.law(), &any.law().tick, &mut flights[first..], any.setting.simd);
            for (&(.., index), flight) in of_one_kind[first..].iter().zip(&flights[first..]) {
                let tick = outlines[index][leg as usize].tick + u64::from(LEG);
                outlines[index].push(knot(tick, flight));
            }
        }
    }
    outlines
}

/// Has the legs traced in which the flight may turn from closing on the target to parting from it.
pub(super) fn trace_approaches(problem: &Problem, outline: &mut [Knot]) {
    let (first, is_steady) = (problem.setting.tick + problem.wait, problem.has_steady_target());
    let still = problem.standing_target();
    let gap = |knot: &Knot| {
        let target = still.unwrap_or_else(|| problem.target_at_tick((knot.tick - first) as u32));
        problem.seen(target - (knot.position.get() - problem.aim.shot.position))
    };
    let (ticks, Some(mut start)) = (f64::from(LEG), outline.first().map(gap)) else { return };
    for next in 1..outline.len() {
        let (end, knot) = (gap(&outline[next]), &mut outline[next - 1]);
        let bend = f64::from(knot.bend);
        // The most that a tick's step differs from the mean one, and a gap from the chord.
        let (step, swerve, bow) =
            ((end - start) * (1.0 / ticks), bend * ticks / 2.0, bend * ticks * ticks / 8.0);
        let farthest = start.length_squared().max(end.length_squared()).sqrt() + bow;
        let doubt = farthest * swerve + bow * step.length();
        knot.is_traced = !is_steady || (end.dot(step) >= -doubt && start.dot(step) <= doubt);
        start = end;
    }
}
