//! The names that scene text has given to a world's parts, and the designer's own keys.

use std::collections::BTreeMap;

use super::ids::{ColliderId, KindId};
use crate::codec::stored;

/// For the scene reader, which fills it. A game reads it through the world's own calls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// By name.
    pub kinds: BTreeMap<String, KindId>,
    /// By name.
    pub colliders: BTreeMap<String, ColliderId>,
    /// The bit of each collision layer.
    pub layers: BTreeMap<String, u32>,
    /// The bit of each layer that kinds are on.
    pub shot_layers: BTreeMap<String, u32>,
    /// Each kind's own keys, by their paths.
    pub data: BTreeMap<KindId, BTreeMap<String, Datum>>,
}

stored! { struct Labels { kinds, colliders, layers, shot_layers, data } }

/// The value of one of the designer's own keys.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    /// Or 1 for true, and 0 for false.
    Number(f64),
    /// Any text.
    Text(String),
}

stored! { enum Datum { 0 Number(value), 1 Text(value) } }
