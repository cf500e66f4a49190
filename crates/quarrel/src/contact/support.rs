//! Sliding, rolling and standing on up to three surfaces at once.

use arrayvec::ArrayVec;

use super::{Bounce, Surface};
use crate::flight::{Body, Law, Position};
use crate::math::{Vector, greater};

/// Normals nearer than this cosine belong to one surface.
const SAME_SURFACE: f64 = 1.0 - 1e-9;

/// The surfaces that a shot has settled on in this tick. They can push it, but never pull.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supports(ArrayVec<Surface, 3>);

/// How hard each support pushes, along its normal.
type Pushes = [f64; 3];

impl Supports {
    pub(crate) fn surfaces(&self) -> &[Surface] {
        &self.0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn add(&mut self, surface: Surface) {
        self.0.retain(|held| held.normal.dot(surface.normal) < SAME_SURFACE);
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(surface);
    }

    /// Bends a free flight of `seconds` from `start` to `end` along the supports. Returns the
    /// normal of the one that carries most, if any carries.
    pub(crate) fn slide(
        &self,
        bounce: &Bounce,
        law: &Law,
        radius: f64,
        start: &Body,
        end: &mut Body,
        seconds: f64,
    ) -> Option<Vector> {
        let free = end.velocity.widen();
        let (velocity, pushes) = self.push_out(free, 1.0);
        let mut step = end.position.get() - start.position.get();
        let main = self.carrier(pushes);
        if main.is_some() {
            end.velocity = velocity.narrow();
            // Each rubs for itself: one alone cannot stop a ball's spin about its own normal.
            for (surface, push) in self.0.iter().zip(pushes).filter(|(_, push)| *push > 0.0) {
                bounce.rub(end, radius, surface, push);
                bounce.resist_rolling(end, surface, push);
            }
            let rubbed = self.push_out(end.velocity.widen(), 1.0).0;
            end.velocity = rubbed.narrow();
            step = self.push_out(step, seconds).0
                + (rubbed - velocity) * (law.end_weight() * law.time_scale * seconds);
        }
        step = self.push_out(step, seconds).0;
        end.position = Position::new(start.position.get() + step);
        if end.range != start.range {
            end.range = start.range - step.length() as f32;
        }
        main.map(|(surface, _)| surface.normal)
    }

    /// Whether a standing shot that a tick would bring to velocity `pull` stays where it is.
    pub(crate) fn hold(&self, bounce: &Bounce, body: &Body, radius: f64, pull: Vector) -> bool {
        let rolls_on = |surface: &Surface| {
            let surface_speed = body.whole_spin().across(surface.normal).length() * radius;
            bounce.ball && surface.friction > 0.0 && surface_speed >= bounce.rest_speed
        };
        if self.0.iter().any(|surface| surface.velocity != Vector::ZERO || rolls_on(surface)) {
            return false;
        }
        let (unopposed, pushes) = self.push_out(pull, 1.0);
        let grip = self.carrier(pushes).map_or(0.0, |(surface, push)| bounce.hold(&surface) * push);
        // The last term lets a level floor count as level, though its normal has been rounded.
        unopposed.length() <= grip + 1e-6 * pull.length()
    }

    /// The support that pushes hardest, and the push of all together.
    fn carrier(&self, pushes: Pushes) -> Option<(Surface, f64)> {
        let hardest = Vector::from_array(pushes).greatest_axis();
        (pushes[hardest] > 0.0).then(|| (self.0[hardest], pushes[0] + pushes[1] + pushes[2]))
    }

    /// The nearest vector to `free` that enters no support. It is a velocity if `seconds` is 1, or
    /// else a move that takes so long.
    fn push_out(&self, free: Vector, seconds: f64) -> (Vector, Pushes) {
        let intrusion = |surface: &Surface, moved: Vector| {
            (surface.velocity * seconds - moved).dot(surface.normal)
        };
        if let [only] = &self.0[..] {
            let push = greater(intrusion(only, free), 0.0);
            return (free + only.normal * push, [push, 0.0, 0.0]);
        }
        let mut needs = [0.0; 3];
        self.0.iter().zip(&mut needs).for_each(|(surface, need)| *need = intrusion(surface, free));
        let tolerance = 1e-12 * (free.largest() + Vector::from_array(needs).largest());
        // Few enough to try every set of pushing supports, the smaller sets first.
        for set in [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111] {
            let Some(pushes) = (set < 1 << self.0.len()).then(|| self.solve(set, needs)).flatten()
            else {
                continue;
            };
            let moved = self
                .0
                .iter()
                .zip(pushes)
                .fold(free, |moved, (surface, push)| moved + surface.normal * push);
            if pushes.iter().all(|&push| push >= 0.0)
                && self.0.iter().all(|it| intrusion(it, moved) <= tolerance)
            {
                return (moved, pushes);
            }
        }
        // Squeezed between surfaces that close on each other: go with the latest.
        (self.0.last().map_or(free, |surface| surface.velocity * seconds), [0.0; 3])
    }

    /// The pushes with which the supports in `set` exactly meet their needs, by Cramer's rule.
    fn solve(&self, set: usize, needs: Pushes) -> Option<Pushes> {
        let is_in = |index: usize| set >> index & 1 != 0;
        let need = Vector::from_array(
            [0, 1, 2].map(|index| if is_in(index) { needs[index] } else { 0.0 }),
        );
        if set.count_ones() < 2 {
            return Some(need.to_array());
        }
        let cosine = |i: usize, j: usize| {
            if is_in(i) && is_in(j) { self.0[i].normal.dot(self.0[j].normal) } else { 0.0 }
        };
        let (ab, ac, bc) = (cosine(0, 1), cosine(0, 2), cosine(1, 2));
        let [a, b, c] = [[1.0, ab, ac], [ab, 1.0, bc], [ac, bc, 1.0]].map(Vector::from_array);
        let determinant = a.dot(b.cross(c));
        (determinant > 1e-10)
            .then(|| [b.cross(c), c.cross(a), a.cross(b)].map(|row| row.dot(need) / determinant))
    }
}
