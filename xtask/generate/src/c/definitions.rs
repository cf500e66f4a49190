//! The C structs that a game fills: their fields, their defaults, and the setters that they call.

use heck::ToSnakeCase;
use quarrel::options::{Field, Range, Sort};

use super::constant;
use super::layout::{Member, declaration, lay_out, literal};
use crate::declared::{is_optional, is_required};
use crate::prose::{meaning, with_default};
use crate::spec::{Shape, Spec};
use crate::{Model, Result};

pub(super) fn code(model: &Model) -> Result<String> {
    model.spec.definitions.iter().map(|(name, shape)| definition(model, name, shape)).collect()
}

fn definition(model: &Model, name: &str, shape: &Shape) -> Result<String> {
    let (mut members, mut fills) = (Vec::new(), String::new());
    for of in shape.of.iter() {
        let mut setters = String::new();
        for field in &model.declared.get(of)?.fields {
            // A stage has its endings' options too.
            let key = if of == "Endings" {
                format!("until_{}", field.key.name)
            } else {
                field.key.name.into()
            };
            if shape.own.contains_key(&key) || shape.by_hand.has(&key) {
                continue;
            }
            let cannot = || {
                format!("C cannot hold `{key}` of `{of}`: give it `own` fields in bindings.toml")
            };
            let (held, given) = option(model, shape, &key, field).ok_or_else(cannot)?;
            members.extend(held);
            setters += &format!("set!(def.{}({given}));\n", field.key.name);
        }
        if setters.is_empty() {
            continue;
        }
        let safety = if setters.contains("curve(") || setters.contains("read_optional(") {
            "unsafe "
        } else {
            ""
        };
        let fill = format!("fill_{}", of.to_snake_case());
        fills += &format!(
            "pub(crate) {safety}fn {fill}(&self, mut def: {of}) -> Outcome<{of}> {{\n{setters}Ok(def) }}\n\n"
        );
        if shape.own.is_empty() {
            fills += &format!(
                "pub(crate) {safety}fn build(self) -> Outcome<{of}> {{ self.{fill}({of}::blank()) }}\n\n"
            );
        }
    }
    let members = lay_out(name, shape, members)?;
    let declared_doc =
        shape.of.iter().next().map(|of| model.declared.get(of)).transpose()?.map(|it| it.doc);
    let mut code = declaration(
        name,
        shape.doc.as_deref().or(declared_doc).unwrap_or_default(),
        shape,
        &members,
    );
    // Even where all are zero, each default is spelt out.
    code += "#[allow(clippy::derivable_impls)]\n";
    code += &format!(
        "impl Default for Quarrel{name} {{ fn default() -> Self {{ {} }} }}\n\n",
        literal(name, &members)
    );
    if !fills.is_empty() {
        code += &format!("impl Quarrel{name} {{\n{fills}}}\n\n");
    }
    if !shape.is_fixed {
        code += &format!(
            "/// Fills a `Quarrel{name}` with its defaults.\n#[unsafe(no_mangle)]\n\
            pub unsafe extern \"C\" fn quarrel_init_{}(def: *mut Quarrel{name}, struct_size: u32) -> QuarrelStatus {{ init(def, struct_size) }}\n\n",
            name.to_snake_case()
        );
    }
    Ok(code)
}

/// The fields that hold an option, and an `Option` of what they give its setter. C# tells a field's
/// type by the words "Flag", "unset", "must be set" and the constants in its comment.
fn option(model: &Model, shape: &Shape, key: &str, field: &Field) -> Option<(Vec<Member>, String)> {
    let (it, optional) = (format!("self.{key}"), is_optional(field));
    let (about, [x, y, z]) =
        (meaning(field, field.key.unit, 1.0), field.default.unwrap_or_default());
    let usual = with_default(field, |word| {
        if let Sort::Word(words) = field.sort {
            format!("`{}`", constant(words, word))
        } else {
            word.into()
        }
    });
    let otherwise = field
        .default_text
        .map_or_else(|| if optional { "none".into() } else { x.to_string() }, String::from);
    let one = |of: &str, doc: String, value: Option<&str>, given: String| {
        Some((vec![Member::new(key, of, doc, value.map(String::from))], given))
    };
    let flagged = |of: &str, value: String| {
        let flag =
            Member::new(&format!("sets_{key}"), "u32", format!("Flag: `{key}` counts."), None);
        Some((
            vec![flag, Member::new(key, of, &about, None)],
            format!("flagged(\"{key}\", self.sets_{key}, {it})?{value}"),
        ))
    };
    let (number, whole) = (
        format!("{x:?}").replace(&format!("{:?}", std::f64::consts::PI), "std::f64::consts::PI"),
        (x as u64).to_string(),
    );
    match field.sort {
        Sort::Number if is_required(field) => one(
            "f64",
            about + " It must be set.",
            Some("QUARREL_UNSET"),
            format!("Some(required(\"{key}\", {it})?)"),
        ),
        Sort::Number if optional || shape.unset.has(key) => one(
            "f64",
            format!("{about} Unset, {otherwise}."),
            Some("QUARREL_UNSET"),
            format!("given({it})"),
        ),
        Sort::Number => one("f64", usual, Some(&number), format!("given({it})")),
        Sort::Count if optional => one(
            "u32",
            format!("{about} `QUARREL_NO_COUNT` by default: {otherwise}."),
            Some("QUARREL_NO_COUNT"),
            format!("given_count({it}).map(|it| it as _)"),
        ),
        Sort::Count | Sort::Layers if !optional => {
            one("u32", usual, Some(&whole), format!("Some({it} as _)"))
        }
        Sort::Layers => flagged("u32", String::new()),
        Sort::Tag if shape.released.has(&format!("sets_{key}")) => flagged("u64", String::new()),
        Sort::Tag if optional => one(
            "u64",
            format!("{about} `QUARREL_NO_NUMBER` by default: {otherwise}."),
            Some("QUARREL_NO_NUMBER"),
            format!("given_number({it})"),
        ),
        Sort::Tag => one("u64", usual, Some(&whole), format!("Some({it})")),
        Sort::Flag if optional => one(
            "u32",
            format!("Flag, or by default `QUARREL_NO_COUNT`: {otherwise}. {about}"),
            Some("QUARREL_NO_COUNT"),
            format!("given_count({it}).map(|it| flag(\"{key}\", it)).transpose()?"),
        ),
        Sort::Flag => one(
            "u32",
            format!("Flag{}. {about}", if x == 0.0 { "" } else { ", set by default" }),
            Some(&whole),
            format!("Some(flag(\"{key}\", {it})?)"),
        ),
        Sort::Vector if field.key.range == Range::Direction && !is_required(field) => one(
            "QuarrelVec3",
            format!("{about} If zero, {otherwise}."),
            None,
            format!("{it}.given()"),
        ),
        Sort::Vector if optional => flagged("QuarrelVec3", ".map(QuarrelVec3::get)".into()),
        Sort::Vector => one(
            "QuarrelVec3",
            usual,
            Some(&format!("QuarrelVec3 {{ x: {x:?}, y: {y:?}, z: {z:?} }}")),
            format!("Some({it}.get())"),
        ),
        Sort::Rotation => one(
            "QuarrelQuat",
            format!("{} If zero, {otherwise}.", meaning(field, "", 1.0)),
            None,
            format!("{it}.given()"),
        ),
        Sort::Kind if !optional => one(
            "QuarrelKindId",
            about + " It must be set.",
            None,
            format!("Some(Id::from_c(\"{key}\", {it})?)"),
        ),
        Sort::Kind => {
            one("QuarrelKindId", about + " Or 0.", None, format!("Id::optional(\"{key}\", {it})?"))
        }
        Sort::Target => one(
            "QuarrelColliderId",
            about + " Or 0.",
            None,
            format!("Id::optional(\"{key}\", {it})?"),
        ),
        Sort::Script => one(
            "QuarrelScriptId",
            about + " Or 0.",
            None,
            format!("Id::optional(\"{key}\", {it})?"),
        ),
        Sort::Word(words) if !optional => one(
            &format!("Quarrel{}", words.name),
            usual,
            Some(&whole),
            format!("Some(word(\"{key}\", {it})?)"),
        ),
        Sort::Curve if optional => {
            let count = Member::new(
                &format!("{key}_count"),
                "u32",
                format!("The length of `{key}`."),
                None,
            );
            let points =
                Member::new(key, "*const QuarrelCurvePoint", about + " May be NULL.", None);
            Some((vec![count, points], format!("curve(\"{key}\", {it}, {it}_count)?")))
        }
        Sort::Table(of, _) => {
            let (name, _) = Spec::find(&model.spec.definitions, of)?;
            one(
                &format!("*const Quarrel{name}"),
                about + " May be NULL.",
                None,
                format!("read_optional(\"{key}\", {it})?.map(Quarrel{name}::build).transpose()?"),
            )
        }
        _ => None,
    }
}
