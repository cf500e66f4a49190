//! A script's text as a tree of elements.

use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::{check, limits};

/// The values of a `type` that are not always the default.
const TYPES: &str = "absolute relative sequence horizontal";

#[derive(Debug, Default)]
pub(super) struct Element {
    pub name: String,
    pub label: Option<String>,
    /// Its `type`.
    pub sort: Option<String>,
    pub text: String,
    /// Their places in the document.
    pub children: Vec<usize>,
    pub line: usize,
}

#[cold]
fn fault(line: usize, cause: impl Display) -> Error {
    Error::invalid("script", format_args!("has a fault in line {line}: {cause}"))
}

impl Element {
    pub(super) fn fault(&self, cause: impl Display) -> Error {
        fault(self.line, format_args!("<{}> {cause}", self.name.escape_debug()))
    }

    fn new(tag: &BytesStart, line: usize) -> Result<Self> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
        let mut element = Self { name: text(tag.local_name().as_ref()), line, ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| fault(line, error))?;
            match attribute.key.as_ref() {
                b"label" => element.label = Some(text(&attribute.value)),
                b"type" => element.sort = Some(text(&attribute.value)),
                // Games add attributes of their own, which mean nothing here.
                key if TYPES.split(' ').any(|it| it == text(&attribute.value)) => {
                    let key = text(key);
                    return Err(element
                        .fault(format_args!("has `{}` where `type` belongs", key.escape_debug())));
                }
                _ => {}
            }
        }
        Ok(element)
    }
}

/// The elements in the order of their start tags, so the root is the first. Nothing that the text
/// names is fetched, and no entity is expanded.
pub(super) fn read(text: &str) -> Result<Vec<Element>> {
    check::count("script", text.len(), limits::SCRIPT_BYTES)?;
    let text = text.trim_start_matches('\u{feff}');
    let ends: Vec<usize> = text.match_indices('\n').map(|it| it.0).collect();
    let line_at = |offset: u64| 1 + ends.partition_point(|&end| (end as u64) < offset);
    let (mut reader, mut elements, mut open) =
        (Reader::from_str(text), Vec::<Element>::new(), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let line = line_at(reader.buffer_position());
        let event =
            reader.read_event().map_err(|it| fault(line_at(reader.error_position()), it))?;
        let content = match event {
            Event::Start(tag) => {
                let place = elements.len();
                elements.push(Element::new(&tag, line)?);
                match open.last().map(|&parent: &usize| &mut elements[parent]) {
                    Some(parent) => parent.children.push(place),
                    None if place > 0 => return Err(elements[place].fault("is outside <bulletml>")),
                    None => {}
                }
                open.push(place);
                if open.len() > limits::SCRIPT_NESTING {
                    let most = limits::SCRIPT_NESTING;
                    return Err(
                        elements[place].fault(format_args!("is nested more than {most} deep"))
                    );
                }
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Text(text) => String::from_utf8_lossy(&text).into_owned(),
            Event::CData(text) => String::from_utf8_lossy(&text).into_owned(),
            Event::GeneralRef(name) => name.resolve_char_ref().ok().flatten().unwrap_or('&').into(),
            Event::Eof => break,
            _ => continue,
        };
        if let Some(&place) = open.last() {
            elements[place].text += &content;
        }
    }
    match (open.last(), elements.first()) {
        (Some(&place), _) => Err(elements[place].fault("is never closed")),
        (_, None) => Err(fault(1, "there is no <bulletml>")),
        (_, Some(root)) if root.name != "bulletml" => Err(root.fault("must be <bulletml>")),
        _ => Ok(elements),
    }
}
