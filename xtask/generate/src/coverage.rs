//! Which of the engine's calls a binding lacks.

use crate::header::Header;
use crate::{Model, Result, c, csharp, js, source_of, text};

/// A line for each.
pub(crate) fn lacking(model: &Model) -> Result<Vec<String>> {
    let (header, javascript) = (Header::new(&text(c::HEADER)?)?, js::ByHand::read()?);
    let mut lines = Vec::new();
    for call in model.engine.promised() {
        let in_c = header.functions.iter().any(|it| it.result.name == c::function_name(call));
        let in_js = javascript.has_method(call) || js::can_write(model, call);
        for (binding, has_it) in [("c", in_c || c::is_in_a_result(model, call)), ("js", in_js)] {
            if !has_it && !model.spec.has_instead(binding, &call.path()) {
                lines.push(format!("{binding} lacks {}", call.path()));
            }
        }
    }
    let used =
        source_of(csharp::SOURCE, ".cs")? + &text(csharp::METHODS)? + &text(csharp::STRUCTS)?;
    let names = header.functions.iter().map(|it| &it.result.name);
    lines.extend(
        names.filter(|it| !used.contains(&format!("{it}("))).map(|it| format!("C# lacks {it}")),
    );
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Type;

    #[test]
    fn every_binding_has_every_call() {
        assert_eq!(lacking(&Model::load().unwrap()).unwrap(), [""; 0]);
    }

    #[test]
    fn a_new_call_that_cannot_be_generated_is_listed() {
        let mut model = Model::load().unwrap();
        let mut call =
            model.engine.promised().find(|it| it.path() == "World.fire").unwrap().clone();
        (call.name, call.result) = ("juggle".into(), Type::Named("Clubs".into()));
        model.engine.calls.push(call);
        assert_eq!(lacking(&model).unwrap(), ["c lacks World.juggle", "js lacks World.juggle"]);
    }
}
