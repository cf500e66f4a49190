//! Times the same frames through each interface. The drivers are in `xtask/interfaces`, and in the
//! `bench` folders of the bindings.

use std::process::Command;

use crate::process::{Result, cargo, read, run, tool, workspace};
use crate::{csharp, javascript, wasm};

const WORK: &str = "target/interfaces";
const DRIVERS: [&str; 6] = ["Rust", "C", "C#", "Bevy", "wasm", "JavaScript"];
/// Each with its large count. The small one is 10.
const JOBS: [(&str, u32); 9] = [
    ("draw", 100_000),
    ("fire", 100_000),
    ("fire-single", 100_000),
    ("move", 100_000),
    ("cast", 100_000),
    ("search", 100_000),
    ("aim", 10_000),
    ("predict", 1000),
    ("save", 100_000),
];
const ROUNDS: usize = 3;
const SECONDS_IN_A_SAMPLE: f64 = 0.08;

#[derive(Clone, Copy)]
struct Sample {
    mean: f64,
    worst: f64,
    figure: f64,
}

pub(crate) fn time() -> Result {
    build()?;
    let wanted = std::env::var("QUARREL_JOBS").unwrap_or_default();
    let is_wanted = |job| wanted.is_empty() || wanted.split(' ').any(|it| it == job);
    println!("| Job | Count | {} |", DRIVERS.join(" | "));
    for (job, large) in JOBS.into_iter().filter(|it| is_wanted(it.0)) {
        [10, large].into_iter().try_for_each(|count| race(job, count))?;
    }
    if is_wanted("crowds") {
        run(csharp::bench().env("LD_LIBRARY_PATH", workspace().join("target/release")))?;
    }
    Ok(())
}

fn build() -> Result {
    run(&mut cargo("build --release --package quarrel-ffi --package interfaces"))?;
    wasm::build("interfaces", "release", WORK)?;
    javascript::build("release")?;
    let library = "-Icrates/quarrel-ffi/include -Ltarget/release -lquarrel";
    run(&mut tool(&format!("cc -std=c99 -O2 xtask/interfaces/driver.c -o {WORK}/c {library}")))?;
    csharp::build_bench()
}

/// Prints a row: Rust's frame, and each other's as a multiple of that; JavaScript's, of bare wasm's.
fn race(job: &str, count: u32) -> Result {
    let trial = sample("Rust", job, count, 3)?;
    let frames = ((SECONDS_IN_A_SAMPLE / trial.mean) as u32).clamp(4, 20_000);
    let has_job = |driver| driver != "Bevy" || matches!(job, "draw" | "fire" | "move");
    let mut best: [Option<Sample>; DRIVERS.len()] = [None; _];
    for _ in 0..ROUNDS {
        for (driver, best) in DRIVERS.into_iter().zip(&mut best).filter(|it| has_job(it.0)) {
            let next = sample(driver, job, count, frames)?;
            *best = best.filter(|it| it.mean < next.mean).or(Some(next));
        }
    }
    let [Some(rust), .., Some(bare), _] = best else { return Err("no sample".into()) };
    let mut cells = Vec::new();
    for (driver, sample) in DRIVERS.into_iter().zip(best) {
        let Some(Sample { mean, worst, figure }) = sample else {
            cells.push(String::new());
            continue;
        };
        // An entity's place has gone through `f32`.
        if figure != rust.figure && (driver != "Bevy" || job == "fire") {
            return Err(format!("{job}: {driver} gave {figure}, but Rust gave {}", rust.figure));
        }
        let worst = if count > 10 { format!(" ({:.1})", worst / mean) } else { String::new() };
        cells.push(match driver {
            "Rust" if mean < 1e-3 => format!("{:.1} µs{worst}", mean * 1e6),
            "Rust" => format!("{:.1} ms{worst}", mean * 1e3),
            "JavaScript" => format!("{:.2}{worst}", mean / bare.mean),
            _ => format!("{:.2}{worst}", mean / rust.mean),
        });
    }
    println!("| `{job}` | {count} | {} |", cells.join(" | "));
    Ok(())
}

fn sample(driver: &str, job: &str, count: u32, frames: u32) -> Result<Sample> {
    let mut command = command(driver);
    command.args([job, &count.to_string(), &frames.to_string()]);
    let line = read(command.env("LD_LIBRARY_PATH", workspace().join("target/release")))?;
    match line.split(' ').map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(mean), Ok(worst), Ok(figure)] => Ok(Sample { mean, worst, figure }),
        _ => Err(format!("{driver} printed {line:?}")),
    }
}

fn command(driver: &str) -> Command {
    match driver {
        "Rust" => tool("target/release/interfaces rust"),
        "Bevy" => tool("target/release/interfaces bevy"),
        "C" => tool(&format!("{WORK}/c")),
        "C#" => csharp::bench(),
        "wasm" => tool("node bindings/js/bench/driver.js wasm"),
        _ => tool("node bindings/js/bench/driver.js js"),
    }
}
