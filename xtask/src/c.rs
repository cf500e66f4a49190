//! The C library: its header, a folder to install, and its tests.
//!
//! The tests need Linux, `cc`, `c++`, `cmake`, `pkg-config`, `valgrind`, `clang-format` and
//! `cppcheck`; `.ci/run` installs them.

use crate::cross::{WASM, cross_cargo, folder_of};
use crate::process::{
    Result, cargo, copy, copy_licences, first_block, read, run, test_unoptimised, text, tool,
    workspace, write,
};

const LIBRARY: &str = "crates/quarrel-ffi";
pub(crate) const HEADER: &str = "crates/quarrel-ffi/include/quarrel.h";
const TESTS: &str = "crates/quarrel-ffi/tests";
const WORK: &str = "target/c";
const STRICT: &str = "-Wall -Wextra -Wpedantic -Werror";
/// What each platform's build leaves, and where it is installed.
const OUTPUTS: [(&str, &str); 7] = [
    ("libquarrel.so", "lib"),
    ("libquarrel.dylib", "lib"),
    ("libquarrel.a", "lib"),
    ("libquarrel.dll.a", "lib"),
    ("quarrel.dll.lib", "lib"),
    ("quarrel.lib", "lib"),
    ("quarrel.dll", "bin"),
];

pub(crate) fn write_prefix(profile: &str) -> Result {
    run(&mut cargo(&format!("build --profile {profile} --package quarrel-ffi")))?;
    lay_out(&format!("target/{}", folder_of(profile)), "target/prefix")?;
    println!("target/prefix is ready to copy to where libraries are installed");
    Ok(())
}

/// Leaves the library in `target/debug`.
pub(crate) fn build_library() -> Result {
    run(&mut cargo("build --package quarrel-ffi"))
}

pub(crate) fn test() -> Result {
    lint()?;
    test_unoptimised("--package quarrel-ffi")?;
    build_library()?;
    lay_out("target/debug", &format!("{WORK}/prefix"))?;
    let prefix = workspace().join(WORK).join("prefix");

    run(tool(&format!("cmake -S {TESTS} -B {WORK}/cmake")).env("CMAKE_PREFIX_PATH", &prefix))?;
    run(&mut tool(&format!("cmake --build {WORK}/cmake --parallel 2")))?;
    println!("{}", under_valgrind("cmake/checks")?);
    crate::scenario::compare("C", &under_valgrind("cmake/scenario")?)?;
    run_on_released_header()?;
    ["c", "shell-functions"].into_iter().try_for_each(run_guide)?;
    // In the folder and with the flags of the other wasm builds, so that they share their work.
    let build = "build --package quarrel-ffi --no-default-features";
    run(cross_cargo(build, WASM)?.env("RUSTFLAGS", "-C target-feature=+simd128"))
}

/// A program that was built for the last release must get the same results from this library.
fn run_on_released_header() -> Result {
    let program = format!("{TESTS}/scenario.c -o {WORK}/released");
    let library = format!("-L{WORK}/prefix/lib -lquarrel -lm");
    run(&mut tool(&format!(
        "cc -std=c99 -ffp-contract=off -I{LIBRARY}/released {program} {library}"
    )))?;
    crate::scenario::compare("C on the released header", &under_valgrind("released")?)
}

fn lint() -> Result {
    // Padding would let a later field lie where an earlier program left rubbish.
    run(&mut tool(&format!("c++ -std=c++11 {STRICT} -Wpadded -fsyntax-only -x c++ {HEADER}")))?;
    let files = read(&mut tool(&format!("find {TESTS} -name *.[ch]")))?;
    let (style, driver) =
        (format!("--style=file:{TESTS}/.clang-format"), "xtask/interfaces/driver.c");
    run(tool(&format!("clang-format --dry-run --Werror {style} {driver}")).args(files.lines()))?;
    let checks = "--enable=warning,performance,portability --error-exitcode=1 --quiet";
    run(&mut tool(&format!("cppcheck {checks} --std=c99 {TESTS} {driver}")))?;
    run(&mut tool(&format!("cc -std=c99 {STRICT} -fsyntax-only -I{LIBRARY}/include {driver}")))
}

/// Builds a page's first example through pkg-config, and compares its output with the page's.
fn run_guide(page: &str) -> Result {
    let path = format!("docs/{page}.md");
    let block = |language| first_block(&path, language);
    write(&format!("{WORK}/{page}.c"), block("c")?)?;
    let mut flags = tool("pkg-config --cflags --libs quarrel");
    let flags = read(flags.env("PKG_CONFIG_PATH", format!("{WORK}/prefix/lib/pkgconfig")))?;
    run(&mut tool(&format!("cc -std=c99 {STRICT} {WORK}/{page}.c -o {WORK}/{page} {flags}")))?;
    let printed = under_valgrind(page)?;
    if printed != block("text")?.trim() {
        return Err(format!(
            "the example in {path} prints {printed:?}, which is not what it shows"
        ));
    }
    Ok(())
}

fn under_valgrind(program: &str) -> Result<String> {
    let options =
        format!("-q --error-exitcode=1 --leak-check=full --suppressions={TESTS}/valgrind.supp");
    let mut command = tool(&format!("valgrind {options} {WORK}/{program}"));
    read(command.env("LD_LIBRARY_PATH", format!("{WORK}/prefix/lib")))
}

fn lay_out(built: &str, prefix: &str) -> Result {
    write(&format!("{prefix}/include/quarrel.h"), text(HEADER)?)?;
    for (file, folder) in [
        ("quarrel.pc.in", "pkgconfig"),
        ("quarrel-config.cmake", "cmake/quarrel"),
        ("quarrel-config-version.cmake.in", "cmake/quarrel"),
    ] {
        let template = text(&format!("{LIBRARY}/package/{file}"))?;
        let path = format!("{prefix}/lib/{folder}/{}", file.trim_end_matches(".in"));
        write(&path, template.replace("@VERSION@", env!("CARGO_PKG_VERSION")))?;
    }
    for (file, folder) in OUTPUTS {
        if workspace().join(built).join(file).exists() {
            copy(&format!("{built}/{file}"), &format!("{prefix}/{folder}/{file}"))?;
        }
    }
    copy_licences(&format!("{prefix}/share/doc/quarrel"))
}
