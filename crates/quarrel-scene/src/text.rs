//! Text as a terminal may safely show it.

use std::borrow::Cow;
use std::fmt::{self, Write};

/// Shows text from a file with its control characters escaped, so that it cannot drive a terminal.
///
/// ```
/// # use quarrel_scene::Printable;
/// assert_eq!(Printable("a\nb").to_string(), r"a\nb");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| {
            let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if letter.is_control() || turns_text {
                write!(f, "{}", letter.escape_default())
            } else {
                f.write_char(letter)
            }
        })
    }
}

/// The start of a text that may be too long to quote.
pub(crate) fn clipped(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
