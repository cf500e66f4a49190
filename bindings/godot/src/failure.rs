//! Refusals, which go to Godot's log.

use godot::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Clone, Debug, PartialEq)]
pub struct Failure(pub String);

impl From<quarrel::Error> for Failure {
    fn from(error: quarrel::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Failure {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl Failure {
    pub fn expected(name: &str, what: &str, found: &Variant) -> Self {
        Self(format!("`{name}` must be {what}, not {found}"))
    }
}

pub fn logged<T>(outcome: Result<T>) -> Option<T> {
    outcome.map_err(|Failure(cause)| godot_error!("Quarrel: {cause}")).ok()
}

/// For work that is tried in every frame, where one fault would otherwise flood the log.
#[derive(Default)]
pub struct Complaint(Option<Failure>);

impl Complaint {
    pub fn log_if_new(&mut self, outcome: Result) {
        if outcome.as_ref().err() != self.0.as_ref() {
            self.0 = outcome.clone().err();
            logged(outcome);
        }
    }
}
