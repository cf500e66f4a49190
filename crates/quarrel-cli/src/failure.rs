//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use quarrel_scene::Printable;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The user can mend it by changing a file or an argument. Exit status 2.
    BadInput(String),
    /// Exit status 1.
    Other(String),
    /// Whoever read standard output has stopped, as `head` does. Not a fault.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        tell("error", message);
        ExitCode::from(status)
    }
}

pub(crate) fn about(path: &Path, cause: impl Display) -> String {
    format!("`{}` {cause}", Printable(&path.to_string_lossy()))
}

pub(crate) fn refusal(path: &Path, cause: impl Display) -> Failure {
    Failure::BadInput(about(path, cause))
}

pub(crate) fn warn(message: impl Display) {
    tell("warning", message);
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn tell(severity: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{severity}: {message}");
}

/// For writes to standard output. Errors on a file should name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write the result: {error}")),
        }
    }
}

impl From<quarrel::Error> for Failure {
    fn from(error: quarrel::Error) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<quarrel_scene::Problem> for Failure {
    fn from(problem: quarrel_scene::Problem) -> Self {
        Self::BadInput(problem.to_string())
    }
}
