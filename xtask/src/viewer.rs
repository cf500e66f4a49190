//! The viewer's tests, and its web page.

use crate::process::{Result, cargo, copy, run, workspace};
use crate::{javascript, wasm};

const PAGE: &str = "crates/quarrel-playground/page";
const SITE: &str = "target/playground";
/// Always the same packages and features, so that the window's libraries are built once.
const TEST: &str = "test --package quarrel-cli --package quarrel-view --features quarrel-cli/view";

pub(crate) fn test_window() -> Result {
    run(&mut cargo(&format!("{TEST} --lib --test window")))
}

pub(crate) fn measure_frame_rate() -> Result {
    run(&mut cargo(&format!("{TEST} --test window -- --ignored --nocapture")))
}

pub(crate) fn build_page(profile: &str) -> Result {
    wasm::build("quarrel-playground", profile, SITE)?;
    for file in ["index.html", "playground.js"] {
        copy(&format!("{PAGE}/{file}"), &format!("{SITE}/{file}"))?;
    }
    println!("The playground is in {SITE}.");
    Ok(())
}

pub(crate) fn test_page() -> Result {
    javascript::install_tools()?;
    build_page("dev")?;
    let options = "--noEmit --strict --checkJs --skipLibCheck --target esnext --module esnext";
    let at_root = |line: &str| run(javascript::in_package(line).current_dir(workspace()));
    at_root(&format!("npx --no -- tsc {options} {SITE}/playground.js"))?;
    at_root("node --test --test-reporter=spec crates/quarrel-playground/tests/page.js")
}
