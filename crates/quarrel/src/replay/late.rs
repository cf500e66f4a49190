//! Shots that set off in the past, and catch up with the present.

use crate::defs::{KindId, Shot, ShotId};
use crate::error::{Error, Result};
use crate::predict::{Prediction, Subject};
use crate::shots::ScalarShot;
use crate::sim::{Fate, Mover, Simulation, State};

/// A shot as it was before some past tick.
pub(crate) struct Late {
    pub kind: KindId,
    pub scalar: ScalarShot,
    pub tag: u64,
    pub is_resting: bool,
    /// The live shot whose id and place it takes.
    pub replaces: Option<ShotId>,
}

impl Simulation {
    pub(crate) fn fire_late(&mut self, shot: Shot, ticks: u64) -> Result<Prediction> {
        self.catch_up(ticks, |world| {
            let scalar = world.launch(&shot)?;
            Ok(Late { kind: shot.kind, scalar, tag: shot.tag, is_resting: false, replaces: None })
        })
    }

    /// `launch` sees the world as it was `ticks` ago.
    pub(crate) fn catch_up(
        &mut self,
        ticks: u64,
        launch: impl FnOnce(&Self) -> Result<Late>,
    ) -> Result<Prediction> {
        let now = self.state.tick;
        self.check_reach(ticks)?;
        self.travel_to(now - ticks);
        let flown = launch(self).and_then(|late| {
            late.replaces.map_or_else(|| self.check_room(), |_| Ok(()))?;
            Ok((late.replaces.is_some(), self.fly_until(now, late)))
        });
        self.travel_to(now);
        let (replaces, subject) = flown?;
        Ok(self.take_in(subject, replaces))
    }

    fn check_reach(&self, ticks: u64) -> Result<()> {
        let State { history, tick, .. } = &self.state;
        if ticks > history.ticks {
            let cause = format_args!("is {ticks}, but `history_ticks` is {}", history.ticks);
            return Err(Error::limit("ticks", cause));
        }
        if ticks > *tick {
            return Err(Error::invalid("ticks", format_args!("is {ticks}, but {tick} have run")));
        }
        Ok(())
    }

    fn fly_until(&mut self, now: u64, late: Late) -> Subject {
        let id = late.replaces.unwrap_or_else(|| self.state.slots.next_id());
        let mut mover = Mover::new(late.scalar, id, late.tag);
        mover.fate = Some(if late.is_resting { Fate::Resting } else { Fate::Flying });
        let mut subject = Subject::new(late.kind, mover, self.state.tick..now);
        while subject.is_due_by(now) {
            let (tick, mut broad) = (self.state.tick, self.borrow_lookahead());
            self.prepare_lookahead(&mut broad, &(tick..tick + 1), 1);
            subject.run(self, &broad, tick);
            self.return_lookahead(broad);

            let track = subject.mover.shot.orders.track;
            let last_seen = track.chord(&self.state.colliders, tick + 1);
            self.travel_to(tick + 1);
            if let (Some((place, _)), None, Some(pilot)) = (
                last_seen,
                track.chord(&self.state.colliders, tick + 1),
                &self.state.rules(late.kind).pilot,
            ) {
                let Mover { shot, fate, .. } = &mut subject.mover;
                shot.lose_goal(place, pilot);
                if *fate == Some(Fate::Resting) && shot.comes_free_to_burst() {
                    *fate = Some(Fate::Flying);
                }
            }
        }
        subject
    }

    fn take_in(&mut self, mut subject: Subject, replaces: bool) -> Prediction {
        let (State { groups, slots, event_hash, .. }, kind) = (&mut self.state, subject.kind);
        let Mover { shot, id, tag, fate, .. } = &subject.mover;
        let slot = id.0.slot();
        if replaces {
            let place = slots.place(slot);
            groups[place.kind].remove(place.row, slots);
            slots.set_place(slot, groups[kind.index()].next_place());
        } else {
            slots.occupy(groups[kind.index()].next_place(), *tag);
        }
        if *fate == Some(Fate::Ended) {
            slots.free(slot);
        } else {
            let group = &mut groups[kind.index()];
            group.push(shot.clone(), slot, *fate == Some(Fate::Flying), slots);
            if *fate == Some(Fate::Flying) {
                group.set_previous(slots.place(slot).row, subject.previous);
            }
        }
        *event_hash = event_hash.wrapping_add(subject.buffer.hash);
        self.release_shots(&mut subject.buffer.releases, subject.buffer.released, self.state.tick);
        subject.into_prediction(self)
    }
}
