//! Text as editors save it: UTF-8, or UTF-16 after its byte-order mark, with any line ends.

use std::borrow::Cow;

/// Bytes that make no sense become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Without their ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// With `\n` at the end of each line.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The same text in runs of whole lines, since nonsense takes three times its size once decoded. A
/// line of over `longest` bytes is cut off somewhere past that.
pub(crate) fn decode_in_runs(bytes: &[u8], longest: usize) -> impl Iterator<Item = String> {
    const CHUNK: usize = 1 << 16;
    let (mut decoder, mut chunks) = (encoding_rs::UTF_8.new_decoder(), bytes.chunks(CHUNK));
    let mut text = String::new();
    std::iter::from_fn(move || {
        while let Some(chunk) = chunks.next().filter(|_| text.len() <= longest) {
            let (start, is_last) = (text.len(), chunks.len() == 0);
            text.reserve(4 * CHUNK);
            _ = decoder.decode_to_string(chunk, &mut text, is_last);
            // A `\r` at the very end may be half of a line's end.
            if let Some(end) = text[start..].trim_end_matches('\r').rfind(['\n', '\r']) {
                let rest = text.split_off(start + end + 1);
                return Some(std::mem::replace(&mut text, rest));
            }
        }
        Some(std::mem::take(&mut text)).filter(|it| !it.is_empty())
    })
}
