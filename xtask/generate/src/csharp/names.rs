//! What C's names, types and comments become in C#.

use crate::header::{Function, Header, Struct, Variable};

/// Most of these would clash with a name of `UnityEngine`.
const RENAMED: [(&str, &str); 7] = [
    ("QuarrelMaterial", "SurfaceMaterial"),
    ("QuarrelColor", "Rgba"),
    ("QuarrelEvent", "ShotEvent"),
    ("QuarrelEventType", "ShotEventType"),
    ("QuarrelKindDef", "Kind"),
    ("QuarrelPose", "ColliderPose"),
    ("Vector", "Vec3f"),
];
/// Structs whose public face is written by hand.
const WRAPPED: [&str; 4] =
    ["QuarrelPath", "QuarrelPositions", "QuarrelStation", "QuarrelSureMoves"];

pub(super) fn pascal(snake: &str) -> String {
    let capital = |word: &str| {
        let (first, rest) = word.split_at(usize::from(!word.is_empty()));
        first.to_uppercase() + &rest.to_lowercase()
    };
    snake.split('_').map(capital).collect::<String>().replace("2d", "2D")
}

pub(super) fn public_name(c_name: &str) -> &str {
    let renamed = RENAMED.iter().find(|(name, _)| *name == c_name);
    renamed.map_or(c_name.trim_start_matches("Quarrel"), |(_, name)| name)
}

pub(super) fn is_internal(header: &Header, c_name: &str) -> bool {
    WRAPPED.contains(&c_name) || header.is_class(c_name)
}

/// The type that has the same bytes.
pub(super) fn stored_type(header: &Header, c_name: &str) -> String {
    match c_name {
        "char" | "uint8_t" => "byte".into(),
        "uint32_t" => "uint".into(),
        "uint64_t" => "ulong".into(),
        _ if header.is_handle(c_name) => "ulong".into(),
        _ if is_internal(header, c_name) => format!("{}Data", public_name(c_name)),
        _ => public_name(c_name).into(),
    }
}

pub(super) fn summary(header: &Header, indent: usize, doc: &str) -> String {
    let doc = doc
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace("Flag: ", "If true: ")
        .replace("Flag. ", "");
    let doc = doc
        .replace("Flag, set by default.", "True by default.")
        .replace("Flag, or by default", "By default");
    let doc = doc.replace("Unset, ", "Left unset, ").replace("NULL", "null");
    let code = |word: &str| match (word, header.member_of(word)) {
        ("QUARREL_UNSET" | "QUARREL_NO_NUMBER" | "QUARREL_NO_COUNT", _) => "null".into(),
        (_, Some((_, "*"))) => "these".into(),
        (_, Some((of, member))) => format!("<c>{}.{}</c>", public_name(of), pascal(member)),
        _ if word.starts_with("Quarrel") => format!("<c>{}</c>", public_name(word)),
        _ if word.starts_with("quarrel_") => format!("<c>{}</c>", method_name(word)),
        _ if word.contains(' ') => format!("<c>{word}</c>"),
        _ => format!("<c>{}</c>", pascal(word)),
    };
    let parts = doc.split('`').enumerate();
    let text: String =
        parts.map(|(index, part)| if index % 2 == 0 { part.into() } else { code(part) }).collect();
    format!("{:indent$}/// <summary>{text}</summary>\n", "")
}

/// The C# member that stands for a C function.
fn method_name(function: &str) -> String {
    match function {
        "quarrel_world_change_shot" => "World.Change".into(),
        "quarrel_texture_pixels" => "Effects.TexturePixels".into(),
        _ => function
            .strip_prefix("quarrel_world_")
            .map_or(function.into(), |it| format!("World.{}", pascal(it))),
    }
}

impl Header {
    /// The function that fills a definition with its defaults.
    pub(crate) fn init_of(&self, name: &str) -> Option<&str> {
        let fills = |it: &&Function| {
            it.result.name.starts_with("quarrel_init_") && it.parameters[0].base == name
        };
        self.functions.iter().find(fills).map(|it| it.result.name.as_str())
    }

    /// A definition that points to others, which C# keeps in a class until the call.
    pub(crate) fn is_class(&self, name: &str) -> bool {
        let points = |it: &Struct| it.name == name && it.fields.iter().any(|it| it.is_pointer);
        self.init_of(name).is_some() && self.structs.iter().any(points)
    }

    pub(crate) fn is_handle(&self, name: &str) -> bool {
        let aliases = |it: &Variable| it.name == name && it.base == "QuarrelHandle";
        name == "QuarrelHandle" || self.aliases.iter().any(aliases)
    }

    /// The enum that a constant belongs to, and its name there.
    pub(crate) fn member_of<'a>(&'a self, constant: &'a str) -> Option<(&'a str, &'a str)> {
        let by_prefix = self.aliases.iter().find_map(|alias| {
            let prefix = alias.doc.split_once("one of `").or(alias.doc.split_once("One of `"));
            Some((alias.name.as_str(), constant.strip_prefix(prefix?.1.split_once("*`")?.0)?))
        });
        // Statuses share no prefix. They are numbered in one run, from `QUARREL_OK`.
        let run = self.constants.iter().skip_while(|it| it.name != "QUARREL_OK").enumerate();
        let mut statuses = run.take_while(|(index, it)| it.value == index.to_string());
        let is_status = statuses.any(|(_, it)| it.name == constant);
        by_prefix.or(is_status.then_some(("QuarrelStatus", constant.strip_prefix("QUARREL_")?)))
    }
}
