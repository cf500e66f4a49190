//! Why a benchmark gave no figure.

/// The result of choosing or running workloads.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a benchmark gave no figure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No workload goes by this name.
    #[error("no workload matches {name:?}; there are {known}")]
    UnknownWorkload {
        /// What was asked for.
        name: String,
        /// The names that there are.
        known: String,
    },
    /// The workload's baseline is not in this build.
    #[error("{0:?} needs a peer: build `quarrel-cli` with `--features peers`")]
    NeedsPeers(String),
    /// A level was given for a workload that brings its own.
    #[error("{name:?} cannot run in another level; those that can are {able}")]
    TakesNoLevel {
        /// What was asked for.
        name: String,
        /// The names of the workloads that take a level.
        able: String,
    },
    /// The level's file cannot be read, or no fight can take place in it.
    #[error("{0}")]
    Level(String),
    /// The level has nowhere to fire from.
    #[error(
        "the level has no floors to fire from: y must be up, and a floor's corners must run \
         anticlockwise when seen from above"
    )]
    NoFloors,
    /// The two sides did not do the same work, so their times cannot be compared.
    #[error("the two sides did not do the same work: {0}")]
    Disagreement(String),
    /// A workload could not be set up on this machine.
    #[error("cannot set up the workload: {0}")]
    Setup(String),
    /// The engine refused a call.
    #[error(transparent)]
    Engine(#[from] quarrel::Error),
}

impl Error {
    /// Whether the fault is in the names or the level that were asked for.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::UnknownWorkload { .. }
                | Self::NeedsPeers(_)
                | Self::TakesNoLevel { .. }
                | Self::Level(_)
        )
    }
}
