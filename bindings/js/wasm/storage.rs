//! Snapshots and recordings.

use quarrel::{Inputs, Recording, Snapshot};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Bytes, arguments};
use crate::output::object;
use crate::world::RawWorld;

#[wasm_bindgen]
pub(crate) struct RawSnapshot(Snapshot);

#[wasm_bindgen]
impl RawSnapshot {
    pub fn from_bytes(bytes: &JsValue) -> Result<Self> {
        arguments!(bytes: Bytes);
        Ok(Self(Snapshot::from_bytes(&bytes.0)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn tick(&self) -> f64 {
        self.0.tick() as f64
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn snapshot(&self) -> Result<RawSnapshot> {
        Ok(RawSnapshot(self.world()?.snapshot()))
    }

    pub fn snapshot_into(&self, snapshot: &mut RawSnapshot) -> Result {
        self.world().map(|world| world.snapshot_into(&mut snapshot.0))
    }

    pub fn restore(&mut self, snapshot: &RawSnapshot) -> Result {
        self.world_mut().map(|world| world.restore(&snapshot.0))
    }

    pub fn start_recording(&mut self, max_bytes: &JsValue) -> Result {
        arguments!(max_bytes);
        Ok(self.world_mut()?.start_recording(max_bytes)?)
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
            divergence: replay.divergence.map(|it| object! { tick: it.tick, shot: it.shot, tag: it.tag }),
            isCutShort: recording.is_cut_short(),
            simulationVersion: recording.simulation_version(),
        })
    }
}
