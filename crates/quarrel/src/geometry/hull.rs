//! Convex hulls, and a moving sphere against one.

use std::fmt;
use std::sync::Arc;

use super::mesh::known_by_hash;
use super::polygon::Polygon;
use super::sweep::{Gap, Sweep, Touch, nearest_on_edge};
use super::wrapping::{Facet, wrap, wrap_flat};
use crate::codec::Digest;
use crate::error::Result;
use crate::math::{IntoVector, V3, Vector, greater, lesser};
use crate::{check, limits};

/// Facets whose normals are within this cosine are one face.
const ONE_FACE: f64 = 1.0 - 1e-12;
/// How far beyond a face's edge a point may be and still be over it, as a fraction of the hull's size.
const ROUNDING: f64 = 1e-10;

/// The least convex solid that holds some points. It cannot change, and clones share its memory.
///
/// ```
/// # use quarrel::*;
/// let rock = Hull::new([[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 3.0]])?;
/// let prop = Obstacle::convex(rock).position([10.0, 0.0, 0.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Hull(Arc<Solid>);

#[derive(Default)]
struct Solid {
    given: Vec<[f64; 3]>,
    /// Set in place of all that follows, for points in the xy-plane.
    outline: Option<Polygon>,
    triangles: Vec<[[f64; 3]; 3]>,
    /// Each face's normal, and its distance from the origin.
    faces: Vec<(Vector, f64)>,
    edges: Vec<[Vector; 2]>,
    bounds: [Vector; 2],
    hash: u64,
}

impl Hull {
    /// From points in any order, of which some may lie inside. In a 2D world all must have z = 0, and
    /// the shape becomes a [`Polygon`].
    pub fn new(points: impl IntoIterator<Item = impl IntoVector>) -> Result<Self> {
        let (points, given, hash) = read_points(points, limits::HULL_POINTS)?;
        let mut solid = Solid { given, hash, bounds: bounds_of(&points), ..Solid::default() };
        if points.iter().all(|point| point.z == 0.0) {
            solid.outline = Some(Polygon::new(wrap_flat(&points)?.iter().map(|it| it.to_array()))?);
            return Ok(Self(Arc::new(solid)));
        }
        let facets = wrap(&points)?;
        for (index, Facet { corners, normal, neighbours }) in facets.iter().enumerate() {
            let is_flush = |other: usize| facets[other].normal.dot(*normal) > ONE_FACE;
            let earlier = (0..3).filter(|&side| neighbours[side] < index);
            let creases = earlier.filter(|&side| !is_flush(neighbours[side]));
            solid.edges.extend(creases.map(|side| [corners[side], corners[(side + 1) % 3]]));
            if !solid.faces.iter().any(|face| face.0.dot(*normal) > 1.0 - 4.0 * f64::EPSILON) {
                solid.faces.push((*normal, corners[0].dot(*normal)));
            }
            solid.triangles.push(corners.map(V3::to_array));
        }
        Ok(Self(Arc::new(solid)))
    }

    /// The points that it was made from.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.0.given
    }

    /// Its surface, with each triangle's corners anticlockwise from outside.
    pub fn triangles(&self) -> &[[[f64; 3]; 3]] {
        &self.0.triangles
    }

    pub(super) fn outline(&self) -> Option<&Polygon> {
        self.0.outline.as_ref()
    }

    pub(super) fn edges(&self) -> &[[Vector; 2]] {
        &self.0.edges
    }

    pub(super) fn bounds(&self) -> [Vector; 2] {
        self.0.bounds
    }

    /// Where a point is from the plane of each face.
    pub(super) fn faces(&self, point: Vector) -> impl Iterator<Item = Gap> {
        self.0.faces.iter().map(move |&(normal, far)| Gap::to_face(point.dot(normal) - far, normal))
    }

    /// Whether a point at this gap from a face's plane is straight over that face.
    fn is_over(&self, point: Vector, gap: Gap) -> bool {
        let [low, high] = self.0.bounds;
        let slack = ROUNDING * (high - low).largest() + 1e-14 * point.largest();
        self.faces(point - gap.normal * gap.distance).all(|other| other.distance <= slack)
    }

    pub(super) fn gap(&self, point: Vector) -> Option<Gap> {
        let face = self.faces(point).max_by(|a, b| a.distance.total_cmp(&b.distance))?;
        if face.distance <= 0.0 || self.is_over(point, face) {
            return Some(face);
        }
        let offsets = self.0.edges.iter().map(|&[a, b]| point - nearest_on_edge(point, a, b));
        let offset = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let normal = offset.unit().unwrap_or(face.normal);
        Some(Gap { distance: offset.length(), normal, is_edge: true })
    }

    pub(super) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        // First against the planes, each moved out by the radius.
        let (mut entry, mut exit, mut entered) = (0.0, 1.0, None);
        for Gap { distance, normal, .. } in self.faces(sweep.start) {
            let (height, closing) = (distance - sweep.radius, -sweep.step.dot(normal));
            if height > greater(closing, 0.0) {
                return None;
            } else if height > 0.0 && height / closing >= entry {
                (entry, entered) = (height / closing, Some(normal));
            } else if closing < 0.0 {
                exit = lesser(exit, height / closing);
            }
        }
        match entered {
            _ if entry > exit => return None,
            Some(normal) if self.is_over(sweep.at(entry), Gap::to_face(sweep.radius, normal)) => {
                return Some(Touch::landing(entry, normal));
            }
            Some(_) => {}
            None => {
                let gap = self.gap(sweep.start)?;
                if gap.distance <= sweep.radius || !gap.is_edge {
                    return sweep.overlap(gap);
                }
            }
        }
        // The moved planes have sharp edges where the true ones are round.
        let mut best = None;
        for &[a, b] in &self.0.edges {
            Touch::keep_first(&mut best, sweep.edge(a, b, sweep.radius), 0);
        }
        best.map(|(touch, _)| Touch { is_edge: true, ..touch })
    }
}

known_by_hash!(Hull, 0.hash);

/// Checked points, the same as arrays, and their hash.
pub(super) fn read_points(
    points: impl IntoIterator<Item = impl IntoVector>,
    most: usize,
) -> Result<(Vec<Vector>, Vec<[f64; 3]>, u64)> {
    let points: Vec<Vector> = points.into_iter().take(most + 1).map(Vector::of).collect();
    check::count("points", points.len(), most)?;
    points.iter().try_for_each(|&point| check::position("points", point))?;
    let arrays: Vec<_> = points.iter().map(|point| point.to_array()).collect();
    let hash = Digest::default().alone(&arrays);
    Ok((points, arrays, hash))
}

pub(super) fn bounds_of(points: &[Vector]) -> [Vector; 2] {
    let empty = [Vector::splat(f64::MAX), Vector::splat(f64::MIN)];
    points.iter().fold(empty, |[low, high], &it| [low.zip(it, lesser), high.zip(it, greater)])
}
