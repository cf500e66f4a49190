//! The keys of a scene file, from its schema, which tests hold to the reader.

use serde_json::Value;

use super::Lines;
use crate::process::{Result, text};

const SCHEMA: &str = "docs/scene.schema.json";

pub(super) fn list() -> Result<Lines> {
    let root: Value =
        serde_json::from_str(&text(SCHEMA)?).map_err(|it| format!("{SCHEMA}: {it}"))?;
    let mut walk = Walk { root: &root, open: Vec::new(), lines: Lines::new() };
    walk.visit("", &root)?;
    Ok(walk.lines)
}

struct Walk<'a> {
    root: &'a Value,
    /// The definitions that are being followed, and the paths that led to them.
    open: Vec<(&'a str, String)>,
    lines: Lines,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, path: &str, schema: &'a Value) -> Result {
        let list = |key| schema[key].as_array().into_iter().flatten();
        for sort in list("type").chain([&schema["type"]]).filter_map(Value::as_str) {
            self.add(path, &format!(": {sort}"));
        }
        for value in list("enum").chain(schema.get("const")) {
            self.add(path, &format!(" = {value}"));
        }
        for (key, value) in schema["properties"].as_object().into_iter().flatten() {
            let path = format!("{path}.{key}");
            self.add(&path, "");
            self.visit(&path, value)?;
        }
        for item in list("items").chain(schema.get("items")) {
            self.visit(&format!("{path}[]"), item)?;
        }
        if let Some(named) = schema.get("additionalProperties") {
            self.visit(&format!("{path}.*"), named)?;
        }
        for part in ["allOf", "anyOf", "oneOf"].into_iter().flat_map(list) {
            self.visit(path, part)?;
        }
        schema["$ref"].as_str().map_or(Ok(()), |reference| self.follow(path, reference))
    }

    fn follow(&mut self, path: &str, reference: &'a str) -> Result {
        if let Some((_, outer)) = self.open.iter().find(|(it, _)| *it == reference) {
            self.add(path, &format!(": as {}", outer.trim_start_matches('.')));
            return Ok(());
        }
        let definition = self.root.pointer(reference.trim_start_matches('#'));
        self.open.push((reference, path.into()));
        self.visit(path, definition.ok_or(format!("{SCHEMA} lacks {reference}"))?)?;
        self.open.pop();
        Ok(())
    }

    fn add(&mut self, path: &str, fact: &str) {
        self.lines.extend(path.strip_prefix('.').map(|path| format!("{path}{fact}")));
    }
}
