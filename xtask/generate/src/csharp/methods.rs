//! A C# method for each generated C function that no method of its own calls.

use heck::ToLowerCamelCase;

use super::SOURCE;
use super::declarations::file;
use super::names::{pascal, public_name, summary};
use crate::c::{function_name, generated_calls, id_type};
use crate::engine::{Access, Call, FORMULAS, OWNERS, Parameter};
use crate::header::Header;
use crate::prose::plain;
use crate::spec::Spec;
use crate::types::Type;
use crate::{Model, Result, source_of};

pub(super) fn code(model: &Model, header: &Header) -> Result<String> {
    let (by_hand, mut calls) = (source_of(SOURCE, ".cs")?, generated_calls(model)?);
    calls.retain(|(call, _)| !by_hand.contains(&format!("{}(", function_name(call))));
    let classes = OWNERS.iter().filter_map(|(owner, class)| {
        let own = calls.iter().filter(|(call, _)| call.owner == *owner);
        let methods: String = own.filter_map(|(call, _)| method(model, header, call)).collect();
        let sort = if *owner == FORMULAS { "static" } else { "sealed" };
        (!methods.is_empty())
            .then(|| format!("    public {sort} partial class {class}\n    {{\n{methods}    }}\n"))
    });
    Ok(file(["    using static Native;\n".into()].into_iter().chain(classes)))
}

fn named(c_name: &str) -> String {
    format!("Quarrel.{}", public_name(&format!("Quarrel{c_name}")))
}

/// The name of a definition's struct in C, if C# keeps that in a class.
fn class_of<'a>(model: &'a Model, header: &Header, of: &str) -> Option<&'a str> {
    let (name, _) = Spec::find(&model.spec.definitions, of)?;
    header.is_class(&format!("Quarrel{name}")).then_some(name)
}

/// A parameter, and what is handed to C for it.
fn parameter(
    model: &Model,
    header: &Header,
    Parameter { name, of, .. }: &Parameter,
) -> Option<(String, String)> {
    let it = name.to_lower_camel_case();
    let definition = |of| {
        Spec::find(&model.spec.definitions, of).filter(|_| class_of(model, header, of).is_none())
    };
    let (kind, argument) = match of {
        Type::Number => ("double".into(), it.clone()),
        Type::Layers => ("uint".into(), it.clone()),
        Type::Count => ("int".into(), format!("Natural({it}, \"{name}\")")),
        Type::Optional(count) if **count == Type::Count => {
            ("int?".into(), format!("Natural({it}, \"{name}\")"))
        }
        Type::Text => ("string".into(), format!("Utf8({it}, nameof({it}))")),
        Type::Tag if name == "ticks" => ("long".into(), format!("Natural({it}, \"{name}\")")),
        Type::Tag => ("ulong".into(), it.clone()),
        Type::Flag => ("bool".into(), format!("Flag({it})")),
        Type::Vector => ("Vec3".into(), it.clone()),
        Type::Bytes => ("byte[]".into(), format!("First({it}), Native.Length({it}, nameof({it}))")),
        Type::Id(id) => (id_type(id).into(), it.clone()),
        Type::Named(words) if model.declared.words.contains_key(words.as_str()) => {
            (named(words), it.clone())
        }
        Type::Named(of) if let Some(class) = class_of(model, header, of) => {
            (named(class), format!("NotNull({it}, nameof({it})).Copy(arena)"))
        }
        Type::Named(of) => (format!("in {}", named(definition(of)?.0)), format!("{it}.OrDefault")),
        Type::List(item) if let Type::Named(of) = &**item => (
            format!("{}[]", named(definition(of)?.0)),
            format!(
                "First(System.Array.ConvertAll(NotNull({it}, nameof({it})), it => it.OrDefault)), (uint){it}.Length"
            ),
        ),
        _ => return None,
    };
    Some((format!("{kind} {it}"), argument))
}

fn method(model: &Model, header: &Header, call: &Call) -> Option<String> {
    let both = call
        .parameters
        .iter()
        .map(|it| parameter(model, header, it))
        .collect::<Option<Vec<_>>>()?;
    let (mut parameters, mut arguments): (Vec<_>, Vec<_>) = both.into_iter().unzip();
    let (is_formula, changes) = (call.owner == FORMULAS, call.access == Access::Changes);
    arguments
        .splice(0..0, (!is_formula).then(|| if changes { "Changing" } else { "Handle" }.into()));
    let (item, cast, size) = match call.result.item() {
        Type::Nothing => ("void".into(), "", String::new()),
        Type::Number => ("double".into(), "", String::new()),
        Type::Count => ("int".into(), "(int)", String::new()),
        Type::Layers => ("uint".into(), "", String::new()),
        Type::Tag if changes => ("long".into(), "(long)", String::new()),
        Type::Tag => ("ulong".into(), "", String::new()),
        Type::Bytes => ("byte".into(), "", String::new()),
        Type::Text => ("string".into(), "", String::new()),
        Type::Vector => ("Vec3".into(), "", String::new()),
        Type::Id(id) => (id_type(id).into(), "", String::new()),
        Type::Named(of) if of == "Prediction" => (of.clone(), "", String::new()),
        Type::Named(of) => {
            let (name, shape) = Spec::find(&model.spec.results, of)?;
            (
                named(name),
                "",
                if shape.is_fixed { String::new() } else { format!(", {}.Bytes", named(name)) },
            )
        }
        _ => return None,
    };
    let function = function_name(call);
    let made = |out: &str| {
        format!(
            "{function}({})",
            arguments
                .iter()
                .map(String::as_str)
                .chain(Some(out).filter(|it| !it.is_empty()))
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let one = made(&format!("out var result{size}"));
    let has_arena = arguments.iter().any(|it| it.ends_with("(arena)"));
    let mut opening = String::from(if has_arena { "using var arena = new Arena(); " } else { "" });
    let (result, body) = match &call.result {
        Type::Nothing => (item, format!("Check({})", made(""))),
        // A list that did not fit is asked for again, which a change cannot be.
        Type::List(_) | Type::Bytes if changes => return None,
        Type::List(_) | Type::Bytes => {
            parameters.push(format!("Listing<{item}>? into = null"));
            (format!("Listing<{item}>"), format!("Check({}, into)", made("into ??= new()")))
        }
        Type::Named(of) if of == "Prediction" => {
            parameters.push("Prediction? into = null".into());
            (item, format!("Prediction.Of(Prediction.Usable(into), Check({one}, result))"))
        }
        of if *of.item() == Type::Text => {
            let [maybe, surely] = if *of == Type::Text { ["", "!"] } else { ["?", ""] };
            opening += "var text = new Listing<byte>(); ";
            (item + maybe, format!("Check(Status.Ok, Text({}, text)){surely}", made("text")))
        }
        Type::Optional(it) if matches!(**it, Type::Pair(_)) => (
            format!("({item} Low, {item} High)?"),
            format!("Answer({}, (low, high))", made("out var low, out var high")),
        ),
        Type::Optional(_) => (format!("{item}?"), format!("Answer({one}, {cast}result)")),
        _ => (item, format!("{cast}Check({one}, result)")),
    };
    let doc = plain(
        &call.doc,
        |_, name| if name == "None" { "null".into() } else { format!("`{name}`") },
    );
    let parameters =
        if call.is_property() { String::new() } else { format!("({})", parameters.join(", ")) };
    let (sort, name) = (if is_formula { "static " } else { "" }, pascal(&call.name));
    let body = match call.result {
        _ if opening.is_empty() => format!("=> {body};"),
        Type::Nothing => format!("{{ {opening}{body}; }}"),
        _ => format!("{{ {opening}return {body}; }}"),
    };
    Some(format!(
        "{}        public {sort}{result} {name}{parameters} {body}\n",
        summary(header, 8, &doc)
    ))
}
