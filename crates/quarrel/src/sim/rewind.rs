//! Taking the colliders, the wind, gravity and the fields back to a tick of the history, and forward again.
//!
//! Shots stay as they are, so the world must come back before anything steps. The past has colliders of
//! its own, which change places with the present ones. Coming back therefore copies none.

use super::history::{Batch, Change, FAREWELL, FIRST_SLOT};
use super::pool::Pool;
use super::simulation::Simulation;
use crate::colliders::{Broad, Collider, Colliders, SlotSet};
use crate::defs::TargetId;
use crate::math::Vector;

/// A cache: the colliders as the latest rewind left them, and their broad phases. During a rewind it
/// holds those of the present.
#[derive(Debug, Default)]
pub(super) struct OtherTime {
    colliders: Colliders,
    lookaheads: Pool<Broad>,
}

/// A copy starts empty.
impl Clone for OtherTime {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The way back to the present.
pub(crate) struct Rewind {
    now: u64,
    batches: Vec<Batch>,
    /// The first of those whose changes are still undone.
    next: usize,
    /// All but the colliders that is not left as it is.
    present: Vec<Change>,
    /// The [things](Change::thing) that stand still in the past.
    frozen: SlotSet,
    /// The ticks of the latest changes to the wind and to an obstacle: before each batch, and now.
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

    /// The things that some batches change, and that can be undone.
    fn things_of(&self, batches: &[Batch]) -> SlotSet {
        let mut things = SlotSet::default();
        batches.iter().flat_map(|it| &it.1.things).for_each(|&thing| _ = things.insert(thing));
        things.subtract(&self.frozen);
        things.remove(FAREWELL as u32);
        things
    }
}

impl Simulation {
    /// Goes back to the start of `tick`. The one who is `spared`, with the rest of its body, stands
    /// all that time where the game last put it.
    pub(crate) fn rewind(&mut self, tick: u64, spared: Option<TargetId>) -> Rewind {
        let (now, colliders) = (self.state.tick, &self.state.colliders);
        let batches: Vec<Batch> = self.state.history.since(tick).cloned().collect();
        let stamp = [self.state.wind_changed_in, colliders.obstacles_changed_in];
        let mut stamps = vec![stamp; batches.len() + 1];
        for (batch, (_, changes)) in batches.iter().enumerate().rev() {
            let first_of = |is_collider: bool| {
                let mut things = changes.things.iter().map(|&thing| thing as usize);
                let index =
                    things.position(|it| it != FAREWELL && (it >= FIRST_SLOT) == is_collider);
                index.and_then(|index| changes.list[index].stamp())
            };
            let [wind, obstacles] = stamps[batch + 1];
            stamps[batch] = [first_of(false).unwrap_or(wind), first_of(true).unwrap_or(obstacles)];
        }
        let spared = spared.filter(|_| tick < now).and_then(|id| colliders.find(id.into()));
        let spared = spared.into_iter().flat_map(|it| colliders.body_of(it));
        let spared: Vec<_> = spared
            .filter_map(|it| Some((it.id.handle()?.slot(), colliders.frozen(it, now))))
            .collect();
        let (present, frozen) = (Vec::new(), SlotSet::default());
        let mut rewind = Rewind { now, batches, next: 0, present, frozen, stamps };
        spared.iter().for_each(|it| _ = rewind.frozen.insert(it.0 + FIRST_SLOT as u32));
        let things = rewind.things_of(&rewind.batches);
        let others = things.iter().take_while(|&thing| (thing as usize) < FIRST_SLOT);
        rewind.present.extend(others.filter_map(|thing| self.as_it_is(thing as usize)));

        let OtherTime { colliders: past, lookaheads } = &mut self.other_time;
        let is_replaced = |slot: u32| things.has(slot + FIRST_SLOT as u32);
        past.copy_but(colliders, is_replaced, Some(&mut |slot| lookaheads.note_change(slot)));
        self.change_times();
        self.put_back(things, &rewind);
        spared.iter().for_each(|(slot, collider)| self.put_collider(*slot, Some(collider)));
        self.set_clock(tick, rewind.stamps[0]);
        rewind
    }

    /// Goes on to the start of the next tick.
    pub(crate) fn wind_on(&mut self, rewind: &mut Rewind) {
        let (tick, next) = (self.state.tick + 1, rewind.next);
        if rewind.batches.get(next).is_some_and(|batch| batch.0 == tick) {
            rewind.next += 1;
            self.put_back(rewind.things_of(&rewind.batches[next..=next]), rewind);
        }
        self.set_clock(tick, rewind.stamps[rewind.next]);
    }

    pub(crate) fn return_to_present(&mut self, rewind: Rewind) {
        self.change_times();
        rewind.present.iter().for_each(|change| self.put_in_place(change));
        self.set_clock(rewind.now, rewind.stamps[rewind.batches.len()]);
    }

    fn change_times(&mut self) {
        std::mem::swap(&mut self.state.colliders, &mut self.other_time.colliders);
        std::mem::swap(&mut self.lookaheads, &mut self.other_time.lookaheads);
    }

    /// Makes each of some things what its first change that is still undone replaced, or else what it is
    /// in the present.
    fn put_back(&mut self, mut things: SlotSet, rewind: &Rewind) {
        for (_, changes) in &rewind.batches[rewind.next..] {
            if things.is_empty() {
                return;
            }
            for (&thing, change) in changes.things.iter().zip(&changes.list) {
                if things.has(thing) {
                    things.remove(thing);
                    self.put_in_place(change);
                }
            }
        }
        let unchanged = rewind.present.iter().filter(|it| things.has(it.thing() as u32));
        unchanged.for_each(|change| self.put_in_place(change));
        for slot in things.iter().filter_map(|thing| thing.checked_sub(FIRST_SLOT as u32)) {
            self.state.colliders.fill_from(slot, self.other_time.colliders.at(slot));
            self.lookaheads.note_change(slot);
        }
    }

    fn set_clock(&mut self, tick: u64, [wind, obstacles]: [u64; 2]) {
        let state = &mut self.state;
        (state.tick, state.wind_changed_in, state.colliders.obstacles_changed_in) =
            (tick, wind, obstacles);
    }

    /// A [thing](Change::thing) that is no collider.
    fn as_it_is(&self, thing: usize) -> Option<Change> {
        let (world, changed_in) = (&self.state.environment, self.state.wind_changed_in);
        let all = [
            Change::Wind { wind: world.wind, changed_in },
            Change::Gravity { gravity: world.gravity, changed_in },
            Change::Fields { fields: self.state.fields.clone(), changed_in },
        ];
        all.into_iter().find(|it| it.thing() == thing)
    }

    #[inline]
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
