//! Affine maps and quaternions. They are written out, so that their bits are the same on every
//! platform.

use quarrel::glam::{DQuat, DVec3};

/// Stretches that differ by less than one part in 2 to this power count as one. Files hold `f32`,
/// so the same scale under two rotations comes back differing in its last few bits.
const STRETCH_BITS: u32 = 19;
/// The sine of the angle below which two axes give no plane to take a rotation from.
const LEAST_SINE: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    /// What becomes of the unit vectors along x, y and z.
    pub axes: [DVec3; 3],
    pub origin: DVec3,
}

impl Transform {
    pub(crate) const IDENTITY: Self = Self { axes: DVec3::AXES, origin: DVec3::ZERO };

    pub(crate) fn scaling(scale: f64) -> Self {
        Self { axes: DVec3::AXES.map(|axis| axis * scale), origin: DVec3::ZERO }
    }

    /// Scales, then turns, then moves. A zero quaternion gives NaN.
    pub(crate) fn of_parts(origin: DVec3, rotation: DQuat, scale: DVec3) -> Self {
        let axes = [0, 1, 2].map(|axis| rotate(rotation, DVec3::AXES[axis]) * scale[axis]);
        Self { axes, origin }
    }

    /// From a 4 × 4 matrix, column by column.
    pub(crate) fn of_matrix(matrix: [f64; 16]) -> Self {
        let [x, y, z, origin] = [0, 4, 8, 12].map(|start| DVec3::from_slice(&matrix[start..]));
        Self { axes: [x, y, z], origin }
    }

    pub(crate) fn vector(&self, vector: DVec3) -> DVec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    pub(crate) fn point(&self, point: DVec3) -> DVec3 {
        self.vector(point) + self.origin
    }

    /// Applies `inner` first.
    pub(crate) fn after(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.vector(axis)), origin: self.point(inner.origin) }
    }

    /// Whether the lengths of its axes, and its origin, are finite.
    pub(crate) fn is_finite(&self) -> bool {
        self.axes.iter().all(|axis| axis.length_squared().is_finite()) && self.origin.is_finite()
    }

    pub(crate) fn mirrors(&self) -> bool {
        self.axes[0].cross(self.axes[1]).dot(self.axes[2]) < 0.0
    }

    /// Whether it squeezes all space into a line or a point.
    pub(crate) fn leaves_no_area(&self) -> bool {
        let [x, y, z] = self.axes;
        [x.cross(y), y.cross(z), z.cross(x)] == [DVec3::ZERO; 3]
    }

    /// A rotation, and the scale, shear and mirror that come before it. The origin is in neither.
    pub(crate) fn rotation_and_stretch(&self) -> (DQuat, Self) {
        // Gram–Schmidt, which leaves the same stretch however the whole is turned.
        let [x, y, _] = self.axes.map(DVec3::normalize_or_zero);
        let z = x.cross(y);
        let frame = if z.length() < LEAST_SINE {
            DVec3::AXES
        } else {
            [x, z.normalize().cross(x), z.normalize()]
        };
        let axes = self.axes.map(|axis| DVec3::from(frame.map(|unit| unit.dot(axis))));
        (quaternion(frame), Self { axes, origin: DVec3::ZERO })
    }

    /// The length and the direction of each axis, rounded.
    pub(crate) fn stretch_key(&self) -> [[i64; 4]; 3] {
        let dropped = f64::MANTISSA_DIGITS - 1 - STRETCH_BITS;
        self.axes.map(|axis| {
            let length = (axis.length().to_bits() + (1 << (dropped - 1))) >> dropped;
            let direction = axis.normalize_or_zero() * f64::from(1 << STRETCH_BITS);
            let [x, y, z] = direction.to_array().map(|part| part.round() as i64);
            [x, y, z, length as i64]
        })
    }
}

/// The quaternion need not be of unit length.
pub(crate) fn rotate(rotation: DQuat, vector: DVec3) -> DVec3 {
    let (axis, w) = (rotation.xyz(), rotation.w);
    let across = axis.cross(vector);
    vector + (across * w + axis.cross(across)) * (2.0 / (axis.dot(axis) + w * w))
}

/// Turns by `inner` first.
pub(crate) fn compose(outer: DQuat, inner: DQuat) -> DQuat {
    let (a, b) = (outer.xyz(), inner.xyz());
    let axis = b * outer.w + a * inner.w + a.cross(b);
    DQuat::from_xyzw(axis.x, axis.y, axis.z, outer.w * inner.w - a.dot(b))
}

/// Of unit axes at right angles.
fn quaternion([x, y, z]: [DVec3; 3]) -> DQuat {
    // Row n is the quaternion times four times its part n. The largest loses the fewest digits.
    let rows = [
        [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
        [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
    ];
    let best = (0..4).fold(0, |best, n| if rows[n][n] > rows[best][best] { n } else { best });
    DQuat::from_array(rows[best].map(|part| part / (2.0 * rows[best][best].sqrt())))
}
