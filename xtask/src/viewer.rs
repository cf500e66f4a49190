//! The viewer's tests, and its web page.

use crate::process::{Result, cargo, copy, run, workspace};
use crate::{javascript, wasm};

const CRATE: &str = "crates/quarrel-playground";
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
    javascript::install_tools()?;
    wasm::build("quarrel-playground", profile, SITE)?;
    let entries =
        ["playground.js", "worker.js", "style.css"].map(|it| format!("{CRATE}/page/{it}"));
    let options = "--bundle --minify --format=esm --external:./quarrel_playground.js";
    at_root(&format!("npx --no -- esbuild {} {options} --outdir={SITE}", entries.join(" ")))?;
    copy(&format!("{CRATE}/page/index.html"), &format!("{SITE}/index.html"))?;
    println!("The playground is in {SITE}.");
    Ok(())
}

pub(crate) fn test_page() -> Result {
    build_page("dev")?;
    at_root(&format!("npx --no -- tsc --project {CRATE}"))?;
    at_root(&format!("npx --no -- tsc --project {CRATE}/tests"))?;
    at_root(&format!("node --test --test-reporter=spec {CRATE}/tests/page.js"))
}

fn at_root(line: &str) -> Result {
    run(javascript::in_package(line).current_dir(workspace()))
}
