//! A firefight: a fixed number of shots in a map, each replaced as soon as it ends.

pub(crate) mod agreement;
mod muzzles;

use std::hint::black_box;

use quarrel::glam::Vec3;

pub(crate) use muzzles::{Muzzles, Volley};

use crate::maps::Map;
use crate::population::DT;
use crate::sides::Ending;
use crate::timing::{race, time};
use crate::{Result, Row};

/// So many that no branch predictor learns them.
const LEAST_MUZZLES: usize = 1 << 16;
/// Metres that shots fly before the first sample, by when they are of all ages.
const WARM_UP_DISTANCE: f32 = 20.0;
/// Enough for caches and buffers to be built.
const LEAST_WARM_UP_TICKS: usize = 3;
/// The shot-ticks of a sample, unless that makes too few ticks.
const SAMPLE: usize = 100_000;
const LEAST_SAMPLE_TICKS: usize = 5;
const ROUNDS: u32 = 7;

/// One way of running a fight's shots.
pub(crate) trait Guns {
    /// Fires, steps, and lists the shots that end: all that a game does in a frame.
    fn frame(&mut self, volley: Volley, endings: &mut Vec<Ending>) -> Result<()>;

    /// The tag and position of each live shot.
    fn positions(&self) -> Result<Vec<(u64, Vec3)>>;
}

pub(crate) struct Fight<G> {
    guns: G,
    muzzles: Muzzles,
    next_muzzle: usize,
    live: usize,
    /// How many shots the next tick fires.
    missing: usize,
    /// Those of the last tick.
    endings: Vec<Ending>,
    /// How many shots have ended since warming up.
    ended: usize,
    /// The nanoseconds of each tick since warming up.
    ticks: Vec<f64>,
}

impl<G: Guns> Fight<G> {
    /// A fight in full swing, of `live` shots that leave at `speed` metres a second.
    pub(crate) fn new(guns: G, map: &Map, live: usize, speed: f32) -> Result<Self> {
        let muzzles = Muzzles::over_floors(&map.triangles, speed, live.max(LEAST_MUZZLES))?;
        let mut fight = Self {
            guns,
            muzzles,
            next_muzzle: 0,
            live,
            missing: live,
            endings: Vec::new(),
            ended: 0,
            ticks: Vec::new(),
        };
        let ticks = (WARM_UP_DISTANCE / (speed * DT)) as usize;
        (0..ticks.max(LEAST_WARM_UP_TICKS)).try_for_each(|_| fight.tick().map(drop))?;
        Ok(Self { ended: 0, ticks: Vec::new(), ..fight })
    }

    pub(crate) fn guns(&self) -> &G {
        &self.guns
    }

    /// Takes a sample: the mean nanoseconds of the next few ticks.
    pub(crate) fn tick_time(&mut self) -> Result<f64> {
        let ticks = (SAMPLE / self.live).max(LEAST_SAMPLE_TICKS);
        Ok((0..ticks).map(|_| self.tick()).sum::<Result<f64>>()? / ticks as f64)
    }

    /// Takes samples in turns with `other`, and checks that both were about as busy.
    pub(crate) fn race(
        &mut self,
        other: &mut Fight<impl Guns>,
        name: impl Into<String>,
        baseline: &'static str,
    ) -> Result<Row> {
        let times = race(ROUNDS, [&mut || self.tick_time(), &mut || other.tick_time()])?;
        agreement::check_ending_counts(self.ended, other.ended)?;
        let times = times.map(|tick| tick / self.live as f64);
        Ok(Row::time(name, times, "shot-tick", baseline).with_ticks(self.ticks()))
    }

    /// The nanoseconds of each tick that has been sampled.
    pub(crate) fn ticks(&self) -> &[f64] {
        &self.ticks
    }

    fn tick(&mut self) -> Result<f64> {
        if self.next_muzzle + self.missing > self.muzzles.count() {
            self.next_muzzle = 0;
        }
        let volley = self.muzzles.volley(self.next_muzzle..self.next_muzzle + self.missing);
        self.next_muzzle += self.missing;
        self.endings.clear();
        let nanoseconds = time(|| self.guns.frame(volley, black_box(&mut self.endings)))?;
        self.missing = self.endings.len();
        self.ended += self.missing;
        self.ticks.push(nanoseconds);
        Ok(nanoseconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maps::{cliffs, indoor};
    use crate::sides::EngineGuns;

    fn hits(fight: &Fight<EngineGuns>) -> usize {
        fight.endings.iter().filter(|ending| ending.struck.is_some()).count()
    }

    #[test]
    fn every_shot_that_ends_is_replaced_and_none_leaves_the_building() -> Result<()> {
        let map = indoor(2)?;
        let mut fight = Fight::new(EngineGuns::new(&map, 0.0, 300)?, &map, 300, 100.0)?;
        for _ in 0..30 {
            fight.tick()?;
            assert_eq!(fight.guns.positions()?.len() + fight.missing, 300);
            assert_eq!(hits(&fight), fight.missing);
        }
        assert!(fight.ended > 300);
        Ok(())
    }

    #[test]
    fn shots_hit_a_cliff_as_often_when_there_is_ten_times_as_much_of_it() -> Result<()> {
        let hits_in = |map: Map| -> Result<usize> {
            let mut fight = Fight::new(EngineGuns::new(&map, 0.0, 300)?, &map, 300, 900.0)?;
            let hits = (0..5).map(|_| fight.tick().map(|_| hits(&fight))).sum::<Result<usize>>()?;
            assert!(4 * hits > fight.ended, "{hits} of {} shots hit", fight.ended);
            Ok(hits)
        };
        let cliffs: [fn(usize) -> Result<Map>; 4] =
            [cliffs::crates, cliffs::planks, cliffs::fan, cliffs::heightfield_chunks];
        for (cliff, count) in cliffs.into_iter().zip([300, 400, 30, 16]) {
            let (little, much) = (hits_in(cliff(count)?)?, hits_in(cliff(10 * count)?)?);
            assert!(
                4 * little.abs_diff(much) < much,
                "{little} hits among {count}, against {much}"
            );
        }
        Ok(())
    }
}
