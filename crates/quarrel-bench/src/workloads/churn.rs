//! Firing and retiring 10,000 shots in each tick, among a million.

use fastrand::Rng;
use quarrel::Shot;
use quarrel::glam::Vec3;

use super::Workload;
use crate::population::{DT, Launch, Zone};
use crate::sides::{Engine, Side};
use crate::timing::{mean_time, race};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("churn", |name| measure(name, Order::AsFired)),
    Workload::new("churn-scattered", |name| measure(name, Order::Scattered)),
];

const LIFE_TICKS: u32 = 100;
const PER_TICK: usize = 10_000;
/// Metres. No shot falls this far during a run.
const ALTITUDE: f32 = 5000.0;

/// Where the shots that expire together lie among the others.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    AsFired,
    Scattered,
}

struct Churn {
    engine: Engine,
    /// Of the shots that are fired in each tick.
    positions: Vec<Vec3>,
    velocities: Vec<Vec3>,
    tags: Vec<u64>,
}

impl Churn {
    fn new(per_tick: usize, order: Order) -> Result<Self> {
        let volley = volley(per_tick, LIFE_TICKS);
        let mut ticks_left: Vec<u32> =
            (1..LIFE_TICKS).flat_map(|ticks| std::iter::repeat_n(ticks, per_tick)).collect();
        if order == Order::Scattered {
            Rng::with_seed(4).shuffle(&mut ticks_left);
        }
        let mut engine = Engine::over_plane(per_tick * LIFE_TICKS as usize)?;
        for (&launch, ticks) in volley.iter().cycle().zip(ticks_left) {
            engine.fire(Launch { lifetime: ending_in(ticks), ..launch }, 0)?;
        }
        let (positions, velocities) = volley.iter().map(|it| (it.position, it.velocity)).unzip();
        Ok(Self { engine, positions, velocities, tags: (0..per_tick as u64).collect() })
    }

    fn tick(&mut self) -> Result<()> {
        let like = Shot::new(self.engine.kind, Vec3::ZERO, Vec3::ZERO)
            .lifetime(ending_in(LIFE_TICKS).into());
        self.engine.world.fire_like(like, &self.positions, &self.velocities, &self.tags)?;
        self.engine.tick()?;
        let (fired, retired) = (self.tags.len(), self.engine.world.events().len());
        if fired != retired {
            return Err(Error::Disagreement(format!("{fired} were fired but {retired} retired")));
        }
        Ok(())
    }
}

/// The lifetime that runs out in the middle of the `tick`th tick.
fn ending_in(tick: u32) -> f32 {
    (tick as f32 - 0.5) * DT
}

fn volley(count: usize, life_ticks: u32) -> Vec<Launch> {
    let raise = |Launch { position, velocity, .. }| Launch {
        position: position + Vec3::Y * ALTITUDE,
        velocity,
        lifetime: ending_in(life_ticks),
    };
    Zone::Sky.launches(count).into_iter().map(raise).collect()
}

fn measure(name: &'static str, order: Order) -> Result<Vec<Row>> {
    let count = PER_TICK * LIFE_TICKS as usize;
    let mut calm = Engine::over_plane(count)?;
    let lasting = volley(PER_TICK, 100 * LIFE_TICKS);
    lasting.iter().cycle().take(count).try_for_each(|&launch| calm.fire(launch, 0))?;

    let mut churn = Churn::new(PER_TICK, order)?;
    // After one lifetime, rows and ids are in the order that the churn itself leaves them in.
    (0..LIFE_TICKS).try_for_each(|_| churn.tick())?;
    let times =
        race(7, [&mut || mean_time(10, || churn.tick()), &mut || mean_time(10, || calm.tick())])?;
    Ok(vec![Row::time(name, times, "tick", "our tick with no firing or retiring")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_many_retire_as_are_fired() -> Result<()> {
        for order in [Order::AsFired, Order::Scattered] {
            let mut churn = Churn::new(20, order)?;
            (0..250).try_for_each(|_| churn.tick())?;
            assert_eq!(churn.engine.live(), 20 * 99);
        }
        Ok(())
    }
}
