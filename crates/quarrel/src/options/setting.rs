//! The types that options have.

use glam::{DQuat, DVec3};

use super::{Curve, Key, Range, Sort, Source};
use crate::check;
use crate::error::{Error, Result};
use crate::math::Vector;

/// As x, y, z and w. It need not be of unit length.
pub(crate) type Quaternion = [f64; 4];

/// What a [`Source`] gives for an option.
#[derive(Clone, Debug)]
pub enum Value {
    /// For a [`Sort::Number`].
    Number(f64),
    /// For a [`Sort::Span`].
    Span([f64; 2]),
    /// For counts, tags, flags and layers; the bits of an id; and the place of a word.
    Whole(u64),
    /// For a [`Sort::Vector`].
    Vector(DVec3),
    /// For a [`Sort::Rotation`].
    Rotation(DQuat),
    /// For a [`Sort::Curve`].
    Curve(Curve),
}

/// A type that an option can have.
pub trait Setting: Sized {
    /// What bindings take for it.
    const SORT: Sort;

    /// Asks a source for it.
    fn read<S: Source>(from: &mut S, key: &Key) -> Result<Option<Self>, S::Error>;

    /// Refuses it if it is out of the key's range.
    fn check_range(&self, key: &Key) -> Result<()>;

    /// As a default.
    fn numbers(&self) -> Option<[f64; 3]>;

    /// Its value as a number or, if it is a definition, that of the option at a path with dots.
    fn number_at(&self, path: &str) -> Option<f64> {
        self.numbers().filter(|_| path.is_empty()).map(|[first, ..]| first)
    }
}

/// A [`Setting`] that is given as a [`Value::Whole`].
pub trait Whole: Copy {
    /// See [`Setting::SORT`].
    const SORT: Sort;

    /// `None` if the number stands for no value.
    fn from_whole(number: u64) -> Option<Self>;

    /// The reverse.
    fn to_whole(self) -> u64;
}

impl<T: Whole> Setting for T {
    const SORT: Sort = <T as Whole>::SORT;

    fn read<S: Source>(from: &mut S, key: &Key) -> Result<Option<Self>, S::Error> {
        let sort = if key.range == Range::Layers { Sort::Layers } else { <T as Whole>::SORT };
        let Some(Value::Whole(number)) = from.value(key, sort)? else { return Ok(None) };
        Ok(T::from_whole(number))
    }

    #[inline(always)]
    fn check_range(&self, key: &Key) -> Result<()> {
        key.check_number(self.to_whole() as f64)
    }

    fn numbers(&self) -> Option<[f64; 3]> {
        Some([self.to_whole() as f64; 3])
    }
}

macro_rules! wholes {
    ($($type:ty: $sort:ident, |$number:ident| $value:expr;)*) => {$(
        impl Whole for $type {
            const SORT: Sort = Sort::$sort;

            fn from_whole($number: u64) -> Option<Self> {
                $value
            }

            #[inline(always)]
            fn to_whole(self) -> u64 {
                self as u64
            }
        }
    )*};
}

wholes! {
    bool: Flag, |number| Some(number != 0);
    u32: Count, |number| number.try_into().ok();
    usize: Count, |number| number.try_into().ok();
    u64: Tag, |number| Some(number);
}

/// Each type with its sort, its value from that sort's, its check and its numbers.
macro_rules! settings {
    ($($type:ty: $sort:ident, |$it:ident, $key:pat_param| $value:expr, $check:expr, $numbers:expr;)*) => {$(
        impl Setting for $type {
            const SORT: Sort = Sort::$sort;

            fn read<S: Source>(from: &mut S, key: &Key) -> Result<Option<Self>, S::Error> {
                let Some(Value::$sort($it)) = from.value(key, Sort::$sort)? else { return Ok(None) };
                Ok(Some($value))
            }

            #[inline(always)]
            #[allow(unused_variables, reason = "any value may do")]
            fn check_range(&self, $key: &Key) -> Result<()> {
                let $it = self;
                $check
            }

            #[allow(unused_variables, reason = "it may have no numbers")]
            fn numbers(&self) -> Option<[f64; 3]> {
                let $it = self;
                $numbers
            }
        }
    )*};
}

settings! {
    f64: Number, |it, key| it, key.check_number(*it), Some([*it; 3]);
    f32: Number, |it, key| it as f32, key.check_number((*it).into()), Some([(*it).into(); 3]);
    [f64; 2]: Span, |it, key| it, check_span(*it, key), Some([it[0], it[1], 0.0]);
    Vector: Vector, |it, key| Self::of(it), check_vector(*it, key), Some(it.to_array());
    DVec3: Vector, |it, key| it, check_vector(Vector::of(*it), key), Some(it.to_array());
    Quaternion: Rotation, |it, _| it.to_array(), Ok(()), None;
    Curve: Curve, |it, key| it, it.check(key), it.level().map(|level| [level; 3]);
}

fn check_span([least, most]: [f64; 2], key: &Key) -> Result<()> {
    key.check_number(least)?;
    key.check_number(most)?;
    if least <= most { Ok(()) } else { Err(Error::invalid(key.name, "must give its least first")) }
}

#[inline(always)]
fn check_vector(vector: Vector, key: &Key) -> Result<()> {
    match key.range {
        Range::Rate => check::rate(key.name, vector),
        Range::Direction => check::direction(key.name, vector).map(drop),
        _ => check::position(key.name, vector),
    }
}

impl<T: Setting> Setting for Option<T> {
    const SORT: Sort = T::SORT;

    fn read<S: Source>(from: &mut S, key: &Key) -> Result<Option<Self>, S::Error> {
        Ok(T::read(from, key)?.map(Some))
    }

    #[inline(always)]
    fn check_range(&self, key: &Key) -> Result<()> {
        match self {
            Some(value) => value.check_range(key),
            None => Ok(()),
        }
    }

    fn numbers(&self) -> Option<[f64; 3]> {
        self.as_ref()?.numbers()
    }

    fn number_at(&self, path: &str) -> Option<f64> {
        self.as_ref()?.number_at(path)
    }
}
