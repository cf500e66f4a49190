//! `fly` among fields.

use quarrel::glam::{DVec3, dvec3};
use quarrel::{Field, Region};

use super::Workload;
use crate::crowd::Crowd;
use crate::population::Zone;
use crate::sides::Engine;
use crate::timing::race;
use crate::{Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("fields-four", |name| against(name, four(), Vec::new(), "`fly`, with no fields")),
    Workload::new("fields-zones", |name| {
        against(name, zones(), Vec::new(), "`fly`, with no fields")
    }),
    Workload::new("fields-small", |name| {
        against(name, small(1000), Vec::new(), "`fly`, with no fields")
    }),
    Workload::new("fields-far", |name| {
        against(name, small(10_000), small(1000), "`fields-small`, with a tenth")
    }),
];

fn four() -> Vec<Field> {
    vec![
        Field::point([60.0, 300.0, 0.0], 9000.0),
        Field::point([-80.0, -50.0, 40.0], 300.0).falloff(1),
        Field::vortex([900.0, 0.0, 0.0], 2.0).falloff(0),
        Field::uniform([1.0, 2.0, 0.0]),
    ]
}

/// Two of the four are media, whose borders shots cross.
fn zones() -> Vec<Field> {
    let gale = Region::cuboid([0.0, 120.0, 0.0], [200.0, 60.0, 200.0]);
    let pond = Region::sphere([50.0, 0.0, 50.0], 15.0);
    let media = [
        Field::medium().flow([15.0, 0.0, 0.0]).region(gale),
        Field::medium().density(1000.0).region(pond),
    ];
    four().into_iter().take(2).chain(media).collect()
}

/// Updraughts of 2 m, in sheets of 1,000. Only the first sheet is among the shots.
fn small(count: u32) -> Vec<Field> {
    let place = |index: u32| {
        let [x, z, sheet] = [index % 32, index % 1000 / 32, index / 1000].map(f64::from);
        dvec3(12.0 * (x - 16.0), 50.0 + 1000.0 * sheet, 12.0 * (z - 16.0))
    };
    (0..count)
        .map(|index| Field::uniform(DVec3::Y * 20.0).region(Region::sphere(place(index), 2.0)))
        .collect()
}

fn against(
    name: &'static str,
    ours: Vec<Field>,
    theirs: Vec<Field>,
    baseline: &'static str,
) -> Result<Vec<Row>> {
    const COUNT: usize = 100_000;
    let crowd = |fields: Vec<Field>| {
        let mut engine = Engine::over_plane(COUNT)?;
        fields.into_iter().try_for_each(|field| engine.world.add_field(field).map(drop))?;
        Crowd::new(engine, Zone::Sky, COUNT)
    };
    let (mut ours, mut theirs) = (crowd(ours)?, crowd(theirs)?);
    let times = race(9, [&mut || ours.shot_tick_time(20), &mut || theirs.shot_tick_time(20)])?;
    Ok(vec![Row::time(name, times, "shot-tick", baseline)])
}
