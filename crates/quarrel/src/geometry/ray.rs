//! A swept sphere as the filter sees it: in `f32`, and wider than rounding can make it wrong.
//!
//! The filter only proposes what the exact sweeps then decide, so it may fuse and reorder its
//! arithmetic, and differ by CPU.

use crate::math::{Lanes, V3};

/// Of the sizes of a ray's coordinates: sixteen roundings of an `f32`, where a change of frame and
/// a test together make at most ten.
pub(crate) const RELATIVE_MARGIN: f32 = 1e-6;
/// Metres: more than the skin of a contact near the origin.
const MARGIN: f32 = 2e-5;
/// Metres.
const WIDE: f32 = 0.005;
/// Metres. A shorter part of a step counts as this, so that its inverse is finite.
const LEAST_STEP: f32 = 1e-12;

/// All that is within `radius` of `origin + step · fraction`, for a fraction from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ray<L = f32> {
    pub origin: V3<L>,
    pub step: V3<L>,
    pub radius: L,
}

/// What tests a ray against upright boxes. On each axis, it is in reach of a box between the fractions
/// `low · inverse + to_low` and `high · inverse + to_high`, in either order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slopes<L = f32> {
    pub inverse: V3<L>,
    pub to_low: V3<L>,
    pub to_high: V3<L>,
}

impl<L: Lanes> Ray<L> {
    /// With the margin for rounding, which every test expects.
    #[inline(always)]
    pub(crate) fn padded(self) -> Self {
        let size = self.origin.sum_of_sizes() + self.step.sum_of_sizes() + self.radius;
        Self { radius: self.radius + size * RELATIVE_MARGIN + MARGIN, ..self }
    }

    /// In the xy-plane.
    #[inline(always)]
    pub(crate) fn flat(mut self) -> Self {
        (self.origin.z, self.step.z) = (self.radius.splat(0.0), self.radius.splat(0.0));
        self
    }

    /// Whether a point is nearer to it than its radius.
    #[inline(always)]
    pub(crate) fn holds(&self, point: V3<L>) -> L::Mask {
        let (offset, zero) = (point - self.origin, self.radius.splat(0.0));
        let along = offset.quick_dot(self.step) / (self.step.quick_dot(self.step) + 1e-30);
        let aside = offset - self.step * along.quick_max(zero).quick_min(zero.splat(1.0));
        aside.quick_dot(aside).lt(self.radius * self.radius)
    }

    #[inline(always)]
    pub(crate) fn slopes(&self) -> Slopes<L> {
        let Self { origin, step, radius } = *self;
        let inverse = V3::new(inverse_of(step.x), inverse_of(step.y), inverse_of(step.z));
        let middle = -V3::new(origin.x * inverse.x, origin.y * inverse.y, origin.z * inverse.z);
        Slopes { inverse, to_low: middle - inverse * radius, to_high: middle + inverse * radius }
    }

    /// Whether it is wide enough to pass near many triangles that it does not touch.
    #[inline(always)]
    pub(crate) fn is_wide(&self) -> L::Mask {
        self.radius.above(WIDE)
    }

    /// Where it may touch an upright box, given as its centre and its half edges.
    #[inline(always)]
    pub(crate) fn in_box(self, [center, half]: [V3<L>; 2]) -> Interval<L> {
        let Self { origin, step, radius } = self.padded();
        let (origin, reach) = (origin - center, half + V3::splat(radius));
        Interval::whole(radius)
            .clipped([-reach.x, reach.x], origin.x, step.x, 0.0)
            .clipped([-reach.y, reach.y], origin.y, step.y, 0.0)
            .clipped([-reach.z, reach.z], origin.z, step.z, 0.0)
    }

    /// The fraction of it that a metre is.
    #[inline(always)]
    pub(crate) fn per_metre(&self) -> L {
        (self.step.size() + LEAST_STEP).recip()
    }
}

impl Ray {
    /// Its centre at a fraction for each lane.
    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, fraction: L) -> V3<L> {
        let (origin, step) = (self.origin.spread(fraction), self.step.spread(fraction));
        V3::new(
            step.x.quick_mul_add(fraction, origin.x),
            step.y.quick_mul_add(fraction, origin.y),
            step.z.quick_mul_add(fraction, origin.z),
        )
    }
}

/// `N` rays, as columns.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct RayColumns<const N: usize> {
    origin: [[f32; N]; 3],
    step: [[f32; N]; 3],
    pub radius: [f32; N],
}

impl<const N: usize> Default for RayColumns<N> {
    fn default() -> Self {
        Self { origin: [[0.0; N]; 3], step: [[0.0; N]; 3], radius: [0.0; N] }
    }
}

impl<const N: usize> RayColumns<N> {
    /// Sets the rays from `first` on.
    #[inline(always)]
    pub(crate) fn set<L: Lanes>(&mut self, first: usize, ray: &Ray<L>) {
        ray.origin.store(&mut self.origin, first);
        ray.step.store(&mut self.step, first);
        ray.radius.store(&mut self.radius[first..]);
    }

    #[inline(always)]
    pub(crate) fn get<L: Lanes>(&self, lanes: L, first: usize) -> Ray<L> {
        let (origin, step) =
            (V3::load(lanes, &self.origin, first), V3::load(lanes, &self.step, first));
        Ray { origin, step, radius: lanes.load(&self.radius[first..]) }
    }
}

#[inline(always)]
fn inverse_of<L: Lanes>(step: L) -> L {
    L::select(step.abs().below(LEAST_STEP), step.splat(LEAST_STEP), step).recip()
}

/// The fractions of a ray between which it is in something.
#[derive(Clone, Copy)]
pub(crate) struct Interval<L> {
    pub entry: L,
    pub exit: L,
}

impl<L: Lanes> Interval<L> {
    #[inline(always)]
    pub(crate) fn whole(lanes: L) -> Self {
        Self { entry: lanes.splat(0.0), exit: lanes.splat(1.0) }
    }

    /// The part in which `start + step · fraction` is within `radius` of `low..high`.
    ///
    /// With no step the fractions are infinite, as they should be. They are NaN only on the very
    /// edge of the margin, where either answer will do.
    #[inline(always)]
    pub(crate) fn clipped(self, [low, high]: [L; 2], start: L, step: L, radius: f32) -> Self {
        let inverse = step.recip();
        self.between((low - start - radius) * inverse, (high - start + radius) * inverse)
    }

    /// The part between two fractions, in either order. How far below 0 one is does not matter.
    #[inline(always)]
    pub(crate) fn between(self, a: L, b: L) -> Self {
        Self {
            entry: a.rough_min(b).rough_max(self.entry),
            exit: a.rough_max(b).rough_min(self.exit),
        }
    }

    #[inline(always)]
    pub(crate) fn is_some(self) -> L::Mask {
        self.entry.le(self.exit)
    }
}
