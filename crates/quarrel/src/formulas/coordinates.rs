//! The vector types that a formula can answer in.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3A};

use crate::math::{IntoVector, Vector};

/// A vector that a formula takes and gives back in the same type: `glam`'s, arrays and (with the
/// `mint` feature) `mint`'s, in 2D or 3D. Implement it for a vector type of your own.
pub trait Coordinates: IntoVector + Copy {
    /// Rounds to this type's precision, and drops z in 2D.
    fn from_vector(vector: DVec3) -> Self;
}

macro_rules! coordinates {
    ($($type:ty: $number:ty [$($axis:ident)*];)*) => {$(
        impl Coordinates for $type {
            #[inline]
            fn from_vector(vector: DVec3) -> Self {
                Self::from([$(vector.$axis as $number),*])
            }
        }
    )*};
}

coordinates! {
    DVec3: f64 [x y z];
    Vec3: f32 [x y z];
    Vec3A: f32 [x y z];
    DVec2: f64 [x y];
    Vec2: f32 [x y];
    [f64; 3]: f64 [x y z];
    [f32; 3]: f32 [x y z];
    [f64; 2]: f64 [x y];
    [f32; 2]: f32 [x y];
}

#[cfg(feature = "mint")]
coordinates! {
    mint::Vector3<f64>: f64 [x y z];
    mint::Vector3<f32>: f32 [x y z];
    mint::Vector2<f64>: f64 [x y];
    mint::Vector2<f32>: f32 [x y];
}

/// `None` unless every part is finite.
#[inline]
pub(super) fn read(vector: impl IntoVector) -> Option<Vector> {
    Some(Vector::of(vector)).filter(|vector| vector.all(f64::is_finite))
}

/// `None` unless every part is finite in the type that is asked for.
#[inline]
pub(super) fn write<V: Coordinates>(vector: Vector) -> Option<V> {
    Some(V::from_vector(vector.public())).filter(|&vector| read(vector).is_some())
}

/// `None` unless it is finite and not negative.
#[inline]
pub(super) fn size(value: f64) -> Option<f64> {
    (0.0..f64::INFINITY).contains(&value).then_some(value + 0.0)
}
