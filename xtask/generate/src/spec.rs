//! `bindings.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Result;

/// Names with spaces between.
#[derive(Default, Deserialize)]
pub(crate) struct Names(String);

impl Names {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.split_whitespace()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.iter().any(|it| it == name)
    }
}

/// A field of a C struct that the engine does not declare.
#[derive(Deserialize)]
pub(crate) struct Own(
    /// Its type.
    pub String,
    /// Its comment.
    pub String,
    /// In a definition, its default unless that is zero. In a result, its value.
    #[serde(default)]
    pub Option<String>,
);

/// A definition or a result. The top of the file explains each key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Shape {
    pub of: Names,
    pub doc: Option<String>,
    pub released: Names,
    pub since: Names,
    pub own: BTreeMap<String, Own>,
    pub by_hand: Names,
    pub unset: Names,
    pub is_fixed: bool,
    pub is_closed: bool,
    pub js: Option<String>,
    pub not_in_js: Names,
    pub is_packed: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spec {
    /// By their names in C, without `Quarrel`.
    pub definitions: BTreeMap<String, Shape>,
    pub results: BTreeMap<String, Shape>,
    /// C's enums that no option has.
    pub enums: Names,
    /// Each definition's interface in TypeScript.
    pub interfaces: BTreeMap<String, String>,
    /// By binding, what stands for each call that it does not have under the call's own name.
    pub instead: BTreeMap<String, BTreeMap<String, String>>,
}

impl Spec {
    pub(crate) fn read() -> Result<Self> {
        toml::from_str(&crate::text("xtask/generate/bindings.toml")?).map_err(|it| it.to_string())
    }

    /// The C struct that stands for a type of the engine's, among `shapes`.
    pub(crate) fn find<'a>(
        shapes: &'a BTreeMap<String, Shape>,
        name: &str,
    ) -> Option<(&'a str, &'a Shape)> {
        let is_of = |shape: &Shape| shape.of.iter().any(|it| it.split('<').next() == Some(name));
        shapes.iter().find(|(_, shape)| is_of(shape)).map(|(name, shape)| (name.as_str(), shape))
    }

    pub(crate) fn has_instead(&self, binding: &str, call: &str) -> bool {
        let names = self.instead.get(binding).into_iter().flat_map(BTreeMap::keys);
        names
            .flat_map(|names| names.split(' '))
            .any(|it| it.strip_suffix('*').map_or(it == call, |owner| call.starts_with(owner)))
    }
}
