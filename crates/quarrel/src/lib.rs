//! One motion model for everything that flies in a game: bullets, shells, arrows and balls.
//!
//! A [`World`] holds [`Kind`]s of shot, the [`Shot`]s in flight, and the [`Target`]s and
//! [`Obstacle`]s that they touch. It advances in fixed ticks, and reports what happened as
//! [`Event`]s. The same calls give the same bits on every CPU and at every thread count.
//!
//! ```
//! use quarrel::{EventType, Kind, Shot, Target, World, WorldDef};
//!
//! let mut world = World::new(WorldDef::default())?;
//! let arrow = world.add_kind(Kind::new().radius(0.02).mass(0.03).drag_coefficient(0.4))?;
//! let straw = world.add_target(Target::sphere([20.0, 1.0, 0.0], 0.6))?;
//! world.fire(Shot::new(arrow, [0.0, 1.5, 0.0], [60.0, 0.0, 0.0]))?;
//!
//! world.step_ticks(60)?;
//! let hit = &world.events()[0];
//! assert_eq!((hit.event_type(), hit.target()), (EventType::Hit, Some(straw)));
//! # Ok::<(), quarrel::Error>(())
//! ```
//!
//! Units are metres, seconds, kilograms and radians, and axes are right-handed. Wherever a vector
//! is asked for, a 2D one will do: see [`IntoVector`].

#[doc(hidden)]
#[macro_use]
pub mod options;

mod aim;
mod check;
mod codec;
mod colliders;
mod contact;
mod defs;
#[cfg(test)]
#[allow(dead_code, unreachable_pub, reason = "quarrel-cross exports it")]
mod dice;
mod emit;
mod error;
mod fields;
mod flight;
pub mod formulas;
mod geometry;
pub mod limits;
mod math;
mod predict;
mod replay;
mod script;
mod shots;
mod sim;
mod steer;
mod tolerances;
mod world;

pub use glam;

pub use aim::{Aim, Interception, Mark, Runner, Solution, Solutions};
#[doc(hidden)]
pub use colliders::SureMoves;
pub use defs::{
    Arrive, Bounce, Cast, CastHit, Caught, Chain, ColliderId, Command, Counters, DebugLine,
    DragTable, Emitter, EmitterId, Event, EventType, Field, FieldId, Found, GameHit, Goal, Homing,
    Kind, KindId, LiftTable, LineSort, Lost, Maneuver, Material, Obstacle, ObstacleId, Orbit,
    Pattern, Pose, Region, Repeat, Response, Rocket, Role, ScriptId, Search, Shot, ShotChange,
    ShotId, ShotShape, ShotState, SparesOwner, Stage, Station, Steer, Stepper, Target, TargetId,
    Until, Waypoints, WorldDef, damping_from_factor,
};
#[doc(hidden)]
pub use defs::{Datum, Endings, Labels};
pub use error::{Error, ErrorKind, Result};
pub use flight::FlightReport;
pub use geometry::{Diagonal, Heightfield, Hills, Hull, Mesh, Polygon, Shape, Tiles};
pub use math::{IntoRotation, IntoVector, Simd};
pub use options::Curve;
pub use predict::{Forecast, Moment, Prediction};
pub use replay::{Divergence, Inputs, Recording, SIMULATION_VERSION, Snapshot};
pub use sim::Segment;
pub use world::{ColliderState, Fired, Instance, Positions, Replay, RollbackCheck, Step, World};
