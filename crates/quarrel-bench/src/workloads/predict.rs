//! A bouncing ball's preview, against stepping a second Rapier world.

use std::hint::black_box;

use fastrand::Rng;
use quarrel::glam::Vec3;
use quarrel::{Bounce, Hills, Kind, Mesh, Obstacle, Prediction, Shot, World, WorldDef};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use super::Workload;
use crate::level::triangulated;
use crate::population::{DT, GRAVITY, between, heading};
use crate::timing::{race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::new("predict", measure)];

const TICKS: usize = 360;
const THROWS: usize = 200;
/// Metres.
const WIDTH: f32 = 200.0;
const RADIUS: f32 = 0.11;
const RESTITUTION: f32 = 0.7;
const FRICTION: f32 = 0.3;
/// Metres. With one solver iteration, Rapier falls 8 cm further in each second.
const TOLERANCE: f32 = 0.25;

#[derive(Clone, Copy)]
struct Throw {
    from: Vec3,
    velocity: Vec3,
}

/// Built once, with the level and one ball, as a game would keep it.
struct SecondWorld {
    world: PhysicsWorld,
    ball: RigidBodyHandle,
}

impl SecondWorld {
    fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let mut world = PhysicsWorld { gravity: GRAVITY, ..PhysicsWorld::default() };
        world.integration_parameters.dt = DT;
        // The fastest setting, which is enough for one ball.
        world.integration_parameters.num_solver_iterations = 1;
        let level = ColliderBuilder::trimesh(vertices, triangles);
        let level = level.map_err(|error| Error::Setup(error.to_string()))?;
        world.insert_collider(level.restitution(RESTITUTION).friction(FRICTION), None);
        let shape = ColliderBuilder::ball(RADIUS).restitution(RESTITUTION).friction(FRICTION);
        let ball = world.insert(RigidBodyBuilder::dynamic().ccd_enabled(true), shape).0;
        Ok(Self { world, ball })
    }

    fn predict(&mut self, throw: Throw) -> Vec<Vec3> {
        let ball = &mut self.world.bodies[self.ball];
        ball.set_translation(throw.from, true);
        ball.set_linvel(throw.velocity, true);
        ball.set_angvel(Vec3::ZERO, true);
        let step = |_| {
            self.world.step();
            self.world.bodies[self.ball].translation()
        };
        (0..TICKS).map(step).collect()
    }
}

fn measure(name: &'static str) -> Result<Vec<Row>> {
    // 8,192 triangles.
    let hills = Hills::new([WIDTH.into(); 2]).samples([65, 65]).seed(1).build()?;
    let ground = |at: Vec3| hills.height_at(at.x.into(), at.z.into()).map(|it| it as f32);
    let (vertices, triangles) = triangulated(&hills, WIDTH);
    let mut world = World::new(WorldDef::default().gravity(GRAVITY))?;
    world.set_threads(1);
    world.add_obstacle(Obstacle::mesh(Mesh::new(vertices.clone(), triangles.clone())?))?;
    let bounce = Bounce::new(RESTITUTION.into()).friction(FRICTION.into()).ball(true);
    let ball = world.add_kind(Kind::new().radius(RADIUS.into()).bounce(bounce))?;
    let mut second = SecondWorld::new(vertices, triangles)?;

    let rng = &mut Rng::with_seed(5);
    let throws = [(); THROWS].map(|()| {
        let foot = heading(rng) * between(rng, 0.0, 20.0);
        let velocity = (heading(rng) * between(rng, 4.0, 10.0)).with_y(between(rng, 3.0, 8.0));
        Throw { from: foot.with_y(ground(foot).unwrap_or(0.0) + 2.0), velocity }
    });
    let predict = |throw: Throw| {
        world.predict(&Shot::new(ball, throw.from, throw.velocity), TICKS as f64 / 60.0)
    };
    for throw in throws {
        check(&predict(throw)?, &second.predict(throw), ground)?;
    }

    let ours =
        &mut || time(|| throws.iter().try_for_each(|&it| Ok(black_box(predict(it)).map(drop)?)));
    let theirs = &mut || {
        time(|| {
            black_box(throws.map(|throw| second.predict(throw)));
            Ok(())
        })
    };
    let times = race(9, [ours, theirs])?.map(|nanoseconds| nanoseconds / THROWS as f64);
    Ok(vec![Row::time(name, times, "preview", "stepping a second Rapier world")])
}

/// Bounces on hills magnify any difference, so the paths are compared up to the first. After it,
/// both balls must stay on the level for all the ticks.
fn check(ours: &Prediction, theirs: &[Vec3], ground: impl Fn(Vec3) -> Option<f32>) -> Result<()> {
    let landing = ours.first_hit().map_or(0, |hit| hit.tick() as usize);
    let agrees = |(ours, theirs): (&quarrel::glam::DVec3, &Vec3)| {
        ours.as_vec3().distance(*theirs) < TOLERANCE
    };
    let is_on_level = |at: Vec3| ground(at).is_some_and(|height| at.y > height - RADIUS);
    if landing > 0
        && !ours.has_ended()
        && ours.points()[1..=landing].iter().zip(theirs).all(agrees)
        && [ours.end().position.as_vec3(), theirs[TICKS - 1]].into_iter().all(is_on_level)
    {
        return Ok(());
    }
    Err(Error::Disagreement(format!("the balls thrown from {} part ways", ours.points()[0])))
}
