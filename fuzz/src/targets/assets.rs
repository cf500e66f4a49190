//! The files that a scene names, each with balls thrown at it.

use std::fs;

use png::{BitDepth, ColorType, Encoder};
use quarrel_scene::Scene;

use super::{Target, texts};
use crate::sound;

const BALLS: &str = r#"
[world]
tick_rate = 10
[kind.ball]
radius = 0.1
bounce = { restitution = 0.5, friction = 0.3 }
[[shot]]
kind = "ball"
position = [0.3, 2, 0.3]
velocity = [1, -9, 0]
[[shot]]
kind = "ball"
position = [0, 0, 0]
velocity = [3, 0, 3]
[[obstacle]]
"#;

pub const MESH: &str = "shape = 'mesh'\nfile = 'asset'";
const GROUND: &str = "shape = 'heightfield'\nsize = 8\nheight = 1\n";

pub const OBJ: Target = Target {
    name: "obj",
    is_text: true,
    seeds: || {
        texts(&[
            "# floor\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nvn 0 1 0\nf 1//1 2//1 3//1 4//1\n",
            "o L\r\nv 0 0 0\r\nv 2 0 0\r\nv 2 0 1\r\nv 1 0 1\r\nv 1 0 2\r\nv 0 0 2\r\nf 3 4 5 \\\r\n6 1 2",
            "usemtl oak\ng a \\\nb\nmtllib C:\\a\\\nv 0 1 0 1\nv 1e0 0 0\nv 0 0 -1.5\nvt 0 0\ns off\nf -1/1 -2/1 -3/1\n",
        ])
    },
    feed: |input| play("asset", input, MESH),
};

/// Built with `--cfg fuzzing`, the decoder ignores a PNG's checksums.
pub const PNG: Target = Target {
    name: "png",
    is_text: false,
    seeds: || {
        let colors = [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb];
        let deep =
            colors.into_iter().flat_map(|it| [(it, BitDepth::Eight), (it, BitDepth::Sixteen)]);
        let packed = [(ColorType::Grayscale, BitDepth::Two), (ColorType::Indexed, BitDepth::Four)];
        deep.chain(packed).map(|(color, depth)| image(color, depth)).collect()
    },
    feed: |input| play("asset", input, &format!("{GROUND}image = 'asset'")),
};

/// The first three bytes choose the scene's keys, and the rest are the file.
pub const RAW: Target = Target {
    name: "raw",
    is_text: false,
    seeds: || {
        let seeds = [([0, 0, 0], 9), ([3, 0, 0], 16), ([4, 3, 2], 6), ([7, 5, 1], 5)];
        let seed =
            |(keys, samples): ([u8; 3], u8)| keys.into_iter().chain(0..2 * samples).collect();
        seeds.map(seed).into()
    },
    feed: |input| {
        let [choice, columns, rows, file @ ..] = input else { return false };
        let samples = format!("samples = [{columns}, {rows}]\n");
        let keys = ["byte_order = 'big'\n", "diagonal = 'across'\n", &samples];
        let keys: String =
            (0..3).filter(|bit| choice >> bit & 1 == 1).map(|bit| keys[bit]).collect();
        play("asset.r16", file, &format!("{GROUND}{keys}image = 'asset.r16'"))
    },
};

fn image(color: ColorType, depth: BitDepth) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 4, 3);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::NoCompression);
    if color == ColorType::Indexed {
        encoder.set_palette((0..48).map(|index| index / 3 * 16).collect::<Vec<u8>>());
    }
    let row = color.samples() * depth as usize / 2;
    let pixels = [0, 90, 255].map(|grey| vec![grey; row]).concat();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

pub fn play(name: &str, asset: &[u8], obstacle: &str) -> bool {
    // A file that is cut short and written again is flushed to the disk; a new one is not.
    for (name, bytes) in [(name, asset), ("scene.toml", [BALLS, obstacle].concat().as_bytes())] {
        _ = fs::remove_file(name);
        fs::write(name, bytes).unwrap();
    }
    sound::play_scene(Scene::load("scene.toml"))
}
