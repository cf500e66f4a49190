//! Builds a package as a WebAssembly module with its JavaScript.

use crate::cross::{WASM, cross_cargo};
use crate::process::{Result, cargo, run};

/// Builds the library of `package` with SIMD128 in a cargo `profile`, and writes `NAME.js`,
/// `NAME.d.ts` and `NAME_bg.wasm` into `folder`, which is relative to the workspace.
pub(crate) fn build(package: &str, profile: &str, folder: &str) -> Result {
    let target = crate::cross::FOLDER;
    let verb = format!("build --package {package} --lib --profile {profile}");
    run(cross_cargo(&verb, WASM)?.env("RUSTFLAGS", "-C target-feature=+simd128"))?;
    let output = crate::cross::folder_of(profile);
    let module = format!("target/{target}/{WASM}/{output}/{}.wasm", package.replace('-', "_"));
    run(cargo("run --quiet --package bindgen-wasm --").args([&module, folder]))
}
