//! A checked kind.

use crate::defs::{Bounce, Kind, KindId, Response, Role, Upgrades};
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
    pub(crate) fn new(id: KindId, mut def: Kind, environment: &Environment) -> Result<Self> {
        def.check()?;
        if let Some(bounce) = &mut def.bounce {
            bounce.rest_speed = environment.scaled(bounce.rest_speed, Bounce::default().rest_speed);
        }
        let lifetime =
            lifetime_in_ticks(def.lifetime.unwrap_or(f64::INFINITY), environment.tick_rate)?;
        let longest_tail = limits::TAIL_TICKS as f64 / environment.tick_rate;
        check::within("tail_time", def.tail_time.unwrap_or(0.0), 0.0, longest_tail)?;
        let mut flight = def
            .steer
            .as_ref()
            .map_or_else(|| def.flight.clone(), |it| it.flight(&def.flight, environment.units()));
        flight.shot_layers = def.layers;
        flight.course.keeps_distance |= def.penetration.is_some();
        let law = Law::new(&flight, environment, def.bounce.is_some_and(|bounce| bounce.ball));
        let mass = def.flight.mass.unwrap_or(1.0);
        let pilot =
            def.steer.as_ref().map(|it| Pilot::new(it, def.when_lost, mass, &law, environment));
        let pilot = pilot.transpose()?.map(Box::new);
        Ok(Self { id, def, law, pilot, lifetime })
    }

    /// Of a shot with these upgrades.
    #[inline]
    pub(crate) fn footprint(&self, upgrades: &Upgrades) -> Footprint {
        Footprint {
            radius: upgrades.radius.unwrap_or(self.def.flight.radius),
            hits: upgrades.hits.unwrap_or(self.def.hits),
        }
    }

    /// Of a shot with none.
    #[inline]
    pub(crate) fn plain_footprint(&self) -> Footprint {
        self.footprint(&Upgrades::default())
    }

    /// What a shot does on touching something of this role on these layers, unless it has a pierce to spend.
    #[inline(always)]
    pub(crate) fn usual_response(
        &self,
        (role, layers): (Role, u32),
        upgrades: &Upgrades,
    ) -> Response {
        let usual = if role == Role::Obstacle { Response::Bounce } else { Response::End };
        self.def.responses.to(layers & self.footprint(upgrades).hits).unwrap_or(usual)
    }

    /// The same, but it spends a pierce where a target would stop the shot.
    #[inline(always)]
    pub(crate) fn response_to(
        &self,
        (role, layers): (Role, u32),
        upgrades: &Upgrades,
        pierced: &mut u32,
    ) -> Response {
        let response = self.usual_response((role, layers), upgrades);
        let would_stop =
            role == Role::Target && matches!(response, Response::End | Response::Stick);
        if would_stop && *pierced < upgrades.pierce.unwrap_or(self.def.pierce) {
            *pierced += 1;
            return Response::Pierce;
        }
        response
    }

    /// How near to the centre of a shot of this radius a target must come to matter.
    #[inline]
    pub(crate) fn reach(&self, radius: f64) -> f64 {
        let half_length = self.def.capsule_length().map_or(0.0, |length| length / 2.0);
        radius.max(self.def.trigger_radius.unwrap_or(0.0)).max(half_length)
    }

    /// Whether targets matter that a shot's sphere does not touch.
    #[inline]
    pub(crate) fn reaches_out(&self) -> bool {
        self.def.trigger_radius.is_some() || self.def.capsule_length().is_some()
    }

    /// In ticks.
    #[inline]
    pub(crate) fn tail_length(&self) -> f64 {
        self.def.tail_time.map_or(0.0, |seconds| seconds / self.law.dt)
    }

    pub(crate) fn check_upgrades(&self, upgrades: &Upgrades) -> Result<()> {
        let bounce = self.def.bounce;
        if let Some(radius) = upgrades.radius.filter(|_| bounce.is_some_and(|it| it.ball)) {
            check::within("radius", radius, 1e-6, limits::SHOT_SIZE)?;
        }
        Ok(())
    }
}

/// What a shot touches: its radius, and its collision layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    pub radius: f64,
    pub hits: u32,
}

impl Footprint {
    /// One that touches all that either does.
    #[inline]
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            radius: crate::math::greater(self.radius, other.radius),
            hits: self.hits | other.hits,
        }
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
