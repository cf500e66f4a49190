//! All the surfaces that a shot touches at one moment.

use arrayvec::ArrayVec;

use super::Surface;
use super::planes::solve;
use crate::math::{Vector, greater};
use crate::tolerances::{SQUEEZE, gentlest};

/// Enough for the tip of a finely divided cone. Of more, the nearest are kept.
const MOST: usize = 32;

/// Ordered from the nearest on, whatever order they were found in.
#[derive(Debug, Default)]
pub(crate) struct Manifold(ArrayVec<Surface, MOST>);

impl Manifold {
    #[inline]
    pub(crate) fn surfaces(&self) -> &[Surface] {
        &self.0
    }

    #[inline]
    pub(crate) fn retain(&mut self, keeps: impl Fn(&Surface) -> bool) {
        self.0.retain(|it| keeps(it));
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, surface: Surface) {
        if self.0.is_empty() { self.0.push(surface) } else { self.insert(surface) }
    }

    #[inline(never)]
    fn insert(&mut self, surface: Surface) {
        let key = |it: &Surface| (it.gap, it.is_edge, it.id.to_bits(), it.feature);
        let place = self.0.partition_point(|it| key(it) < key(&surface));
        match self.0.get(place) {
            None => _ = self.0.try_push(surface),
            // A tree may hold a triangle in several leaves.
            Some(held) if key(held) == key(&surface) && held.normal == surface.normal => {}
            Some(_) => {
                self.0.truncate(MOST - 1);
                self.0.insert(place, surface);
            }
        }
    }

    /// Drops each edge that stands no more than `flush` out of a face, or of a nearer edge: the inner
    /// edges of a mesh, and the seams between colliders. A gap of 0 is `reach` from the centre.
    pub(crate) fn drop_inner_edges(&mut self, reach: f64, flush: f64) {
        for index in (0..self.0.len()).rev() {
            let edge = &self.0[index];
            let hides = |(place, other): (usize, &Surface)| {
                let height =
                    (reach + other.gap) - (reach + edge.gap) * edge.normal.dot(other.normal);
                // A point is no larger than `flush`, so the bound must shrink with its distance.
                (place < index || !other.is_edge)
                    && height <= flush.min((reach + other.gap) / 100.0)
            };
            if edge.is_edge && self.0.iter().enumerate().any(hides) {
                self.0.remove(index);
            }
        }
    }

    /// The shortest move that gives the shot its clearance from all, unless it is over `farthest`.
    pub(crate) fn lift(&self, farthest: f64) -> Option<Vector> {
        let lift = solve(Vector::ZERO, &self.0, |_, it| -it.gap)?.vector;
        (lift.length_squared() <= farthest * farthest).then_some(lift)
    }

    #[inline]
    pub(crate) fn change(&mut self, change: impl FnMut(&mut Surface)) {
        self.0.iter_mut().for_each(change);
    }

    pub(crate) fn note_shift(&mut self, offset: Vector) {
        self.0.iter_mut().for_each(|it| it.gap += it.normal.dot(offset));
    }

    /// The surface that must give way, if they close on the shot so that it cannot get out, or only
    /// at many times their speed. It is the one that comes on fastest, so still geometry never does.
    #[inline]
    pub(crate) fn crusher(&self) -> Option<Surface> {
        let first = self.0.first()?.velocity;
        if self.0.iter().all(|it| it.velocity == first) {
            return None;
        }
        let frame = slowest(&self.0);
        let squeeze = self.0.iter().map(|it| (it.velocity - frame).length()).fold(0.0, greater);
        let escape = solve(Vector::ZERO, &self.0, |_, it| it.closing(frame));
        let is_free = escape.is_some_and(|it| it.vector.length() <= SQUEEZE * squeeze);
        let advance = |it: &&Surface| it.closing(frame);
        let fastest = self.0.iter().max_by(|a, b| advance(a).total_cmp(&advance(b)))?;
        // Colliders that move together differ by rounding.
        (!is_free && squeeze > 1e-3 * gentlest(frame)).then_some(*fastest)
    }
}

/// The velocity of the slowest of some surfaces.
pub(super) fn slowest(surfaces: &[Surface]) -> Vector {
    let velocities = surfaces.iter().map(|it| it.velocity);
    velocities.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}
