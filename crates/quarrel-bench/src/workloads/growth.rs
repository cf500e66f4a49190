//! Calls whose cost must be that of their neighbourhood: each in a world ten times as large and as dense,
//! against three times its cost in the small one.

use std::hint::black_box;

use fastrand::Rng;
use quarrel::glam::{DVec2, dvec2};
use quarrel::{
    Emitter, Homing, Kind, Obstacle, ObstacleId, Pattern, Region, Response, Search, Shot, Target,
    TargetId, Tiles, World, WorldDef,
};

use super::Workload;
use crate::timing::{mean_time, race, time};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::new("growth", measure)];

const BUDGET: f64 = 3.0;
/// Things in the small world.
const SMALL: usize = 10_000;
/// A frame makes one call for so many things.
const THINGS_PER_CALL: usize = 20;
const TICKS: u32 = 200;

/// Takes a sample in a field that has been filled, and returns the nanoseconds of a call.
type Sampler = Box<dyn FnMut(&mut Field) -> Result<f64>>;
type Job = fn(&mut Field) -> Result<Sampler>;

const JOBS: [(&str, Job); 12] = [
    ("nearest", nearest),
    ("within", within),
    ("shots-in", shots_in),
    ("tag", tag),
    ("emitter", emitter),
    ("goal", goal),
    ("far-tile", far_tile),
    ("far-obstacle", far_obstacle),
    ("long-move", long_move),
    ("digging", digging),
    ("hash", hash),
    ("sensors", sensors),
];

/// A square in 2D, with four square metres for each thing.
struct Field {
    world: World,
    count: usize,
    rng: Rng,
}

impl Field {
    fn new(count: usize) -> Result<Self> {
        let def = WorldDef::default().dimensions(2).gravity([0.0, 0.0]).history_ticks(60);
        let mut world = World::new(def)?;
        world.set_threads(1);
        Ok(Self { world, count, rng: Rng::with_seed(5) })
    }

    fn side(&self) -> usize {
        (4 * self.count).isqrt()
    }

    fn anywhere(&mut self) -> DVec2 {
        dvec2(self.rng.f64(), self.rng.f64()) * self.side() as f64
    }

    fn fill<T>(
        &mut self,
        add: impl Fn(&mut World, DVec2, usize) -> quarrel::Result<T>,
    ) -> Result<Vec<T>> {
        self.scatter(self.count, add)
    }

    fn scatter<T>(
        &mut self,
        count: usize,
        add: impl Fn(&mut World, DVec2, usize) -> quarrel::Result<T>,
    ) -> Result<Vec<T>> {
        let one = |index| {
            let place = self.anywhere();
            Ok(add(&mut self.world, place, index)?)
        };
        (0..count).map(one).collect()
    }

    fn targets(&mut self, count: usize) -> Result<Vec<TargetId>> {
        self.scatter(count, |world, place, _| world.add_target(Target::sphere(place, 0.4)))
    }

    fn obstacles(&mut self) -> Result<Vec<ObstacleId>> {
        self.fill(|world, place, _| world.add_obstacle(Obstacle::sphere(place, 0.4)))
    }

    /// Slow ones, with tags that count from 1.
    fn shots(&mut self) -> Result<()> {
        let kind = self.world.add_kind(Kind::new())?;
        let shot = |place, index| Shot::new(kind, place, [0.1, 0.0]).tag(1 + index as u64);
        self.fill(|world, place, index| world.fire(shot(place, index))).map(drop)
    }

    /// Walls of tiles a metre apart, that cover it and a margin of 32 m beyond.
    fn tiles(&mut self) -> Result<ObstacleId> {
        let tiles = Tiles::new([self.side() + 32; 2], 1.0, |[column, _]| column % 2 == 1)?;
        Ok(self.world.add_obstacle(Obstacle::tiles(tiles))?)
    }

    /// Arrows that are stuck in those.
    fn arrows(&mut self) -> Result<ObstacleId> {
        let tiles = self.tiles()?;
        let kind = self.world.add_kind(Kind::new().on_contact(u32::MAX, Response::Stick))?;
        let between_walls = |place: DVec2| place.with_x(2.0 * (place.x / 2.0).floor() + 0.5);
        self.fill(|world, place, _| {
            world.fire(Shot::new(kind, between_walls(place), [60.0, 0.0]))
        })?;
        (0..2).for_each(|_| self.world.step());
        match self.world.counters().resting {
            resting if resting == self.count => Ok(tiles),
            resting => Err(Error::Disagreement(format!("only {resting} arrows are stuck"))),
        }
    }
}

/// After a tick, which is not timed, so many calls at random places as suit the world's size.
fn calls(
    mut call: impl FnMut(&mut World, DVec2) -> quarrel::Result<()> + 'static,
) -> Result<Sampler> {
    Ok(Box::new(move |field| {
        field.world.step();
        mean_time((field.count / THINGS_PER_CALL) as u32, || {
            let place = field.anywhere();
            Ok(call(&mut field.world, place)?)
        })
    }))
}

/// Ticks, each after a change.
fn ticks(mut change: impl FnMut(&mut World) -> quarrel::Result<()> + 'static) -> Result<Sampler> {
    Ok(Box::new(move |Field { world, .. }| {
        mean_time(TICKS, || Ok(change(world).map(|()| world.step())?))
    }))
}

fn nearest(field: &mut Field) -> Result<Sampler> {
    field.targets(field.count)?;
    calls(|world, place| world.nearest(Search::new(place)).map(|it| _ = black_box(it)))
}

fn within(field: &mut Field) -> Result<Sampler> {
    field.obstacles()?;
    field.targets(field.count / 10)?;
    calls(|world, place| world.targets_within(place, 5.0, u32::MAX).map(|it| _ = black_box(it)))
}

fn shots_in(field: &mut Field) -> Result<Sampler> {
    field.shots()?;
    calls(|world, place| world.shots_in(&Region::sphere(place, 2.0)).map(|it| _ = black_box(it)))
}

fn tag(field: &mut Field) -> Result<Sampler> {
    field.shots()?;
    let (mut rng, count) = (field.rng.fork(), field.count as u64);
    calls(move |world, _| Ok(_ = black_box(world.shot_with_tag(rng.u64(1..=count)))))
}

fn emitter(field: &mut Field) -> Result<Sampler> {
    let kind = field.world.add_kind(Kind::new().lifetime(0.01))?;
    let add = move |world: &mut World, place| {
        world.add_emitter(Emitter::new(Pattern::ring(kind, 1), place).rate(0.01))
    };
    let (mut all, mut rng) =
        (field.scatter(field.count / 5, |world, place, _| add(world, place))?, field.rng.fork());
    calls(move |world, place| {
        let index = rng.usize(..all.len());
        world.remove_emitter(all[index])?;
        add(world, place).map(|id| all[index] = id)
    })
}

/// Removing a target that two missiles are after.
fn goal(field: &mut Field) -> Result<Sampler> {
    let kind = field.world.add_kind(Kind::new().hits(0).steer(Homing::new(1.0)))?;
    Ok(Box::new(move |field| {
        let (start, goals) = (field.world.snapshot(), field.targets(field.count / 2)?);
        field.fill(|world, place, index| {
            world.fire(Shot::new(kind, place, [1.0, 0.0]).goal(goals[index / 2]))
        })?;
        field.world.step();
        let mut gone = goals.iter().step_by(THINGS_PER_CALL / 2);
        let calls = gone.len() as f64;
        let all = time(|| Ok(gone.try_for_each(|&goal| field.world.remove_collider(goal))?))?;
        field.world.restore(&start);
        Ok(all / calls)
    }))
}

fn far_tile(field: &mut Field) -> Result<Sampler> {
    let (tiles, far) = (field.arrows()?, field.side() + 30);
    ticks(move |world| world.set_tile(tiles, [far; 2], world.tick() % 2 == 0))
}

fn far_obstacle(field: &mut Field) -> Result<Sampler> {
    field.arrows()?;
    let door = field.world.add_obstacle(Obstacle::sphere([-30.0, -30.0], 1.0))?;
    ticks(move |world| world.move_to(door, [-30.0, -30.0 + world.time().sin()]))
}

/// The ticks of a thousand shots among targets that stand, after one of those has crossed the world.
fn long_move(field: &mut Field) -> Result<Sampler> {
    let (targets, kind) =
        (field.targets(field.count)?, field.world.add_kind(Kind::new().pierce(u32::MAX))?);
    field.scatter(1000, |world, place, _| world.fire(Shot::new(kind, place, [1.0, 0.0])))?;
    let mut later = ticks(|_| Ok(()))?;
    Ok(Box::new(move |field| {
        let place = field.anywhere();
        field.world.move_to(targets[0], place)?;
        field.world.step();
        later(field)
    }))
}

/// An edit and a snapshot in each tick, with a history, and shots that look for the tiles.
fn digging(field: &mut Field) -> Result<Sampler> {
    let (tiles, side, kind) =
        (field.tiles()?, field.side(), field.world.add_kind(Kind::new().lifetime(0.2))?);
    let (mut rng, mut snapshot) = (field.rng.fork(), field.world.snapshot());
    ticks(move |world| {
        world.set_tile(tiles, [rng.usize(..side), rng.usize(..side)], rng.bool())?;
        world.fire(Shot::new(kind, [rng.f64() * side as f64, -2.0], [0.0, 20.0]))?;
        world.snapshot_into(&mut snapshot);
        Ok(())
    })
}

fn hash(field: &mut Field) -> Result<Sampler> {
    field.obstacles()?;
    let player = field.targets(1)?[0];
    ticks(move |world| {
        black_box(world.hash());
        world.move_to(player, [world.time().sin(), 0.0])
    })
}

/// The ticks of shots that have passed ever more sensors, each of which has been removed since.
fn sensors(field: &mut Field) -> Result<Sampler> {
    let (Field { world, count, .. }, sensor) =
        (field, Target::sphere([0.0, 0.0], 1.0).sensor(true));
    let (kind, mut latest) = (world.add_kind(Kind::new())?, world.add_target(sensor.clone())?);
    (0..100).try_for_each(|_| world.fire(Shot::new(kind, [0.0, 0.0], [0.0, 0.0])).map(drop))?;
    let mut renew = move |world: &mut World| {
        world.remove_collider(latest)?;
        world.add_target(sensor.clone()).map(|id| latest = id)
    };
    (0..*count / 5).try_for_each(|_| renew(world).map(|()| world.step()))?;
    ticks(renew)
}

fn measure(name: &'static str) -> Result<Vec<Row>> {
    let row = |(part, job): (&str, Job)| {
        let (mut large, mut small) = (Field::new(10 * SMALL)?, Field::new(SMALL)?);
        let (mut in_large, mut in_small) = (job(&mut large)?, job(&mut small)?);
        let [large, small] = race(5, [&mut || in_large(&mut large), &mut || in_small(&mut small)])?;
        Ok(Row::time(
            format!("{name}-{part}"),
            [large, BUDGET * small],
            "call",
            "3 times ours in a tenth",
        ))
    };
    JOBS.into_iter().map(row).collect()
}
