//! Runs the scenes in `tests/cases`, whose comments hold the right answers:
//!
//! - `#? run` runs the command with `--json`, for the lines below it to check.
//! - `#= shots.a.apex = 2 +- 0.01` checks a value, also with `<` and `>`. A path may start with a
//!   type of event, and end with `count` or `length`.
//! - `#! mass` expects a refusal with this text.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{command, json, refusal};

#[test]
fn aim() {
    check_folder("aim");
}

#[test]
fn contact() {
    check_folder("contact");
}

#[test]
fn shooter() {
    check_folder("shooter");
}

#[test]
fn arcade() {
    check_folder("arcade");
}

#[test]
fn fields() {
    check_folder("fields");
}

#[test]
fn flight() {
    check_folder("flight");
}

#[test]
fn input() {
    check_folder("input");
}

#[test]
fn steer() {
    check_folder("steer");
}

fn check_folder(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scenes = files.filter(|file| file.extension().is_some_and(|it| it == "toml"));
    let checked = scenes.map(|scene| check_scene(&scene));
    assert!(checked.min().is_some_and(|checks| checks > 0), "a case checks nothing");
}

/// Returns how many checks it made.
fn check_scene(path: &Path) -> usize {
    println!("{}", path.display());
    let scene = fs::read_to_string(path).unwrap();
    let (mut output, mut checks) = (None, 0);
    for (mark, rest) in scene.lines().filter_map(|line| line.split_once(' ')) {
        match mark {
            "#?" => {
                output =
                    Some(command().args(rest.split(' ')).arg(path).arg("--json").output().unwrap());
            }
            "#=" => check_value(&json(output.as_ref().unwrap()), rest),
            "#!" => {
                // The file's name and its quoted line must not be what passes the check.
                let lines = refusal(output.as_ref().unwrap()).lines();
                let message: String = lines.filter(|line| !line.contains(['│', '▸'])).collect();
                assert!(message.contains(rest), "wanted `{rest}` in: {message}");
            }
            _ => {}
        }
        checks += usize::from(matches!(mark, "#=" | "#!"));
    }
    checks
}

fn check_value(result: &Value, expectation: &str) {
    let (claim, tolerance) = expectation.split_once(" +- ").unwrap_or((expectation, "0"));
    let [path, operator, wanted] = claim.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        panic!("cannot read `{expectation}`")
    };
    let (got, wanted): (_, Value) = (look_up(result, path), serde_json::from_str(wanted).unwrap());
    let holds = match operator {
        "<" => numbers(&got) < numbers(&wanted),
        ">" => numbers(&got) > numbers(&wanted),
        _ if wanted.is_string() || wanted.is_boolean() => got == wanted,
        _ => {
            let (got, wanted) = (numbers(&got), numbers(&wanted));
            let gap = length(got.iter().zip(&wanted).map(|(a, b)| a - b));
            got.len() == wanted.len() && gap <= tolerance.parse().unwrap()
        }
    };
    assert!(holds, "wanted {expectation}, got {got}");
}

fn look_up(result: &Value, path: &str) -> Value {
    let mut keys = path.split('.');
    let first = keys.next().unwrap();
    let start = result.get(first).cloned().unwrap_or_else(|| {
        let types = [
            "hit",
            "bounce",
            "rest",
            "expire",
            "exit",
            "limit",
            "arrive",
            "stage",
            "burst",
            "enter",
            "leave",
            "intercept",
        ];
        assert!(types.contains(&first), "the result has no `{first}`");
        let events = result["events"].as_array().unwrap().iter();
        events.filter(|event| event["type"] == first).cloned().collect()
    });
    keys.fold(start, |value, key| match (key, value) {
        ("count", Value::Array(items)) => items.len().into(),
        ("length", vector) => length(numbers(&vector).into_iter()).into(),
        (index, Value::Array(items)) => items[index.parse::<usize>().unwrap()].clone(),
        (key, object) => object[key].clone(),
    })
}

fn numbers(value: &Value) -> Vec<f64> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(|item| item.as_f64().unwrap()).collect()
}

fn length(parts: impl Iterator<Item = f64>) -> f64 {
    parts.fold(0.0, f64::hypot)
}
