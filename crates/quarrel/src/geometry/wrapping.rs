//! Finding a convex hull. The points are put on a fine grid, where every test of sides is exact.

use std::collections::{BTreeMap, BTreeSet};

use super::hull::bounds_of;
use crate::error::{Error, Result};
use crate::math::{V3, Vector};

/// The grid has at least 2³⁶ steps across the points, so that a volume fits in 128 bits.
const GRID_BITS: i32 = 37;
/// A hull that is thinner than this fraction of its size is flat but for rounding.
const THINNEST: f64 = 1e-7;

type Point = V3<i128>;

/// One triangle of a hull.
pub(super) struct Facet {
    /// Anticlockwise from outside.
    pub corners: [Vector; 3],
    pub normal: Vector,
    /// The facet across the edge that starts at each corner.
    pub neighbours: [usize; 3],
}

/// The points on the grid, and the metres of its step.
fn snapped(points: &[Vector]) -> (Vec<Point>, f64) {
    let [low, high] = bounds_of(points);
    let step = libm::ldexp(1.0, libm::frexp((high - low).largest().max(1e-30)).1 - GRID_BITS);
    let snap = |&point: &Vector| (point - points[0]).map(|part| (part / step).round() as i128);
    (points.iter().map(snap).collect(), step)
}

fn front(points: &[Point], corners: [usize; 3]) -> Point {
    let [a, b, c] = corners.map(|corner| points[corner]);
    (b - a).cross(c - a)
}

fn edges([a, b, c]: [usize; 3]) -> [(usize, usize); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Four points that are far from lying in a plane, of which the last is behind the first three.
fn tetrahedron(points: &[Point]) -> Option<[usize; 4]> {
    let farthest = |size: &dyn Fn(usize) -> i128| (0..points.len()).max_by_key(|&it| size(it));
    let sum = |it: Point| it.x.abs() + it.y.abs() + it.z.abs();
    let a = farthest(&|it| sum(points[it]))?;
    let b = farthest(&|it| sum(points[it] - points[a]))?;
    let c = farthest(&|it| sum(front(points, [a, b, it])))?;
    let height = |it: usize| front(points, [a, b, c]).dot(points[it] - points[a]);
    let d = farthest(&|it| height(it).abs())?;
    let least = THINNEST * sum(front(points, [a, b, c])) as f64 * sum(points[b] - points[a]) as f64;
    (height(d).abs() as f64 > least)
        .then(|| if height(d) < 0 { [a, b, c, d] } else { [b, a, c, d] })
}

/// Adds one point after another, each in place of the facets that it sees.
pub(super) fn wrap(given: &[Vector]) -> Result<Vec<Facet>> {
    let (points, step) = snapped(given);
    let flat = || Error::invalid("points", "enclose no volume: they all lie in one plane");
    let [a, b, c, d] = tetrahedron(&points).ok_or_else(flat)?;
    let facet = |corners: [usize; 3]| {
        let front = front(&points, corners);
        (corners, front, front.dot(points[corners[0]]))
    };
    let mut facets = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(facet).to_vec();
    for (index, &point) in points.iter().enumerate() {
        let seen = facets.extract_if(.., |(_, front, far)| front.dot(point) > *far);
        let sides: BTreeSet<_> = seen.flat_map(|it| edges(it.0)).collect();
        let horizon = sides.iter().filter(|&&(from, to)| !sides.contains(&(to, from)));
        facets.extend(horizon.map(|&(from, to)| facet([from, to, index])));
    }
    let owners: BTreeMap<_, _> = facets
        .iter()
        .zip(0..)
        .flat_map(|(it, index)| edges(it.0).map(|side| (side, index)))
        .collect();
    let finish = |&(corners, front, _): &([usize; 3], Point, i128)| Facet {
        corners: corners.map(|it| given[0] + points[it].map(|part| part as f64 * step)),
        normal: front.map(|part| part as f64).unit().unwrap_or(Vector::Y),
        neighbours: edges(corners).map(|(from, to)| owners[&(to, from)]),
    };
    Ok(facets.iter().map(finish).collect())
}

/// The corners of the hull of points in the xy-plane, by Andrew's monotone chain.
pub(super) fn wrap_flat(given: &[Vector]) -> Result<Vec<Vector>> {
    let points = snapped(given).0;
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by_key(|&it| points[it].to_array());
    let chain = |order: &mut dyn Iterator<Item = &usize>| {
        let mut chain = Vec::new();
        for &next in order {
            while chain.last_chunk().is_some_and(|&[a, b]| front(&points, [a, b, next]).z <= 0) {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        chain
    };
    let corners = [chain(&mut order.iter()), chain(&mut order.iter().rev())].concat();
    if corners.len() < 3 {
        return Err(Error::invalid("points", "enclose no volume: they all lie on one line"));
    }
    Ok(corners.into_iter().map(|corner| given[corner]).collect())
}
