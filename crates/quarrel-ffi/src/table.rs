//! The objects that handles name. A call finds its object with no lock but that object's own.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use crate::handles::{QuarrelHandle, Type};
use crate::status::*;

const MOST_OBJECTS: usize = 1 << 24;
const PAGE: usize = 1 << 12;

type Held = Box<dyn Any + Send + Sync>;

#[derive(Default)]
pub(crate) struct Slot {
    /// Of its occupant, or 0. It only changes while `object` is locked.
    handle: AtomicU64,
    pub object: RwLock<Option<Held>>,
}

impl Slot {
    #[inline]
    pub(crate) fn holds(&self, handle: QuarrelHandle) -> bool {
        self.handle.load(Ordering::Acquire) == handle
    }
}

/// A page stays once it is made.
static PAGES: [OnceLock<Box<[Slot]>>; MOST_OBJECTS / PAGE] = [const { OnceLock::new() }; _];

struct Ledger {
    /// How many slots have been used.
    used: usize,
    /// The handles that have been freed, and whose slots are still empty.
    vacant: Vec<QuarrelHandle>,
    live: u32,
}

fn ledger() -> MutexGuard<'static, Ledger> {
    static LEDGER: Mutex<Ledger> = Mutex::new(Ledger { used: 0, vacant: Vec::new(), live: 0 });
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline]
fn index_of(handle: QuarrelHandle) -> usize {
    (handle >> 32) as usize % MOST_OBJECTS
}

/// Another thread may free the object before the caller has locked it, so that must ask [`Slot::holds`] again.
/// Asking now keeps a stale handle from waiting for the slot's next occupant, which the caller may have locked.
#[inline]
pub(crate) fn find(handle: QuarrelHandle) -> Option<&'static Slot> {
    let index = index_of(handle);
    PAGES[index / PAGE].get()?.get(index % PAGE).filter(|slot| handle != 0 && slot.holds(handle))
}

pub(crate) fn insert(object_type: Type, object: Held) -> Outcome<QuarrelHandle> {
    let mut ledger = ledger();
    let last = ledger.vacant.pop();
    let index = last.map_or(ledger.used, index_of);
    if index == MOST_OBJECTS {
        let cause = format_args!("cannot be made: {MOST_OBJECTS} have not been freed");
        return Err(Refusal::new(QUARREL_LIMIT, "handle", cause));
    }
    (ledger.used, ledger.live) = (ledger.used.max(index + 1), ledger.live + 1);
    drop(ledger);
    let page = PAGES[index / PAGE].get_or_init(|| (0..PAGE).map(|_| Slot::default()).collect());
    let generation = u64::from(last.unwrap_or(0) as u32 + 1);
    let (slot, handle) = (&page[index % PAGE], object_type.mark((index as u64) << 32 | generation));
    let mut held = slot.object.write().unwrap_or_else(PoisonError::into_inner);
    *held = Some(object);
    slot.handle.store(handle, Ordering::Release);
    Ok(handle)
}

/// It waits for the calls that other threads are making on the object.
pub(crate) fn remove(handle: QuarrelHandle) -> Option<Held> {
    let slot = find(handle)?;
    let mut held = slot.object.write().unwrap_or_else(PoisonError::into_inner);
    let object = held.take_if(|_| slot.holds(handle))?;
    slot.handle.store(0, Ordering::Release);
    slot.object.clear_poison();
    drop(held);
    let mut ledger = ledger();
    // A slot that has used up its generations is never used again.
    if handle as u32 != u32::MAX {
        ledger.vacant.push(handle);
    }
    ledger.live -= 1;
    Some(object)
}

pub(crate) fn live() -> u32 {
    ledger().live
}
