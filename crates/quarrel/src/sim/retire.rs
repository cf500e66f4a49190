//! The end of a tick: its events are merged, and shots that ended or changed state change rows.

use arrayvec::ArrayVec;

use super::buffer::EventBuffer;
use super::mover::Fate;
use super::output::StepOutput;
use super::resolve::Outcome;
use super::simulation::Simulation;
use super::state::State;
use super::workers::{MOST_WORKERS, Worker};
use crate::math::both;
use crate::shots::{Group, Slots};

/// So many events, if they are in order, are handed over in their own memory.
const MANY: usize = 1024;

impl Simulation {
    pub(crate) fn retire(&mut self) {
        let Self {
            state: State { groups, slots, event_hash, max_events, .. },
            output,
            workers,
            ..
        } = self;
        let is_shared = workers.would_share_outcomes();
        let (mut buffers, mut lists) = (Each::new(), Each::new());
        let (busy, merged) = workers.busy_and_merged();
        for Worker { buffer, outcomes, .. } in busy {
            *event_hash = event_hash.wrapping_add(buffer.hash);
            buffers.push(buffer);
            lists.push(&outcomes[..]);
        }
        let (buffers, lists) = (&mut buffers[..], &mut lists[..]);
        both(
            is_shared,
            || gather_events(buffers, *max_events, output),
            || apply_outcomes(in_order(lists, merged), groups, slots),
        );
    }
}

/// Something of each worker.
type Each<T> = ArrayVec<T, MOST_WORKERS>;

/// Merges the workers' events, whose own orders are known.
fn gather_events(buffers: &mut [&mut EventBuffer], max_events: usize, output: &mut StepOutput) {
    let mut found = 0;
    for buffer in buffers.iter_mut() {
        found += buffer.count;
        output.reports.append(&mut buffer.reports);
    }
    let kept = found.min((max_events - output.events.len()) as u64) as usize;
    output.dropped_events += found - kept as u64;
    if let [only] = buffers {
        if kept >= MANY && output.events.is_empty() && only.order.is_as_pushed() {
            // The two take turns, so both need the room.
            output.events.reserve(kept);
            return std::mem::swap(&mut output.events, &mut only.events);
        }
        return output.events.extend((0..kept).map(|place| *only.sorted_event(place)));
    }
    let next = |buffer: &EventBuffer| buffer.order.at(buffer.merged).map_or(u64::MAX, |it| it.0);
    output.events.extend((0..kept).map(|_| {
        let heads = buffers.iter().enumerate().map(|(worker, buffer)| (next(buffer), worker));
        let earlier =
            |a: (u64, usize), b: (u64, usize)| std::hint::select_unpredictable(b.0 < a.0, b, a);
        let buffer = &mut *buffers[heads.fold((u64::MAX, 0), earlier).1];
        buffer.merged += 1;
        *buffer.sorted_event(buffer.merged - 1)
    }));
}

/// Retires, wakes and puts to rest, from the last row back. That keeps shots that were fired
/// together next to each other, and hands their ids out again in the same order.
fn apply_outcomes(mut outcomes: &[Outcome], groups: &mut [Group], slots: &mut Slots) {
    while let Some(kind) = outcomes.last().map(|last| last.place().kind) {
        let (earlier, of_kind) =
            outcomes.split_at(outcomes.partition_point(|it| it.place().kind < kind));
        let group = &mut groups[kind];
        outcomes = earlier;
        if group.awake == group.len() && of_kind.iter().all(|outcome| outcome.fate == Fate::Ended) {
            group.retire(of_kind.iter().map(|it| (it.place().row, it.slot)), slots);
            continue;
        }
        for outcome in of_kind.iter().rev() {
            let row = slots.place(outcome.slot).row;
            match outcome.fate {
                Fate::Flying | Fate::Claiming => group.wake(row, slots),
                Fate::Resting => group.put_to_rest(row, slots),
                Fate::Ended => {
                    group.remove(row, slots);
                    slots.free(outcome.slot);
                }
            }
        }
    }
}

/// The workers' outcomes as one list, in `merged` unless there is only one. Each has whole blocks.
fn in_order<'a>(lists: &mut [&'a [Outcome]], merged: &'a mut Vec<Outcome>) -> &'a [Outcome] {
    merged.clear();
    let first = |list: &[Outcome]| list.first().map_or(u64::MAX, |outcome| outcome.order);
    loop {
        lists.sort_unstable_by_key(|list| first(list));
        match lists {
            [only] => return only,
            [earliest, next, ..] if !earliest.is_empty() => {
                let (run, rest) =
                    earliest.split_at(earliest.partition_point(|it| it.order < first(next)));
                merged.extend_from_slice(run);
                *earliest = rest;
            }
            _ => return merged,
        }
    }
}
