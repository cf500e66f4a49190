//! Casts among the colliders as they stand between two ticks.

use super::{Broad, Candidates, Colliders, Hit, Reach, ShapeCast, StillFilter};
use crate::defs::{Responses, Role};
use crate::flight::Position;
use crate::geometry::{BATCH, Touch};
use crate::math::{Simd, Vector, greater, lesser};

/// Each further piece of a long cast is so many times as long as all before it.
const GROWTH: f64 = 1.5;
/// With fewer left, casts go on alone.
const FEW: usize = 4;

/// Colliders at the start of a tick, and a broad phase that is true for it.
pub(crate) struct LevelView<'a> {
    pub colliders: &'a Colliders,
    pub broad: &'a Broad,
    pub tick: u64,
}

/// Working memory of [`LevelView::still_touches`].
#[derive(Debug, Default)]
pub(crate) struct CastMemory {
    filter: StillFilter,
    found: Candidates,
    reach: Reach,
}

impl LevelView<'_> {
    /// A sphere's way between two points, which touches all but sensors.
    #[inline]
    pub(crate) fn cast(
        &self,
        [start, end]: [Vector; 2],
        radius: f64,
        layers: u32,
    ) -> ShapeCast<'static> {
        // Thick enough not to slip between two triangles, and thinner than a shot, so that a ray
        // from where a shot ended starts clear of the surface.
        let skin = 1e-8 + 1e-13 * greater(start.largest(), end.largest());
        ShapeCast {
            start,
            end,
            radius,
            solid_radius: greater(radius, skin),
            tick: self.tick,
            from: 0.0,
            to: 0.0,
            layers,
            responses: Responses::default(),
            ignored: &[],
            last_role: Role::Target,
            is_resting: false,
        }
    }

    /// The first obstacle on `layers` that a ray between two points hits.
    pub(crate) fn first_obstacle(&self, ends: [Vector; 2], layers: u32) -> Option<Hit> {
        self.broad.cast(
            self.colliders,
            &ShapeCast { last_role: Role::Obstacle, ..self.cast(ends, 0.0, layers) },
        )
    }

    /// Gives `answer` the index of each of at most [`BATCH`] casts, in order, and its first touch of the
    /// still geometry.
    ///
    /// A batch does not stop at a hit, so it goes piece by piece, with the casts that have none yet.
    pub(crate) fn still_touches(
        &self,
        casts: &[ShapeCast],
        memory: &mut CastMemory,
        simd: Simd,
        mut answer: impl FnMut(usize, Option<(Touch, u32)>),
    ) {
        let (&Self { colliders, broad, .. }, CastMemory { filter, found, reach }) = (self, memory);
        let mut bests = [None; BATCH];
        let mut open: arrayvec::ArrayVec<(usize, f64), BATCH> = (0..casts.len())
            .filter(|&index| broad.has_still(casts[index].layers))
            .map(|index| {
                (index, 1.0 / greater((casts[index].end - casts[index].start).length(), 1e-30))
            })
            .collect();
        // Metres.
        let (mut from, mut to) = (0.0, f64::from(reach.0));
        while open.len() >= FEW {
            for (ray, &(index, per_metre)) in open.iter().enumerate() {
                let ShapeCast { start, end, solid_radius, layers, .. } = casts[index];
                let (first, last) = (
                    start.lerp(end, from * per_metre),
                    start.lerp(end, lesser(to * per_metre, 1.0)),
                );
                filter.set(
                    ray,
                    Position::new(first),
                    (last - first).narrow(),
                    solid_radius as f32,
                    layers,
                );
            }
            filter.run(open.len(), broad, colliders, simd, found);
            if from == 0.0 {
                reach.adapt(found, open.len(), 0);
            }
            if found.are_too_many() {
                break;
            }
            let mut ray = 0;
            open.retain(|&mut (index, per_metre)| {
                let (first, last, best) =
                    (from * per_metre, lesser(to * per_metre, 1.0), &mut bests[index]);
                let on_ray = |fraction: f64| ((fraction - first) / (last - first)) as f32;
                found.sweep((ray, false, on_ray), (broad, colliders), &casts[index], best);
                ray += 1;
                Touch::limit(best) > last
            });
            (from, to) = (to, to * (1.0 + GROWTH));
        }
        open.iter()
            .for_each(|&(index, _)| broad.sweep_still(colliders, &casts[index], &mut bests[index]));
        (0..casts.len()).for_each(|index| answer(index, bests[index]));
    }
}
