//! Questions about the colliders as they stand between two ticks.

use super::{Broad, Cast, Collider, Colliders, Hit, Ignored, Responses};
use crate::math::{Vector, greater};

/// So many colliders that do not count are looked past one by one. After that, one pass over all
/// colliders is cheaper than more searches.
const MOST_SEARCHES: usize = 8;

/// Colliders at the start of a tick, and a broad phase that is true for it.
pub(crate) struct Standing<'a> {
    pub colliders: &'a Colliders,
    pub broad: &'a Broad,
    pub tick: u64,
}

impl Standing<'_> {
    /// The first collider that is on `layers` and `counts`, on a sphere's way between two points.
    pub(crate) fn first_hit(
        &self,
        [start, end]: [Vector; 2],
        radius: f64,
        layers: u32,
        counts: impl Fn(&Collider) -> bool,
    ) -> Option<Hit> {
        let Self { colliders, broad, tick } = *self;
        // Thick enough not to slip between two triangles, and thinner than a shot, so that a ray
        // from where a shot ended starts clear of the surface.
        let skin = 1e-8 + 1e-13 * greater(start.largest(), end.largest());
        let cast = Cast {
            start,
            end,
            radius,
            solid_radius: greater(radius, skin),
            tick,
            from: 0.0,
            to: 0.0,
            layers,
            responses: Responses::default(),
            ignored: &[],
            is_resting: false,
        };
        let mut passed = Vec::new();
        while passed.len() < MOST_SEARCHES {
            let hit = broad.cast(colliders, &Cast { ignored: &passed, ..cast })?;
            if colliders.find(hit.id).is_some_and(&counts) {
                return Some(hit);
            }
            passed.push(Ignored::Always(hit.id));
        }
        let mut best = None;
        for handle in colliders.iter().filter(|it| counts(it)).filter_map(|it| it.id.handle()) {
            colliders.try_slot(handle.slot(), &cast, &mut best);
        }
        colliders.hit(best, tick)
    }
}
