//! Which shots need the scalar pass. Nothing else decides that.
//!
//! The vector pass flies every shot, and its result stands unless the shot
//!
//! - has something to be seen to in each tick, which [`ScalarShot::needs_attention`] lists;
//! - does not [fly freely](FreeFlight) through this tick;
//! - needs more than [one step](crate::fields::FieldView::advance) among fields; or
//! - comes near a collider or the bounds of the world.

use super::expiry::Expiry;
use super::rules::KindRules;
use super::scalar::ScalarShot;
use crate::defs::{ColliderId, Response, Shot};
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
            || self.passing.is_timed()
            || self.passing.ignored.iter().any(|ignored| ignored.needs_watching())
            || self.anchor.is_some_and(|anchor| anchor.rides || self.orders.has_fuse)
            || self.ground.is_sliding
            || self.tail.is_some()
            || lies_on_a_target()
            || self.orders.is_unannounced
            || self.orders.must_burst
    }

    /// The `life` column holds this: negative if it needs attention, so that the vector pass finds
    /// those shots and the expiring ones with one comparison.
    #[inline]
    pub(crate) fn signed_life(&self) -> f32 {
        signed(self.life, self.needs_attention())
    }
}

/// See [`ScalarShot::signed_life`].
#[inline(always)]
pub(crate) fn signed(life: f32, needs_attention: bool) -> f32 {
    f32::from_bits(life.to_bits() ^ u32::from(needs_attention) << 31)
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

    /// Whether its shots do no more with what they touch than pass through it, or end there.
    pub(crate) fn moves_plainly(&self) -> bool {
        let law = &self.law;
        let has_more = law.has_spin || law.has_nose || law.has_fields();
        !(has_more || self.turns_or_stays() || self.is_more_than_a_sphere())
    }

    /// For a kind that moves plainly: whether a pierce is one event, and a shot's body is all in the plain columns.
    pub(crate) fn coasts(&self) -> bool {
        let Self { def, law, .. } = self;
        let does_more = def.rehit_time.is_some() || !def.releases.is_empty();
        !(does_more || law.has_course() || def.responses.has(Response::Bounce))
    }

    /// For a kind that moves plainly: whether it penetrates, and does no more than tell of that.
    pub(crate) fn bores(&self) -> bool {
        let def = &self.def;
        let does_more = def.burst_radius.is_some() || !def.releases.is_empty();
        def.penetration.is_some() && !does_more
    }

    fn turns_or_stays(&self) -> bool {
        let turns = self.pilot.is_some() || self.def.bounce.is_some() || self.def.chain.is_some();
        turns || self.def.responses.has(Response::Stick)
    }

    fn is_more_than_a_sphere(&self) -> bool {
        self.reaches_out() || self.def.tail_time.is_some()
    }

    /// Whether a shot that needs no attention does no more than fly straight, and end with one event, unless
    /// it pierces a target.
    pub(crate) fn ends_plainly(&self) -> bool {
        let Self { def, law, .. } = self;
        let passes = def.penetration.is_some() || def.responses.has(Response::Pierce);
        let does_more = passes || !def.releases.is_empty() || def.burst_radius.is_some();
        law.is_plain_in_fields
            && !does_more
            && !self.is_more_than_a_sphere()
            && !self.turns_or_stays()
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
