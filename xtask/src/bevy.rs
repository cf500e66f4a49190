//! The Bevy plugin's tests, and its playing of the scenario.

use crate::process::{Result, cargo, read, test_unoptimised};
use crate::scenario;

pub(crate) fn check() -> Result {
    test_unoptimised("--package bevy_quarrel")?;
    let hash = read(&mut cargo("run --quiet --package bevy_quarrel --example bevy_scenario"))?;
    scenario::compare("Bevy", &hash)
}
