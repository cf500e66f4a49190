//! Shots that set off in the past, and catch up with the present.

use crate::colliders::Broad;
use crate::defs::{EventType, KindId, Shot, ShotId, SparesOwner, TargetId};
use crate::error::Result;
use crate::predict::{Prediction, Subject};
use crate::shots::ScalarShot;
use crate::sim::{Fate, Mover, Rewind, Simulation, State};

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
    /// The shots all have one owner, or none.
    pub(crate) fn fire_late(&mut self, shots: &[Shot], ticks: u64) -> Result<Vec<Prediction>> {
        self.catch_up(ticks, shots.first().and_then(|shot| shot.owner), |world| {
            let launch = |shot: &Shot| {
                let mut scalar = world.launch(shot)?;
                // He has not been taken back with the others, and must not be in the way either.
                scalar
                    .passing
                    .ignored
                    .iter_mut()
                    .take(usize::from(ticks > 0))
                    .for_each(|it| *it = it.as_owner());
                Ok(Late {
                    kind: shot.kind,
                    scalar,
                    tag: shot.tag,
                    is_resting: false,
                    replaces: None,
                })
            };
            shots.iter().map(launch).collect()
        })
    }

    /// `launch` sees the world as it was `ticks` ago, but for the `owner`.
    pub(crate) fn catch_up(
        &mut self,
        ticks: u64,
        owner: Option<TargetId>,
        launch: impl FnOnce(&Self) -> Result<Vec<Late>>,
    ) -> Result<Vec<Prediction>> {
        let now = self.state.tick;
        self.state.history.check_reach("ticks", ticks, now)?;
        let mut rewind = self.rewind(now - ticks, owner);
        let flown = launch(self).and_then(|shots| {
            if shots.iter().any(|late| late.replaces.is_none()) {
                self.check_room()?;
            }
            let mut subjects: Vec<_> = shots.into_iter().map(|late| self.name(late, now)).collect();
            self.fly_until(now, &mut subjects, &mut rewind);
            Ok(subjects)
        });
        self.return_to_present(rewind);
        Ok(flown?.into_iter().map(|subject| self.take_in(subject)).collect())
    }

    /// Gives a shot its id. It has no row until it is [taken in](Self::take_in).
    fn name(&mut self, late: Late, now: u64) -> Subject {
        let id = match late.replaces.and_then(|id| Some((id, self.state.slots.find(id).ok()?))) {
            Some((id, place)) => {
                self.take_out(place);
                id
            }
            None => {
                self.state.slots.occupy(self.state.groups[late.kind.index()].next_place(), late.tag)
            }
        };
        let mut mover = Mover::new(late.scalar, id, late.tag);
        mover.fate = Some(if late.is_resting { Fate::Resting } else { Fate::Flying });
        Subject::new(late.kind, mover, self.state.tick..now)
    }

    fn fly_until(&mut self, now: u64, subjects: &mut [Subject], rewind: &mut Rewind) {
        let mut last_seen = Vec::new();
        while subjects.iter().any(|subject| subject.is_due_by(now)) {
            let (tick, mut broad) = (self.state.tick, self.borrow_lookahead());
            self.prepare_lookahead(&mut broad, &(tick..tick + 1), subjects.len());
            subjects.iter_mut().for_each(|subject| subject.run(self, &broad, tick));
            drop(broad);
            if subjects.iter().all(|it| it.mover.fate == Some(Fate::Ended)) {
                return;
            }

            let goal = |sim: &Self, it: &Subject| {
                it.mover.shot.orders.track.chord(&sim.state.colliders, tick + 1)
            };
            last_seen.clear();
            last_seen.extend(subjects.iter().map(|subject| goal(self, subject)));
            self.wind_on(rewind);
            for (subject, &seen) in subjects.iter_mut().zip(&last_seen) {
                let pilot = &self.state.rules(subject.kind).pilot;
                if let (Some((place, _)), None, Some(pilot)) = (seen, goal(self, subject), pilot) {
                    let Mover { shot, fate, .. } = &mut subject.mover;
                    let last = shot.orders.track.target().and_then(|gone| rewind.farewell(gone));
                    shot.lose_goal(last.unwrap_or(place), pilot);
                    if *fate == Some(Fate::Resting) && shot.comes_free_to_burst() {
                        *fate = Some(Fate::Flying);
                    }
                }
            }
        }
    }

    fn take_in(&mut self, mut subject: Subject) -> Prediction {
        let (kind, now) = (subject.kind, self.state.tick);
        let lives_on = subject.mover.fate != Some(Fate::Ended);
        if lives_on && self.state.rules(kind).def.spares_owner == SparesOwner::UntilClear {
            subject.mover.let_go_of_owner(&self.context(
                self.state.rules(kind),
                &Broad::default(),
                now,
            ));
        }
        let State { groups, slots, event_hash, .. } = &mut self.state;
        let (Mover { shot, id, fate, .. }, group) = (&subject.mover, &mut groups[kind.index()]);
        let slot = id.0.slot();
        slots.set_place(slot, group.next_place());
        if *fate == Some(Fate::Ended) {
            slots.free(slot);
        } else {
            group.push(&mut shot.clone(), slot, *fate == Some(Fate::Flying), slots);
            if *fate == Some(Fate::Flying) {
                group.set_previous(slots.place(slot).row, subject.previous);
            }
        }
        let hashes = subject.buffer.events.iter().map(|event| event.hash());
        *event_hash = hashes.fold(*event_hash, u64::wrapping_add);
        let hits = subject.buffer.events.iter();
        let hits = hits.filter(|it| {
            it.ended() || matches!(it.event_type(), EventType::Hit | EventType::Stick)
        });
        hits.filter_map(|event| event.other()).for_each(|struck| self.absorb(struck, 1));
        self.release_shots(&mut subject.buffer.releases, subject.buffer.released, now);
        subject.into_prediction(self)
    }
}
