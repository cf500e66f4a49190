//! `[[emitter]]` and `[[kind.NAME.release]]`, and the keys of a volley that they share.

use std::collections::BTreeMap;

use quarrel::glam::DVec3;
use quarrel::{Emitter, EventType, KindId, Pattern, limits};

use super::Reader;
use super::table::{Table, each_table, set_keys};
use super::value::Value;
use crate::plan::PlannedEmitter;
use crate::problem::Result;

type LayOut = fn(&Table, KindId, usize) -> Result<Pattern>;

const PATTERNS: [(&str, LayOut); 5] = [
    ("ring", |_, kind, count| Ok(Pattern::ring(kind, count))),
    ("spiral", |table, kind, arms| Ok(Pattern::spiral(kind, arms, twist(table)?))),
    ("fan", |table, kind, count| Ok(Pattern::fan(kind, count, opening(table)?))),
    ("cone", |table, kind, count| Ok(Pattern::cone(kind, count, opening(table)?))),
    ("sphere", |_, kind, count| Ok(Pattern::sphere(kind, count))),
];

const OCCASIONS: [(&str, EventType); 10] = [
    ("hit", EventType::Hit),
    ("expire", EventType::Expire),
    ("bounce", EventType::Bounce),
    ("rest", EventType::Rest),
    ("stick", EventType::Stick),
    ("sense", EventType::Sense),
    ("burst", EventType::Burst),
    ("exit", EventType::Exit),
    ("arrive", EventType::Arrive),
    ("stage", EventType::Stage),
];

fn opening(table: &Table) -> Result<f64> {
    table.require("angle_deg")?.radians([0.0, 360.0])
}

fn twist(table: &Table) -> Result<f64> {
    table.require("twist_deg")?.radians([-360.0, 360.0])
}

impl Reader<'_> {
    pub(super) fn emitter(&mut self, table: &Table) -> Result<()> {
        let (kind, pattern) = self.pattern(table)?;
        let [ride, point_at] = ["ride", "point_at"]
            .map(|key| table.get(key).map(|name| self.find_target(&name)).transpose());
        let (ride, point_at) = (ride?, point_at?);
        let position: DVec3 = match ride {
            Some(_) => table.optional("position")?.unwrap_or_default(),
            None => table.required("position")?,
        };
        let at = table.get("at").map_or(Ok(0.0), |at| at.not_negative())?;
        let mut emitter = Emitter::new(pattern, position).delay(at.min(limits::TICKS as f64));
        set_keys!(table, emitter, { rate: f64, volleys: u64, tag: u64, seed: u64 });
        emitter = ride.map_or(emitter, |host| emitter.ride(host));
        emitter = point_at.map_or(emitter, |target| emitter.point_at(target));
        if let Some(burst) = table.get("burst") {
            let help = "try `{ volleys = 3, pause = 1 }`";
            let burst = Table::of(burst).map_err(|fault| fault.help(help))?;
            emitter = emitter.burst(burst.required("volleys")?, burst.required("pause")?);
            burst.finish()?;
        }
        table.finish()?;

        self.plan.world.add_emitter(emitter).map_err(|error| table.blame(&error))?;
        self.doubt_time(table, at * self.plan.world.tick_rate(), "the emitter never fires");
        self.doubt_goal(table, self.kinds.find(&table.require("kind")?)?);
        self.plan.emitters.push(PlannedEmitter { kind, position, ride });
        Ok(())
    }

    /// Comes after all kinds are known, since one may release any other.
    pub(super) fn releases(&mut self, kind: KindId, releases: Option<Value>) -> Result<()> {
        each_table(releases, |table| {
            let on = table.require("on")?;
            let occasions = match on.is_array() {
                true => on.items()?.map(|it| it.choice(&OCCASIONS)).collect::<Result<_>>()?,
                false => vec![on.choice(&OCCASIONS)?],
            };
            let (_, pattern) = self.pattern(table)?;
            table.finish()?;
            if occasions.is_empty() {
                return Err(on.fault("must name at least one event"));
            }
            self.plan.has_releases = true;
            occasions.into_iter().try_for_each(|occasion| {
                let added = self.plan.world.add_release(kind, occasion, pattern);
                added.map_err(|error| table.blame(&error))
            })
        })
    }

    fn pattern(&self, table: &Table) -> Result<(KindId, Pattern)> {
        let kind = self.kinds.find(&table.require("kind")?)?.id;
        let lay_out = table.get("pattern").map_or(Ok(PATTERNS[0].1), |it| it.choice(&PATTERNS))?;
        let mut pattern = lay_out(table, kind, table.optional("count")?.unwrap_or(1))?;
        set_keys!(table, pattern, {
            speed: f64,
            speed_spread: f64,
            offset: f64,
            inherit_velocity: f64,
            direction: DVec3,
            axis: DVec3,
        });
        if table.get("twist_deg").is_some() {
            pattern = pattern.twist(twist(table)?);
        }
        if let Some(spread) = table.get("spread_deg") {
            pattern = pattern.spread(spread.radians([0.0, 180.0])?);
        }
        Ok((kind, pattern))
    }
}

/// Whether some kind releases itself, at once or through others. The world's capacity depends on
/// it, so this looks ahead, and leaves faults to be found when the kinds are read.
pub(super) fn has_chain_reaction(kinds: Option<Value>) -> bool {
    let Some(kinds) = kinds.and_then(|kinds| kinds.node.get_ref().as_table()) else { return false };
    let offspring = kinds.iter().take(limits::KINDS).map(|(name, kind)| {
        let releases = kind.get_ref().get("release").and_then(|it| it.get_ref().as_array());
        let releases = releases.into_iter().flatten().take(limits::RELEASES);
        let names =
            releases.filter_map(|release| release.get_ref().get("kind")?.get_ref().as_str());
        (name.get_ref().as_ref(), names.collect())
    });
    let mut fertile: BTreeMap<&str, Vec<&str>> = offspring.collect();
    // Strike out each kind whose line dies out. Only those that lead into a cycle are left.
    loop {
        let barren = fertile.iter().filter(|it| !it.1.iter().any(|kid| fertile.contains_key(kid)));
        let barren: Vec<&str> = barren.map(|(name, _)| *name).collect();
        if barren.is_empty() {
            return !fertile.is_empty();
        }
        barren.iter().for_each(|name| _ = fertile.remove(name));
    }
}
