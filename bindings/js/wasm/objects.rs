//! What the package's classes hold, and how those other than the world are made.

use quarrel::formulas::Shell;
use quarrel::glam::DVec3;
use quarrel::{Prediction, RollbackCheck, Snapshot};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::input::{Bytes, arguments};
use crate::rounds::Phase;

#[wasm_bindgen]
pub(crate) struct RawWorld {
    pub(crate) phase: Phase,
}

#[wasm_bindgen]
pub(crate) struct RawPrediction(pub(crate) Prediction);

#[wasm_bindgen]
pub(crate) struct RawSnapshot(pub(crate) Snapshot);

#[wasm_bindgen]
pub(crate) struct RawEffects(pub(crate) quarrel_fx::Player);

#[wasm_bindgen]
pub(crate) struct RawShell(pub(crate) Shell);

/// The game keeps its own state, by the world's tick.
#[wasm_bindgen]
pub(crate) struct RawRollbackCheck(pub(crate) RollbackCheck<()>);

#[wasm_bindgen]
impl RawSnapshot {
    pub fn from_bytes(bytes: &JsValue) -> Result<Self> {
        arguments!(bytes: Bytes);
        Ok(Self(Snapshot::from_bytes(&bytes.0)?))
    }

    pub fn attachment(bytes: &JsValue) -> Result<Vec<u8>> {
        arguments!(bytes: Bytes);
        Ok(Snapshot::from_bytes_with(&bytes.0)?.1)
    }

    pub fn simulation_version_of(bytes: &JsValue) -> Result<u32> {
        arguments!(bytes: Bytes);
        Ok(Snapshot::simulation_version_of(&bytes.0)?)
    }
}

#[wasm_bindgen]
pub fn simulation_version() -> u32 {
    quarrel::SIMULATION_VERSION
}

#[wasm_bindgen]
impl RawShell {
    pub fn create(position: &JsValue, velocity: &JsValue, length: &JsValue) -> Result<Self> {
        arguments!(position: DVec3, velocity: DVec3, length);
        Ok(Self(Shell::new(position, velocity, length)?))
    }
}

#[wasm_bindgen]
impl RawRollbackCheck {
    pub fn create(depth: &JsValue) -> Result<Self> {
        arguments!(depth);
        Ok(Self(RollbackCheck::new(depth)?))
    }

    pub fn next_tick(&mut self, world: &mut RawWorld) -> Result<bool> {
        Ok(self.0.next_tick(world.world_mut()?, &mut ()))
    }
}
