//! The level on two threads.

use quarrel::World;

use super::Workload;
use super::level::COUNT;
use crate::crowd::Crowd;
use crate::level::{LEG_TICKS, Level, Terrain};
use crate::population::{DT, Zone};
use crate::sides::Engine;
use crate::timing::race;
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("threads-air", |name| against_one(name, |level| Zone::Air(level))),
    Workload::new("threads-ground", |name| against_one(name, |level| Zone::Ground(level))),
    Workload::new("frame-air", |name| against_frame(name, |level| Zone::Air(level))),
    Workload::new("frame-ground", |name| against_frame(name, |level| Zone::Ground(level))),
];

/// Runs `work` inside a pool of so many threads, as a game's own jobs run.
pub(super) fn in_pool<T: Send>(
    threads: usize,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Setup(error.to_string()))?.install(work)
}

pub(super) fn check_hashes(on_two: &World, on_one: &World) -> Result<()> {
    if on_two.hash() == on_one.hash() {
        return Ok(());
    }
    Err(Error::Disagreement("two threads gave another hash than one".into()))
}

fn crowd<'a>(
    level: &Level,
    zone: Zone<'a>,
    count: usize,
    threads: usize,
) -> Result<Crowd<'a, Engine>> {
    Crowd::new(Engine::in_level(level, Terrain::Heightfield, count)?.threads(threads), zone, count)
}

fn against_one(name: &'static str, zone: fn(&Level) -> Zone) -> Result<Vec<Row>> {
    let times = in_pool(2, || {
        let level = &Level::new()?;
        let mut two = crowd(level, zone(level), COUNT, 2)?;
        let mut one = crowd(level, zone(level), COUNT, 1)?;
        let times =
            race(3, [&mut || two.shot_tick_time(LEG_TICKS), &mut || one.shot_tick_time(LEG_TICKS)]);
        check_hashes(&two.side().world, &one.side().world)?;
        times
    })?;
    Ok(vec![Row::time(name, times, "shot-tick", "ours on one thread")])
}

fn against_frame(name: &'static str, zone: fn(&Level) -> Zone) -> Result<Vec<Row>> {
    let [ours] = in_pool(2, || {
        let level = &Level::new()?;
        let mut million = crowd(level, zone(level), 1_000_000, 2)?;
        race(2, [&mut || million.tick_time(LEG_TICKS)])
    })?;
    Ok(vec![Row::time(name, [ours, f64::from(DT) * 1e9], "tick", "a 60 Hz frame")])
}
