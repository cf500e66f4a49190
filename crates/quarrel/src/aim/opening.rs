//! A closed-form guess at the low arc, which spares the search its first few flights.

use super::problem::{Moving, Problem};
use crate::math::Vector;

const ROUNDS: u32 = 4;

/// The muzzle velocity and time of a shot that the air bends only a little, if that clearly meets
/// a target that goes on as it does at launch.
#[inline]
pub(super) fn guess(problem: &Problem, target: &Moving, speed: f64) -> Option<(Vector, f64)> {
    let (law, carrier) = (problem.law(), problem.aim.shot.carrier_velocity);
    let (slowing, drift) = law.slowing_and_drift(speed);
    let mut time = 0.0;
    for _ in 0..ROUNDS {
        // Padé's forms of ln(1 + x) / x, and of the fraction of the drop that drag leaves.
        let slowed = slowing * time;
        let carried = time * (6.0 + slowed) / (6.0 + 4.0 * slowed);
        let fall = law.gravity() * (time / (1.0 + slowed / 3.0));
        let adrift = drift * (time - carried) + carrier * carried + fall * (time / 2.0);
        let to_go = problem.seen(target.position + target.velocity * time - adrift);
        let distance = to_go.length();
        let opening =
            to_go.dot(target.velocity - carrier - fall) / distance - speed / (1.0 + slowed);
        let step = (problem.aim.barrel + speed * carried - distance) / opening;
        if !(opening < -0.2 * speed && time + step > 0.0) {
            return None;
        }
        time += step;
        if step.abs() < 0.02 * time {
            let to_go = problem.seen(to_go + (target.velocity - carrier - fall) * step);
            return Some((to_go.unit()? * speed, time));
        }
    }
    None
}
