//! A TOML table that remembers which keys were asked for, and so knows which are unknown.

use std::cell::RefCell;
use std::fmt;

use toml::de::DeTable;

use super::value::{FromValue, Path, Value};
use crate::problem::{Fault, Result, nearest};

pub(super) struct Table<'a> {
    pub value: Value<'a>,
    entries: &'a DeTable<'a>,
    known: RefCell<Vec<&'static str>>,
}

impl<'a> Table<'a> {
    pub(super) fn of(value: Value<'a>) -> Result<Self> {
        let entries = value.node.get_ref().as_table().ok_or_else(|| value.mismatch("a table"))?;
        Ok(Self { value, entries, known: RefCell::default() })
    }

    pub(super) fn get(&self, key: &'static str) -> Option<Value<'_>> {
        let mut known = self.known.borrow_mut();
        if !known.contains(&key) {
            known.push(key);
        }
        self.entries.get(key).map(|node| Value { path: Path::Key(&self.value.path, key), node })
    }

    pub(super) fn optional<T: FromValue>(&self, key: &'static str) -> Result<Option<T>> {
        self.get(key).map(|value| value.read()).transpose()
    }

    pub(super) fn require(&self, key: &'static str) -> Result<Value<'_>> {
        self.get(key).ok_or_else(|| self.missing(&[key], format_args!("needs `{key}`")))
    }

    pub(super) fn required<T: FromValue>(&self, key: &'static str) -> Result<T> {
        self.require(key)?.read()
    }

    /// The one of these keys that it has.
    pub(super) fn one_of(&self, keys: &[&'static str]) -> Result<(&'static str, Value<'_>)> {
        let given: Vec<_> = keys.iter().filter_map(|&key| Some((key, self.get(key)?))).collect();
        match given[..] {
            [only] => Ok(only),
            [] => Err(self.missing(keys, format_args!("needs `{}`", keys.join("` or `")))),
            [(first, _), (_, second), ..] => {
                Err(second.fault(format_args!("and `{first}` cannot both be set")))
            }
        }
    }

    /// A key that is missing has most often been misspelt, and then that is the fault to show.
    fn missing(&self, keys: &[&'static str], cause: impl fmt::Display) -> Fault {
        let is_slip = |given: &str| nearest(given, keys.iter().copied()).is_some();
        let twins = [("position", "center"), ("center", "position")];
        for (key, twin) in twins.into_iter().filter(|it| keys.contains(&it.0)) {
            if let Some(twin) = self.get(twin) {
                return twin.fault("is not a key of this shape").help(format!("call it `{key}`"));
            }
        }
        self.first_unknown(is_slip).unwrap_or_else(|| self.value.fault(cause))
    }

    /// Refuses any key that nobody has asked for.
    pub(super) fn finish(&self) -> Result<()> {
        self.first_unknown(|_| true).map_or(Ok(()), Err)
    }

    fn first_unknown(&self, matters: impl Fn(&str) -> bool) -> Option<Fault> {
        let known = self.known.borrow();
        let key = (self.entries.keys())
            .filter(|key| !known.contains(&key.get_ref().as_ref()) && matters(key.get_ref()))
            .min_by_key(|key| key.span().start)?;
        let path = Path::Key(&self.value.path, key.get_ref());
        let fault = Fault::new(key.span(), format_args!("`{path}` is not a known key"));
        Some(fault.suggest(key.get_ref(), known.iter().copied()))
    }

    /// For a table whose keys are names. The order is the file's, whichever map `toml` is built on.
    pub(super) fn named_entries(&self) -> Vec<(&'a str, Value<'_>)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries = entries.into_iter().map(|(key, node)| (key.get_ref().as_ref(), node));
        entries
            .map(|(key, node)| (key, Value { path: Path::Key(&self.value.path, key), node }))
            .collect()
    }

    /// Points the engine's refusal at the key that it names, here or in a table inside.
    pub(super) fn blame(&self, error: &quarrel::Error) -> Fault {
        let (field, cause) = (error.field(), error.cause());
        self.find_fault(field, cause)
            .unwrap_or_else(|| self.value.fault(format_args!("is refused: `{field}` {cause}")))
    }

    fn find_fault(&self, field: &str, cause: &str) -> Option<Fault> {
        let entries = self.named_entries();
        match entries.iter().find(|(key, _)| key.trim_end_matches("_deg") == field) {
            Some((_, value)) => Some(value.fault(cause)),
            None => entries
                .iter()
                .find_map(|(_, value)| Table::of(*value).ok()?.find_fault(field, cause)),
        }
    }
}

/// Reads each table of an array of tables, such as `[[shot]]`.
pub(super) fn each_table(
    array: Option<Value>,
    mut read: impl FnMut(&Table) -> Result<()>,
) -> Result<()> {
    let Some(array) = array else { return Ok(()) };
    if !array.is_array() {
        let help = format!("head each one with `[[{}]]`", array.path);
        return Err(array.mismatch("an array of tables").help(help));
    }
    array.items()?.try_for_each(|item| read(&Table::of(item)?))
}
