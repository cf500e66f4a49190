//! A collider's position and rotation at one moment, and sweeps against one that turns.

use super::{Collider, Colliders, ShapeCast};
use crate::geometry::{Sweep, Touch};
use crate::math::{Rotation, V3, Vector};

/// How far the chords of a sweep may be from its curve, over the size of what turns.
const SAG: f64 = 1e-3;
const MOST_CHORDS: f64 = 128.0;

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
        let rotation = if self.motion.turns_in(tick) {
            Rotation::after(self.rotation.as_ref(), self.motion.turn.widen() * (fraction - 1.0))
        } else {
            self.rotation
        };
        Placed { position: self.position_in(tick, fraction, dt), rotation }
    }

    /// A touch that was found in the frame `placed`, with its normal in that of the collider's own
    /// rotation.
    #[inline]
    pub(super) fn as_if_turned(&self, touch: Touch, placed: &Placed) -> Touch {
        if placed.rotation == self.rotation {
            return touch;
        }
        Touch { normal: self.turn_in(placed.turn_out(touch.normal), false), ..touch }
    }

    /// Seen from what turns, a straight cast is a curve. This sweeps chords of it, which join end
    /// to end, so nothing slips through. `straight` is the cast as if nothing turned.
    #[cold]
    pub(super) fn sweep_turning(
        &self,
        cast: &ShapeCast,
        straight: &Sweep,
        dt: f64,
        is_flat: bool,
    ) -> Option<Touch> {
        let half = self.enclosure().1;
        let near = straight.in_box(-half, half)?;
        let span = near.exit - near.entry;
        let angle = self.motion.turn.widen().length() * (cast.to - cast.from) * span;
        // In sizes, the curve's second derivative is at most θ·(θ·r + 2·l), with r ≤ 2 and l ≤ 4.
        let chords =
            (angle * (2.0 * angle + 8.0) / (8.0 * SAG)).sqrt().ceil().clamp(1.0, MOST_CHORDS);
        let seen = |fraction: f64| {
            let placed =
                self.placed_in(cast.tick, cast.from + (cast.to - cast.from) * fraction, dt);
            (placed.local_point(V3::lerp(cast.start, cast.end, fraction), is_flat), placed)
        };
        let (mut start, part) = (seen(near.entry).0, span / chords);
        (0..chords as u32).find_map(|chord| {
            let from = near.entry + part * f64::from(chord);
            let end = seen(from + part).0;
            let start = std::mem::replace(&mut start, end);
            let touch = self.shape.sweep(&Sweep { start, step: end - start, ..*straight })?;
            let fraction = (from + part * touch.fraction).min(1.0);
            Some(self.as_if_turned(Touch { fraction, ..touch }, &seen(fraction).1))
        })
    }
}

impl Colliders {
    #[inline(always)]
    pub(crate) fn placed(&self, collider: &Collider, when: When) -> Placed {
        match when {
            When::In(tick, fraction) => collider.placed_in(tick, fraction, self.dt),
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
        let touch = collider.shape.sweep_until(&sweep, Touch::limit(best));
        Touch::keep_first(best, touch.map(|it| collider.as_if_turned(it, &placed)), slot);
    }

    /// Whether a point is in a target, or on its surface.
    pub(crate) fn holds(&self, target: &Collider, point: Vector, when: When) -> bool {
        let local = self.placed(target, when).local_point(point, self.is_flat);
        target.shape.gap_to(0, local).is_some_and(|gap| gap.distance <= 1e-6)
    }
}
