//! Geometry that a simple tree handles badly, against a tenth as much of it.

use super::Workload;
use super::firefight::plain;
use crate::maps::{Map, ROOMS, cliffs, indoor};
use crate::{Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("cliff-instances", |name| against_a_tenth(name, cliffs::crates, 5000)),
    Workload::new("cliff-planks", |name| against_a_tenth(name, cliffs::planks, 10_000)),
    Workload::new("cliff-fan", |name| against_a_tenth(name, cliffs::fan, 10_000)),
    Workload::new("cliff-chunks", |name| against_a_tenth(name, cliffs::heightfield_chunks, 360)),
    Workload::new("cliff-chunks-mesh", |name| against_a_tenth(name, cliffs::mesh_chunks, 360)),
    Workload::new("cliff-far", against_near),
];

const LIVE: usize = 2000;
/// Metres a second.
const SPEED: f32 = 100.0;

fn against_a_tenth(
    name: &'static str,
    map: fn(usize) -> Result<Map>,
    count: usize,
) -> Result<Vec<Row>> {
    Ok(vec![row(name, &map(count)?, &map(count / 10)?, "ours with a tenth")?])
}

fn against_near(name: &'static str) -> Result<Vec<Row>> {
    let near = indoor(ROOMS)?;
    Ok(vec![row(name, &cliffs::with_far_crate(&near)?, &near, "ours without the far crate")?])
}

fn row(name: &'static str, hard: &Map, easy: &Map, baseline: &'static str) -> Result<Row> {
    plain(hard, LIVE, SPEED)?.race(&mut plain(easy, LIVE, SPEED)?, name, baseline)
}
