//! Reading JavaScript values strictly: nothing is coerced, and no key goes unread.

mod options;
mod values;

use quarrel::options::Vocabulary;
use smallvec::SmallVec;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result, camel_case};
use crate::tape::{Given, Tape};

pub(crate) use options::place_of;
pub(crate) use values::{Bytes, Layers, MAX_SAFE_INTEGER, Numbers, whole};

pub(crate) trait FromJs: Sized {
    fn from_js(value: &Given) -> Result<Self>;
}

fn flattened<T>(value: &JsValue, read: impl FnOnce(&Given) -> Result<T>) -> Result<T> {
    read(&Tape::of(value)?.values().value().unwrap_or(Given::Null))
}

/// Reads the argument that is called `name`.
pub(crate) fn argument<T: FromJs>(name: &str, value: &JsValue) -> Result<T> {
    named(
        name,
        match value.as_f64() {
            Some(number) => T::from_js(&Given::Number(number)),
            None => flattened(value, T::from_js),
        },
    )
}

/// The same for an object that takes more than its type to read.
pub(crate) fn object_argument<T>(
    name: &str,
    value: &JsValue,
    body: impl FnOnce(&mut Fields) -> Result<T>,
) -> Result<T> {
    named(name, flattened(value, |object| Fields::read(object, body)))
}

fn named<T>(name: &str, read: Result<T>) -> Result<T> {
    read.map_err(|failure| match &failure {
        // The keys of an options object speak for themselves, as in the engine's own errors.
        Failure::Refused { field, .. } if field.starts_with(char::is_alphabetic) => failure,
        _ => failure.within(&camel_case(name)),
    })
}

/// Replaces each named `JsValue` with what it holds. The type is inferred from its use, if need be.
macro_rules! arguments {
    ($($name:ident $(: $type:ty)?),+) => {
        $(let $name $(: $type)? = $crate::input::argument(stringify!($name), $name)?;)+
    };
}

/// Hands each key that is present to the builder's method of the same name.
macro_rules! set_keys {
    ($fields:ident, $builder:ident, { $($key:ident $(: $type:ty)?),+ $(,)? }) => {
        $(if let Some(value) = $fields.optional $(::<$type>)? (stringify!($key))? {
            $builder = $builder.$key(value);
        })+
    };
}

/// Reads a type from an object, which must have no keys but those that the body asks for.
macro_rules! from_object {
    ($type:ty, |$fields:ident| $body:expr) => {
        impl $crate::input::FromJs for $type {
            fn from_js(value: &$crate::tape::Given) -> $crate::failure::Result<Self> {
                $crate::input::Fields::read(value, |$fields| Ok($body))
            }
        }
    };
}

/// Reads and writes each of these enums as a word in camel case.
macro_rules! words {
    ($($type:ty),+) => {$(
        impl $crate::input::FromJs for $type {
            fn from_js(value: &$crate::tape::Given) -> $crate::failure::Result<Self> {
                use quarrel::options::Words;
                $crate::input::place_of(value, &Self::WORDS).map(|place| <Self as Words>::ALL[place])
            }
        }

        impl $crate::output::ToJs for $type {
            fn write(&self, tape: &mut $crate::tape::Tape) {
                use quarrel::options::Words;
                $crate::failure::camel_case(Self::WORDS.words[self.number()]).write(tape);
            }
        }
    )+};
}

pub(crate) use {arguments, from_object, set_keys, words};

pub(crate) fn expected(what: &str, found: &Given) -> Failure {
    let found = match (found, found.as_string(), found.length()) {
        (Given::Number(number), ..) => number.to_string(),
        (_, Some(text), _) => format!("{:?}", text.chars().take(40).collect::<String>()),
        (.., Some(length)) => format!("a list of {length}"),
        (Given::Null, ..) => "null".into(),
        (Given::Flag(_), ..) => "boolean".into(),
        (Given::Held(value), ..) => value.js_typeof().as_string().unwrap_or_default(),
        _ => "object".into(),
    };
    Failure::invalid(format_args!("must be {what}, not {found}"))
}

/// The keys of an object. They are asked for in snake case, as the engine spells them.
pub(crate) struct Fields<'a> {
    unread: SmallVec<[(&'a [f64], Given<'a>); 8]>,
    known: SmallVec<[&'static str; 32]>,
}

fn text_of(key: &[f64]) -> String {
    String::from_utf16_lossy(&key.iter().map(|&unit| unit as u16).collect::<Vec<_>>())
}

impl<'a> Fields<'a> {
    pub(crate) fn read<T>(
        object: &Given,
        body: impl FnOnce(&mut Fields) -> Result<T>,
    ) -> Result<T> {
        let tape;
        let flat = match object {
            Given::Held(value) => {
                tape = Tape::of(value)?;
                tape.values().value()
            }
            _ => Some(*object),
        };
        let Some(Given::Object(cursor)) = flat else { return Err(expected("an object", object)) };
        let mut fields = Fields { unread: cursor.entries().collect(), known: SmallVec::new() };
        let value = body(&mut fields)?;
        fields.unread.first().map_or(Ok(value), |(key, _)| Err(fields.unknown(&text_of(key))))
    }

    /// A key whose value is `undefined` or `null` counts as left out.
    #[inline]
    fn take<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&Given) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.find(name) else { return Ok(None) };
        read(&value).map(Some).map_err(|failure| failure.within(&camel_case(name)))
    }

    fn find(&mut self, name: &'static str) -> Option<Given<'a>> {
        // They are listed only to help with a key that is left over.
        self.known.extend((!self.unread.is_empty()).then_some(name));
        let is_named = |key: &[f64]| spells(key.iter().map(|&unit| unit as u16), name);
        let index = self.unread.iter().position(|(key, _)| is_named(key))?;
        Some(self.unread.remove(index).1).filter(|value| !value.is_absent())
    }

    fn missing(&self, name: &str) -> Failure {
        let name = camel_case(name);
        match self.unread.iter().map(|(key, _)| text_of(key)).find(|key| is_near(key, &name)) {
            Some(key) => self.unknown(&key),
            None => Failure::invalid("is missing").within(&name),
        }
    }

    pub(crate) fn optional<T: FromJs>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.take(name, T::from_js)
    }

    pub(crate) fn required<T: FromJs>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.missing(name))
    }

    /// Which of some words a key has. It may be left out if it has a `usual` one.
    pub(crate) fn word(
        &mut self,
        name: &'static str,
        words: &'static [&'static str],
        usual: Option<&'static str>,
    ) -> Result<&'static str> {
        let words = Vocabulary { name, doc: "", words, meanings: &[] };
        let place = self.take(name, |value| place_of(value, &words))?;
        place.map(|place| words.words[place]).or(usual).ok_or_else(|| self.missing(name))
    }

    pub(crate) fn vector(&mut self, name: &'static str) -> Result<quarrel::glam::DVec3> {
        self.required(name)
    }

    fn unknown(&self, key: &str) -> Failure {
        let known: Vec<String> = self.known.iter().map(|name| camel_case(name)).collect();
        let near = known.iter().filter(|name| is_near(key, name));
        let help = match near.min_by_key(|name| strsim::osa_distance(key, name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the keys are {}", known.join(", ")),
        };
        Failure::invalid(format_args!("is not a known key; {help}")).within(key)
    }
}

fn is_near(key: &str, name: &str) -> bool {
    key.len() < 2 * name.len() + 2 && strsim::osa_distance(key, name) <= name.len().div_ceil(4)
}

/// Whether `key` is `snake_case` in camel case. It runs for every key, and so allocates nothing.
fn spells(key: impl Iterator<Item = u16>, snake_case: &str) -> bool {
    let mut letters = snake_case.bytes();
    let camel = std::iter::from_fn(|| match letters.next()? {
        b'_' => letters.next().map(|letter| letter.to_ascii_uppercase()),
        letter => Some(letter),
    });
    camel.map(u16::from).eq(key)
}
