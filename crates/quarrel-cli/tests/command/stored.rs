//! Saving, resuming, recording and replaying.

use std::fs;
use std::process::Output;

use tempfile::TempDir;

use crate::{command, json, refusal, stdout, text};

const SCENE: &str = "[world]\nduration = 2\n[kind.stone]\n\
    [[shot]]\nkind = 'stone'\nposition = [0, 0]\nvelocity = [1, 9]\n\
    [[shot]]\nkind = 'stone'\nat = 0.5\ntag = 7\nposition = [0, 0]\nvelocity = [12.3, 0]\n";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.toml"), SCENE).unwrap();
    folder
}

fn within(folder: &TempDir, line: &str) -> Output {
    command().args(line.split(' ')).current_dir(folder).output().unwrap()
}

#[test]
fn a_run_that_is_saved_twice_prints_what_an_unbroken_one_does() {
    let folder = folder();
    assert_eq!(json(&within(&folder, "run cannon --until 1.5 --save s --json"))["ticks"], 90);
    stdout(&within(&folder, "run cannon --resume s --until 7 --save s"));
    let resumed = within(&folder, "run cannon --resume s --json");
    assert_eq!(stdout(&resumed), stdout(&within(&folder, "run cannon --json")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "no draft is left");
}

#[test]
fn a_run_that_rolls_back_in_every_tick_prints_what_a_plain_one_does() {
    let folder = folder();
    for scene in ["grenades", "salvo", "soccer"] {
        let run = |more| within(&folder, &format!("run {scene} --until 6 --json{more}"));
        assert_eq!(stdout(&run(" --check=3")), stdout(&run("")), "{scene}");
    }
    assert!(refusal(&within(&folder, "run a.toml --check=0")).contains("`--check` must be from 1"));
}

#[test]
fn no_output_replaces_a_file_that_the_scene_reads() {
    let (folder, mesh) = (folder(), "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    fs::write(folder.path().join("m.svg"), mesh).unwrap();
    fs::write(folder.path().join("m.toml"), "[[obstacle]]\nshape = 'mesh'\nfile = 'm.svg'")
        .unwrap();
    for line in ["run m.toml --save m.svg", "run m.toml --trace m.svg", "render m.toml -o m.svg"] {
        assert!(refusal(&within(&folder, line)).contains("that the scene reads"), "{line}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("m.svg")).unwrap(), mesh);
}

#[test]
fn what_cannot_be_saved_or_resumed_is_refused_and_no_file_changes() {
    let folder = folder();
    stdout(&within(&folder, "run a.toml --until 1 --save s"));
    let saved = fs::read(folder.path().join("s")).unwrap();
    fs::write(folder.path().join("cut"), &saved[..saved.len() - 1]).unwrap();
    for (line, cause) in [
        ("run cannon --resume s --save s", "different scene"),
        ("run a.toml --resume cut", "cut short"),
        ("run a.toml --resume a.toml", "not in any of Quarrel's"),
        ("run a.toml --resume missing", "cannot be read"),
        ("run a.toml --resume s --until 0.5 --save s", "before 1 s"),
        ("run a.toml --until nan", "number of seconds"),
        ("run a.toml --until -1", "number of seconds"),
        ("run a.toml --save ./a.toml", "the same file"),
        ("run a.toml --resume s --trace s", "the same file"),
        ("run a.toml --save new --record new", "the same file"),
        ("run a.toml --save missing/s", "folder does not exist"),
        ("run a.toml --record .", "not a regular file"),
        ("replay s", "snapshot, not recording; a saved run is for `run --resume`"),
    ] {
        assert!(refusal(&within(&folder, line)).contains(cause), "{line}");
    }
    assert_eq!(fs::read(folder.path().join("s")).unwrap(), saved);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_replay_agrees_with_its_run_or_names_the_tick_and_the_shot() {
    let folder = folder();
    let hash = &json(&within(&folder, "run a.toml --record r --json"))["hash"];
    let replay = json(&within(&folder, "replay r --json"));
    assert!(replay["hash"] == *hash && replay["ticks"] == 120 && replay["divergence"].is_null());

    // The last bit of the second shot's speed as an `f32`, and the simulation version.
    let mut bytes = fs::read(folder.path().join("r")).unwrap();
    let speed = bytes.windows(8).position(|it| it == 12.3f64.to_le_bytes()).unwrap();
    (bytes[speed + 3], bytes[16]) = (bytes[speed + 3] ^ 0x20, 0);
    let (covered, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = xxhash_rust::xxh3::xxh3_64(covered).to_le_bytes();
    fs::write(folder.path().join("r"), bytes).unwrap();

    let output = within(&folder, "replay r --json");
    let (replay, told): (serde_json::Value, _) =
        (serde_json::from_slice(&output.stdout).unwrap(), text(&output.stderr));
    assert_eq!(output.status.code(), Some(1));
    assert!(replay["divergence"]["tick"] == 30 && replay["divergence"]["tag"] == 7);
    assert!(told.contains("tick 30") && told.contains("(tag 7)") && told.contains("version 0"));
}
