//! Opaque ids. The bits of an id are never zero, and a stale id never names a newer object.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::codec::{Reader, Stored, Writer, stored, stored_as};
use crate::error::Result;
use crate::options::{Sort, Whole};

/// A slot and the generation of its occupant. Ordered by slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Handle(NonZeroU64);

impl std::fmt::Debug for Handle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}v{}", self.slot(), self.generation())
    }
}

impl Handle {
    /// Generations count from 1.
    #[inline]
    pub(crate) fn new(slot: u32, generation: u32) -> Self {
        let bits = u64::from(slot) << 32 | u64::from(generation);
        Self(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MAX))
    }

    /// The handle of the slot's next occupant.
    pub(crate) fn successor(self) -> Self {
        Self::new(self.slot(), self.generation().wrapping_add(1).max(1))
    }

    #[inline]
    pub(crate) fn slot(self) -> u32 {
        (self.0.get() >> 32) as u32
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        self.0.get() as u32
    }
}

impl Stored for Handle {
    fn put(&self, to: &mut Writer) {
        (self.slot(), self.generation()).put(to);
    }

    fn take(from: &mut Reader) -> Result<Self> {
        Stored::take(from).map(|(slot, generation)| Self::new(slot, generation))
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub(crate) Handle);

        stored_as! { impl $name: |id| id.0, Self; }

        impl $name {
            /// The id as a number, which is never 0.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0.0.get()
            }

            /// The id that `to_bits` gave this number for. `None` for 0.
            pub fn from_bits(bits: u64) -> Option<Self> {
                NonZeroU64::new(bits).map(|bits| Self(Handle(bits)))
            }
        }
    };
}

id! {
    /// Names a [`Kind`](crate::Kind) in a world.
    KindId
}
id! {
    /// Names a shot from when it is fired until it ends.
    ShotId
}
id! {
    /// Names a [`Target`](crate::Target) until it is removed.
    TargetId
}
id! {
    /// Names an [`Obstacle`](crate::Obstacle) until it is removed.
    ObstacleId
}

id! {
    /// Names an [`Emitter`](crate::Emitter) until it is done or removed.
    EmitterId
}

id! {
/// Names a [`Field`](crate::Field) until it is removed.
FieldId
}

id! {
    /// Names a [script](crate::World::add_script) in a world.
    ScriptId
}

impl ScriptId {
    pub(crate) fn at(index: usize) -> Self {
        Self(Handle::new(index as u32, 1))
    }
}

impl KindId {
    /// Stands in a definition until its kind is set. No world has it.
    pub(crate) const NONE: Self = Self(Handle(NonZeroU64::MAX));

    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        Self(Handle::new(index as u32, 1))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.slot() as usize
    }
}

/// Something that a shot can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColliderId {
    /// A target.
    Target(TargetId),
    /// An obstacle.
    Obstacle(ObstacleId),
    /// One of the game's own colliders, by the number that its [`GameHit`](crate::GameHit) gave.
    Game(u64),
}

stored! { enum ColliderId { 0 Target(value), 1 Obstacle(value), 2 Game(value) } }

impl ColliderId {
    /// The target that this names, if it is one.
    #[inline]
    pub fn target(self) -> Option<TargetId> {
        if let Self::Target(id) = self { Some(id) } else { None }
    }

    /// The obstacle that this names, if it is one.
    #[inline]
    pub fn obstacle(self) -> Option<ObstacleId> {
        if let Self::Obstacle(id) = self { Some(id) } else { None }
    }

    /// `None` for a collider of the game's.
    #[inline]
    pub(crate) fn handle(self) -> Option<Handle> {
        match self {
            Self::Target(TargetId(handle)) | Self::Obstacle(ObstacleId(handle)) => Some(handle),
            Self::Game(_) => None,
        }
    }

    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        match self {
            Self::Target(TargetId(handle)) | Self::Obstacle(ObstacleId(handle)) => handle.0.get(),
            Self::Game(number) => !number,
        }
    }

    /// The name of the argument that such an id is given as.
    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Target(_) => "target",
            Self::Obstacle(_) => "obstacle",
            Self::Game(_) => "collider",
        }
    }
}

impl From<TargetId> for ColliderId {
    #[inline]
    fn from(id: TargetId) -> Self {
        Self::Target(id)
    }
}

impl From<ObstacleId> for ColliderId {
    #[inline]
    fn from(id: ObstacleId) -> Self {
        Self::Obstacle(id)
    }
}

macro_rules! settable {
    ($($name:ident: $sort:ident),*) => {$(
        impl Whole for $name {
            const SORT: Sort = Sort::$sort;

            fn from_whole(bits: u64) -> Option<Self> {
                Self::from_bits(bits)
            }

            #[inline]
            fn to_whole(self) -> u64 {
                self.to_bits()
            }
        }
    )*};
}

settable!(KindId: Kind, TargetId: Target, ScriptId: Script);
