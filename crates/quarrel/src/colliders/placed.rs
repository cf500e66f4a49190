//! A collider's position and rotation at one moment.

use super::motion::Motion;
use super::{Collider, Colliders, ShapeCast};
use crate::geometry::{Sweep, Touch};
use crate::math::{Rotation, Vector};

/// A moment at which colliders are asked about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum When {
    /// Just before this tick, with each where the game last put it.
    Latest(u64),
    /// At a fraction of a tick.
    In(u64, f64),
}

/// Where the frame of a collider's shape is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub position: Vector,
    pub rotation: Option<Rotation>,
}

impl Placed {
    /// A point of the world, in the frame.
    #[inline(always)]
    pub(crate) fn local_point(&self, point: Vector, is_flat: bool) -> Vector {
        let local = self.turn_in(point - self.position);
        if is_flat { local.flat() } else { local }
    }

    #[inline(always)]
    pub(crate) fn turn_in(&self, world: Vector) -> Vector {
        self.rotation.as_ref().map_or(world, |it| it.world_to_local(world))
    }

    #[inline(always)]
    pub(crate) fn turn_out(&self, local: Vector) -> Vector {
        self.rotation.as_ref().map_or(local, |it| it.local_to_world(local))
    }
}

impl Collider {
    /// At `fraction` of `tick`.
    #[inline(always)]
    pub(crate) fn placed_in(&self, tick: u64, fraction: f64, dt: f64) -> Placed {
        if self.motion.turns_in(tick) {
            return self.placed_turning(tick, fraction, dt);
        }
        Placed { position: self.position_in(tick, fraction, dt), rotation: self.rotation }
    }

    /// From a target's position to the middle of its shape.
    #[inline(always)]
    pub(super) fn middle(&self, placed: &Placed) -> Vector {
        match self.shape.core() {
            Some(_) => Vector::ZERO,
            None => placed.turn_out(self.shape.enclosure().unwrap_or_default().0),
        }
    }

    /// A distance from its position within which it has a point.
    pub(crate) fn nearest_bound(&self) -> f64 {
        let (middle, half) = self.shape.enclosure().unwrap_or_default();
        if self.shape.core().is_some() { 0.0 } else { middle.length() + half.length() }
    }

    /// Makes the rotation that it has spun to its own, and stops it there.
    pub(crate) fn stop_spinning(&mut self, tick: u64, dt: f64) {
        if self.motion.spin.is_some() {
            let Placed { position, rotation } = self.placed_in(tick, 0.0, dt);
            (self.motion, self.rotation, self.was_moved) =
                (Motion::standing(position, tick), rotation, true);
        }
    }
}

impl Colliders {
    #[inline(always)]
    pub(crate) fn placed(&self, collider: &Collider, when: When) -> Placed {
        match when {
            When::In(tick, fraction) => collider.placed_in(tick, fraction, self.dt),
            When::Latest(tick) if collider.motion.spin.is_some() => {
                collider.placed_in(tick, 0.0, self.dt)
            }
            When::Latest(tick) => self.drive_of(collider).unwrap_or_else(|| {
                let end = tick + u64::from(collider.motion.is_move_in(tick));
                let position = collider.motion.position_at(end, self.dt);
                Placed { position, rotation: collider.rotation }
            }),
        }
    }

    /// As [`Colliders::try_slot`], with the collider where the game last put it.
    #[inline]
    pub(super) fn try_latest(&self, slot: u32, cast: &ShapeCast, best: &mut Option<(Touch, u32)>) {
        let Some(collider) = self.at(slot).filter(|it| it.accepts(cast)) else { return };
        let placed = self.placed(collider, When::Latest(cast.tick));
        let step = placed.turn_in(cast.end - cast.start);
        let sweep = Sweep {
            start: placed.local_point(cast.start, self.is_flat),
            step: if self.is_flat { step.flat() } else { step },
            ..collider.localize(cast, self.dt, self.is_flat)
        };
        let touch = collider.sweep_shape(&sweep, Touch::limit(best), cast);
        Touch::keep_first(best, touch.map(|it| collider.as_if_turned(it, &placed)), slot);
    }

    /// Whether a point is in a target, or on its surface.
    pub(crate) fn holds(&self, target: &Collider, point: Vector, when: When) -> bool {
        let local = self.placed(target, when).local_point(point, self.is_flat);
        target.shape.gap(local).is_some_and(|gap| gap.distance <= 1e-6)
    }
}
