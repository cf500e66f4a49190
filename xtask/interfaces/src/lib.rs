//! The jobs of a game's frame. Each other driver makes the same calls in its own language.

use std::error::Error;

use quarrel::glam::DVec3;
use quarrel::{Aim, Cast, Search, Shot, Snapshot, Target, World};
use quarrel_scene::{Run, Scene};

/// Anything that stops a driver.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Gives a figure from its results, which all drivers must agree on.
pub type Frame = Box<dyn FnMut(&mut World) -> quarrel::Result<f64>>;

/// How many targets the searches are among.
const CROWD: usize = 3000;

/// Spread over the hills, and above them.
pub fn place(index: usize) -> DVec3 {
    let along = |step, period| (index * step % period) as f64 / 10.0 - 150.0;
    DVec3::new(along(37, 3001), 15.0, along(91, 2999))
}

/// Level, and up to 30 m/s.
pub fn launch(index: usize) -> DVec3 {
    DVec3::new((index % 41) as f64 - 20.0, 0.0, (index % 43) as f64 - 21.5)
}

/// On one thread.
pub fn arena() -> Outcome<World> {
    let scene = Scene::parse("arena.toml", include_str!("../arena.toml"))?;
    let mut world = Run::new(scene).world().clone();
    world.set_threads(1);
    Ok(world)
}

/// Readies a world for frames of a job with `count` items.
pub fn prepare(world: &mut World, job: &str, count: usize) -> Outcome<Frame> {
    let (places, launches): (Vec<_>, Vec<_>) = (0..count).map(|it| (place(it), launch(it))).unzip();
    let like = |name| world.find_kind(name).map(|kind| Shot::new(kind, DVec3::ZERO, DVec3::ZERO));
    let (mote, spark, ball) = (like("mote")?, like("spark")?, world.find_kind("ball")?);
    let targets = |count| (0..count).map(|it| Target::sphere(place(it), 0.4)).collect::<Vec<_>>();
    if matches!(job, "draw" | "save") {
        world.fire_like(mote, &places, &launches, &[]).map(drop)?;
    }
    Ok(match job {
        "draw" => {
            let (kind, mut drawn) = (world.find_kind("mote")?, Vec::new());
            Box::new(move |world| {
                world.step();
                drawn.clear();
                drawn.extend(world.instances(kind, 0.5)?);
                Ok(drawn[count - 1].position.x.into())
            })
        }
        "fire" => Box::new(move |world| {
            world.fire_like(spark, &places, &launches, &[]).map(drop)?;
            Ok(step_and_read(world))
        }),
        "fire-single" => Box::new(move |world| {
            for (&place, &launch) in places.iter().zip(&launches) {
                world.fire(spark.position(place).velocity(launch))?;
            }
            Ok(step_and_read(world))
        }),
        "move" => {
            let ids = world.add_targets(&targets(count))?;
            let mut ends = [places.iter().map(|it| it + DVec3::X / 16.0).collect(), places];
            Box::new(move |world| {
                world.move_all(&ids, &ends[0])?;
                ends.swap(0, 1);
                world.step();
                Ok(world.collider(ids[0])?.position.x)
            })
        }
        "cast" => {
            let cast = |it| Cast::new(place(it), (place(it) + launch(it)).with_y(-1.0));
            let (casts, mut hits) = ((0..count).map(cast).collect::<Vec<_>>(), Vec::new());
            Box::new(move |world| {
                world.cast_all(&casts, &mut hits)?;
                Ok(hits[count - 1].map_or(0.0, |it| it.distance))
            })
        }
        "search" => {
            world.add_targets(&targets(CROWD))?;
            let search = |it| Search::new(place(it) + launch(it)).count(1);
            let (searches, mut found) = ((0..count).map(search).collect::<Vec<_>>(), Vec::new());
            Box::new(move |world| {
                world.search_all(&searches, &mut found)?;
                Ok(found[count - 1].distance)
            })
        }
        "aim" => {
            let aim = |it| Aim::new(ball, place(it), place(it) + launch(it)).speed(40.0);
            let aims: Vec<_> =
                (0..count).map(|it| aim(it).low_only(true).check_obstacles(false)).collect();
            Box::new(move |world| {
                Ok(world.aim_all(&aims)?[count - 1].low().map_or(0.0, |it| it.time()))
            })
        }
        "predict" => Box::new(move |world| {
            (0..count).try_fold(0.0, |sum, it| {
                let path = world.predict(&Shot::new(ball, places[it], launches[it]), 3.0)?;
                Ok(sum + path.points().len() as f64)
            })
        }),
        "save" => Box::new(|world| {
            let bytes = world.snapshot().to_bytes();
            world.restore(&Snapshot::from_bytes(&bytes)?);
            Ok(bytes.len() as f64)
        }),
        _ => return Err(format!("there is no job {job:?}").into()),
    })
}

fn step_and_read(world: &mut World) -> f64 {
    world.step();
    world.events().iter().map(|event| event.position().x).sum()
}

/// The same frames as WebAssembly, with no binding between them and the engine.
#[cfg(target_arch = "wasm32")]

mod bare {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Job(quarrel::World, super::Frame);

    #[wasm_bindgen]
    impl Job {
        #[wasm_bindgen(constructor)]
        pub fn new(job: &str, count: usize) -> Result<Job, String> {
            let mut world = super::arena().map_err(|it| it.to_string())?;
            let frame = super::prepare(&mut world, job, count).map_err(|it| it.to_string())?;
            Ok(Self(world, frame))
        }

        pub fn frame(&mut self) -> Result<f64, JsError> {
            Ok(self.1(&mut self.0)?)
        }
    }
}
