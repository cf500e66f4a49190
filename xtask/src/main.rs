//! The project's own checks. `cargo xtask ci` runs all that CI runs.

mod api;
mod bevy;
mod c;
mod chart;
mod cross;
mod csharp;
mod fuzz;
mod godot;
#[expect(dead_code, reason = "`generate` shares the file, and reads the comments")]
mod header;
mod interfaces;
mod javascript;
mod package;
mod pictures;
mod process;
mod scenario;
mod scripts;
mod soak;
mod unity;
mod viewer;
mod wasm;

use std::process::ExitCode;

use process::{Result, cargo, run, test_unoptimised};

const USAGE: &str = "usage: cargo xtask TASK...
  ci       all of the below
  lint     formatting, clippy, documentation and scripts
  generated
           what `generate` writes is up to date, and no binding lacks a call
  test     the README's two commands
  soak     a million random calls, ten million ticks, and the limits within 1 GiB
  ggrs     two peers stay in step over a bad connection
  games    bots play the three example games
  engines  aimed shots land in Rapier and Godot, and Rapier's colliders and Embree give our hits
  c        the C library: its header, tests and guides
  csharp   the C# library on .NET and Mono, and the Unity package
  cross    the golden hashes on this machine, aarch64 and wasm32
  js       the npm package: lint, types, tests, and the scenario's hash
  bevy     the Bevy plugin: tests, and the scenario's hash
  godot    the Godot addon: lint, tests in both physics engines, the scenario's hash and the demos
  api      the public surface is as api/ lists it
  window   the viewer, driven in a window
  playground-test
           the viewer, driven in a browser
  crates   the crates package whole, and a new project runs the README's example on them
not in ci:
  fuzz     ten minutes of fuzzing for each parser
  package  installs the command, and uses each release package, outside the checkout
  package-dev
           the same, unoptimised
  playground
           builds the web page in target/playground
  frame-rate
           measures the viewer on the software renderer
  npm      builds the npm package, and packs it into target/
  api-write
           rewrites api/, and shows what has changed
  golden   rewrites the golden hashes
  chart    redraws the chart of docs/performance.md from its table
  pictures renders the showcase scenes for the README
  samples  writes the stored samples that this format version lacks
  generate rewrites all that follows from the declarations: bindings, schema and tables
  godot-addon
           builds the Godot addon, in target/godot/addons
  godot-demo
           lays out the demo project with it, in target/godot/demo
  godot-bench
           times it against nodes and GDScript
  interfaces
           times the same frames in Rust, C, C#, Bevy and JavaScript
  plugins  builds the Unity plugins that this machine can, in target/plugins
  unity    assembles the Unity package from those, in target/unity
  prefix   lays out the release C library in target/prefix";

fn main() -> ExitCode {
    let tasks: Vec<String> = std::env::args().skip(1).collect();
    let outcome =
        if tasks.is_empty() { Err(USAGE.into()) } else { tasks.iter().try_for_each(|it| task(it)) };
    if let Err(error) = &outcome {
        eprintln!("{error}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}

fn task(name: &str) -> Result {
    match name {
        "ci" => ci(),
        "api" => api::check(),
        "api-write" => api::update(),
        "npm" => javascript::pack("release"),
        "chart" => chart::redraw(),
        "pictures" => pictures::render(),
        "js" => javascript::check(),
        "bevy" => bevy::check(),
        "godot" => godot::check(),
        "godot-addon" => godot::assemble("release"),
        "godot-demo" => godot::demo(),
        "godot-bench" => godot::bench(),
        "lint" => lint(),
        "test" => test(),
        "soak" => soak::soak(),
        "fuzz" => fuzz::fuzz(),
        "engines" => engines(),
        "ggrs" => run(&mut cargo("run --package ggrs-duel")),
        "games" => games(),
        "c" => c::test(),
        "csharp" => csharp::test(),
        "interfaces" => interfaces::time(),
        "plugins" => unity::build_plugins(),
        "unity" => unity::assemble("target/plugins", "target/unity").map(|it| println!("{it}")),
        "generate" => generate(),
        "generated" => check_generated(),
        "prefix" => c::write_prefix("release"),
        "crates" => package::check_crates(),
        "package" => package::check_all("release"),
        "package-dev" => package::check_all("dev"),
        "window" => viewer::test_window(),
        "frame-rate" => viewer::measure_frame_rate(),
        "playground" => viewer::build_page("release"),
        "playground-test" => viewer::test_page(),
        "cross" => cross::compare_hashes(),
        "golden" => cross::pin(),
        "samples" => cross::write_samples(),
        _ => Err(format!("there is no task {name:?}\n{USAGE}")),
    }
}

fn ci() -> Result {
    task("test")?;
    // Many steps use one core, so those that build in different folders go side by side.
    let all = |names: &str| names.split(' ').try_for_each(task);
    std::thread::scope(|scope| {
        let foreign = scope.spawn(|| all("cross js playground-test godot"));
        let native = all("generated lint soak engines ggrs games c csharp bevy crates");
        native.and(foreign.join().map_err(|_| "a check panicked")?)
    })?;
    all("api window")
}

fn lint() -> Result {
    run(&mut cargo("fmt --all --check"))?;
    chart::check()?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(&mut cargo("clippy --package quarrel --no-default-features -- -D warnings"))?;
    scripts::lint()?;
    fuzz::lint()?;
    run(&mut process::tool(
        "actionlint .github/workflows/libraries.yml .github/workflows/playground.yml",
    ))?;
    api::document("--workspace")
}

fn generate() -> Result {
    run(&mut cargo("run --quiet --package generate"))?;
    unity::add_metas(unity::PACKAGE)
}

fn check_generated() -> Result {
    run(&mut cargo("run --quiet --package generate -- --check"))?;
    test_unoptimised("--package generate")
}

fn engines() -> Result {
    // One set of packages and features, so that Rapier is built once.
    let packages = "--package rapier-level --package quarrel-bench";
    let features = "--features quarrel-bench/rapier,quarrel-bench/godot,quarrel-bench/embree,quarrel-bench/bulletml";
    test_unoptimised(&format!("{packages} {features} --test agreement --test engines"))?;
    test_unoptimised(&format!("{packages} {features} --lib agreement::"))
}

fn games() -> Result {
    test_unoptimised(
        "--package tower-defence --package grenade-throw --package bullet-hell --package horde",
    )
}

fn test() -> Result {
    run(&mut cargo("test"))?;
    run(&mut cargo("run -- run cannon"))
}
