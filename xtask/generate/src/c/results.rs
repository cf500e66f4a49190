//! The C structs that the library fills, from the fields and getters of the engine's results.

use super::id_type;
use super::layout::{Member, declaration, lay_out, literal};
use crate::engine::Call;
use crate::spec::Shape;
use crate::types::Type;
use crate::{Model, Result};

pub(super) fn code(model: &Model) -> Result<String> {
    let in_c =
        model.spec.results.iter().filter(|(_, shape)| shape.released.iter().next().is_some());
    in_c.map(|(name, shape)| result(model, name, shape)).collect()
}

/// Whether a call is a getter that C reads as a field.
pub(crate) fn is_in_a_result(model: &Model, call: &Call) -> bool {
    model
        .spec
        .results
        .values()
        .any(|shape| shape.of.has(&call.owner) && shape.released.has(&call.name))
}

fn result(model: &Model, name: &str, shape: &Shape) -> Result<String> {
    let Some(of) = shape.of.iter().next() else {
        return Ok(declaration(
            name,
            shape.doc.as_deref().unwrap_or_default(),
            shape,
            &lay_out(name, shape, Vec::new())?,
        ));
    };
    let ((doc, calls), mut members) = (model.engine.result(of)?, Vec::new());
    for call in calls
        .into_iter()
        .filter(|it| !shape.by_hand.has(&it.name) && !shape.own.contains_key(&it.name))
    {
        match fields(model, call) {
            Some(fields) => members.extend(fields),
            None if shape.is_closed => {}
            None => {
                return Err(format!(
                    "C cannot hold {}: give it `own` fields in bindings.toml",
                    call.path()
                ));
            }
        }
    }
    let members = lay_out(name, shape, members)?;
    let code = declaration(name, shape.doc.as_deref().unwrap_or(doc), shape, &members);
    Ok(code
        + &format!(
            "impl Export<Quarrel{name}> for {of} {{ #[inline]\nfn export(&self) -> Quarrel{name} {{ let it = self; {} }} }}\n\n",
            literal(name, &members)
        ))
}

fn fields(model: &Model, call: &Call) -> Option<Vec<Member>> {
    let (name, value) = (&call.name, call.made_with(&[]));
    let doc = crate::prose::plain(&call.doc, |owner, name| {
        if owner.is_empty() { format!("`{name}`") } else { format!("`{owner}::{name}`") }
    });
    let member =
        |of: &str, doc: String| Member::new(name, of, doc, Some(format!("{value}.export()")));
    let is_optional = matches!(call.result, Type::Optional(_));
    let or =
        |none: &str| if is_optional { format!("{doc} Without one, {none}.") } else { doc.clone() };
    Some(match call.result.item() {
        _ if matches!(call.result, Type::List(_) | Type::Pair(_)) => return None,
        Type::Id(id) if id == "ColliderId" && is_optional => {
            let (about, sort) = (format!("What `{name}` is."), format!("collider_type({value})"));
            vec![
                Member::new(&format!("{name}_type"), "QuarrelColliderType", about, Some(sort)),
                member("u64", doc.clone()),
            ]
        }
        Type::Id(id) => vec![member(&format!("Quarrel{}", id_type(id)), or("0"))],
        Type::Number => vec![member("f64", or("`QUARREL_UNSET`"))],
        Type::Count | Type::Layers => vec![member("u32", or("`QUARREL_NO_COUNT`"))],
        Type::Tag => vec![member("u64", or("`QUARREL_NO_NUMBER`"))],
        _ if is_optional => return None,
        Type::Flag => vec![member("u32", format!("Flag. {doc}"))],
        Type::Vector => vec![member("QuarrelVec3", doc.clone())],
        Type::Rotation => vec![member("QuarrelQuat", doc.clone())],
        Type::Named(words) if model.declared.words.contains_key(words.as_str()) => {
            vec![member(&format!("Quarrel{words}"), doc.clone())]
        }
        _ => return None,
    })
}
