//! The nearest point to a given one that is in front of several planes.
//!
//! Planes are taken one by one. If the answer so far is behind the next, the new answer lies in that
//! plane, which leaves the same problem with one dimension fewer.

use super::Surface;
use crate::math::{Vector, greater};
use crate::tolerances::SOLVED;

/// A velocity or a move that enters no surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solved {
    pub vector: Vector,
    /// The surfaces that push, by index, and how hard along their normals. The others are at 0.
    pub pushes: [(usize, f64); 3],
}

/// The nearest vector to `free` whose part along the normal of each surface is at least `least` of
/// it and its index. `None` if there is no such vector.
#[inline]
pub(super) fn solve(
    free: Vector,
    surfaces: &[Surface],
    least: impl Fn(usize, &Surface) -> f64,
) -> Option<Solved> {
    let lack = |index: usize, vector: Vector| {
        least(index, &surfaces[index]) - surfaces[index].normal.dot(vector)
    };
    if let [only] = surfaces {
        let push = greater(lack(0, free), 0.0);
        let pushes = [(0, push), (0, 0.0), (0, 0.0)];
        return Some(Solved { vector: free + only.normal * push, pushes });
    }
    let is_behind = |index: usize, vector: Vector| {
        lack(index, vector) > SOLVED * (free.largest() + vector.largest())
    };
    let mut best = Solved { vector: free, pushes: [(0, 0.0); 3] };
    for (i, first) in surfaces.iter().map(|it| it.normal).enumerate() {
        if !is_behind(i, best.vector) {
            continue;
        }
        let in_plane = free + first * lack(i, free);
        best = Solved { vector: in_plane, pushes: [(i, lack(i, free)), (0, 0.0), (0, 0.0)] };
        for (j, second) in surfaces[..i].iter().map(|it| it.normal).enumerate() {
            if !is_behind(j, best.vector) {
                continue;
            }
            let (across, along) = (second.across(first), first.cross(second));
            let sine_squared = Some(across.length_squared()).filter(|&it| it > SOLVED * SOLVED)?;
            let in_crease = in_plane + across * (lack(j, in_plane) / sine_squared);
            let (mut vector, mut third) = (in_crease, (0, 0.0));
            for (k, surface) in surfaces[..j].iter().enumerate() {
                if is_behind(k, vector) {
                    let slope = surface.normal.dot(along);
                    if slope * slope <= SOLVED * SOLVED * sine_squared {
                        return None;
                    }
                    let travel = lack(k, in_crease) / slope;
                    (vector, third) =
                        (in_crease + along * travel, (k, travel * sine_squared / slope));
                    if (0..k).any(|earlier| is_behind(earlier, vector)) {
                        return None;
                    }
                }
            }
            let rest = vector - free - surfaces[third.0].normal * third.1;
            let push = rest.dot(across) / sine_squared;
            let pushes = [(i, (rest - second * push).dot(first)), (j, push), third];
            best = Solved { vector, pushes };
        }
    }
    Some(best)
}
