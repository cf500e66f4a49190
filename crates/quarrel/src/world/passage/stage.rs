//! What every shot of one kind needs to know in one tick.

use super::Endings;
use crate::Role;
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

/// See [`Cast::solid_radius`].
#[inline(always)]
pub(crate) fn solid_radius(radius: f64, start: Vector) -> f64 {
    greater(radius, 2.0 * skin(start))
}

impl<'a> Stage<'a> {
    #[inline(always)]
    pub(crate) fn endings(&self) -> Endings {
        let law = &self.kind.law;
        Endings {
            ticks: law.tick.ticks,
            has_range: law.has_course(),
            bounds: self.environment.bounds,
        }
    }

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
        Lookout::new(
            self.broad,
            self.colliders,
            self.clear_box(),
            self.kind.radius(),
            self.kind.def.hits,
        )
    }

    /// A whole tick's move, by a shot with nothing to ignore.
    #[inline]
    pub(crate) fn cast(&self, start: Vector, end: Vector) -> Cast<'static> {
        Cast {
            start,
            end,
            radius: self.kind.radius(),
            solid_radius: solid_radius(self.kind.radius(), start),
            tick: self.tick,
            from: 0.0,
            to: 1.0,
            layers: self.kind.def.hits,
            responses: self.kind.def.responses,
            ignored: &[],
            last_role: Role::Sensor,
            is_resting: false,
        }
    }
}
