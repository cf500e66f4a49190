//! `RigidBody3D` nodes in headless Godot 4, under Godot Physics.

use std::process::Command;

use quarrel::Stepper;
use quarrel::glam::DVec3;
use serde_json::json;

use crate::trial::{self, Launch, TICK_RATE, WIND};

#[test]
fn aimed_shots_land_in_godot() {
    trial::check(Stepper::Godot, 1.0, fly);
}

fn fly(launches: &[Launch]) -> Vec<[DVec3; 2]> {
    let shots = launches.iter().map(|it| {
        let (velocity, ticks) = (it.velocity.to_array(), it.last_tick() + 1);
        json!({ "velocity": velocity, "damping": it.damping, "drag": it.drag, "ticks": ticks })
    });
    let job = json!({ "wind": WIND.to_array(), "shots": shots.collect::<Vec<_>>() });
    let project = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/godot");
    let output = Command::new(std::env::var_os("QUARREL_GODOT").unwrap_or("godot".into()))
        .arg("--headless")
        .args(["--path", project, "--fixed-fps", &TICK_RATE.to_string(), "--script", "fly.gd"])
        .env("QUARREL_JOB", job.to_string())
        .output()
        .expect("install Godot 4 as `godot`, or name it in QUARREL_GODOT");
    let [printed, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    let flown = printed.lines().find_map(|line| line.strip_prefix("flown "));
    let flown = flown.unwrap_or_else(|| panic!("Godot gave no result:\n{printed}\n{errors}"));
    let flown: Vec<[[f64; 3]; 2]> = serde_json::from_str(flown).unwrap();
    flown.into_iter().map(|ends| ends.map(DVec3::from)).collect()
}
