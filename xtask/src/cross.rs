//! Checks the golden hashes on this machine, aarch64 and wasm32, in debug and in release, and that
//! each goes on from the files that this machine has stored.
//!
//! It needs Rust's standard library for both targets, `aarch64-linux-gnu-gcc`, `qemu-aarch64` and
//! `node`; `.ci/run` installs them. If another Rust than the usual one has those targets, set
//! `QUARREL_CROSS_RUST` to the folder that holds its `bin`.

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use crate::process::{Result, cargo, read, run, workspace};

const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub(crate) const WASM: &str = "wasm32-unknown-unknown";
/// All targets build here, where they share their procedural macros.
pub(crate) const FOLDER: &str = "cross";
const PACKAGE: &str = "--package quarrel-cross --features quarrel-cross/scenes";
const PARCEL: &str = "target/cross/parcel";

/// Prints what the native program prints, through the module's exports.
const WASM_HOST: &str = "const [code, parcel] = process.argv.slice(1).map(it => fs.readFileSync(it)); \
    WebAssembly.instantiate(code).then(({ instance: { exports } }) => { \
    const shared = length => { const at = exports.share(length) >>> 0; \
    return Buffer.from(exports.memory.buffer, at, length) }; \
    shared(parcel.length).set(parcel); console.log(shared(exports.check()).toString()) })";

/// Rewrites the golden hashes.
pub(crate) fn pin() -> Result {
    run(&mut native("test", "pin crates/quarrel-cross/golden.txt")?)
}

/// Writes the stored samples that this format version lacks.
pub(crate) fn write_samples() -> Result {
    run(&mut native("test", "samples crates")?)
}

pub(crate) fn compare_hashes() -> Result {
    fs::create_dir_all(workspace().join("target/cross")).map_err(|error| error.to_string())?;
    run(&mut native("test", &format!("store {PARCEL}"))?)?;
    // Most of a build is on one core, so the two profiles go side by side.
    thread::scope(|scope| {
        let release = scope.spawn(|| check("release", &["+simd128"]));
        let debug = check("test", &["-simd128", "+simd128"]);
        debug.and(release.join().map_err(|_| "the check of release builds panicked")?)
    })
}

fn check(profile: &str, wasm_features: &[&str]) -> Result {
    let expect = |platform: &str, found: String, levels: &str| {
        println!("{platform}, {profile}: {found}");
        let fault = || format!("{platform}, {profile}: expected \"{levels}\", found {found:?}");
        if found.starts_with(levels) { Ok(()) } else { Err(fault()) }
    };
    // A debug build has played the heavy scenes to their ends once, as it stored the parcel.
    let reach = if profile == "test" { "early" } else { "whole" };
    let found = read(&mut native(profile, &format!("{reach} {PARCEL}"))?)?;
    expect(env::consts::ARCH, found, "scalar ")?;
    expect("aarch64", on_aarch64(profile)?, "scalar neon")?;
    wasm_features.iter().try_for_each(|&feature| {
        let levels = if feature == "+simd128" { "scalar wasm" } else { "scalar" };
        expect("wasm32", on_wasm(profile, feature)?, levels)
    })
}

fn native(profile: &str, arguments: &str) -> Result<Command> {
    // With the command's packages the engine has the features that it has been built with already.
    let packages =
        format!("--package quarrel --package quarrel-cli {PACKAGE},quarrel-cross/threads");
    // Likewise for its dependencies, to which the manual's validator adds features in `cargo test`.
    let tested = if profile == "test" { " --package quarrel-manual --test manual" } else { "" };
    run(&mut cargo(&format!("build {packages}{tested} --profile {profile} --bin quarrel-cross")))?;
    let mut command =
        Command::new(workspace().join(format!("target/{}/quarrel-cross", folder_of(profile))));
    // Even on one core.
    command.args(arguments.split(' ')).current_dir(workspace()).env("RAYON_NUM_THREADS", "2");
    Ok(command)
}

pub(crate) fn folder_of(profile: &str) -> &str {
    if profile == "release" { profile } else { "debug" }
}

fn on_aarch64(profile: &str) -> Result<String> {
    let mut command = cross_cargo(&format!("run {PACKAGE} --profile {profile}"), AARCH64)?;
    for (setting, default) in
        [("LINKER", "aarch64-linux-gnu-gcc"), ("RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu")]
    {
        let name = format!("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_{setting}");
        command.env(&name, env::var_os(&name).unwrap_or(default.into()));
    }
    read(command.args(["--", "early", PARCEL]))
}

fn on_wasm(profile: &str, feature: &str) -> Result<String> {
    let flags = format!("-C target-feature={feature}");
    let build = format!("build {PACKAGE} --profile {profile}");
    run(cross_cargo(&build, WASM)?.env("RUSTFLAGS", flags))?;
    let folder = folder_of(profile);
    let module = format!("target/{FOLDER}/{WASM}/{folder}/quarrel-cross.wasm");
    read(Command::new("node").args(["-e", WASM_HOST, &module, PARCEL]).current_dir(workspace()))
}

pub(crate) fn cross_cargo(arguments: &str, target: &str) -> Result<Command> {
    let mut command = cargo(&format!("{arguments} --target {target} --target-dir target/{FOLDER}"));

    if let Some(rust) = env::var_os("QUARREL_CROSS_RUST") {
        let usual = env::var_os("PATH").unwrap_or_default();
        let folders = [Path::new(&rust).join("bin")].into_iter().chain(env::split_paths(&usual));
        let path = env::join_paths(folders).map_err(|it| format!("QUARREL_CROSS_RUST: {it}"))?;
        command.env("PATH", path);
    }
    Ok(command)
}
