//! Which shots need the scalar pass. Nothing else decides that.
//!
//! The vector pass flies every shot, and its result stands unless the shot
//!
//! - has something to be seen to in each tick, which [`ScalarShot::needs_attention`] lists;
//! - does not [fly freely](FreeFlight) through this tick;
//! - needs more than [one step](crate::fields::FieldView::advance) among fields; or
//! - comes near a collider or the bounds of the world.

use super::expiry::Expiry;
use super::layout::Layout;
use super::rules::KindRules;
use super::scalar::ScalarShot;
use crate::defs::{ColliderId, Shot};
use crate::flight::Body;
use crate::math::Lanes;
use crate::options::Declared;

impl ScalarShot {
    /// Whether its next tick needs the scalar pass, whatever happens in it.
    #[inline]
    pub(crate) fn needs_attention(&self) -> bool {
        // A target may be teleported away, and that does not make the world look at resting shots.
        let lies_on_a_target =
            || self.ground.supports.iter().any(|id| matches!(id, Some(ColliderId::Target(_))));
        self.delay > 0.0
            || self.passing.ignored.iter().any(|ignored| ignored.needs_watching())
            || self.anchor.is_some_and(|anchor| anchor.rides || self.orders.has_fuse)
            || self.ground.is_sliding
            || !self.passing.inside.is_empty()
            || !self.passing.recent.is_empty()
            || self.tail.is_some()
            || lies_on_a_target()
            || self.orders.is_unannounced
            || self.orders.must_burst
    }

    /// The `life` column holds this: negative if it needs attention, so that the vector pass finds
    /// those shots and the expiring ones with one comparison.
    #[inline]
    pub(crate) fn signed_life(&self) -> f32 {
        if self.needs_attention() { -self.life } else { self.life }
    }
}

impl Shot {
    /// Whether it has more than the columns of a plain kind hold. An option that is not named here
    /// counts as more, which is always right.
    #[inline(always)]
    pub(crate) fn has_extras(&self) -> bool {
        let Self {
            kind,
            position,
            velocity,
            carrier_velocity,
            spin,
            lifetime,
            tag,
            goal,
            seed,
            ..
        } = Self::blank();
        Self {
            kind,
            position,
            velocity,
            carrier_velocity,
            spin,
            lifetime,
            tag,
            goal,
            seed,
            ..*self
        } != Self::blank()
    }
}

/// What a tick of flight must be like for nothing to happen in it, but for contacts.
#[derive(Clone, Copy)]
pub(crate) struct FreeFlight {
    pub expiry: Expiry,
    /// A slower shot may come to rest.
    rest_speed_squared: Option<f32>,
}

impl KindRules {
    #[inline(always)]
    pub(crate) fn free_flight(&self) -> FreeFlight {
        FreeFlight {
            expiry: self.expiry(),
            rest_speed_squared: self.def.bounce.map(|bounce| bounce.rest_speed_squared()),
        }
    }

    /// Whether a shot that needs no attention does no more than fly straight, and end with one event.
    pub(crate) fn ends_plainly(&self, layout: &Layout) -> bool {
        let does_more = layout.needs_cold
            || !self.def.releases.is_empty()
            || self.def.burst_radius.is_some()
            || self.reaches_out();
        self.law.is_plain_in_fields && !does_more
    }
}

impl FreeFlight {
    #[inline(always)]
    pub(crate) fn may_rest(&self) -> bool {
        self.rest_speed_squared.is_some()
    }

    /// For a kind that never rests, in a form that shows the compiler so.
    #[inline(always)]
    pub(crate) fn restless(self) -> Self {
        Self { rest_speed_squared: None, ..self }
    }

    /// For shots that began the tick with this [signed life](ScalarShot::signed_life).
    #[inline(always)]
    pub(crate) fn holds<L: Lanes, const PLAIN: bool>(&self, end: &Body<L>, life: L) -> L::Mask {
        let mut holds =
            if PLAIN { self.expiry.outlives(life) } else { self.expiry.lasts(life, end) };
        if let Some(slow) = self.rest_speed_squared {
            holds = holds & !end.velocity.length_squared().below(slow);
        }
        holds
    }
}
