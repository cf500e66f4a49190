//! Rays in Parry, which stands in where the build has no Embree.

use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use quarrel::glam::Vec3A;

use super::struct_loop::{Contact, Scenery};
use crate::level::GROUND_TAG;
use crate::maps::Triangles;
use crate::{Error, Result};

pub(crate) struct Tracer(TriMesh);

impl Tracer {
    /// What the report calls a baseline that casts with it, and one that builds it.
    pub(crate) const RAYS: &str = "a Parry ray each (no Embree in this build)";
    pub(crate) const BUILD: &str = "Parry's TriMesh (no Embree in this build)";

    pub(crate) fn new(level: &Triangles) -> Result<Self> {
        let mesh = TriMesh::new(level.vertices.clone(), level.faces.clone());
        mesh.map(Self).map_err(|error| Error::Setup(error.to_string()))
    }
}

impl Scenery for Tracer {
    #[inline]
    fn cast(&self, from: Vec3A, step: Vec3A) -> Option<Contact> {
        let ray = Ray::new(from.into(), step.into());
        let hit = self.0.cast_local_ray_and_get_normal(&ray, 1.0, false)?;
        Some(Contact { fraction: hit.time_of_impact, normal: hit.normal, tag: GROUND_TAG })
    }
}
