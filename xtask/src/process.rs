//! Running other programs, and reading and writing files, from the root of the workspace.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) type Result<T = ()> = std::result::Result<T, String>;

pub(crate) const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];

pub(crate) fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace").into()
}

/// `arguments` are split at spaces.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new("cargo");
    command.args(arguments.split(' ')).current_dir(workspace());
    command
}

/// Tests as a game's own debug build is. Each set of features builds the engine anew, and this takes
/// a fifth of the time.
pub(crate) fn test_unoptimised(arguments: &str) -> Result {
    run(&mut cargo(&format!("test --profile dev {arguments}")))
}

pub(crate) fn run(command: &mut Command) -> Result {
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs the command, and returns what it printed.
pub(crate) fn read(command: &mut Command) -> Result<String> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot start `{line}`: {error}"))?;
    if !output.status.success() {
        return Err(format!("`{line}` failed with {}", output.status));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// `line` is split at spaces.
pub(crate) fn tool(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(workspace());
    command
}

pub(crate) fn text(path: &str) -> Result<String> {
    fs::read_to_string(workspace().join(path)).map_err(|error| format!("{path}: {error}"))
}

pub(crate) fn write(path: &str, content: impl AsRef<[u8]>) -> Result {
    let folder = workspace().join(Path::new(path).parent().unwrap_or(Path::new("")));
    let written =
        fs::create_dir_all(folder).and_then(|()| fs::write(workspace().join(path), content));
    written.map_err(|error| format!("{path}: {error}"))
}

pub(crate) fn copy(from: &str, to: &str) -> Result {
    write(to, fs::read(workspace().join(from)).map_err(|error| format!("{from}: {error}"))?)
}

pub(crate) fn copy_licences(folder: &str) -> Result {
    LICENCES.into_iter().try_for_each(|licence| copy(licence, &format!("{folder}/{licence}")))
}

/// All that lies below a folder, by its path from there. A folder's ends with a slash.
pub(crate) fn entries(folder: &str) -> Result<Vec<String>> {
    let failed = |error| format!("{folder}: {error}");
    let mut paths = Vec::new();
    for entry in fs::read_dir(workspace().join(folder)).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            let below = entries(&format!("{folder}/{name}"))?;
            paths.extend(below.iter().map(|path| format!("{name}/{path}")));
            paths.push(name + "/");
        } else if !name.starts_with('.') {
            paths.push(name);
        }
    }
    Ok(paths)
}

/// The first block of code in this language on a page of the manual.
pub(crate) fn first_block(path: &str, language: &str) -> Result<String> {
    let page = text(path)?;
    let rest = page.split_once(&format!("```{language}\n")).map(|(_, rest)| rest);
    let block = rest.and_then(|rest| rest.split_once("```")).map(|(block, _)| block.to_owned());
    block.ok_or(format!("{path} has no {language} block"))
}
