//! Whole scenes, as the reader and the schema see them.

use quarrel_scene::BuiltIn;

use crate::schema::{Schema, as_json};
use crate::{entries, in_workspace, pages, read, text};

/// The manual's TOML, apart from Cargo's and Taplo's.
fn examples() -> Vec<String> {
    let blocks = pages().flat_map(|page| {
        let page = text(&page);
        let blocks = page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        blocks.map(String::from).collect::<Vec<_>>()
    });
    blocks.filter(|it| !it.starts_with("[dependencies]") && !it.starts_with("[[rule]]")).collect()
}

#[test]
fn every_example_loads_without_warnings() {
    let scenes = examples().into_iter().map(|it| read(&it).unwrap_or_else(|it| panic!("{it}")));
    assert_eq!(scenes.map(|scene| scene.warnings().len()).max(), Some(0));
}

#[test]
fn the_schema_takes_every_example_built_in_scene_and_valid_case() {
    let folders = entries(&in_workspace("crates/quarrel-cli/tests/cases")).filter(|it| it.is_dir());
    let files = folders.flat_map(|folder| entries(&folder));
    let cases =
        files.filter(|it| it.extension().is_some_and(|it| it == "toml")).map(|case| text(&case));
    let valid_cases = cases.filter(|case| !case.contains("\n#! ")).collect();
    let built_in = BuiltIn::all().map(|scene| scene.text().to_owned()).collect();
    let mut schema = Schema::load();
    for scenes in [examples(), built_in, valid_cases] {
        assert!(!scenes.is_empty());
        for scene in scenes {
            schema.validate(&as_json(&scene)).unwrap_or_else(|error| panic!("{scene}\n{error}"));
        }
    }
}

#[test]
fn the_schema_refuses_the_slips_that_the_reader_does() {
    let mut schema = Schema::load();
    for scene in [
        "wrold.duration = 1",
        "version = 3",
        "world.tick_rate = 0",
        "world.gravity = [0, 0, 0, 0]",
        "world.stepper = 'unreal'",
        "kind.k.raduis = 1",
        "kind.k.mass = 0",
        "kind.k.mass = '1'",
        "kind.k.pierce = 1.5",
        "kind.k.look.color = 'red'",
        "kind.k.on_contact.default = 'stik'",
        "kind.k.steer = { type = 'homing', thrust = 1 }",
        "[target]\nposition = [0, 0]",
        "target = [{ center = [0, 0] }]",
        "obstacle = [{ shape = 'plane', point = [0, 0], normal = [0, 1], look.trees = 1 }]",
        "obstacle = [{ shape = 'heightfield', size = 1, hills = {}, heights = [0, 0] }]",
    ] {
        assert!(read(scene).is_err() && schema.validate(&as_json(scene)).is_err(), "{scene}");
    }
}
