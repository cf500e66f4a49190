//! The closed forms that need no world. Where the engine has no answer, they give `null`.

use quarrel::formulas::{self, Autopilot, Walls};
use quarrel::glam::DVec3;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Numbers, arguments, from_object, set_keys};
use crate::output::{ToJs, object};
use crate::steering::{Gains, Moving};
use crate::tape::Given;

/// A corner of two numbers has no wall along z.
struct Corner(DVec3, bool);

impl crate::input::FromJs for Corner {
    fn from_js(value: &Given) -> Result<Self> {
        Ok(Self(DVec3::from_js(value)?, Numbers::from_js(value)?.0.len() == 2))
    }
}

from_object!(Walls, |fields| {
    let reach = |Corner(corner, is_flat), z| if is_flat { corner.with_z(z) } else { corner };
    let min = reach(fields.required("min")?, f64::NEG_INFINITY);
    let mut walls = Walls::new(min, reach(fields.required("max")?, f64::INFINITY));
    set_keys!(fields, walls, { ball_radius });
    walls
});

#[wasm_bindgen]
pub fn home(
    offset: &JsValue,
    velocity: &JsValue,
    turn_rate: &JsValue,
    dt: &JsValue,
    is_clearing: &JsValue,
) -> Result<JsValue> {
    arguments!(offset: DVec3, velocity, turn_rate, dt, is_clearing: bool);
    let mut is_clearing = is_clearing;
    let velocity = formulas::home(offset, velocity, turn_rate, dt, &mut is_clearing);
    Ok(velocity
        .map(|velocity| object! { velocity: velocity, isClearing: is_clearing }.to_js())
        .to_js())
}

#[wasm_bindgen]
pub fn salvo_waits(flight_times: &JsValue) -> Result<JsValue> {
    arguments!(flight_times: Numbers);
    Ok(formulas::salvo_waits(&flight_times.0).to_js())
}

#[wasm_bindgen]
pub fn damping_from_factor(factor: &JsValue, frame_rate: &JsValue) -> Result<f64> {
    arguments!(factor, frame_rate);
    Ok(quarrel::damping_from_factor(factor, frame_rate)?)
}

#[wasm_bindgen]
pub(crate) struct RawAutopilot(Autopilot);

from_object!(RawAutopilot, |fields| {
    let out_of_range = |field| Failure::of("invalid", field, "is out of range");
    let (acceleration, turn_rate) =
        (fields.required("acceleration")?, fields.required("turn_rate")?);
    let max_speed = fields.required("max_speed")?;
    let mut pilot = Autopilot::new(acceleration, turn_rate, max_speed).ok_or_else(|| {
        // The engine does not say which it refuses, so each is tried among good ones.
        out_of_range(
            match (Autopilot::new(acceleration, 1.0, 1.0), Autopilot::new(1.0, turn_rate, 1.0)) {
                (None, _) => "acceleration",
                (_, None) => "turnRate",
                _ => "maxSpeed",
            },
        )
    })?;
    if let Some(Gains(kp, kd)) = fields.optional("gains")? {
        pilot = pilot.gains(kp, kd).ok_or_else(|| out_of_range("gains"))?;
    }
    if let Some(gravity) = fields.optional::<DVec3>("gravity")? {
        pilot = pilot.gravity(gravity).ok_or_else(|| out_of_range("gravity"))?;
    }
    Self(pilot)
});

#[wasm_bindgen]
impl RawAutopilot {
    pub fn create(options: &JsValue) -> Result<Self> {
        crate::input::argument("options", options)
    }

    pub fn control(
        &mut self,
        maneuver: &JsValue,
        craft: &JsValue,
        nose: &JsValue,
        goal: &JsValue,
        dt: &JsValue,
    ) -> Result<JsValue> {
        arguments!(maneuver, craft: Moving, nose, goal: Moving, dt);
        Ok(self.0.control(maneuver, (craft.0, craft.1), nose, (goal.0, goal.1), dt).to_js())
    }
}
