//! What C's names, types and comments become in C#.

use crate::header::Header;

/// Most of these would clash with a name of `UnityEngine`.
const RENAMED: [(&str, &str); 6] = [
    ("QuarrelColor", "Rgba"),
    ("QuarrelEvent", "ShotEvent"),
    ("QuarrelEventType", "ShotEventType"),
    ("QuarrelKindDef", "Kind"),
    ("QuarrelPose", "ColliderPose"),
    ("Vector", "Vec3f"),
];
/// Structs whose public face is written by hand.
const WRAPPED: [&str; 3] = ["QuarrelPath", "QuarrelPositions", "QuarrelStation"];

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
    let doc = doc.replace('&', "&amp;").replace('<', "&lt;").replace("Flag: ", "If true: ");
    let doc = doc.replace("Flag, set by default: ", "If true, as by default: ");
    let doc = doc.replace("1: a", "True: a").replace(" 0: it", " False: it");
    let doc = doc.replace("Unset, ", "Left unset, ").replace("NULL", "null");
    let code = |word: &str| match (word, header.member_of(word)) {
        ("QUARREL_UNSET" | "QUARREL_NO_NUMBER" | "QUARREL_NO_COUNT", _) => "null".into(),
        (_, Some((_, "*"))) => "these".into(),
        (_, Some((of, member))) => format!("<c>{}.{}</c>", public_name(of), pascal(member)),
        _ if word.starts_with("Quarrel") => format!("<c>{}</c>", public_name(word)),
        _ if word.starts_with("quarrel_") || word.contains(' ') => format!("<c>{word}</c>"),
        _ => format!("<c>{}</c>", pascal(word)),
    };
    let parts = doc.split('`').enumerate();
    let text: String =
        parts.map(|(index, part)| if index % 2 == 0 { part.into() } else { code(part) }).collect();
    format!("{:indent$}/// <summary>{text}</summary>\n", "")
}
