//! Aims and their solutions, and predictions from a later tick.

use quarrel::glam::DVec3;
use quarrel::{Aim, Mark, Solutions, TargetId};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::input::{Fields, FromJs, Layers, arguments, from_object};
use crate::objects::{RawPrediction, RawWorld};
use crate::output::{ToJs, object, to_js};
use crate::shots::shot_but;
use crate::tape::Given;

impl FromJs for Mark {
    fn from_js(value: &Given) -> Result<Self> {
        if value.is_list() {
            return DVec3::from_js(value).map(Self::at);
        } else if !value.is_object() {
            return TargetId::from_js(value).map(Self::from);
        }
        Fields::read(value, |fields| {
            let mark = match fields.optional("on")? {
                Some(target) => Self::on(target, fields.optional("offset")?.unwrap_or(DVec3::ZERO)),
                None => Self::at(fields.vector("position")?),
            };
            fields.fill(mark)
        })
    }
}

struct Unaimed(quarrel::Shot);

from_object!(Unaimed, |fields| Self(shot_but(&["velocity"], fields)?));

/// The muzzle velocity and the flight time of an earlier solution.
struct WarmStart(DVec3, f64);

from_object!(WarmStart, |fields| Self(fields.vector("velocity")?, fields.required("time")?));

from_object!(Aim, |fields| {
    let Unaimed(shot) = fields.required("shot")?;
    let aim = match fields.optional("picks")? {
        Some(Layers(layers)) => {
            Aim::like(shot, fields.optional("target")?.unwrap_or(Mark::at(DVec3::ZERO)))
                .picks(layers)
        }
        None => Aim::like(shot, fields.required::<Mark>("target")?),
    };
    let mut aim = fields.fill(aim)?;
    if let Some([least, most]) = fields.optional::<[f64; 2]>("elevation")? {
        aim = aim.elevation(least, most);
    }
    fields
        .optional::<WarmStart>("warm_start")?
        .map_or(aim, |WarmStart(velocity, time)| aim.warm_start_at(velocity, time))
});

to_js! {
    Solutions: |it| object! { all: it.all(), closest: it.closest(), isCutShort: it.is_cut_short() };
}

#[wasm_bindgen]
impl RawWorld {
    pub fn predict(
        &self,
        shot: &JsValue,
        seconds: &JsValue,
        tick: &JsValue,
    ) -> Result<RawPrediction> {
        arguments!(shot, seconds, tick: Option<u64>);
        let world = self.world()?;
        Ok(RawPrediction(world.predict_from(tick.unwrap_or(world.tick()), &shot, seconds)?))
    }

    pub fn aim(&self, aim: &JsValue) -> Result<JsValue> {
        arguments!(aim);
        Ok(self.world()?.aim(aim)?.to_js())
    }

    pub fn aim_all(&self, aims: &JsValue) -> Result<JsValue> {
        arguments!(aims: Vec<Aim>);
        Ok(self.world()?.aim_all(&aims)?.to_js())
    }
}
