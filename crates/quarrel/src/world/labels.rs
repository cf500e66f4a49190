//! The calls that read what scene text has named, and the values of a kind's keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::World;
use crate::defs::{ColliderId, Datum, Kind, KindId, Labels};
use crate::error::{Error, Result};
use crate::options::{Declared, Setting};
use crate::replay::Call;

fn find<T: Copy>(names: &BTreeMap<String, T>, name: &str) -> Result<T> {
    let unknown =
        || Error::invalid("name", format_args!("is {name:.200?}, which no scene text gave"));
    names.get(name).copied().ok_or_else(unknown)
}

impl World {
    /// The kind that scene text gave this name. Names are a part of snapshots and recordings.
    pub fn find_kind(&self, name: &str) -> Result<KindId> {
        find(&self.labels().kinds, name)
    }

    /// The name that finds a kind.
    pub fn kind_name(&self, kind: KindId) -> Option<&str> {
        self.labels().kinds.iter().find(|named| *named.1 == kind).map(|named| named.0.as_str())
    }

    /// The target or obstacle that the world's scene gave this name.
    pub fn find_collider(&self, name: &str) -> Result<ColliderId> {
        find(&self.labels().colliders, name)
    }

    /// The bit of the collision layer that scene text gave this name.
    pub fn find_layer(&self, name: &str) -> Result<u32> {
        find(&self.labels().layers, name)
    }

    /// The bit of the layer of shots that scene text gave this name, by which a region picks them.
    pub fn find_shot_layer(&self, name: &str) -> Result<u32> {
        find(&self.labels().shot_layers, name)
    }

    /// Reads a number of a kind's by its key, such as "mass" or "bounce.friction", or one of the
    /// designer's own, such as "data.damage". True is 1. It is `None` if that is unset or no number.
    pub fn kind_number(&self, kind: KindId, key: &str) -> Result<Option<f64>> {
        let def = &self.sim.state.group(kind)?.rules.def;
        if key.starts_with("data.") {
            return Ok(if let Some(&Datum::Number(number)) = self.datum(kind, key) {
                Some(number)
            } else {
                None
            });
        }
        let (number, option) = (def.number_at(key), key.split('.').next());
        if number.is_none() && !Kind::fields().iter().any(|field| Some(field.key.name) == option) {
            let cause = format_args!(
                "is {key:.200?}, which is no option of a kind, and does not begin with \"data.\""
            );
            return Err(Error::invalid("key", cause));
        }
        Ok(number)
    }

    /// Reads a text among the designer's own keys, such as `data.sound`. It is `None` if that is unset or
    /// no text.
    pub fn kind_text(&self, kind: KindId, key: &str) -> Result<Option<&str>> {
        self.sim.state.group(kind)?;
        Ok(if let Some(Datum::Text(text)) = self.datum(kind, key) { Some(text) } else { None })
    }

    fn datum(&self, kind: KindId, key: &str) -> Option<&Datum> {
        self.labels().data.get(&kind)?.get(key)
    }

    #[doc(hidden)]
    pub fn labels(&self) -> &Labels {
        &self.sim.state.labels
    }

    #[doc(hidden)]
    pub fn set_labels(&mut self, labels: Arc<Labels>) {
        self.record(|| Call::SetLabels(labels.clone()));
        self.sim.state.labels = labels;
    }
}
