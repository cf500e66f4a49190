//! Numbers that name things: ids within a world, and handles to the library's own objects.
//!
//! Both are a type in the top bits, then a slot, then the generation of the slot's occupant.

use std::any::Any;

use quarrel::{ColliderId, EmitterId, FieldId, KindId, ObstacleId, ScriptId, ShotId, TargetId};

use crate::memory::*;
use crate::status::*;
use crate::table;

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
        table::insert(Self::TYPE, Box::new(self))
    }

    #[inline]
    fn read<R>(handle: QuarrelHandle, call: impl FnOnce(&Self) -> Outcome<R>) -> Outcome<R> {
        Self::TYPE.unmark(Self::FIELD, handle)?;
        let slot = table::find(handle).ok_or_else(|| stale(Self::FIELD))?;
        let object = slot.object.read().map_err(|_| broken(Self::FIELD))?;
        let object =
            object.as_ref().filter(|_| slot.holds(handle)).and_then(|it| it.downcast_ref());
        call(object.ok_or_else(|| stale(Self::FIELD))?)
    }

    /// A call that locks two objects locks the world first.
    #[inline]
    fn write<R>(handle: QuarrelHandle, call: impl FnOnce(&mut Self) -> Outcome<R>) -> Outcome<R> {
        Self::TYPE.unmark(Self::FIELD, handle)?;
        let slot = table::find(handle).ok_or_else(|| stale(Self::FIELD))?;
        let mut object = slot.object.write().map_err(|_| broken(Self::FIELD))?;
        let object =
            object.as_mut().filter(|_| slot.holds(handle)).and_then(|it| it.downcast_mut());
        call(object.ok_or_else(|| stale(Self::FIELD))?)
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

#[cold]
fn broken(field: &str) -> Refusal {
    Refusal::new(QUARREL_PANIC, field, "was broken by an earlier fault, and can only be freed")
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
        table::remove(handle).map(drop).ok_or_else(|| stale("handle"))
    })
}

/// How many handles have not been freed, to find leaks with.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_handle_count() -> u32 {
    table::live()
}
