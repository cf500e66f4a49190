//! Text as editors save it: UTF-8 or UTF-16, with any byte-order mark and any line ends.

use std::borrow::Cow;

pub(crate) struct Decoded {
    /// With no byte-order mark, and `\n` at the end of each line.
    pub text: String,
    /// The offset in `text` of the first `?` that stands for bytes that made no sense.
    pub first_loss: Option<usize>,
}

/// It makes one copy, and that of UTF-8 is no larger than the file.
pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    Encoded::new(bytes).decode()
}

/// Text that can be split and measured without the cost of decoding it.
#[derive(Clone, Copy)]
pub(crate) struct Encoded<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 { is_big_endian: bool },
}

impl<'a> Encoded<'a> {
    pub(crate) fn new(mut bytes: &'a [u8]) -> Self {
        let (encoding, mark): (_, &[u8]) = match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => {
                (Encoding::Utf16 { is_big_endian: false }, b"\xff\xfe")
            }
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => {
                (Encoding::Utf16 { is_big_endian: true }, b"\xfe\xff")
            }
            _ => (Encoding::Utf8, b"\xef\xbb\xbf"),
        };
        while let Some(rest) = bytes.strip_prefix(mark) {
            bytes = rest;
        }
        Self { bytes, encoding }
    }

    /// Its length in code units, of which a character of ASCII is one.
    pub(crate) fn units(self) -> usize {
        self.bytes.len() / self.unit_bytes()
    }

    /// Its lines, each without its end and without what a `#` begins.
    pub(crate) fn uncommented_lines(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            if self.bytes.is_empty() {
                return None;
            }
            let (line, mut end) = self.take_through(|it| matches!(it, b'#' | b'\r' | b'\n'));
            if end == Some(b'#') {
                end = self.take_through(|it| matches!(it, b'\r' | b'\n')).1;
            }
            if end == Some(b'\r') && self.first_byte() == Some(b'\n') {
                self.bytes = &self.bytes[self.unit_bytes()..];
            }
            Some(line)
        })
    }

    pub(crate) fn to_text(self) -> Cow<'a, str> {
        match (self.encoding, str::from_utf8(self.bytes)) {
            (Encoding::Utf8, Ok(text)) => text.into(),
            _ => self.decode().text.into(),
        }
    }

    fn unit_bytes(self) -> usize {
        if matches!(self.encoding, Encoding::Utf8) { 1 } else { 2 }
    }

    /// The first code unit, if it fits in a byte.
    fn first_byte(self) -> Option<u8> {
        match self.encoding {
            Encoding::Utf8 => self.bytes.first().copied(),
            Encoding::Utf16 { is_big_endian } => {
                unit(*self.bytes.first_chunk()?, is_big_endian).try_into().ok()
            }
        }
    }

    /// Drops all up to and with the first such mark. Returns what came before it, and the mark.
    fn take_through(&mut self, is_mark: impl Fn(u8) -> bool) -> (Self, Option<u8>) {
        let place = match self.encoding {
            Encoding::Utf8 => self.bytes.iter().position(|&byte| is_mark(byte)),
            Encoding::Utf16 { is_big_endian } => (self.bytes.as_chunks().0.iter())
                .position(|&pair| unit(pair, is_big_endian).try_into().is_ok_and(&is_mark))
                .map(|place| 2 * place),
        };
        let (before, rest) = self.bytes.split_at(place.unwrap_or(self.bytes.len()));
        let mark = Self { bytes: rest, ..*self }.first_byte();
        self.bytes = rest.get(self.unit_bytes()..).unwrap_or_default();
        (Self { bytes: before, ..*self }, mark)
    }

    fn decode(self) -> Decoded {
        let text = String::with_capacity(self.bytes.len());
        let mut decoder =
            Decoder { decoded: Decoded { text, first_loss: None }, follows_return: false };
        match self.encoding {
            Encoding::Utf8 => decoder.utf8(self.bytes),
            Encoding::Utf16 { is_big_endian } => decoder.utf16(self.bytes, is_big_endian),
        }
        decoder.decoded
    }
}

fn unit(pair: [u8; 2], is_big_endian: bool) -> u16 {
    if is_big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
}

struct Decoder {
    decoded: Decoded,
    follows_return: bool,
}

impl Decoder {
    fn utf8(&mut self, bytes: &[u8]) {
        if let Ok(text) = str::from_utf8(bytes) {
            return self.push(text);
        }
        for chunk in bytes.utf8_chunks() {
            if !chunk.valid().is_empty() {
                self.push(chunk.valid());
            }
            if !chunk.invalid().is_empty() {
                self.lose();
            }
        }
    }

    fn utf16(&mut self, bytes: &[u8], is_big_endian: bool) {
        let (pairs, odd) = bytes.as_chunks();
        for letter in char::decode_utf16(pairs.iter().map(|&pair| unit(pair, is_big_endian))) {
            match letter {
                Ok(letter) => self.push(letter.encode_utf8(&mut [0; 4])),
                Err(_) => self.lose(),
            }
        }
        if !odd.is_empty() {
            self.lose();
        }
    }

    fn push(&mut self, piece: &str) {
        let text = &mut self.decoded.text;
        for line in piece.split_inclusive('\r') {
            let line = line.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(line);
            let ended = line.strip_suffix('\r');
            text.push_str(ended.unwrap_or(line));
            text.extend(ended.map(|_| '\n'));
            self.follows_return = ended.is_some();
        }
    }

    fn lose(&mut self) {
        let Decoded { text, first_loss } = &mut self.decoded;
        first_loss.get_or_insert(text.len());
        text.push('?');
        self.follows_return = false;
    }
}
