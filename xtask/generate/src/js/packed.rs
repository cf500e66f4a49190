//! Results that come by the thousand. They cross as one run of numbers, from which TypeScript makes
//! objects many times as fast as calls from Rust would.

use heck::{ToShoutySnakeCase, ToSnakeCase};

use super::types::{key_of, result_type};
use crate::engine::Call;
use crate::types::Type;
use crate::{Model, Result};

/// The TypeScript that unpacks a list of results, and the Rust that packs it.
pub(super) fn code(model: &Model, [of, name]: [&str; 2], members: &[&Call]) -> Result<[String; 2]> {
    let (mut reads, mut writes) = (String::new(), String::new());
    for call in members {
        let read = read(model, &call.result).ok_or(format!("{} cannot be packed", call.path()))?;
        reads += &format!("    {}: {read},\n", key_of(call));
        let is_word = matches!(call.result, Type::Named(_));
        let value = call.made_with(&[]);
        writes += &format!(
            "{}.pack(&mut numbers);",
            if is_word { format!("({value} as u32)") } else { value }
        );
    }
    let width: usize = members.iter().map(|it| if it.result == Type::Vector { 3 } else { 1 }).sum();
    Ok([
        format!(
            "/** @internal */\nexport function read{of}s(numbers: Float64Array): {name}[] {{\n  \
            return new Cursor(numbers).all((cursor) => ({{\n{reads}  }}));\n}}\n\n"
        ),
        format!(
            "pub(crate) fn pack_{}s<'a>(all: impl IntoIterator<Item = &'a {of}>) -> Float64Array {{
                let all = all.into_iter();
                let mut numbers = Vec::with_capacity({width} * all.size_hint().0);
                for it in all {{ {writes} }}
                numbers.as_slice().into()
            }}\n\n",
            of.to_snake_case()
        ),
    ])
}

fn read(model: &Model, of: &Type) -> Option<String> {
    let one = |how: &str, item: &Type| match item {
        Type::Id(_) => {
            Some(format!("cursor.{how}<{}>()", result_type(model, of)?.replace(" | null", "")))
        }
        Type::Number | Type::Count | Type::Layers | Type::Tag => Some(format!("cursor.{how}()")),
        _ => None,
    };
    Some(match of {
        Type::Flag => "cursor.next() === 1".into(),
        Type::Vector => "cursor.vector()".into(),
        Type::Named(words) => {
            format!("{}S[cursor.next()] as {words}", words.to_shouty_snake_case())
        }
        Type::Optional(item) => one("nextOrNull", item)?,
        Type::Pair(item) => format!("[{0}, {0}]", read(model, item)?),
        Type::List(item) => {
            format!("Array.from({{ length: cursor.next() }}, () => {})", read(model, item)?)
        }
        _ => one("next", of)?,
    })
}
