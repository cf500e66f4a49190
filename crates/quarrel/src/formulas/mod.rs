//! Closed forms that need no world, in 2D and 3D. They know gravity or damping alone.
//!
//! A vector comes back in the type that it went in. An `offset` is the target's position less the
//! shooter's. `None` means that there is no answer, or that an argument is NaN, infinite or out of
//! its range; no result is ever NaN or infinite. A [`Shell`] is the exception: it feels the air, and
//! names the argument that it refuses.

mod autopilot;
mod ball;
mod coordinates;
mod launch;
mod lead;
mod steering;

pub use crate::flight::Shell;
pub use autopilot::{Autopilot, Controls};
pub use ball::{Ball, Walls, ball_after_frames, ball_after_seconds};
pub use coordinates::Coordinates;
pub use launch::{
    Launch, Range, greatest_range, launch_angles, launch_for_angle, launch_for_apex,
    launch_for_time, launches_at_speed, least_speed, slowest_launch,
};
pub use lead::{lead, lead_time};
pub use steering::{angle_difference, arrive, home, salvo_waits, signed_angle, turn_toward};
