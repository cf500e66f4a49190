//! A kind's `steer` and `when_lost`.

use quarrel::{Arrive, Homing, Lost, Maneuver, Rocket, Stage, Steer, Until};

use super::table::{Table, each_table, set_keys};
use super::value::{FromValue, Value};
use crate::problem::{Fault, Result};

const DEFAULT_TURN_RATE: f64 = std::f64::consts::PI;
const DEFAULT_ACCELERATION: f64 = 5.0;
const DEFAULT_THRUST: f64 = 345_600.0;
/// The engine's limit on the wobble is a radian.
const MOST_WOBBLE_DEG: f64 = 57.0;

/// A `steer`'s `type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Steering {
    Homing,
    Arrive,
    Rocket,
    Stages,
}

type ReadStage = fn(&str, &Table) -> Result<Stage>;

const STAGES: [(&str, ReadStage); 8] = [
    ("coast", |name, _| Ok(Stage::coast(name))),
    ("homing", |name, table| Ok(Stage::homing(name, homing(table)?))),
    ("arrive", |name, table| Ok(Stage::arrive(name, arrive(table)?))),
    ("brake", |name, _| Ok(Stage::maneuver(name, Maneuver::Brake))),
    ("face", |name, _| Ok(Stage::maneuver(name, Maneuver::Face))),
    ("cruise", |name, table| {
        let stage = Stage::maneuver(name, Maneuver::Cruise);
        Ok(table
            .optional("gains")?
            .into_iter()
            .fold(stage, |it, [kp, kd]: [f64; 2]| it.gains(kp, kd)))
    }),
    ("intercept", |name, _| Ok(Stage::maneuver(name, Maneuver::Intercept))),
    ("pursue", |name, _| Ok(Stage::maneuver(name, Maneuver::Pursue))),
];

pub(super) fn read(value: Value) -> Result<(Steering, Steer)> {
    let table = Table::of(value).map_err(|it| it.help(r#"try `{ type = "homing" }`"#))?;
    let steering = table.require("type")?.choice(&[
        ("homing", Steering::Homing),
        ("arrive", Steering::Arrive),
        ("rocket", Steering::Rocket),
        ("stages", Steering::Stages),
    ])?;
    let steer = match steering {
        Steering::Homing => homing(&table)?.into(),
        Steering::Arrive => arrive(&table)?.into(),
        Steering::Rocket => rocket(&table)?.into(),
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

fn homing(table: &Table) -> Result<Homing> {
    let turn_rate = table.get("turn_rate_deg").map(|rate| rate.curve(f64::to_radians));
    let mut homing = Homing::new(turn_rate.unwrap_or_else(|| Ok(DEFAULT_TURN_RATE.into()))?);
    set_keys!(table, homing, { delay: f64, lead: bool, burst_distance: f64 });
    if let Some(view) = table.get("view_deg") {
        homing = homing.view(opening(&view, 360.0)?);
    }
    if let Some(wobble) = table.get("wobble") {
        let help = "try `{ angle_deg = 20, frequency = 2 }`";
        let wobble = Table::of(wobble).map_err(|fault| fault.help(help))?;
        let angle = wobble.require("angle_deg")?.radians([0.0, MOST_WOBBLE_DEG])?;
        homing = homing.wobble(angle, wobble.required("frequency")?);
        wobble.finish()?;
    }
    Ok(homing)
}

/// An angle that cannot be 0.
fn opening(value: &Value, most: f64) -> Result<f64> {
    value.positive(most).map(f64::to_radians)
}

fn arrive(table: &Table) -> Result<Arrive> {
    let mut arrive = Arrive::new(table.optional("acceleration")?.unwrap_or(DEFAULT_ACCELERATION));
    set_keys!(table, arrive, { ease: f64, tolerance: f64 });
    Ok(arrive)
}

fn gyros(table: &Table) -> Result<Option<f64>> {
    Ok(table.optional("turn_rate_deg")?.map(f64::to_radians))
}

fn rocket(table: &Table) -> Result<Rocket> {
    let mut rocket = Rocket::new(table.optional("thrust")?.unwrap_or(DEFAULT_THRUST));
    set_keys!(table, rocket, {
        boost_time: f64,
        wait_time: f64,
        terminal_distance: f64,
        burst_distance: f64,
        kp: f64,
        kd: f64,
        classic_terminal: bool,
        timeout: f64,
    });
    Ok(gyros(table)?.into_iter().fold(rocket, Rocket::turn_rate))
}

fn stages(table: &Table) -> Result<Steer> {
    let mut stages = Vec::new();
    each_table(Some(table.require("stages")?), |it| stage(it).map(|it| stages.push(it)))?;
    Ok(gyros(table)?.into_iter().fold(Steer::stages(stages), Steer::turn_rate))
}

fn stage(table: &Table) -> Result<Stage> {
    let word = table.require("type")?;
    let name = table.get("name").unwrap_or(word);
    name.check_name(name.text()?)?;
    let mut stage = word.choice(&STAGES)?(name.text()?, table)?;
    set_keys!(table, stage, { thrust: f64, burst_distance: f64, armed: bool, detonable: bool });
    let endings = table.get("until").map_or(Ok(Vec::new()), endings)?;
    table.finish().map(|()| endings.into_iter().fold(stage, Stage::until))
}

fn endings(value: Value) -> Result<Vec<Until>> {
    let table = Table::of(value).map_err(|it| it.help("try `{ time = 1.5 }`"))?;
    let measured = |key, ending: fn(f64) -> Until| {
        table.get(key).map(|value| value.not_negative().map(ending)).transpose()
    };
    let flagged = |key, ending| table.optional(key).map(|it| (it == Some(true)).then_some(ending));
    let endings = [
        measured("time", Until::Time)?,
        measured("nearer", Until::Nearer)?,
        measured("farther", Until::Farther)?,
        measured("slower", Until::Slower)?,
        measured("faster", Until::Faster)?,
        table.get("aligned_deg").map(|it| opening(&it, 180.0)).transpose()?.map(Until::Aligned),
        flagged("arrived", Until::Arrived)?,
        flagged("launch", Until::Launch)?,
    ];
    table.finish().map(|()| endings.into_iter().flatten().collect())
}

impl FromValue for Lost {
    fn from_value(value: &Value) -> Result<Self> {
        value.choice(&[
            ("fly_on", Self::FlyOn),
            ("last_place", Self::LastPlace),
            ("nearest", Self::Nearest),
            ("burst", Self::Burst),
        ])
    }
}
