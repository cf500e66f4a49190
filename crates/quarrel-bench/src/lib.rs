//! Times Quarrel beside the code that a game would otherwise use.
//!
//! This crate serves the `quarrel` command. Its Rust API promises nothing, and may change in any
//! release.
//!
//! Each [`Workload`] first checks that both sides give the same answers, then times them in turns.
//! `docs/performance.md` describes the method.
//!
//! ```
//! let chosen = quarrel_bench::select(&["level-ground"])?;
//! assert_eq!(chosen[0].name(), "level-ground");
//! # Ok::<(), quarrel_bench::Error>(())
//! ```

mod agreement;
mod crowd;
mod error;
mod fight;
mod horde;
mod level;
mod maps;
mod population;
mod report;
mod sides;
mod timing;
mod workloads;

pub use error::{Error, Result};
pub use report::{Report, Row};
pub use workloads::{Workload, select, select_in_level};
