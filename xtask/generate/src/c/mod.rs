//! The C library's structs, enums and plain calls, as Rust; and its header.

mod calls;
mod definitions;
mod header;
mod layout;
mod results;

use heck::{ToShoutySnakeCase, ToSnakeCase};
use quarrel::options::{Sort, Vocabulary};

pub(crate) use self::calls::{function_name, generated_calls};
pub(crate) use self::header::{HEADER, header};
pub(crate) use self::results::is_in_a_result;
use crate::engine::OWNERS;
use crate::prose::{plain, wrapped};
use crate::{Files, Model, Result, rust_file};

const SOURCE: &str = "crates/quarrel-ffi/src";

/// Some compilers warn of anything but ASCII, even in a comment.
const IN_ASCII: [(&str, &str); 13] = [
    ("²", "^2"),
    ("³", "^3"),
    ("×", "x"),
    ("·", "*"),
    ("−", "-"),
    ("½", "1/2"),
    ("⅔", "2/3"),
    ("π", "pi"),
    ("ρ", "rho"),
    ("ω", "omega"),
    ("α", "alpha"),
    ("°", " degrees"),
    ("’", "'"),
];

pub(crate) fn files(model: &Model) -> Result<Files> {
    [
        ("enums", "The enums.", enums(model)?),
        ("definitions", "The structs that a game fills.", definitions::code(model)?),
        ("results", "The structs that the library fills.", results::code(model)?),
        (
            "calls",
            "The calls that only convert their arguments and their result.",
            calls::code(model)?,
        ),
    ]
    .into_iter()
    .map(|(name, about, code)| rust_file(format!("{SOURCE}/generated/{name}.rs"), about, &code))
    .collect()
}

/// One of the engine's comments, or one of `bindings.toml`.
fn comment(doc: &str) -> String {
    let text = plain(doc, |owner, name| match OWNERS.iter().find(|it| it.0 == owner) {
        Some(("World", _)) if name == "tick" => "the `tick` of `QuarrelWorldState`".into(),
        Some((_, class)) => format!("`quarrel_{}_{name}`", class.to_snake_case()),
        None if name == "None" => "Unset".into(),
        None => format!("`{name}`"),
    });
    wrapped(&IN_ASCII.iter().fold(text, |text, (sign, ascii)| text.replace(sign, ascii)), "///")
}

fn constant(words: &Vocabulary, word: &str) -> String {
    let prefix = words.name.trim_end_matches("Type").to_shouty_snake_case();
    format!("QUARREL_{prefix}_{}", word.to_uppercase().replace("2D", "_2D"))
}

fn enums(model: &Model) -> Result<String> {
    let mut names: Vec<_> = model.spec.enums.iter().collect();
    for name in model.spec.definitions.values().flat_map(|shape| shape.of.iter()) {
        let sorts = model.declared.get(name)?.fields.iter().map(|field| field.sort);
        names.extend(
            sorts.filter_map(
                |sort| if let Sort::Word(words) = sort { Some(words.name) } else { None },
            ),
        );
    }
    let mut code = String::new();
    for (name, words) in model.declared.words.iter().filter(|(name, _)| names.contains(name)) {
        let about = plain(words.doc, |_, name| format!("`{name}`"));
        code += &comment(&format!("{about} One of `{}`.", constant(words, "*")));
        code += &format!("pub type Quarrel{name} = u32;\n");
        for (number, (word, meaning)) in words.words.iter().zip(words.meanings).enumerate() {
            code += &format!(
                "{}pub const {}: Quarrel{name} = {number};\n",
                comment(meaning),
                constant(words, word)
            );
        }
        code += &format!(
            "\nimpl Export<u32> for {name} {{ fn export(&self) -> u32 {{ *self as u32 }} }}\n\n"
        );
    }
    Ok(code)
}

/// The C type of an id.
pub(crate) fn id_type(rust: &str) -> &str {
    if matches!(rust, "TargetId" | "ObstacleId") { "ColliderId" } else { rust }
}
