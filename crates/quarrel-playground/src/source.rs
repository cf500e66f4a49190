//! A scene's text and files, on their way in from JavaScript.

use std::collections::HashMap;

use quarrel_scene::{Problem, Scene, mount};
use wasm_bindgen::prelude::*;

/// A scene that is yet to be read.
#[wasm_bindgen]
pub struct Source {
    name: String,
    files: HashMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl Source {
    /// One that has no other files yet.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, text: String) -> Self {
        Self { files: [(name.clone(), text.into_bytes())].into(), name }
    }

    /// Adds a file for the text to name.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.files.entry(name).or_insert(bytes);
    }

    /// What is wrong with it, if anything. The scene that is playing keeps its own files.
    pub fn fault(self) -> Option<String> {
        let playing = mount(self.files);
        let problem = Scene::load(self.name).err();
        mount(playing);
        problem.map(|problem| problem.message().into())
    }
}

impl Source {
    /// The files stay mounted, because each move of a slider reads them again.
    pub(crate) fn load(self) -> Result<Scene, Problem> {
        mount(self.files);
        Scene::load(self.name)
    }
}
