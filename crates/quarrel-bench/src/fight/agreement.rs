//! The checks that the two sides of a fight do the same work.

use quarrel::Cast;
use quarrel::World;
use quarrel::glam::Vec3;

use super::{Guns, Muzzles, Volley};
use crate::agreement::{Fates, SHOTS, TICKS, Tolerance};
use crate::maps::Map;
use crate::sides::{EngineGuns, RayLoop, Scenery, Tracer};
use crate::{Error, Result};

/// The most by which one fight may end more shots than another that it is timed against.
const ENDINGS_RATIO: f64 = 1.5;
/// Metres between the hits of one ray.
const RAY_TOLERANCE: f32 = 0.005;

/// Fires the same shots in the engine and in the ray loop, and compares what becomes of each.
pub(crate) fn check_shots(map: &Map, tracer: &Tracer, speed: f32) -> Result<()> {
    let muzzles = Muzzles::over_floors(&map.triangles, speed, SHOTS)?;
    let ours = fates(EngineGuns::new(map, 0.0, SHOTS)?, &muzzles)?;
    ours.compare(&fates(RayLoop::new(tracer, map.bounds), &muzzles)?, Tolerance::SAME_LAW)
}

fn fates(mut guns: impl Guns, muzzles: &Muzzles) -> Result<Fates> {
    let mut endings = Vec::new();
    for tick in 0..TICKS {
        guns.frame(muzzles.volley(0..if tick == 0 { SHOTS } else { 0 }), &mut endings)?;
    }
    // The loop finds a shot out of bounds only at the end of a tick, so its place says nothing.
    for exit in endings.iter_mut().filter(|ending| ending.struck.is_none()) {
        exit.position = Vec3::ZERO;
    }
    Ok(Fates::new(&endings, &guns.positions()?))
}

/// Casts each of `rays` as far as its velocity reaches in a second, in the engine and the tracer.
pub(crate) fn check_rays(world: &World, tracer: &Tracer, rays: Volley) -> Result<()> {
    let (mut hits, mut differing) = (0, 0);
    for (from, reach, _) in rays.shots() {
        let ours = world.cast(Cast::new(from, from + reach))?.map(|hit| hit.distance as f32);
        let theirs =
            tracer.cast(from.into(), reach.into()).map(|hit| hit.fraction * reach.length());
        hits += usize::from(ours.or(theirs).is_some());
        differing += usize::from(match (ours, theirs) {
            (Some(ours), Some(theirs)) => (ours - theirs).abs() > RAY_TOLERANCE,
            _ => ours != theirs,
        });
    }
    if differing as f32 <= (Tolerance::SAME_LAW.outliers * hits as f32).ceil() {
        return Ok(());
    }
    Err(Error::Disagreement(format!("{differing} of the {hits} rays that hit differ")))
}

/// For fights whose shots or maps differ, so that no shot need meet the same fate in both.
pub(super) fn check_ending_counts(ours: usize, theirs: usize) -> Result<()> {
    if ours.max(theirs) as f64 <= ENDINGS_RATIO * ours.min(theirs) as f64 {
        return Ok(());
    }
    Err(Error::Disagreement(format!("{ours} shots ended, against the baseline's {theirs}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maps::{cliffs, indoor};

    fn check_both(map: &Map, tracer: &Tracer, speed: f32) -> [Result<()>; 2] {
        let rays = || {
            let muzzles = Muzzles::over_floors(&map.triangles, speed, 500)?;
            check_rays(&map.world()?, tracer, muzzles.volley(0..500))
        };
        [check_shots(map, tracer, speed), rays()]
    }

    #[test]
    fn the_tracer_gives_our_hits_in_the_building() -> Result<()> {
        let building = indoor(2)?;
        let tracer = Tracer::new(&building.triangles)?;
        for ((_, map), speed) in building.forms()?.iter().zip([100.0, 900.0]) {
            check_both(map, &tracer, speed).into_iter().collect::<Result<()>>()?;
        }
        Ok(())
    }

    #[test]
    fn the_tracer_gives_our_hits_in_each_cliff() -> Result<()> {
        let maps = [
            cliffs::crates(20)?,
            cliffs::planks(50)?,
            cliffs::fan(30)?,
            cliffs::heightfield_chunks(4)?,
            cliffs::mesh_chunks(4)?,
            cliffs::with_far_crate(&indoor(1)?)?,
        ];
        for map in &maps {
            let tracer = Tracer::new(&map.triangles)?;
            check_both(map, &tracer, 900.0).into_iter().collect::<Result<()>>()?;
        }
        Ok(())
    }

    #[test]
    fn a_tracer_whose_level_is_a_step_aside_is_caught() -> Result<()> {
        let map = indoor(1)?;
        let mut moved = map.triangles.clone();
        moved.vertices.iter_mut().for_each(|vertex| vertex.x += 0.5);
        for verdict in check_both(&map, &Tracer::new(&moved)?, 900.0) {
            assert!(matches!(verdict, Err(Error::Disagreement(_))));
        }
        Ok(())
    }
}
