//! A checked kind.

use crate::defs::{Kind, KindId};
use crate::error::{Error, Result};
use crate::flight::{Environment, Law};
use crate::steer::Pilot;
use crate::{check, limits};

/// A checked kind, with all that follows from it and its world.
#[derive(Clone, Debug)]
pub(crate) struct KindRules {
    pub id: KindId,
    pub def: Kind,
    pub law: Law,
    pub pilot: Option<Box<Pilot>>,
    /// In ticks; infinite if the kind has none.
    pub lifetime: f64,
}

impl KindRules {
    pub(crate) fn new(id: KindId, def: Kind, environment: &Environment) -> Result<Self> {
        def.check()?;
        let lifetime =
            lifetime_in_ticks(def.lifetime.unwrap_or(f64::INFINITY), environment.tick_rate)?;
        let mut flight =
            def.steer.as_ref().map_or_else(|| def.flight.clone(), |it| it.flight(&def.flight));
        flight.course.keeps_distance |= def.penetration.is_some();
        let law = Law::new(&flight, environment, def.bounce.is_some_and(|bounce| bounce.ball));
        let mass = def.flight.mass.unwrap_or(1.0);
        let pilot =
            def.steer.as_ref().map(|it| Pilot::new(it, def.when_lost, mass, &law, environment));
        let pilot = pilot.transpose()?.map(Box::new);
        Ok(Self { id, def, law, pilot, lifetime })
    }

    /// How near to its centre a target must come to matter.
    #[inline]
    pub(crate) fn reach(&self) -> f64 {
        self.radius().max(self.def.trigger_radius.unwrap_or(0.0))
    }

    #[inline]
    pub(crate) fn radius(&self) -> f64 {
        self.def.flight.radius
    }
}

/// Infinity stands for no lifetime.
#[inline]
pub(crate) fn lifetime_in_ticks(seconds: f64, tick_rate: f64) -> Result<f64> {
    let ticks = seconds * tick_rate;
    if ticks > limits::LIFETIME_TICKS as f64 && seconds.is_finite() {
        let most = limits::LIFETIME_TICKS;
        return Err(Error::limit("lifetime", format_args!("is past the limit of {most} ticks")));
    }
    check::positive("lifetime", seconds, f64::INFINITY).map(|()| ticks)
}
