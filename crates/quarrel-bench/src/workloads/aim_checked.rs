//! Lobs over hills that are tested for blockers, against the same aims untested.

use std::hint::black_box;

use fastrand::Rng;
use quarrel::{Aim, Hills, Kind, Obstacle, Solutions, World, WorldDef};

use super::Workload;
use crate::population::{DRAG_COEFFICIENT, MASS, RADIUS, between, heading};
use crate::timing::{race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::new("aim-checked", measure)];

const COUNT: usize = 2000;
const SPEED: f64 = 45.0;

fn measure(name: &'static str) -> Result<Vec<Row>> {
    let mut world = World::new(WorldDef::default())?;
    world.set_threads(1);
    let hills =
        Hills::new([1200.0, 1200.0]).samples([512, 512]).height(12.0).wavelength(80.0).build()?;
    world.add_obstacle(Obstacle::heightfield(hills.clone()))?;
    let kind = Kind::new().radius(RADIUS.into()).mass(MASS.into());
    let kind = world.add_kind(kind.drag_coefficient(DRAG_COEFFICIENT.into()))?;

    let rng = &mut Rng::with_seed(6);
    let above = |at: quarrel::glam::Vec3| {
        at.with_y(hills.height_at(at.x.into(), at.z.into()).unwrap_or(0.0) as f32 + 1.5)
    };
    let aims = (0..COUNT).map(|index| {
        let from = heading(rng) * between(rng, 0.0, 250.0);
        let distance =
            if index % 10 == 0 { between(rng, 240.0, 300.0) } else { between(rng, 20.0, 80.0) };
        Aim::new(kind, above(from), above(from + heading(rng) * distance)).speed(SPEED)
    });
    let checked: Vec<Aim> = aims.collect();
    let unchecked: Vec<Aim> = checked.iter().map(|aim| aim.check_obstacles(false)).collect();
    let counts = |aims| {
        Ok::<_, Error>(Vec::from_iter(
            world.aim_all(aims)?.iter().map(Solutions::all).map(<[_]>::len),
        ))
    };
    if counts(&checked)? != counts(&unchecked)? {
        return Err(Error::Disagreement("the test for blockers changes the solutions".into()));
    }
    let each =
        |aims| time(|| Ok(black_box(world.aim_all(aims)).map(drop)?)).map(|all| all / COUNT as f64);
    let times = race(5, [&mut || each(&checked), &mut || each(&unchecked)])?;
    Ok(vec![Row::time(name, times, "aim", "ourselves, unchecked")])
}
