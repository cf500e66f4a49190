//! What fields make of the place where a body is.

use super::Law;
use crate::math::{Lanes, V3};

/// It holds for one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Local<L = f32> {
    /// An acceleration beside gravity.
    pub pull: V3<L>,
    /// What the flow has beyond the world's wind.
    pub gust: V3<L>,
    /// Over that which the law's constants are for; below 0 where it is the air's.
    pub density: L,
}

/// `None` for a law that [feels no fields](Law::has_fields).
pub(crate) type At<'a, L> = Option<&'a Local<L>>;

/// What a law needs to feel fields.
#[derive(Clone, Copy, Debug)]
pub(super) struct Immersion {
    pub layers: u32,
    /// 1, or 0 in a vacuum.
    pub air: f32,
    /// What 1 kg/m³ is as a [`Local`]'s density, and the most that keeps a step finite.
    pub per_density: f32,
    pub most_density: f32,
    /// The fraction of a shot's weight that 1 kg/m³ takes.
    pub buoyancy: f32,
}

impl Law {
    #[inline(always)]
    pub(crate) fn has_fields(&self) -> bool {
        self.immersion.is_some()
    }

    /// The layers of shots by which fields pick it.
    #[inline(always)]
    pub(crate) fn field_layers(&self) -> u32 {
        self.immersion.map_or(0, |it| it.layers)
    }

    /// Where there is no medium.
    #[inline(always)]
    pub(crate) fn in_air<L: Lanes>(&self, pull: V3<L>) -> Local<L> {
        Local { pull, gust: V3::splat(pull.x.splat(0.0)), density: pull.x.splat(-1.0) }
    }

    /// Where the lanes of `is_in` are in a medium of this flow.
    #[inline(always)]
    pub(crate) fn gust<L: Lanes>(&self, is_in: L::Mask, flow: V3<L>) -> V3<L> {
        V3::select(is_in, flow - self.wind.spread(flow.x), V3::splat(flow.x.splat(0.0)))
    }

    /// Where the air gives way to this density in kg/m³, unless that is below 0. Its buoyancy is
    /// Archimedes', against all that pulls.
    #[inline(always)]
    pub(crate) fn in_medium<L: Lanes>(&self, in_air: Local<L>, density: L) -> Local<L> {
        let (Some(it), Local { pull, gust, .. }) = (self.immersion, in_air) else { return in_air };
        let zero = density.splat(0.0);
        let weight = pull + self.gravity.spread(zero);
        let most = weight.sum_of_sizes().max(zero.splat(1.0)).recip() * crate::limits::SPEED as f32;
        let lifted = pull - weight * (density * it.buoyancy).min(most);
        let own = (density * it.per_density).min(zero.splat(it.most_density));
        Local {
            pull: V3::select(density.above(0.0), lifted, pull),
            gust,
            density: L::select(density.below(0.0), zero.splat(-1.0), own),
        }
    }

    /// The rate at which a medium other than the air slows a body, in 1/s, or a little more.
    #[inline(always)]
    pub(crate) fn slowing_in<L: Lanes>(&self, velocity: V3<L>, at: &Local<L>) -> L {
        self.through_air(velocity, Some(at)).size()
            * at.density.max(at.density.splat(0.0))
            * self.drag
    }

    #[inline(always)]
    pub(super) fn through_air<L: Lanes>(&self, velocity: V3<L>, at: At<L>) -> V3<L> {
        less_gust(velocity - self.wind.spread(velocity.x), at)
    }

    /// `air` is the density that the air would have there.
    #[inline(always)]
    pub(super) fn density_or<L: Lanes>(&self, air: L, at: At<L>) -> L {
        match (at, self.immersion) {
            (Some(at), Some(it)) => L::select(at.density.below(0.0), air * it.air, at.density),
            _ => air,
        }
    }
}

#[inline(always)]
pub(super) fn less_gust<L: Lanes>(through_air: V3<L>, at: At<L>) -> V3<L> {
    match at {
        Some(at) => through_air - at.gust,
        None => through_air,
    }
}
