//! The enums. Written by `cargo xtask generate`.

use super::*;

/// What a shot does that can be seen or heard. One of `QUARREL_CUE_*`.
pub type QuarrelCue = u32;
/// It is fired, or leaves its station. Cones point along its velocity.
pub const QUARREL_CUE_LAUNCH: QuarrelCue = 0;
/// It moves. The effect is its trail, with cones pointing back, and the sound loops.
pub const QUARREL_CUE_FLIGHT: QuarrelCue = 1;
/// It hits, sticks or bursts. Cones point along the normal, or up.
pub const QUARREL_CUE_HIT: QuarrelCue = 2;
/// It bounces. Cones point along the normal.
pub const QUARREL_CUE_BOUNCE: QuarrelCue = 3;
/// Its lifetime or its greatest distance runs out.
pub const QUARREL_CUE_EXPIRE: QuarrelCue = 4;

impl Export<u32> for Cue {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// Where each cell of a `Heightfield` is split into its two triangles. One of `QUARREL_DIAGONAL_*`.
pub type QuarrelDiagonal = u32;
/// From its corner of least x and z to the opposite one.
pub const QUARREL_DIAGONAL_LOW_TO_HIGH: QuarrelDiagonal = 0;
/// Between its other two corners, as in Godot and Rapier.
pub const QUARREL_DIAGONAL_ACROSS: QuarrelDiagonal = 1;

impl Export<u32> for Diagonal {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// What an `Event` is about. It prints as its name in lower case. One of `QUARREL_EVENT_*`.
pub type QuarrelEventType = u32;
/// The shot struck something, and ended there unless it pierced.
pub const QUARREL_EVENT_HIT: QuarrelEventType = 0;
/// The shot bounced off something, or landed on it.
pub const QUARREL_EVENT_BOUNCE: QuarrelEventType = 1;
/// The shot came to rest.
pub const QUARREL_EVENT_REST: QuarrelEventType = 2;
/// The shot's lifetime or its greatest distance ran out.
pub const QUARREL_EVENT_EXPIRE: QuarrelEventType = 3;
/// The shot left the world's bounds, and ended.
pub const QUARREL_EVENT_EXIT: QuarrelEventType = 4;
/// The shot reached `CONTACTS` or `PASSES`, and waits for the next tick.
pub const QUARREL_EVENT_LIMIT: QuarrelEventType = 5;
/// The shot struck something, and stays in it.
pub const QUARREL_EVENT_STICK: QuarrelEventType = 6;
/// The shot touched a sensor for the first time.
pub const QUARREL_EVENT_SENSE: QuarrelEventType = 7;
/// A target was within the burst radius of the shot, which has just ended: see `caught`. The
/// contact point is the target's nearest. Or, if the event ended it, a shot that steers has burst:
/// near its goal, on contact, on command or after its last stage. What this event names gets no
/// second one.
pub const QUARREL_EVENT_BURST: QuarrelEventType = 8;
/// The shot entered a stage.
pub const QUARREL_EVENT_STAGE: QuarrelEventType = 9;
/// The shot has stopped on its goal.
pub const QUARREL_EVENT_ARRIVE: QuarrelEventType = 10;
/// The shot went into an obstacle that it can penetrate, or into a medium.
pub const QUARREL_EVENT_ENTER: QuarrelEventType = 11;
/// The shot came out of that. The velocity is the one that it leaves at.
pub const QUARREL_EVENT_LEAVE: QuarrelEventType = 12;
/// The shot and another met, and ended: one intercepts the other.
pub const QUARREL_EVENT_INTERCEPT: QuarrelEventType = 13;

impl Export<u32> for EventType {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// What a `DebugLine` shows. One of `QUARREL_LINE_SORT_*`.
pub type QuarrelLineSort = u32;
/// A part of an obstacle's outline.
pub const QUARREL_LINE_SORT_OBSTACLE: QuarrelLineSort = 0;
/// A part of a target's.
pub const QUARREL_LINE_SORT_TARGET: QuarrelLineSort = 1;
/// A part of a sensor's.
pub const QUARREL_LINE_SORT_SENSOR: QuarrelLineSort = 2;
/// A piece of a shot's path in the last tick.
pub const QUARREL_LINE_SORT_PATH: QuarrelLineSort = 3;
/// The normal of a contact in that tick, from its point.
pub const QUARREL_LINE_SORT_CONTACT: QuarrelLineSort = 4;
/// A part of a field's border, or of an arrow that shows which way fields push.
pub const QUARREL_LINE_SORT_FIELD: QuarrelLineSort = 5;

impl Export<u32> for LineSort {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// What a shot does when the target that it steers for is removed. One of `QUARREL_LOST_*`.
pub type QuarrelLost = u32;
/// It has no goal: homing flies straight on, arrive stops, and a rocket flies to its last lead
/// point and on past it.
pub const QUARREL_LOST_FLY_ON: QuarrelLost = 0;
/// It goes to where the target was.
pub const QUARREL_LOST_LAST_PLACE: QuarrelLost = 1;
/// Whenever it has no goal, it takes the nearest target that it could hit and has in view, but
/// never its owner or what it last pierced. Once it pierces its goal, it takes another.
pub const QUARREL_LOST_NEAREST: QuarrelLost = 2;
/// It bursts.
pub const QUARREL_LOST_BURST: QuarrelLost = 3;

impl Export<u32> for Lost {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// What follows the last waypoint. One of `QUARREL_REPEAT_*`.
pub type QuarrelRepeat = u32;
/// Standing there.
pub const QUARREL_REPEAT_NEVER: QuarrelRepeat = 0;
/// A straight line to where the route began, and the route again.
pub const QUARREL_REPEAT_LOOP: QuarrelRepeat = 1;
/// The route backward, then forward again.
pub const QUARREL_REPEAT_BACK_AND_FORTH: QuarrelRepeat = 2;

impl Export<u32> for Repeat {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// What a collider is to a shot whose kind has no rule for its layers. One of `QUARREL_ROLE_*`.
pub type QuarrelRole = u32;
/// Shots bounce off it if their kind bounces, and otherwise end.
pub const QUARREL_ROLE_OBSTACLE: QuarrelRole = 0;
/// Shots end on it unless they pierce.
pub const QUARREL_ROLE_TARGET: QuarrelRole = 1;
/// It reports each shot once, and stops none, whatever the kind's rules.
pub const QUARREL_ROLE_SENSOR: QuarrelRole = 2;

impl Export<u32> for Role {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// What a shot is to the targets that it does not bounce off. One of `QUARREL_SHOT_SHAPE_*`.
pub type QuarrelShotShape = u32;
/// A sphere of its radius.
pub const QUARREL_SHOT_SHAPE_SPHERE: QuarrelShotShape = 0;
/// A capsule of its radius along its nose, or else its velocity, with its kind's length from tip to
/// tip.
pub const QUARREL_SHOT_SHAPE_CAPSULE: QuarrelShotShape = 1;

impl Export<u32> for ShotShape {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// For how long a shot passes through its owner, and through the rest of that one's body. One of
/// `QUARREL_SPARES_OWNER_*`.
pub type QuarrelSparesOwner = u32;
/// Until it has once been clear of them.
pub const QUARREL_SPARES_OWNER_UNTIL_CLEAR: QuarrelSparesOwner = 0;
/// Until it has bounced, and then been clear of them.
pub const QUARREL_SPARES_OWNER_UNTIL_BOUNCE: QuarrelSparesOwner = 1;
/// For good. Its burst leaves them out too.
pub const QUARREL_SPARES_OWNER_ALWAYS: QuarrelSparesOwner = 2;

impl Export<u32> for SparesOwner {
    fn export(&self) -> u32 {
        *self as u32
    }
}

/// The order in which a tick applies gravity, damping and movement. One of `QUARREL_STEPPER_*`.
pub type QuarrelStepper = u32;
/// Second order, and exact under gravity alone. A shot takes substeps while drag, damping or spin
/// is strong for the tick.
pub const QUARREL_STEPPER_QUARREL: QuarrelStepper = 0;
/// Unity's `Rigidbody`: `v += g*dt; v *= max(0, 1 - damping*dt); x += v*dt`.
pub const QUARREL_STEPPER_UNITY: QuarrelStepper = 1;
/// Unity's `Rigidbody2D`: `v += g*dt; v /= 1 + damping*dt; x += v*dt`.
pub const QUARREL_STEPPER_UNITY_2D: QuarrelStepper = 2;
/// Godot's `RigidBody` under Godot Physics: `v *= max(0, 1 - damping*dt); v += g*dt; x += v*dt`.
pub const QUARREL_STEPPER_GODOT: QuarrelStepper = 3;
/// Rapier's `RigidBody`, at its default of four solver iterations: four times `v += g*dt/4; x +=
/// v*dt/4`, then `v /= 1 + damping*dt`. As in Rapier, no body is faster than 400 m/s, where
/// `units_per_meter` is its `length_unit`. A kind's `max_speed` replaces that limit.
pub const QUARREL_STEPPER_RAPIER: QuarrelStepper = 4;
/// Godot's `RigidBody3D` under Jolt: as `Godot`, but no body is faster than 500 m/s. A kind's
/// `max_speed` replaces that limit.
pub const QUARREL_STEPPER_GODOT_JOLT: QuarrelStepper = 5;

impl Export<u32> for Stepper {
    fn export(&self) -> u32 {
        *self as u32
    }
}
