//! The commonest homing, as a few numbers that a loop can keep at hand.

use super::{Pursuit, SteerState, Turn};
use crate::math::{Lanes, V3};

/// Homing straight for a target at one turn rate, through a whole tick. It gives the bits of
/// [`Pilot::steer`](super::Pilot::steer).
#[derive(Clone, Copy, Debug)]
pub(crate) struct SimpleHoming {
    pub(super) turn: Turn<f32>,
    /// Ticks before it starts to turn.
    pub(super) delay: f32,
    /// A tick, in the shot's own seconds and ticks.
    pub(super) dt: f32,
    pub(super) ticks: f32,
    /// Metres within which a shot that stands still may set off its fuse; `None` if it has none.
    pub(super) fuse: Option<f32>,
}

impl SimpleHoming {
    /// Among goals of which none moves farther than `travel` metres in the tick.
    #[inline(always)]
    pub(crate) fn among(self, travel: f32) -> Self {
        Self { fuse: self.fuse.map(|distance| distance + 1.02 * travel), ..self }
    }

    /// Steers toward goals at `offset`, unless a fuse needs the pilot's closer look.
    #[inline(always)]
    pub(crate) fn steer<L: Lanes>(
        &self,
        velocity: V3<L>,
        steering: &mut SteerState<L>,
        offset: V3<L>,
        is_flat: bool,
    ) -> Option<V3<L>> {
        // The pilot looks within a + b, where b is at most √3 times the step; (a + b)² ≤ 2a² + 2b².
        let (fixed, moving) =
            self.fuse.map_or((-1.0, 0.0), |it| (2.01 * it * it, 6.3 * self.dt * self.dt));
        let near = velocity.length_squared() * moving + fixed;
        if L::bits(offset.dot_in(offset, is_flat).le(near)) != 0 {
            return None;
        }
        let ticks = near.splat(self.ticks);
        let is_homing = steering.is_past(self.delay, ticks);
        steering.pass(ticks);
        let (turn, dt) = (self.turn.spread(near), near.splat(self.dt));
        Some(Pursuit::new(velocity, offset, is_flat).steer(
            &turn,
            dt,
            is_homing,
            &mut steering.latch,
        ))
    }
}
