//! Rotations as matrices, by our own closed forms.

use glam::DQuat;

use super::{V3, Vector};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    /// Where the local x, y and z axes point in the world.
    pub axes: V3<Vector>,
    quaternion: [f64; 4],
}

impl Rotation {
    /// `None` for no rotation at all, which lets sweeps skip the change of frame.
    pub(crate) fn new(quaternion: [f64; 4]) -> Result<Option<Self>> {
        let length = Self::check(quaternion)?;
        let quaternion = quaternion.map(|part| part / length);
        Ok((quaternion[..3] != [0.0; 3]).then(|| Self::of_unit(quaternion)))
    }

    /// The length of a quaternion that can stand for a rotation.
    #[inline]
    pub(crate) fn check([x, y, z, w]: [f64; 4]) -> Result<f64> {
        let length = (x * x + y * y + z * z + w * w).sqrt();
        if !(1e-6..1e6).contains(&length) {
            return Err(Error::invalid("rotation", "must be finite, and not a zero quaternion"));
        }
        Ok(length)
    }

    pub(crate) fn of_unit(quaternion: [f64; 4]) -> Self {
        let [x, y, z, w] = quaternion;
        let axes = V3::new(
            V3::new(1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)),
            V3::new(2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)),
            V3::new(2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)),
        );
        Self { axes, quaternion }
    }

    /// The turn from one rotation to another by the shorter way, as its axis times its angle.
    pub(crate) fn turn_between(from: Option<&Self>, to: Option<&Self>) -> Vector {
        let (axis, real) = Self::parts(from);
        let (axis, real) = product(Self::parts(to), (-axis, real));
        let angle = 2.0 * libm::atan2(axis.length(), real.abs());
        axis.unit().map_or(Vector::ZERO, |axis| axis * angle.copysign(real))
    }

    /// `from`, after a [turn](Self::turn_between).
    pub(crate) fn after(from: Option<&Self>, turn: Vector) -> Option<Self> {
        let Some(axis) = turn.unit() else { return from.copied() };
        let (sine, cosine) = libm::sincos(turn.length() / 2.0);
        let (V3 { x, y, z }, w) = product((axis * sine, cosine), Self::parts(from));
        Self::new([x, y, z, w]).unwrap_or(None)
    }

    fn parts(rotation: Option<&Self>) -> (Vector, f64) {
        let [x, y, z, w] = rotation.map_or([0.0, 0.0, 0.0, 1.0], |it| it.quaternion);
        (V3::new(x, y, z), w)
    }

    pub(crate) fn is_about_z(&self) -> bool {
        self.axes.z.flat().largest() < 1e-6
    }

    #[inline]
    pub(crate) fn local_to_world(&self, local: Vector) -> Vector {
        self.axes.x * local.x + self.axes.y * local.y + self.axes.z * local.z
    }

    #[inline]
    pub(crate) fn world_to_local(&self, world: Vector) -> Vector {
        self.axes.map(|axis| axis.dot(world))
    }

    /// Half the edges of the upright box round a turned one.
    pub(crate) fn enclose(&self, half: Vector) -> Vector {
        self.axes.x.abs() * half.x + self.axes.y.abs() * half.y + self.axes.z.abs() * half.z
    }

    pub(crate) fn quaternion(&self) -> DQuat {
        DQuat::from_array(self.quaternion)
    }
}

/// Hamilton's product of two quaternions, each as its vector part and its real part.
fn product((a, v): (Vector, f64), (b, w): (Vector, f64)) -> (Vector, f64) {
    (a * w + b * v + a.cross(b), v * w - a.dot(b))
}
