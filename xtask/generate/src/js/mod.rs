//! The npm package's types and plain calls: in TypeScript, and in the Rust under it.

mod calls;
mod packed;
mod types;

use std::collections::BTreeMap;

use heck::ToLowerCamelCase;
use regex::Regex;

pub(crate) use self::calls::can_write;
use crate::engine::{Call, FORMULAS};
use crate::prose::{plain, wrapped};
use crate::{Files, Model, Result, rust_file, source_of, written_by_hand};

const TYPESCRIPT: &str = "bindings/js/src";
const RUST: &str = "bindings/js/wasm";

/// The code that is not generated.
pub(crate) struct ByHand {
    typescript: Files,
    rust: String,
}

impl ByHand {
    pub(crate) fn read() -> Result<Self> {
        Ok(Self { typescript: written_by_hand(TYPESCRIPT, ".ts")?, rust: source_of(RUST, ".rs")? })
    }

    pub(crate) fn has_method(&self, call: &Call) -> bool {
        let name =
            if call.name == "new" { "constructor".into() } else { call.name.to_lower_camel_case() };
        if call.owner == FORMULAS {
            return self
                .typescript
                .iter()
                .any(|(_, source)| source.contains(&format!("function {name}(")));
        }
        let is_its_class = |item: &&str| {
            item.lines().next().is_some_and(|it| it.contains(&format!("class {}", call.class())))
        };
        let mut classes = self
            .typescript
            .iter()
            .flat_map(|(_, source)| source.split("\nexport "))
            .filter(is_its_class);
        classes.any(|class| {
            ["", "get ", "static "]
                .iter()
                .any(|start| class.contains(&format!("\n  {start}{name}(")))
        })
    }

    fn has_export(&self, call: &Call) -> bool {
        let head = format!("\nimpl Raw{} {{", call.class());
        let blocks = self.rust.split(&head).skip(1);
        let mut blocks = blocks.filter_map(|block| block.split("\n}\n").next());
        blocks.any(|block| block.contains(&format!("pub fn {}(", call.name)))
            || call.owner == FORMULAS && self.rust.contains(&format!("\npub fn {}(", call.name))
    }
}

pub(crate) fn files(model: &Model) -> Result<Files> {
    let by_hand = ByHand::read()?;
    let (classes, exports) = calls::code(model, &by_hand);
    let (results, conversions) = types::results(model)?;
    let types = [("options".into(), types::options(model)?), ("results".into(), results)];
    let generated: Files = types
        .into_iter()
        .chain(classes)
        .map(|(name, code)| (format!("{TYPESCRIPT}/{name}.g.ts"), code))
        .collect();
    let mut files = with_imports(&generated, &by_hand.typescript);
    files.push(rust_file(
        format!("{RUST}/generated/values.rs"),
        "Words and results.",
        &(types::words(model) + &conversions),
    )?);
    files.push(rust_file(
        format!("{RUST}/generated/calls.rs"),
        "The calls that only convert their arguments and their result.",
        &exports,
    )?);
    Ok(files)
}

/// Heads each file with an import of each name that it uses and another file exports.
fn with_imports(generated: &Files, by_hand: &Files) -> Files {
    let [export, comment, word] = [
        r"(?m)^export (?:abstract |async )?(\w+) (\w+)",
        r"(?s)/\*\*.*?\*/",
        r#"[^.#"\w]((?:new |extends )?)(\w+)"#,
    ]
    .map(|it| Regex::new(it).expect("it is valid"));
    let mut homes = BTreeMap::new();
    for (path, source) in generated.iter().chain(by_hand) {
        let module = path.rsplit('/').next().unwrap_or_default().replace(".ts", ".js");
        homes.extend(
            export
                .captures_iter(source)
                .map(|it| (it[2].to_owned(), (module.clone(), it[1].to_owned()))),
        );
    }
    let with_its_imports = |(path, source): &(String, String)| {
        let (code, mut imports) =
            (comment.replace_all(source, ""), BTreeMap::<_, BTreeMap<_, _>>::new());
        for used in word.captures_iter(&code) {
            let (name, is_raw) = (used[2].to_owned(), used[2].starts_with("Raw"));
            let (module, is_value) = match homes.get(&name) {
                _ if is_raw => ("wasm/quarrel_wasm.js", true),
                Some((module, _)) if path.ends_with(&module.replace(".js", ".ts")) => continue,
                Some((module, sort)) if sort == "function" => match name.as_str() {
                    "engine" | "memoryOf" | "readEvents" => (module.as_str(), true),
                    _ => continue,
                },
                Some((module, sort)) => (module.as_str(), sort == "const" || !used[1].is_empty()),
                None => continue,
            };
            *imports.entry(module).or_default().entry(name).or_insert(false) |= is_value;
        }
        let line = |(module, names): (&&str, &BTreeMap<String, bool>)| {
            let has_value = names.values().any(|it| *it);
            let names = names.iter().map(|(name, is_value)| {
                if *is_value || !has_value { name.clone() } else { format!("type {name}") }
            });
            format!(
                "import {}{{ {} }} from \"./{module}\";\n",
                if has_value { "" } else { "type " },
                names.collect::<Vec<_>>().join(", ")
            )
        };
        (
            path.clone(),
            format!(
                "// Written by `cargo xtask generate`.\n\n{}\n{}\n",
                imports.iter().map(line).collect::<String>(),
                source.trim_end()
            ),
        )
    };
    generated.iter().map(with_its_imports).collect()
}

fn comment(doc: &str, indent: &str) -> String {
    let text = plain(doc, |_, name| match name {
        "None" => "`null`".into(),
        _ if name.starts_with(char::is_uppercase) => format!("`{name}`"),
        _ => format!("`{}`", name.to_lower_camel_case()),
    });
    match text.chars().count() + indent.len() {
        _ if text.is_empty() => text,
        ..=93 => format!("{indent}/** {text} */\n"),
        _ => format!("{indent}/**\n{}{indent} */\n", wrapped(&text, &format!("{indent} *"))),
    }
}
