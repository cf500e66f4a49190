//! Text as editors save it: UTF-8, or UTF-16 after its byte-order mark, with any line ends.

use std::borrow::Cow;

/// Bytes that make no sense become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Without their ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// With `\n` at the end of each line.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
