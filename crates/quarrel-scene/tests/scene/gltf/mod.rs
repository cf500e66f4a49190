//! glTF files, which these tests write themselves.

mod files;
mod meshes;
mod nodes;
mod scenes;

use quarrel::glam::{DVec3, Vec3};
use quarrel_scene::Level;
use serde_json::{Value, json};

const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;
/// No two of its sides are alike, so a wrong turn or mirror shows.
const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.5, 2.0], [3.0, 0.0, 0.0]];

#[derive(Clone)]
struct Export {
    json: Value,
    buffer: Vec<u8>,
}

impl Export {
    /// With these nodes, and `TRIANGLE` as accessor 0 and as mesh 0.
    fn new(nodes: Value) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "nodes": nodes, "accessors": [], "bufferViews": [],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        });
        let mut export = Self { json, buffer: Vec::new() };
        export.floats(&TRIANGLE);
        export
    }

    fn single() -> Self {
        Self::new(json!([{ "mesh": 0 }]))
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, component: u32, shape: &str, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let it = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", it)
    }

    fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = elements.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
        let shape = if N == 16 { "MAT4".into() } else { format!("VEC{N}") };
        self.accessor(F32, &shape, elements.len(), &bytes)
    }

    fn indices(&mut self, indices: &[u8]) -> usize {
        self.accessor(U8, "SCALAR", indices.len(), indices)
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let chunk = |tag: &[u8], data: &[u8]| [&word(data.len()), tag, data].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.buffer)].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }

    #[track_caller]
    fn level(&self) -> Level {
        Level::from_bytes(&self.glb()).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, wanted: &str) {
        let problem = Level::from_bytes(&self.glb()).expect_err(wanted);
        assert!(problem.message().contains(wanted), "wanted `{wanted}`, got: {problem}");
    }
}

fn corners() -> [DVec3; 3] {
    TRIANGLE.map(|corner| Vec3::from(corner).into())
}

/// In the level's frame.
fn triangles(level: &Level) -> Vec<[DVec3; 3]> {
    let pieces = level.pieces().iter().flat_map(|piece| {
        let vertex = |index: u32| Vec3::from(piece.mesh().vertices()[index as usize]).as_dvec3();
        let placed = move |index| piece.position() + piece.rotation() * vertex(index);
        piece.mesh().triangles().iter().map(move |triangle| triangle.map(placed))
    });
    pieces.collect()
}

/// The corners must be in the same order too.
#[track_caller]
fn assert_triangles<T: Into<DVec3> + Copy>(level: &Level, wanted: &[[T; 3]]) {
    let wanted: Vec<[DVec3; 3]> = wanted.iter().map(|it| it.map(Into::into)).collect();
    let got = triangles(level);
    let mut pairs = got.as_flattened().iter().zip(wanted.as_flattened());
    let agree = got.len() == wanted.len() && pairs.all(|(a, b)| a.distance(*b) < 1e-4);
    assert!(agree, "wanted {wanted:?}, got {got:?}");
}
