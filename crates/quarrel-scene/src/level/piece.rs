//! One placed mesh of a level.

use std::sync::Arc;

use quarrel::glam::{DQuat, DVec3};
use quarrel::{Mesh, Obstacle};

use crate::transform::{compose, rotate};

/// A mesh at its place in a [`Level`](crate::Level). Its scale is already in its vertices.
#[derive(Clone, Debug)]
pub struct Piece {
    pub(crate) name: Arc<str>,
    pub(crate) mesh: Mesh,
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
}

impl Piece {
    /// The name of its node or, if that has none, of the nearest node above it. It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its triangles, which other pieces may share.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Where the mesh's origin is, in metres.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// How the mesh is turned about that origin.
    pub fn rotation(&self) -> DQuat {
        self.rotation
    }

    /// An obstacle that has its mesh, its position and its rotation.
    pub fn obstacle(&self) -> Obstacle {
        Obstacle::mesh(self.mesh.clone()).position(self.position).rotation(self.rotation)
    }

    /// Whether its frame is the level's own.
    pub(crate) fn is_at_origin(&self) -> bool {
        self.position == DVec3::ZERO && self.rotation == DQuat::IDENTITY
    }

    /// Its position and rotation when the level's origin has these.
    pub(crate) fn pose_in(&self, position: DVec3, rotation: DQuat) -> (DVec3, DQuat) {
        // Even adding zero can change a zero's sign, and with it a world's hash.
        if self.is_at_origin() {
            return (position, rotation);
        }
        (position + rotate(rotation, self.position), compose(rotation, self.rotation))
    }
}
