//! Numbers, vectors and lists.

use js_sys::{Float32Array, Float64Array, Uint8Array};
use quarrel::glam::{DQuat, DVec3};

use super::{FromJs, expected};
use crate::failure::{Failure, Result};
use crate::tape::{Given, Tape};

/// Three numbers for each shot of a full world: the longest list that the engine takes.
const LONGEST_LIST: u64 = 3 * quarrel::limits::SHOTS as u64;

/// So many items of a list cross at once.
const BATCH: u32 = 256;

fn list_length(list: &Given) -> Result<u32> {
    match list.length() {
        Some(length @ ..=LONGEST_LIST) => Ok(length as u32),
        Some(_) => Err(Failure::of("limit", "", format_args!("is longer than {LONGEST_LIST}"))),
        None => Err(expected("an array", list)),
    }
}

impl<T: FromJs> FromJs for Option<T> {
    fn from_js(value: &Given) -> Result<Self> {
        if value.is_absent() { Ok(None) } else { T::from_js(value).map(Some) }
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(value: &Given) -> Result<Self> {
        let (length, mut items) = (list_length(value)?, Self::new());
        let mut add = |item: Given| {
            let index = items.len();
            items.push(T::from_js(&item).map_err(|it| it.within(&format!("[{index}]")))?);
            Ok::<(), Failure>(())
        };
        match value {
            Given::Short(numbers) => {
                numbers.iter().copied().map(Given::Number).try_for_each(add)?
            }
            Given::Held(list) => (0..length).step_by(BATCH as usize).try_for_each(|from| {
                let tape = Tape::of_items(list, from, length.min(from + BATCH))?;
                let mut cursor = tape.values();
                std::iter::from_fn(|| cursor.value()).try_for_each(&mut add)
            })?,
            _ => {}
        }
        Ok(items)
    }
}

impl<T: FromJs> FromJs for [T; 2] {
    fn from_js(value: &Given) -> Result<Self> {
        let items = (value.length() == Some(2)).then(|| Vec::from_js(value)).transpose()?;
        items.and_then(|it| it.try_into().ok()).ok_or_else(|| expected("a pair", value))
    }
}

impl FromJs for f64 {
    fn from_js(value: &Given) -> Result<Self> {
        value.as_f64().ok_or_else(|| expected("a number", value))
    }
}

impl FromJs for bool {
    fn from_js(value: &Given) -> Result<Self> {
        if let Given::Flag(flag) = *value {
            Ok(flag)
        } else {
            Err(expected("true or false", value))
        }
    }
}

impl FromJs for String {
    fn from_js(value: &Given) -> Result<Self> {
        value.as_string().ok_or_else(|| expected("a string", value))
    }
}

pub(crate) const MAX_SAFE_INTEGER: f64 = js_sys::Number::MAX_SAFE_INTEGER;

/// `number`, if it is a whole one from `least` to `most`.
pub(crate) fn whole(number: Option<f64>, least: f64, most: f64) -> Option<f64> {
    number.filter(|it| (least..=most).contains(it) && it.fract() == 0.0)
}

fn natural(value: &Given, most: f64) -> Result<f64> {
    whole(value.as_f64(), 0.0, most)
        .ok_or_else(|| expected(&format!("a whole number from 0 to {most}"), value))
}

impl FromJs for u64 {
    fn from_js(value: &Given) -> Result<Self> {
        natural(value, MAX_SAFE_INTEGER).map(|it| it as u64)
    }
}

impl FromJs for u32 {
    fn from_js(value: &Given) -> Result<Self> {
        natural(value, u32::MAX.into()).map(|it| it as u32)
    }
}

impl FromJs for usize {
    fn from_js(value: &Given) -> Result<Self> {
        u32::from_js(value).map(|it| it as usize)
    }
}

/// A mask of 32 bits. JavaScript's `~`, `|` and `<<` give negative numbers, so those are taken too.
pub(crate) struct Layers(pub u32);

impl FromJs for Layers {
    fn from_js(value: &Given) -> Result<Self> {
        let mask = whole(value.as_f64(), i32::MIN.into(), u32::MAX.into());
        mask.map(|it| Self(it as i64 as u32)).ok_or_else(|| expected("a mask of 32 bits", value))
    }
}

impl FromJs for DVec3 {
    fn from_js(value: &Given) -> Result<Self> {
        let of = |parts: &[f64]| match *parts {
            [x, y] => Ok(Self::new(x, y, 0.0)),
            [x, y, z] => Ok(Self::new(x, y, z)),
            _ => Err(expected("[x, y] or [x, y, z]", value)),
        };
        match value {
            Given::Short(parts) => of(parts),
            _ if matches!(value.length(), Some(2 | 3)) => of(&Vec::from_js(value)?),
            _ => of(&[]),
        }
    }
}

impl FromJs for DQuat {
    fn from_js(value: &Given) -> Result<Self> {
        if let Some(angle) = value.as_f64() {
            return Ok(quarrel::IntoRotation::into_rotation(angle));
        }
        if value.length() != Some(4) {
            return Err(expected("an angle, or a quaternion [x, y, z, w]", value));
        }
        Vec::from_js(value).map(|parts| Self::from_slice(&parts))
    }
}

/// A long list, which is copied in one go if it is a typed array.
pub(crate) struct Numbers(pub Vec<f64>);

impl FromJs for Numbers {
    fn from_js(value: &Given) -> Result<Self> {
        if list_length(value)? == 0 {
            Ok(Self(Vec::new()))
        } else if let Some(doubles) = value.as_class::<Float64Array>() {
            Ok(Self(doubles.to_vec()))
        } else if let Some(floats) = value.as_class::<Float32Array>() {
            Ok(Self(floats.to_vec().into_iter().map(f64::from).collect()))
        } else {
            Vec::from_js(value).map(Self)
        }
    }
}

pub(crate) struct Bytes(pub Vec<u8>);

impl FromJs for Bytes {
    fn from_js(value: &Given) -> Result<Self> {
        let bytes =
            value.as_class::<Uint8Array>().ok_or_else(|| expected("a Uint8Array", value))?;
        Ok(Self(if bytes.length() == 0 { Vec::new() } else { bytes.to_vec() }))
    }
}
