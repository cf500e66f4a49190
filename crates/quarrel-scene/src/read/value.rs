//! Typed values out of TOML, each with its path and its place in the file.

use std::fmt;
use std::ops::Range;

use quarrel::IntoRotation;
use quarrel::glam::{DQuat, DVec3};
use toml::Spanned;
use toml::de::DeValue;

use crate::limits;
use crate::problem::{Fault, Result};
use crate::text::clipped;

/// Where a value is in the document: `shot[2].velocity`. Only a message ever spells it out.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => write!(f, "{}", clipped(key)),
            Self::Key(parent, key) => write!(f, "{parent}.{}", clipped(key)),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub path: Path<'a>,
    pub node: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(super) fn span(&self) -> Range<usize> {
        self.node.span()
    }

    /// `cause` follows the value's path in the message.
    pub(super) fn fault(&self, cause: impl fmt::Display) -> Fault {
        Fault::new(self.span(), format_args!("`{}` {cause}", self.path))
    }

    pub(super) fn mismatch(&self, wanted: &str) -> Fault {
        let found = match self.node.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a whole number",
            DeValue::Float(_) => "a decimal number",
            DeValue::Boolean(_) => "a boolean",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "an array",
            DeValue::Table(_) => "a table",
        };
        self.fault(format_args!("must be {wanted}, not {found}"))
    }

    pub(super) fn read<T: FromValue>(&self) -> Result<T> {
        T::from_value(self)
    }

    pub(super) fn is_array(&self) -> bool {
        self.node.get_ref().is_array()
    }

    pub(super) fn items(&self) -> Result<impl ExactSizeIterator<Item = Value<'_>>> {
        let array = self.node.get_ref().as_array().ok_or_else(|| self.mismatch("an array"))?;
        let items = array.iter().enumerate();
        Ok(items.map(|(index, node)| Value { path: Path::Index(&self.path, index), node }))
    }

    pub(super) fn text(&self) -> Result<&'a str> {
        self.node.get_ref().as_str().ok_or_else(|| self.mismatch("text in quotes"))
    }

    pub(super) fn check_name(&self, name: &str) -> Result<()> {
        let most = limits::NAME_LENGTH;
        if (1..=most).contains(&name.chars().count()) {
            return Ok(());
        }
        Err(self.fault(format_args!("must be a name of 1 to {most} characters")))
    }

    /// The meaning of whichever word it is.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        self.place_among(choices.iter().map(|choice| choice.0)).map(|place| choices[place].1)
    }

    pub(super) fn place_among<'w>(
        &self,
        words: impl Iterator<Item = &'w str> + Clone,
    ) -> Result<usize> {
        let word = self.text()?;
        let refusal = || {
            self.fault(format_args!("cannot be `{}`", clipped(word))).suggest(word, words.clone())
        };
        words.clone().position(|it| it == word).ok_or_else(refusal)
    }

    /// An array of two items.
    pub(super) fn pair<A, B>(
        &self,
        first: impl Fn(Value) -> Result<A>,
        second: impl Fn(Value) -> Result<B>,
    ) -> Result<(A, B)> {
        match self.items()?.collect::<Vec<_>>()[..] {
            [a, b] => Ok((first(a)?, second(b)?)),
            ref items => Err(self.fault(format_args!("must have 2 items, not {}", items.len()))),
        }
    }

    pub(super) fn not_negative(&self) -> Result<f64> {
        let number: f64 = self.read()?;
        if number >= 0.0 { Ok(number) } else { Err(self.fault("must be 0 or more")) }
    }

    pub(super) fn positive(&self, most: f64) -> Result<f64> {
        let number = Some(self.read()?).filter(|&number| number > 0.0 && number <= most);
        number.ok_or_else(|| self.fault(format_args!("must be above 0, and at most {most}")))
    }

    pub(super) fn within(&self, [least, most]: [f64; 2]) -> Result<f64> {
        let number = Some(self.read()?).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.fault(format_args!("must be from {least} to {most}")))
    }

    /// From degrees in this range. The engine checks angles too, but would answer in radians.
    pub(super) fn radians(&self, degrees: [f64; 2]) -> Result<f64> {
        self.within(degrees).map(f64::to_radians)
    }

    fn whole(&self, most: u64) -> Result<u64> {
        let number = match self.node.get_ref() {
            DeValue::Integer(whole) => u64::from_str_radix(whole.as_str(), whole.radix()).ok(),
            // `1e6` is a handy way to write a count. Past 2⁵³ its last digits would be lost.
            DeValue::Float(_) => Some(self.read::<f64>()?)
                .filter(|number| number.fract() == 0.0 && (0.0..9e15).contains(number))
                .map(|number| number as u64),
            _ => return Err(self.mismatch("a whole number")),
        };
        let number = number.filter(|&number| number <= most);
        number.ok_or_else(|| self.fault(format_args!("must be a whole number from 0 to {most}")))
    }
}

pub(super) trait FromValue: Sized {
    fn from_value(value: &Value) -> Result<Self>;
}

impl FromValue for f64 {
    fn from_value(value: &Value) -> Result<Self> {
        let number = match value.node.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::Integer(whole) => {
                i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            _ => return Err(value.mismatch("a number")),
        };
        number.filter(|it| it.is_finite()).ok_or_else(|| value.fault("must be a finite number"))
    }
}

impl FromValue for u64 {
    fn from_value(value: &Value) -> Result<Self> {
        value.whole(u64::MAX)
    }
}

impl FromValue for u32 {
    fn from_value(value: &Value) -> Result<Self> {
        value.whole(u32::MAX.into()).map(|number| number as u32)
    }
}

/// No more than 32 bits, so that every platform accepts the same files.
impl FromValue for usize {
    fn from_value(value: &Value) -> Result<Self> {
        value.read::<u32>().map(|number| number as usize)
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Result<Self> {
        value.node.get_ref().as_bool().ok_or_else(|| value.mismatch("`true` or `false`"))
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Result<Self> {
        value.items()?.map(|item| item.read()).collect()
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: &Value) -> Result<Self> {
        value.read::<Vec<T>>()?.try_into().map_err(|items: Vec<T>| {
            value.fault(format_args!("must have {N} items, not {}", items.len()))
        })
    }
}

impl FromValue for DVec3 {
    fn from_value(value: &Value) -> Result<Self> {
        if !value.is_array() {
            return Err(value.mismatch("a vector, `[x, y]` or `[x, y, z]`"));
        }
        match value.read::<Vec<f64>>()?[..] {
            [x, y] => Ok(Self::new(x, y, 0.0)),
            [x, y, z] => Ok(Self::new(x, y, z)),
            ref parts => {
                Err(value.fault(format_args!("must have 2 or 3 numbers, not {}", parts.len())))
            }
        }
    }
}

/// Degrees about z, or about the world's x, then y, then z.
impl FromValue for DQuat {
    fn from_value(value: &Value) -> Result<Self> {
        let degrees = if value.is_array() { value.read()? } else { [0.0, 0.0, value.read()?] };
        // The engine's sine and cosine of the half angle, and a product that is written out, are
        // the same on every platform. Those of `std` and `glam` are not.
        let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle: f64| {
            let about_z = angle.to_radians().into_rotation();
            (about_z.z, about_z.w)
        });
        Ok(Self::from_xyzw(
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        ))
    }
}
