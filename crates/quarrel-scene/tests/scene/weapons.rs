//! Names, layers and a designer's own keys, through reloads, rollbacks and saves.

use quarrel::{Shot, Snapshot, World, WorldDef};
use quarrel_scene::{Run, Scene};

use crate::{assert_near, parse};

fn world() -> World {
    World::new(WorldDef::default().gravity([0.0, -10.0])).unwrap()
}

fn reload(world: &mut World, text: &str) {
    Scene::reload_kinds("arms.toml", text, world).unwrap_or_else(|problem| panic!("{problem}"));
}

#[test]
fn a_reload_changes_shots_in_flight_and_keeps_ids() {
    let mut world = world();
    reload(&mut world, "[kind.dart]\ngravity_scale = 0\n[kind.bolt]");
    let [dart, bolt] = ["dart", "bolt"].map(|name| world.find_kind(name).unwrap());
    let shot = world.fire(Shot::new(dart, [0.0, 0.0], [3.0, 0.0])).unwrap();
    world.step_ticks(60).unwrap();
    reload(&mut world, "[kind.axe]\n[kind.bolt]\n[kind.dart]\ngravity_scale = 2");
    world.step_ticks(60).unwrap();
    assert_near(world.shot(shot).unwrap().position, [6.0, -10.0, 0.0]);
    assert_eq!(["dart", "bolt"].map(|name| world.find_kind(name).unwrap()), [dart, bolt]);
    assert_eq!(world.kinds().count(), 3);
}

#[test]
fn a_reload_does_not_double_a_release() {
    let text = "[kind.bit]\n[kind.shell]\nlifetime = 0.1\n\
        [[kind.shell.release]]\non = \"expire\"\nkind = \"bit\"\npattern = \"ring\"\ncount = 5\nspeed = 1";
    let mut world = world();
    (0..3).for_each(|_| reload(&mut world, text));
    world.fire(Shot::new(world.find_kind("shell").unwrap(), [0.0, 0.0], [1.0, 0.0])).unwrap();
    world.step_ticks(20).unwrap();
    assert_eq!(world.shot_count(), 5);
}

#[test]
fn a_mistake_changes_nothing() {
    let mut world = world();
    reload(&mut world, "[layers]\nfoes = 2\n[kind.dart]\ndata.damage = 5");
    let (dart, before) = (world.find_kind("dart").unwrap(), world.hash());
    for (mistake, words) in [
        ("[kind.bolt]\nmass = -1", "mass"),
        ("[kind.bolt]\nhits = \"fose\"", "foes"),
        ("[kind.bolt]\ndata = 3", "damage = 30"),
        ("[kind.bolt]\ndata.range = nan", "range"),
        ("[layers]\nfoes = 3", "is layer 2 already"),
        ("[layers]\nwalls = 2", "is the number of `foes` already"),
        ("[layers]\nwalls = 32", "from 0 to 31"),
    ] {
        let text = format!("[kind.dart]\nradius = 1\ndata.damage = 9\n{mistake}");
        let problem = Scene::reload_kinds("arms.toml", &text, &mut world).unwrap_err().to_string();
        assert!(problem.contains(words), "{problem}");
        assert_eq!(world.hash(), before);
        assert_eq!(world.kind_number(dart, "data.damage").unwrap(), Some(5.0));
        assert!(world.find_kind("bolt").is_err());
    }
}

#[test]
fn names_and_keys_roll_back_and_are_saved() {
    let mut world = world();
    reload(
        &mut world,
        "[layers]\nfoes = 4\n[kind.dart]\ndata = { falloff = [9, 4], icon = \"矢\" }",
    );
    let snapshot = world.snapshot();
    reload(&mut world, "[kind.axe]\n[kind.dart]");
    let dart = world.find_kind("dart").unwrap();
    assert_eq!(world.kind_text(dart, "data.icon").unwrap(), None);
    world.restore(&snapshot);
    Scene::add_kinds("more.toml", "[kind.bolt]", &mut world).unwrap();

    let mut loaded = self::world();
    loaded.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    for world in [world, loaded] {
        assert!(world.find_kind("axe").is_err());
        assert_eq!(world.kind_name(world.kinds().last().unwrap()), Some("bolt"));
        assert_eq!(world.kind_number(dart, "data.falloff.1").unwrap(), Some(4.0));
        assert_eq!(world.kind_text(dart, "data.icon").unwrap(), Some("矢"));
        assert_eq!(world.find_layer("foes").unwrap(), 16);
    }
}

#[test]
fn the_order_of_targets_does_not_number_the_layers() {
    let bits = |head: &str, names: [&str; 2]| {
        let targets = names.map(|it| format!("[[target]]\nposition = [0, 0]\nlayers = \"{it}\"\n"));
        let run = Run::new(parse(&format!("{head}\n{}", targets.concat())));
        ["ants", "bees"].map(|name| run.world().find_layer(name).unwrap())
    };
    for names in [["ants", "bees"], ["bees", "ants"]] {
        assert_eq!(bits("version = 2", names), [2, 4]);
        assert_eq!(bits("[layers]\nbees = 1", names), [4, 2]);
    }
    // Stored files of version 1 keep their numbers.
    assert_eq!(bits("version = 1", ["bees", "ants"]), [4, 2]);
}

#[test]
fn a_material_goes_by_name_and_an_unknown_one_is_refused() {
    let scene = |declared: &str, used: &str| {
        let text = format!(
            "[world]\ngravity = [0, 0]\n[kind.k]\npenetration = 0.4\n[material.{declared}]\nresistance = 3\n\
            [[obstacle]]\nshape = 'mesh'\nvertices = [[5, -1, -1], [5, 2, -1], [5, -1, 2]]\ntriangles = [[0, 1, 2]]\n{used}\n\
            [[shot]]\nname = 's'\nkind = 'k'\nposition = [0, 0]\nvelocity = [100, 0]"
        );
        Scene::parse("test.toml", &text).map_err(|problem| problem.to_string())
    };
    let run = crate::finished(scene("oak", "materials = ['oak']").unwrap());
    assert_eq!(run.events().next().unwrap().material, Some("oak"));
    assert_near(run.shot("s").unwrap().velocity, [50.0, 0.0, 0.0]);
    assert!(scene("oak", "materials = ['ash']").unwrap_err().contains("is `ash`, but no material"));
    assert!(scene("oak", "").unwrap_err().contains("`material.oak` is not a material of any"));
}
