//! What one shot that steers is given: its goal, and a rocket's station.

use quarrel::{Goal, Station, TargetId};

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::status::*;
use crate::values::*;

/// One of `QUARREL_GOAL_*`.
pub type QuarrelGoalType = u32;
/// The shot has no goal.
pub const QUARREL_GOAL_NONE: QuarrelGoalType = 0;
/// The centre of `target`.
pub const QUARREL_GOAL_TARGET: QuarrelGoalType = 1;
/// A point that is at `position` when the next tick starts, and keeps its `velocity`.
pub const QUARREL_GOAL_POINT: QuarrelGoalType = 2;

/// What a shot steers for.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct QuarrelGoal {
    /// Which of the other fields count.
    pub goal_type: QuarrelGoalType,
    /// Not used.
    pub reserved: u32,
    /// A target.
    pub target: QuarrelColliderId,
    /// Metres.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
}

impl QuarrelGoal {
    pub(crate) fn build(self) -> Outcome<Option<Goal>> {
        only_with!(self: Self, {
            target if self.goal_type == QUARREL_GOAL_TARGET => "a `goal_type` of target";
            position, velocity if self.goal_type == QUARREL_GOAL_POINT => "a `goal_type` of point";
        });
        match self.goal_type {
            QUARREL_GOAL_NONE => Ok(None),
            QUARREL_GOAL_TARGET => Ok(Some(TargetId::from_c("goal", self.target)?.into())),
            QUARREL_GOAL_POINT => Ok(Some(Goal::moving(self.position.get(), self.velocity.get()))),
            other => Err(no_such_choice("goal_type", other, QUARREL_GOAL_POINT)),
        }
    }
}

impl From<Option<Goal>> for QuarrelGoal {
    fn from(goal: Option<Goal>) -> Self {
        let none = Self::default();
        match goal {
            Some(Goal::Target(target)) => {
                Self { goal_type: QUARREL_GOAL_TARGET, target: target.to_c(), ..none }
            }
            Some(Goal::Point { position, velocity, .. }) => {
                let (position, velocity) = (position.export(), velocity.export());
                Self { goal_type: QUARREL_GOAL_POINT, position, velocity, ..none }
            }
            _ => none,
        }
    }
}

impl Export<QuarrelStation> for Station {
    fn export(&self) -> QuarrelStation {
        let [boost_time, wait_time, kp, kd, burst_distance] =
            self.settings().map(|it| it.map(f64::from).export());
        QuarrelStation { boost_time, wait_time, kp, kd, burst_distance }
    }
}
