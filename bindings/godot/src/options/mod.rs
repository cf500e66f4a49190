//! The engine's declared options, as properties and as keys of dictionaries.

mod class_db;
mod given;
mod reading;
mod schema;

pub use class_db::{register, register_help};
pub use given::Options;
pub use reading::{Reader, no_targets};
pub use schema::Schema;

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::failure::{Result, logged};
use crate::is_in_editor;

/// The options that have been set on one object.
pub struct Settings {
    schema: &'static Schema,
    values: VarDictionary,
    /// Counts the changes.
    pub version: u64,
}

impl Settings {
    pub fn new(schema: &'static Schema) -> Self {
        Self { schema, values: VarDictionary::new(), version: 0 }
    }

    pub fn values(&self) -> &VarDictionary {
        &self.values
    }

    pub fn replace(&mut self, values: VarDictionary) {
        self.values = values;
        self.version += 1;
    }

    /// The same for the same values, in any run.
    pub fn stamp(&self) -> u32 {
        self.values.hash_u32()
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader::new(&self.values, &no_targets)
    }

    pub fn name(&self, index: i64) -> &'static str {
        self.schema.properties.get(index as usize).map_or("", |it| &it.name)
    }

    pub fn get(&self, index: i64) -> Variant {
        let property = self.schema.properties.get(index as usize);
        property.map_or_else(Variant::nil, |it| {
            self.values.get(it.name.as_str()).unwrap_or_else(|| it.default(self.schema.space))
        })
    }

    /// Keeps an unset option out of scene files, where Godot would write it as null.
    pub fn leave_out_unset(&self, property: &mut PropertyInfo) {
        let may_be_unset = property.usage.is_set(PropertyUsageFlags::CHECKABLE);
        if may_be_unset && !self.values.contains_key(&property.property_name) {
            property.usage = PropertyUsageFlags::EDITOR | PropertyUsageFlags::CHECKABLE;
        } else if may_be_unset {
            property.usage |= PropertyUsageFlags::CHECKED;
        }
    }

    /// A refused value leaves the old one, and null brings back the default.
    pub fn set(&mut self, index: i64, value: &Variant) {
        logged(self.try_set(index, value));
    }

    fn try_set(&mut self, index: i64, value: &Variant) -> Result {
        let property = self.schema.properties.get(index as usize).ok_or("no such option")?;
        // What equals its default stays unset, so that it loses no bits in a 32-bit vector.
        if value.is_nil() || *value == property.default(self.schema.space) {
            self.values.remove(property.name.as_str());
        } else {
            // The inspector ticks a checkbox by setting zero, which many options refuse.
            let is_ticked = is_in_editor() && self.get(index).is_nil() && !value.booleanize();
            let value = match property.check(value) {
                Err(_) if is_ticked => property.starter(self.schema.space),
                checked => checked.map(|()| value.clone())?,
            };
            self.values.set(property.name.as_str(), &value);
        }
        self.version += 1;
        Ok(())
    }
}
