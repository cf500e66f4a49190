//! A shot's `target` and `aim`.

use quarrel::glam::DVec3;
use quarrel::{Aim, ColliderId, Mark, Shot, limits};

use super::Reader;
use super::table::Table;
use super::value::Value;
use crate::aiming::{Aiming, Choice};
use crate::problem::Result;

/// Seconds that the engine looks ahead by itself: always, and at most for a lob.
const USUAL_HORIZON: f64 = 30.0;
const LONGEST_LOB: f64 = 600.0;

/// What `[[shot]]` has read of a shot before its aim.
pub(super) struct Unaimed {
    pub shot: Shot,
    pub tick: u64,
    pub has_lifetime: bool,
}

impl Reader<'_> {
    /// For a shot with an `aim`. Also returns the shot as it would be aimed at time 0.
    pub(super) fn aim(
        &self,
        table: &Table,
        keys: &Table,
        unaimed: &Unaimed,
    ) -> Result<(Aiming, Shot)> {
        let target = table.require("target")?;
        let mut aiming = self.aiming(table, &target, unaimed)?;
        let is_gone = |&(tick, id): &(u64, ColliderId)| {
            tick <= unaimed.tick && self.colliders.find(&target).is_ok_and(|it| it == id)
        };
        if !target.is_array() && self.plan.removals.iter().any(is_gone) {
            let fault = target.fault("is removed before the shot can be aimed at it");
            return Err(fault.help("lower the shot's `at`, or raise the target's `remove_at`"));
        }

        let (goal, _) = keys.one_of(&["speed", "time", "apex", "arrival_speed", "angle_deg"])?;
        let arcs = [("low", Choice::Low), ("high", Choice::High), ("clear", Choice::Clear)];
        aiming.choice = keys.get("arc").map_or(Ok(Choice::Low), |arc| arc.choice(&arcs))?;
        if !unaimed.has_lifetime && (aiming.choice == Choice::High || goal == "apex") {
            // A lob may outlast the run.
            let seconds = self.long_duration(unaimed).unwrap_or(0.0).max(LONGEST_LOB);
            aiming.aim = aiming.aim.horizon(seconds.min(self.longest_aim()));
        }
        // A flight of a given time may outlast the run.
        let aim = if goal == "time" { aiming.aim.horizon(self.longest_aim()) } else { aiming.aim };
        let mut aim = keys.fill(aim, &[])?;
        if let Some(limits) = keys.get("elevation_deg") {
            let [least, most]: [f64; 2] = limits.read()?;
            if !(-90.0 <= least && least <= most && most <= 90.0) {
                return Err(limits.fault("must be `[least, most]`, from -90 to 90"));
            }
            aim = aim.elevation(least.to_radians(), most.to_radians());
        }
        (aiming.aim, aiming.bounds) = (aim, bounds(keys, goal, unaimed));
        keys.finish()?;

        // This also makes every check that aiming the shot will make.
        let trial = self
            .plan
            .world
            .aim(aim.low_only(true).check_obstacles(false))
            .map_err(|it| table.blame(&it))?;
        Ok((aiming, trial.low().or(trial.closest()).map_or(unaimed.shot, |it| it.shot())))
    }

    /// An aim with no goal yet, which leaves the shot's velocity as it is.
    pub(super) fn aiming(
        &self,
        table: &Table,
        target: &Value,
        unaimed: &Unaimed,
    ) -> Result<Aiming> {
        let point: Option<DVec3> = target.is_array().then(|| target.read()).transpose()?;
        let (mark, target) = match point {
            Some(point) => (Mark::at(point), point.to_string()),
            None => (self.find_target(target)?.into(), target.text()?.into()),
        };
        let mut aim = Aim::like(unaimed.shot, mark);
        if let Some(duration) = self.long_duration(unaimed) {
            aim = aim.horizon(duration);
        }
        let path = table.value.path.to_string();
        Ok(Aiming { aim, choice: Choice::Given, path, target, point, bounds: String::new() })
    }

    /// Seconds of the run, if the shot lives through them and the engine might not look so far.
    fn long_duration(&self, unaimed: &Unaimed) -> Option<f64> {
        let duration = self.plan.ticks as f64 / self.plan.world.tick_rate();
        (!unaimed.has_lifetime && duration > USUAL_HORIZON)
            .then(|| duration.min(self.longest_aim()))
    }

    fn longest_aim(&self) -> f64 {
        limits::AIM_TICKS as f64 / self.plan.world.tick_rate()
    }
}

fn bounds(keys: &Table, goal: &str, unaimed: &Unaimed) -> String {
    let mut bounds = vec![format!("its `{goal}`")];
    bounds.extend(keys.get("elevation_deg").map(|_| "its `elevation_deg`".into()));
    bounds.extend((goal != "speed").then(|| "any `max_speed` of its kind".into()));
    let longest = match keys.get("horizon") {
        None if unaimed.has_lifetime => "its `lifetime`",
        _ => "its `horizon`",
    };
    bounds.extend((goal != "time").then(|| format!("{longest}, which is the longest flight")));
    bounds.join(", or ")
}
