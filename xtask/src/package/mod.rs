//! Uses what a release ships as a user would, in a folder outside the checkout.
//!
//! All of it needs `git`, `tar`, `cmake`, a C compiler, `npm` and Rust's wasm target.

mod crates;
mod projects;

use std::process::Command;
use std::{env, fs};

use crate::process::{Result, read, run, text, workspace};
use crate::{c, javascript};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The part that is quick enough for CI.
pub(crate) fn check_crates() -> Result {
    Outside::visit("dev", |outside| crates::unpack(outside).and_then(|()| projects::rust(outside)))
}

pub(crate) fn check_all(profile: &'static str) -> Result {
    // Git serves what is committed, and all else is built from the files as they are.
    let changes = read(Command::new("git").args(["status", "--short"]).current_dir(workspace()))?;
    if !changes.is_empty() {
        return Err(format!("commit these changes first:\n{changes}"));
    }
    Outside::visit(profile, |outside| {
        crates::unpack(outside)?;
        let reports = [install_from_packages(outside)?, install_from_git(outside)?];
        if reports[0] != reports[1] {
            return Err(format!("the two commands differ:\n{}", reports.join("\n")));
        }
        projects::rust(outside)?;
        c::write_prefix(profile)?;
        projects::cmake(outside)?;
        javascript::pack(profile)?;
        projects::npm(outside)
    })
}

fn install_from_packages(outside: &Outside) -> Result<String> {
    let package = format!("{}/quarrel-cli-{VERSION}", crates::FOLDER);
    let mut install = outside.cargo("", &["install", "--locked", "--path", &package]);
    install_and_run(outside, &mut install, "from-packages")
}

fn install_from_git(outside: &Outside) -> Result<String> {
    run(&mut outside.cargo("", &["new", "--vcs=none", "git-game"]))?;
    run(&mut readme_command(outside, "git-game", "add")?)?;
    install_and_run(outside, &mut readme_command(outside, "", "install")?, "from-git")
}

/// The README's line for this verb of Cargo's, with this checkout as its `URL`.
fn readme_command(outside: &Outside, folder: &str, verb: &str) -> Result<Command> {
    let readme = text("README.md")?;
    let line = readme.lines().find(|line| line.starts_with(&format!("cargo {verb} ")));
    let words = line.ok_or(format!("README.md has no `cargo {verb}`"))?.split_whitespace().skip(1);
    let path = workspace().to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    let words = words.take_while(|&word| word != "#").map(|it| if it == "URL" { &url } else { it });
    Ok(outside.cargo(folder, &words.collect::<Vec<_>>()))
}

/// Returns the report of `cannon`.
fn install_and_run(outside: &Outside, install: &mut Command, root: &str) -> Result<String> {
    run(install.args(["--root", &outside.path(root), "--profile", outside.profile]))?;
    let program = outside.path(&format!("{root}/bin/quarrel"));
    let report = read(&mut outside.command("", &program, &["run", "cannon"]))?;
    println!("{report}");
    if report.contains("hash") { Ok(report) } else { Err("the report has no hash".into()) }
}

/// A temporary folder, and the cargo profile of what is built there.
struct Outside {
    folder: String,
    profile: &'static str,
}

impl Outside {
    /// The folder is kept if `work` fails.
    fn visit(profile: &'static str, work: impl FnOnce(&Self) -> Result) -> Result {
        let folder = env::temp_dir().join(format!("quarrel-package-{}", std::process::id()));
        let folder = folder.to_string_lossy().into_owned();
        let failed = |error| format!("{folder}: {error}");
        fs::create_dir(&folder).map_err(failed)?;
        let outside = Self { folder: folder.clone(), profile };
        work(&outside).map_err(|error| format!("{error}\nits files are in {folder}"))?;
        fs::remove_dir_all(&folder).map_err(failed)
    }

    fn path(&self, inner: &str) -> String {
        format!("{}/{inner}", self.folder)
    }

    fn command(&self, folder: &str, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path(folder));
        // Cargo points these at the checkout, whose library would be loaded in place of the package's.
        command.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
        command
    }

    /// With the workspace's target folder and debug settings, so that dependencies are built once.
    fn cargo(&self, folder: &str, arguments: &[&str]) -> Command {
        let mut cargo = self.command(folder, "cargo", arguments);
        cargo.env("CARGO_TARGET_DIR", workspace().join("target"));
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        cargo.env("CARGO_PROFILE_DEV_LTO", "off");
        cargo
    }
}
