//! The one scenario, whose hash every binding must print as Rust does.

use std::sync::OnceLock;

use crate::process::{Result, cargo, read};

pub(crate) fn hash() -> Result<String> {
    static HASH: OnceLock<Result<String>> = OnceLock::new();
    let play = || read(&mut cargo("run --quiet --package quarrel --example scenario"));
    HASH.get_or_init(play).clone()
}

pub(crate) fn compare(binding: &str, found: &str) -> Result {
    let expected = hash()?;
    if found != expected || expected.is_empty() {
        return Err(format!(
            "the scenario's hash is {expected:?} in Rust, but {found:?} in {binding}"
        ));
    }
    println!("{binding} {found}");
    Ok(())
}
