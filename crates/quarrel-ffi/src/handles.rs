//! Numbers that name things: ids within a world, and handles to the library's own objects.
//!
//! Both are a type in the top bits, then a slot, then the generation of the slot's occupant.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use quarrel::{ColliderId, EmitterId, FieldId, KindId, ObstacleId, ScriptId, ShotId, TargetId};

use crate::memory::*;
use crate::status::*;

/// Any object of the library's. Zero is never one. Give each back with `quarrel_free`.
pub type QuarrelHandle = u64;
/// A kind of shot in one world. No id is zero, and an id means nothing in another world.
pub type QuarrelKindId = u64;
/// A shot, from when it is fired until it ends.
pub type QuarrelShotId = u64;
/// A target or an obstacle, until it is removed.
pub type QuarrelColliderId = u64;
/// An emitter, until it is done or removed.
pub type QuarrelEmitterId = u64;
/// A compiled script in one world.
pub type QuarrelScriptId = u64;
/// A field, until it is removed.
pub type QuarrelFieldId = u64;

/// The engine's slots stay below 2²⁴, which leaves these bits of its ids free.
const TYPE_SHIFT: u32 = 58;
const MOST_OBJECTS: usize = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Type {
    Kind = 1,
    Shot,
    Target,
    Obstacle,
    Emitter,
    Effect,
    World,
    Geometry,
    Prediction,
    Snapshot,
    Autopilot,
    Effects,
    RollbackCheck,
    Script,
    Field,
}

impl Type {
    pub(crate) fn mark(self, bits: u64) -> u64 {
        (self as u64) << TYPE_SHIFT | bits
    }

    fn is_of(self, number: u64) -> bool {
        number >> TYPE_SHIFT == self as u64
    }

    #[inline]
    pub(crate) fn unmark(self, field: &str, number: u64) -> Outcome<u64> {
        if self.is_of(number) {
            return Ok(number ^ self.mark(0));
        }
        Err(self.refuse(field, number))
    }

    #[cold]
    fn refuse(self, field: &str, number: u64) -> Refusal {
        if number == 0 {
            return Refusal::new(QUARREL_STALE_ID, field, "is 0, which names nothing");
        }
        Refusal::new(QUARREL_WRONG_TYPE, field, format_args!("is not of the type {self:?}"))
    }
}

#[cold]
pub(crate) fn stale(field: &str) -> Refusal {
    Refusal::new(QUARREL_STALE_ID, field, "is stale: it is gone, or never was")
}

/// An id of the engine's.
pub(crate) trait Id: Copy {
    fn to_c(self) -> u64;

    fn from_c(field: &str, number: u64) -> Outcome<Self>;

    /// Takes 0 for none.
    fn optional(field: &str, number: u64) -> Outcome<Option<Self>> {
        (number != 0).then(|| Self::from_c(field, number)).transpose()
    }
}

macro_rules! ids {
    ($($id:ident: $type:ident),*) => {$(
        impl Id for $id {
            fn to_c(self) -> u64 {
                Type::$type.mark(self.to_bits())
            }

            #[inline]
            fn from_c(field: &str, number: u64) -> Outcome<Self> {
                Self::from_bits(Type::$type.unmark(field, number)?).ok_or_else(|| stale(field))
            }
        }
    )*};
}

ids!(KindId: Kind, ShotId: Shot, TargetId: Target, ObstacleId: Obstacle, EmitterId: Emitter, ScriptId: Script, FieldId: Field);

impl Id for ColliderId {
    fn to_c(self) -> u64 {
        match self {
            Self::Target(id) => id.to_c(),
            Self::Obstacle(id) => id.to_c(),
            Self::Game(number) => number,
            _ => 0,
        }
    }

    #[inline]
    fn from_c(field: &str, number: u64) -> Outcome<Self> {
        collider_of(number).ok_or_else(|| match Type::Obstacle.is_of(number) {
            true => stale(field),
            false => Type::Target.unmark(field, number).err().unwrap_or_else(|| stale(field)),
        })
    }
}

/// The target or the obstacle that a number has the form of. It builds no error, and so suits a batch.
#[inline(always)]
pub(crate) fn collider_of(number: u64) -> Option<ColliderId> {
    if Type::Target.is_of(number) {
        return TargetId::from_bits(number ^ Type::Target.mark(0)).map(ColliderId::from);
    }
    let bits = Type::Obstacle.is_of(number).then_some(number ^ Type::Obstacle.mark(0))?;
    ObstacleId::from_bits(bits).map(ColliderId::from)
}

/// What a handle can name.
pub(crate) trait Object: Any + Send + Sync + Sized {
    const TYPE: Type;
    /// What errors call the argument.
    const FIELD: &'static str;

    fn register(self) -> Outcome<QuarrelHandle> {
        table().insert(Self::TYPE, Arc::new(RwLock::new(self)))
    }

    /// The object outlives the call that found it, even if another thread frees it meanwhile.
    fn find(handle: QuarrelHandle) -> Outcome<Arc<RwLock<Self>>> {
        Self::TYPE.unmark(Self::FIELD, handle)?;
        let object = table().slot(handle).and_then(|slot| slot.object.clone());
        object.and_then(|object| object.downcast().ok()).ok_or_else(|| stale(Self::FIELD))
    }

    fn read<R>(handle: QuarrelHandle, call: impl FnOnce(&Self) -> Outcome<R>) -> Outcome<R> {
        let object = Self::find(handle)?;
        call(&*object.read().map_err(|_| broken(Self::FIELD))?)
    }

    /// A call that locks two objects locks the world first.
    fn write<R>(handle: QuarrelHandle, call: impl FnOnce(&mut Self) -> Outcome<R>) -> Outcome<R> {
        let object = Self::find(handle)?;
        call(&mut *object.write().map_err(|_| broken(Self::FIELD))?)
    }
}

/// The body of a call that reads an object.
pub(crate) fn asking<T: Object>(
    handle: QuarrelHandle,
    call: impl FnOnce(&T) -> Outcome,
) -> QuarrelStatus {
    guard(|| T::read(handle, call))
}

impl Out<QuarrelHandle> {
    /// Gives an object a handle, if there is anywhere to put that.
    pub(crate) fn hand_over(&self, object: impl Object) -> Outcome {
        if self.is_wanted() { self.put(object.register()?) } else { Ok(()) }
    }
}

fn broken(field: &str) -> Refusal {
    Refusal::new(QUARREL_PANIC, field, "was broken by an earlier fault, and can only be freed")
}

type Shared = Arc<dyn Any + Send + Sync>;

struct Slot {
    /// Of the latest occupant.
    handle: QuarrelHandle,
    object: Option<Shared>,
}

struct Table {
    slots: Vec<Slot>,
    vacant: Vec<usize>,
    live: u32,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> =
        Mutex::new(Table { slots: Vec::new(), vacant: Vec::new(), live: 0 });
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn index_of(handle: QuarrelHandle) -> usize {
    (handle >> 32) as usize % MOST_OBJECTS
}

impl Table {
    fn insert(&mut self, object_type: Type, object: Shared) -> Outcome<QuarrelHandle> {
        let index = self.vacant.pop().unwrap_or(self.slots.len());
        if index == MOST_OBJECTS {
            let cause = format_args!("cannot be made: {MOST_OBJECTS} have not been freed");
            return Err(Refusal::new(QUARREL_LIMIT, "handle", cause));
        }
        if index == self.slots.len() {
            self.slots.push(Slot { handle: 0, object: None });
        }
        let generation = u64::from(self.slots[index].handle as u32 + 1);
        let handle = object_type.mark((index as u64) << 32 | generation);
        self.slots[index] = Slot { handle, object: Some(object) };
        self.live += 1;
        Ok(handle)
    }

    fn slot(&mut self, handle: QuarrelHandle) -> Option<&mut Slot> {
        self.slots.get_mut(index_of(handle)).filter(|slot| slot.handle == handle)
    }

    fn remove(&mut self, handle: QuarrelHandle) -> Option<Shared> {
        let object = self.slot(handle)?.object.take()?;
        // A slot that has used up its generations is never used again.
        if handle as u32 != u32::MAX {
            self.vacant.push(index_of(handle));
        }
        self.live -= 1;
        Some(object)
    }
}

/// Frees a world, a snapshot or any other object but a shell. Its handle is stale from then on.
/// No object needs another to stay, so they can be freed in any order.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_free(handle: QuarrelHandle) -> QuarrelStatus {
    guard(|| {
        if (1..Type::World as u64).contains(&(handle >> TYPE_SHIFT)) {
            return Err(Refusal::new(QUARREL_WRONG_TYPE, "handle", "is an id, not a handle"));
        }
        if handle != 0 && u32::try_from(handle).is_ok() {
            let cause = "is not a handle: if it is a shell, call `quarrel_shell_free`";
            return Err(Refusal::new(QUARREL_WRONG_TYPE, "handle", cause));
        }
        // The table is unlocked before the object is dropped.
        let object = table().remove(handle);
        object.map(drop).ok_or_else(|| stale("handle"))
    })
}

/// How many handles have not been freed, to find leaks with.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_handle_count() -> u32 {
    table().live
}
