//! The manual and the schema are true to the code.

mod keys;
mod pages;
mod scenes;
mod schema;
mod specimens;

use std::fs;
use std::path::{Path, PathBuf};

use quarrel_scene::{Problem, Scene};

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The Markdown files at the root and in `docs`.
fn pages() -> impl Iterator<Item = PathBuf> {
    let files = ["", "docs"].into_iter().flat_map(|folder| entries(&in_workspace(folder)));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md"))
}

/// Reads a scene, which may name `island.png` and `level.obj`.
fn read(scene: &str) -> Result<Scene, Problem> {
    Scene::load(in_workspace("crates/quarrel-manual/tests/files/scene.toml"))?.edited(scene)
}
