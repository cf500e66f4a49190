//! What `cargo xtask generate` writes from the engine's declarations, and the names that it uses.

mod calls;
mod values;

use js_sys::Float64Array;
use quarrel::formulas::{self, Ball, Controls, Launch, Range, Walls};
use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_fx::{Blend, Cue, Effect, Form, Listener, Sound, Texture};
use wasm_bindgen::prelude::*;

pub(crate) use self::values::{pack_events, pack_segments};
use crate::failure::Result;
use crate::input::{Bytes, Layers, argument, words};
use crate::objects::*;
use crate::output::{ToJs, flat_points, id_numbers, object, tag_numbers, to_js};
use crate::packing::Pack;
