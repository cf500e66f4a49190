//! The npm package: its build, and its checks. They need `node`, `npm` and `chromium`.

use std::fs;
use std::process::Command;

use crate::process::{Result, copy, copy_licences, read, run, workspace};
use crate::{scenario, wasm};

const PACKAGE: &str = "bindings/js";

/// `line` is split at spaces, and run in the package's folder.
pub(crate) fn in_package(line: &str) -> Command {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    let is_script = cfg!(windows) && program != "node";
    let mut command =
        Command::new(if is_script { format!("{program}.cmd") } else { program.into() });
    command.args(words).current_dir(workspace().join(PACKAGE));
    command
}

/// Installs the linter, the compiler and the browser's driver, unless they are up to date.
pub(crate) fn install_tools() -> Result {
    let changed = |file| fs::metadata(workspace().join(file)).and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    run(in_package("npm ci --no-audit --no-fund").current_dir(workspace()))
}

pub(crate) fn build(profile: &str) -> Result {
    install_tools()?;
    let package = workspace().join(PACKAGE);
    if package.join("dist").exists() {
        fs::remove_dir_all(package.join("dist"))
            .map_err(|it| format!("cannot empty dist: {it}"))?;
    }
    wasm::build("quarrel-wasm", profile, &format!("{PACKAGE}/dist/wasm"))?;
    copy_licences(PACKAGE)?;
    copy("docs/javascript.md", &format!("{PACKAGE}/README.md"))?;
    run(in_package("npx --no -- tsc --project bindings/js").current_dir(workspace()))
}

pub(crate) fn pack(profile: &str) -> Result {
    build(profile)?;
    run(&mut in_package("npm pack --pack-destination ../../target"))
}

pub(crate) fn check() -> Result {
    build("dev")?;
    for check in ["biome ci --error-on-warnings", "tsc --project bindings/js/tsconfig.test.json"] {
        run(in_package(&format!("npx --no -- {check}")).current_dir(workspace()))?;
    }
    // Given no files, Node would run the scripts that the tests import as well.
    let files =
        fs::read_dir(workspace().join(PACKAGE).join("test")).map_err(|it| it.to_string())?;
    let tests =
        files.flatten().map(|it| it.path()).filter(|it| it.to_string_lossy().ends_with(".test.js"));
    run(in_package("node --test --test-reporter=spec").args(tests))?;
    scenario::compare("JavaScript", &read(&mut in_package("node test/scenario.js"))?)
}
