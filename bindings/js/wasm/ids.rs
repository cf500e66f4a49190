//! Ids as plain numbers, which compare with `===` and serve as keys.
//!
//! A shot's is positive: 24 bits of slot under 28 of generation. The others are negative: one of
//! six sorts, so that one is never taken for another, under 20 bits of slot and 30 of generation.

use quarrel::{ColliderId, EmitterId, FieldId, KindId, ObstacleId, ScriptId, ShotId, TargetId};

use crate::failure::Result;
use crate::input::{FromJs, MAX_SAFE_INTEGER, expected, whole};
use crate::output::ToJs;
use crate::tape::{Given, Tape};

pub(crate) trait Id: Copy {
    fn number(self) -> f64;
    fn from_number(number: f64) -> Option<Self>;
}

macro_rules! id {
    ($type:ty, $name:literal, sign $sign:literal, sort $sort:literal of $sorts:literal, slots $slots:expr) => {
        impl Id for $type {
            fn number(self) -> f64 {
                let (slot, generation) = (self.to_bits() >> 32, self.to_bits() & 0xffff_ffff);
                (((generation * $slots + slot) * $sorts + $sort) as f64).copysign($sign)
            }

            fn from_number(number: f64) -> Option<Self> {
                let number = whole(Some(number / $sign), 0.0, MAX_SAFE_INTEGER)?;
                Self::from_bits(unpack(number as u64, $sort, $sorts, $slots)?)
            }
        }

        impl FromJs for $type {
            fn from_js(value: &Given) -> Result<Self> {
                value.as_f64().and_then(Self::from_number).ok_or_else(|| expected($name, value))
            }
        }

        impl ToJs for $type {
            fn write(&self, tape: &mut Tape) {
                tape.number(self.number());
            }
        }
    };
}

fn unpack(number: u64, sort: u64, sorts: u64, slots: u64) -> Option<u64> {
    let (slot, generation) = (number / sorts % slots, u32::try_from(number / sorts / slots).ok()?);
    (number % sorts == sort && generation > 0).then_some(slot << 32 | u64::from(generation))
}

const SHOT_SLOTS: u64 = 1 << 24;
const OTHER_SLOTS: u64 = 1 << 20;
const _: () = assert!(
    quarrel::limits::SHOTS as u64 <= SHOT_SLOTS && quarrel::limits::COLLIDERS as u64 <= OTHER_SLOTS
);

id!(ShotId, "the id of a shot", sign 1.0, sort 0 of 1, slots SHOT_SLOTS);
id!(KindId, "the id of a kind", sign -1.0, sort 0 of 6, slots OTHER_SLOTS);
id!(TargetId, "the id of a target", sign -1.0, sort 1 of 6, slots OTHER_SLOTS);
id!(ObstacleId, "the id of an obstacle", sign -1.0, sort 2 of 6, slots OTHER_SLOTS);
id!(EmitterId, "the id of an emitter", sign -1.0, sort 3 of 6, slots OTHER_SLOTS);
id!(ScriptId, "the id of a script", sign -1.0, sort 4 of 6, slots OTHER_SLOTS);
id!(FieldId, "the id of a field", sign -1.0, sort 5 of 6, slots OTHER_SLOTS);

impl FromJs for ColliderId {
    fn from_js(value: &Given) -> Result<Self> {
        let id = value.as_f64().and_then(Self::from_number);
        id.ok_or_else(|| expected("the id of a target or an obstacle", value))
    }
}

/// A collider of the game's keeps its own number, which is never negative.
impl Id for ColliderId {
    fn number(self) -> f64 {
        match self {
            Self::Target(id) => id.number(),
            Self::Obstacle(id) => id.number(),
            Self::Game(number) => number as f64,
            _ => f64::NAN,
        }
    }

    fn from_number(number: f64) -> Option<Self> {
        TargetId::from_number(number)
            .map(Self::from)
            .or_else(|| ObstacleId::from_number(number).map(Self::from))
    }
}

impl ToJs for ColliderId {
    fn write(&self, tape: &mut Tape) {
        tape.number(self.number());
    }
}
