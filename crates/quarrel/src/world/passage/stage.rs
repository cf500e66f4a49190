//! What every shot of one kind needs to know in one tick.

use crate::colliders::{Broad, Cast, Colliders, Lookout};
use crate::flight::Environment;
use crate::geometry::Aabb;
use crate::math::{Vector, greater};
use crate::world::kind::KindRules;

#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub kind: &'a KindRules,
    pub environment: &'a Environment,
    pub colliders: &'a Colliders,
    pub broad: &'a Broad,
    pub tick: u64,
    pub has_new_wind: bool,
}

/// Metres of rounding that a contact at `position` must survive.
#[inline]
pub(super) fn skin(position: Vector) -> f64 {
    1e-6 + 1e-13 * position.largest()
}

impl<'a> Stage<'a> {
    /// A shot whose coarse position stays in this box is near neither the bounds of the world nor a
    /// plane along an axis.
    pub(crate) fn clear_box(&self) -> Aabb {
        let [low, high] = self.environment.bounds.map(Vector::narrow);
        // A little inside, for the remainder of a position.
        let (low, high) =
            (low.map(|it| it.next_up().next_up()), high.map(|it| it.next_down().next_down()));
        let (radius, layers) = (self.kind.radius() as f32, self.kind.def.hits);
        self.broad.keep_off_planes(Aabb { low, high }, radius, layers)
    }

    /// For all the ticks that the broad phase is prepared for.
    pub(crate) fn lookout(&self) -> Lookout<'a> {
        Lookout::new(self.broad, self.clear_box(), self.kind.radius() as f32, self.kind.def.hits)
    }

    /// A whole tick's move, by a shot with nothing to ignore.
    #[inline]
    pub(crate) fn cast(&self, start: Vector, end: Vector) -> Cast<'static> {
        Cast {
            start,
            end,
            radius: self.kind.radius(),
            solid_radius: greater(self.kind.radius(), 2.0 * skin(start)),
            tick: self.tick,
            from: 0.0,
            to: 1.0,
            layers: self.kind.def.hits,
            responses: self.kind.def.responses,
            ignored: &[],
            is_resting: false,
        }
    }
}
