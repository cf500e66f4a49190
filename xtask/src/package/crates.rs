//! The crates as `cargo package` makes them.

use std::fs;
use std::path::Path;

use super::{Outside, VERSION};
use crate::process::{LICENCES, Result, cargo, entries, read, run, text, write};

/// Below this, Cargo takes the unpacked crates for those of crates.io.
pub(super) const FOLDER: &str = "packages";

/// Each after those that it depends on.
const PUBLISHED: [&str; 8] = [
    "quarrel",
    "quarrel-fx",
    "quarrel-scene",
    "quarrel-draw",
    "quarrel-view",
    "quarrel-bench",
    "quarrel-cli",
    "bevy_quarrel",
];

pub(super) fn unpack(outside: &Outside) -> Result {
    let private = private_crates()?;
    let made = outside.path("made");
    let mut package = cargo("package --locked --no-verify --allow-dirty");
    run(package.args(PUBLISHED.map(|it| format!("--package={it}"))).args(["--target-dir", &made]))?;

    let patches = PUBLISHED.map(|name| format!("{name}.path = \"{name}-{VERSION}\"\n")).concat();
    let config = outside.path(&format!("{FOLDER}/.cargo/config.toml"));
    write(&config, format!("[patch.crates-io]\n{patches}"))?;
    PUBLISHED.into_iter().try_for_each(|name| {
        let file = format!("{made}/package/{name}-{VERSION}.crate");
        run(&mut outside.command(FOLDER, "tar", &["-xzf", &file]))?;
        check_contents(&outside.path(&format!("{FOLDER}/{name}-{VERSION}")), &private)
    })
}

/// The other members of the workspace, as Rust names them.
fn private_crates() -> Result<Vec<String>> {
    let metadata = read(&mut cargo("metadata --no-deps --format-version 1"))?;
    let mut names = Vec::new();
    for rest in metadata.split("\"manifest_path\":\"").skip(1) {
        let path = rest.split('"').next().unwrap_or_default();
        let manifest = text(path)?;
        // A manifest's first text in quotes is its name.
        let name = manifest.split('"').nth(1).unwrap_or_default();
        if manifest.contains("\npublish = false") == PUBLISHED.contains(&name) {
            return Err(format!("{path} must have `publish = false`, or else be in `PUBLISHED`"));
        }
        names.extend((!PUBLISHED.contains(&name)).then(|| name.replace('-', "_")));
    }
    Ok(names)
}

/// Reading covers what is too slow to build here: tests, the viewer and the Bevy plugin.
fn check_contents(package: &str, private_crates: &[String]) -> Result {
    let manifest = text(&format!("{package}/Cargo.toml"))?;
    let keys = ["description = \"", "license = \"", "readme = \"", "keywords = ["];
    if let Some(key) = keys.into_iter().find(|key| !manifest.contains(key)) {
        return Err(format!("{package}/Cargo.toml lacks `{key}`"));
    }
    for licence in LICENCES {
        if text(&format!("{package}/{licence}"))? != text(licence)? {
            return Err(format!("{package}/{licence} is not the licence: is it a broken link?"));
        }
    }
    let root = fs::canonicalize(package).map_err(|error| format!("{package}: {error}"))?;
    let files = entries(package)?;
    let is_a_module = |name: &str| files.contains(&format!("src/{name}.rs"));
    for file in files.iter().filter(|file| file.ends_with(".rs")) {
        let file = format!("{package}/{file}");
        let source = text(&file)?;
        let is_outside = |path: &&str| {
            let from = Path::new(&file).parent().filter(|_| !path.starts_with('/'));
            let path = from.unwrap_or(&root).join(path.trim_start_matches('/'));
            !fs::canonicalize(path).is_ok_and(|path| path.starts_with(&root))
        };
        let paths = source.split('"').filter(|it| it.trim_start_matches('/').starts_with("../"));
        let crates = private_crates
            .iter()
            .filter(|name| source.contains(&format!("{name}::")) && !is_a_module(name));
        if let Some(stranger) = paths.filter(is_outside).chain(crates.map(String::as_str)).next() {
            return Err(format!("{file} needs {stranger}, which is not in its package"));
        }
    }
    Ok(())
}
