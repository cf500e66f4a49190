//! The commonest sort of target, whose sweeps need few of the questions that others' do.

use super::{Collider, Colliders, Sphere};
use crate::defs::Role;
use crate::geometry::{Sweep, Touch};
use crate::math::Vector;

/// A target of one convex piece, in a tick in which it does not turn.
#[derive(Clone, Copy)]
pub(crate) struct ConvexTarget<'a> {
    pub collider: &'a Collider,
    /// See [`Motion::chord`](super::motion::Motion::chord).
    chord: (Vector, Vector),
    is_flat: bool,
}

impl Colliders {
    #[inline(always)]
    pub(crate) fn convex_target(&self, slot: u32, tick: u64) -> Option<ConvexTarget<'_>> {
        let collider @ Collider { motion, shape, one_way, role, .. } = self.at(slot)?;
        if *role != Role::Target || shape.has_parts() || one_way.is_some() || motion.turns_in(tick)
        {
            return None;
        }
        Some(ConvexTarget { collider, chord: motion.chord(tick, self.dt), is_flat: self.is_flat })
    }
}

impl ConvexTarget<'_> {
    /// As [`Collider::overlaps`].
    #[inline(always)]
    pub(crate) fn overlaps(&self, sphere: &Sphere) -> bool {
        self.collider.overlaps_on(self.chord, sphere, self.is_flat)
    }

    /// As [`Collider::sweep`], for a shot that does not bounce off it and flies from a fraction of the tick to its end.
    #[inline(always)]
    pub(crate) fn sweep(&self, ends: [Vector; 2], from: f64, radius: f64) -> Option<Touch> {
        let Self { collider, chord, is_flat } = *self;
        let (start, step) = super::collider::relative(ends, [from, 1.0], chord);
        let (start, step) = (collider.turn_in(start, is_flat), collider.turn_in(step, is_flat));
        collider.shape.sweep(&Sweep { start, step, radius, any_overlap: true })
    }
}
