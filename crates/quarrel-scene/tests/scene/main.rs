//! Tests of reading and playing scenes.

mod assets;
mod effects;
mod games;
mod gltf;
mod looks;
mod player;
mod playing;
mod refusals;
mod saving;
mod soccer;
mod steering;
mod tank;
mod terrain;
mod weapons;

use quarrel::glam::DVec3;
use quarrel_scene::{Run, Scene};

fn parse(text: &str) -> Scene {
    Scene::parse("test.toml", text).unwrap_or_else(|problem| panic!("{problem}"))
}

fn finished(scene: Scene) -> Run {
    let mut run = Run::new(scene);
    run.finish();
    run
}

#[track_caller]
fn assert_near(got: DVec3, wanted: [f64; 3]) {
    assert!(got.distance(wanted.into()) < 2e-3, "wanted {wanted:?}, got {got}");
}
