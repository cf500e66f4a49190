//! What can be read of a live shot.

use quarrel::{FlightReport, ShotState};

use crate::handles::{Id, QuarrelKindId, QuarrelShotId};
use crate::memory::{Growable, growable};
use crate::values::*;

/// A live shot, as of the end of the last tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShotState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: it has come to rest, or is stuck.
    pub is_resting: u32,
    /// What `stuck_in` is.
    pub stuck_in_type: QuarrelColliderType,
    /// Its stage from 0, or `QUARREL_NO_COUNT` if its kind does not steer.
    pub stage: u32,
    /// Its id.
    pub id: QuarrelShotId,
    /// Its kind.
    pub kind: QuarrelKindId,
    /// The game's own number for it.
    pub tag: u64,
    /// What it is stuck in.
    pub stuck_in: u64,
    /// Of its centre.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Radians a second.
    pub spin: QuarrelVec3,
    /// A unit vector. If its kind has no nose, along the velocity, or up.
    pub nose: QuarrelVec3,
    /// Seconds until it expires, or `QUARREL_UNSET`.
    pub lifetime: f64,
}

/// How a shot has flown so far. What has not happened yet is `QUARREL_UNSET`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelFlightReport {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// The muzzle velocity plus the carrier's.
    pub launch_velocity: QuarrelVec3,
    /// Level distance to where it first came back down to muzzle height.
    pub range: f64,
    /// Level distance from the muzzle to where it is, or ended.
    pub distance: f64,
    /// Greatest height above the muzzle; 0 if fired downward.
    pub apex: f64,
    /// Seconds that it has been moving.
    pub flight_time: f64,
    /// At the first hit or bounce.
    pub impact_speed: f64,
    /// How far below level it was heading then.
    pub impact_angle: f64,
    /// Metres to the right of the upright plane that it was fired in, in right-handed axes.
    pub drift: f64,
}

growable!(QuarrelShotState.lifetime, QuarrelFlightReport.drift);

pub(crate) fn stage_number(stage: Option<usize>) -> u32 {
    stage.map_or(QUARREL_NO_COUNT, |stage| stage as u32)
}

impl From<&ShotState> for QuarrelShotState {
    fn from(state: &ShotState) -> Self {
        let (stuck_in_type, stuck_in) = type_and_number(state.stuck_in);
        Self {
            struct_size: 0,
            is_resting: state.is_resting.into(),
            stuck_in_type,
            stage: stage_number(state.stage),
            id: state.id.to_c(),
            kind: state.kind.to_c(),
            tag: state.tag,
            stuck_in,
            position: state.position.into(),
            velocity: state.velocity.into(),
            spin: state.spin.into(),
            nose: state.nose.into(),
            lifetime: or_unset(state.lifetime),
        }
    }
}

impl From<&FlightReport> for QuarrelFlightReport {
    fn from(report: &FlightReport) -> Self {
        Self {
            launch_velocity: report.launch_velocity().into(),
            range: or_unset(report.range()),
            distance: report.distance(),
            apex: report.apex(),
            flight_time: report.flight_time(),
            impact_speed: or_unset(report.impact_speed()),
            impact_angle: or_unset(report.impact_angle()),
            drift: report.drift(),
            ..Self::zeroed()
        }
    }
}
