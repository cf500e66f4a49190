//! Triangle meshes.

use std::fmt;
use std::sync::Arc;

use super::tree::{Parts, TriangleTree};
use super::triangle::Triangle;
use super::{Aabb, precision};
use crate::codec::Digest;
use crate::error::{Error, Result};
use crate::math::{IntoVector, V3, Vector};
use crate::{check, limits};

/// A surface of two-sided triangles. It cannot change, and clones share its memory.
///
/// ```
/// # use quarrel::*;
/// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let floor = Obstacle::mesh(Mesh::new(corners, [[0, 1, 2]])?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Mesh {
    surface: Arc<Geometry>,
    materials: Arc<[u32]>,
    hash: u64,
}

struct Geometry {
    /// From `origin`.
    vertices: Vec<[f32; 3]>,
    /// Zero, unless the vertices are so far off that `f32` would move them. Collisions work in a
    /// frame that starts here.
    origin: Vector,
    /// The vertices as they were given, rounded; empty if `origin` is zero.
    given: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    hash: u64,
    tree: TriangleTree,
}

impl Mesh {
    /// From vertices, and three indices into them for each triangle. A triangle with no area is
    /// never touched.
    ///
    /// Vertices may lie far from the origin. A mesh so wide that `f32` cannot hold its small
    /// triangles to 1 mm, which takes over 60 km, is refused.
    pub fn new(
        vertices: impl IntoIterator<Item = impl IntoVector>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let most_vertices = 3 * limits::TRIANGLES;
        let given = vertices.into_iter().take(most_vertices + 1).map(Vector::of);
        let mut vertices = Vec::with_capacity(given.size_hint().0);
        for vertex in given {
            check::position("vertices", vertex)?;
            vertices.push(vertex);
        }
        check::count("vertices", vertices.len(), most_vertices)?;
        let triangles: Vec<[u32; 3]> = triangles.into_iter().take(limits::TRIANGLES + 1).collect();
        check_triangles(&triangles, vertices.len())?;

        let origin = precision::origin_for(&vertices, &triangles)?;
        let from = |origin| vertices.iter().map(|&it| (it - origin).narrow().to_array()).collect();
        let given = if origin == Vector::ZERO { Vec::new() } else { from(Vector::ZERO) };
        Ok(Self::build(from(origin), (origin, given), triangles))
    }

    /// A stored mesh, from what [`Mesh::vertices`] and [`Mesh::shifted`] gave.
    pub(crate) fn with_origin(
        given: Vec<[f32; 3]>,
        (origin, vertices): (Vector, Vec<[f32; 3]>),
        triangles: Vec<[u32; 3]>,
    ) -> Result<Self> {
        check::position("vertices", origin)?;
        check::holds("vertices", given.len() == vertices.len(), "must be as many in each frame")?;
        for &vertex in given.iter().chain(&vertices) {
            check::bounded("vertices", V3::from_array(vertex).widen(), 4.0 * limits::COORDINATE)?;
        }
        check_triangles(&triangles, vertices.len())?;
        Ok(Self::build(vertices, (origin, given), triangles))
    }

    fn build(
        vertices: Vec<[f32; 3]>,
        (origin, given): (Vector, Vec<[f32; 3]>),
        triangles: Vec<[u32; 3]>,
    ) -> Self {
        let tree = TriangleTree::new(&vertices, &triangles);
        let mut digest = Digest::default();
        digest.numbers(&vertices);
        digest.numbers(&triangles);
        if !given.is_empty() {
            digest.value(&origin);
        }
        let hash = digest.finish();
        let surface = Arc::new(Geometry { vertices, origin, given, triangles, hash, tree });
        Self { surface, materials: Arc::default(), hash }
    }

    /// Gives each triangle the game's own number for what it is made of, which a
    /// [cast](crate::CastHit::material) reports. The triangles stay shared with this mesh's clones.
    pub fn with_materials(self, materials: impl IntoIterator<Item = u32>) -> Result<Self> {
        let count = self.triangles().len();
        let materials: Arc<[u32]> = materials.into_iter().take(count + 1).collect();
        if materials.len() != count {
            let cause = format_args!("must hold one for each of the {count} triangles");
            return Err(Error::invalid("materials", cause));
        }
        let mut digest = Digest::default();
        digest.value(&self.surface.hash);
        digest.numbers(&materials);
        Ok(Self { materials, hash: digest.finish(), ..self })
    }

    /// The material of each triangle; empty if it was given none.
    pub fn materials(&self) -> &[u32] {
        &self.materials
    }

    /// The vertices, in the mesh's own frame. Those far from its origin are rounded here, but not
    /// in collisions.
    pub fn vertices(&self) -> &[[f32; 3]] {
        let Geometry { vertices, given, .. } = &*self.surface;
        if given.is_empty() { vertices } else { given }
    }

    /// Where in the mesh's own frame that of its collisions starts, and the vertices from there.
    pub(crate) fn shifted(&self) -> (Vector, &[[f32; 3]]) {
        (self.surface.origin, &self.surface.vertices)
    }

    /// Three indices into [`Mesh::vertices`] for each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.surface.triangles
    }

    /// Round its triangles.
    pub(super) fn aabb(&self) -> Aabb {
        self.surface.tree.aabb()
    }

    /// Each triangle is a part.
    #[inline(always)]
    pub(super) fn parts(&self) -> Parts<'_> {
        self.surface.tree.parts()
    }

    #[inline(always)]
    pub(super) fn corners(&self) -> &[[V3<f32>; 3]] {
        self.surface.tree.corners()
    }

    #[inline(always)]
    pub(super) fn triangle(&self, number: u32) -> Triangle {
        let [a, b, c] = self.corners()[number as usize];
        Triangle([a.widen(), b.widen(), c.widen()])
    }
}

fn check_triangles(triangles: &[[u32; 3]], vertices: usize) -> Result<()> {
    check::count("triangles", triangles.len(), limits::TRIANGLES)?;
    if triangles.is_empty() {
        return Err(Error::invalid("triangles", "must hold at least one triangle"));
    }
    match triangles
        .iter()
        .position(|corners| corners.iter().any(|&index| index as usize >= vertices))
    {
        None => Ok(()),
        Some(number) => Err(Error::invalid(
            "triangles",
            format_args!(
                "has {:?} at index {number}, but there are only {vertices} vertices, counted from 0",
                triangles[number]
            ),
        )),
    }
}

/// Makes shared geometry compare, print and serialise as its content hash.
macro_rules! known_by_hash {
    ($name:ident, $($hash:tt).+) => {
        impl $name {
            pub(crate) fn content_hash(&self) -> u64 {
                self.$($hash).+
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.content_hash() == other.content_hash()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:016x})", stringify!($name), self.content_hash())
            }
        }

    };
}

pub(crate) use known_by_hash;

known_by_hash!(Mesh, hash);
