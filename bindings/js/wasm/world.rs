//! A world: its making, its time and its events.

use quarrel::glam::DVec3;
use quarrel::{World, WorldDef};
use quarrel_scene::{Run, Scene};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{arguments, from_object};
use crate::objects::RawWorld;
use crate::output::{ToJs, object};
use crate::rounds::Phase;

/// The least and the greatest corner of a box.
pub(crate) struct Corners(pub DVec3, pub DVec3);

from_object!(Corners, |fields| Self(fields.required("min")?, fields.required("max")?));

from_object!(WorldDef, |fields| {
    let def: WorldDef = fields.options()?;
    fields.optional("bounds")?.map_or(def, |Corners(min, max)| def.bounds(min, max))
});

impl From<World> for RawWorld {
    fn from(world: World) -> Self {
        Self { phase: Phase::Idle(Box::new(world)) }
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create(options: &JsValue) -> Result<Self> {
        arguments!(options);
        Ok(World::new(options)?.into())
    }

    /// Becomes a scene's world at time 0, and returns the names in it.
    pub fn load_scene(&mut self, text: &JsValue) -> Result<JsValue> {
        arguments!(text: String);
        let scene = Scene::parse("scene", &text).map_err(Failure::Scene)?;
        let world = Run::new(scene.clone()).world().clone();
        let named = |id: &dyn ToJs, name: &str| [name.to_js(), id.to_js()];
        let kinds: Vec<_> = scene.kinds().map(|(id, name)| named(&id, name)).collect();
        let colliders = |of_targets: bool| -> Vec<_> {
            let ids = world.colliders().map(|collider| collider.id);
            ids.filter(|id| matches!(id, quarrel::ColliderId::Target(_)) == of_targets)
                .filter_map(|id| Some(named(&id, scene.collider_name(id)?)))
                .collect()
        };
        let warnings: Vec<_> = scene.warnings().iter().map(ToString::to_string).collect();
        let names = object! {
            kinds: kinds, targets: colliders(true), obstacles: colliders(false), warnings: warnings,
        }
        .to_js();
        *self = world.into();
        Ok(names)
    }

    pub fn step(&mut self, ticks: &JsValue) -> Result {
        arguments!(ticks);
        Ok(self.world_mut()?.step_ticks(ticks)?)
    }

    pub fn set_wind(&mut self, wind: &JsValue) -> Result {
        arguments!(wind: DVec3);
        Ok(self.world_mut()?.set_wind(wind)?)
    }

    pub fn hash(&self) -> Result<u64> {
        Ok(self.world()?.hash())
    }
}
