//! Many sweeps at once, each against a triangle of its own. Nearly all hits in a level are a plain
//! landing on the inside of one, which takes no branch to find.

use super::triangle::Triangle;
use super::{Shape, Sweep, Touch};
use crate::math::{Packed, V3, in_fours, prefetch};

/// A strip's worth of sweeps, as columns.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Landings {
    corners: [[Packed<f64>; 3]; 3],
    start: [Packed<f64>; 3],
    step: [Packed<f64>; 3],
    radius: Packed<f64>,
    /// Of each touch; above 1 for a miss, and below 0 if the sweep has yet to be made alone.
    pub fraction: Packed<f64>,
    pub normal: [Packed<f64>; 3],
}

impl Default for Landings {
    fn default() -> Self {
        let (one, three) = ([0.0; _], [[0.0; _]; 3]);
        Self {
            corners: [[[0.0; _]; 3]; 3],
            start: three,
            step: three,
            radius: one,
            fraction: one,
            normal: three,
        }
    }
}

impl Landings {
    pub(crate) const MISS: f64 = 2.0;
    pub(crate) const UNKNOWN: f64 = -1.0;

    /// Whether its parts are triangles.
    #[inline(always)]
    pub(crate) fn takes(shape: &Shape) -> bool {
        matches!(shape, Shape::Mesh(_))
    }

    #[inline(always)]
    pub(crate) fn prefetch_part(shape: &Shape, part: u32) {
        let Shape::Mesh(mesh) = shape else { return };
        let corners = mesh.corners().as_ptr().wrapping_add(part as usize);
        prefetch(corners);
        prefetch(corners.wrapping_add(1).wrapping_byte_sub(1));
    }

    #[inline(always)]
    pub(crate) fn set_part(&mut self, index: usize, shape: &Shape, part: u32) {
        let Shape::Mesh(mesh) = shape else { return };
        for (columns, corner) in self.corners.iter_mut().zip(mesh.corners()[part as usize]) {
            corner.widen().put(columns, index);
        }
    }

    #[inline(always)]
    pub(crate) fn sweep(&self, index: usize) -> Sweep {
        let (start, step) = (V3::at(&self.start, index), V3::at(&self.step, index));
        Sweep { start, step, radius: self.radius[index], any_overlap: false }
    }

    #[inline(always)]
    pub(crate) fn set_sweep(&mut self, index: usize, sweep: &Sweep) {
        sweep.start.put(&mut self.start, index);
        sweep.step.put(&mut self.step, index);
        self.radius[index] = sweep.radius;
    }

    /// Finds, for the first `count`, what [`Shape::sweep_part`] would where that is a landing or a
    /// plain miss. The compiler turns the loop into lanes of `f64`, which round as one does.
    #[inline(always)]
    pub(crate) fn run(&mut self, count: usize) {
        for index in in_fours(count) {
            let [a, b, c] = &self.corners;
            let corners = [V3::at(a, index), V3::at(b, index), V3::at(c, index)];
            let approach = Triangle(corners).approach(&self.sweep(index));
            approach.normal.put(&mut self.normal, index);
            let otherwise = if approach.misses { Self::MISS } else { Self::UNKNOWN };
            self.fraction[index] = if approach.lands { approach.fraction } else { otherwise };
        }
    }

    #[inline(always)]
    pub(crate) fn set_touch(&mut self, index: usize, touch: Option<Touch>) {
        self.fraction[index] = touch.map_or(Self::MISS, |touch| touch.fraction);
        touch.inspect(|touch| touch.normal.put(&mut self.normal, index));
    }
}
