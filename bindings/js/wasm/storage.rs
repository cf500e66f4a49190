//! Snapshots and recordings.

use quarrel::{Inputs, Recording};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Bytes, arguments};
use crate::objects::{RawSnapshot, RawWorld};
use crate::output::{ToJs, object};

#[wasm_bindgen]
impl RawWorld {
    pub fn snapshot_into(&self, snapshot: &mut RawSnapshot) -> Result {
        self.world().map(|world| world.snapshot_into(&mut snapshot.0))
    }

    pub fn recording(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.world()?.recording().map(Recording::to_bytes))
    }

    pub fn stop_recording(&mut self) -> Result<Option<Vec<u8>>> {
        Ok(self.world_mut()?.stop_recording().map(|recording| recording.to_bytes()))
    }

    pub fn inputs_since(&self, tick: &JsValue) -> Result<Vec<u8>> {
        arguments!(tick);
        let none = || Failure::of("state", "world", "is not being recorded");
        Ok(self.world()?.recording().ok_or_else(none)?.inputs_since(tick)?.to_bytes())
    }

    pub fn apply(&mut self, inputs: &JsValue) -> Result {
        arguments!(inputs: Bytes);
        Ok(self.world_mut()?.apply(&Inputs::from_bytes(&inputs.0)?)?)
    }

    /// Becomes the world that a recording leads to, and returns how that went.
    pub fn replay(&mut self, bytes: &JsValue) -> Result<JsValue> {
        arguments!(bytes: Bytes);
        let recording = Recording::from_bytes(&bytes.0)?;
        let replay = recording.replay();
        *self = replay.world.into();
        Ok(object! {
            divergence: replay.divergence,
            isCutShort: recording.is_cut_short(),
            simulationVersion: recording.simulation_version(),
        }
        .to_js())
    }
}
