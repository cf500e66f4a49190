//! The Unity package: its own files, the C# library's source and the native plugins, in one folder.

mod meta;
mod plugins;

use std::fs;

use crate::process::{Result, copy, copy_licences, entries, text, workspace};
pub(crate) use meta::add_metas;
use plugins::PLUGINS;
pub(crate) use plugins::build_plugins;

pub(crate) const PACKAGE: &str = "bindings/unity/package";

/// Assembles the package in `folder`, with the plugins that `built` has, and says what it made.
pub(crate) fn assemble(built: &str, folder: &str) -> Result<String> {
    meta::check(PACKAGE)?;
    let version = concat!("\"version\": \"", env!("CARGO_PKG_VERSION"), "\"");
    if !text(&format!("{PACKAGE}/package.json"))?.contains(version) {
        return Err(format!("{PACKAGE}/package.json must have {version}"));
    }
    let (present, absent): (Vec<_>, Vec<_>) =
        PLUGINS.iter().map(|it| it.path).partition(|it| workspace().join(built).join(it).exists());
    if present.is_empty() {
        return Err(format!("{built} has no plugin: run `cargo xtask plugins`"));
    }

    let package = format!("{folder}/com.quarrel.engine");
    if workspace().join(&package).exists() {
        fs::remove_dir_all(workspace().join(&package)).map_err(|it| format!("{package}: {it}"))?;
    }
    for path in entries(PACKAGE)?.iter().filter(|it| !it.ends_with('/')) {
        copy(&format!("{PACKAGE}/{path}"), &format!("{package}/{path}"))?;
    }
    let library = crate::csharp::SOURCE;
    for path in entries(library)?.iter().filter(|it| it.ends_with(".cs")) {
        copy(&format!("{library}/{path}"), &format!("{package}/Runtime/Library/{path}"))?;
    }
    for path in &present {
        copy(&format!("{built}/{path}"), &format!("{package}/Plugins/{path}"))?;
    }
    copy_licences(&package)?;
    add_metas(&package)?;
    meta::check(&package)?;
    Ok(format!("{package} has the plugins {present:?}, and lacks {absent:?}"))
}

/// With the library of the dev profile as its one plugin.
pub(crate) fn assemble_for_tests(folder: &str) -> Result {
    let built = format!("{folder}/plugins");
    copy("target/debug/libquarrel.so", &format!("{built}/{}", PLUGINS[0].path))?;
    assemble(&built, &format!("{folder}/unity")).map(drop)
}
