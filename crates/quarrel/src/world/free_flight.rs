//! What a tick of free flight must be like for nothing to happen in it, but for contacts.

use super::kind::KindRules;
use crate::flight::Body;
use crate::math::Lanes;

#[derive(Clone, Copy)]
pub(super) struct FreeFlight {
    /// That a shot ages in the tick.
    pub ticks: f32,
    has_course: bool,
    /// A slower shot may come to rest.
    rest_speed_squared: Option<f32>,
}

impl KindRules {
    #[inline(always)]
    pub(super) fn free_flight(&self) -> FreeFlight {
        FreeFlight {
            ticks: self.law.tick.ticks,
            has_course: self.law.has_course(),
            rest_speed_squared: self.def.bounce.map(|bounce| bounce.rest_speed_squared()),
        }
    }
}

impl FreeFlight {
    /// For shots that began the tick with this [signed life](super::scalar::ScalarShot::signed_life).
    #[inline(always)]
    pub(super) fn holds<L: Lanes, const PLAIN: bool>(&self, end: &Body<L>, life: L) -> L::Mask {
        let mut holds = life.above(self.ticks);
        if !PLAIN && self.has_course {
            holds = holds & end.range.above(0.0);
        }
        if let Some(slow) = self.rest_speed_squared {
            holds = holds & !end.velocity.length_squared().below(slow);
        }
        holds
    }
}
