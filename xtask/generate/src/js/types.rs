//! The interfaces of definitions and results, and the Rust that makes the results.

use heck::{ToLowerCamelCase, ToSnakeCase};
use quarrel::options::{Field, Sort, Vocabulary};

use super::{comment, packed};
use crate::declared::is_required;
use crate::engine::Call;
use crate::prose::with_default;
use crate::spec::Spec;
use crate::types::Type;
use crate::{Model, Result};

/// `Response` is the browser's.
pub(super) fn word_type(name: &str) -> &str {
    if name == "Response" { "ContactResponse" } else { name }
}

/// A particle system's shape is only in scene text, and a collider's has the same name.
fn vocabularies(model: &Model) -> impl Iterator<Item = &Vocabulary> {
    model.declared.words.values().filter(|it| it.name != "Shape")
}

fn quoted(word: &str) -> String {
    format!("\"{}\"", word.to_lower_camel_case())
}

pub(super) fn options(model: &Model) -> Result<String> {
    let mut code = String::new();
    for (name, words) in vocabularies(model).map(|it| (it.name, it)) {
        let list: Vec<_> = words.words.iter().map(|word| quoted(word)).collect();
        code += &format!(
            "{}export type {} = {};\n\n",
            comment(words.doc, ""),
            word_type(name),
            list.join(" | ")
        );
        if name == "EventType" {
            code += &format!(
                "/** @internal */\nexport const EVENT_TYPES: readonly EventType[] = [{}];\n\n",
                list.join(", ")
            );
        }
    }
    for (of, name) in &model.spec.interfaces {
        let definition = model.declared.get(of)?;
        let keys = definition.fields.iter().filter_map(|field| {
            let doc = comment(&with_default(field, |word| format!("`{}`", quoted(word))), "  ");
            Some(format!("{doc}  {};\n", key(model, field)?))
        });
        code += &format!(
            "{}export interface {name} {{\n{}}}\n\n",
            comment(definition.doc, ""),
            keys.collect::<String>()
        );
    }
    Ok(code)
}

/// `None` for one that is read by hand.
fn key(model: &Model, field: &Field) -> Option<String> {
    let kind: String = match field.sort {
        Sort::Number | Sort::Count | Sort::Tag => "number".into(),
        Sort::Span => "readonly [least: number, most: number]".into(),
        Sort::Flag => "boolean".into(),
        Sort::Layers | Sort::Vector | Sort::Rotation | Sort::Curve => format!("{:?}", field.sort),
        Sort::Kind | Sort::Target | Sort::Script => format!("{:?}Id", field.sort),
        Sort::Word(words) => word_type(words.name).into(),
        Sort::Table(name, _) if let Some(name) = model.spec.interfaces.get(name) => name.clone(),
        Sort::Table(_, fields) => format!(
            "{{ {} }}",
            fields().iter().filter_map(|it| key(model, it)).collect::<Vec<_>>().join("; ")
        ),
        Sort::Other(_) => return None,
    };
    Some(format!(
        "{}{}: {kind}",
        field.key.name.to_lower_camel_case(),
        if is_required(field) { "" } else { "?" }
    ))
}

/// The type of a result, if JavaScript has it as plain data.
pub(super) fn result_type(model: &Model, of: &Type) -> Option<String> {
    Some(match of {
        Type::Nothing => "void".into(),
        Type::Text => "string".into(),
        Type::Flag => "boolean".into(),
        Type::Number | Type::Count | Type::Tag => "number".into(),
        Type::Layers => "Layers".into(),
        Type::Vector => "Vec3".into(),
        Type::Rotation => "[x: number, y: number, z: number, w: number]".into(),
        Type::Id(id) => id.clone(),
        Type::Named(words) if model.declared.words.contains_key(words.as_str()) => {
            word_type(words).into()
        }
        Type::Named(of) => Spec::find(&model.spec.results, of)?.1.js.clone()?,
        // A shot may touch one of the game's own colliders too.
        Type::Optional(it) if **it == Type::Id("ColliderId".into()) => "AnyCollider | null".into(),
        Type::Optional(it) => format!("{} | null", result_type(model, it)?),
        Type::List(it) if let Type::Optional(_) = **it => {
            format!("({})[]", result_type(model, it)?)
        }
        Type::List(it) => format!("{}[]", result_type(model, it)?),
        Type::Pair(it) => format!("[low: {0}, high: {0}]", result_type(model, it)?),
        Type::Bytes => return None,
    })
}

/// A result's `event_type` is its `type`.
pub(super) fn key_of(call: &Call) -> String {
    let own = call.owner.to_snake_case() + "_";
    call.name.trim_start_matches(&own).to_lower_camel_case()
}

/// TypeScript, and Rust.
pub(super) fn results(model: &Model) -> Result<(String, String)> {
    let (mut interfaces, mut conversions) = (String::new(), String::new());
    for (shape, name) in
        model.spec.results.values().filter_map(|shape| Some((shape, shape.js.as_ref()?)))
    {
        let of = shape.of.iter().next().ok_or(format!("`{name}` must say what it is `of`"))?;
        let ((doc, calls), mut keys, mut members) =
            (model.engine.result(of)?, String::new(), Vec::new());
        for call in calls.into_iter().filter(|it| !shape.not_in_js.has(&it.name)) {
            let Some(kind) = result_type(model, &call.result) else { continue };
            keys += &format!("{}  {}: {kind};\n", comment(&call.doc, "  "), key_of(call));
            members.push(call);
        }
        interfaces += &format!("{}export interface {name} {{\n{keys}}}\n\n", comment(doc, ""));
        if shape.is_packed {
            let [unpacking, packing] = packed::code(model, [of, name], &members)?;
            (interfaces, conversions) = (interfaces + &unpacking, conversions + &packing);
        } else {
            let value =
                |call: &Call| format!("        {}: {},\n", key_of(call), call.made_with(&[]));
            let values: String = members.into_iter().map(value).collect();
            conversions +=
                &format!("to_js! {{\n    {of}: |it| object! {{\n{values}    }};\n}}\n\n");
        }
    }
    Ok((interfaces, conversions))
}

/// Rust that reads and writes each word.
pub(super) fn words(model: &Model) -> String {
    let names: Vec<_> = vocabularies(model).map(|it| it.name).collect();
    format!("words!({});\n\n", names.join(", "))
}
