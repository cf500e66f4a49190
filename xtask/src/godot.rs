//! The Godot addon: building it, and running it in new projects.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::process::Command;

use crate::process::{
    Result, cargo, copy, copy_licences, entries, first_block, read, run, tool, workspace, write,
};
use crate::scenario;

const SOURCE: &str = "bindings/godot";
const ADDON: &str = "target/godot/addons/quarrel";
const CRATE: &str = "--manifest-path bindings/godot/Cargo.toml";
const BUILD: &str = "target/godot/build";

/// A script that fails does not stop Godot, so this many frames do.
const MOST_FRAMES: u32 = 100_000;

pub(crate) fn assemble(profile: &str) -> Result {
    run(&mut cargo(&format!("build --locked {CRATE} --target-dir {BUILD} --profile {profile}")))?;
    let folder = if profile == "dev" { "debug" } else { profile };
    let library = format!("{DLL_PREFIX}quarrel_godot{DLL_SUFFIX}");
    copy(&format!("{BUILD}/{folder}/{library}"), &format!("{ADDON}/bin/{library}"))?;
    copy_folder(&format!("{SOURCE}/addon"), ADDON)?;
    copy_licences(ADDON)
}

pub(crate) fn check() -> Result {
    run(&mut cargo(&format!("fmt {CRATE} --check")))?;
    run(&mut cargo(&format!("clippy --locked {CRATE} --target-dir {BUILD} -- -D warnings")))?;
    run(&mut tool(&format!("gdlint {SOURCE}")))?;
    assemble("dev")?;

    let tests = new_project("tests")?;
    for engine in ["GodotPhysics3D", "Jolt Physics"] {
        let settings = format!("config_version=5\n[physics]\n3d/physics_engine=\"{engine}\"\n");
        write(&format!("{tests}/project.godot"), settings)?;
        expect(&last_line(&tests, "--script run.gd")?, "All passed")?;
    }
    scenario::compare("Godot", &last_line(&tests, "--script scenario.gd")?)?;
    write(&format!("{tests}/guide.gd"), first_block("docs/godot.md", "gdscript")?)?;
    expect(&last_line(&tests, "--script first_hit.gd")?, "Hit Wall")?;
    expect(&last_line(&new_project("demo")?, "--script play.gd")?, "Both demos play")
}

/// Makes the demo project with an optimised addon, and says how to open it.
pub(crate) fn demo() -> Result {
    assemble("release")?;
    new_project("demo").map(|project| println!("godot --editor --path {project}"))
}

pub(crate) fn bench() -> Result {
    assemble("release")?;
    run(&mut godot(&new_project("bench")?, "--script race.gd"))
}

fn copy_folder(from: &str, to: &str) -> Result {
    let mut files = entries(from)?.into_iter().filter(|path| !path.ends_with('/'));
    files.try_for_each(|path| copy(&format!("{from}/{path}"), &format!("{to}/{path}")))
}

/// One of the folders beside the addon's source, with the addon copied in as a user would.
fn new_project(name: &str) -> Result<String> {
    let project = format!("target/godot/{name}");
    if workspace().join(&project).exists() {
        let removed = std::fs::remove_dir_all(workspace().join(&project));
        removed.map_err(|error| format!("{project}: {error}"))?;
    }
    copy_folder(&format!("{SOURCE}/{name}"), &project)?;
    copy_folder(ADDON, &format!("{project}/addons/quarrel"))?;
    // The editor writes this list when it first opens a project.
    let extensions = "res://addons/quarrel/quarrel.gdextension\n";
    write(&format!("{project}/.godot/extension_list.cfg"), extensions).map(|()| project)
}

fn godot(project: &str, arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("QUARREL_GODOT").unwrap_or("godot".into()));
    let all = format!(
        "--headless --path {project} --fixed-fps 60 --quit-after {MOST_FRAMES} {arguments}"
    );
    command.args(all.split(' ')).current_dir(workspace());
    command
}

fn last_line(project: &str, arguments: &str) -> Result<String> {
    Ok(read(&mut godot(project, arguments))?.lines().last().unwrap_or_default().into())
}

fn expect(found: &str, start: &str) -> Result {
    if found.starts_with(start) {
        println!("{found}");
        return Ok(());
    }
    Err(format!("Godot should have printed {start:?}, but printed {found:?}"))
}
