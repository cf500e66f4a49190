//! Three numbers, or three registers of them.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Lanes, MOST_LANES};

/// Our own vector, because the order of operations in a library's may change with its version
/// or its features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct V3<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// A position or a direction at full precision.
pub(crate) type Vector = V3<f64>;

/// `f64::min` leaves the sign of a zero to the CPU.
#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { a } else { b }
}

impl<T: Copy> V3<T> {
    #[inline(always)]
    pub(crate) const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub(crate) const fn splat(value: T) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub(crate) fn from_array([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }

    /// With no branch, which lets the compiler turn a loop into lanes.
    #[inline(always)]
    pub(crate) fn choose(is_first: bool, first: Self, second: Self) -> Self {
        let choose = |first: T, second: T| std::hint::select_unpredictable(is_first, first, second);
        Self::new(choose(first.x, second.x), choose(first.y, second.y), choose(first.z, second.z))
    }

    /// One row of three columns.
    #[inline(always)]
    pub(crate) fn at<const N: usize>([x, y, z]: &[[T; N]; 3], row: usize) -> Self {
        Self::new(x[row], y[row], z[row])
    }

    #[inline(always)]
    pub(crate) fn put<const N: usize>(self, [x, y, z]: &mut [[T; N]; 3], row: usize) {
        (x[row], y[row], z[row]) = (self.x, self.y, self.z);
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub(crate) fn map<U>(self, f: impl Fn(T) -> U) -> V3<U> {
        V3 { x: f(self.x), y: f(self.y), z: f(self.z) }
    }

    #[inline(always)]
    pub(crate) fn zip(self, other: Self, f: impl Fn(T, T) -> T) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    #[inline(always)]
    pub(crate) fn all(self, holds: impl Fn(T) -> bool) -> bool {
        holds(self.x) & holds(self.y) & holds(self.z)
    }

    #[inline(always)]
    pub(crate) fn reordered(self, [x, y, z]: [usize; 3]) -> Self {
        Self::new(self.axis(x), self.axis(y), self.axis(z))
    }

    #[inline(always)]
    pub(crate) fn axis(self, axis: usize) -> T {
        match axis {
            0 => self.x,
            1 => self.y,
            _ => self.z,
        }
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> V3<T> {
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub(crate) fn lerp(self, other: Self, fraction: T) -> Self {
        self + (other - self) * fraction
    }

    /// The part at right angles to `unit`.
    #[inline(always)]
    pub(crate) fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }
}

impl Vector {
    pub(crate) const ZERO: Self = Self::splat(0.0);
    pub(crate) const X: Self = Self::new(1.0, 0.0, 0.0);
    pub(crate) const Y: Self = Self::new(0.0, 1.0, 0.0);
    pub(crate) const Z: Self = Self::new(0.0, 0.0, 1.0);
    pub(crate) const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// `None` if it is too short to have a direction.
    #[inline]
    pub(crate) fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-100).then(|| self.map(|part| part / length))
    }

    /// Some unit vector at right angles to this one. It lies in the xy-plane.
    pub(crate) fn perpendicular(self) -> Self {
        self.cross(Self::Z).unit().unwrap_or(Self::X)
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        self.map(f64::abs)
    }

    #[inline]
    pub(crate) fn largest(self) -> f64 {
        greater(greater(self.x.abs(), self.y.abs()), self.z.abs())
    }

    /// The first axis whose part no other is above.
    pub(crate) fn greatest_axis(self) -> usize {
        [1, 2]
            .into_iter()
            .fold(0, |best, axis| if self.axis(axis) > self.axis(best) { axis } else { best })
    }

    #[inline]
    pub(crate) fn narrow(self) -> V3<f32> {
        self.map(|part| part as f32)
    }

    #[inline]
    pub(crate) fn flat(self) -> Self {
        Self { z: 0.0, ..self }
    }
}

impl V3<f32> {
    #[inline]
    pub(crate) fn widen(self) -> Vector {
        self.map(f64::from)
    }

    /// Its parts in the first three lanes, of which there must be more.
    #[inline(always)]
    pub(crate) fn in_lanes<L: Lanes>(self, lanes: L) -> L {
        let mut parts = [0.0; super::MOST_LANES];
        parts[..3].copy_from_slice(&self.to_array());
        lanes.load(&parts)
    }

    /// This vector in every lane.
    #[inline(always)]
    pub(crate) fn spread<L: Lanes>(self, like: L) -> V3<L> {
        V3::new(like.splat(self.x), like.splat(self.y), like.splat(self.z))
    }
}

// Written without closures: one that is not inlined loses the caller's target features.
impl<L: Lanes> V3<L> {
    #[inline(always)]
    pub(crate) fn size(self) -> L {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub(crate) fn lane(self, lane: usize) -> V3<f32> {
        let mut columns = [[0.0; MOST_LANES]; 3];
        self.store(&mut columns, 0);
        V3::at(&columns, lane % MOST_LANES)
    }

    /// Leaves out z if the world `is_flat`.
    #[inline(always)]
    pub(crate) fn dot_in(self, other: Self, is_flat: bool) -> L {
        if is_flat { self.x * other.x + self.y * other.y } else { self.dot(other) }
    }

    #[inline(always)]
    pub(crate) fn scaled(self, factor: f32) -> Self {
        self * self.x.splat(factor)
    }

    #[inline(always)]
    pub(crate) fn sizes(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub(crate) fn sum_of_sizes(self) -> L {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    /// See [`Lanes::quick_mul_add`].
    #[inline(always)]
    pub(crate) fn quick_dot(self, other: Self) -> L {
        self.z.quick_mul_add(other.z, self.y.quick_mul_add(other.y, self.x * other.x))
    }

    /// The same, less `term`.
    #[inline(always)]
    pub(crate) fn quick_dot_less(self, other: Self, term: L) -> L {
        self.z.quick_mul_add(
            other.z,
            self.y.quick_mul_add(other.y, self.x.quick_mul_add(other.x, -term)),
        )
    }

    /// From three columns, from row `first` on.
    #[inline(always)]
    pub(crate) fn load<const N: usize>(lanes: L, [x, y, z]: &[[f32; N]; 3], first: usize) -> Self {
        Self::new(lanes.load(&x[first..]), lanes.load(&y[first..]), lanes.load(&z[first..]))
    }

    #[inline(always)]
    pub(crate) fn store<const N: usize>(self, [x, y, z]: &mut [[f32; N]; 3], first: usize) {
        self.x.store(&mut x[first..]);
        self.y.store(&mut y[first..]);
        self.z.store(&mut z[first..]);
    }

    #[inline(always)]
    pub(crate) fn flushed(self) -> Self {
        Self::new(self.x.flushed(), self.y.flushed(), self.z.flushed())
    }

    #[inline(always)]
    pub(crate) fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self::new(
            L::select(mask, yes.x, no.x),
            L::select(mask, yes.y, no.y),
            L::select(mask, yes.z, no.z),
        )
    }

    /// The lanes in which no part is above the same part of `other`.
    #[inline(always)]
    pub(crate) fn all_le(self, other: Self) -> L::Mask {
        self.x.le(other.x) & self.y.le(other.y) & self.z.le(other.z)
    }
}

macro_rules! by_parts {
    ($Op:ident $op:ident $OpAssign:ident $op_assign:ident) => {
        impl<T: $Op<Output = T>> $Op for V3<T> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self { x: self.x.$op(other.x), y: self.y.$op(other.y), z: self.z.$op(other.z) }
            }
        }

        impl<T: Copy + $Op<Output = T>> $OpAssign for V3<T> {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

by_parts!(Add add AddAssign add_assign);
by_parts!(Sub sub SubAssign sub_assign);

impl<T: Copy + Mul<Output = T>> Mul<T> for V3<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl<T: Neg<Output = T>> Neg for V3<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}
