//! The declared keys of the scene schema. Each has a line, and all other lines are left as they are.

use quarrel::options::{Field, Range, Sort};
use serde_json::json;

use crate::prose::{meaning, plain};
use crate::{Files, Model, Result, text};

const PATH: &str = "docs/scene.schema.json";

/// A table of the schema, a definition that it reads, the `type` that this needs, and the keys that
/// take more in scenes than their declarations say.
const TABLES: [(&str, &str, &str, &str); 34] = [
    ("world", "WorldDef", "", ""),
    ("kind", "Kind", "", ""),
    ("bounce", "Bounce", "", ""),
    ("wave", "Wave", "", ""),
    ("chain", "Chain", "", ""),
    ("lift_table", "LiftTable", "", ""),
    ("field", "Field", "", ""),
    ("steer", "Homing", "homing", "turn_rate burst_distance"),
    ("steer", "Arrive", "arrive", ""),
    ("steer", "Orbit", "orbit", ""),
    ("steer", "Rocket", "rocket", "turn_rate burst_distance"),
    ("wobble", "Wobble", "", ""),
    ("stage", "Stage", "", ""),
    ("stage", "Homing", "homing", "burst_distance"),
    ("stage", "Arrive", "arrive", ""),
    ("stage", "Orbit", "orbit", ""),
    ("until", "Endings", "", ""),
    ("target", "Target", "", "angular_velocity"),
    ("obstacle", "Obstacle", "", "angular_velocity"),
    ("material", "Material", "", ""),
    ("hills", "Hills", "", ""),
    ("waypoints", "Waypoints", "", ""),
    ("shot", "Shot", "", "position"),
    ("aim", "Aim", "", ""),
    ("station", "Station", "", ""),
    ("emitter", "Emitter", "", ""),
    ("emitter", "Pattern", "", ""),
    ("burst", "Burst", "", ""),
    ("release", "Pattern", "", ""),
    ("effect", "Effect", "", ""),
    ("system", "System", "", ""),
    ("sub_emitter", "System", "", ""),
    ("sound", "Sound", "", ""),
    ("listener", "Listener", "", ""),
];

/// The options of a definition that scenes read as they are declared.
pub(crate) fn keys<'a>(
    model: &'a Model,
    name: &str,
    but: &'a str,
) -> Result<impl Iterator<Item = &'a Field>> {
    let is_plain = |it: &&Field| it.key.is_in_scenes && !matches!(it.sort, Sort::Other(_));
    let fields = model.declared.get(name)?.fields.iter().filter(is_plain);
    Ok(fields.filter(move |it| !but.split(' ').any(|name| name == it.key.name)))
}

/// What an option means in a scene.
pub(crate) fn description(field: &Field) -> String {
    let unit = field.key.unit;
    let (unit, scale) = if field.key.is_in_degrees(field.sort) {
        (unit.replace("rad/s", "degrees a second").replace("rad", "degrees"), 1f64.to_degrees())
    } else {
        (unit.into(), 1.0)
    };
    plain(&meaning(field, &unit, scale), |_, name| format!("`{name}`"))
}

pub(crate) fn files(model: &Model) -> Result<Files> {
    let mut lines: Vec<String> = text(PATH)?.lines().map(String::from).collect();
    for (table, name, variant, but) in TABLES {
        for field in keys(model, name, but)? {
            let (key, label) = (
                field.key.in_scenes(field.sort),
                if variant.is_empty() { String::new() } else { format!("For {variant}. ") },
            );
            let value = format!(
                r#""description": {}, {}"#,
                json!(label + &description(field)),
                constraints(field)
            );
            set(&mut lines, [table, "properties", key], &value)?;
            if !variant.is_empty() {
                let value = format!(
                    r#""properties": {{ "type": {{ "const": "{variant}" }} }}, "required": ["type"]"#
                );
                set(&mut lines, [table, "dependencies", key], &value)?;
            }
        }
    }
    Ok(vec![(PATH.into(), lines.join("\n") + "\n")])
}

fn constraints(field: &Field) -> String {
    let like = |name: &str| format!(r##""$ref": "#/definitions/{name}""##);
    let scale =
        |bound: f64| if field.key.is_in_degrees(field.sort) { bound.to_degrees() } else { bound };
    let most = |bound: f64| {
        if bound < 1e15 { format!(r#", "maximum": {}"#, scale(bound)) } else { String::new() }
    };
    let bounds = match field.key.range {
        Range::Within(least, greatest) => {
            format!(r#", "minimum": {}{}"#, scale(least), most(greatest))
        }
        Range::Positive(greatest) => format!(r#", "exclusiveMinimum": 0{}"#, most(greatest)),
        _ if matches!(field.sort, Sort::Count | Sort::Tag) => r#", "minimum": 0"#.into(),
        _ => String::new(),
    };
    match field.sort {
        Sort::Number => format!(r#""type": "number"{bounds}"#),
        Sort::Count | Sort::Tag => format!(r#""type": "integer"{bounds}"#),
        Sort::Flag => r#""type": "boolean""#.into(),
        Sort::Word(words) => format!(r#""enum": {:?}"#, words.words),
        Sort::Script => r#""type": "string""#.into(),
        Sort::Span => like("range"),
        Sort::Layers => like("names"),
        Sort::Vector => like("vector"),
        Sort::Rotation => like("rotation"),
        Sort::Curve => like("curve"),
        Sort::Kind | Sort::Target => like("name"),
        Sort::Table(..) | Sort::Other(_) => like(field.key.name),
    }
}

/// Replaces the line of a key, or makes it the first of its block.
fn set(lines: &mut Vec<String>, [table, block, key]: [&str; 3], value: &str) -> Result {
    let after = |from: usize, line: String| {
        let found = lines[from..].iter().position(|it| *it == line);
        found.map(|place| from + place + 1).ok_or(format!("{PATH} has no `{block}` of `{table}`"))
    };
    let first =
        after(after(0, format!(r#"    "{table}": {{"#))?, format!(r#"      "{block}": {{"#))?;
    let start = format!(r#"        "{key}": "#);
    let mut inside = lines[first..].iter_mut().take_while(|it| it.starts_with("        "));
    match inside.find(|it| it.starts_with(&start)) {
        Some(line) => {
            *line = format!("{start}{{ {value} }}{}", if line.ends_with(',') { "," } else { "" })
        }
        None => lines.insert(first, format!("{start}{{ {value} }},")),
    }
    Ok(())
}
