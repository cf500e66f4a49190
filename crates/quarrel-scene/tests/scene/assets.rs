//! Scene, OBJ and PNG files as tools save them.

use std::fs;

use png::{BitDepth, ColorType};
use quarrel::Shape;
use quarrel::glam::Vec3;
use quarrel_scene::{Level, Problem, Run, Scene, limits};
use tempfile::TempDir;

pub(crate) const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nf 1 2 3 4\n";

pub(crate) fn load(scene: &[u8], files: &[(&str, &[u8])]) -> Result<Scene, Problem> {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files.iter().chain([&("scene.toml", scene)]) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    Scene::load(folder.path().join("scene.toml"))
}

pub(crate) fn png_file(colour: ColorType, depth: BitDepth, size: [u32; 2], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    if !data.is_empty() {
        writer.write_image_data(data).unwrap();
    }
    drop(writer);
    bytes
}

fn shape(scene: &str, file: &[u8]) -> Result<Shape, Problem> {
    let run = Run::new(load(scene.as_bytes(), &[("asset", file)])?);
    Ok(run.world().colliders().next().unwrap().shape.clone())
}

fn mesh_area(obj: &[u8]) -> Result<f32, Problem> {
    let scene = r"obstacle = [{ shape = 'mesh', file = '.\asset' }]";
    let Shape::Mesh(mesh) = shape(scene, obj)? else { panic!("not a mesh") };
    let corners =
        mesh.triangles().iter().map(|it| it.map(|at| Vec3::from(mesh.vertices()[at as usize])));
    Ok(corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum())
}

fn heights(png: &[u8]) -> Result<Vec<f32>, Problem> {
    let scene = "obstacle = [{ shape = 'heightfield', size = 9, image = 'asset', height = 65535 }]";
    let Shape::Heightfield(ground) = shape(scene, png)? else { panic!("not a heightfield") };
    Ok(ground.heights().to_vec())
}

#[test]
fn a_scene_reads_the_same_in_any_encoding_and_with_any_line_ends() {
    for text in ["[kind.'é']\nmass = 2\n", "\u{feff}[kind.'é']\r\nmass = 2", "[kind.'é']\rmass = 2"]
    {
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(load(&bytes, &[]).unwrap().kinds().next().unwrap().1, "é");
        }
    }
    let unmarked: Vec<u8> = "[kind.k]".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&unmarked, &[]).unwrap_err().help(), Some("save it as UTF-8"));
    let latin = load(b"\n[kind.'\xe9']", &[]).unwrap_err();
    assert_eq!((latin.line(), latin.help()), (Some(2), Some("save it as UTF-8")));
}

#[test]
fn files_past_their_limits_are_refused_unread() {
    let folder = TempDir::new().unwrap();
    let [scene, huge] = ["scene.toml", "huge"].map(|name| folder.path().join(name));
    fs::File::create(&huge).unwrap().set_len(limits::ASSET_BYTES + 1).unwrap();
    fs::write(&scene, "obstacle = [{ shape = 'mesh', file = 'huge' }]").unwrap();
    assert!(Scene::load(huge).unwrap_err().message().contains("64 MiB"));
    assert!(Scene::load(scene).unwrap_err().message().contains("256 MiB"));
}

#[test]
fn exporters_all_give_the_same_square() {
    for obj in [
        SQUARE.as_bytes(),
        b"# caf\xe9\r\nmtllib C:\\a\\\r\nv 0 0 0 1 1 1\r\nv\t2 0 0\r\nv 2e0 0 +2\r\nv 0 0 2.\r\nf 1/1/1 2//1 3/2 4 # top",
        b"v 0 0 0\nv 2 0 0\nv 2 0 2\nf -3 -2 -1\nv 0 0 2\nf -4 \\\n -2 -1",
        b"f 1 2 3 4\nv 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2",
    ] {
        assert_eq!(mesh_area(obj).unwrap(), 4.0);
    }
}

#[test]
fn any_statement_of_an_obj_may_be_wrapped_and_a_name_may_end_in_a_backslash() {
    for start in [
        "g left \\\n right\n",
        "g left\\\nmiddle\\\nright\n",
        "vn 0 \\\n 1 \\\r\n 0\n",
        "vt\\\n0 1\n",
        "usemtl \\\n oak\n",
        "g C:\\walls\\\n",
        "g walls \\\n",
        "usemtl C:\\oak\\\n\n",
    ] {
        assert_eq!(mesh_area(format!("{start}{SQUARE}").as_bytes()).unwrap(), 4.0, "{start}");
        assert_eq!(mesh_area(format!("{SQUARE}{start}").as_bytes()).unwrap(), 4.0, "{start}");
    }
}

#[test]
fn each_triangle_of_an_obj_has_the_material_that_was_named_before_its_face() {
    let faces = "usemtl unused\nusemtl old oak\nf 1 2 3 4\nusemtl tin\nf 1 2 3\n\
        usemtl old oak\nf 1 2 3";
    let level = Level::from_bytes(format!("{SQUARE}{faces}").as_bytes()).unwrap();
    assert_eq!(level.materials(), ["", "old oak", "tin"]);
    assert_eq!(level.pieces()[0].mesh().materials(), [0, 0, 1, 1, 2, 1]);

    let bare = Level::from_bytes(SQUARE.as_bytes()).unwrap();
    assert!(bare.materials().is_empty() && bare.pieces()[0].mesh().materials().is_empty());
}

#[test]
fn an_obj_has_the_same_lines_in_any_encoding_and_with_any_line_ends() {
    // In UTF-16, U+0A23 has the bytes of a line feed and of `#`.
    let square = format!("\u{feff}o \u{a23} v\n\n{}", SQUARE.replace('\n', " # note\n"));
    for end in ["\n", "\r\n", "\r"] {
        let encoded = |text: &str| {
            let text = text.replace('\n', end);
            let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
            [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        };
        for (good, bad) in encoded(&square).iter().zip(encoded(&format!("{square}f 1 2"))) {
            assert_eq!(mesh_area(good).unwrap(), 4.0);
            assert!(mesh_area(&bad).unwrap_err().message().contains("line 8"));
        }
    }
}

#[test]
fn a_concave_face_keeps_its_notch_whichever_corner_comes_first() {
    // A 3 × 2 rectangle without a 1 × 1 notch.
    let outline = [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]];
    for first in 0..8 {
        let corners = outline.iter().cycle().skip(first).take(8);
        let vertices: String = corners.map(|[x, z]| format!("v {x} 0 {z}\n")).collect();
        for face in ["f 1 2 3 4 5 6 7 8", "f 8 7 6 5 4 3 2 1"] {
            assert_eq!(mesh_area(format!("{vertices}{face}").as_bytes()).unwrap(), 5.0);
        }
    }
}

#[test]
fn a_broken_obj_is_refused_with_its_line() {
    for (line, wanted) in [
        ("f 1 2 9", "no vertex 9"),
        ("f 0 1 2", "count from 1"),
        ("f 1 2 -5", "`-5`"),
        ("f 1 2", "3 corners"),
        ("v 1,5 0 0", "decimal points"),
        ("v nan 0 0", "`nan`"),
        ("v 1 2", "3 numbers"),
        ("solid cube", "not OBJ"),
    ] {
        let problem = mesh_area(format!("{SQUARE}{line}").as_bytes()).unwrap_err();
        assert!(
            problem.message().contains("line 6") && problem.message().contains(wanted),
            "{problem}"
        );
    }
}

#[test]
fn grey_is_height_at_every_depth() {
    use {BitDepth::*, ColorType::*};
    // A third of white is 0x55, or 0x5555.
    for (colour, depth, data) in [
        (Grayscale, Two, &[0b0001_0000, 0b1011_0000][..]),
        (Grayscale, Eight, &[0, 0x55, 0xaa, 0xff]),
        (GrayscaleAlpha, Eight, &[0, 1, 0x55, 2, 0xaa, 3, 0xff, 4]),
        (Rgb, Eight, &[0, 0, 0, 0x55, 0x55, 0x55, 0xaa, 0xaa, 0xaa, 0xff, 0xff, 0xff]),
    ] {
        let wanted = [0.0, 21845.0, 43690.0, 65535.0];
        assert_eq!(heights(&png_file(colour, depth, [2, 2], data)).unwrap(), wanted);
    }
    let fine = png_file(Grayscale, Sixteen, [2, 2], &[0, 1, 1, 0, 1, 2, 0xff, 0xfe]);
    assert_eq!(heights(&fine).unwrap(), [1.0, 256.0, 258.0, 65534.0]);
}

#[test]
fn a_png_that_gives_no_heights_is_refused() {
    let grey = |size, data| png_file(ColorType::Grayscale, BitDepth::Eight, size, data);
    for (png, wanted) in [
        (grey([1_000_000, 1_000_000], &[]), "1000000 × 1000000 pixels"),
        (grey([2, 2], &[1, 2, 3, 4])[..45].to_vec(), "not a readable PNG"),
        (png_file(ColorType::Rgb, BitDepth::Eight, [2, 1], &[9, 0, 0, 0, 0, 0]), "colours"),
    ] {
        let problem = heights(&png).unwrap_err();
        assert!(problem.message().contains(wanted), "{problem}");
    }
}

#[test]
fn a_palette_is_read_only_if_it_has_whole_colours() {
    for bytes in (1..12).chain(765..775) {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 2);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(vec![0xff; bytes]);
        encoder.write_header().unwrap().write_image_data(&[0; 4]).unwrap();
        let wanted = (bytes % 3 == 0 && bytes <= 768).then(|| vec![65535.0; 4]);
        match heights(&file) {
            Ok(heights) => assert_eq!(Some(heights), wanted, "{bytes} bytes"),
            Err(problem) => {
                assert_eq!(wanted, None, "{problem}");
                assert!(problem.to_string().contains("is not a readable PNG"), "{problem}");
            }
        }
    }
}
