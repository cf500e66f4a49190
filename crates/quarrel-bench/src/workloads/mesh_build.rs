//! Making a mesh ready for casts, from its vertices and indices.

use super::Workload;
use super::threads::in_pool;
use crate::agreement::SHOTS;
use crate::fight::{Muzzles, agreement};
use crate::maps::{Map, ROOMS, indoor};
use crate::sides::Tracer;
use crate::timing::{race, time};
use crate::{Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("mesh-build", |name| measure(name, ROOMS, 7)),
    Workload::new("mesh-build-million", |name| measure(name, 27, 2)),
];

/// Metres.
const RAY_LENGTH: f32 = 50.0;

fn measure(name: &'static str, rooms: u32, rounds: u32) -> Result<Vec<Row>> {
    let level = indoor(rooms)?.triangles;
    let times = in_pool(1, || {
        let rays = Muzzles::over_floors(&level, RAY_LENGTH, SHOTS)?;
        let world = Map::of_mesh(&level.mesh()?).world()?;
        agreement::check_rays(&world, &Tracer::new(&level)?, rays.volley(0..SHOTS))?;
        let ours = &mut || build_time(|| level.mesh());
        race(rounds, [ours, &mut || build_time(|| Tracer::new(&level))])
    })?;
    let times = times.map(|all| all / level.faces.len() as f64);
    Ok(vec![Row::time(name, times, "triangle", Tracer::BUILD)])
}

/// Leaves out the time that it takes to free what was built.
fn build_time<T>(build: impl FnOnce() -> Result<T>) -> Result<f64> {
    let mut built = None;
    time(|| build().map(|it| built = Some(it)))
}
