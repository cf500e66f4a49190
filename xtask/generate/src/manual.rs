//! The declared keys in the manual's tables. A table follows `<!-- options of NAME, but KEY… -->`.
//! Each option has a row, and all other rows are left as they are.

use quarrel::options::{Field, Need, Sort};

use crate::declared::default_of;
use crate::schema::{description, keys};
use crate::types::within;
use crate::{Files, Model, Result, text};

const PATH: &str = "docs/scenes.md";

pub(crate) fn files(model: &Model) -> Result<Files> {
    let mut lines: Vec<String> = text(PATH)?.lines().map(String::from).collect();
    for at in (0..lines.len()).rev() {
        let Some(mark) = within(&lines[at], "<!-- options of ", " -->").map(String::from) else {
            continue;
        };
        let (name, but) = mark.split_once(", but ").unwrap_or((&mark, ""));
        let first = at
            + lines[at..]
                .iter()
                .position(|it| it.starts_with('|'))
                .ok_or(format!("no table follows {mark}"))?;
        for field in keys(model, name, but)? {
            let start = format!("| `{}` |", field.key.in_scenes(field.sort));
            let end = first + lines[first..].iter().take_while(|it| it.starts_with('|')).count();
            let row = format!("{start} {} | {} |", default(field), meaning(field));
            match lines[first..end].iter_mut().find(|it| it.starts_with(&start)) {
                Some(line) => *line = row,
                None => lines.insert(end, row),
            }
        }
    }
    Ok(vec![(PATH.into(), lines.join("\n") + "\n")])
}

fn default(field: &Field) -> String {
    let mut field = *field;
    if field.key.is_in_degrees(field.sort) {
        field.default = field.default.map(|it| it.map(f64::to_degrees));
    }
    match field.sort {
        _ if field.key.need == Need::Always => "required".into(),
        Sort::Layers if field.default == Some([1.0; 3]) => "`\"default\"`".into(),
        _ => default_of(&field, |word| format!("`\"{word}\"`")).unwrap_or("none".into()),
    }
}

fn meaning(field: &Field) -> String {
    let list = |words: Vec<String>| format!("`{}`", words.join("`, `"));
    let form = match field.sort {
        Sort::Word(words) => {
            format!(" One of {}", list(words.words.iter().map(|it| format!("{it:?}")).collect()))
        }
        Sort::Table(_, fields) => format!(
            " A table of {}",
            list(fields().iter().map(|it| it.key.in_scenes(it.sort).into()).collect())
        ),
        Sort::Layers => " See [Layers](#layers)".into(),
        Sort::Curve => " A number or a [curve](#curves)".into(),
        Sort::Span => " A number or a range".into(),
        Sort::Kind | Sort::Target => " A name".into(),
        Sort::Script => " The name of a file, or the XML itself".into(),
        _ => String::new(),
    };
    (description(field) + &form).trim_end_matches('.').into()
}
