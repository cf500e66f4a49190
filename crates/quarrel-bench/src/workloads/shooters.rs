//! What penetration and interception add to shots that have neither.

use fastrand::Rng;
use quarrel::glam::Vec3;
use quarrel::{EventType, Kind, KindId, Obstacle, Shot, World, WorldDef};

use super::Workload;
use crate::fight::{Fight, Guns, Volley};
use crate::level::{Level, Terrain};
use crate::maps::Map;
use crate::population::{Zone, between, heading};
use crate::sides::{Ending, Engine, EngineGuns};
use crate::timing::{race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("penetrate", penetrate),
    Workload::in_map("penetrate-fight", penetrate_in_fight),
    Workload::new("intercept", |name| intercept(name, 10_000, [300.0, 50.0])),
    Workload::new("intercept-large", |name| intercept(name, 100_000, [949.0, 50.0])),
    Workload::new("intercept-level", intercept_in_level),
    Workload::new("intercept-cloud", |name| intercept(name, 10_000, [100.0, 200.0])),
];

/// The mean time of so many ticks from `start`, and how many events of a type they have.
fn sample(start: &World, ticks: u64, counted: EventType, count: &mut usize) -> Result<f64> {
    let mut world = start.clone();
    world.set_threads(1);
    // Two runs get the memory, as two lists of events take turns. The tick before the timed ones makes the caches.
    for _ in 0..2 {
        world.step_ticks(1 + ticks)?;
        world.restore(&start.snapshot());
    }
    world.step();
    let time = time(|| Ok(world.step_ticks(ticks)?))?;
    *count = world.events().iter().filter(|event| event.event_type() == counted).count();
    Ok(time / ticks as f64)
}

fn penetrate(name: &'static str) -> Result<Vec<Row>> {
    const SHOTS: usize = 10_000;
    let range = |kind: Kind| {
        let (mut world, rng) = (World::new(WorldDef::default())?, &mut Rng::with_seed(1));
        world.add_obstacle(Obstacle::cuboid([10.0, 0.0, 0.0], [0.2, 300.0, 300.0]))?;
        let kind = world.add_kind(kind)?;
        for _ in 0..SHOTS {
            let from = Vec3::new(0.0, between(rng, -99.0, 99.0), between(rng, -99.0, 99.0));
            world.fire(Shot::new(kind, from, Vec3::X * 400.0))?;
        }
        Ok::<_, Error>(world)
    };
    let (ours, plain) = (range(Kind::new().penetration(0.5))?, range(Kind::new())?);
    let (mut through, mut stopped) = (0, 0);
    let times = race(
        9,
        [&mut || sample(&ours, 1, EventType::Leave, &mut through), &mut || {
            sample(&plain, 1, EventType::Hit, &mut stopped)
        }],
    )?;
    if [through, stopped] != [SHOTS; 2] {
        return Err(Error::Disagreement(format!("{through} shots go through, and {stopped} stop")));
    }
    Ok(vec![Row::time(
        name,
        times.map(|it| it / SHOTS as f64),
        "contact",
        "ourselves, ending there",
    )])
}

/// Guns that count the surfaces which their shots meet.
struct Counting {
    guns: EngineGuns,
    contacts: usize,
}

impl Guns for Counting {
    fn frame(&mut self, volley: Volley, endings: &mut Vec<Ending>) -> Result<()> {
        for event in self.guns.play(volley)? {
            self.contacts += usize::from(event.event_type() != EventType::Leave);
            endings.extend(event.ended().then(|| Ending::of(event)));
        }
        Ok(())
    }

    fn positions(&self) -> Result<Vec<(u64, Vec3)>> {
        self.guns.positions()
    }
}

fn penetrate_in_fight(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    const SHOTS: usize = 20_000;
    let mut rows = Vec::new();
    for (form, map) in &map.forms()? {
        for (speed, radius) in [(100.0, 0.0), (900.0, 0.0), (900.0, 0.004)] {
            let fight = |kind: Kind| {
                let guns = EngineGuns::of(map, kind.radius(radius).capacity(SHOTS))?;
                Fight::new(Counting { guns, contacts: 0 }, map, SHOTS, speed)
            };
            let (mut ours, mut plain) = (fight(Kind::new().penetration(1.0))?, fight(Kind::new())?);
            let sample = |fight: &mut Fight<Counting>| {
                let (contacts, ticks) = (fight.guns().contacts, fight.ticks().len());
                let time = fight.tick_time()? * (fight.ticks().len() - ticks) as f64;
                Ok(time / (fight.guns().contacts - contacts) as f64)
            };
            let times = race(7, [&mut || sample(&mut ours), &mut || sample(&mut plain)])?;
            let name =
                format!("{name}-{form}-{speed}{}", if radius > 0.0 { "-spheres" } else { "" });
            rows.push(Row::time(name, times, "contact", "ourselves, ending there"));
        }
    }
    Ok(Row::under_mean(name, rows))
}

/// In a sky that reaches so far to each side, and is so high.
fn intercept(name: &'static str, count: usize, [size, height]: [f32; 2]) -> Result<Vec<Row>> {
    let (mut world, rng) = (World::new(WorldDef::default())?, &mut Rng::with_seed(2));
    world.add_obstacle(Obstacle::plane(Vec3::ZERO, Vec3::Y))?;
    let launch = |_| {
        let from =
            [between(rng, -size, size), between(rng, 1.0, height), between(rng, -size, size)];
        (Vec3::from_array(from), heading(rng))
    };
    race_interception(name, &world, &Vec::from_iter((0..2 * count).map(launch)))
}

/// Among hills, boxes and targets.
fn intercept_in_level(name: &'static str) -> Result<Vec<Row>> {
    let (level, rng) = (Level::new()?, &mut Rng::with_seed(2));
    let launches = Zone::Air(&level).launches(20_000).into_iter();
    let launches = Vec::from_iter(launches.map(|it| (it.position, heading(rng))));
    race_interception(name, &Engine::in_level(&level, Terrain::Heightfield, 0)?.world, &launches)
}

/// Each launch is a place and a direction. They are of flak and of rockets in turn.
fn race_interception(
    name: &'static str,
    empty: &World,
    launches: &[(Vec3, Vec3)],
) -> Result<Vec<Row>> {
    let sky = |intercepts: u32| {
        let mut world = empty.clone();
        let flak: KindId = world.add_kind(Kind::new().intercepts(intercepts))?;
        let rocket = world.add_kind(Kind::new().radius(0.3).layers(2))?;
        let kinds = [(flak, 300.0), (rocket, 50.0)].into_iter().cycle();
        for ((kind, speed), &(from, direction)) in kinds.zip(launches) {
            world.fire(Shot::new(kind, from, direction * speed))?;
        }
        Ok::<_, Error>(world)
    };
    let (ours, plain, mut downed, mut none) = (sky(2)?, sky(0)?, 0, 0);
    let times = race(
        5,
        [&mut || sample(&ours, 10, EventType::Intercept, &mut downed), &mut || {
            sample(&plain, 10, EventType::Intercept, &mut none)
        }],
    )?;
    if downed == 0 || none > 0 {
        return Err(Error::Disagreement(format!("{downed} and {none} shots are shot down")));
    }
    Ok(vec![Row::time(name, times, "tick", "ourselves, not intercepting")])
}

#[cfg(test)]
mod tests {
    use parry3d::math::{Pose, Vector};
    use parry3d::query::{ShapeCastOptions, cast_shapes};
    use parry3d::shape::{Ball, ConvexPolyhedron};
    use quarrel::{Cast, Hull};

    use super::*;

    #[test]
    fn sweeps_of_a_hull_agree_with_parry() -> Result<()> {
        let (rng, mut hits) = (&mut Rng::with_seed(3), 0);
        let mut point = |size: f32| [(); 3].map(|()| between(rng, -size, size));
        for _ in 0..40 {
            let points = [(); 20].map(|()| point(2.0));
            let mut world = World::new(WorldDef::default())?;
            world.add_obstacle(Obstacle::convex(Hull::new(points)?))?;
            let theirs =
                ConvexPolyhedron::from_convex_hull(&points.map(Vector::from_array)).unwrap();
            for radius in [0.05, 0.3, 1.0] {
                let (from, to) = (
                    Vector::from_array(point(1.0)).normalize() * 8.0,
                    Vector::from_array(point(2.5)),
                );
                let cast = Cast::new(from.to_array(), to.to_array()).radius(radius.into());
                let (ball, options) =
                    (Ball::new(radius), ShapeCastOptions::with_max_time_of_impact(1.0));
                let start = Pose::from_translation(from);
                let expected = cast_shapes(
                    &start,
                    to - from,
                    &ball,
                    &Pose::IDENTITY,
                    Vector::ZERO,
                    &theirs,
                    options,
                );
                let expected = expected.unwrap().map_or(2.0, |hit| f64::from(hit.time_of_impact));
                let found = world.cast(cast)?.map_or(2.0, |hit| hit.fraction);
                assert!((found - expected).abs() < 2e-3, "{found} and {expected} for {cast:?}");
                hits += u32::from(found <= 1.0);
            }
        }
        assert!(hits > 50, "{hits}");
        Ok(())
    }
}
