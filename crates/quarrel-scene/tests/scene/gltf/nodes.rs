//! Transforms, instances and the choice of nodes. `glam`'s matrices give the expected places.

use quarrel::glam::{DMat4, DQuat, DVec3, EulerRot, dvec3};
use quarrel::{Cast, Obstacle, World, WorldDef};
use quarrel_scene::{Level, LevelDef};
use serde_json::{Value, json};

use super::{Export, assert_triangles, corners};

fn turn(number: u32) -> DQuat {
    let [a, b, c] = [0.7, 1.3, 2.9].map(|step| step * f64::from(number));
    DQuat::from_euler(EulerRot::XYZ, a, b, c)
}

fn placed(matrix: DMat4) -> [DVec3; 3] {
    let [a, b, c] = corners().map(|corner| matrix.transform_point3(corner));
    if matrix.determinant() < 0.0 { [a, c, b] } else { [a, b, c] }
}

fn mesh_count(level: &Level) -> usize {
    let meshes = level.pieces().iter().map(|piece| piece.mesh().vertices().as_ptr());
    meshes.collect::<std::collections::HashSet<_>>().len()
}

fn names(level: &Level) -> Vec<&str> {
    level.pieces().iter().map(|piece| piece.name()).collect()
}

#[test]
fn nested_transforms_shear_and_mirror_as_their_matrices_do() {
    let scales = [[1.0, 1.0, 1.0], [2.0, 0.5, 3.0], [-1.0, 2.0, 1.0], [-1.0, -1.0, 2.0], [-1.0; 3]];
    for number in 0..100 {
        let [outer, inner] =
            [number % 5, number / 5 % 5].map(|at| DVec3::from(scales[at as usize]));
        let (above, below) = (dvec3(1.0, -2.0, 3.0), dvec3(4.0, 5.0, -6.0));
        let parent = DMat4::from_scale_rotation_translation(outer, turn(number), above);
        let child = DMat4::from_scale_rotation_translation(inner, turn(number + 1), below);
        let export = Export::new(json!([
            { "mesh": 0, "scale": inner.to_array(), "rotation": turn(number + 1).to_array(),
              "translation": below.to_array() },
            { "matrix": parent.to_cols_array(), "children": [0] },
        ]));
        assert_triangles(&export.level(), &[placed(parent * child)]);
    }
}

#[test]
fn a_flattened_node_is_kept_and_one_that_is_scaled_to_nothing_is_not() {
    let scales = [[0.0, 1.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]];
    let nodes = scales.map(|it| json!({ "mesh": 0, "scale": it, "rotation": turn(1).to_array() }));
    let wanted: Vec<_> = scales[..3]
        .iter()
        .map(|&it| corners().map(|at| turn(1) * (at * DVec3::from(it))))
        .collect();
    assert_triangles(&Export::new(json!(nodes)).level(), &wanted);
}

#[test]
fn nodes_share_a_mesh_when_their_scale_and_mirror_agree() {
    let scales = [[1.0, 1.0, 1.0], [2.0, 1.0, 3.0], [-1.0, 1.0, 1.0], [1.0, 1.0, -1.0]];
    let matrices = (0..200).map(|it| {
        let scale = scales[it as usize % 4].into();
        DMat4::from_scale_rotation_translation(scale, turn(it), DVec3::X * f64::from(it))
    });
    // As exporters round them.
    let node = |matrix: DMat4| json!({ "mesh": 0, "matrix": matrix.as_mat4().to_cols_array() });
    let level = Export::new(matrices.clone().map(node).collect()).level();
    assert_triangles(&level, &matrices.map(placed).collect::<Vec<_>>());
    // The two mirrors differ only by a rotation.
    assert_eq!(mesh_count(&level), 3);
}

#[test]
fn a_piece_far_from_the_origin_keeps_its_precision() {
    let far = dvec3(1_000_000.123, 0.0, -2_000_000.456);
    let level = Export::new(json!([{ "mesh": 0, "translation": far.to_array() }])).level();
    assert_triangles(&level, &[corners().map(|corner| corner + far)]);

    // An `f32` steps by 1/32 at 300,000, which the scale takes these vertices to.
    let mut export = Export::new(json!([{ "mesh": 0, "scale": [0.3, 0.3, 0.3] }]));
    let vertices = corners().map(|corner| corner + 1e6);
    export.primitive()["attributes"]["POSITION"] =
        export.floats(&vertices.map(|it| it.as_vec3().to_array())).into();
    assert_triangles(&export.level(), &[vertices.map(|vertex| vertex * 0.3)]);
}

#[test]
fn gpu_instances_are_placed_inside_their_node() {
    let mut export =
        Export::new(json!([{ "mesh": 0, "translation": [0, 9, 0], "scale": [2, 2, 2] }]));
    let (places, scales) = ([[1.0, 0.0, 0.0], [0.0, 0.0, 5.0]], [[1.0; 3], [1.0, 3.0, 1.0]]);
    let attributes = json!({
        "TRANSLATION": export.floats(&places),
        "ROTATION": export.floats(&[1, 2].map(|it| turn(it).as_quat().to_array())),
        "SCALE": export.floats(&scales),
    });
    export.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    export.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    let node = DMat4::from_translation(DVec3::Y * 9.0) * DMat4::from_scale(DVec3::splat(2.0));
    let wanted = [0, 1].map(|at| {
        let [scale, place] = [scales[at], places[at]].map(|it| it.map(f64::from).into());
        placed(node * DMat4::from_scale_rotation_translation(scale, turn(at as u32 + 1), place))
    });
    assert_triangles(&export.level(), &wanted);
}

#[test]
fn the_default_scene_is_read_or_else_the_first_or_else_every_node() {
    let mut export = Export::new(json!([{ "mesh": 0, "name": "a" }, { "mesh": 0, "name": "b" }]));
    assert_eq!(names(&export.level()), ["a", "b"]);
    export.json["scenes"] = json!([{ "nodes": [1] }, { "nodes": [0] }, { "name": "empty" }]);
    assert_eq!(names(&export.level()), ["b"]);
    export.json["scene"] = 1.into();
    assert_eq!(names(&export.level()), ["a"]);
    export.json["scene"] = 2.into();
    export.assert_refused("no triangles in its scene");
}

#[test]
fn chosen_nodes_come_once_with_their_children_and_stay_where_they_are() {
    let glb = Export::new(json!([
        { "name": "House", "mesh": 0, "children": [1, 3], "translation": [0, 7, 0] },
        { "name": "Door", "children": [2] },
        { "mesh": 0 },
        { "name": "Roof", "mesh": 0 },
        { "name": "Roof", "mesh": 0 },
        { "name": "Lamp" },
    ]))
    .glb();
    let chosen = |names: &[&str]| LevelDef::new().nodes(names.iter().copied()).read(&glb);
    assert_triangles(&chosen(&["Door"]).unwrap(), &[corners().map(|it| it + DVec3::Y * 7.0)]);
    assert_eq!(names(&chosen(&["Door", "House"]).unwrap()), ["House", "Door", "Roof"]);
    assert_eq!(names(&chosen(&["Roof"]).unwrap()), ["Roof", "Roof"]);
    assert_eq!(chosen(&["Roof", "Dor"]).unwrap_err().help(), Some("did you mean `Door`?"));
    assert!(chosen(&["Lamp"]).unwrap_err().message().contains("no triangles in the chosen nodes"));
    assert!(chosen(&[]).unwrap_err().message().contains("at least one"));
}

#[test]
fn a_chain_of_any_depth_is_read() {
    let links = (1..100_000).map(|next| json!({ "children": [next], "translation": [1, 0, 0] }));
    let level = Export::new(links.chain([json!({ "mesh": 0 })]).collect()).level();
    assert_triangles(&level, &[corners().map(|corner| corner + DVec3::X * 99_999.0)]);
}

#[test]
fn nodes_that_are_no_tree_or_have_no_place_are_refused() {
    for (nodes, wanted) in [
        (json!([{ "children": [0] }]), "cycle of nodes: node 0"),
        (json!([{}, { "children": [2, 0], "name": "a" }, { "children": [1] }]), "cycle of nodes"),
        (json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]), "in a cycle"),
        (json!([{ "children": [1, 1] }, { "mesh": 0 }]), "node 1 as a child twice"),
        (json!([{ "children": [1] }]), "refers to node 1"),
        (json!([{ "mesh": 1 }]), "refers to mesh 1"),
        (json!([{ "mesh": 0, "skin": 0 }]), "refers to skin 0"),
        (json!([{ "mesh": 0, "rotation": [0, 0, 0, 0] }]), "zero quaternion"),
        (json!([{ "mesh": 0, "scale": [1e300, 1, 1] }]), "not finite"),
        (json!([{ "mesh": 0, "scale": [1e10, 1, 1] }]), "`vertices`"),
        (json!([{ "mesh": 0, "scale": [1, "1", 1] }]), "is not a number"),
        (json!([{ "mesh": 0, "translation": [2e9, 0, 0] }]), "limit of 1e9"),
    ] {
        Export::new(nodes).assert_refused(wanted);
    }
}

#[test]
fn a_small_file_that_stands_for_too_much_is_refused_before_it_is_built() {
    let zeros = |count: u32| json!({ "componentType": super::F32, "type": "VEC3", "count": count });
    let mut crowd = Export::single();
    let attributes = json!({ "TRANSLATION": crowd.push("accessors", zeros(u32::MAX)) });
    crowd.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    crowd.assert_refused("limit of 1000000 placed meshes");
    let scales: Vec<_> = (1..=100_001).map(|size| [size as f32, 1.0, 1.0]).collect();
    let attributes = json!({ "SCALE": crowd.floats(&scales) });
    crowd.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    crowd.assert_refused("limit of 100000 meshes");

    let nodes: Value = (1..=5).map(|size| json!({ "mesh": 0, "scale": [size, 1, 1] })).collect();
    let mut scaled = Export::new(nodes);
    scaled.json["accessors"][0] = zeros(12_000_000);
    scaled.assert_refused("limit of 16000000 triangles");
    scaled.json["accessors"][0] = zeros(12_000_003);
    scaled.assert_refused("limit of 4000000 triangles");
}

#[test]
fn a_level_is_added_whole_where_it_is_placed_or_not_at_all() {
    let level =
        Export::new(json!([{ "mesh": 0 }, { "mesh": 0, "translation": [9, 0, 0] }])).level();
    let moved = level.placed([0.0, 4.0, 0.0], turn(1));
    let matrix = DMat4::from_rotation_translation(turn(1), DVec3::Y * 4.0);
    let second = matrix * DMat4::from_translation(DVec3::X * 9.0);
    assert_triangles(&moved, &[placed(matrix), placed(second)]);

    let mut world = World::new(WorldDef::default()).unwrap();
    let broken =
        |piece: &quarrel_scene::Piece| Obstacle::sphere([0.0; 3], 1.0 - piece.position().x);
    assert!(level.add_with(&mut world, broken).is_err());
    assert_eq!(world.colliders().count(), 0);
    let ids = level.add_to(&mut world).unwrap();
    let hit = world.cast(Cast::new([10.0, 5.0, 1.0], [10.0, -5.0, 1.0])).unwrap().unwrap();
    assert_eq!(hit.collider.obstacle(), Some(ids[1]));
    // The triangle rises by 1 in 4 along z.
    assert!((hit.position.y - 0.25).abs() < 1e-4);
}
