//! The targets round a point, nearest first: for a game's searches, seekers, bursts and aims.

use std::cmp::Ordering;

use glam::Vec3A;

use super::{Collider, LevelView, Placed, ShapeCast, When};
use crate::defs::{Role, TargetId};
use crate::geometry::RELATIVE_SLACK;
use crate::math::{Vector, greater, lesser};

/// Each ring of a search reaches so many times as far beyond the nearest box as the one before.
const GROWTH: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookup {
    pub center: Vector,
    pub when: When,
    /// To a target's surface.
    pub range: f64,
    pub layers: u32,
    pub count: usize,
    /// A unit vector, and the least cosine of the angle from it to a target's centre.
    pub cone: Option<(Vector, f64)>,
    /// The layers of the obstacles that hide a target's centre.
    pub sight: u32,
}

impl Lookup {
    /// For all on `layers` that are within `range`.
    #[inline]
    pub(crate) fn new(center: Vector, when: When, range: f64, layers: u32) -> Self {
        Self { center, when, range, layers, count: usize::MAX, cone: None, sight: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Near {
    pub target: TargetId,
    pub body: Option<u64>,
    pub tag: u64,
    /// Of its centre.
    pub position: Vector,
    /// To its surface, and below 0 from inside.
    pub distance: f64,
    /// Out of that surface.
    pub normal: Vector,
}

/// Working memory of [`LevelView::nearby`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    found: Vec<Near>,
    /// The slots in a ring, each with the square of the distance to its box.
    boxes: Vec<(f32, u32)>,
    ring: Vec<Near>,
    /// Of those found, in order.
    bodies: Vec<u64>,
}

impl Nearby {
    pub(crate) fn reserve(&mut self, targets: usize) {
        self.found.reserve(targets);
        self.boxes.reserve(2 * targets);
        self.ring.reserve(targets);
        self.bodies.reserve(targets);
    }
}

impl Near {
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.target.cmp(&other.target))
    }
}

/// Drops all but so many, and returns how far the last of those is; unless some may be of one body.
#[inline(never)]
fn keep_nearest(ring: &mut Vec<Near>, count: usize) -> Option<f64> {
    ring.select_nth_unstable_by(count - 1, Near::order);
    ring[..count].iter().all(|it| it.body.is_none()).then(|| {
        ring.truncate(count);
        ring[count - 1].distance
    })
}

impl LevelView<'_> {
    /// The targets that a lookup and `admits` allow, nearest first and each body once. It searches
    /// ring after ring, so that its work is that of the neighbourhood which holds its answer.
    pub(crate) fn nearby<'m>(
        &self,
        lookup: &Lookup,
        admits: &dyn Fn(&Collider, &Placed) -> bool,
        Nearby { found, boxes, ring, bodies }: &'m mut Nearby,
    ) -> &'m [Near] {
        found.clear();
        bodies.clear();
        let (moving, is_flat) = (&self.broad.moving, self.colliders.is_flat);
        if !moving.has(lookup.layers) || lookup.count == 0 {
            return found;
        }
        let center = if is_flat { lookup.center.flat() } else { lookup.center };
        let (whole, spacing) = moving.spread();
        let (low, high) = (whole.low.widen() - center, center - whole.high.widen());
        let closest = low.zip(high, greater).map(|it| greater(it, 0.0)).length();
        let range = lesser(lookup.range, 1.001 * low.abs().zip(high.abs(), greater).length());
        let rounding = 2.0 * f64::from(RELATIVE_SLACK) * center.largest();
        let (mut inner, mut width) =
            (f64::MIN, 0.7 * greater(spacing, 1e-3) * (lookup.count as f64).sqrt());
        // Where only the nearest is wanted, each that is found draws the ring in.
        let (is_single, point) = (lookup.count == 1 && lookup.sight == 0, center.packed());
        // So does each few more than are wanted, in a throng.
        let crowded =
            if lookup.sight == 0 { lookup.count.saturating_mul(2).max(8) } else { usize::MAX };
        loop {
            let outer = lesser(closest + width, range);
            let mut reach = outer;
            ring.clear();
            boxes.clear();
            let (mut first, mut least) = (0, f32::MAX);
            moving.within(center, outer, |slot, [low, high]| {
                let square = (low - point).max(point - high).max(Vec3A::ZERO).length_squared();
                first = std::hint::select_unpredictable(square < least, boxes.len(), first);
                least = lesser(least, square);
                boxes.push((square, slot));
            });
            if first > 0 {
                boxes.swap(0, first);
            }
            for &(square, slot) in boxes.iter() {
                let most = (greater(reach, 0.0) * 1.001 + rounding) as f32;
                if square <= most * most
                    && let Some(near) = self.measure(slot, lookup, admits)
                    && near.distance > inner
                    && near.distance <= reach
                {
                    reach = if is_single { near.distance } else { reach };
                    ring.push(near);
                    if ring.len() == crowded {
                        reach = keep_nearest(ring, lookup.count).unwrap_or(reach);
                    }
                }
            }
            ring.sort_unstable_by(Near::order);
            for near in ring.iter() {
                let place = near.body.map(|body| bodies.binary_search(&body));
                if matches!(place, Some(Ok(_))) || self.is_hidden(near, lookup) {
                    continue;
                }
                if let Some((body, Err(place))) = near.body.zip(place) {
                    bodies.insert(place, body);
                }
                found.push(*near);
                if found.len() == lookup.count {
                    return found;
                }
            }
            if outer >= range {
                return found;
            }
            (inner, width) = (outer, width * GROWTH);
        }
    }

    #[inline(always)]
    fn measure(
        &self,
        slot: u32,
        lookup: &Lookup,
        admits: &dyn Fn(&Collider, &Placed) -> bool,
    ) -> Option<Near> {
        let colliders = self.colliders;
        let target =
            colliders.at(slot).filter(|it| it.role == Role::Target && it.is_on(lookup.layers))?;
        let placed = colliders.placed(target, lookup.when);
        let position = placed.position + target.middle(&placed);
        let is_in_view = lookup.cone.is_none_or(|(direction, least)| {
            let offset = position - lookup.center;
            let offset = if colliders.is_flat { offset.flat() } else { offset };
            offset.dot(direction) >= offset.length() * least
        });
        if !(is_in_view && admits(target, &placed)) {
            return None;
        }
        let gap = target.shape.gap(placed.local_point(lookup.center, colliders.is_flat))?;
        let (body, tag, normal) = (target.body, target.tag, placed.turn_out(gap.normal));
        Some(Near {
            target: target.id.target()?,
            body,
            tag,
            position,
            distance: gap.distance,
            normal,
        })
    }

    #[inline]
    fn is_hidden(&self, near: &Near, lookup: &Lookup) -> bool {
        lookup.sight != 0
            && self.is_blocked([lookup.center, near.position], lookup.sight, lookup.when)
    }

    /// Whether an obstacle on `layers` is between two points.
    pub(super) fn is_blocked(&self, way: [Vector; 2], layers: u32, when: When) -> bool {
        let ray = ShapeCast { last_role: Role::Obstacle, ..self.cast(way, 0.0, layers) };
        let hit = match when {
            When::Latest(_) => self.broad.cast_latest(self.colliders, &ray),
            When::In(_, at) => {
                self.broad.cast(self.colliders, &ShapeCast { from: at, to: at, ..ray })
            }
        };
        hit.is_some()
    }
}
