//! Shapes as lines, for a game's debug drawing.

use std::f64::consts::TAU;

use super::convex::Convex;
use super::{Shape, Sweep};
use crate::math::{V3, Vector};

/// The lines of a circle, and of each way across a plane.
const LINES: u32 = 16;

impl Shape {
    /// Gives the ends of the lines round each piece that is within `reach` of a point. In a
    /// world that `is_flat`, only those of its outline in the xy-plane.
    pub(crate) fn outline(
        &self,
        (point, reach): (Vector, f64),
        is_flat: bool,
        line: &mut dyn FnMut([Vector; 2]),
    ) {
        let around = Sweep { start: point, step: Vector::ZERO, radius: reach, any_overlap: true };
        self.pieces_near(&around, |_, piece| match piece {
            _ if piece.gap(point).is_none_or(|gap| gap.distance > reach) => {}
            Convex::Plane { normal } => {
                let (center, [first, second]) = (point.across(normal), frame(normal));
                if is_flat {
                    return line([center - first * reach, center + first * reach]);
                }
                for (along, across) in [(first, second), (second, first)] {
                    for step in 0..=LINES {
                        let offset = 2.0 * f64::from(step) / f64::from(LINES) - 1.0;
                        let middle = center + across * (offset * reach);
                        line([middle - along * reach, middle + along * reach]);
                    }
                }
            }
            Convex::Capsule { half_axis, radius } => capsule(half_axis, radius, is_flat, line),
            Convex::Box { center, half } => {
                let half = if is_flat { half.flat() } else { half };
                for axis in 0..if is_flat { 2 } else { 3 } {
                    let [along, u, v] = [0, 1, 2].map(|turn| (axis + turn) % 3);
                    let [along, u, v] = [along, u, v].map(|it| Vector::AXES[it] * half.axis(it));
                    let middles = [u + v, -u - v, u - v, v - u];
                    for &middle in &middles[..if is_flat { 2 } else { 4 }] {
                        line([center + middle - along, center + middle + along]);
                    }
                }
            }
            Convex::Hull(hull) => hull.edges().iter().copied().for_each(&mut *line),
            Convex::Triangle(wall) if matches!(self, Self::Polygon(_)) => {
                line([wall.0[0].flat(), wall.0[2]])
            }
            Convex::Triangle(triangle) => {
                let [a, b, c] = triangle.0;
                [[a, b], [b, c], [c, a]].into_iter().for_each(&mut *line);
            }
        });
    }
}

/// Two unit vectors across one. The first lies in the xy-plane.
fn frame(unit: Vector) -> [Vector; 2] {
    let first = unit.perpendicular();
    [first, V3::cross(unit, first)]
}

fn capsule(half_axis: Vector, radius: f64, is_flat: bool, line: &mut dyn FnMut([Vector; 2])) {
    let along = half_axis.unit().unwrap_or(Vector::Y);
    let [first, second] = frame(along);
    // From `u` toward `v` and once round: the first half about one centre, the rest about another.
    let mut ring = |[u, v]: [Vector; 2], centers: [Vector; 2]| {
        let mut last = centers[1] + u * radius;
        for (half, center) in (0..).zip(centers) {
            for step in half * LINES / 2..=(half + 1) * LINES / 2 {
                let (sine, cosine) = libm::sincos(TAU * f64::from(step) / f64::from(LINES));
                let next = center + (u * cosine + v * sine) * radius;
                if next != last {
                    line([std::mem::replace(&mut last, next), next]);
                }
            }
        }
    };
    ring([first, along], [half_axis, -half_axis]);
    if !is_flat {
        ring([second, along], [half_axis, -half_axis]);
        ring([first, second], [half_axis; 2]);
        if half_axis != Vector::ZERO {
            ring([first, second], [-half_axis; 2]);
        }
    }
}
