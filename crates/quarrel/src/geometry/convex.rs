//! The convex pieces that every shape is made of, and the queries that go through them.

use arrayvec::ArrayVec;

use super::sweep::{Gap, Sweep, Touch, cuboid_faces, gap_to_cuboid, nearest_on_edge};
use super::triangle::Triangle;
use super::{Listed, Shape};
use crate::math::{V3, Vector, greater, lesser};

/// Pieces that [`Shape::exit`] follows a sweep through. After so many it says how far it has got.
const MOST_PIECES: usize = 256;

/// One feature of a shape.
#[derive(Clone, Copy, Debug)]
pub(super) enum Convex<'a> {
    Hull(&'a super::Hull),
    Plane { normal: Vector },
    Capsule { half_axis: Vector, radius: f64 },
    Box { center: Vector, half: Vector },
    Triangle(Triangle),
}

impl Convex<'_> {
    #[inline(always)]
    pub(super) fn gap(&self, point: Vector) -> Option<Gap> {
        match *self {
            Self::Plane { normal } => Some(Gap::to_face(point.dot(normal), normal)),
            Self::Capsule { half_axis, radius } => {
                let offset = point - nearest_on_edge(point, -half_axis, half_axis);
                Some(Gap::to_face(offset.length() - radius, offset.unit().unwrap_or(Vector::Y)))
            }
            Self::Box { center, half } => Some(gap_to_cuboid(point - center, half)),
            Self::Triangle(triangle) => triangle.gap(point),
            Self::Hull(hull) => hull.gap(point),
        }
    }

    fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        match *self {
            Self::Plane { normal } => sweep.plane(normal),
            Self::Capsule { half_axis, radius } => sweep.capsule(half_axis, radius),
            Self::Box { center, half } => {
                Sweep { start: sweep.start - center, ..*sweep }.cuboid(half)
            }
            Self::Triangle(triangle) => triangle.sweep(sweep),
            Self::Hull(hull) => hull.sweep(sweep),
        }
    }
}

impl Shape {
    /// `None` if it has no such feature.
    #[inline(always)]
    fn piece(&self, feature: u32) -> Option<Convex<'_>> {
        Some(match *self {
            Self::Plane { normal } => Convex::Plane { normal: V3::from_array(normal) },
            Self::Sphere { radius } => Convex::Capsule { half_axis: Vector::ZERO, radius },
            Self::Capsule { half_axis, radius } => {
                Convex::Capsule { half_axis: V3::from_array(half_axis), radius }
            }
            Self::Box { size } => {
                Convex::Box { center: Vector::ZERO, half: V3::from_array(size) * 0.5 }
            }
            Self::Heightfield(ref ground) => Convex::Triangle(ground.triangle(feature)?),
            Self::Mesh(ref mesh) if feature as usize >= mesh.triangles().len() => return None,
            Self::Mesh(ref mesh) => Convex::Triangle(mesh.triangle(feature)),
            Self::Tiles(ref tiles) => tiles.piece(feature)?,
            Self::Convex(ref hull) => Convex::Hull(hull),
            Self::Polygon(ref polygon) => Convex::Triangle(polygon.wall(feature)?),
        })
    }

    /// How many triangles make up a mesh or a hull, or stand on a polygon's sides. Other shapes have none.
    pub(crate) fn facet_count(&self) -> usize {
        match self {
            Self::Mesh(mesh) => mesh.triangles().len(),
            Self::Convex(hull) => hull.triangles().len(),
            Self::Polygon(polygon) => polygon.side_count(),
            _ => 0,
        }
    }

    /// The corners of each of those. A solid's run anticlockwise from outside.
    pub(crate) fn facets(&self) -> impl Iterator<Item = [Vector; 3]> {
        (0..self.facet_count()).filter_map(|index| match self.piece(index as u32)? {
            Convex::Hull(hull) => Some(hull.triangles()[index].map(V3::from_array)),
            Convex::Triangle(Triangle(corners)) => Some(corners),
            _ => None,
        })
    }

    /// Visits the pieces that a sweep may touch, with their features.
    #[inline]
    pub(super) fn pieces_near(&self, sweep: &Sweep, visit: impl FnMut(u32, Convex)) {
        self.pieces_of(None::<u32>, sweep, visit);
    }

    /// The same for some parts, or else for all.
    #[inline]
    fn pieces_of(
        &self,
        listed: Option<impl Listed>,
        sweep: &Sweep,
        mut visit: impl FnMut(u32, Convex),
    ) {
        let mut visit = |feature| self.piece(feature).into_iter().for_each(|it| visit(feature, it));
        if let Self::Polygon(polygon) = self {
            return polygon.sides_near(sweep, visit);
        }
        let Some(parts) = self.parts() else { return visit(0) };
        let mut visit_part = |part: u32, _: f64| {
            match self {
                Self::Heightfield(ground) => ground.features_of(part).for_each(&mut visit),
                Self::Tiles(tiles) => visit(tiles.feature_of(part)),
                _ => visit(part),
            }
            1.0
        };
        match listed {
            Some(listed) => listed.search(|part| visit_part(part, 0.0)),
            None => parts.search(sweep, 1.0, &mut visit_part),
        }
    }

    /// Where a point is from the closest point of one feature.
    #[inline]
    pub(crate) fn gap_to(&self, feature: u32, point: Vector) -> Option<Gap> {
        if let Self::Sphere { radius } = *self {
            return Some(Gap::to_face(point.length() - radius, point.unit().unwrap_or(Vector::Y)));
        }
        self.piece(feature)?.gap(point)
    }

    /// Where a point is from the surface of a shape that a target can have.
    #[inline]
    pub(crate) fn gap(&self, point: Vector) -> Option<Gap> {
        match self {
            Self::Polygon(polygon) => Some(polygon.gap(point)?.0),
            convex => convex.gap_to(0, point),
        }
    }

    /// Visits each feature that is within `reach` of a point: of one part, or else of all.
    pub(crate) fn gaps_within(
        &self,
        part: Option<u32>,
        point: Vector,
        reach: f64,
        visit: &mut dyn FnMut(u32, Gap),
    ) {
        let mut try_piece = |feature, gap: Option<Gap>| {
            if let Some(gap) = gap.filter(|gap| gap.distance <= reach) {
                visit(feature, gap);
            }
        };
        if let (Self::Mesh(mesh), Some(part)) = (self, part) {
            return try_piece(part, mesh.triangle(part).gap(point));
        }
        let around = Sweep { start: point, step: Vector::ZERO, radius: reach, any_overlap: true };
        self.pieces_of(part, &around, |feature, piece| try_piece(feature, piece.gap(point)));
    }

    /// The straight ways out for a point that is in the solid or on its surface, and otherwise none.
    pub(crate) fn ways_out(&self, point: Vector) -> ArrayVec<Gap, 6> {
        match self {
            Self::Heightfield(ground) => ground.ways_out(point).into_iter().flatten().collect(),
            Self::Tiles(tiles) => tiles.ways_out(point).into_iter().flatten().collect(),
            Self::Mesh(_) => ArrayVec::new(),
            Self::Polygon(polygon) => polygon.way_out(point).map(|it| it.0).into_iter().collect(),
            Self::Convex(hull) => {
                let mut ways: Vec<Gap> = hull.faces(point).collect();
                Gap::sort_shallowest_first(&mut ways);
                let is_inside = ways.first().is_some_and(|way| way.distance <= 0.0);
                ways.into_iter().take(if is_inside { 6 } else { 0 }).collect()
            }
            _ => match (self.gap_to(0, point).filter(|gap| gap.distance <= 0.0), self) {
                (Some(_), Self::Box { size }) => {
                    cuboid_faces(point, V3::from_array(*size) * 0.5).into()
                }
                (gap, _) => gap.into_iter().collect(),
            },
        }
    }

    /// Whether it is solid below, with other things standing on it.
    pub(crate) fn is_ground(&self) -> bool {
        matches!(self, Self::Plane { .. } | Self::Heightfield(_))
    }

    /// Whether it has no inside.
    pub(crate) fn is_hollow(&self) -> bool {
        matches!(self, Self::Mesh(_))
    }

    /// The fraction at which a sphere that starts in the shape is first clear of it, if it ever is. The caller
    /// may have listed the parts that it is near.
    pub(crate) fn exit(&self, sweep: &Sweep, listed: Option<impl Listed>) -> Option<f64> {
        let (end, mut reached) = (sweep.at(1.0), 0.0);
        let back = Sweep { start: end, step: -sweep.step, any_overlap: true, ..*sweep };
        for _ in 0..MOST_PIECES {
            // A sphere leaves a convex piece where it would first touch it on the way back.
            let (start, mut last) = (sweep.at(reached), reached);
            let here = Sweep { start, step: Vector::ZERO, ..back };
            self.pieces_of(listed, &here, |_, piece| {
                if piece.gap(start).is_some_and(|gap| gap.distance <= sweep.radius) {
                    last = piece
                        .sweep(&back)
                        .map_or(last, |touch| greater(last, 1.0 - touch.fraction));
                }
            });
            if last == reached {
                if self.ways_out(start).is_empty() {
                    break;
                }
                // Deep under the ground there are no pieces, until it comes to the surface again.
                let mut next = 1.0;
                let on = Sweep { start, step: end - start, radius: sweep.radius / 2.0, ..back };
                self.pieces_of(listed, &on, |_, piece| {
                    next = piece.sweep(&on).map_or(next, |touch| lesser(next, touch.fraction));
                });
                last = if next < 1.0 { reached + (1.0 - reached) * next } else { 1.0 };
            }
            if last >= 1.0 {
                return None;
            }
            reached = last;
            if !self.has_parts() {
                break;
            }
        }
        Some(reached)
    }
}
