//! The way of a line through a mesh, whose solids may touch, overlap or be open.
//!
//! A solid reaches from a front to the back that closes it, as a bracket does. Any other triangle is a sheet.

use arrayvec::ArrayVec;

use super::triangle::Triangle;
use super::{Listed, Mesh, Sweep};
use crate::math::{Vector, greater, lesser};
use crate::tolerances::GRAZING;

/// Crossings that are counted. A front that none of them closes is a sheet.
const MOST: usize = u32::BITS as usize;

/// A shot's centre, as it sets out through a mesh.
pub(crate) struct Bore<'a, Resistance> {
    /// Its first metre. Triangles that are no farther apart than its radius are in one place.
    pub metre: &'a Sweep,
    /// Metres within which it must cross its first triangle.
    pub window: f64,
    /// Metres by which it must pass its last.
    pub clearance: f64,
    /// The thickness of a sheet.
    pub sheet: f64,
    /// It need not be told where a way ends that costs as much.
    pub budget: f64,
    /// What a metre costs behind a triangle.
    pub resistance: Resistance,
}

/// Where a line is clear of a mesh again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossed {
    /// Metres along the line.
    pub end: f64,
    pub cost: f64,
    /// The last that it has crossed, if any.
    pub triangle: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Crossing {
    /// Metres along the line.
    at: f64,
    /// The cosine between the line and the triangle's front: above 0 at a back.
    facing: f64,
    resistance: f64,
    triangle: u32,
    material: u32,
}

impl Triangle {
    /// The steps after which a line crosses it. Of triangles that share an edge or a corner, a line through
    /// that crosses just one.
    #[inline(always)]
    fn crossing(&self, line: &Sweep) -> Option<f64> {
        let ([a, b, c], along) = (self.0, line.step);
        let (to_a, to_b, to_c) = (a - line.start, b - line.start, c - line.start);
        // Each is exactly the negative of its neighbour's.
        let weights =
            [to_b.cross(to_c).dot(along), to_c.cross(to_a).dot(along), to_a.cross(to_b).dot(along)];
        let mut sides = weights;
        if (weights[0] == 0.0) | (weights[1] == 0.0) | (weights[2] == 0.0) {
            break_ties(&mut sides, [c - b, a - c, b - a], along);
        }
        let are_all =
            |sign: f64| (sides[0] * sign > 0.0) & (sides[1] * sign > 0.0) & (sides[2] * sign > 0.0);
        let point = to_a * weights[0] + to_b * weights[1] + to_c * weights[2];
        (are_all(1.0) | are_all(-1.0))
            .then(|| point.dot(along) / (weights[0] + weights[1] + weights[2]))
    }
}

/// Gives a line through an edge the side that it would be on if it were moved a little along x, or else y or z.
#[cold]
fn break_ties(sides: &mut [f64; 3], edges: [Vector; 3], along: Vector) {
    for (side, edge) in sides.iter_mut().zip(edges).filter(|it| *it.0 == 0.0) {
        *side = along.cross(edge).to_array().into_iter().find(|&it| it != 0.0).unwrap_or(0.0);
    }
}

impl<Resistance: Fn(u32) -> f64> Bore<'_, Resistance> {
    /// The caller may have listed the parts that are near its first so many metres.
    pub(crate) fn through(&self, mesh: &Mesh, listed: Option<(impl Listed, f64)>) -> Crossed {
        let (mut crossings, mut known) = (ArrayVec::new(), 0.0);
        if let Some((parts, reach)) = listed {
            let (mut found, per_metre) = (Ok(self.nothing()), 1.0 / reach);
            parts.search(|part| {
                if let Some(crossing) = self.cross(mesh, part) {
                    self.insert(crossing, &mut crossings);
                    found = self.walk(&crossings, 0);
                }
                found.map_or(1.0, |it| it.end * per_metre)
            });
            if let Some(found) = self.settled(found, &crossings, reach) {
                return found;
            }
            known = reach;
        }
        self.through_tree(mesh, &mut crossings, known)
    }

    /// `crossings` has all within the metres that are `known`.
    #[inline(never)]
    fn through_tree(
        &self,
        mesh: &Mesh,
        crossings: &mut ArrayVec<Crossing, MOST>,
        mut known: f64,
    ) -> Crossed {
        let (low, high) = (mesh.aabb().low.widen(), mesh.aabb().high.widen());
        let whole = (high - low).length() + self.window;
        let inside = Sweep { step: self.metre.step * whole, ..*self.metre }.in_box(low, high);
        let last = inside.map_or(0.0, |it| it.exit * whole + self.metre.radius);
        // Most lines are through within the first few metres.
        for reach in [lesser(known + 4.0 * self.window + whole / 64.0, last), last] {
            if reach <= known {
                break;
            }
            let start = self.metre.at(known);
            let ray = Sweep { start, step: self.metre.step * (reach - known), ..*self.metre };
            mesh.parts().search(&ray, 1.0, &mut |part, _| {
                self.cross(mesh, part).inspect(|&it| self.insert(it, crossings));
                1.0
            });
            if let Some(found) = self.settled(self.walk(crossings, 0), crossings, reach) {
                return found;
            }
            known = reach;
        }
        let found = self.walk(crossings, 0);
        found.or_else(|open| self.walk(crossings, open)).unwrap_or(self.nothing())
    }

    /// What has been found within so many metres, if nothing beyond them can change that.
    #[inline(always)]
    fn settled(
        &self,
        found: Result<Crossed, u32>,
        crossings: &[Crossing],
        reach: f64,
    ) -> Option<Crossed> {
        match (found, crossings) {
            (Ok(found), _) => Some(found).filter(|it| it.end < reach),
            // It cannot be paid for, whether it is a sheet or a solid.
            (Err(_), [front]) if (reach - front.at) * front.resistance > 1.001 * self.budget => {
                self.walk(crossings, 1).ok().filter(|it| it.cost >= self.budget)
            }
            _ => None,
        }
    }

    fn nothing(&self) -> Crossed {
        Crossed { end: self.window, cost: 0.0, triangle: None }
    }

    #[inline(always)]
    fn cross(&self, mesh: &Mesh, part: u32) -> Option<Crossing> {
        let triangle = mesh.triangle(part);
        let (at, front) =
            (triangle.crossing(self.metre).filter(|&it| it >= 0.0)?, triangle.front());
        let facing = front.dot(self.metre.step) / greater(front.length(), 1e-200);
        let material = mesh.materials().get(part as usize).copied().unwrap_or(0);
        Some(Crossing { at, facing, resistance: (self.resistance)(part), triangle: part, material })
    }

    /// Keeps the nearest, in their order. In one place, a front comes first.
    #[inline(always)]
    fn insert(&self, crossing: Crossing, crossings: &mut ArrayVec<Crossing, MOST>) {
        let key = |it: &Crossing| {
            (if it.facing > 0.0 { it.at + self.metre.radius } else { it.at }, it.triangle)
        };
        let place =
            crossings.iter().rposition(|it| key(it) <= key(&crossing)).map_or(0, |it| it + 1);
        // A triangle may be proposed more than once.
        if place < MOST
            && crossings[..place].last().is_none_or(|it| it.triangle != crossing.triangle)
        {
            crossings.truncate(MOST - 1);
            crossings.push(crossing);
            (place + 1..crossings.len()).rev().for_each(|at| crossings.swap(at, at - 1));
        }
    }

    /// `sheets` has a bit for each front that is known to be one. An error has one for each that is not closed.
    #[inline(always)]
    fn walk(&self, crossings: &[Crossing], sheets: u32) -> Result<Crossed, u32> {
        let (mut crossed, mut open, mut last) = (self.nothing(), 0_u32, 0.0);
        for (place, it) in crossings.iter().enumerate() {
            if open == 0 && it.at > crossed.end {
                break;
            }
            // Where solids overlap, the hardest counts.
            let hardest =
                latest_first(open).map(|front| crossings[front].resistance).fold(0.0, greater);
            (crossed.cost, last) =
                (crossed.cost + hardest * greater(it.at - last, 0.0), greater(it.at, last));
            if it.facing <= 0.0 && sheets >> place & 1 == 0 {
                open |= 1 << place;
                continue;
            }
            let alike =
                |open| latest_first(open).find(|&front| crossings[front].material == it.material);
            let closed = alike(open).or(latest_first(open).next()).filter(|_| it.facing > 0.0);
            open ^= closed.map_or(0, |front| 1 << front);
            let front = closed.map_or(it, |front| &crossings[front]);
            // A front with a back in its own place is a sheet too, unless that is where two solids of a sort meet.
            if it.at - front.at <= self.metre.radius && (closed.is_none() || alike(open).is_none())
            {
                crossed.cost += self.sheet * front.resistance / greater(it.facing.abs(), 1e-9);
            }
            crossed.end = last + self.clearance / greater(it.facing.abs(), GRAZING);
            crossed.triangle = Some(it.triangle);
        }
        if open == 0 { Ok(crossed) } else { Err(open) }
    }
}

/// The places of its bits.
#[inline(always)]
fn latest_first(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.checked_ilog2()?;
        bits ^= 1 << place;
        Some(place as usize)
    })
}
