//! `[[shot]]`, and the warnings that shots earn.

use quarrel::glam::DVec3;
use quarrel::{ColliderId, Shot, TargetId};

use super::Reader;
use super::aim::Unaimed;
use super::kind::KindFacts;
use super::orders::ShotFacts;
use super::steer::Steering;
use super::table::Table;
use super::value::Value;
use super::world::tick_and_fraction;
use crate::aiming::Aiming;
use crate::plan::PlannedShot;
use crate::problem::Result;

/// A shot's `aim`, or else its muzzle velocity.
fn launch<'a>(table: &'a Table, kind: KindFacts) -> Result<(Option<Value<'a>>, DVec3)> {
    match (kind.steering, table.get("aim")) {
        (Some(_), Some(aim)) => {
            Err(aim.fault("is not for a kind that steers").help("give it a `velocity`"))
        }
        // Homing alone gives no speed, so it does need one.
        (Some(Steering::Homing), None) => Ok((None, table.required("velocity")?)),
        (Some(_), None) => Ok((None, table.optional("velocity")?.unwrap_or_default())),
        (None, _) => match table.one_of(&["velocity", "aim"])? {
            ("aim", aim) => Ok((Some(aim), DVec3::ZERO)),
            (_, velocity) => Ok((None, velocity.read()?)),
        },
    }
}

impl Reader<'_> {
    pub(super) fn shot(&mut self, table: &Table) -> Result<()> {
        let name = table.get("name");
        let kind = self.kinds.find(&table.require("kind")?)?;
        let at = table.get("at").map_or(Ok(0.0), |at| at.not_negative())?;
        let is_from_tank = table.require("position")?.text().is_ok();
        let position: DVec3 =
            if is_from_tank { self.muzzle_for(table, at)? } else { table.required("position")? };
        let (aim, velocity) = launch(table, kind)?;
        let carrier_velocity: DVec3 = table.optional("carrier_velocity")?.unwrap_or_default();
        let (tick, fraction) = tick_and_fraction(at, self.plan.world.tick_rate());
        let mut shot = Shot::new(kind.id, position, velocity)
            .fraction(fraction)
            .seed(self.plan.shots.len() as u64)
            .report(name.is_some());
        if let Some(spin) = table.get("spin").filter(|it| it.read::<f64>().is_ok()) {
            return Err(spin.mismatch("a vector").help("a spin in the plane is `[0, 0, rad/s]`"));
        }
        shot = self.fill(table, shot, &["kind", "position", "velocity", "owner"])?;
        let briefing = self.briefing(table, kind, (tick, fraction))?;
        if let Some(briefing) = &briefing {
            shot = shot.station(briefing.station);
        }
        let owner = table.get("owner").map(|owner| self.find_target(&owner)).transpose()?;
        let target = table.get("target");
        table.finish()?;

        // This also makes every check that firing the shot will make.
        let needs = |shot| self.plan.world.tick_rate_needed(&shot).map_err(|it| table.blame(&it));
        let mut needed = needs(shot)?;
        if let (Some(goal), Some(target)) = (briefing.as_ref().and_then(|it| it.goal), target) {
            let checked = self.plan.world.tick_rate_needed(&shot.goal(goal));
            checked.map_err(|error| target.fault(error.cause()))?;
        }
        let has_lifetime = kind.has_lifetime || table.get("lifetime").is_some();
        let unaimed = Unaimed { shot, tick, has_lifetime };
        let aiming = if let Some(launch) = aim {
            let keys = Table::of(launch).map_err(|it| it.help("try `{ speed = 20 }`"))?;
            let (aiming, trial) = self.aim(table, &keys, &unaimed)?;
            needed = needs(trial)?;
            Some(aiming)
        } else {
            let aiming = target.map(|target| self.aiming(table, &target, &unaimed)).transpose()?;
            aiming.map(|it| Aiming { aim: it.aim.speed(velocity.length()), ..it })
        };
        self.doubt_tick_rate(table, kind.id, needed);
        let is_point = kind.is_point && table.optional("radius")?.unwrap_or(0.0) == 0.0;
        let hits = table.get("hits").map_or(Ok(kind.hits), |names| self.layers.find(&names))?;
        self.doubt_points(table, KindFacts { is_point, hits, ..kind });
        self.doubt_plane(table, kind);
        if target.is_none() {
            self.doubt_goal(table, kind);
        }
        self.doubt_time(table, tick as f64, "the shot is never fired");
        if let Some(name) = &name {
            let facts = ShotFacts { index: self.plan.shots.len(), steers: briefing.is_some() };
            self.shots.define(name.text()?, name, facts)?;
        }
        self.plan.shots.push(PlannedShot {
            name: name.map(|name| name.text().map(String::from)).transpose()?,
            kind: kind.id,
            tick,
            fraction,
            shot,
            owner,
            position,
            launch_velocity: velocity + carrier_velocity,
            aiming: aiming.map(Box::new),
            briefing: briefing.map(Box::new),
            is_from_tank,
        });
        Ok(())
    }

    pub(super) fn find_target(&self, name: &Value) -> Result<TargetId> {
        match self.colliders.find(name)? {
            ColliderId::Target(id) => Ok(id),
            _ => Err(name.fault("must name a target, not an obstacle")),
        }
    }
}
