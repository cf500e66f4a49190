//! A level in a scene is one thing, however many obstacles it takes.

use quarrel::glam::{DQuat, DVec3, dvec3};
use quarrel_scene::{Problem, Run, Scene};
use serde_json::json;

use super::Export;
use crate::assets::{SQUARE, load};
use crate::{assert_near, finished};

/// Its first piece is neither at its origin nor upright.
fn export(second_x: f64) -> Export {
    let turned = DQuat::from_rotation_z(1.0).to_array();
    let mut export = Export::new(json!([
        { "mesh": 0, "name": "Gate", "translation": [0, 0, 20], "rotation": turned },
        { "mesh": 0, "name": "Yard", "translation": [second_x, 0, 0] },
    ]));
    export.json["materials"] = json!([{ "name": "oak" }]);
    export.primitive()["material"] = 0.into();
    export
}

fn scene_of(export: &Export, keys: &str) -> Result<Scene, Problem> {
    let text = format!(
        "world = {{ gravity = [0, 0], duration = 1 }}\nkind.k = {{}}\n\
         [[obstacle]]\nname = 'fort'\nshape = 'mesh'\nfile = 'fort.glb'\n{keys}"
    );
    load(text.as_bytes(), &[("fort.glb", &export.glb())])
}

fn scene(keys: &str) -> Scene {
    scene_of(&export(10.0), keys).unwrap_or_else(|problem| panic!("{problem}"))
}

#[track_caller]
fn assert_level_at(run: &Run, origin: [f64; 3], rotation: DQuat) {
    let pieces =
        [(DVec3::Z * 20.0, DQuat::from_rotation_z(1.0)), (DVec3::X * 10.0, DQuat::IDENTITY)];
    assert_eq!(run.world().colliders().count(), 2);
    for (collider, (offset, turned)) in run.world().colliders().zip(pieces) {
        assert_near(collider.position, (DVec3::from(origin) + rotation * offset).into());
        assert!(collider.rotation.dot(rotation * turned).abs() > 1.0 - 1e-12);
    }
}

fn quarter_turn() -> DQuat {
    DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2)
}

#[test]
fn a_shot_hits_a_later_piece_where_the_keys_put_it_and_reports_the_levels_name() {
    // (11, 0.25, 1) is on the yard. Doubled, turned and moved, it is (2, 0.5, −22) + (100, 0, 0).
    let run = finished(scene(
        "position = [100, 0, 0]\nrotation_deg = [0, 90, 0]\nscale = 2\ntag = 7\n\
         [[shot]]\nkind = 'k'\nposition = [102, 5, -22]\nvelocity = [0, -50, 0]",
    ));
    let hit = run.events().next().unwrap();
    assert_near(hit.event.position(), [102.0, 0.5, -22.0]);
    assert_eq!((hit.other, hit.event.other_tag()), (Some("fort"), 7));
    let id = hit.event.other().unwrap();
    assert_eq!(run.scene().node_name(id), Some("Yard"));
    assert_eq!([0, 1].map(|it| run.scene().material_name(id, it)), [Some("oak"), None]);
}

#[test]
fn every_piece_has_the_levels_layers_and_is_removed_with_it() {
    let scene = scene("layers = 'walls'\nremove_at = 0.5");
    // The first layer after `default` is the second bit.
    assert_eq!(
        Vec::from_iter(Run::new(scene.clone()).world().colliders().map(|it| it.layers)),
        [2, 2]
    );
    assert_eq!(finished(scene).world().colliders().count(), 0);
}

#[test]
fn a_level_moves_as_one() {
    let turned = "rotation_deg = [0, 90, 0]\n";
    let action = |keys| format!("[[action]]\nobstacle = 'fort'\nposition = [1, 2, 3]\n{keys}\n");
    let (moved, teleported) =
        (action("at = 0.5\ntype = 'move'"), action("at = 0\ntype = 'teleport'"));
    for keys in [
        format!("{turned}velocity = [1, 2, 3]"),
        format!("{turned}waypoints = {{ points = [[0, 5, 0], [1, 2, 3]], speed = 50 }}"),
        format!("{turned}{moved}"),
        format!("{turned}{teleported}"),
        format!("{teleported}{turned}"),
        format!("{moved}{teleported}{turned}velocity = [9, 0, 0]"),
    ] {
        assert_level_at(&finished(scene(&keys)), [1.0, 2.0, 3.0], quarter_turn());
    }
    let drifting = finished(scene(&format!("{teleported}velocity = [4, 0, 0]")));
    assert_level_at(&drifting, [5.0, 2.0, 3.0], DQuat::IDENTITY);
}

#[test]
fn a_saved_run_resumes_only_with_its_pieces_where_they_were() {
    let keys = "[[action]]\nat = 0.5\ntype = 'move'\nobstacle = 'fort'\nposition = [0, 1, 0]";
    let mut run = Run::new(scene(keys));
    run.step();
    let bytes = run.to_bytes();
    let mut resumed = Run::from_bytes(scene(keys), &bytes).unwrap();
    resumed.finish();
    assert_level_at(&resumed, [0.0, 1.0, 0.0], DQuat::IDENTITY);
    let other = scene_of(&export(11.0), keys).unwrap();
    assert!(Run::from_bytes(other, &bytes).unwrap_err().message().contains("different scene"));
}

#[test]
fn nodes_are_chosen_by_one_name_or_by_several() {
    for keys in ["nodes = 'Yard'", "nodes = ['Yard']"] {
        let run = Run::new(scene(keys));
        let places = Vec::from_iter(run.world().colliders().map(|it| it.position));
        assert_eq!(places, [dvec3(10.0, 0.0, 0.0)]);
    }
    let slip = scene_of(&export(10.0), "nodes = ['Gate', 'yard']").unwrap_err();
    assert_eq!((slip.line(), slip.help()), (Some(7), Some("did you mean `Yard`?")));
    let text = b"obstacle = [{ shape = 'mesh', file = 'a.obj', nodes = 'a' }]";
    let of_obj = load(text, &[("a.obj", SQUARE.as_bytes())]).unwrap_err();
    assert!(of_obj.message().contains("is not glTF"), "{of_obj}");
}
