//! Kinds of shot.

use quarrel::{Curve, DragTable, Kind, Response, Steer};
use quarrel_scene::Scene;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Fields, FromJs, Layers, arguments, expected, from_object, set_keys};
use crate::objects::RawWorld;
use crate::output::ToJs;
use crate::tape::Given;

fn pairs(points: Vec<[f64; 2]>) -> impl Iterator<Item = (f64, f64)> {
    points.into_iter().map(Into::into)
}

impl FromJs for Curve {
    fn from_js(value: &Given) -> Result<Self> {
        match value.as_f64() {
            Some(level) => Ok(level.into()),
            None if value.is_list() => Vec::from_js(value).map(pairs).map(Self::new),
            None => Err(expected("a number, or pairs of age and value", value)),
        }
    }
}

impl FromJs for DragTable {
    fn from_js(value: &Given) -> Result<Self> {
        if value.as_string().is_some_and(|word| word == "smoothSphere") {
            return Ok(Self::smooth_sphere());
        }
        let refusal = || {
            Failure::invalid(
                r#"must be "smoothSphere", { bySpeed }, { byReynolds } or { bySpinRatio }"#,
            )
        };
        if !value.is_object() {
            return Err(refusal());
        }
        Fields::read(value, |fields| {
            match (
                fields.optional("by_speed")?,
                fields.optional("by_reynolds")?,
                fields.optional("by_spin_ratio")?,
            ) {
                (Some(points), None, None) => Ok(Self::by_speed(pairs(points))),
                (None, Some(points), None) => Ok(Self::by_reynolds(pairs(points))),
                (None, None, Some(points)) => Ok(Self::by_spin_ratio(pairs(points))),
                _ => Err(refusal()),
            }
        })
    }
}

struct Rule(Layers, Response);

from_object!(Rule, |fields| Self(fields.required("layers")?, fields.required("response")?));

/// One response for all layers, or a list of them by layer.
struct Rules(Vec<Rule>);

impl FromJs for Rules {
    fn from_js(value: &Given) -> Result<Self> {
        if value.is_list() {
            return Vec::from_js(value).map(Self);
        }
        Ok(Self(vec![Rule(Layers(u32::MAX), Response::from_js(value)?)]))
    }
}

from_object!(Kind, |fields| {
    let mut kind: Kind = fields.options()?;
    set_keys!(fields, kind, { drag_table, steer: Steer });
    let rules = fields.optional("on_contact")?.into_iter().flat_map(|Rules(rules)| rules);
    rules.fold(kind, |kind, Rule(Layers(layers), response)| kind.on_contact(layers, response))
});

#[wasm_bindgen]
impl RawWorld {
    pub fn read_kinds(&mut self, text: &JsValue, reloads: bool) -> Result<JsValue> {
        arguments!(text: String);
        let read = if reloads { Scene::reload_kinds } else { Scene::add_kinds };
        let kinds = read("scene", &text, self.world_mut()?).map_err(Failure::Scene)?;
        Ok(kinds.iter().map(|(id, name)| [name.to_js(), id.to_js()]).collect::<Vec<_>>().to_js())
    }
}
