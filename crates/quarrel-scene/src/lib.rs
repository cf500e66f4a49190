//! Scene files for the Quarrel engine: TOML in, a world and a report out.
//!
//! A [`Scene`] is a checked file. A [`Run`] plays it, a tick at a time or to its end. A
//! [`Level`] is a glTF or OBJ file, for a world of the game's own.
//!
//! ```
//! use quarrel_scene::{Run, Scene};
//!
//! let text = r#"
//!     [world]
//!     gravity = [0, -10]
//!     [kind.stone]
//!     [[shot]]
//!     name = "throw"
//!     kind = "stone"
//!     position = [0, 0]
//!     velocity = [10, 20]
//! "#;
//! let mut run = Run::new(Scene::parse("throw.toml", text)?);
//! run.finish();
//! let flight = run.shot("throw").unwrap().flight.unwrap();
//! assert!((flight.apex() - 20.0).abs() < 1e-3);
//! # Ok::<(), quarrel_scene::Problem>(())
//! ```

mod action;
mod aiming;
mod assets;
mod built_in;
mod encoding;
mod fingerprint;
mod fit;
mod level;
pub mod limits;
mod look;
mod plan;
mod player;
mod problem;
mod read;
mod run;
mod scene;
mod soccer;
mod tank;
mod text;
mod transform;

#[cfg(target_os = "unknown")]
#[doc(hidden)]
pub use assets::mount;
pub use built_in::BuiltIn;
pub use fit::{Fit, FitRow, RangeTable, TableFormat};
pub use level::{Level, LevelDef, Piece};
pub use problem::Problem;
pub use run::{
    AimedShot, GivenCommand, NamedEvent, NamedShot, Phase, PredictedShot, Run, RunCheck,
    TakenAction, Tally,
};
pub use scene::Scene;
pub use soccer::{MatchView, Play, PlayerRole, PlayerView, ScoredGoal, TeamView};

// What is hidden, here and on `Scene` and `Run`, serves the command and the viewer, and may change.
#[doc(hidden)]
pub use {
    look::{Backdrop, CameraDef, Look, Model, Subject},
    player::Input,
    tank::Tank,
    text::Printable,
};
