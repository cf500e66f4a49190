//! The parts of still geometry that a shot may touch while it stays near a line.

use arrayvec::ArrayVec;

use super::{Broad, Colliders, ShapeCast};
use crate::flight::Position;
use crate::geometry::{SlabLanes, Slabs, Sweep};
use crate::math::{Kernel, Lanes, V3, Vector, greater, lesser, run_up_to_eight};
use crate::tolerances::{HAIR, skin, solid_radius};

/// Its half width over its length, which lets a shot fall and bounce a little without leaving.
const SLACK: f64 = 0.1;
/// Parts that it lists. It ends before any further one.
const PARTS: usize = SlabLanes::COUNT;
/// Of its size: more than the rounding of a place in it.
const ROUNDING: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
struct Part {
    slot: u32,
    part: u32,
    /// A fraction of the corridor before which it cannot be touched.
    entry: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Corridor {
    /// All places below count from this point, which it has in two forms.
    start: Position,
    origin: Vector,
    step: V3<f32>,
    /// The step over its length squared.
    gradient: V3<f32>,
    /// How far a centre may be from the axis.
    slack: f32,
    /// Of the shot, as the slabs need it.
    radius: f32,
    parts: ArrayVec<Part, PARTS>,
    /// Round each.
    slabs: SlabLanes,
    /// The least of their entries.
    first: f64,
    /// The entry of the first part that is not listed.
    end: f64,
}

impl Corridor {
    /// Lays it along a shot's way. Returns the fraction of it whose parts it has room for, or 2
    /// if it has for all.
    pub(super) fn lay(
        &mut self,
        way: &Sweep,
        layers: u32,
        broad: &Broad,
        colliders: &Colliders,
    ) -> f64 {
        (self.start, self.step) = (Position::new(way.start), way.step.narrow());
        let (start, step) = (self.start.get(), self.step.widen());
        let slack = SLACK * step.length() + way.radius;
        self.gradient = (step * (1.0 / greater(step.length_squared(), 1e-30))).narrow();
        (self.origin, self.slack, self.first, self.end) = (start, slack as f32, 2.0, 2.0);
        self.parts.clear();
        // A point's skin grows with its distance from the origin, and so does the rounding of its position.
        // With no more margin than that, a shot that slides at its clearance is not near its support.
        let (size, farthest) =
            (step.length() + slack, start.abs() + step.abs() + Vector::splat(slack));
        let reach = solid_radius(way.radius, farthest) + (skin(farthest) - 0.99 * HAIR);
        self.radius = SlabLanes::padded(reach, size);
        let radius = slack + reach + ROUNDING * (size + 1.0);
        let around = Sweep { radius, ..Sweep::ray(start, step) };
        broad.search_parts(colliders, &around, layers, &mut |slot, part, entry| {
            self.add(Part { slot, part, entry })
        });
        if !self.parts.is_empty() && self.end > 0.0 {
            run_up_to_eight(Fitting(self, colliders));
        }
        self.end
    }

    /// Lists a part, and returns the fraction after which no other is wanted.
    fn add(&mut self, part: Part) -> f64 {
        self.first = lesser(self.first, part.entry);
        if self.parts.try_push(part).is_err()
            && let Some(last) = self.parts.iter_mut().max_by(|a, b| a.entry.total_cmp(&b.entry))
        {
            self.end = lesser(self.end, greater(last.entry, part.entry));
            if part.entry < last.entry {
                *last = part;
            }
        }
        // One that ends where it starts is of no use, so the search may stop.
        if self.end > 0.0 { self.end } else { -1.0 }
    }

    /// The slots and the parts that a shot may come within `margin` of in a cast, unless it
    /// leaves the corridor.
    #[inline(always)]
    pub(super) fn parts_near<L: Lanes>(
        &self,
        lanes: L,
        &ShapeCast { start, end, .. }: &ShapeCast,
        margin: f32,
    ) -> Option<Listed<'_>> {
        let (from, to) = ((start - self.origin).narrow(), (end - self.origin).narrow());
        let ends = [from.spread(lanes), to.spread(lanes)];
        let [is_inside, is_among_parts] = self.place(ends, margin);
        if L::bits(is_inside) == 0 {
            return None;
        }
        let (parts, radius) = (&self.parts[..], self.radius + 1.001 * margin);
        let near = if L::bits(is_among_parts) == 0 {
            0
        } else {
            self.slabs.near(parts.len(), ends, radius)
        };
        Some(Listed { parts, near })
    }

    /// The same for a caller that has no lanes.
    #[inline]
    pub(super) fn parts_round(&self, cast: &ShapeCast, margin: f32) -> Option<Listed<'_>> {
        run_up_to_eight(Near { corridor: self, cast, margin })
    }

    /// Of the `wanted` lanes, those whose move leaves it, and the first that may touch a part.
    #[inline(always)]
    pub(super) fn test<L: Lanes>(&self, [from, to]: [Position<L>; 2], wanted: u32) -> [u32; 2] {
        let ends = [from.offset_from(self.start), to.offset_from(self.start)];
        let [is_inside, is_among_parts] = self.place(ends, 0.0);
        let mut near = L::bits(is_inside & is_among_parts) & wanted;
        if near != 0 {
            near = self.slabs.first_near(self.parts.len(), ends, self.radius, near);
        }
        [L::bits(!is_inside) & wanted, near]
    }

    /// Whether a move stays more than `margin` inside it, and whether that comes as far as its first part.
    #[inline(always)]
    fn place<L: Lanes>(&self, ends: [V3<L>; 2], margin: f32) -> [L::Mask; 2] {
        let zero = ends[0].x.splat(0.0);
        let (mut farthest, mut widest, slack) = (zero, zero, greater(self.slack - margin, 0.0));
        for point in ends {
            let along = point.quick_dot(self.gradient.spread(zero));
            let along = along.quick_max(zero).quick_min(zero.splat(1.0));
            let aside = point - self.step.spread(zero) * along;
            (farthest, widest) =
                (farthest.quick_max(along), widest.quick_max(aside.quick_dot(aside)));
        }
        let is_inside = widest.below(slack * slack) & farthest.below(self.end as f32);
        [is_inside, !farthest.below(self.first as f32)]
    }
}

/// Some of a corridor's parts, each as its slot and its number.
pub(super) struct Listed<'a> {
    parts: &'a [Part],
    /// A bit for each.
    near: u32,
}

impl Iterator for Listed<'_> {
    type Item = (u32, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, u32)> {
        let Part { slot, part, .. } = *self.parts.get(self.near.trailing_zeros() as usize)?;
        self.near &= self.near - 1;
        Some((slot, part))
    }
}

struct Near<'a, 'c> {
    corridor: &'a Corridor,
    cast: &'c ShapeCast<'c>,
    margin: f32,
}

impl<'a> Kernel for Near<'a, '_> {
    type Output = Option<Listed<'a>>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        self.corridor.parts_near(lanes, self.cast, self.margin)
    }
}

/// Makes the slabs of a corridor's parts.
struct Fitting<'a>(&'a mut Corridor, &'a Colliders);

impl Kernel for Fitting<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(Corridor { origin, parts, slabs: all, .. }, colliders) = self;
        for (lane, part) in (0..PARTS).zip(&*parts) {
            let Some(collider) = colliders.at(part.slot) else { continue };
            let mut slabs = Slabs::round(&collider.shape, part.part);
            if collider.rotation.is_some() || colliders.is_flat {
                slabs.turn(&|it| collider.turn_out(if colliders.is_flat { it.flat() } else { it }));
            }
            all.set(lane, &slabs, collider.motion.position - *origin);
        }
        all.fit(lanes);
    }
}
