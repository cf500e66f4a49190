//! Tests of the built `quarrel` command.

mod aim;
mod bench;
mod cases;
mod fit;
#[cfg(target_os = "linux")]
mod limits;
mod render;
mod run;
mod stored;
mod wav;

use std::ffi::OsString;
use std::process::{Command, Output};

/// `QUARREL_PROGRAM` names another build to test, such as a release.
fn program() -> OsString {
    std::env::var_os("QUARREL_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_quarrel").into())
}

fn command() -> Command {
    Command::new(program())
}

fn quarrel(arguments: &[&str]) -> Output {
    command().args(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// Standard output of a command that must succeed.
fn stdout(output: &Output) -> &str {
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout)
}

fn json(output: &Output) -> serde_json::Value {
    serde_json::from_str(stdout(output)).unwrap()
}

/// Standard error of a command that must refuse its input.
fn refusal(output: &Output) -> &str {
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
    text(&output.stderr)
}

#[test]
#[cfg(not(feature = "view"))]
fn without_the_viewer_view_says_how_to_get_it() {
    let output = quarrel(&["view", "cannon"]);
    assert!(output.status.code() == Some(1) && text(&output.stderr).contains("--features view"));
}
