//! What one thread finds during a tick.

use std::borrow::Borrow;

use super::event_order::EventOrder;
use super::release::Release;
use crate::colliders::Nearby;
use crate::defs::{Event, ShotId};
use crate::flight::FlightReport;
use crate::math::{AHEAD, prefetch_whole};

/// Room for fewer events is not worth giving back.
const FLOOD: usize = 1 << 16;

/// The events of one tick, in no order.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventBuffer {
    pub(crate) events: Vec<Event>,
    pub(crate) reports: Vec<(ShotId, FlightReport)>,
    /// The events on which a shot releases others, whether or not `events` keeps them.
    pub(crate) releases: Vec<Release>,
    /// Kept only for a prediction.
    pub(crate) path: Option<super::Path>,
    /// Working memory of a burst or a seeker.
    pub(crate) nearby: Nearby,
    /// Of all events, kept or not.
    pub(crate) count: u64,
    pub(crate) hash: u64,
    /// How many shots all releases ask for, kept or not.
    pub(crate) released: u64,
    room: Room,
    /// How many events the game has had room reserved for.
    pub(crate) capacity: usize,
    /// Of `events`, once they are sorted, and how many have been merged with other threads'.
    pub(crate) order: EventOrder,
    pub(crate) merged: usize,
}

/// How many events a tick may keep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Room {
    pub events: usize,
    /// Each fires a shot at least, so more than the world has room for would fire nothing.
    pub releases: usize,
}

impl EventBuffer {
    pub(crate) fn reset(&mut self, room: Room) {
        self.events.clear();
        self.order.clear();
        self.reports.clear();
        self.releases.clear();
        (self.count, self.hash, self.released, self.room) = (0, 0, 0, room);
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, event: Event) {
        self.count += 1;
        prefetch_whole(self.events.as_ptr().wrapping_add(self.events.len() + AHEAD));
        self.hash = self.hash.wrapping_add(event.hash());
        if self.count <= self.room.events as u64 {
            self.order.push(event.sort_key().0);
        }
        push_within(&mut self.events, event, self.room.events);
    }

    /// The same for a shot whose [path](Self::path) is kept. Its events come in order, and are not hashed.
    #[inline(always)]
    pub(crate) fn keep(&mut self, event: Event) {
        push_within(&mut self.events, event, self.room.events);
    }

    /// Drops the events that the call has no room for, and finds the order of the rest.
    pub(crate) fn sort(&mut self) {
        keep_earliest(&mut self.events, self.room.events);
        if self.count > self.events.len() as u64 {
            // Dropping some has shuffled the others, so a shot's are no longer in their order.
            self.events.sort_unstable_by_key(Event::sort_key);
            self.order.clear();
            self.events.iter().for_each(|event| self.order.push(event.sort_key().0));
            if self.events.capacity() > FLOOD {
                // Merging is when a flood takes the most memory.
                keep_earliest(&mut self.releases, self.room.releases);
                self.releases.shrink_to(FLOOD.max(self.capacity));
                self.events.shrink_to(FLOOD.max(self.capacity));
            }
        }
        self.order.sort();
        self.merged = 0;
    }

    /// The event at a place in that order. It asks for a later one.
    #[inline(always)]
    pub(crate) fn sorted_event(&self, place: usize) -> &Event {
        if let Some((_, later)) = self.order.at(place + AHEAD) {
            prefetch_whole(self.events.as_ptr().wrapping_add(later));
        }
        &self.events[self.order.at(place).expect("there are so many").1]
    }

    /// Gives back the memory of a flood, beyond what was reserved. Releases that are yet to be made stay.
    pub(crate) fn ebb(&mut self) {
        let capacity = self.capacity;
        let is_flood =
            |held: usize| self.count > self.room.events as u64 && held > capacity.max(FLOOD);
        if is_flood(self.releases.capacity()) {
            self.releases.shrink_to(capacity);
        }
        if is_flood(self.events.capacity()) {
            self.events.clear();
            self.events.shrink_to(capacity);
            self.order = EventOrder::default();
            self.order.reserve(capacity);
        }
    }

    pub(crate) fn release(&mut self, release: Release, shots: u64) {
        self.released = self.released.saturating_add(shots);
        push_within(&mut self.releases, release, self.room.releases);
    }
}

#[inline(always)]
fn push_within<T: Borrow<Event>>(events: &mut Vec<T>, event: T, room: usize) {
    if events.len() == events.capacity() {
        make_way(events, room);
    }
    events.push(event);
}

/// Bounds the memory of a flood. Which events survive must not depend on the threads.
#[cold]
fn make_way<T: Borrow<Event>>(events: &mut Vec<T>, room: usize) {
    let most = room + room / 4 + 16;
    if events.len() < most {
        return events.reserve_exact(events.len().max(4).min(most - events.len()));
    }
    keep_earliest(events, room);
}

#[inline]
fn keep_earliest<T: Borrow<Event>>(events: &mut Vec<T>, room: usize) {
    if events.len() > room {
        events.select_nth_unstable_by_key(room, |event| event.borrow().sort_key());
        events.truncate(room);
    }
}
