//! The C functions that only convert their arguments and their result.

use heck::ToSnakeCase;

use super::{SOURCE, comment, id_type, is_in_a_result};
use crate::engine::{Access, Call, FORMULAS, Parameter};
use crate::spec::Spec;
use crate::types::Type;
use crate::{Model, Result, source_of};

pub(crate) fn function_name(call: &Call) -> String {
    let class =
        if call.owner == FORMULAS { String::new() } else { call.class().to_snake_case() + "_" };
    format!("quarrel_{class}{}", call.name)
}

/// Each call that is not written by hand and need not be, with its function.
pub(crate) fn generated_calls(model: &Model) -> Result<Vec<(&Call, String)>> {
    let by_hand = source_of(SOURCE, ".rs")?;
    let is_covered = |call: &Call| {
        by_hand.contains(&format!("fn {}(", function_name(call)))
            || model.spec.has_instead("c", &call.path())
            || is_in_a_result(model, call)
    };
    let calls = model.engine.promised().filter(|call| !is_covered(call) && !call.is_constructor());
    Ok(calls.filter_map(|call| Some((call, function(model, call)?))).collect())
}

pub(super) fn code(model: &Model) -> Result<String> {
    Ok(generated_calls(model)?.into_iter().map(|(_, code)| code).collect())
}

/// The parts of a function, as they are gathered.
#[derive(Default)]
struct Function {
    parameters: Vec<String>,
    arguments: Vec<String>,
    /// What opens each closure in which an object is locked.
    locks: Vec<String>,
    doc: String,
}

fn function(model: &Model, call: &Call) -> Option<String> {
    let (mut parts, class) = (Function::default(), call.class());
    let (handle, changes) = (class.to_snake_case(), call.access == Access::Changes);
    parts.locks.push(match class {
        "Formulas" => "guard(||".into(),
        "World" => format!("{}(world, |it|", if changes { "changing" } else { "reading" }),
        "Effects" => "playing(effects, |it|".into(),
        _ if changes => return None,
        _ => format!("asking({handle}, |it: &{class}|"),
    });
    parts.parameters.extend((call.owner != FORMULAS).then(|| format!("{handle}: Quarrel{class}")));
    call.parameters.iter().try_for_each(|parameter| parts.take(model, parameter))?;
    let made = call.made_with(&parts.arguments);
    let body = parts.give(model, call, &made)?;
    let body = parts.locks.iter().rev().fold(body, |body, lock| format!("{lock} {{ {body} }})"));
    let parameters = parts.parameters.join(", ");
    let safety = if parameters.contains('*') { "unsafe " } else { "" };
    let doc =
        call.doc.split("\n\n").next().unwrap_or_default().replace("`None`", "`QUARREL_NO_ANSWER`")
            + &parts.doc;
    let name = function_name(call);
    Some(format!(
        "{}#[unsafe(no_mangle)]\npub {safety}extern \"C\" fn {name}({parameters}) -> QuarrelStatus {{ {body} }}\n\n",
        comment(&doc)
    ))
}

impl Function {
    fn take(
        &mut self,
        model: &Model,
        Parameter { name, of, is_borrowed }: &Parameter,
    ) -> Option<()> {
        let definition =
            |of: &str| Spec::find(&model.spec.definitions, of).filter(|(_, shape)| !shape.is_fixed);
        let count = format!("{}_count", name.replace("ches", "ch").trim_end_matches('s'));
        let (held, argument) = match of {
            Type::Number => ("f64".into(), name.clone()),
            Type::Tag => ("u64".into(), name.clone()),
            Type::Layers => ("u32".into(), name.clone()),
            Type::Count => ("u32".into(), format!("{name} as _")),
            Type::Optional(it) if **it == Type::Count => {
                self.doc += &format!(" To give none, `{name}` is `QUARREL_NO_COUNT`.");
                ("u32".into(), format!("given_count({name})"))
            }
            Type::Text => ("*const c_char".into(), format!("self::text(\"{name}\", {name})?")),
            Type::Flag => ("u32".into(), format!("flag(\"{name}\", {name})?")),
            Type::Vector => ("QuarrelVec3".into(), format!("{name}.get()")),
            Type::Id(id) => {
                (format!("Quarrel{}", id_type(id)), format!("{id}::from_c(\"{name}\", {name})?"))
            }
            Type::Bytes => {
                (format!("*const u8, {count}: u32"), format!("array(\"{name}\", {name}, {count})?"))
            }
            Type::Named(words) if model.declared.words.contains_key(words.as_str()) => {
                (format!("Quarrel{words}"), format!("word(\"{name}\", {name})?"))
            }
            Type::Named(object) if matches!(object.as_str(), "Snapshot" | "Prediction") => {
                self.locks.push(format!("{object}::read({name}, |{name}|"));
                (format!("Quarrel{object}"), name.clone())
            }
            Type::Named(of) => {
                let (held, shape) = definition(of)?;
                let build =
                    if shape.of.iter().count() > 1 { of.to_snake_case() } else { "build".into() };
                (
                    format!("*const Quarrel{held}"),
                    format!(
                        "{}read(\"{name}\", {name})?.{build}()?",
                        if *is_borrowed { "&" } else { "" }
                    ),
                )
            }
            Type::List(item) if let Type::Named(of) = &**item => {
                let (held, _) = definition(of)?;
                (
                    format!("*const Quarrel{held}, {count}: u32"),
                    format!(
                        "&Definitions::new(\"{name}\", {name}, {count})?.convert(Quarrel{held}::build)?"
                    ),
                )
            }
            _ => return None,
        };
        self.parameters.push(format!("{name}: {held}"));
        self.arguments.push(argument);
        Some(())
    }

    /// The body. It checks where the result goes before the call changes anything.
    fn give(&mut self, model: &Model, call: &Call, made: &str) -> Option<String> {
        let (held, is_sized) = match call.result.item() {
            Type::Nothing if call.can_fail => return Some(format!("Ok({made})")),
            Type::Nothing => return Some(format!("{made}; Ok(())")),
            Type::Number => ("f64".into(), false),
            Type::Tag => ("u64".into(), false),
            Type::Count | Type::Layers | Type::Flag => ("u32".into(), false),
            Type::Bytes | Type::Text => ("u8".into(), false),
            Type::Vector => ("QuarrelVec3".into(), false),
            Type::Id(id) => (format!("Quarrel{}", id_type(id)), false),
            Type::Named(object) if matches!(object.as_str(), "Snapshot" | "Prediction") => {
                let changes = call.access == Access::Changes;
                self.parameters.push(format!("made: *mut Quarrel{object}"));
                self.doc += if changes { " `made` may be NULL." } else { "" };
                let out =
                    if changes { "Out::optional(made, 1)" } else { "Out::new(\"made\", made)?" };
                return call.result.is_named(object).then(|| format!("{out}.hand_over({made})"));
            }
            Type::Named(of) => Spec::find(&model.spec.results, of)
                .map(|(name, shape)| (format!("Quarrel{name}"), !shape.is_fixed))?,
            _ => return None,
        };
        let (size, sized) =
            if is_sized { (", struct_size: u32", ", struct_size") } else { ("", "") };
        let new = if is_sized { "sized" } else { "new" };
        let (is_optional, result) = if let Type::Optional(it) = &call.result {
            (true, &**it)
        } else {
            (false, &call.result)
        };
        let made = if is_optional { format!("answer({made})?") } else { made.into() };
        if is_optional && !call.doc.contains("`None`") {
            self.doc += " If there is none, the status is `QUARREL_NO_ANSWER`.";
        }
        let (parameters, body) = match result {
            Type::List(_) | Type::Bytes => (
                format!("items: *mut {held}{size}, capacity: u32, count: *mut u32"),
                format!(
                    "List::{new}(\"items\", items{sized}, capacity, count)?.fill({made}.iter().map(Export::export))"
                ),
            ),
            Type::Text => {
                self.doc += " It lists the bytes, and then a zero byte.";
                let parameters = "name: *mut c_char, capacity: u32, count: *mut u32".into();
                (parameters, format!("list_name({made}, name, capacity, count)"))
            }
            Type::Pair(_) if !is_sized => (
                format!("low: *mut {held}, high: *mut {held}"),
                format!(
                    "let (low, high) = (Out::new(\"low\", low)?, Out::new(\"high\", high)?); let both = {made}; low.put(both[0].export()).and(high.put(both[1].export()))"
                ),
            ),
            _ if call.access == Access::Changes && !is_sized => {
                self.doc += " `result` may be NULL.";
                (
                    format!("result: *mut {held}"),
                    format!("Out::optional(result, 1).put({made}.export())"),
                )
            }
            _ => (
                format!("result: *mut {held}{size}"),
                format!("Out::{new}(\"result\", result{sized})?.put({made}.export())"),
            ),
        };
        self.parameters.push(parameters);
        Some(body)
    }
}
