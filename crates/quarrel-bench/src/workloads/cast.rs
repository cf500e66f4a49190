//! Rays from the muzzles of a firefight, one call for each or all in one.

use std::hint::black_box;

use quarrel::{Cast, CastHit, World};

use super::Workload;
use crate::fight::{Muzzles, Volley, agreement};
use crate::maps::Map;
use crate::sides::{Scenery, Tracer};
use crate::timing::{race, time};
use crate::{Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::in_map("cast", measure)];

const RAYS: usize = 20_000;
/// Metres. Indoors, most short rays miss and all long ones hit.
const LENGTHS: [(&str, f32); 2] = [("short", 2.0), ("long", 200.0)];

fn measure(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    let tracer = Tracer::new(&map.triangles)?;
    let (names, mut rows) = ([name, "cast-all"], [Vec::new(), Vec::new()]);
    let mut lists = Default::default();
    for (form, map) in &map.forms()? {
        let mut world = map.world()?;
        // A game casts in a world that is running, whose caches are built.
        world.step();
        world.set_threads(1);
        for (reach, length) in LENGTHS {
            let muzzles = Muzzles::over_floors(&map.triangles, length, RAYS)?;
            let rays = muzzles.volley(0..RAYS);
            agreement::check_rays(&world, &tracer, rays)?;
            let [singly, together, theirs] = race(
                7,
                [
                    &mut || cast_singly(&world, rays),
                    &mut || cast_all(&world, rays, &mut lists),
                    &mut || trace(&tracer, rays),
                ],
            )?;
            for ((rows, name), ours) in rows.iter_mut().zip(&names).zip([singly, together]) {
                let times = [ours, theirs].map(|all| all / RAYS as f64);
                rows.push(Row::time(format!("{name}-{form}-{reach}"), times, "ray", Tracer::RAYS));
            }
        }
    }
    Ok(names.into_iter().zip(rows).flat_map(|(name, rows)| Row::under_mean(name, rows)).collect())
}

fn cast_singly(world: &World, rays: Volley) -> Result<f64> {
    time(|| {
        for (from, reach, _) in rays.shots() {
            black_box(world.cast(Cast::new(from, from + reach))?);
        }
        Ok(())
    })
}

fn cast_all(
    world: &World,
    rays: Volley,
    (casts, hits): &mut (Vec<Cast>, Vec<Option<CastHit>>),
) -> Result<f64> {
    time(|| {
        casts.clear();
        casts.extend(rays.shots().map(|(from, reach, _)| Cast::new(from, from + reach)));
        Ok(world.cast_all(casts, hits)?)
    })
}

fn trace(tracer: &Tracer, rays: Volley) -> Result<f64> {
    time(|| {
        for (from, reach, _) in rays.shots() {
            black_box(tracer.cast(from.into(), reach.into()));
        }
        Ok(())
    })
}
