//! The parts of still geometry along a shot's look ahead. They serve each later query of its tick that
//! stays within that ray, and so spare it a search of the tree.

use super::{Broad, Candidates, Collider, Colliders, ShapeCast};
use crate::geometry::{Listed, Touch};
use crate::math::{Vector, greater, lesser};

/// Of a ray: more than the rounding of a fraction of it.
const ROUNDING: f64 = 1e-6;
/// With more parts, the tree is quicker.
const MOST: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct RayParts {
    /// Nearest first: a fraction of the ray before which it is not touched, its slot and its number.
    parts: [(f32, u32, u32); MOST],
    count: usize,
    unsorted: [[u32; 2]; MOST],
    origin: Vector,
    step: Vector,
    /// The step over its length squared.
    gradient: Vector,
    radius: f64,
}

impl RayParts {
    /// Becomes those of a ray, unless they are too many.
    #[inline]
    pub(crate) fn list(
        &mut self,
        (found, ray, colliders): (&Candidates, usize, &Colliders),
        [origin, step]: [Vector; 2],
        radius: f64,
    ) -> Option<&Self> {
        self.gradient = step * (1.0 / greater(step.length_squared(), 1e-30));
        (self.origin, self.step, self.radius) = (origin, step, radius);
        if let Some(only) = found.only(ray) {
            (self.parts[0], self.count) = (only, 1);
            return Some(self);
        }
        let (mut keys, unsorted) = ([i32::MAX; MOST], &mut self.unsorted);
        self.count = 0;
        for (entry, slot, part) in found.of(ray)? {
            // An entry's bits are in its order. Their lowest make each key another, and are cleared again.
            *keys.get_mut(self.count)? =
                (entry.abs().to_bits() as usize / MOST * MOST + self.count) as i32;
            unsorted[self.count] = [slot, part];
            colliders.prefetch_part(slot, part);
            self.count += 1;
        }
        // Counting the lesser keys runs in lanes, and has no branch to guess wrongly.
        for (&key, &[slot, part]) in keys[..self.count].iter().zip(&*unsorted) {
            let place = keys.iter().map(|&other| u32::from(other < key)).sum::<u32>() as usize;
            self.parts[place % MOST] =
                (f32::from_bits(key as u32 & !(MOST as u32 - 1)), slot, part);
        }
        Some(self)
    }

    /// The fraction of the ray at which it holds a sphere.
    #[inline(always)]
    fn holds(&self, center: Vector, radius: f64) -> Option<f64> {
        let (offset, room) = (center - self.origin, self.radius - radius);
        let along = lesser(greater(offset.dot(self.gradient), 0.0), 1.0);
        ((offset - self.step * along).length_squared() < room * room.abs()).then_some(along)
    }

    /// For a sphere that moves between two points: the last fraction of the ray that it is at by each
    /// fraction of that move.
    #[inline(always)]
    fn follow(
        &self,
        [start, end]: [Vector; 2],
        radius: f64,
    ) -> Option<impl Fn(f64) -> f32 + Copy + use<>> {
        let (from, to) = (self.holds(start, radius)?, self.holds(end, radius)?);
        Some(move |fraction: f64| (from + greater(to - from, 0.0) * fraction + ROUNDING) as f32)
    }

    /// As [`Broad::sweep`]. Returns false, and does nothing, if the cast leaves the ray.
    #[inline(always)]
    pub(crate) fn sweep(
        &self,
        (broad, colliders): (&Broad, &Colliders),
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) -> bool {
        let Some(on_ray) = self.follow([cast.start, cast.end], cast.solid_radius) else {
            return false;
        };
        broad.sweep_others(colliders, cast, best);
        for &(entry, slot, part) in &self.parts[..self.count] {
            if entry > on_ray(Touch::limit(best)) {
                break;
            }
            colliders.try_part(slot, part, cast, best);
        }
        true
    }

    /// The parts of a collider that a sphere may touch between two points, unless it leaves the ray.
    #[inline(always)]
    pub(crate) fn of(
        &self,
        collider: &Collider,
        ends: [Vector; 2],
        radius: f64,
    ) -> Option<impl Listed> {
        let wanted = collider.id.handle().filter(|_| collider.is_still())?.slot();
        Some(Of { parts: &self.parts[..self.count], wanted, on_ray: self.follow(ends, radius)? })
    }

    /// How far a point can go along a direction before it is past the ray's end.
    #[inline]
    pub(crate) fn room_ahead(&self, point: Vector, along: Vector) -> f64 {
        greater((self.origin + self.step - point).dot(along), 0.0)
    }
}

/// See [`RayParts::of`].
#[derive(Clone, Copy)]
struct Of<'a, OnRay> {
    parts: &'a [(f32, u32, u32)],
    wanted: u32,
    on_ray: OnRay,
}

impl<OnRay: Fn(f64) -> f32 + Copy> Listed for Of<'_, OnRay> {
    #[inline(always)]
    fn search(self, mut visit: impl FnMut(u32) -> f64) {
        let mut limit = (self.on_ray)(1.0);
        for &(entry, slot, part) in self.parts {
            if entry > limit {
                return;
            } else if slot == self.wanted {
                limit = (self.on_ray)(lesser(visit(part), 1.0));
            }
        }
    }
}
