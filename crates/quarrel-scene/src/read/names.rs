//! The names that one part of a scene gives and another refers to.

use std::collections::BTreeMap;

use super::table::Table;
use super::value::{Path, Value};
use crate::problem::Result;
use crate::text::clipped;

pub(super) struct Names<T> {
    /// What messages call one of them.
    noun: &'static str,
    meanings: BTreeMap<String, T>,
}

impl<T: Copy> Names<T> {
    pub(super) fn new(noun: &'static str) -> Self {
        Self { noun, meanings: BTreeMap::new() }
    }

    /// `place` is where the scene gives the name.
    pub(super) fn define(&mut self, name: &str, place: &Value, meaning: T) -> Result<()> {
        place.check_name(name)?;
        if self.meanings.insert(name.into(), meaning).is_none() {
            return Ok(());
        }
        Err(place.fault(format_args!("is `{name}`, which another {} is already called", self.noun)))
    }

    pub(super) fn into_map(self) -> BTreeMap<String, T> {
        self.meanings
    }

    pub(super) fn find(&self, reference: &Value) -> Result<T> {
        let name = reference.text()?;
        self.meanings.get(name).copied().ok_or_else(|| {
            reference
                .fault(format_args!("is `{}`, but no {} has that name", clipped(name), self.noun))
                .suggest(name, self.meanings.keys().map(String::as_str))
        })
    }
}

/// Collision layers. A name that has no bit yet gets the lowest that is free.
pub(super) struct Layers(Names<u32>);

impl Layers {
    pub(super) const DEFAULT: u32 = 1;

    /// With those that a world has names for already.
    pub(super) fn new(known: Option<&BTreeMap<String, u32>>) -> Self {
        let mut meanings = known.cloned().unwrap_or_default();
        meanings.insert("default".into(), Self::DEFAULT);
        Self(Names { noun: "layer", meanings })
    }

    pub(super) fn into_map(self) -> BTreeMap<String, u32> {
        self.0.into_map()
    }

    /// Reads `[layers]`, which gives each name the number of its bit.
    pub(super) fn number(&mut self, table: Value) -> Result<()> {
        let table =
            Table::of(table).map_err(|it| it.help("try `[layers]`, and then `enemies = 1`"))?;
        table.named_entries().into_iter().try_for_each(|(name, number)| {
            let bit = 1u32
                .checked_shl(number.read()?)
                .ok_or_else(|| number.fault("must be from 0 to 31"))?;
            let rival = self.0.meanings.iter().find(|it| *it.1 == bit && it.0 != "default");
            match (self.0.meanings.get(name), rival) {
                (Some(&known), _) if known == bit => Ok(()),
                (Some(known), _) => {
                    Err(number.fault(format_args!("is layer {} already", known.ilog2())))
                }
                (None, Some((rival, _))) => {
                    Err(number.fault(format_args!("is the number of `{rival}` already")))
                }
                (None, None) => self.0.define(name, &number, bit),
            }
        })
    }

    /// Gives bits to the names that these arrays of tables put anything on, in the order of their
    /// spelling. Any fault is left to be found when the tables are read.
    pub(super) fn define_sorted(&mut self, arrays: [Option<Value>; 2]) {
        let tables =
            arrays.iter().flatten().filter_map(|it| it.node.get_ref().as_array()).flatten();
        let given = tables.filter_map(|table| table.get_ref().get("layers"));
        let names = given
            .flat_map(|it| it.get_ref().as_array().map_or(std::slice::from_ref(it), |all| all));
        let sorted: BTreeMap<_, _> =
            names.filter_map(|node| Some((node.get_ref().as_str()?, node))).collect();
        sorted.into_values().for_each(|node| _ = self.define(&Value { path: Path::Root, node }));
    }

    /// The mask of a name or an array of names, which may be new.
    pub(super) fn define(&mut self, names: &Value) -> Result<u32> {
        mask(names, |name| {
            self.0.meanings.get(name.text()?).copied().map_or_else(|| self.add(name), Ok)
        })
    }

    fn add(&mut self, name: &Value) -> Result<u32> {
        let taken = self.0.meanings.values().fold(0, |taken, bit| taken | bit);
        let bit = 1u32.checked_shl(taken.trailing_ones());
        let bit =
            bit.ok_or_else(|| name.fault("is past the limit of 32 layers, with `default`"))?;
        self.0.define(name.text()?, name, bit).map(|()| bit)
    }

    /// The bit of a name that the scene has as a key, whose value is at `place`.
    pub(super) fn find_key(&self, name: &str, place: &Value) -> Result<u32> {
        self.0.meanings.get(name).copied().ok_or_else(|| {
            let fault = place.fault("is for a layer that nothing is on");
            fault.suggest(name, self.0.meanings.keys().map(String::as_str))
        })
    }

    /// The mask of a name or an array of names, which must be in use.
    pub(super) fn find(&self, names: &Value) -> Result<u32> {
        mask(names, |name| self.0.find(name))
    }
}

fn mask(names: &Value, mut bit: impl FnMut(&Value) -> Result<u32>) -> Result<u32> {
    if !names.is_array() {
        return bit(names);
    }
    names.items()?.try_fold(0, |mask, name| Ok(mask | bit(&name)?))
}
