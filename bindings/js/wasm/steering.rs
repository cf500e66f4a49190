//! How kinds steer, and the orders that a shot takes.

use quarrel::glam::DVec3;
use quarrel::{
    Arrive, Command, Endings, Goal, Homing, Orbit, Rocket, Shot, ShotId, Stage, Station, Steer,
    TargetId,
};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Fields, FromJs, arguments, from_object};
use crate::objects::RawWorld;
use crate::output::{ToJs, object};
use crate::tape::Given;

/// A proportional and a derivative gain.
pub(crate) struct Gains(pub f64, pub f64);

from_object!(Gains, |fields| Self(fields.required("kp")?, fields.required("kd")?));

from_object!(Steer, |fields| match fields.word(
    "type",
    &["homing", "arrive", "orbit", "rocket", "stages"],
    None
)? {
    "homing" => fields.options::<Homing>()?.into(),
    "arrive" => fields.options::<Arrive>()?.into(),
    "orbit" => fields.options::<Orbit>()?.into(),
    "rocket" => fields.options::<Rocket>()?.into(),
    _ => {
        let stages = Steer::stages(fields.required::<Vec<Stage>>("stages")?);
        fields.fill(stages)?
    }
});

from_object!(Stage, |fields| {
    let name: String = fields.required("name")?;
    // Read first, so that it is the stage's and not its homing's.
    let burst_distance = fields.optional("burst_distance")?.unwrap_or(0.0);
    let stage = match fields.word(
        "type",
        &["coast", "homing", "arrive", "orbit", "maneuver"],
        Some("coast"),
    )? {
        "coast" => Stage::coast(name),
        "homing" => Stage::homing(name, fields.options()?),
        "arrive" => Stage::arrive(name, fields.options()?),
        "orbit" => Stage::orbit(name, fields.options()?),
        _ => Stage::maneuver(name, fields.required("maneuver")?),
    };
    let mut stage = fields.fill_but(stage.burst_distance(burst_distance), &["burst_distance"])?;
    if let Some(Gains(kp, kd)) = fields.optional("gains")? {
        stage = stage.gains(kp, kd);
    }
    fields.optional::<Endings>("until")?.into_iter().fold(stage, |stage, until| until.of(stage))
});

impl FromJs for Station {
    fn from_js(value: &Given) -> Result<Self> {
        if let Some(text) = value.as_string() {
            return text.parse().map_err(|error: quarrel::Error| Failure::invalid(error.cause()));
        }
        Fields::read(value, |fields| fields.options())
    }
}

/// A position, and a velocity that is zero if left out.
pub(crate) struct Moving(pub DVec3, pub DVec3);

from_object!(Moving, |fields| {
    Self(fields.required("position")?, fields.optional("velocity")?.unwrap_or_default())
});

impl FromJs for Goal {
    fn from_js(value: &Given) -> Result<Self> {
        if value.is_list() {
            DVec3::from_js(value).map(Self::point)
        } else if value.is_object() {
            Moving::from_js(value)
                .map(|Moving(position, velocity)| Self::moving(position, velocity))
        } else {
            TargetId::from_js(value).map(Self::from)
        }
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn set_goal(&mut self, shot: &JsValue, goal: &JsValue) -> Result {
        arguments!(shot: ShotId, goal: Option<Goal>);
        let world = self.world_mut()?;
        Ok(match goal {
            Some(goal) => world.set_goal(shot, goal),
            None => world.clear_goal(shot),
        }?)
    }

    pub fn goal(&self, shot: &JsValue) -> Result<JsValue> {
        arguments!(shot);
        Ok(match self.world()?.goal(shot)? {
            Some(Goal::Target(target)) => target.to_js(),
            Some(Goal::Point { position, velocity, .. }) => {
                object! { position: position, velocity: velocity }.to_js()
            }
            _ => JsValue::NULL,
        })
    }

    pub fn command(&mut self, shot: &JsValue, command: &JsValue) -> Result<bool> {
        arguments!(shot, command: String);
        Ok(self.world_mut()?.command(shot, command.parse::<Command>()?)?)
    }

    pub fn time_salvo(&self, shots: &JsValue, seconds: &JsValue) -> Result<JsValue> {
        arguments!(shots: Vec<Shot>, seconds);
        let stations = self.world()?.time_salvo(&shots, seconds)?;
        Ok(stations.iter().map(Station::wait).collect::<Vec<_>>().to_js())
    }
}
