//! `docs/scene.schema.json`, and a validator of it.

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;

use crate::{in_workspace, text};

const ADDRESS: &str = "file:///scene.schema.json";

pub(crate) struct Schema {
    pub json: Value,
    compiler: Compiler,
    compiled: Schemas,
}

impl Schema {
    pub(crate) fn load() -> Self {
        let json = text(&in_workspace("docs/scene.schema.json"));
        let json: Value = serde_json::from_str(&json).unwrap();
        let mut compiler = Compiler::new();
        compiler.add_resource(ADDRESS, json.clone()).unwrap();
        Self { json, compiler, compiled: Schemas::new() }
    }

    pub(crate) fn validate(&mut self, scene: &Value) -> Result<(), String> {
        self.validate_part("", scene)
    }

    /// Against the part of the schema at this JSON pointer.
    pub(crate) fn validate_part(&mut self, pointer: &str, value: &Value) -> Result<(), String> {
        let part: SchemaIndex =
            self.compiler.compile(&format!("{ADDRESS}#{pointer}"), &mut self.compiled).unwrap();
        self.compiled.validate(value, part).map_err(|error| format!("{error:#}"))
    }

    /// `part`, and each part that it refers to or offers as an alternative.
    pub(crate) fn forms<'a>(&'a self, part: &'a Value) -> Vec<&'a Value> {
        let referred = part["$ref"].as_str().map(|to| self.json.pointer(&to[1..]).unwrap());
        let others = referred.into_iter().chain(part["anyOf"].as_array().into_iter().flatten());
        [part].into_iter().chain(others.flat_map(|other| self.forms(other))).collect()
    }

    /// The JSON pointer of each table: the scene, and each definition with keys.
    pub(crate) fn tables(&self) -> Vec<String> {
        let definitions = self.json["definitions"].as_object().unwrap().iter();
        let tables = definitions.filter(|(_, it)| it.get("properties").is_some());
        tables.map(|(name, _)| format!("/definitions/{name}")).chain([String::new()]).collect()
    }

    pub(crate) fn keys(&self, table: &str) -> impl Iterator<Item = (&String, &Value)> + use<'_> {
        self.json.pointer(table).unwrap()["properties"].as_object().unwrap().iter()
    }
}

pub(crate) fn as_json(scene: &str) -> Value {
    toml::from_str(scene).unwrap_or_else(|error| panic!("{error}"))
}
