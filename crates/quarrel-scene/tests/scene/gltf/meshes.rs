//! Primitives and accessors.

use quarrel::glam::{DVec3, Mat4, Vec3, dvec3};
use serde_json::{Value, json};

use super::{Export, F32, I16, U8, U16, U32, assert_triangles, corners, triangles};

#[test]
fn strips_and_fans_cover_their_outline_and_face_one_way() {
    // Each outline is 2 by 1 in the plane y = 0, and starts anticlockwise from above.
    let strip = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]];
    let fan = [[1, 0], [0, 0], [0, 1], [1, 1], [2, 1], [2, 0]];
    for (mode, outline) in [(5, strip), (6, fan)] {
        let mut export = Export::single();
        let positions = export.floats(&outline.map(|[x, z]| [x as f32, 0.0, z as f32]));
        *export.primitive() = json!({ "attributes": { "POSITION": positions }, "mode": mode });
        let all = triangles(&export.level());
        let areas: Vec<_> = all.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).collect();
        assert_eq!(areas, [DVec3::Y / 2.0; 4]);
        let centroid = all.as_flattened().iter().sum::<DVec3>() / 12.0;
        assert_eq!(centroid, dvec3(1.0, 0.0, 0.5));
    }
}

#[test]
fn indices_of_each_width_pick_the_vertices() {
    let [a, b, c] = corners();
    for (component, width) in [(U8, 1), (U16, 2), (U32, 4)] {
        let mut export = Export::single();
        let bytes = [2_u32, 0, 1].map(|index| index.to_le_bytes()[..width].to_vec()).concat();
        export.primitive()["indices"] = export.accessor(component, "SCALAR", 3, &bytes).into();
        assert_triangles(&export.level(), &[[c, a, b]]);
    }
}

#[test]
fn primitives_keep_their_materials_and_only_the_vertices_that_they_use() {
    let mut export = Export::single();
    let row: Vec<_> = (0..99).map(|at| [at as f32, (at % 2) as f32, 0.0]).collect();
    let attributes = json!({ "POSITION": export.floats(&row), "_CUSTOM": 0 });
    export.json["materials"] = json!([{ "name": "oak" }, {}, { "name": "tin" }]);
    export.json["meshes"][0]["primitives"] = json!([
        { "attributes": attributes, "indices": export.indices(&[0, 1, 2, 2, 1, 3]), "material": 2 },
        { "attributes": attributes, "mode": 0 },
        { "attributes": attributes, "mode": 3 },
        { "attributes": {} },
        { "attributes": attributes, "indices": export.indices(&[3, 4, 5]) },
        { "attributes": attributes, "indices": export.indices(&[6, 7, 8]), "material": 0 },
    ]);
    let level = export.level();
    let wanted = [[0, 1, 2], [2, 1, 3], [3, 4, 5], [6, 7, 8]];
    assert_triangles(&level, &wanted.map(|it| it.map(|at| Vec3::from(row[at]))));
    assert_eq!(level.materials(), ["oak", "", "tin", ""]);
    assert_eq!(level.pieces()[0].mesh().materials(), [2, 2, 3, 0]);
    assert_eq!(level.pieces()[0].mesh().vertices().len(), 10);
}

#[test]
fn quantized_and_interleaved_positions_are_read() {
    let mut export = Export::single();
    let padded = [[7, 0, 0, 0], [7, 32767, 0, -32768], [7, 0, -32767, 0_i16]];
    let bytes: Vec<_> = padded.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
    let at = export.accessor(I16, "VEC3", 3, &bytes);
    export.json["accessors"][at]["byteOffset"] = 2.into();
    export.json["bufferViews"][at]["byteStride"] = 8.into();
    export.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    export.primitive()["attributes"]["POSITION"] = at.into();
    let whole = [[0.0; 3], [32767.0, 0.0, -32768.0], [0.0, -32767.0, 0.0]];
    assert_triangles(&export.level(), &[whole]);
    export.json["accessors"][at]["normalized"] = true.into();
    assert_triangles(&export.level(), &[[[0.0; 3], [1.0, 0.0, -1.0], [0.0, -1.0, 0.0]]]);
}

fn with_sparse(indices: &[u8]) -> Export {
    let mut export = Export::single();
    let values = export.floats(&[[1.0, 1.0, 1.0], [2.0, 0.0, 2.0]]);
    export.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": export.view(indices), "componentType": U8 },
        "values": { "bufferView": values },
    });
    export
}

#[test]
fn a_sparse_accessor_replaces_elements_or_zeros() {
    let mut export = with_sparse(&[0, 2]);
    assert_triangles(&export.level(), &[[[1.0; 3], [0.0, 0.5, 2.0], [2.0, 0.0, 2.0]]]);
    export.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_triangles(&export.level(), &[[[1.0; 3], [0.0; 3], [2.0, 0.0, 2.0]]]);
    for indices in [[2, 0], [1, 1], [0, 3]] {
        with_sparse(&indices).assert_refused("sparse indices must rise");
    }
}

#[test]
fn morph_targets_have_the_weights_of_the_node_or_else_of_the_mesh() {
    let mut export = Export::new(json!([{ "mesh": 0 }, { "mesh": 0, "weights": [0, 2] }]));
    let moves = [[0.0, 4.0, 0.0], [1.0, 0.0, 0.0]].map(|it| export.floats(&[it; 3]));
    export.primitive()["targets"] = json!(moves.map(|it| json!({ "POSITION": it })));
    export.json["meshes"][0]["weights"] = json!([0.25, 0]);
    let wanted = [DVec3::Y, DVec3::X * 2.0].map(|by| corners().map(|corner| corner + by));
    assert_triangles(&export.level(), &wanted);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut export = Export::new(json!([
        { "mesh": 0, "skin": 0, "translation": [99, 99, 99] },
        { "translation": [0, 10, 0], "children": [2] },
        { "scale": [2, 2, 2] },
    ]));
    let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_X)].map(|it| it.to_cols_array());
    export.json["skins"] =
        json!([{ "joints": [1, 2], "inverseBindMatrices": export.floats(&binds) }]);
    let weights = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]];
    export.primitive()["attributes"] = json!({
        "POSITION": 0,
        "JOINTS_0": export.accessor(U8, "VEC4", 3, &[0, 1, 9, 9].repeat(3)),
        "WEIGHTS_0": export.floats(&weights),
    });
    // The first joint gives v + (0, 10, 0), and the second 2(v − (1, 0, 0)) + (0, 10, 0).
    assert_triangles(&export.level(), &[[[0.0, 10.0, 0.0], [-2.0, 11.0, 4.0], [3.5, 10.0, 0.0]]]);
    export.json["skins"][0]["joints"] = json!([1]);
    export.assert_refused("joint is out of range");
}

#[test]
fn a_mesh_that_does_not_fit_its_data_is_refused() {
    let primitive = "/meshes/0/primitives/0";
    for (place, key, value, wanted) in [
        ("/accessors/0", "count", json!(6), "accessor 0: it ends past its buffer view"),
        ("/accessors/0", "count", json!(u64::MAX), "its count is past"),
        ("/accessors/0", "count", json!(0), "no triangles"),
        ("/accessors/0", "count", json!(2), "no whole triangles"),
        ("/accessors/0", "byteOffset", json!(u64::MAX), "ends past its buffer view"),
        ("/accessors/0", "type", json!("VEC2"), "3 numbers"),
        ("/accessors/0", "componentType", json!(5124), "`componentType` is unknown"),
        ("/accessors/0", "bufferView", json!(9), "refers to buffer view 9"),
        ("/accessors/0", "bufferView", Value::Null, "has no data"),
        ("/bufferViews/0", "byteLength", json!(9999), "ends past its buffer"),
        ("/bufferViews/0", "byteStride", json!(4), "`byteStride`"),
        ("/bufferViews/0", "byteStride", json!(u32::MAX), "ends past its buffer view"),
        ("/bufferViews/0", "buffer", json!(1), "refers to buffer 1"),
        ("/buffers/0", "byteLength", json!(9999), "cut short"),
        (primitive, "indices", json!(1), "index 3 is out of range for 3 vertices"),
        (primitive, "indices", json!(2), "unsigned integers"),
        (primitive, "indices", json!(9), "refers to accessor 9"),
        (primitive, "material", json!(0), "refers to material 0"),
        (primitive, "mode", json!(7), "unknown `mode`"),
        (primitive, "attributes", json!({ "POSITION": 3 }), "not finite"),
    ] {
        let mut export = Export::single();
        export.indices(&[0, 1, 3]);
        export.accessor(F32, "SCALAR", 3, &[0; 12]);
        export.floats(&[[f32::NAN; 3]; 3]);
        export.json.pointer_mut(place).unwrap()[key] = value;
        export.assert_refused(wanted);
    }
}
