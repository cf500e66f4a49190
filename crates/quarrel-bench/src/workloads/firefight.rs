//! Bullets that are fired from the floors of a level, and replaced as they end.

use super::Workload;
use super::threads::{check_hashes, in_pool};
use crate::fight::{Fight, agreement};
use crate::maps::Map;
use crate::population::DT;
use crate::sides::{EngineGuns, RayLoop, Tracer};
use crate::timing::race;
use crate::{Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::in_map("firefight", against_rays),
    Workload::in_map("firefight-spheres", against_points),
    Workload::in_map("firefight-threads", against_one_thread),
    Workload::in_map("firefight-frame", against_frame),
];

/// Metres a second, from a throw to a rifle's bullet.
const SPEEDS: [f32; 3] = [20.0, 100.0, 900.0];
/// Live shots.
const FEW: usize = 200;
const MANY: usize = 20_000;
const MILLION: usize = 1_000_000;
/// Metres.
const SPHERE_RADIUS: f32 = 0.05;

/// A fight of points, on one thread.
pub(super) fn plain(map: &Map, live: usize, speed: f32) -> Result<Fight<EngineGuns>> {
    Fight::new(EngineGuns::new(map, 0.0, live)?, map, live, speed)
}

fn on_two_threads(map: &Map, live: usize, speed: f32) -> Result<Fight<EngineGuns>> {
    Fight::new(EngineGuns::new(map, 0.0, live)?.threads(2), map, live, speed)
}

fn against_rays(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    let tracer = Tracer::new(&map.triangles)?;
    let mut rows = Vec::new();
    for (form, map) in &map.forms()? {
        for speed in SPEEDS {
            agreement::check_shots(map, &tracer, speed)?;
            for (live, crowd) in [(FEW, "few"), (MANY, "many")] {
                let rays = &mut Fight::new(RayLoop::new(&tracer, map.bounds), map, live, speed)?;
                let name = format!("{name}-{form}-{speed}-{crowd}");
                rows.push(plain(map, live, speed)?.race(rays, name, Tracer::RAYS)?);
            }
        }
    }
    Ok(Row::under_mean(name, rows))
}

fn against_points(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    let map = &map.merged()?;
    let row = |speed| {
        let mut spheres = Fight::new(EngineGuns::new(map, SPHERE_RADIUS, MANY)?, map, MANY, speed)?;
        spheres.race(&mut plain(map, MANY, speed)?, format!("{name}-{speed}"), "ours with points")
    };
    Ok(Row::under_mean(name, SPEEDS.into_iter().map(row).collect::<Result<_>>()?))
}

fn against_one_thread(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    let map = &map.merged()?;
    in_pool(2, || {
        let (mut two, mut one) = (on_two_threads(map, MANY, 900.0)?, plain(map, MANY, 900.0)?);
        let row = two.race(&mut one, name, "ours on one thread")?;
        check_hashes(&two.guns().world, &one.guns().world)?;
        Ok(vec![row])
    })
}

fn against_frame(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    let map = &map.merged()?;
    in_pool(2, || {
        let mut million = on_two_threads(map, MILLION, 100.0)?;
        let [ours] = race(3, [&mut || million.tick_time()])?;
        let row = Row::time(name, [ours, f64::from(DT) * 1e9], "tick", "a 60 Hz frame");
        Ok(vec![row.with_ticks(million.ticks())])
    })
}
