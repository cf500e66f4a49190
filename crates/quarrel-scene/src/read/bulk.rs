//! A quick look at a scene's tokens. The parser keeps them all, which takes a hundred times the
//! text's memory or more, and would abort the process if that ran out.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::document::too_deep;
use crate::limits;
use crate::problem::{Fault, Result};

/// Upper estimates of what the parser asks for, in bytes. It reserves room by the text's length.
const PER_BYTE: u64 = 8;
/// A token in a list that may have just doubled, and an event.
const PER_TOKEN: u64 = 72;
/// A place in an array that may have just doubled, or in a table.
const PER_VALUE: u64 = 128;
/// The first node of a B-tree.
const PER_TABLE: u64 = 1200;

/// Refuses a text that is nested too deeply, or that would take too much memory to parse.
pub(super) fn check(text: &str) -> Result<()> {
    let mut bytes = PER_BYTE * text.len() as u64;
    // Dots count if they turn out to be in a key or a heading, and not in a number.
    let (mut depth, mut dots, mut is_value) = (0_usize, 0, false);
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        bytes += PER_TOKEN;
        match token.kind() {
            TokenKind::Dot => dots += 1,
            TokenKind::Equals => {
                bytes += PER_VALUE + PER_TABLE * dots;
                (dots, is_value) = (0, true);
            }
            TokenKind::Comma => (bytes, dots) = (bytes + PER_VALUE, 0),
            TokenKind::LeftSquareBracket => (bytes, depth) = (bytes + PER_VALUE, depth + 1),
            TokenKind::LeftCurlyBracket => (bytes, depth) = (bytes + PER_TABLE, depth + 1),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            TokenKind::Newline => (dots, is_value) = (0, is_value && depth > 0),
            _ => {}
        }
        if token.kind() == TokenKind::RightSquareBracket && depth == 0 && !is_value {
            bytes += PER_TABLE * (1 + std::mem::take(&mut dots));
        }
        if depth.max(dots as usize) > limits::NESTING {
            return Err(too_deep(span));
        }
        if bytes > limits::PARSING_BYTES {
            let most = limits::PARSING_BYTES >> 30;
            let cause =
                format!("the scene has too many values: parsing is past the limit of {most} GiB");
            return Err(Fault::new(span, cause)
                .help("put geometry in an OBJ or PNG file, and fire crowds from emitters"));
        }
    }
    Ok(())
}
