//! Taking the colliders, the wind, gravity and the fields back to a tick of the history, and forward again.
//!
//! Shots stay as they are, so the world must come back before anything steps.

use super::history::{Batch, Change, FAREWELL, FIRST_SLOT};
use super::simulation::Simulation;
use crate::colliders::Collider;
use crate::defs::TargetId;
use crate::math::Vector;

/// A batch and a change in it. The batch after the last is the present.
type Place = (usize, usize);

/// The way back to the present.
pub(crate) struct Rewind {
    now: u64,
    batches: Vec<Batch>,
    /// Each thing that is not left as it is.
    present: Vec<Change>,
    /// What holds once the changes of a batch have been made, with that batch. The last comes first.
    steps: Vec<(usize, Place)>,
    /// The ticks of the latest changes to the wind and to an obstacle: now, and before each batch.
    /// Those too are last first.
    stamps: Vec<[u64; 2]>,
}

impl Rewind {
    /// Where a target was removed, if that is not where the tick before left it.
    pub(crate) fn farewell(&self, gone: TargetId) -> Option<Vector> {
        self.batches.iter().flat_map(|batch| &batch.1.list).find_map(|change| match *change {
            Change::Farewell { target, place } if target == gone => Some(place),
            _ => None,
        })
    }

    fn change(&self, (batch, index): Place) -> &Change {
        self.batches.get(batch).map_or_else(|| &self.present[index], |batch| &batch.1.list[index])
    }
}

impl Simulation {
    /// Goes back to the start of `tick`. The one who is `spared`, with the rest of its body, stands
    /// all that time where the game last put it.
    pub(crate) fn rewind(&mut self, tick: u64, spared: Option<TargetId>) -> Rewind {
        let (now, colliders) = (self.state.tick, &self.state.colliders);
        let batches: Vec<Batch> = self.state.history.since(tick).cloned().collect();
        let mut stamp = [self.state.wind_changed_in, colliders.obstacles_changed_in];
        let spared = spared.filter(|_| tick < now).and_then(|id| colliders.find(id.into()));
        let spared = spared.into_iter().flat_map(|it| colliders.body_of(it));
        let frozen: Vec<_> = spared
            .filter_map(|it| Some((it.id.handle()?.slot(), colliders.frozen(it, now))))
            .collect();
        let mut present: Vec<_> =
            frozen.iter().map(|it| Change::of_slot(colliders, it.0)).collect();

        // For each thing, what holds before the changes that have been undone so far.
        let mut holds: Vec<Option<Place>> = vec![None; colliders.slot_count() + FIRST_SLOT];
        let sizes = batches.iter().map(|batch| batch.1.list.len());
        present.reserve(sizes.clone().max().unwrap_or(0));
        let (mut steps, mut stamps, latest) =
            (Vec::with_capacity(sizes.sum()), vec![stamp], batches.len());
        present.iter().zip(0..).for_each(|(it, index)| holds[it.thing()] = Some((latest, index)));
        for (batch, (_, changes)) in batches.iter().enumerate().rev() {
            let things = changes.things.iter().map(|&thing| thing as usize).enumerate();
            let first_of = |is_collider: bool| {
                let (index, _) = things
                    .clone()
                    .find(|it| it.1 != FAREWELL && (it.1 >= FIRST_SLOT) == is_collider)?;
                changes.list[index].stamp()
            };
            stamp = [first_of(false).unwrap_or(stamp[0]), first_of(true).unwrap_or(stamp[1])];
            for (index, thing) in things.rev().filter(|it| it.1 != FAREWELL) {
                let held = &mut holds[thing];
                if held.is_some_and(|it| it.0 == latest && it.1 < frozen.len()) {
                    continue;
                }
                let later = held.replace((batch, index)).unwrap_or_else(|| {
                    present.push(self.as_it_is(&changes.list[index]));
                    (latest, present.len() - 1)
                });
                steps.push((batch, later));
            }
            stamps.push(stamp);
        }

        let rewind = Rewind { now, batches, present, steps, stamps };
        for change in &rewind.present[frozen.len()..] {
            holds[change.thing()]
                .into_iter()
                .for_each(|place| self.put_in_place(rewind.change(place)));
        }
        for (slot, collider) in &frozen {
            self.put_collider(*slot, Some(collider));
        }
        self.set_clock(tick, stamp);
        rewind
    }

    /// Goes on to the start of the next tick.
    pub(crate) fn wind_on(&mut self, rewind: &mut Rewind) {
        let (tick, next) = (self.state.tick + 1, rewind.batches.len() + 1 - rewind.stamps.len());
        if rewind.batches.get(next).is_some_and(|batch| batch.0 == tick) {
            while let Some((_, place)) = rewind.steps.pop_if(|step| step.0 == next) {
                self.put_in_place(rewind.change(place));
            }
            rewind.stamps.pop();
        }
        self.set_clock(tick, rewind.stamps[rewind.stamps.len() - 1]);
    }

    pub(crate) fn return_to_present(&mut self, rewind: Rewind) {
        rewind.present.iter().for_each(|change| self.put_in_place(change));
        self.set_clock(rewind.now, rewind.stamps[0]);
    }

    fn set_clock(&mut self, tick: u64, [wind, obstacles]: [u64; 2]) {
        let state = &mut self.state;
        (state.tick, state.wind_changed_in, state.colliders.obstacles_changed_in) =
            (tick, wind, obstacles);
    }

    /// The thing that a change was made to.
    fn as_it_is(&self, change: &Change) -> Change {
        let (world, changed_in) = (&self.state.environment, self.state.wind_changed_in);
        match *change {
            Change::Wind { .. } => Change::Wind { wind: world.wind, changed_in },
            Change::Gravity { .. } => Change::Gravity { gravity: world.gravity, changed_in },
            Change::Collider { slot, .. } => Change::of_slot(&self.state.colliders, slot),
            Change::Fields { .. } => {
                Change::Fields { fields: self.state.fields.clone(), changed_in }
            }
            Change::Farewell { .. } => change.clone(),
        }
    }

    fn put_in_place(&mut self, change: &Change) {
        match *change {
            Change::Wind { wind, changed_in } => self.state.set_wind(wind, changed_in),
            // A kind that has been added since may not be able to have it, and the present one stays.
            Change::Gravity { gravity, .. } => _ = self.state.set_gravity(gravity),
            Change::Fields { ref fields, .. } => {
                self.state.fields = fields.clone();
                self.state.follow_fields();
            }
            Change::Farewell { .. } => {}
            Change::Collider { slot, ref collider, .. } => {
                self.put_collider(slot, collider.as_ref())
            }
        }
    }

    /// Only the broad phases of predictions are told, since no other is used before the return.
    #[inline]
    fn put_collider(&mut self, slot: u32, collider: Option<&Collider>) {
        self.state.colliders.fill_from(slot, collider);
        self.lookaheads.note_change(slot);
    }
}
