//! The definitions and the words that the engine and its effects declare.

use std::collections::BTreeMap;

use quarrel::options::{Declared, Field, Need, Sort, Vocabulary, Words};

use crate::Result;

pub(crate) struct Definition {
    pub doc: &'static str,
    pub fields: Vec<Field>,
}

/// By their names in Rust.
pub(crate) struct Declarations {
    definitions: BTreeMap<&'static str, Definition>,
    pub words: BTreeMap<&'static str, Vocabulary>,
}

impl Declarations {
    pub(crate) fn new() -> Self {
        use quarrel::{Field, *};
        use quarrel_fx::{Cue, Effect, Listener, Sound, System};
        macro_rules! definitions {
            ($($name:ident)*) => { [$(($name::NAME, Definition { doc: $name::DOC, fields: $name::fields() })),*] };
        }
        let definitions = definitions!(
            Aim Arrive Bounce Cast Chain Emitter Endings Field GameHit Hills Homing Kind Mark Material Obstacle Orbit Pattern
            Pose Region Rocket Runner Search Shot ShotChange Stage Station Steer Target Waypoints WorldDef
            Effect Listener Sound System
        );
        let others = [
            EventType::WORDS,
            Maneuver::WORDS,
            Response::WORDS,
            Diagonal::WORDS,
            LineSort::WORDS,
            Cue::WORDS,
        ];
        let mut all =
            Self { definitions: definitions.into(), words: others.map(|it| (it.name, it)).into() };
        // Those that are only parts of others have no public type.
        let sorts = all.definitions.values().flat_map(|it| &it.fields).map(|field| field.sort);
        for sort in sorts.collect::<Vec<_>>() {
            match sort {
                Sort::Word(words) => _ = all.words.insert(words.name, *words),
                Sort::Table(name, fields) => {
                    _ = all
                        .definitions
                        .entry(name)
                        .or_insert(Definition { doc: "", fields: fields() })
                }
                _ => {}
            }
        }
        all
    }

    pub(crate) fn get(&self, name: &str) -> Result<&Definition> {
        self.definitions
            .get(name)
            .ok_or(format!("`{name}` is not in generate's list of definitions"))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }
}

/// Whether it may be left unset, and is by default.
pub(crate) fn is_optional(field: &Field) -> bool {
    field.default.is_none()
}

/// Whether code must give it.
pub(crate) fn is_required(field: &Field) -> bool {
    field.key.need != Need::Optional
}

/// Its default for a reader, unless that is to be unset. `word` spells a word.
pub(crate) fn default_of(field: &Field, word: impl Fn(&str) -> String) -> Option<String> {
    let by_number = |[first, ..]: [f64; 3]| match field.sort {
        Sort::Flag => format!("`{}`", first != 0.0),
        Sort::Vector => "zero".into(),
        Sort::Word(words) => word(words.words[first as usize]),
        _ if first != 0.0 && first.abs() < 1e-4 => format!("{first:e}"),
        _ if first == std::f64::consts::PI => "π".into(),
        _ => first.to_string(),
    };
    field.default_text.map(String::from).or(field.default.map(by_number))
}
