//! Table by table, the schema and the reference have the reader's keys. The reader gives them away
//! in its help for a key that is like none of them.

use std::collections::BTreeSet;

use quarrel_scene::{Problem, Scene};
use serde_json::{Value, json};

use crate::schema::Schema;
use crate::specimens::{self, Specimen};
use crate::{in_workspace, text};

const NONSENSE: &str = "qqqqqq";

type Words = BTreeSet<String>;

fn read(scene: &Value) -> Result<Scene, Problem> {
    crate::read(&toml::to_string(scene).unwrap())
}

/// What the reader lists, if it refuses the scene with a list.
fn offered(scene: &Value) -> Option<Words> {
    let problem = read(scene).err()?;
    let list = problem.help()?.strip_prefix("the choices are ")?;
    Some(list.split(", ").map(|word| word.trim_matches('`').to_owned()).collect())
}

fn reader_keys(specimen: &Specimen) -> Words {
    let scene = specimen.with(NONSENSE, Some(json!(1)));
    offered(&scene).unwrap_or_else(|| panic!("{scene}: {:?}", read(&scene).err()))
}

/// Those that go with the specimen's shape or type.
fn schema_keys(schema: &mut Schema, specimen: &Specimen) -> Words {
    let mut keys: Words = schema.keys(&specimen.definition).map(|(key, _)| key.clone()).collect();
    keys.retain(|key| {
        let condition = format!("{}/dependencies/{key}", specimen.definition);
        schema.json.pointer(&condition).is_none()
            || schema.validate_part(&condition, specimen.table()).is_ok()
    });
    keys
}

/// Each key of each table once, with a specimen that may have it.
fn each_key(mut check: impl FnMut(&Specimen, &str)) {
    let mut seen = BTreeSet::new();
    for specimen in specimens::all() {
        for key in reader_keys(&specimen) {
            if seen.insert((specimen.definition.clone(), key.clone())) {
                check(&specimen, &key);
            }
        }
    }
}

#[test]
fn each_table_has_the_readers_keys_and_no_others() {
    let mut schema = Schema::load();
    for specimen in specimens::all() {
        read(&specimen.scene).unwrap_or_else(|problem| panic!("{problem}"));
        schema.validate(&specimen.scene).unwrap();
        assert_eq!(
            schema_keys(&mut schema, &specimen),
            reader_keys(&specimen),
            "{}",
            specimen.scene
        );
        assert!(schema.validate(&specimen.with(NONSENSE, Some(json!(1)))).is_err());
    }
}

#[test]
fn every_key_of_the_schema_is_read_described_and_in_the_reference() {
    let schema = Schema::load();
    let reference = ["docs/scenes.md", "docs/match.md"].map(|it| text(&in_workspace(it))).concat();
    let code = reference.split('`').skip(1).step_by(2);
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let documented: BTreeSet<_> = code.flat_map(|code| code.split(is_apart)).collect();
    let mut known = BTreeSet::new();
    each_key(|specimen, key| _ = known.insert((specimen.definition.clone(), key.to_owned())));
    for table in schema.tables() {
        for (key, part) in schema.keys(&table) {
            assert!(
                known.contains(&(table.clone(), key.clone())),
                "{table}: no specimen has {key}"
            );
            assert!(schema.forms(part).iter().any(|it| it["description"].is_string()), "{key}");
            assert!(documented.contains(key.as_str()), "the reference lacks {key}");
        }
    }
}

#[test]
fn a_key_that_takes_one_of_some_words_has_the_readers() {
    let schema = Schema::load();
    let mut compared = 0;
    each_key(|specimen, key| {
        let part = schema.json.pointer(&format!("{}/properties/{key}", specimen.definition));
        let forms = schema.forms(part.unwrap());
        let words = forms.iter().filter_map(|form| form["enum"].as_array()).flatten();
        let words: Words = words.filter_map(Value::as_str).map(String::from).collect();
        // The help for a shot's `position` suggests a vector, and lists nothing.
        if !words.is_empty() && key != "position" {
            assert_eq!(Some(words), offered(&specimen.with(key, Some(json!(NONSENSE)))), "{key}");
            compared += 1;
        }
    });
    assert!(compared > 0);
}

#[test]
fn the_schema_takes_the_values_that_the_reader_does_and_refuses_the_wrong_types() {
    let mut schema = Schema::load();
    let samples = json!([true, "ball", -1, 0, 0.5, 2, [1, 1], [1, 1, 1], [[0, 1], [1, 1]], {}]);
    each_key(|specimen, key| {
        for sample in samples.as_array().unwrap() {
            let scene = specimen.with(key, Some(sample.clone()));
            let verdict = schema.validate(&scene);
            match read(&scene) {
                Ok(_) => verdict.unwrap_or_else(|error| panic!("{scene}\n{error}")),
                Err(problem) => {
                    let is_mistyped = problem.message().contains(", not a")
                        || problem.message().ends_with(", not text");
                    assert!(!is_mistyped || verdict.is_err(), "{scene}\n{problem}");
                }
            }
        }
    });
}

#[test]
fn the_schema_requires_what_the_reader_does() {
    let mut schema = Schema::load();
    for specimen in specimens::all() {
        for key in specimen.table().as_object().unwrap().keys() {
            let scene = specimen.with(key, None);
            let is_valid = schema.validate(&scene).is_ok();
            match read(&scene) {
                Ok(_) => assert!(is_valid, "{scene}"),
                // Whether a shot needs a `velocity` depends on its kind, which no schema can see.
                Err(problem) if specimen.place != "/shot/0" || key != "velocity" => {
                    let is_missing = problem.message().contains(&format!(" needs `{key}`"));
                    assert!(!is_missing || !is_valid, "{scene}\n{problem}");
                }
                Err(_) => {}
            }
        }
    }
}
