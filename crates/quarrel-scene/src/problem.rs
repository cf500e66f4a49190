//! Errors and warnings that point at a line.

use std::fmt;
use std::ops::Range;

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::Printable;

/// Bytes of a long line that are quoted on each side of the fault's start.
const CONTEXT: usize = 80;
/// The most choices that a message lists: enough for all the keys of any table.
const LISTED: usize = 64;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// A [`Problem`] whose place is still a span of bytes.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    message: String,
    span: Range<usize>,
    help: Option<String>,
}

impl Fault {
    pub(crate) fn new(span: Range<usize>, message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), span, help: None }
    }

    pub(crate) fn help(self, help: impl fmt::Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(crate) fn suggest<'a>(
        self,
        given: &str,
        choices: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        self.help(suggestion(given, choices).unwrap_or("the scene defines none".into()))
    }

    pub(crate) fn locate(self, file: &str, text: &str) -> Problem {
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |end| start + end);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let to = text.floor_char_boundary(start + CONTEXT).min(line_end);
        let end = text.floor_char_boundary(self.span.end).clamp(start, to);
        let shown = |part: &str| Printable(&part.replace('\t', " ")).to_string();
        let place = Place {
            file: file.into(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: shown(&text[from..to]),
            span: shown(&text[from..start]).len()..shown(&text[from..end]).len(),
        };
        Problem { message: self.message, place: Some(Box::new(place)), help: self.help }
    }
}

/// Offers the choice that `given` is nearest to, or else a list of them, if there are any.
pub(crate) fn suggestion<'a>(
    given: &str,
    choices: impl Iterator<Item = &'a str> + Clone,
) -> Option<String> {
    if let Some(choice) = nearest(given, choices.clone()) {
        return Some(format!("did you mean `{choice}`?"));
    }
    let listed: Vec<_> = choices.clone().take(LISTED).map(|choice| format!("`{choice}`")).collect();
    let more = if choices.count() > listed.len() { ", …" } else { "" };
    (!listed.is_empty()).then(|| format!("the choices are {}{more}", listed.join(", ")))
}

/// The choice that `given` is most likely a slip for.
pub(crate) fn nearest<'a>(given: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let given: String = given.chars().take(64).flat_map(char::to_lowercase).collect();
    let length = given.chars().count();
    let scored = choices.filter_map(|choice| {
        let lower = choice.to_lowercase();
        let edits = strsim::osa_distance(&given, &lower);
        let is_part = length >= 3 && (lower.starts_with(&given) || lower.ends_with(&given));
        // Of several that it is a part of, the first is the commonest.
        let most = (length / 3).max(1);
        (edits <= most || is_part).then_some((edits.min(most + 1), choice))
    });
    scored.min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
}

/// What is wrong with a scene, or doubtful in it. It prints with the line that it is about.
///
/// ```
/// # use quarrel_scene::Scene;
/// let problem = Scene::parse("bow.toml", "[kind.arrow]\nraduis = 1").unwrap_err();
/// assert_eq!((problem.line(), problem.help()), (Some(2), Some("did you mean `radius`?")));
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    message: String,
    place: Option<Box<Place>>,
    help: Option<String>,
}

#[derive(Clone, Debug)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
    /// Of the fault, in the excerpt.
    span: Range<usize>,
}

impl Problem {
    pub(crate) fn new(message: impl fmt::Display, help: Option<String>) -> Self {
        Self { message: message.to_string(), place: None, help }
    }

    /// The key at fault and the cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The line of the scene, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The character in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = Printable(&self.message).to_string();
        let mut group = Group::with_title(Level::ERROR.no_name().primary_title(message));
        if let Some(Place { file, line, column, excerpt, span }) = self.place.as_deref() {
            let origin = Origin::path(Printable(file).to_string()).line(*line).char_column(*column);
            let mark = AnnotationKind::Primary.span(span.clone());
            group = group
                .element(origin)
                .element(Snippet::source(excerpt).line_start(*line).annotation(mark));
        }
        let help = self.help().map(|help| Level::HELP.message(Printable(help).to_string()));
        let text =
            Renderer::plain().decor_style(DecorStyle::Unicode).render(&[group.elements(help)]);
        // An excerpt may start late in its line, so the origin is a part of its own. No lines lie between.
        f.write_str(&text.lines().filter(|line| line.trim() != "⸬").collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problem {}
