//! The methods that only convert their arguments and their result.

use heck::{ToKebabCase, ToLowerCamelCase};

use super::types::{result_type, word_type};
use super::{ByHand, comment};
use crate::engine::{Access, Call, FORMULAS, OWNERS, Parameter};
use crate::types::Type;
use crate::{Files, Model};

/// An argument or a result on each side.
struct Crossing {
    typescript: String,
    /// How TypeScript hands it on, with `#` for what it has.
    handed: String,
    rust: String,
    /// The same in Rust.
    converted: String,
}

fn crossing(typescript: &str, handed: &str, rust: &str, converted: &str) -> Option<Crossing> {
    let [typescript, handed, rust, converted] =
        [typescript, handed, rust, converted].map(String::from);
    Some(Crossing { typescript, handed, rust, converted })
}

fn is_object(name: &str) -> bool {
    matches!(name, "Prediction" | "Snapshot")
}

/// Its `rust` is the type that it is read as.
fn argument(model: &Model, Parameter { of, is_borrowed, .. }: &Parameter) -> Option<Crossing> {
    let lent = if *is_borrowed { "&#" } else { "#" };
    match of {
        Type::Number | Type::Count | Type::Tag => crossing("number", "#", "", "#"),
        Type::Flag => crossing("boolean", "#", "", "#"),
        Type::Optional(it) if **it == Type::Count => crossing("number | null", "#", "", "#"),
        Type::Text => crossing("string", "#", "String", "&#"),
        Type::Layers => crossing("Layers", "#", "Layers", "#.0"),
        Type::Bytes => crossing("Uint8Array", "#", "Bytes", "&#.0"),
        Type::Vector => crossing("Vector", "#", "DVec3", "#"),
        Type::Id(id) => crossing(id, "#", id, "#"),
        Type::Pair(it) if **it == Type::Count => {
            crossing("readonly [number, number]", "#", "", "#")
        }
        Type::Named(of) if is_object(of) => {
            crossing(of, &format!("memoryOf(#, Raw{of}, \"{}\")", of.to_lowercase()), "Raw", "&#.0")
        }
        Type::Named(of) if model.declared.words.contains_key(of.as_str()) => {
            crossing(word_type(of), "#", of, "#")
        }
        Type::Named(of) if model.declared.has(of) || of == "Walls" => crossing(of, "#", of, lent),
        Type::List(it)
            if let Type::Named(of) = &**it
                && model.declared.has(of) =>
        {
            crossing(&format!("readonly {of}[]"), "#", &format!("Vec<{of}>"), "&#")
        }
        _ => None,
    }
}

fn result(model: &Model, of: &Type) -> Option<Crossing> {
    match (of, of.item()) {
        (Type::Nothing, _) => crossing("void", "#", "()", "#"),
        (Type::Bytes, _) => crossing("Uint8Array", "#", "Vec<u8>", "#"),
        (Type::Named(it), _) if is_object(it) => {
            crossing(it, &format!("new {it}(#)"), &format!("Raw{it}"), &format!("Raw{it}(#)"))
        }
        (Type::List(_), Type::Named(it)) if is_object(it) => {
            let handed = format!("#.map((raw) => new {it}(raw))");
            crossing(
                &format!("{it}[]"),
                &handed,
                &format!("Vec<Raw{it}>"),
                &format!("#.into_iter().map(Raw{it}).collect()"),
            )
        }
        (Type::List(_), it) if it.is_named("Event") => {
            crossing("ShotEvent[]", "readEvents(#)", "Float64Array", "pack_events(#)")
        }
        (Type::Optional(_), it) if it.is_named("Event") => crossing(
            "ShotEvent | null",
            "readEvents(#)[0] ?? null",
            "Float64Array",
            "pack_events(#)",
        ),
        (Type::List(_), Type::Id(id)) if id == "ShotId" => {
            crossing("ShotIds", "# as Iterable<number> as ShotIds", "Float64Array", "id_numbers(#)")
        }
        (Type::List(_), Type::Vector) => {
            crossing("Float64Array", "#", "Float64Array", "flat_points(#)")
        }
        (Type::List(_), Type::Number) => {
            crossing("Float64Array", "#", "Float64Array", "Float64Array::from(#.iter().as_slice())")
        }
        (Type::List(_), Type::Tag) => {
            crossing("Float64Array", "#", "Float64Array", "tag_numbers(&#)")
        }
        _ => crossing(&result_type(model, of)?, "#", "JsValue", "#.to_js()"),
    }
}

pub(crate) fn can_write(model: &Model, call: &Call) -> bool {
    both_sides(model, call).is_some()
}

/// The method in TypeScript, and the export under it.
fn both_sides(model: &Model, call: &Call) -> Option<(String, String)> {
    let (result, name) =
        (result(model, &call.result).filter(|_| !call.is_constructor())?, &call.name);
    let [mut declared, mut handed, mut raw, mut read, mut arguments] = [const { Vec::new() }; _];
    for parameter in &call.parameters {
        let (it, snake, camel) =
            (argument(model, parameter)?, &parameter.name, parameter.name.to_lower_camel_case());
        declared.push(format!("{camel}: {}", it.typescript));
        handed.push(it.handed.replace('#', &camel));
        arguments.push(it.converted.replace('#', snake));
        raw.push(if it.rust == "Raw" {
            format!("{snake}: &Raw{}", it.typescript)
        } else {
            format!("{snake}: &JsValue")
        });
        let typed = if it.rust.is_empty() { String::new() } else { format!(": {}", it.rust) };
        read.extend(
            (it.rust != "Raw")
                .then(|| format!("let {snake}{typed} = argument(\"{snake}\", {snake})?;")),
        );
    }
    let (changes, is_formula) = (call.access == Access::Changes, call.owner == FORMULAS);
    raw.splice(0..0, (!is_formula).then(|| if changes { "&mut self" } else { "&self" }.into()));
    read.extend(match (call.class(), changes) {
        ("Formulas", _) => None,
        ("World", _) => {
            Some(format!("let it = self.world{}()?;", if changes { "_mut" } else { "" }))
        }
        _ => Some(format!("let it = &{}self.0;", if changes { "mut " } else { "" })),
    });
    let made = result.converted.replace('#', &call.made_with(&arguments));
    let made = if call.result == Type::Nothing && !call.can_fail {
        format!("{made}; Ok(())")
    } else {
        format!("Ok({made})")
    };
    let export = format!(
        "pub fn {name}({}) -> Result<{}> {{ {} {made} }}\n\n",
        raw.join(", "),
        result.rust,
        read.concat()
    );

    let (indent, start, engine) = match call.is_property() {
        _ if is_formula => ("", "export function ", "engine()"),
        true => ("  ", "get ", "this.#raw"),
        false => ("  ", "", "this.#raw"),
    };
    let body = result
        .handed
        .replace('#', &format!("\0.{name}({})", handed.join(", ")))
        .replace('\0', engine);
    let (doc, gives) =
        (comment(&call.doc, indent), if call.result == Type::Nothing { "" } else { "return " });
    let head = format!(
        "{start}{}({}): {}",
        name.to_lower_camel_case(),
        declared.join(", "),
        result.typescript
    );
    Some((format!("\n{doc}{indent}{head} {{\n{indent}  {gives}{body};\n{indent}}}\n"), export))
}

/// A TypeScript file for each class, by its name; and the Rust of all.
pub(super) fn code(model: &Model, by_hand: &ByHand) -> (Files, String) {
    let (mut files, mut rust) = (Files::new(), String::new());
    for (owner, class) in OWNERS {
        let (mut methods, mut exports) = (String::new(), String::new());
        for call in model
            .engine
            .promised()
            .filter(|it| it.owner == owner && !model.spec.has_instead("js", &it.path()))
        {
            let Some((method, export)) = both_sides(model, call) else { continue };
            methods.extend((!by_hand.has_method(call)).then_some(method));
            let mark = if owner == FORMULAS { "#[wasm_bindgen]\n" } else { "" };
            exports.extend((!by_hand.has_export(call)).then(|| format!("{mark}{export}")));
        }
        if owner != FORMULAS {
            exports = format!("#[wasm_bindgen]\nimpl Raw{class} {{\n{exports}}}\n\n");
            methods = format!(
                "export abstract class {class}Calls extends Owner {{\n  get #raw(): Raw{class} {{\n    \
                return memoryOf(this, Raw{class}, \"{}\");\n  }}\n{methods}}}\n",
                class.to_lower_camel_case()
            );
        }
        rust += &exports;
        files.push((class.to_kebab_case(), methods.trim_start().into()));
    }
    (files, rust)
}
