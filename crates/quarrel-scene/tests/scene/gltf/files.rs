//! Containers, buffers and extensions.

use std::fs;

use quarrel_scene::{Level, Problem, Scene};
use serde_json::json;

use super::{Export, assert_triangles, corners};

fn with_uri(uri: &str) -> String {
    let mut export = Export::single();
    export.json["buffers"][0]["uri"] = uri.into();
    format!("{:#}", export.json)
}

#[track_caller]
fn assert_says(outcome: Result<Level, Problem>, wanted: &str) {
    let problem = outcome.expect_err(wanted);
    assert!(problem.message().contains(wanted), "wanted `{wanted}`, got: {problem}");
}

#[test]
fn a_buffer_may_be_a_data_uri() {
    // The triangle's 36 bytes, by Python's `base64`.
    let data = "AAAAAAAAAAAAAAAAAAAAAAAAAD8AAABAAABAQAAAAAAAAAAA";
    let text = with_uri(&format!("data:application/gltf-buffer;base64,{data}"));
    for text in [text.clone(), format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"))] {
        assert_triangles(&Level::from_bytes(text.as_bytes()).unwrap(), &[corners()]);
    }
    assert_says(Level::from_bytes(text.replace("AAD8", "!!!!").as_bytes()), "not base64");
}

#[test]
fn an_outside_buffer_is_found_from_its_file_and_is_one_of_the_scenes_files() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir_all(at("art/data")).unwrap();
    let text = with_uri("data/caf%C3%A9%20bar.bin");
    fs::write(at("art/level.gltf"), &text).unwrap();
    assert_says(Level::load(at("art/level.gltf")), "bar.bin`, which cannot be read");

    let (buffer, bytes) = (at("art/data/café bar.bin"), Export::single().buffer);
    fs::write(&buffer, &bytes[..30]).unwrap();
    assert_says(Level::load(at("art/level.gltf")), "bar.bin` has 30 of its 36 bytes");
    fs::write(&buffer, bytes).unwrap();
    assert_triangles(&Level::load(at("art/level.gltf")).unwrap(), &[corners()]);
    assert_says(Level::from_bytes(text.as_bytes()), "not loaded from a file");

    fs::write(at("a.toml"), "obstacle = [{ shape = 'mesh', file = 'art/level.gltf' }]").unwrap();
    let scene = Scene::load(at("a.toml")).unwrap();
    assert_eq!(Vec::from_iter(scene.files()), [at("art/level.gltf"), buffer]);
}

#[test]
fn a_buffer_that_is_no_relative_path_is_refused() {
    for uri in [
        "https://example.invalid/a.bin",
        "file:///a.bin",
        "//example.invalid/a.bin",
        "%5C%5Cexample.invalid%5Ca.bin",
        "C:\\a.bin",
        "/a.bin",
    ] {
        assert_says(Level::from_bytes(with_uri(uri).as_bytes()), "not a relative path");
    }
}

#[test]
fn what_only_concerns_looks_may_be_missing_or_required() {
    let mut export = Export::single();
    export.push("buffers", json!({ "uri": "animations.bin", "byteLength": 9 }));
    export.json["images"] = json!([{ "uri": "missing.png" }]);
    export.json["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
    export.json["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
    export.json["extensionsUsed"] = json!(["GODOT_single_root", "KHR_draco_mesh_compression"]);
    export.json["extensionsRequired"] = json!([
        "KHR_texture_basisu",
        "EXT_texture_webp",
        "KHR_materials_unlit",
        "KHR_lights_punctual"
    ]);
    assert_triangles(&export.level(), &[corners()]);
}

#[test]
fn what_would_change_the_geometry_is_refused_by_name() {
    for (extension, wanted) in [
        ("KHR_draco_mesh_compression", "Draco compression"),
        ("EXT_meshopt_compression", "meshopt compression"),
        ("KHR_meshopt_compression", "meshopt compression"),
        ("ACME_voxels", "`ACME_voxels`"),
    ] {
        let mut export = Export::single();
        export.json["extensionsRequired"] = json!([extension]);
        export.assert_refused(wanted);
    }
    let first = json!({ "asset": { "version": "1.0" }, "nodes": { "a": {} } });
    assert_says(Level::from_bytes(first.to_string().as_bytes()), "is glTF 1.0");
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_as_cut() {
    for file in [Export::single().glb(), with_uri("a.bin").into_bytes()] {
        (4..file.len()).for_each(|end| assert_says(Level::from_bytes(&file[..end]), "cut short"));
    }
}

#[test]
fn a_file_that_is_named_as_gltf_is_refused_as_gltf() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.GLB");
    for (bytes, wanted) in [
        (&b""[..], "cut short"),
        (b"PK\x03\x04", "not readable glTF"),
        (b"glTF\x02\0\0\0\x03\0\0\0", "a length of 3 bytes"),
        (b"glTF\x01\0\0\0\x0c\0\0\0", "is glTF 1"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_says(Level::load(&path), wanted);
    }
}

#[test]
fn a_level_in_another_format_is_told_which_are_read() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("a.FBX", &b"Kaydara FBX Binary  \0\x1a\0"[..]), ("a.stl", b"solid a\n")]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert_says(Level::load(folder.path().join(name)), "export it as GLB, glTF or OBJ");
    }
}
