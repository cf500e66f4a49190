//! glTF, as JSON beside a fixed buffer and as a whole GLB.

use std::fs;
use std::sync::Once;

use super::Target;
use super::assets::{MESH, play};

/// `@` stands for the nodes.
const DOCUMENT: &str = r#"{
"asset": {"version": "2.0"},
"extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_transform"],
"scene": 0,
"scenes": [{"nodes": [0]}],
"nodes": [
@
],
"materials": [{"name": "stone"}],
"skins": [{"joints": [1], "inverseBindMatrices": 6}],
"meshes": [
{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]},
{"primitives": [{"attributes": {"POSITION": 2}, "mode": 5}, {"attributes": {"POSITION": 3}, "mode": 6}]},
{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 5}, "indices": 1, "targets": [{"POSITION": 3}]}], "weights": [0.5]}
],
"accessors": [
{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
{"bufferView": 2, "byteOffset": 4, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC3"},
{"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 3, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}}},
{"componentType": 5121, "count": 4, "type": "VEC4"},
{"bufferView": 0, "componentType": 5121, "normalized": true, "count": 4, "byteOffset": 32, "type": "VEC4"},
{"bufferView": 3, "componentType": 5126, "count": 1, "type": "MAT4"}
],
"bufferViews": [
{"buffer": 0, "byteLength": 48},
{"buffer": 0, "byteOffset": 48, "byteLength": 6},
{"buffer": 0, "byteLength": 48, "byteStride": 12},
{"buffer": 0, "byteOffset": 56, "byteLength": 64}
],
"buffers": [{"uri": "a%20b.bin", "byteLength": 120}]
}"#;

const NODES: [&str; 4] = [
    r#"{"name": "a", "mesh": 0, "children": [1], "scale": [1, 2, -1]},
{"mesh": 0, "translation": [0, 1, 0], "rotation": [0, 0.6, 0, 0.8]}"#,
    r#"{"mesh": 1, "matrix": [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}"#,
    r#"{"mesh": 2, "skin": 0, "children": [1], "weights": [1]},
{"translation": [0, 0.5, 0]}"#,
    r#"{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 5}}}}"#,
];

pub const GLTF: Target = Target {
    name: "gltf",
    is_text: true,
    seeds: || documents().map(Into::into).into(),
    feed: |input| {
        static BUFFER: Once = Once::new();
        BUFFER.call_once(|| fs::write("a b.bin", buffer()).unwrap());
        play("asset", input, MESH)
    },
};

pub const GLB: Target = Target {
    name: "glb",
    is_text: false,
    seeds: || documents().map(|it| glb(&it.replace(r#""uri": "a%20b.bin", "#, ""))).into(),
    feed: |input| play("asset", input, MESH),
};

fn documents() -> [String; 4] {
    NODES.map(|nodes| DOCUMENT.replace('@', nodes))
}

fn buffer() -> Vec<u8> {
    let corners =
        [0.0, 0.0, 0.0, 0.0, 0.0, 4.0, 4.0, 0.5, 4.0, 4.0, 0.5, 0.1].map(f32::to_le_bytes);
    let identity = quarrel::glam::Mat4::IDENTITY.to_cols_array().map(f32::to_le_bytes);
    [corners.as_flattened(), &[0, 1, 2, 0, 2, 3, 0, 0], identity.as_flattened()].concat()
}

fn glb(json: &str) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunk = |tag: &[u8], data: &[u8]| [&word(data.len()), tag, data].concat();
    let chunks = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", &buffer())].concat();
    [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
}
