//! What happened in the latest ticks.

use quarrel::{Event, EventType};

use crate::handles::{Id, QuarrelKindId, QuarrelShotId};
use crate::memory::{List, Out, growable};
use crate::session::reading;
use crate::shot_state::stage_number;
use crate::status::{QuarrelStatus, Refusal, answer};
use crate::values::*;
use crate::world::QuarrelWorld;

/// One of `QUARREL_EVENT_*`. A later release may add others.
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
/// The shot had the most contacts that one tick allows, and waits for the next.
pub const QUARREL_EVENT_LIMIT: QuarrelEventType = 5;
/// The shot struck something, and stays in it.
pub const QUARREL_EVENT_STICK: QuarrelEventType = 6;
/// The shot touched a sensor for the first time.
pub const QUARREL_EVENT_SENSE: QuarrelEventType = 7;
/// A shot that steers has burst, or a target was within the burst radius of a shot that ended.
pub const QUARREL_EVENT_BURST: QuarrelEventType = 8;
/// The shot entered a stage.
pub const QUARREL_EVENT_STAGE: QuarrelEventType = 9;
/// The shot has stopped on its goal.
pub const QUARREL_EVENT_ARRIVE: QuarrelEventType = 10;

pub(crate) const EVENT_TYPES: [EventType; 11] = {
    use EventType::*;
    [Hit, Bounce, Rest, Expire, Exit, Limit, Stick, Sense, Burst, Stage, Arrive]
};

/// Something that happened to a shot, at an exact time within a tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelEvent {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What happened.
    pub event_type: QuarrelEventType,
    /// Flag: the shot ended here, and its id is stale.
    pub ended: u32,
    /// What `other` is.
    pub other_type: QuarrelColliderType,
    /// The stage that the shot entered, from 0, or `QUARREL_NO_COUNT`.
    pub stage: u32,
    /// Not used.
    pub reserved: u32,
    /// The number of the tick that it happened in.
    pub tick: u64,
    /// How far into that tick, from 0 to 1.
    pub fraction: f64,
    /// Seconds since the world began.
    pub time: f64,
    /// The shot that it happened to.
    pub shot: QuarrelShotId,
    /// The shot's kind.
    pub kind: QuarrelKindId,
    /// The shot's tag.
    pub tag: u64,
    /// What the shot touched or came to rest on.
    pub other: u64,
    /// The tag of that, the game's number for it, or 0.
    pub other_tag: u64,
    /// The shot's centre.
    pub position: QuarrelVec3,
    /// The point of the shot's surface that touched; its centre if nothing did.
    pub contact_point: QuarrelVec3,
    /// The unit vector out of what the shot touched, or zero.
    pub normal: QuarrelVec3,
    /// The shot's velocity as the event found it: before a bounce, not after.
    pub velocity: QuarrelVec3,
    /// Metres to the surface of a target that a burst caught, which it pushes against `normal`. For
    /// any other event, `QUARREL_UNSET`.
    pub caught_distance: f64,
}

growable!(QuarrelEvent.caught_distance);

impl From<&Event> for QuarrelEvent {
    fn from(event: &Event) -> Self {
        let (other_type, other) = type_and_number(event.other());
        Self {
            struct_size: 0,
            event_type: number_of(event.event_type(), &EVENT_TYPES),
            ended: event.ended().into(),
            other_type,
            stage: stage_number(event.stage()),
            reserved: 0,
            tick: event.tick(),
            fraction: event.fraction(),
            time: event.time(),
            shot: event.shot().to_c(),
            kind: event.kind().to_c(),
            tag: event.tag(),
            other,
            other_tag: event.other_tag(),
            position: event.position().into(),
            contact_point: event.contact_point().into(),
            normal: event.normal().into(),
            velocity: event.velocity().into(),
            caught_distance: or_unset(event.caught().map(|caught| caught.distance)),
        }
    }
}

/// Lists what happened in the latest call that ran ticks, by time and then by shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_events(
    world: QuarrelWorld,
    events: *mut QuarrelEvent,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        List::sized("events", events, struct_size, capacity, count)?
            .fill(world.events().iter().map(Into::into))
    })
}

/// The tile that the event at this index touched; `QUARREL_NO_ANSWER` unless it is still solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_tile_of(
    world: QuarrelWorld,
    event: u32,
    column: *mut u32,
    row: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let (column, row) = (Out::new("column", column)?, Out::new("row", row)?);
        let past = || Refusal::invalid("event", format_args!("is {event}, past the last event"));
        let [x, y] = answer(world.tile_of(world.events().get(event as usize).ok_or_else(past)?))?;
        column.put(x as u32).and(row.put(y as u32))
    })
}
