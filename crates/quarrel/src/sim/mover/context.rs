//! What every shot of one kind needs to know in one tick.

use super::Lifespan;
use crate::colliders::{Broad, Colliders, Corridor, LevelView, PathCache, RayParts, ShapeCast};
use crate::defs::{ColliderId, Role};
use crate::fields::{FieldView, Fields};
use crate::flight::Environment;
use crate::geometry::{Aabb, Touch};
use crate::math::Vector;
use crate::shots::{Footprint, KindRules};
use crate::tolerances::solid_radius;

#[derive(Clone, Copy)]
pub(crate) struct TickContext<'a> {
    pub kind: &'a KindRules,
    pub environment: &'a Environment,
    pub colliders: &'a Colliders,
    pub fields: &'a Fields,
    pub broad: &'a Broad,
    pub tick: u64,
    pub has_new_wind: bool,
    /// Whether other shots fly this tick with it, as they do not in a prediction.
    pub is_shared: bool,
    /// A cache of the still geometry round a shot that is predicted.
    pub corridor: Option<&'a Corridor>,
    /// The same for a shot of the world's that may penetrate.
    pub ray: Option<&'a RayParts>,
}

impl<'a> TickContext<'a> {
    #[inline]
    pub(crate) fn lifespan(&self) -> Lifespan {
        Lifespan { expiry: self.kind.expiry(), bounds: self.environment.bounds }
    }

    /// A shot whose coarse position is in this box is inside the world.
    #[inline]
    pub(crate) fn open_box(&self) -> Aabb {
        let [low, high] = self.environment.bounds.map(Vector::narrow);
        // A little inside, for the remainder of a position.
        Aabb {
            low: low.map(|it| it.next_up().next_up()),
            high: high.map(|it| it.next_down().next_down()),
        }
    }

    /// One that stays in this is not near a plane along an axis either.
    #[inline]
    pub(crate) fn clear_box(&self, shot: Footprint) -> Aabb {
        self.broad.keep_off_planes(self.open_box(), shot.radius as f32, shot.hits)
    }

    /// If the kind feels any.
    #[inline]
    pub(crate) fn fields(&self) -> Option<FieldView<'a>> {
        let law = Some(&self.kind.law).filter(|law| law.has_fields())?;
        Some(self.fields.view(law, (self.colliders, self.environment), self.tick))
    }

    #[inline]
    pub(super) fn level(&self) -> LevelView<'a> {
        LevelView { colliders: self.colliders, broad: self.broad, tick: self.tick }
    }

    /// Whether it is one of our colliders, and turns in this tick.
    #[inline]
    pub(super) fn turns(&self, id: ColliderId) -> bool {
        self.colliders.find(id).is_some_and(|it| it.motion.turns_in(self.tick))
    }

    /// Keeps the first touch of a cast with our own colliders.
    #[inline]
    pub(crate) fn sweep(&self, cast: &ShapeCast, best: &mut Option<(Touch, u32)>) {
        if !self.ray.is_some_and(|it| it.sweep((self.broad, self.colliders), cast, best)) {
            self.broad.sweep(self.colliders, cast, best);
        }
    }

    /// For all the ticks that the broad phase is prepared for.
    pub(crate) fn path_cache(&self, shot: Footprint) -> PathCache<'a> {
        PathCache::new(self.broad, self.colliders, self.clear_box(shot), shot.radius, shot.hits)
    }

    /// A whole tick's move, by a shot with nothing to ignore.
    #[inline]
    pub(crate) fn cast(&self, start: Vector, end: Vector, shot: Footprint) -> ShapeCast<'static> {
        ShapeCast {
            start,
            end,
            radius: shot.radius,
            solid_radius: solid_radius(shot.radius, start),
            tick: self.tick,
            from: 0.0,
            to: 1.0,
            layers: shot.hits,
            responses: self.kind.def.responses,
            ignored: &[],
            last_role: Role::Sensor,
            is_resting: false,
        }
    }
}
