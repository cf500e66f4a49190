//! The calls that change a world, as data.

use std::sync::Arc;

use super::snapshot::Snapshot;
use crate::codec::stored;
use crate::defs::{
    ColliderId, Command, Emitter, EmitterId, EventType, Field, FieldId, GameHit, Goal, Kind,
    KindId, Labels, Material, Obstacle, ObstacleId, Pattern, Pose, Region, Shot, ShotChange,
    ShotId, Station, Target, TargetId, Waypoints,
};
use crate::math::Vector;

/// Declares each call with its stored number and its arguments.
macro_rules! calls {
    ($($number:literal $name:ident($($argument:ident: $type:ty),*),)*) => {
        #[derive(Debug)]
        pub(crate) enum Call {
            $($name($($type),*),)*
        }

        stored! { enum Call { $($number $name($($argument),*)),* } }
    };
}

calls! {
    0 Ticks(ticks: u64),
    1 GameTick(replies: Vec<Vec<GameHit>>),
    2 Carry(ticks: f64),
    3 Restore(snapshot: Box<Snapshot>),
    4 AddKind(kind: Box<Kind>),
    5 SetTimeScale(kind: KindId, scale: f64),
    6 SetWind(wind: Vector),
    7 Fire(shot: Shot),
    8 ChangeShot(shot: ShotId, change: ShotChange),
    9 WakeShotsOn(collider: u64),
    10 RemoveShot(shot: ShotId),
    11 EndShotsIn(region: Region),
    12 ChangeShotsIn(region: Region, change: ShotChange),
    13 ReflectShotsIn(region: Region, change: ShotChange),
    14 AddTarget(target: Target),
    15 AddObstacle(obstacle: Obstacle),
    16 RemoveCollider(id: ColliderId),
    17 Place(id: ColliderId, pose: Pose),
    18 MoveTo(id: ColliderId, position: Vector),
    19 Follow(id: ColliderId, waypoints: Waypoints),
    20 SetTile(id: ObstacleId, tile: [usize; 2], is_solid: bool),
    21 SetLayers(id: ColliderId, layers: u32),
    22 AddEmitter(emitter: Emitter),
    23 ChangeEmitter(id: EmitterId, emitter: Emitter),
    24 RemoveEmitter(id: EmitterId),
    25 AddRelease(kind: KindId, on: EventType, pattern: Pattern),
    26 SetGoal(shot: ShotId, goal: Goal),
    27 ClearGoal(shot: ShotId),
    28 Command(shot: ShotId, command: Command),
    29 SetStation(shot: ShotId, station: Station),
    30 FireLate(shot: Shot, ticks: u64),
    31 ImportShot(bytes: Vec<u8>, ticks: u64),
    32 SetMaterials(id: ObstacleId, materials: Vec<Material>),
    33 Frame(seconds: f64),
    34 MoveAndTurn(id: ColliderId, position: Vector, rotation: [f64; 4]),
    35 Resize(id: TargetId, radius: f64, length: f64),
    36 SetAbsorbs(id: ColliderId, hits: Option<u32>),
    37 ChangeKind(id: KindId, kind: Box<Kind>),
    38 RemoveKind(id: KindId),
    39 RemoveReleases(id: KindId),
    40 SetGravity(gravity: Vector),
    41 SetLabels(labels: Arc<Labels>),
    42 FirePatternLate(shot: Shot, pattern: Pattern, ticks: u64),
    43 AddScript(text: String),
    44 AddField(field: Box<Field>),
    45 ChangeField(id: FieldId, field: Box<Field>),
    46 RemoveField(id: FieldId),
}
