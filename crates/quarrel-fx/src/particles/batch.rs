//! What a renderer is handed.

use bytemuck_derive::{Pod, Zeroable};
use quarrel::glam::{Quat, Vec3};

use super::Texture;

quarrel::words! {
    /// How a particle is placed in space.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    #[repr(u32)]
    pub enum Form {
        /// A square that faces the camera.
        Facing = "facing",
        /// A strip along its velocity.
        Stretched = "stretched",
        /// A square that lies level; in the plane in 2D.
        Flat = "flat",
        /// A tumbling model along +x, twice as long as it is wide.
        Mesh = "mesh",
    }
}

quarrel::words! {
    /// How a particle's colour meets what is behind it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    #[repr(u32)]
    pub enum Blend {
        /// It covers it, by its alpha.
        Alpha = "alpha",
        /// It is added, times its alpha.
        Additive = "additive",
    }
}

/// What the particles of a system have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// How they are placed.
    pub form: Form,
    /// Multiplies their colour.
    pub texture: Texture,
    /// How they meet what is behind.
    pub blend: Blend,
    /// A lower order is drawn first.
    pub order: i32,
}

/// One particle in one frame, in 32 bytes that can go straight to a GPU or to C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Of its centre.
    pub position: [f32; 3],
    /// Its full width.
    pub size: f32,
    /// Facing and flat: `[0, 0, angle]`. Stretched: from its tail to its head. Mesh: the axis of
    /// its rotation times the angle.
    pub axis: [f32; 3],
    /// sRGB, and alpha that has not been multiplied in.
    pub color: [u8; 4],
}

impl Instance {
    /// Radians by which a facing or a flat particle is turned in its own plane.
    pub fn angle(&self) -> f32 {
        self.axis[2]
    }

    /// How a mesh particle is turned.
    pub fn rotation(&self) -> Quat {
        Quat::from_scaled_axis(self.axis.into())
    }
}

/// The live particles of one system: one draw call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// How to draw them.
    pub look: Look,
    /// The unit vector that flat particles lie across: up, or z in 2D.
    pub normal: Vec3,
    /// In the order of their emission.
    pub instances: &'a [Instance],
}

impl Batch<'_> {
    /// A particle as a quad, for a camera with these unit axes. The corners take the texture's
    /// (0, 0), (1, 0), (1, 1) and (0, 1). A mesh particle becomes its outline.
    pub fn corners(&self, instance: &Instance, right: Vec3, up: Vec3) -> [Vec3; 4] {
        let (centre, size, view) = (Vec3::from(instance.position), instance.size, right.cross(up));
        let square = |(first, second): (Vec3, Vec3)| {
            let (sin, cos) = instance.angle().sin_cos();
            ((first * cos + second * sin) * size, (second * cos - first * sin) * size)
        };
        let strip = |length: Vec3| {
            let seen = length.reject_from_normalized(view);
            let heading = seen.normalize_or(right);
            // Seen end on, it still has its width.
            let widening = (size.min(length.length()) - seen.length()).max(0.0);
            (length + heading * widening, view.cross(heading) * size)
        };
        let (along, across) = match self.look.form {
            Form::Facing => square((right, up)),
            Form::Flat => square(self.normal.any_orthonormal_pair()),
            Form::Stretched => strip(instance.axis.into()),
            Form::Mesh => strip(instance.rotation() * Vec3::X * (2.0 * size)),
        };
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(u, v)| centre + along * u + across * v)
    }
}
