//! Filling any definition from a dictionary.

use godot::prelude::*;
use quarrel::glam::DQuat;
use quarrel::options::{Declared, Key, Sort, Source, Value};
use quarrel::{Curve, TargetId};

use crate::failure::{Failure, Result};
use crate::space::{number, vector};

/// Finds the target that a node or an id stands for.
pub type Targets<'a> = &'a dyn Fn(&Variant) -> Result<TargetId>;

pub fn no_targets(_: &Variant) -> Result<TargetId> {
    Err("a target cannot be given here".into())
}

pub struct Reader<'a> {
    values: &'a VarDictionary,
    targets: Targets<'a>,
    /// The names of the tables that are being read, each with its underscore.
    prefix: String,
    taken: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(values: &'a VarDictionary, targets: Targets<'a>) -> Self {
        Self { values, targets, prefix: String::new(), taken: Vec::new() }
    }

    pub fn fill<T: Declared>(&mut self, mut def: T) -> Result<T> {
        if self.taken.len() < self.values.len() {
            def.fill(self)?;
        }
        Ok(def)
    }

    /// Each key is given out once, to the first that asks.
    pub fn take(&mut self, name: &str) -> Option<Variant> {
        if self.taken.len() == self.values.len() {
            return None;
        }
        let name = format!("{}{name}", self.prefix);
        let value = self.values.get(name.as_str()).filter(|_| !self.taken.contains(&name))?;
        self.taken.push(name);
        Some(value).filter(|it| !it.is_nil())
    }

    /// A definition, if its switch is on.
    pub fn switched<T: Declared>(&mut self, name: &str) -> Result<Option<T>> {
        if !self.take(name).is_some_and(|it| it.booleanize()) {
            return Ok(None);
        }
        let outer = self.prefix.len();
        self.prefix += &format!("{name}_");
        let table = self.fill(T::blank());
        self.prefix.truncate(outer);
        table.map(Some)
    }

    /// Refuses a key that nothing has asked for.
    pub fn finish(self) -> Result {
        if self.taken.len() == self.values.len() {
            return Ok(());
        }
        let mut keys = self.values.iter_shared().map(|(key, _)| key.to_string());
        let stray = keys.find(|key| !self.taken.contains(key)).unwrap_or_default();
        Err(Failure(format!("there is no option `{stray}` here")))
    }
}

impl Source for Reader<'_> {
    type Error = Failure;

    fn value(&mut self, key: &Key, sort: Sort) -> Result<Option<Value>> {
        self.take(key.name).map(|it| value_of(key.name, sort, &it, self.targets)).transpose()
    }

    fn table<T: Declared>(&mut self, key: &Key) -> Result<Option<T>> {
        self.switched(key.name)
    }
}

pub fn value_of(name: &str, sort: Sort, value: &Variant, targets: Targets) -> Result<Value> {
    let refusal = |what: &str| Failure::expected(name, what, value);
    Ok(match sort {
        Sort::Number => Value::Number(number(name, value)?),
        Sort::Span => Value::Span(vector(name, value)?.truncate().into()),
        Sort::Vector => Value::Vector(vector(name, value)?),
        Sort::Rotation => Value::Rotation(match value.try_to::<Quaternion>() {
            Ok(it) => DQuat::from_array([it.x, it.y, it.z, it.w].map(f64::from)),
            Err(_) => DQuat::from_rotation_z(number(name, value)?),
        }),
        Sort::Curve => Value::Curve(match value.get_type() {
            VariantType::PACKED_VECTOR2_ARRAY => Curve::new(
                value
                    .to::<PackedVector2Array>()
                    .as_slice()
                    .iter()
                    .map(|it| (it.x.into(), it.y.into())),
            ),
            _ => {
                number(name, value).map_err(|_| refusal("a number or a PackedVector2Array"))?.into()
            }
        }),
        Sort::Flag | Sort::Table(..) => {
            Value::Whole(value.try_to::<bool>().map_err(|_| refusal("true or false"))?.into())
        }
        Sort::Count | Sort::Layers => Value::Whole(
            value.try_to::<u32>().map_err(|_| refusal("a whole number from 0 to 2³² − 1"))?.into(),
        ),
        Sort::Tag => {
            Value::Whole(value.try_to::<i64>().map_err(|_| refusal("a whole number"))? as u64)
        }
        Sort::Word(vocabulary) => {
            let (words, text) = (vocabulary.words, value.to_string());
            let by_place = value.try_to::<u32>().ok().map(|it| it as usize);
            let place = by_place.or_else(|| words.iter().position(|word| *word == text));
            let place = place.filter(|&it| it < words.len());
            Value::Whole(place.ok_or_else(|| refusal(&format!("one of {words:?}")))? as u64)
        }
        Sort::Target => Value::Whole(targets(value)?.to_bits()),
        Sort::Kind | Sort::Script | Sort::Other(_) => return Err(refusal("left out")),
    })
}
