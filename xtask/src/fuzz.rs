//! Coverage-guided fuzzing of each parser, on stable Rust. It needs a C++ compiler, for libFuzzer.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::process::{Result, cargo, read, run, workspace};

const TARGETS: &str =
    "scene obj gltf glb png raw csv bulletml station command snapshot recording inputs run shot";
const COVERAGE: &str = "--cfg fuzzing -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";
/// The binary times itself, in CPU time.
const OPTIONS: &str =
    "corpus -timeout=0 -max_len=65536 -rss_limit_mb=4096 -verbosity=0 -print_final_stats=1";

pub(crate) fn lint() -> Result {
    run(&mut cargo("fmt --manifest-path fuzz/Cargo.toml --check"))?;
    // The shared folder has its dependencies checked already.
    run(&mut cargo("clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings"))
}

/// `QUARREL_FUZZ_TARGETS` chooses among the targets, and `QUARREL_FUZZ_SECONDS` is each one's time.
pub(crate) fn fuzz() -> Result {
    let binary = build()?;
    let targets = env::var("QUARREL_FUZZ_TARGETS").unwrap_or(TARGETS.into());
    let seconds = env::var("QUARREL_FUZZ_SECONDS").unwrap_or("600".into());
    for target in targets.split_whitespace() {
        let folder = workspace().join("fuzz/target/runs").join(target);
        fs::create_dir_all(&folder).map_err(|error| error.to_string())?;
        eprintln!("fuzzing {target} in {}", folder.display());
        run(Command::new(&binary)
            .args(OPTIONS.split(' '))
            .current_dir(folder)
            .envs([("QUARREL_FUZZ_TARGET", target), ("QUARREL_FUZZ_SECONDS", &seconds)]))?;
    }
    Ok(())
}

fn build() -> Result<PathBuf> {
    // Naming the target keeps the flags away from build scripts, which have no libFuzzer.
    let host = read(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let mut build = cargo("build --manifest-path fuzz/Cargo.toml --target-dir fuzz/target");
    run(build.args(["--features", "link", "--target", &host]).env("RUSTFLAGS", COVERAGE))?;
    Ok(workspace().join("fuzz/target").join(host).join("debug/fuzz-quarrel"))
}
