//! A kind's `steer`.

use quarrel::options::{Declared, Words};
use quarrel::{Arrive, Endings, Homing, Maneuver, Orbit, Rocket, Stage, Steer};

use super::table::{Table, each_table};
use super::value::Value;
use crate::problem::{Fault, Result};

/// A `steer`'s `type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Steering {
    Homing,
    Arrive,
    Orbit,
    Rocket,
    Stages,
}

pub(super) fn read(value: Value) -> Result<(Steering, Steer)> {
    let table = Table::of(value).map_err(|it| it.help(r#"try `{ type = "homing" }`"#))?;
    let steering = table.require("type")?.choice(&[
        ("homing", Steering::Homing),
        ("arrive", Steering::Arrive),
        ("orbit", Steering::Orbit),
        ("rocket", Steering::Rocket),
        ("stages", Steering::Stages),
    ])?;
    let steer = match steering {
        Steering::Homing => table.options::<Homing>()?.into(),
        Steering::Arrive => table.options::<Arrive>()?.into(),
        Steering::Orbit => table.options::<Orbit>()?.into(),
        Steering::Rocket => table.options::<Rocket>()?.into(),
        Steering::Stages => stages(&table)?,
    };
    table.finish().map(|()| (steering, steer))
}

/// Points the engine's refusal at the stage that it names, if it names one.
pub(super) fn blame_stage(steer: Value, error: &quarrel::Error) -> Option<Fault> {
    let table = Table::of(steer).ok()?;
    let stages = table.get("stages")?;
    let is_named = |index: &usize| error.cause().ends_with(&format!("(in stage {index})"));
    let (_, stage) = stages.items().ok()?.enumerate().find(|(index, _)| is_named(index))?;
    Some(Table::of(stage).ok()?.blame(error))
}

fn stages(table: &Table) -> Result<Steer> {
    let mut stages = Vec::new();
    each_table(Some(table.require("stages")?), |it| stage(it).map(|it| stages.push(it)))?;
    table.fill(Steer::stages(stages), &[])
}

fn stage(table: &Table) -> Result<Stage> {
    let word = table.require("type")?;
    let name = table.get("name").unwrap_or(word);
    name.check_name(name.text()?)?;
    let types = Maneuver::WORDS.words.iter().copied().chain(["coast", "homing", "arrive", "orbit"]);
    let (name, maneuver) = (name.text()?, Maneuver::ALL.get(word.place_among(types)?));
    let mut stage = match (maneuver, word.text()?) {
        (Some(&maneuver), _) => Stage::maneuver(name, maneuver),
        (_, "homing") => Stage::homing(name, table.options()?),
        (_, "arrive") => Stage::arrive(name, table.options()?),
        (_, "orbit") => Stage::orbit(name, table.options()?),
        _ => Stage::coast(name),
    };
    if maneuver == Some(&Maneuver::Cruise)
        && let Some([kp, kd]) = table.optional::<[f64; 2]>("gains")?
    {
        stage = stage.gains(kp, kd);
    }
    let stage = table.fill(stage, &[])?;
    let endings = table.get("until").map_or(Ok(Endings::blank()), Value::definition)?;
    table.finish().map(|()| endings.of(stage))
}
