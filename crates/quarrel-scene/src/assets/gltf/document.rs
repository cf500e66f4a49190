//! The container and the JSON, as far as they bear on geometry.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gltf::{Glb, json};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::Result;
use crate::encoding::decode;
use crate::limits::{GLTF_OBJECTS, GLTF_VALUES};
use crate::text::clipped;

const MAGIC: &[u8] = b"glTF";
const HEADER_BYTES: usize = 12;
const READ_EXTENSIONS: [&str; 2] = ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"];
/// How the names of extensions that move no triangle go on, after their vendor's prefix.
const UNSEEN_TOPICS: &str = "materials_ texture_ packing_ techniques_ lights_ animation_ audio xmp \
    node_visibility node_selectability node_hoverability";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<json::Mesh>,
    pub skins: Vec<json::Skin>,
    pub materials: Vec<Material>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
}

/// What says whether the rest can be read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preamble {
    asset: json::Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Deserialize)]
pub(super) struct Material {
    pub name: Option<String>,
}

/// The crate's own has `f32` transforms, which are centimetres out at 100 km.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f32>>,
    pub matrix: Option<Box<[Number; 16]>>,
    pub translation: Option<[Number; 3]>,
    pub rotation: Option<[Number; 4]>,
    pub scale: Option<[Number; 3]>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    /// Accessors, by what they hold.
    pub attributes: BTreeMap<String, usize>,
}

/// The last bit of `serde_json`'s own floats depends on which of its features a game turns on.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(from)?.get();
        let fault = |_| D::Error::custom(format_args!("`{}` is not a number", clipped(text)));
        text.parse().map(Self).map_err(fault)
    }
}

/// Whether the bytes begin as a GLB or as JSON does.
pub(crate) fn is_gltf(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(256)];
    start.starts_with(MAGIC) || decode(start).trim_start().starts_with('{')
}

/// Also gives the binary chunk of a GLB.
pub(super) fn parse(bytes: &[u8]) -> Result<(Document, Option<Cow<'_, [u8]>>)> {
    let (text, binary) =
        if bytes.starts_with(MAGIC) { split(bytes)? } else { (bytes.into(), None) };
    if text.starts_with(b"version https://git-lfs") {
        return Err("is only a Git LFS pointer: fetch the file with `git lfs pull`".into());
    }
    check_bulk(&text)?;
    let text = decode(&text);
    check_preamble(&from_json(&text)?)?;
    Ok((from_json(&text)?, binary))
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split(bytes: &[u8]) -> Result<Chunks<'_>> {
    let size = bytes.len();
    let [_, version, length, ..] = *bytes.as_chunks().0 else {
        return Err(format!("is cut short: it has only {size} bytes"));
    };
    let [version, length] = [version, length].map(u32::from_le_bytes);
    if version != 2 {
        return Err(other_version(&version.to_string()));
    }
    // The crate subtracts the header from this length unchecked.
    if (length as usize) < HEADER_BYTES {
        return Err(format!("is not a readable GLB: its header gives a length of {length} bytes"));
    }
    let whole = bytes.get(..length as usize);
    let whole =
        whole.ok_or_else(|| format!("is cut short: it has {size} of its {length} bytes"))?;
    let glb = Glb::from_slice(whole).map_err(|cause| format!("is not a readable GLB: {cause}"))?;
    Ok((glb.json, glb.bin))
}

/// Three bytes of JSON can take hundreds in memory, so they are counted before they are parsed.
fn check_bulk(text: &[u8]) -> Result<()> {
    for (mark, most, noun) in [(b'{', GLTF_OBJECTS, "objects"), (b',', GLTF_VALUES, "values")] {
        if text.iter().filter(|&&byte| byte == mark).count() > most {
            return Err(format!("is past the limit of {most} JSON {noun}"));
        }
    }
    Ok(())
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        if error.is_eof() {
            return format!("is cut short: its JSON ends{place}");
        }
        // The cause may quote a text of any length.
        let cause = error.to_string();
        format!("is not readable glTF: {}{place}", clipped(cause.trim_end_matches(&place)))
    })
}

fn check_preamble(preamble: &Preamble) -> Result<()> {
    if preamble.asset.version.split('.').next() != Some("2") {
        return Err(other_version(&preamble.asset.version));
    }
    preamble.extensions_required.iter().try_for_each(|name| {
        let topic = name.split_once('_').map_or("", |(_vendor, topic)| topic);
        let is_unseen = UNSEEN_TOPICS.split_whitespace().any(|it| topic.starts_with(it));
        let compression = match topic {
            _ if is_unseen || READ_EXTENSIONS.contains(&name.as_str()) => return Ok(()),
            "draco_mesh_compression" => "Draco",
            "meshopt_compression" => "meshopt",
            _ => return Err(format!("needs the extension `{}`, which is not read", clipped(name))),
        };
        Err(format!("has {compression} compression, which is not read: export it uncompressed"))
    })
}

fn other_version(version: &str) -> String {
    format!("is glTF {}, and only glTF 2 is read", clipped(version))
}
