//! What ends a stage.

use std::f64::consts::PI;

use super::stage::{LONGEST_STAGE, Stage};
use crate::codec::stored;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Declared;

/// What ends a [`Stage`], at the end of the tick in which it comes true.
///
/// Distances and angles are to the goal, or in a [maneuver](crate::Maneuver) to the lead point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Until {
    /// So many seconds of the stage have passed. A stage of 0 seconds takes no time.
    Time(f64),
    /// It comes within so many metres.
    Nearer(f64),
    /// It is more than so many metres away.
    Farther(f64),
    /// Its speed is below so many metres a second.
    Slower(f64),
    /// Its speed is above so many metres a second.
    Faster(f64),
    /// It heads within so many radians of the goal; in a maneuver, its nose is that near to where
    /// the maneuver wants it.
    Aligned(f64),
    /// Its [arrive](crate::Arrive) has arrived.
    Arrived,
    /// The game sends [`Command::Launch`](crate::Command::Launch).
    Launch,
}

stored! {
    enum Until {
        0 Time(value), 1 Nearer(value), 2 Farther(value), 3 Slower(value), 4 Faster(value),
        5 Aligned(value), 6 Arrived, 7 Launch,
    }
}

options! {
    /// A stage's [`Until`]s as one table, for scenes and bindings.
    #[derive(Clone, Copy, Debug)]
    pub struct Endings {
        /// So long of the stage has passed.
        time: Option<f64>, in "s" => within(0.0, LONGEST_STAGE);
        /// It comes this near to the goal, or in a maneuver to the lead point.
        nearer: Option<f64>, in "m" => distance();
        /// It is farther away than this.
        farther: Option<f64>, in "m" => distance();
        /// Its speed is below this.
        slower: Option<f64>, in "m/s" => within(0.0, limits::SPEED);
        /// Its speed is above this.
        faster: Option<f64>, in "m/s" => within(0.0, limits::SPEED);
        /// It heads within this angle of the goal.
        aligned: Option<f64>, in "rad" => positive(PI);
        /// Its arrive has arrived.
        arrived: bool;
        /// The game sends the command to launch.
        launch: bool;
    }
    set on Endings[];
}

impl Endings {
    /// The stage, with these endings.
    pub fn of(self, stage: Stage) -> Stage {
        let endings = [
            self.time.map(Until::Time),
            self.nearer.map(Until::Nearer),
            self.farther.map(Until::Farther),
            self.slower.map(Until::Slower),
            self.faster.map(Until::Faster),
            self.aligned.map(Until::Aligned),
            self.arrived.then_some(Until::Arrived),
            self.launch.then_some(Until::Launch),
        ];
        endings.into_iter().flatten().fold(stage, Stage::until)
    }
}

impl Until {
    pub(crate) fn check(self) -> Result<()> {
        let none = Endings::blank();
        let alone = match self {
            Self::Time(it) => none.time(it),
            Self::Nearer(it) => none.nearer(it),
            Self::Farther(it) => none.farther(it),
            Self::Slower(it) => none.slower(it),
            Self::Faster(it) => none.faster(it),
            Self::Aligned(it) => none.aligned(it),
            Self::Arrived | Self::Launch => none,
        };
        alone.check_ranges().map_err(|error| Error::invalid("until", error.cause()))
    }
}
