//! Taking apart the declarations that rustdoc and tsc print.

/// The parts between those `separator`s that are in no bracket, trimmed, but for empty ones.
pub(super) fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut last) = (0, ' ');
    let is_cut = |letter| {
        match letter {
            '(' | '[' | '{' | '<' => depth += 1,
            '>' if last == '-' || last == '=' => {}
            ')' | ']' | '}' | '>' => depth -= 1,
            _ => {}
        }
        last = letter;
        letter == separator && depth == 0
    };
    text.split(is_cut).map(str::trim).filter(|it| !it.is_empty()).collect()
}

/// What comes before the first brace, and what lies between it and the one that ends the text.
pub(super) fn head_and_body(text: &str) -> Option<(&str, &str)> {
    let (head, body) = text.strip_suffix('}')?.split_once('{')?;
    Some((head.trim(), body))
}

/// Leaves out everything from each `open` to the next `close`.
pub(super) fn without(text: &str, open: &str, close: &str) -> String {
    let mut parts = text.split(open);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| kept + part.split_once(close).map_or("", |(_, rest)| rest))
}

/// The same wherever its lines were broken.
pub(super) fn on_one_line(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.replace("( ", "(").replace(", )", ")")
}
