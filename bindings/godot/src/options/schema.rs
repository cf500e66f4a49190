//! The properties that a class takes from the engine's declarations.

use godot::prelude::*;
use quarrel::glam::DVec3;
use quarrel::options::{Declared, Field, Need, Setting, Sort, Value};

use super::reading::{no_targets, value_of};
use crate::failure::{Failure, Result};
use crate::space::Space;

pub struct Schema {
    pub class: &'static str,
    pub space: Space,
    pub properties: Vec<Property>,
}

/// An option of a table is named after both, as `bounce_friction`. The table itself is a switch.
pub struct Property {
    pub name: String,
    /// The name of the outermost table that it is or is in, if any.
    pub group: &'static str,
    pub field: Field,
}

impl Schema {
    pub fn new(class: &'static str, space: Space) -> Self {
        Self { class, space, properties: Vec::new() }
    }

    /// Adds the options of `T`, but for those that the class decides itself.
    pub fn with<T: Declared>(mut self, but: &[&str]) -> Self {
        for field in T::fields().into_iter().filter(|it| !but.contains(&it.key.name)) {
            let group = if matches!(field.sort, Sort::Table(..)) { field.key.name } else { "" };
            self.add(field.key.name.into(), group, field);
        }
        self.properties.sort_by_key(|it| it.group);
        self
    }

    /// Adds a definition that can be switched on.
    pub fn with_table<T: Declared + Setting>(mut self, name: &'static str) -> Self {
        let key = quarrel::options::Key::new([name; 2], "", Need::Optional);
        let field = Field { key, doc: T::DOC, sort: T::SORT, default: None, default_text: None };
        self.add(name.into(), name, field);
        self
    }

    /// Gives an option another default.
    pub fn defaulting(mut self, name: &str, default: Option<f64>, text: &'static str) -> Self {
        for Property { field, .. } in self.properties.iter_mut().filter(|it| it.name == name) {
            (field.default, field.default_text) = (default.map(|it| [it; 3]), Some(text));
        }
        self
    }

    fn add(&mut self, name: String, group: &'static str, field: Field) {
        // An id means nothing outside one run, so nodes take other nodes in their place.
        if matches!(field.sort, Sort::Kind | Sort::Target | Sort::Script | Sort::Other(_)) {
            return;
        }
        self.properties.push(Property { name: name.clone(), group, field });
        if let Sort::Table(_, fields) = field.sort {
            fields()
                .into_iter()
                .for_each(|it| self.add(format!("{name}_{}", it.key.name), group, it));
        }
    }
}

impl Property {
    pub fn default(&self, space: Space) -> Variant {
        match (self.field.sort, self.field.default) {
            (Sort::Table(..), _) => false.to_variant(),
            (_, None) => Variant::nil(),
            (Sort::Vector, Some(parts)) => space.vector(DVec3::from(parts)),
            (Sort::Number | Sort::Curve, Some([number, ..])) => number.to_variant(),
            (Sort::Flag, Some([number, ..])) => (number != 0.0).to_variant(),
            (_, Some([number, ..])) => (number as i64).to_variant(),
        }
    }

    /// A value for an option that refuses zero.
    pub fn starter(&self, space: Space) -> Variant {
        match self.field.sort {
            Sort::Vector => space.vector(DVec3::Y),
            Sort::Curve => PackedVector2Array::from([Vector2::new(0.0, 1.0)]).to_variant(),
            Sort::Number => 1.0.to_variant(),
            _ => 1.to_variant(),
        }
    }

    pub fn check(&self, value: &Variant) -> Result {
        let Field { key, sort, .. } = self.field;
        let checked = match value_of(&self.name, sort, value, &no_targets)? {
            Value::Number(number) => number.check_range(&key),
            Value::Span(span) => span.check_range(&key),
            Value::Whole(whole) => whole.check_range(&key),
            Value::Vector(vector) => vector.check_range(&key),
            Value::Curve(curve) => curve.check_range(&key),
            Value::Rotation(_) => Ok(()),
        };
        checked.map_err(|error| Failure(format!("`{}` {}", self.name, error.cause())))
    }
}
