//! Vectors and rotations at the boundary. `glam` only carries values across it.

use glam::{DQuat, DVec2, DVec3, Quat, Vec2, Vec3, Vec3A, Vec4};

use super::{V3, Vector};

/// Anything that can be given as a vector: `glam`'s vectors, arrays and (with the `mint` feature)
/// `mint`'s, in 2D or 3D, of `f32` or `f64`. A 2D vector has z = 0.
///
/// ```
/// use quarrel::{IntoVector, glam::{dvec3, vec2}};
/// assert_eq!(vec2(1.0, 2.0).into_vector(), dvec3(1.0, 2.0, 0.0));
/// ```
pub trait IntoVector {
    /// The vector in 3D at full precision.
    fn into_vector(self) -> DVec3;
}

macro_rules! into_vector {
    ($($type:ty: $v:ident => $parts:expr;)*) => {$(
        impl IntoVector for $type {
            #[inline]
            fn into_vector(self) -> DVec3 {
                let $v = self;
                DVec3::from_array($parts.map(f64::from))
            }
        }
    )*};
}

into_vector! {
    DVec3: v => v.to_array();
    Vec3: v => v.to_array();
    Vec3A: v => v.to_array();
    DVec2: v => [v.x, v.y, 0.0];
    Vec2: v => [v.x, v.y, 0.0];
    [f64; 3]: v => v;
    [f32; 3]: v => v;
    [f64; 2]: v => [v[0], v[1], 0.0];
    [f32; 2]: v => [v[0], v[1], 0.0];
}

#[cfg(feature = "mint")]
into_vector! {
    mint::Vector3<f64>: v => [v.x, v.y, v.z];
    mint::Vector3<f32>: v => [v.x, v.y, v.z];
    mint::Vector2<f64>: v => [v.x, v.y, 0.0];
    mint::Vector2<f32>: v => [v.x, v.y, 0.0];
}

/// Anything that can be given as a rotation: a quaternion, or for 2D an angle in radians that
/// turns +x toward +y.
pub trait IntoRotation {
    /// The rotation as a quaternion, which need not be of unit length.
    fn into_rotation(self) -> DQuat;
}

impl IntoRotation for DQuat {
    fn into_rotation(self) -> DQuat {
        self
    }
}

impl IntoRotation for Quat {
    fn into_rotation(self) -> DQuat {
        DQuat::from_array(self.to_array().map(f64::from))
    }
}

impl IntoRotation for f64 {
    fn into_rotation(self) -> DQuat {
        let (sine, cosine) = libm::sincos(self / 2.0);
        DQuat::from_xyzw(0.0, 0.0, sine, cosine)
    }
}

impl Vector {
    #[inline]
    pub(crate) fn of(vector: impl IntoVector) -> Self {
        Self::from_array(vector.into_vector().to_array())
    }

    /// Rounded, and in one register. Only for caches, since `glam` then does the arithmetic.
    #[inline(always)]
    pub(crate) fn packed(self) -> Vec3A {
        Vec3A::from_vec4(Vec4::new(self.x as f32, self.y as f32, self.z as f32, 0.0))
    }
}

impl<T: Copy + Into<f64>> V3<T> {
    #[inline]
    pub(crate) fn public(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }
}
