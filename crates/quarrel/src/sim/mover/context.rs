//! What every shot of one kind needs to know in one tick.

use super::Lifespan;
use crate::colliders::{Broad, Colliders, Hit, LevelView, PathCache, ShapeCast};
use crate::defs::{Response, Role};
use crate::flight::Environment;
use crate::geometry::Aabb;
use crate::math::Vector;
use crate::shots::KindRules;
use crate::tolerances::solid_radius;

#[derive(Clone, Copy)]
pub(crate) struct TickContext<'a> {
    pub kind: &'a KindRules,
    pub environment: &'a Environment,
    pub colliders: &'a Colliders,
    pub broad: &'a Broad,
    pub tick: u64,
    pub has_new_wind: bool,
    /// Whether other shots fly this tick with it, as they do not in a prediction.
    pub is_shared: bool,
}

impl<'a> TickContext<'a> {
    #[inline]
    pub(crate) fn lifespan(&self) -> Lifespan {
        Lifespan { expiry: self.kind.expiry(), bounds: self.environment.bounds }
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

    /// What the kind does on touching something, unless the shot has a pierce to spend.
    #[inline]
    pub(super) fn usual_response(&self, hit: &Hit) -> Response {
        let kind = &self.kind.def;
        let usual = if hit.role == Role::Obstacle { Response::Bounce } else { Response::End };
        kind.responses.to(hit.layers & kind.hits).unwrap_or(usual)
    }

    /// Whether it would stop or turn the shot as an obstacle does.
    #[inline]
    pub(super) fn is_surface(&self, hit: &Hit) -> bool {
        hit.role == Role::Obstacle
            || (hit.role == Role::Target && self.usual_response(hit) == Response::Bounce)
    }

    #[inline]
    pub(super) fn level(&self) -> LevelView<'a> {
        LevelView { colliders: self.colliders, broad: self.broad, tick: self.tick }
    }

    /// For all the ticks that the broad phase is prepared for.
    pub(crate) fn path_cache(&self) -> PathCache<'a> {
        PathCache::new(
            self.broad,
            self.colliders,
            self.clear_box(),
            self.kind.radius(),
            self.kind.def.hits,
        )
    }

    /// A whole tick's move, by a shot with nothing to ignore.
    #[inline]
    pub(crate) fn cast(&self, start: Vector, end: Vector) -> ShapeCast<'static> {
        ShapeCast {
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
