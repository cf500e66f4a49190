//! The engine's comments, in each language's words.

use std::sync::LazyLock;

use quarrel::options::{Field, Range, Sort};
use regex::{Captures, Regex};

use crate::declared::{default_of, is_required};

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[(`[^`]*`)\](\([^)]*\))?|\[([^\]`]*)\]\([^)]*\)").expect("it is valid")
});
static FULL_STOP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\.(\s|$)").expect("it is valid"));
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"`(?:(\w+)::)*(\w+)`").expect("it is valid"));

/// The first paragraph on one line, with no links. `spell` gets each name in backticks, after its
/// owner or "".
pub(crate) fn plain(doc: &str, spell: impl Fn(&str, &str) -> String) -> String {
    let lines = doc.lines().take_while(|line| !line.trim().is_empty());
    let text = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let name = |it: &Captures| spell(it.get(1).map_or("", |owner| owner.as_str()), &it[2]);
    NAME.replace_all(&LINK.replace_all(&text, "$1$3"), name).into()
}

/// What an option means, with its unit and any bounds that users meet, after the first sentence.
/// `scale` takes its numbers to `unit`.
pub(crate) fn meaning(field: &Field, unit: &str, scale: f64) -> String {
    let doc = field.doc.trim();
    // A small bound that is not 0 keeps all its digits.
    let shown = |bound: f64| match (bound * scale * 100.0).floor() / 100.0 {
        0.0 => bound * scale,
        rounded => rounded,
    };
    let bounds = match field.key.range {
        Range::Within(least, most) if most <= 1e4 => {
            format!("from {} to {}", shown(least), shown(most))
        }
        _ => String::new(),
    };
    let notes: Vec<&str> = [unit, &bounds].into_iter().filter(|it| !it.is_empty()).collect();
    match FULL_STOP.find(doc).filter(|_| !notes.is_empty()) {
        Some(stop) => {
            format!("{} ({}){}", &doc[..stop.start()], notes.join(", "), &doc[stop.start()..])
        }
        None => doc.into(),
    }
}

/// The same with its default, unless that is nothing at all.
pub(crate) fn with_default(field: &Field, word: impl Fn(&str) -> String) -> String {
    let is_zero = field.default == Some([0.0; 3]) && !matches!(field.sort, Sort::Word(_));
    match default_of(field, word).filter(|_| !is_required(field) && !is_zero) {
        Some(default) => format!("{} By default {default}.", meaning(field, field.key.unit, 1.0)),
        None => meaning(field, field.key.unit, 1.0),
    }
}

/// Lines of at most 100 characters, each after `start`.
pub(crate) fn wrapped(text: &str, start: &str) -> String {
    let mut lines = vec![String::from(start)];
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < 100) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("{start} {word}")),
        }
    }
    lines.join("\n") + "\n"
}
