//! Upright boxes in `f32`, always rounded outward.

use glam::Vec3A;

use crate::math::{Lanes, V3, Vector, greater, lesser};

/// Fraction of a coordinate that a box is widened by: several roundings of an `f32`.
pub(crate) const RELATIVE_SLACK: f32 = 5e-7;
/// The same for a box that is worked out in `f32`.
const MOVE_SLACK: f32 = 3.0 * RELATIVE_SLACK;
/// Metres that a box is widened by: more than the skin of a contact.
const SLACK: f32 = 5e-4;
/// Keeps boxes and their differences finite, however far a collider has flown.
const FARTHEST: f64 = 1e18;

/// The low and the high corner of a box, each in a register.
pub(crate) type Corners = [Vec3A; 2];

/// As [`Aabb::overlaps`].
#[inline(always)]
pub(crate) fn overlap([low, high]: Corners, [start, end]: Corners) -> bool {
    (low.cmple(end) & start.cmple(high)).all()
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb<L = f32> {
    pub low: V3<L>,
    pub high: V3<L>,
}

impl<L: Lanes> Aabb<L> {
    /// Round a sphere moving between two points, of which only the coarse parts are given. It may
    /// fall short by their rounding, which every box that it is tested against allows for.
    #[inline(always)]
    pub(crate) fn of_path(from: V3<L>, to: V3<L>, radius: f32) -> Self {
        Self::round(from, to).widened(from.x.splat(radius * (1.0 + RELATIVE_SLACK) + SLACK))
    }

    #[inline(always)]
    pub(crate) fn round(a: V3<L>, b: V3<L>) -> Self {
        Self {
            low: V3::new(a.x.quick_min(b.x), a.y.quick_min(b.y), a.z.quick_min(b.z)),
            high: V3::new(a.x.quick_max(b.x), a.y.quick_max(b.y), a.z.quick_max(b.z)),
        }
    }

    #[inline(always)]
    pub(crate) fn widened(self, margin: L) -> Self {
        Self { low: self.low - V3::splat(margin), high: self.high + V3::splat(margin) }
    }

    #[inline(always)]
    pub(crate) fn reordered(&self, axes: [usize; 3]) -> Self {
        Self { low: self.low.reordered(axes), high: self.high.reordered(axes) }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Aabb) -> L::Mask {
        let like = self.low.x;
        self.low.all_le(other.high.spread(like)) & other.low.spread(like).all_le(self.high)
    }
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self { low: V3::splat(f32::MAX), high: V3::splat(f32::MIN) };

    #[inline]
    pub(crate) fn between(a: Vector, b: Vector, half: Vector) -> Self {
        let (low, high) = (a.zip(b, lesser) - half, a.zip(b, greater) + half);
        let slack = |part: f64| part.abs() * f64::from(RELATIVE_SLACK) + f64::from(SLACK);
        Self {
            low: low.map(|part| (part - slack(part)).clamp(-FARTHEST, FARTHEST) as f32),
            high: high.map(|part| (part + slack(part)).clamp(-FARTHEST, FARTHEST) as f32),
        }
    }

    /// As [`Aabb::between`], but quicker and a little wider, for points within the coordinate limit.
    #[inline(always)]
    pub(crate) fn of_move(from: Vec3A, to: Vec3A, half: Vec3A) -> Corners {
        let half = half + (from.abs().max(to.abs()) + half) * MOVE_SLACK + SLACK;
        [from.min(to) - half, from.max(to) + half]
    }

    /// The same with an axis to each lane, for a box whose `center` is off a point that stays between two.
    #[inline(always)]
    pub(crate) fn of_moves<L: Lanes>([least, most]: [L; 2], center: L, half: L) -> [L; 2] {
        let half =
            half + (least.abs().quick_max(most.abs()) + center.abs() + half) * MOVE_SLACK + SLACK;
        [least + (center - half), most + (center + half)]
    }

    #[inline(always)]
    pub(crate) fn of_corners([low, high]: Corners) -> Self {
        Self { low: V3::from_array(low.to_array()), high: V3::from_array(high.to_array()) }
    }

    #[inline(always)]
    pub(crate) fn corners(&self) -> Corners {
        [Vec3A::from_array(self.low.to_array()), Vec3A::from_array(self.high.to_array())]
    }

    /// Exact, and so only for rays, which have a margin of their own.
    #[inline]
    pub(crate) fn of_triangle([a, b, c]: [V3<f32>; 3]) -> Self {
        let (low, high) = (a.zip(b, lesser).zip(c, lesser), a.zip(b, greater).zip(c, greater));
        Self { low, high }
    }

    #[inline]
    pub(crate) fn joined(self, other: Self) -> Self {
        Self { low: self.low.zip(other.low, lesser), high: self.high.zip(other.high, greater) }
    }

    /// The lanes in which both points are inside.
    #[inline(always)]
    pub(crate) fn holds_path<L: Lanes>(&self, from: V3<L>, to: V3<L>) -> L::Mask {
        self.holds(Aabb::round(from, to))
    }

    #[inline(always)]
    pub(crate) fn holds<L: Lanes>(&self, Aabb { low, high }: Aabb<L>) -> L::Mask {
        self.low.spread(low.x).all_le(low) & high.all_le(self.high.spread(low.x))
    }

    #[inline]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.low.all_le(other.low) && other.high.all_le(self.high)
    }

    #[inline]
    pub(crate) fn size(&self) -> V3<f32> {
        self.high - self.low
    }

    /// Half of its surface.
    #[inline]
    pub(crate) fn half_area(&self) -> f32 {
        let V3 { x, y, z } = self.size();
        x * y + y * z + z * x
    }
}
