//! `[world]`, and times as ticks.

use quarrel::glam::DVec3;
use quarrel::{Stepper, World, WorldDef, limits};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table::Table;
use super::value::{Path, Value};
use crate::problem::Result;

const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_MAX_EVENTS: usize = 1 << 20;

pub(super) struct Settings {
    pub world: World,
    pub ticks: u64,
    pub unit: String,
    pub max_events: usize,
    pub seed: u64,
    pub stepper: Stepper,
}

pub(super) fn read(value: Option<Value>, usual_shots: usize) -> Result<Settings> {
    let empty = Spanned::new(0..0, DeValue::Table(DeTable::default()));
    let table = Table::of(value.unwrap_or(Value { path: Path::Root, node: &empty }))?;

    let max_shots = table.optional("max_shots")?.unwrap_or(usual_shots);
    let mut def = table.fill(WorldDef::default().max_shots(max_shots), &[])?;
    if let Some([least, greatest]) = table.optional::<[DVec3; 2]>("bounds")? {
        def = def.bounds(least, greatest);
    }
    let seconds = table.get("duration").map_or(Ok(DEFAULT_SECONDS), |it| it.not_negative())?;
    let max_events = table.optional("max_events")?.unwrap_or(DEFAULT_MAX_EVENTS);
    let unit = match table.get("unit") {
        Some(unit) => unit.check_name(unit.text()?).and(unit.text())?,
        None => "m",
    };
    table.finish()?;

    if max_events > limits::EVENTS {
        let cause = format!("is past the limit of {}", limits::EVENTS);
        return Err(table.require("max_events")?.fault(cause));
    }
    // The run keeps `max_events`, but counts more: enough for a tick in which every shot ends.
    let counted = DEFAULT_MAX_EVENTS.max(max_events).max(max_shots).min(limits::EVENTS);
    let world = World::new(def.max_events(counted)).map_err(|error| table.blame(&error))?;
    let ticks = (seconds * world.tick_rate()).round();
    if ticks > limits::TICKS as f64 {
        let longest = (limits::TICKS as f64 / world.tick_rate()).floor();
        let cause = format!("is past the limit of {} ticks", limits::TICKS);
        let help = format!("at this tick rate a run can last {longest} s");
        return Err(table.require("duration")?.fault(cause).help(help));
    }
    let seed = table.optional("seed")?.unwrap_or(0);
    let stepper = table.get("stepper").map_or(Ok(Stepper::Quarrel), |it| it.word())?;
    Ok(Settings { world, ticks: ticks as u64, unit: unit.into(), max_events, seed, stepper })
}

/// The tick that a time falls in, and how far into it.
pub(super) fn tick_and_fraction(seconds: f64, tick_rate: f64) -> (u64, f64) {
    let ticks = (seconds * tick_rate).min(2.0 * limits::TICKS as f64);
    // 4.1 × 60 comes to 245.99999999999997, and means 246. Rounding in the longest run stays
    // under this margin, and no fraction that is left rounds to 1 as an `f32`.
    if (ticks - ticks.round()).abs() < 1e-7 {
        return (ticks.round() as u64, 0.0);
    }
    (ticks as u64, ticks.fract())
}

/// The world changes only between ticks, so what is due within one waits for the next.
pub(super) fn tick_at_or_after(seconds: f64, tick_rate: f64) -> u64 {
    let (tick, fraction) = tick_and_fraction(seconds, tick_rate);
    tick + u64::from(fraction > 0.0)
}

#[cfg(test)]
mod tests {
    use super::tick_and_fraction;

    #[test]
    fn every_tenth_of_a_second_starts_a_tick_at_60_hz() {
        for tenths in 0..100_000 {
            assert_eq!(tick_and_fraction(tenths as f64 / 10.0, 60.0), (6 * tenths, 0.0));
        }
        assert_eq!(tick_and_fraction(0.125, 60.0), (7, 0.5));
    }
}
