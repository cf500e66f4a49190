//! The C header's constants, types, fields and functions.

use super::Lines;
use crate::c::HEADER;
use crate::header::{Header, Variable};
use crate::process::{Result, text};

pub(super) fn list() -> Result<Lines> {
    let source = text(HEADER)?;
    let Header { constants, aliases, structs, functions } = Header::new(&source)?;
    let mut lines: Lines =
        constants.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
    lines.extend(aliases.iter().map(|it| format!("{} = {}", it.name, type_of(it))));
    for item in &structs {
        let (name, fields) = (&item.name, item.fields.iter().enumerate());
        lines.extend(fields.map(|(at, it)| format!("{name}[{at:02}] {} {}", type_of(it), it.name)));
        if item.fields.iter().all(|it| it.name != "struct_size") {
            lines.insert(format!("{name} has {} fields, and cannot grow", item.fields.len()));
        }
    }
    for function in &functions {
        let parameters =
            function.parameters.iter().map(|it| format!("{} {}", type_of(it), it.name));
        let (result, parameters) = (&function.result, parameters.collect::<Vec<_>>().join(", "));
        lines.insert(format!("{}({parameters}) -> {}", result.name, type_of(result)));
    }
    let inline = source.lines().filter_map(|it| it.strip_prefix("static inline ")?.split_once(' '));
    lines.extend(
        inline.map(|(result, rest)| format!("{} -> {result}", rest.replace("(void) {", "()"))),
    );
    Ok(lines)
}

fn type_of(variable: &Variable) -> String {
    let constness = if variable.is_const { "const " } else { "" };
    format!("{constness}{}{}", variable.base, if variable.is_pointer { "*" } else { "" })
}
