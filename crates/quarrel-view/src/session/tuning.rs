//! The numbers of a scene's kinds, changed in its text so that all else stays as it was written.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use quarrel_scene::Scene;
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// Keys that are offered even where a kind leaves them out: the default, and a slider's least top.
const USUAL: [(&str, f64, f64); 6] = [
    ("radius", 0.0, 0.5),
    ("mass", 1.0, 0.0),
    ("gravity_scale", 1.0, 2.0),
    ("damping", 0.0, 1.0),
    ("drag_coefficient", 0.0, 2.0),
    ("lift_coefficient", 0.0, 1.0),
];
/// The tables inside a kind whose numbers bear on its flight.
const INNER: [&str; 3] = ["bounce", "steer", "wave"];
const WHOLE: [&str; 2] = ["pierce", "limit"];
const SHARES: [&str; 1] = ["restitution"];
const SIGNED: [&str; 3] = ["gravity_scale", "pitch_coefficient", "drift_coefficient"];

/// One number of a kind.
#[derive(Clone, Debug)]
pub(crate) struct Knob {
    /// Within the kind: `mass` or `bounce.friction`.
    pub key: String,
    pub value: f64,
    pub range: RangeInclusive<f64>,
    pub is_whole: bool,
}

impl Knob {
    fn new(key: String, value: f64) -> Self {
        let name = key.rsplit('.').next().unwrap_or_default();
        let usual = USUAL.iter().find(|it| it.0 == name && (value == 0.0 || name != "radius"));
        let least_top = usual.map_or(if value == 0.0 { 4.0 } else { 0.0 }, |usual| usual.2);
        let top = if SHARES.contains(&name) { 1.0 } else { least_top.max(4.0 * value.abs()) };
        let bottom = match name {
            "mass" => value / 20.0,
            _ if value < 0.0 || SIGNED.contains(&name) => -top,
            _ => 0.0,
        };
        Self { is_whole: WHOLE.contains(&name), key, value, range: bottom..=top }
    }
}

/// The knobs of a kind: the numbers that its text gives, and the usual ones that it does not.
pub(crate) fn knobs(text: &str, kind: &str) -> Vec<Knob> {
    let Ok(document) = text.parse::<DocumentMut>() else { return Vec::new() };
    let table = document.get("kind").and_then(|kinds| kinds.get(kind)?.as_table_like());
    let Some(table) = table else { return Vec::new() };
    let mut knobs = numbers(table, "");
    for (key, default, _) in USUAL {
        let is_replaced = key == "drag_coefficient" && table.contains_key("drag_table");
        let is_weightless = key == "gravity_scale" && table.contains_key("steer");
        if !table.contains_key(key) && !is_replaced {
            knobs.push(Knob::new(key.into(), if is_weightless { 0.0 } else { default }));
        }
    }
    for key in INNER {
        let inner = table.get(key).and_then(Item::as_table_like);
        knobs.extend(inner.into_iter().flat_map(|inner| numbers(inner, &format!("{key}."))));
    }
    knobs
}

fn numbers(table: &dyn TableLike, prefix: &str) -> Vec<Knob> {
    let knob = |(key, item): (&str, &Item)| {
        let value = item.as_float().or(item.as_integer().map(|whole| whole as f64))?;
        Some(Knob::new(format!("{prefix}{key}"), value))
    };
    table.iter().filter_map(knob).collect()
}

/// New values, by kind and key.
#[derive(Clone, Default)]
pub(crate) struct Tuning(BTreeMap<(String, String), f64>);

impl Tuning {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, kind: &str, key: &str) -> Option<f64> {
        self.0.get(&(kind.into(), key.into())).copied()
    }

    pub(crate) fn set(&mut self, kind: &str, key: &str, value: f64) {
        self.0.insert((kind.into(), key.into()), value);
    }

    /// Drops each value whose kind or number differs between two versions of the text.
    pub(crate) fn yield_to_edit(&mut self, before: &str, after: &str) {
        self.0.retain(|(kind, key), _| {
            let read = |text| knobs(text, kind).into_iter().find(|it| it.key == *key);
            read(before).zip(read(after)).is_some_and(|(old, new)| old.value == new.value)
        });
    }

    pub(crate) fn apply_to(&self, scene: &Scene) -> Result<Scene, String> {
        scene.edited(&self.apply(scene.text())?).map_err(|problem| problem.message().into())
    }

    /// The text with these values, and with its comments, layout and line ends.
    pub(crate) fn apply(&self, text: &str) -> Result<String, String> {
        let body = text.trim_start_matches('\u{feff}');
        let mut document: DocumentMut = body.parse().map_err(|_| "it is not valid TOML now")?;
        for ((kind, key), &number) in &self.0 {
            let (inner, last) =
                key.split_once('.').map_or((None, &key[..]), |it| (Some(it.0), it.1));
            let mut path = ["kind", kind].into_iter().chain(inner);
            let root: &mut dyn TableLike = document.as_table_mut();
            let table = path.try_fold(root, |table, key| table.get_mut(key)?.as_table_like_mut());
            let table =
                table.ok_or_else(|| format!("it has no place for `kind.{kind}.{key}` now"))?;
            let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
            let mut value = if is_whole { Value::from(number as i64) } else { number.into() };
            match table.get_mut(last).and_then(Item::as_value_mut) {
                Some(old) => {
                    *value.decor_mut() = old.decor().clone();
                    *old = value;
                }
                None => _ = table.insert(last, value.into()),
            }
        }
        let tuned = format!("{}{document}", &text[..text.len() - body.len()]).replace("\r\n", "\n");
        // The writer ends every last line.
        let tuned = if text.ends_with('\n') { &tuned } else { tuned.trim_end_matches('\n') };
        Ok(if text.contains("\r\n") { tuned.replace('\n', "\r\n") } else { tuned.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "# A ball.\n[kind.'a.b']\n# Light.\nmass   = 2 # kg\n\
        bounce = { restitution = 0.5, ball = false }\n\n[world] # last\n";

    #[test]
    fn only_the_tuned_numbers_change() {
        let mut tuning = Tuning::default();
        for (key, value) in [("mass", 3.5), ("bounce.restitution", 1.0), ("damping", 0.25)] {
            tuning.set("a.b", key, value);
        }
        let wanted = "# A ball.\n[kind.'a.b']\n# Light.\nmass   = 3.5 # kg\n\
            bounce = { restitution = 1, ball = false }\ndamping = 0.25\n\n[world] # last\n";
        assert_eq!(tuning.apply(TEXT).unwrap(), wanted);
        let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(tuning.apply(&from_windows(TEXT)).unwrap(), from_windows(wanted));
        assert_eq!(tuning.apply(TEXT.trim_end()).unwrap(), wanted.trim_end());
        assert!(tuning.apply("[kind.other]").unwrap_err().contains("no place for `kind.a.b."));
    }

    #[test]
    fn every_knob_of_every_built_in_scene_starts_in_range_and_can_be_written() {
        for built_in in quarrel_scene::BuiltIn::all() {
            let scene = quarrel_scene::Scene::parse("scene", built_in.text()).unwrap();
            let mut tuning = Tuning::default();
            for (_, kind) in scene.kinds() {
                for Knob { key, value, range, .. } in knobs(built_in.text(), kind) {
                    assert!(range.contains(&value) && range.start() < range.end(), "{kind}.{key}");
                    tuning.set(kind, &key, value);
                }
            }
            assert!(!tuning.is_empty());
            scene.edited(&tuning.apply(built_in.text()).unwrap()).unwrap();
        }
    }
}
