//! The calls that change a world, as data.

use crate::codec::{stored, stored_as};
use crate::math::Vector;
use crate::{
    ColliderId, Command, Emitter, EmitterId, EventType, GameHit, Goal, Kind, KindId, Obstacle,
    ObstacleId, Pattern, Pose, Region, Result, Shot, ShotChange, ShotId, Snapshot, Station, Target,
    Waypoints, World, check,
};

/// Declares each call once: its stored number, its arguments, and how it is made.
macro_rules! calls {
    ($world:ident; $($number:literal $name:ident($($argument:ident: $type:ty),*) => $make:expr,)*) => {
        #[derive(Debug)]
        pub(in crate::world) enum Call {
            $($name($($type),*),)*
        }

        stored! { enum Call { $($number $name($($argument),*)),* } }

        impl Call {
            /// A refusal is of no interest: the recorded call was refused too, or the hash will tell.
            pub(super) fn make(self, $world: &mut World) {
                match self {
                    $(Self::$name($($argument),*) => _ = $make,)*
                }
            }
        }
    };
}

calls! {
    world;
    0 Ticks(ticks: u64) => world.step_and_wait(ticks),
    1 GameTick(replies: Vec<Vec<GameHit>>) => step_with(world, &replies),
    2 Carry(ticks: f64) => check::carry(ticks).map(|()| world.carry(ticks)),
    3 Restore(snapshot: Box<Snapshot>) => world.restore(&snapshot),
    4 AddKind(kind: Box<Kind>) => world.add_kind(*kind),
    5 SetTimeScale(kind: KindId, scale: f64) => world.set_time_scale(kind, scale),
    6 SetWind(wind: Vector) => world.set_wind(wind.to_array()),
    7 Fire(shot: Shot) => world.fire(shot),
    8 ChangeShot(shot: ShotId, change: ShotChange) => world.change_shot(shot, change),
    9 WakeShotsOn(collider: u64) => world.wake_shots_on(collider),
    10 RemoveShot(shot: ShotId) => world.remove_shot(shot),
    11 EndShotsIn(region: Region) => world.end_shots_in(&region),
    12 ChangeShotsIn(region: Region, change: ShotChange) => world.change_shots_in(&region, change),
    13 ReflectShotsIn(region: Region, change: ShotChange) => world.reflect_shots_in(&region, change),
    14 AddTarget(target: Target) => world.add_target(target),
    15 AddObstacle(obstacle: Obstacle) => world.add_obstacle(obstacle),
    16 RemoveCollider(id: ColliderId) => world.remove_collider(id),
    17 Place(id: ColliderId, pose: Pose) => world.place(id, pose),
    18 MoveTo(id: ColliderId, position: Vector) => world.move_to(id, position.to_array()),
    19 Follow(id: ColliderId, waypoints: Waypoints) => world.follow(id, &waypoints),
    20 SetTile(id: ObstacleId, tile: [usize; 2], is_solid: bool) => world.set_tile(id, tile, is_solid),
    21 SetLayers(id: ColliderId, layers: u32) => world.set_layers(id, layers),
    22 AddEmitter(emitter: Emitter) => world.add_emitter(emitter),
    23 ChangeEmitter(id: EmitterId, emitter: Emitter) => world.change_emitter(id, emitter),
    24 RemoveEmitter(id: EmitterId) => world.remove_emitter(id),
    25 AddRelease(kind: KindId, on: EventType, pattern: Pattern) => world.add_release(kind, on, pattern),
    26 SetGoal(shot: ShotId, goal: Goal) => world.set_goal(shot, goal),
    27 ClearGoal(shot: ShotId) => world.clear_goal(shot),
    28 Command(shot: ShotId, command: Command) => world.command(shot, command),
    29 SetStation(shot: ShotId, station: Station) => world.set_station(shot, station),
    30 FireLate(shot: Shot, ticks: u64) => world.fire_late(shot, ticks),
    31 ImportShot(bytes: Vec<u8>, ticks: u64) => world.import_shot(&bytes, ticks),
}

stored_as! {
    impl Snapshot: |it| it.0, Self;
    impl Target: |it| it.0, Self;
    impl Obstacle: |it| it.0, Self;
}

fn step_with(world: &mut World, replies: &[Vec<GameHit>]) -> Result<()> {
    let mut step = world.begin_step();
    replies.iter().try_for_each(|hits| step.reply(hits))
}
