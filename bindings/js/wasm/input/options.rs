//! Reading any definition from an object, by the declarations of its options.

use quarrel::options::{Declared, Key, Need, Sort, Source, Value, Vocabulary};
use quarrel::{KindId, TargetId};

use super::{Fields, FromJs, Layers, expected, spells};
use crate::failure::{Failure, Result, camel_case};
use crate::tape::Given;

impl Fields<'_> {
    /// `def`, with each of its options that the object has, but for those that the caller sets.
    pub(crate) fn fill_but<T: Declared>(&mut self, mut def: T, but: &[&str]) -> Result<T> {
        def.fill(&mut Options { fields: self, but }).map(|()| def)
    }

    pub(crate) fn fill<T: Declared>(&mut self, def: T) -> Result<T> {
        self.fill_but(def, &[])
    }

    pub(crate) fn options<T: Declared>(&mut self) -> Result<T> {
        self.fill(T::blank())
    }
}

/// The place of a word among those of an enum.
pub(crate) fn place_of(value: &Given, words: &Vocabulary) -> Result<usize> {
    let text = value.as_string().unwrap_or_default();
    let all = || words.words.iter().map(|word| camel_case(word)).collect::<Vec<_>>();
    words
        .words
        .iter()
        .position(|word| spells(text.encode_utf16(), word))
        .ok_or_else(|| expected(&format!("one of {:?}", all()), value))
}

struct Options<'o, 'a> {
    fields: &'o mut Fields<'a>,
    but: &'o [&'o str],
}

impl Options<'_, '_> {
    fn get<T>(&mut self, key: &Key, read: impl FnOnce(&Given) -> Result<T>) -> Result<Option<T>> {
        if (self.fields.unread.is_empty() && key.need == Need::Optional)
            || self.but.contains(&key.name)
        {
            return Ok(None);
        }
        match self.fields.take(key.name, read)? {
            None if key.need != Need::Optional => Err(self.fields.missing(key.name)),
            given => Ok(given),
        }
    }
}

impl Source for Options<'_, '_> {
    type Error = Failure;

    fn value(&mut self, key: &Key, sort: Sort) -> Result<Option<Value>> {
        self.get(key, |it| {
            Ok(match sort {
                Sort::Number => Value::Number(FromJs::from_js(it)?),
                Sort::Span => Value::Span(FromJs::from_js(it)?),
                Sort::Vector => Value::Vector(FromJs::from_js(it)?),
                Sort::Rotation => Value::Rotation(FromJs::from_js(it)?),
                Sort::Curve => Value::Curve(FromJs::from_js(it)?),
                Sort::Count => Value::Whole(u32::from_js(it)?.into()),
                Sort::Flag => Value::Whole(bool::from_js(it)?.into()),
                Sort::Layers => Value::Whole(Layers::from_js(it)?.0.into()),
                Sort::Kind => Value::Whole(KindId::from_js(it)?.to_bits()),
                Sort::Target => Value::Whole(TargetId::from_js(it)?.to_bits()),
                Sort::Script => Value::Whole(quarrel::ScriptId::from_js(it)?.to_bits()),
                Sort::Word(words) => Value::Whole(place_of(it, words)? as u64),
                Sort::Tag | Sort::Table(..) | Sort::Other(_) => Value::Whole(FromJs::from_js(it)?),
            })
        })
    }

    fn table<T: Declared>(&mut self, key: &Key) -> Result<Option<T>> {
        self.get(key, |it| Fields::read(it, |fields| fields.options()))
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(super::from_object!($type, |fields| fields.options()?);)*};
}

plain!(quarrel::Arrive, quarrel::Cast, quarrel::Endings, quarrel::GameHit, quarrel::Material);
plain!(quarrel::Runner, quarrel::Search, quarrel::ShotChange, quarrel_fx::Listener);
