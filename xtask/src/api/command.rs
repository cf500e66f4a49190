//! The command's flags, from its help, and its JSON keys and trace columns, from running it.

use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use super::Lines;
use super::syntax::on_one_line;
use crate::process::{Result, cargo, read, run, text, workspace, write};

const WORK: &str = "target/api";
/// Between them, these print every key with a value. `SAMPLE` stands for the scene beside this file.
const CALLS: [&str; 10] = [
    "run SAMPLE --record recording --trace trace.csv",
    "run soccer",
    "replay recording",
    "predict SAMPLE --shot banked",
    "predict SAMPLE --shot rocket",
    "aim SAMPLE --shot banked",
    "aim SAMPLE --shot blocked",
    "aim SAMPLE --shot short",
    "fit table.csv --speed 20 --radius 0.1",
    "bench memory few",
];
/// Objects whose keys are a scene's own names.
const BY_NAME: [&str; 3] = [".shots", ".kinds", ".event_counts"];

pub(super) fn list() -> Result<Lines> {
    let program = match env::var_os("QUARREL_PROGRAM") {
        Some(program) => workspace().join(program),
        None => {
            // As `test` does, so that after it there is nothing to build.
            run(&mut cargo("run --release -- --version"))?;
            workspace().join("target/release/quarrel")
        }
    };
    let quarrel = |line: &str| {
        let mut command = Command::new(&program);
        command.args(line.split(' ')).current_dir(workspace().join(WORK));
        command
    };
    write(&format!("{WORK}/SAMPLE"), include_str!("sample.toml"))?;
    write(&format!("{WORK}/table.csv"), "angle,range\n15,19\n30,31\n")?;

    let mut lines = Lines::new();
    let help = read(&mut quarrel("-h"))?;
    lines.extend(arguments(&help).map(|it| format!("quarrel {it}")));
    let commands = section(&help, "Commands:").filter_map(|it| it.split_whitespace().next());
    for name in commands.filter(|it| *it != "help") {
        let help = read(&mut quarrel(&format!("{name} -h")))?;
        lines.extend(arguments(&help).map(|it| format!("{name} {it}")));
    }
    for call in CALLS {
        add_keys(call, read(&mut quarrel(&format!("{call} --json")))?.as_bytes(), &mut lines)?;
    }
    spoil_recording()?;
    let diverged = quarrel("replay recording --json").output().map_err(|it| it.to_string())?;
    add_keys("replay", &diverged.stdout, &mut lines)?;
    // A line with no type stays only for a key that is always null.
    let all = lines.clone();
    let has_type = |key: &str| {
        let mut rests = all.iter().filter_map(|it| it.strip_prefix(key));
        key.contains("--json .") && rests.any(|rest| rest.starts_with([':', '.', '[']))
    };
    lines.retain(|it| !has_type(it));

    let trace = text(&format!("{WORK}/trace.csv"))?;
    let columns = trace.lines().take(1).flat_map(|it| it.split(',')).enumerate();
    lines.extend(columns.map(|(at, name)| format!("run --trace column {at:02}: {name}")));
    Ok(lines)
}

fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |it| *it != heading).skip(1).take_while(|it| !it.is_empty())
}

/// The usage, which shows what is required, and each argument, default and possible value.
fn arguments(help: &str) -> impl Iterator<Item = String> {
    let usage = help.lines().filter(|it| it.starts_with("Usage: "));
    let usage = usage.map(|it| on_one_line(&it.replace("[OPTIONS]", "")));
    let mut name = "";
    let described =
        section(help, "Arguments:").chain(section(help, "Options:")).flat_map(move |line| {
            let line = line.trim();
            // A long list has each description on a line of its own.
            if line.starts_with(['-', '<', '[']) {
                name = line.split("  ").next().unwrap_or(line);
            }
            let note = |label| Some(line.split_once(label)?.1.split_once(']')?.0);
            let default = note("[default: ").map(|it| format!("{name} is {it} by default"));
            let values = note("[possible values: ").into_iter().flat_map(|it| it.split(", "));
            values.map(move |it| format!("{name} can be {it}")).chain(default).chain([name.into()])
        });
    usage.chain(described)
}

fn add_keys(call: &str, json: &[u8], lines: &mut Lines) -> Result {
    let value = serde_json::from_slice(json).map_err(|it| format!("`quarrel {call}`: {it}"))?;
    add_value(&format!("{} --json ", call.split(' ').next().unwrap_or(call)), &value, lines);
    Ok(())
}

fn add_value(path: &str, value: &Value, lines: &mut Lines) {
    let sort = match value {
        Value::Object(object) => {
            let is_by_name = BY_NAME.iter().any(|it| path.ends_with(it));
            for (key, value) in object {
                add_value(&format!("{path}.{}", if is_by_name { "*" } else { key }), value, lines);
            }
            return;
        }
        Value::Array(items) => {
            return items.iter().for_each(|it| add_value(&format!("{path}[]"), it, lines));
        }
        Value::Null => "",
        Value::Bool(_) => ": boolean",
        Value::Number(_) => ": number",
        Value::String(_) => ": string",
    };
    lines.insert(format!("{path}{sort}"));
}

/// Changes a speed that the sample fires at, and mends the checksum, so that a replay diverges.
fn spoil_recording() -> Result {
    let path = format!("{WORK}/recording");
    let mut bytes = fs::read(workspace().join(&path)).map_err(|it| format!("{path}: {it}"))?;
    let at = bytes.windows(8).position(|it| it == 12.3f64.to_le_bytes());
    let at = at.ok_or(format!("{path} lacks the speed 12.3"))?;
    bytes[at..at + 8].copy_from_slice(&13f64.to_le_bytes());
    bytes.truncate(bytes.len() - 8);
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    write(&path, bytes)
}
