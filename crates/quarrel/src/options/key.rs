//! An option's name, unit and range.

use crate::error::{Error, Result};
use crate::{check, limits};

/// The values that an option accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    /// Any of its type.
    Any,
    /// From the first to the second.
    Within(f64, f64),
    /// Above 0, and at most this.
    Positive(f64),
    /// From 0 up to but without 1.
    Fraction,
    /// A count, with this limit.
    AtMost(usize),
    /// A place in the world.
    Position,
    /// A velocity, an acceleration or a spin.
    Rate,
    /// A vector that is not zero.
    Direction,
    /// Any set of collision layers.
    Layers,
}

/// Whether an option must be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It has a default.
    Optional,
    /// Only scenes have a default for it.
    InCode,
    /// It has no default.
    Always,
}

/// What reading an option needs to know. Its methods are the rules of a declaration.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// In snake case.
    pub name: &'static str,
    name_in_degrees: &'static str,
    /// Empty if it has none. Scenes give `rad` and `rad/s` in degrees, unless they are vectors.
    pub unit: &'static str,
    /// What it accepts.
    pub range: Range,
    /// Whether it must be given.
    pub need: Need,
    /// Whether scenes have a key for it.
    pub is_in_scenes: bool,
}

impl Key {
    /// With no rules. The second name is the first with `_deg`.
    pub const fn new(
        [name, name_in_degrees]: [&'static str; 2],
        unit: &'static str,
        need: Need,
    ) -> Self {
        Self { name, name_in_degrees, unit, range: Range::Any, need, is_in_scenes: true }
    }

    /// See [`Range::Within`].
    pub const fn within(self, least: f64, most: f64) -> Self {
        Self { range: Range::Within(least, most), ..self }
    }

    /// See [`Range::Positive`].
    pub const fn positive(self, most: f64) -> Self {
        Self { range: Range::Positive(most), ..self }
    }

    /// See [`Range::Fraction`].
    pub const fn fraction(self) -> Self {
        Self { range: Range::Fraction, ..self }
    }

    /// See [`Range::AtMost`].
    pub const fn at_most(self, most: usize) -> Self {
        Self { range: Range::AtMost(most), ..self }
    }

    /// A length, from 0 to the limit on coordinates.
    pub const fn distance(self) -> Self {
        self.within(0.0, limits::COORDINATE)
    }

    /// See [`Range::Position`].
    pub const fn position(self) -> Self {
        Self { range: Range::Position, ..self }
    }

    /// See [`Range::Rate`].
    pub const fn rate(self) -> Self {
        Self { range: Range::Rate, ..self }
    }

    /// See [`Range::Direction`].
    pub const fn direction(self) -> Self {
        Self { range: Range::Direction, ..self }
    }

    /// See [`Range::Layers`].
    pub const fn layers(self) -> Self {
        Self { range: Range::Layers, ..self }
    }

    /// Scenes set it in another way, or have no use for it.
    pub const fn not_in_scenes(self) -> Self {
        Self { is_in_scenes: false, ..self }
    }

    /// Whether scenes give a value of this sort in degrees, under a key that ends in `_deg`.
    pub fn is_in_degrees(&self, sort: super::Sort) -> bool {
        self.unit.starts_with("rad") && !matches!(sort, super::Sort::Vector)
    }

    /// Its name in scenes.
    pub fn in_scenes(&self, sort: super::Sort) -> &'static str {
        if self.is_in_degrees(sort) { self.name_in_degrees } else { self.name }
    }

    /// The refusal of a part of this option, as its own.
    #[cold]
    pub fn answer_for(&self, part: &Error) -> Error {
        Error::invalid(self.name, part.cause()).about(format_args!("its `{}`", part.field()))
    }

    #[inline(always)]
    /// Refuses a number that is out of its range.
    pub fn check_number(&self, value: f64) -> Result<()> {
        match self.range {
            Range::Within(least, most) => check::within(self.name, value, least, most),
            Range::Positive(most) => check::positive(self.name, value, most),
            Range::AtMost(most) => check::count(self.name, value as usize, most),
            Range::Fraction if !(0.0..1.0).contains(&value) => {
                let cause =
                    format!("must be from 0 up to but without 1, not {}", check::Short(value));
                Err(Error::invalid(self.name, cause))
            }
            _ => Ok(()),
        }
    }
}
