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
    pub(crate) fn new([x, y, z, w]: [f64; 4]) -> Result<Option<Self>> {
        let length = (x * x + y * y + z * z + w * w).sqrt();
        if !(1e-6..1e6).contains(&length) {
            return Err(Error::invalid("rotation", "must be finite, and not a zero quaternion"));
        }
        let quaternion = [x, y, z, w].map(|part| part / length);
        Ok((quaternion[..3] != [0.0; 3]).then(|| Self::of_unit(quaternion)))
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
