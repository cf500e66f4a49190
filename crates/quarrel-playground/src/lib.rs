//! The viewer as a web page. `page/` holds the rest of it, and `cargo xtask playground` builds both.

#![cfg(target_arch = "wasm32")]

mod remote;
mod source;

use quarrel_scene::BuiltIn;
use wasm_bindgen::prelude::*;

pub use crate::remote::Remote;
pub use crate::source::Source;

/// A built-in scene.
#[wasm_bindgen(getter_with_clone)]
pub struct Stock {
    /// What `?scene=` calls it.
    pub name: String,
    /// One line on what it shows.
    pub summary: String,
    /// Its TOML.
    pub text: String,
}

/// All the built-in scenes.
#[wasm_bindgen(js_name = builtIns)]
pub fn built_ins() -> Vec<Stock> {
    let stock = |it: BuiltIn| Stock {
        name: it.name().into(),
        summary: it.summary().into(),
        text: it.text().into(),
    };
    BuiltIn::all().map(stock).collect()
}

/// A viewer's work without its screen, for a worker.
#[wasm_bindgen]
pub struct Rehearsal(Option<quarrel_view::Rehearsal>);

#[wasm_bindgen]
impl Rehearsal {
    /// A scene with a mistake has nothing to rehearse.
    #[wasm_bindgen(constructor)]
    pub fn new(source: Source) -> Self {
        Self(source.load().ok().map(quarrel_view::Rehearsal::new))
    }

    /// Runs and draws one frame. Returns the time reached, which is infinite at the scene's end.
    pub fn frame(&mut self) -> f64 {
        self.0.as_mut().map_or(f64::INFINITY, quarrel_view::Rehearsal::frame)
    }
}
