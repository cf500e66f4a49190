//! One declaration for each option, from which all else about it follows.
//!
//! [`options!`](crate::options!) writes a definition's struct, setters, range checks and stored form.
//! Scenes and JavaScript fill any definition through a [`Source`]. `cargo xtask generate` writes the C
//! structs, the types of the other bindings, the schema and the manual's tables from its [`Field`]s.
//!
//! This module serves the project's own crates, and promises nothing.

mod curve;
mod key;
#[macro_use]
mod macros;
mod setting;

pub use curve::Curve;
pub(crate) use curve::Pieces;
pub use key::{Key, Need, Range};
pub(crate) use setting::Quaternion;
pub use setting::{Setting, Value, Whole};

use crate::error::Result;

/// Collision layers, a bit each. Its option also says [`Key::layers`].
pub(crate) type Layers = u32;

/// A definition whose options are declared.
pub trait Declared: Sized {
    /// Its name in Rust.
    const NAME: &str;
    /// What it is, in Markdown.
    const DOC: &str;

    /// With every default. What is required has a placeholder.
    fn blank() -> Self;

    /// Its options, with those of the definitions that it flattens.
    fn fields() -> Vec<Field>;

    /// Sets each option that `from` has.
    fn fill<S: Source>(&mut self, from: &mut S) -> Result<(), S::Error>;

    /// Checks each option by itself. How they go together is for their laws to check.
    fn check_ranges(&self) -> Result<()>;
}

/// Where options come from: a table of a scene, or an object of JavaScript's.
pub trait Source {
    /// Why a value is refused.
    type Error;

    /// The value of an option, in the variant that [`Value`] names for its sort.
    fn value(&mut self, key: &Key, sort: Sort) -> Result<Option<Value>, Self::Error>;

    /// An option that is a definition itself.
    fn table<T: Declared>(&mut self, key: &Key) -> Result<Option<T>, Self::Error>;
}

/// An enum without fields, whose variants are words in scenes and numbers in C.
pub trait Words: Copy + 'static {
    /// In the order of their numbers.
    const ALL: &[Self];
    /// The same, described.
    const WORDS: Vocabulary;

    /// Its place in [`Words::ALL`].
    fn number(self) -> usize;
}

/// All about an enum of [`Words`].
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    /// Its name in Rust.
    pub name: &'static str,
    /// What it is, in Markdown.
    pub doc: &'static str,
    /// Its variants in snake case.
    pub words: &'static [&'static str],
    /// What each means.
    pub meanings: &'static [&'static str],
}

/// What sort of value an option takes.
#[derive(Clone, Copy, Debug)]
pub enum Sort {
    /// A decimal number.
    Number,
    /// The least and the most of a range of numbers.
    Span,
    /// A whole number of 32 bits.
    Count,
    /// A whole number of 64 bits.
    Tag,
    /// True or false.
    Flag,
    /// A set of collision layers.
    Layers,
    /// Two or three numbers.
    Vector,
    /// A quaternion, or angles.
    Rotation,
    /// A number by age.
    Curve,
    /// The id of a kind.
    Kind,
    /// The id of a target.
    Target,
    /// The id of a script.
    Script,
    /// One of some words.
    Word(&'static Vocabulary),
    /// A definition, by its name and its fields.
    Table(&'static str, fn() -> Vec<Field>),
    /// A type, by its name, that each binding reads by hand.
    Other(&'static str),
}

/// All that is declared of an option.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name and its rules.
    pub key: Key,
    /// What it means, in Markdown.
    pub doc: &'static str,
    /// What it takes.
    pub sort: Sort,
    /// Its default as numbers, unless that is to be unset.
    pub default: Option<[f64; 3]>,
    /// Its default in words, if numbers do not tell it.
    pub default_text: Option<&'static str>,
}
