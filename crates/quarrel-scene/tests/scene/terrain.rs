//! RAW files, large terrain, and the diagonal of its cells.

use png::{BitDepth, ColorType};
use quarrel::{Heightfield, Shape};
use quarrel_scene::{Problem, Run};

use crate::assets::{load, png_file};
use crate::{assert_near, finished, parse};

fn ground(name: &str, keys: &str, file: &[u8]) -> Result<Heightfield, Problem> {
    let text = format!(
        "[[obstacle]]\nshape = 'heightfield'\nsize = 9\nheight = 65535\nimage = '{name}'\n{keys}"
    );
    let run = Run::new(load(text.as_bytes(), &[(name, file)])?);
    let shape = run.world().colliders().next().unwrap().shape.clone();
    let Shape::Heightfield(ground) = shape else { panic!("not a heightfield") };
    Ok(ground)
}

#[test]
fn raw_samples_are_little_endian_unless_the_scene_says_otherwise() {
    let file = [1, 0, 0, 1, 2, 1, 0xfe, 0xff];
    for name in ["a.raw", "a.r16", "A.RAW"] {
        assert_eq!(ground(name, "", &file).unwrap().heights(), [1.0, 256.0, 258.0, 65534.0]);
    }
    let big = ground("a.raw", "byte_order = 'big'", &file).unwrap();
    assert_eq!(big.heights(), [256.0, 1.0, 513.0, 65279.0]);
}

#[test]
fn a_raw_file_is_a_square_or_has_the_samples_that_are_given() {
    for (keys, wanted) in [("", [6, 6]), ("samples = 6", [6, 6]), ("samples = [9, 4]", [9, 4])] {
        assert_eq!(ground("a.raw", keys, &[0; 72]).unwrap().samples(), wanted);
    }
}

#[test]
fn a_raw_file_of_the_wrong_length_is_refused() {
    for (name, keys, bytes, wanted) in [
        ("a.raw", "", 33 * 33, "no square of 16-bit samples"),
        ("a.raw", "", 4 * 33 * 33, "no square of 16-bit samples"),
        ("a.raw", "", 2 * 33 * 33 + 1, "no square of 16-bit samples"),
        ("a.raw", "", 0, "at least 2 samples"),
        ("a.raw", "samples = [3, 4]", 18, "3 × 4 samples of 16 bits take 24"),
        ("a.raw", "samples = 4294967295", 18, "has 18 bytes"),
        ("a.bin", "", 18, "must be named `.raw` or `.r16`"),
        ("a.png", "byte_order = 'big'", 18, "only for an `image` that is a `.raw`"),
    ] {
        let problem = ground(name, keys, &vec![0; bytes]).unwrap_err();
        assert!(problem.message().contains(wanted), "{problem}");
    }
}

#[test]
fn terrain_of_2049_samples_a_side_is_the_same_from_png_and_raw() {
    let sample = |at: u32| (at % 2049 + 3 * (at / 2049)) as u16;
    let bytes: Vec<_> = (0..2049 * 2049).flat_map(|at| sample(at).to_be_bytes()).collect();
    let png = png_file(ColorType::Grayscale, BitDepth::Sixteen, [2049; 2], &bytes);
    for ground in [ground("a.png", "", &png), ground("a.r16", "byte_order = 'big'", &bytes)] {
        // A quarter of the way along x and three quarters along z: 512 + 3 × 1536.
        assert!((ground.unwrap().height_at(-2.25, 2.25).unwrap() - 5120.0).abs() < 1e-6);
    }
}

#[test]
fn the_diagonal_decides_where_a_shot_lands_in_the_middle_of_a_cell() {
    // Only the corner of greatest x and z is raised, and only one diagonal reaches it.
    for (key, height) in
        [("", 2.0), ("diagonal = 'low_to_high'", 2.0), ("diagonal = 'across'", 0.0)]
    {
        let run = finished(parse(&format!(
            "kind.k = {{}}\nshot = [{{ kind = 'k', position = [0, 9, 0], velocity = [0, -9, 0] }}]\n\
             [[obstacle]]\nshape = 'heightfield'\nsize = 8\nheights = [[0, 0], [0, 4]]\n{key}"
        )));
        assert_near(run.events().next().unwrap().event.position(), [0.0, height, 0.0]);
    }
}
