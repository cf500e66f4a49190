//! How the colliders, the wind, gravity and the fields stood in the last few ticks.
//!
//! A pose is a closed form of time until the game changes it, so only the changes are kept.

use std::collections::VecDeque;
use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::codec::{Reader, Stored, Writer, stored};
use crate::colliders::{Collider, Colliders, SlotSet};
use crate::defs::TargetId;
use crate::error::{Error, Result};
use crate::fields::Fields;
use crate::math::Vector;
use crate::{check, limits};

/// The [thing](Change::thing) that the first slot of the colliders is.
pub(super) const FIRST_SLOT: usize = 4;
pub(super) const FAREWELL: usize = 2;

/// The changes that were made before a tick, and that tick. Snapshots share them.
pub(super) type Batch = (u64, Arc<Changes>);

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    pub list: Vec<Change>,
    /// The [thing](Change::thing) of each. A search reads these, and not the large changes.
    pub things: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// How many ticks back it reaches.
    pub ticks: u64,
    /// Oldest first. A thing has one change in each.
    batches: VecDeque<Batch>,
    /// For each [thing](Change::thing), one more than the tick of its latest change.
    noted: Vec<u64>,
    /// Those that are out of reach, for their memory. A snapshot may still have one.
    spares: ArrayVec<Arc<Changes>, 2>,
}

/// What a change replaced.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for nearly every change")]
pub(crate) enum Change {
    Wind {
        wind: Vector,
        changed_in: u64,
    },
    Collider {
        slot: u32,
        collider: Option<Collider>,
        obstacles_changed_in: u64,
    },
    Gravity {
        gravity: Vector,
        changed_in: u64,
    },
    /// Where a target was when it was removed, after another change before the same tick. It is only told to
    /// the shots that steer for it, and is never undone.
    Farewell {
        target: TargetId,
        place: Vector,
    },
    Fields {
        fields: Arc<Fields>,
        changed_in: u64,
    },
}

stored! {
    enum Change {
        0 Wind { wind, changed_in },
        1 Collider { slot, collider, obstacles_changed_in },
        2 Gravity { gravity, changed_in },
        3 Farewell { target, place },
        4 Fields { fields, changed_in },
    }
}

impl Change {
    /// A collider's slot as it is now.
    #[inline(always)]
    pub(super) fn of_slot(colliders: &Colliders, slot: u32) -> Self {
        let collider = colliders.at(slot).cloned();
        Self::Collider { slot, collider, obstacles_changed_in: colliders.obstacles_changed_in }
    }

    /// The tick of the latest change before it: to an obstacle if it is to a collider, and else to the wind.
    pub(super) fn stamp(&self) -> Option<u64> {
        match *self {
            Self::Wind { changed_in, .. }
            | Self::Gravity { changed_in, .. }
            | Self::Fields { changed_in, .. }
            | Self::Collider { obstacles_changed_in: changed_in, .. } => Some(changed_in),
            Self::Farewell { .. } => None,
        }
    }

    /// Numbers what it is a change to.
    #[inline]
    pub(super) fn thing(&self) -> usize {
        match *self {
            Self::Wind { .. } => 0,
            Self::Gravity { .. } => 1,
            Self::Farewell { .. } => FAREWELL,
            Self::Fields { .. } => 3,
            Self::Collider { slot, .. } => slot as usize + FIRST_SLOT,
        }
    }
}

impl History {
    pub(crate) fn new(ticks: u64) -> Self {
        Self { ticks, ..Self::default() }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.ticks = other.ticks;
        self.batches.clone_from(&other.batches);
        self.noted.clone_from(&other.noted);
    }

    /// Whether it would [keep](Self::keep) a change to a collider's slot.
    #[inline(always)]
    pub(super) fn lacks(&self, tick: u64, slot: u32) -> bool {
        self.ticks > 0 && self.noted.get(slot as usize + FIRST_SLOT) != Some(&(tick + 1))
    }

    /// Keeps `change` if it is the first to its thing before `tick`.
    pub(crate) fn keep(&mut self, tick: u64, change: Change) {
        if let Some(list) = self.list_for(tick, change.thing()) {
            list.push(change);
        }
    }

    /// The same for a collider's slot as it is now. Its copy is large, and is made in its place.
    #[inline(never)]
    pub(super) fn keep_slot(&mut self, tick: u64, colliders: &Colliders, slot: u32) {
        if let Some(list) = self.list_for(tick, slot as usize + FIRST_SLOT) {
            list.extend(std::iter::once_with(|| Change::of_slot(colliders, slot)));
        }
    }

    /// Where the caller must add a change to a thing, if that is to be kept.
    #[inline]
    fn list_for(&mut self, tick: u64, thing: usize) -> Option<&mut Vec<Change>> {
        if self.ticks == 0 {
            return None;
        }
        self.noted.resize(self.noted.len().max(thing + 1), 0);
        let is_noted = std::mem::replace(&mut self.noted[thing], tick + 1) == tick + 1;
        if is_noted && thing != FAREWELL {
            return None;
        }
        if self.batches.back().is_none_or(|batch| batch.0 != tick) {
            self.begin_batch(tick);
        }
        let Changes { list, things } = Arc::make_mut(&mut self.batches.back_mut()?.1);
        things.push(thing as u32);
        Some(list)
    }

    /// Drops those that are out of reach, and uses the memory of one again if no snapshot has it.
    fn begin_batch(&mut self, tick: u64) {
        while let Some((_, changes)) = self.batches.pop_front_if(|it| it.0 + self.ticks <= tick) {
            if self.spares.is_full() {
                self.spares.remove(0);
            }
            self.spares.push(changes);
        }
        let unshared = self.spares.iter_mut().position(|it| Arc::get_mut(it).is_some());
        let mut changes = unshared.map(|it| self.spares.remove(it)).unwrap_or_default();
        let (Changes { list, things }, usual) =
            (Arc::make_mut(&mut changes), self.batches.back().map_or(0, |it| it.1.list.len()));
        list.clear();
        list.reserve(usual);
        things.clear();
        things.reserve(usual);
        self.batches.push_back((tick, changes));
    }

    /// Those that have been made since `tick` ran, oldest first.
    pub(super) fn since(&self, tick: u64) -> impl Iterator<Item = &Batch> {
        self.batches.range(self.batches.partition_point(|batch| batch.0 <= tick)..)
    }

    /// Visits each slot that has been changed since `tick` ran, with what it held then, and leaves
    /// those slots in `changed`.
    pub(crate) fn colliders_at<'a>(
        &'a self,
        tick: u64,
        changed: &mut SlotSet,
        visit: &mut impl FnMut(u32, Option<&'a Collider>),
    ) {
        changed.clear();
        for change in self.since(tick).flat_map(|batch| &batch.1.list) {
            if let Change::Collider { slot, collider, .. } = change
                && changed.insert(*slot)
            {
                visit(*slot, collider.as_ref());
            }
        }
    }

    /// Refuses to look so many ticks back from `now`, unless it can.
    pub(crate) fn check_reach(&self, field: &'static str, ticks: u64, now: u64) -> Result<()> {
        if ticks > self.ticks {
            let cause = format_args!("is {ticks}, but `history_ticks` is {}", self.ticks);
            return Err(Error::limit(field, cause));
        } else if ticks > now {
            return Err(Error::invalid(field, format_args!("is {ticks}, but {now} have run")));
        }
        Ok(())
    }

    pub(crate) fn put(&self, to: &mut Writer) {
        self.ticks.put(to);
        let all = self
            .batches
            .iter()
            .flat_map(|(tick, changes)| changes.list.iter().map(move |it| (tick, it)));
        let all: Vec<_> = all.collect();
        to.list_with(all.len(), |index, to| {
            all[index].0.put(to);
            all[index].1.put(to);
        });
    }

    /// Reads the history of a world that has these colliders before the tick `now`.
    pub(crate) fn take(from: &mut Reader, colliders: &Colliders, now: u64) -> Result<Self> {
        let mut history = Self::new(u64::take(from)?);
        check::not_after("history_ticks", history.ticks, limits::HISTORY_TICKS as u64)?;
        for _ in 0..from.count()? {
            let (tick, change) = Stored::take(from)?;
            check::not_after("history", tick, now)?;
            check::not_after("history", history.batches.back().map_or(0, |it| it.0), tick)?;
            match &change {
                Change::Wind { wind, .. } => check::rate("wind", *wind)?,
                Change::Gravity { gravity, .. } => check::rate("gravity", *gravity)?,
                Change::Fields { fields, .. } => fields.check_stored(colliders)?,
                Change::Farewell { place, .. } => {
                    check::bounded("position", *place, limits::STORED_PLACE)?
                }
                Change::Collider { slot, collider, .. } => {
                    let is_its_own =
                        |it: &Collider| it.id.handle().is_some_and(|id| id.slot() == *slot);
                    let fits = (*slot as usize) < colliders.slot_count()
                        && collider.iter().all(is_its_own);
                    check::holds("history", fits, "must keep each collider in its own slot")?;
                    collider.iter().try_for_each(|it| it.check_stored(tick, colliders.is_flat))?;
                }
            }
            history.keep(tick, change);
        }
        Ok(history)
    }
}
