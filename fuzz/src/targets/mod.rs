//! One target for each parser.

mod assets;
mod gltf;
mod lines;
mod scene;
mod script;
mod stored;
mod table;

pub struct Target {
    pub name: &'static str,
    pub is_text: bool,
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Whether the input was accepted. Panics on a fault.
    pub feed: fn(&[u8]) -> bool,
}

pub const ALL: &[Target] = &[
    scene::SCENE,
    assets::OBJ,
    gltf::GLTF,
    gltf::GLB,
    assets::PNG,
    assets::RAW,
    table::CSV,
    script::BULLETML,
    lines::STATION,
    lines::COMMAND,
    stored::SNAPSHOT,
    stored::RECORDING,
    stored::INPUTS,
    stored::RUN,
    stored::SHOT,
];

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}
