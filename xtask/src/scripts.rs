//! The linters of the scripts that are not Rust. `.ci/run` installs them.

use std::process::Command;

use crate::process::{Result, run, workspace};

const PYTHON: &str = "crates/quarrel-bench/peers";
const CPP: &str = "crates/quarrel-bench/peers/bulletml.cpp";
const GDSCRIPT: &str = "crates/quarrel-bench/tests/engines/godot/fly.gd";

pub(crate) fn lint() -> Result {
    let checks: [(&str, &[&str]); 6] = [
        (
            "clang-format",
            &["--dry-run", "--Werror", "--style=file:crates/quarrel-ffi/tests/.clang-format", CPP],
        ),
        (
            "cppcheck",
            &["--enable=warning,performance,portability", "--error-exitcode=1", "--quiet", CPP],
        ),
        ("ruff", &["format", "--check", "--no-cache", "--line-length=120", PYTHON]),
        ("ruff", &["check", "--no-cache", "--line-length=120", PYTHON]),
        ("mypy", &["--strict", "--cache-dir=target/mypy", PYTHON]),
        ("gdlint", &[GDSCRIPT]),
    ];
    checks.into_iter().try_for_each(|(linter, arguments)| {
        run(Command::new(linter).args(arguments).current_dir(workspace()))
    })
}
