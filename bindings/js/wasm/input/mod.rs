//! Reading JavaScript values strictly: nothing is coerced, and no key goes unread.

mod options;
mod values;

use js_sys::{Object, Reflect};
use quarrel::options::Vocabulary;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result, camel_case};

pub(crate) use options::place_of;
use values::length;
pub(crate) use values::{Bytes, Layers, MAX_SAFE_INTEGER, Numbers, is_list, whole};

pub(crate) trait FromJs: Sized {
    fn from_js(value: &JsValue) -> Result<Self>;
}

/// Reads the argument that is called `name`.
pub(crate) fn argument<T: FromJs>(name: &str, value: &JsValue) -> Result<T> {
    T::from_js(value).map_err(|failure| match &failure {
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
            fn from_js(value: &wasm_bindgen::JsValue) -> $crate::failure::Result<Self> {
                $crate::input::Fields::read(value, |$fields| Ok($body))
            }
        }
    };
}

/// Reads and writes each of these enums as a word in camel case.
macro_rules! words {
    ($($type:ty),+) => {$(
        impl $crate::input::FromJs for $type {
            fn from_js(value: &wasm_bindgen::JsValue) -> $crate::failure::Result<Self> {
                use quarrel::options::Words;
                $crate::input::place_of(value, &Self::WORDS).map(|place| <Self as Words>::ALL[place])
            }
        }

        impl $crate::output::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                use quarrel::options::Words;
                $crate::failure::camel_case(Self::WORDS.words[self.number()]).into()
            }
        }
    )+};
}

pub(crate) use {arguments, from_object, set_keys, words};

pub(crate) fn expected(what: &str, found: &JsValue) -> Failure {
    let found = match (found.as_f64(), found.as_string()) {
        (Some(number), _) => number.to_string(),
        (_, Some(text)) => format!("{:?}", text.chars().take(40).collect::<String>()),
        _ if found.is_null() => "null".into(),
        _ if is_list(found) => format!("a list of {}", length(found).unwrap_or(0)),
        _ => found.js_typeof().as_string().unwrap_or_default(),
    };
    Failure::invalid(format_args!("must be {what}, not {found}"))
}

/// The keys of an object. They are asked for in snake case, as the engine spells them.
pub(crate) struct Fields<'a> {
    object: &'a JsValue,
    unread: Vec<(String, JsValue)>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn read<T>(
        object: &'a JsValue,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if !object.is_object() || is_list(object) {
            return Err(expected("an object", object));
        }
        let keys = Object::keys(object.unchecked_ref::<Object>()).into_iter();
        let unread = keys.map(|key| (key.as_string().unwrap_or_default(), key)).collect();
        let mut fields = Self { object, unread, known: Vec::new() };
        let value = body(&mut fields)?;
        fields.unread.first().map_or(Ok(value), |(key, _)| Err(fields.unknown(key)))
    }

    /// A key whose value is `undefined` or `null` counts as left out.
    fn take<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&JsValue) -> Result<T>,
    ) -> Result<Option<T>> {
        self.known.push(name);
        let Some(index) = self.unread.iter().position(|(key, _)| spells(key, name)) else {
            return Ok(None);
        };
        let (text, key) = self.unread.remove(index);
        let value = Reflect::get(self.object, &key).map_err(Failure::Thrown)?;
        (!value.is_null_or_undefined())
            .then(|| read(&value).map_err(|failure| failure.within(&text)))
            .transpose()
    }

    fn missing(&self, name: &str) -> Failure {
        let name = camel_case(name);
        match self.unread.iter().find(|(key, _)| is_near(key, &name)) {
            Some((key, _)) => self.unknown(key),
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
fn spells(key: &str, snake_case: &str) -> bool {
    let mut letters = snake_case.bytes();
    let camel = std::iter::from_fn(|| match letters.next()? {
        b'_' => letters.next().map(|letter| letter.to_ascii_uppercase()),
        letter => Some(letter),
    });
    camel.eq(key.bytes())
}
