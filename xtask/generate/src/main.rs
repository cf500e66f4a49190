//! Writes all that follows from the engine's options, calls and results. With `--check` it only
//! compares. `bindings.toml` has what the engine cannot say.

mod c;
mod coverage;
mod csharp;
mod declared;
mod engine;
#[path = "../../src/header.rs"]
mod header;
mod js;
mod manual;
mod prose;
mod schema;
mod spec;
mod types;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use self::declared::Declarations;
use self::engine::Engine;
use self::spec::Spec;

type Result<T = ()> = std::result::Result<T, String>;

/// Each with its path from the root of the workspace.
type Files = Vec<(String, String)>;

/// All that the files follow from.
struct Model {
    declared: Declarations,
    engine: Engine,
    spec: Spec,
}

impl Model {
    fn load() -> Result<Self> {
        Ok(Self { declared: Declarations::new(), engine: Engine::read()?, spec: Spec::read()? })
    }
}

fn main() -> ExitCode {
    let outcome = generate(env::args().any(|it| it == "--check"));
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn generate(only_checks: bool) -> Result {
    let model = Model::load()?;
    // The header is made from C's files, and C#'s from the header.
    let steps: [fn(&Model) -> Result<Files>; _] =
        [c::files, c::header, csharp::files, js::files, schema::files, manual::files];
    for step in steps {
        for (path, content) in step(&model)? {
            if text(&path).is_ok_and(|present| present == content) {
                continue;
            } else if only_checks {
                return Err(format!("{path} is out of date: run `cargo xtask generate`"));
            }
            fs::write(in_workspace(&path), content).map_err(|error| format!("{path}: {error}"))?;
        }
    }
    let lacking = coverage::lacking(&model)?;
    if lacking.is_empty() {
        return Ok(());
    }
    Err(format!(
        "{}\nWrite each by hand, or say in bindings.toml what stands for it.",
        lacking.join("\n")
    ))
}

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn text(path: &str) -> Result<String> {
    fs::read_to_string(in_workspace(path)).map_err(|error| format!("{path}: {error}"))
}

/// The files below a folder whose names have this ending, but for generated ones, in a fixed order.
fn written_by_hand(folder: &str, ending: &str) -> Result<Files> {
    let entries =
        fs::read_dir(in_workspace(folder)).map_err(|error| format!("{folder}: {error}"))?;
    let mut files = Files::new();
    for name in entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()) {
        let path = format!("{folder}/{name}");
        if name.contains(".g.") || name.to_lowercase().starts_with("generated") {
            continue;
        } else if in_workspace(&path).is_dir() {
            files.extend(written_by_hand(&path, ending)?);
        } else if name.ends_with(ending) {
            files.push((path.clone(), text(&path)?));
        }
    }
    files.sort();
    Ok(files)
}

/// The same, as one text.
fn source_of(folder: &str, ending: &str) -> Result<String> {
    Ok(written_by_hand(folder, ending)?.into_iter().map(|(_, text)| text).collect())
}

/// A file of generated Rust, laid out by rustfmt.
fn rust_file(path: String, about: &str, code: &str) -> Result<(String, String)> {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let code = format!("//! {about} Written by `cargo xtask generate`.\n\nuse super::*;\n\n{code}");
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition", "2024"]).current_dir(in_workspace(""));
    let formatted =
        rustfmt.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().and_then(|mut child| {
            child.stdin.take().map_or(Ok(()), |mut input| input.write_all(code.as_bytes()))?;
            child.wait_with_output()
        });
    match formatted {
        Ok(output) if output.status.success() => {
            Ok((path, String::from_utf8_lossy(&output.stdout).into()))
        }
        other => Err(format!("rustfmt refuses {path}: {:?}", other.map(|output| output.status))),
    }
}
