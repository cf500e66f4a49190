//! Frames, read back at pixels that geometry picks.

use quarrel_draw::{Camera, DrawList, Film, Frame, Image, Painter, Primitive};
use quarrel_scene::{BuiltIn, Run, Scene};

/// One unit is one pixel of a picture of 100 by 100, with y down.
pub(crate) const FLAT: &str = "[camera]\nfocus = [50, 50]\nsize = [100, 100]\n\
    [world]\ndimensions = 2\ngravity = [0, 0]\nup = [0, -1]\nduration = 2\n";
/// At z = 0, one unit is five pixels.
const DEEP: &str = "[camera]\nposition = [0, 0, 10]\nfocus = [0, 0, 0]\nfov_deg = 90\n\
    backdrop = 'grid'\n";
/// It crosses `FLAT` along row 30, from column 10, at 40 pixels a second.
pub(crate) const RED_SHOT: &str = "[kind.k]\nradius = 3\n\
    look = { model = 'ball', color = '#ff0000', trail = 0 }\n\
    [[shot]]\nkind = 'k'\nposition = [10, 30]\nvelocity = [40, 0]\n";

pub(crate) fn run(text: &str) -> Run {
    Run::new(Scene::parse("test.toml", text).unwrap_or_else(|problem| panic!("{problem}")))
}

fn picture(text: &str, at: f64) -> Image {
    Film::new(run(text), [100, 100]).unwrap().picture(at, |_| {}).unwrap()
}

pub(crate) fn list_of(run: &Run) -> DrawList {
    let mut list = DrawList::default();
    Painter::new(run).draw(&Frame::new(run, &Camera::of(run), [100, 100]), &mut list);
    list
}

/// The pixels in which one of red, green and blue is far the strongest.
pub(crate) fn pixels_of(pixels: &[[u8; 4]], part: usize) -> Vec<[usize; 2]> {
    let is_pure = |it: &[u8; 4]| (0..3).all(|other| other == part || it[other] < it[part] / 3);
    let found = pixels.iter().enumerate().filter(|(_, it)| it[part] > 60 && is_pure(it));
    found.map(|(index, _)| [index % 100, index / 100]).collect()
}

pub(crate) fn middle(pixels: &[[usize; 2]]) -> [f64; 2] {
    let mean =
        |axis| pixels.iter().map(|it| it[axis] as f64 + 0.5).sum::<f64>() / pixels.len() as f64;
    [0, 1].map(|axis: usize| mean(axis).round())
}

#[test]
fn a_shot_is_where_it_has_flown_to_even_within_a_tick() {
    let image = picture(&format!("{FLAT}tick_rate = 2\n{RED_SHOT}"), 1.25);
    let red = pixels_of(image.pixels(), 0);
    assert_eq!(middle(&red), [60.0, 30.0]);
    assert!(red.len().abs_diff(28) <= 6, "a disc of radius 3 is not {} pixels", red.len());
}

#[test]
fn a_trail_reaches_back_by_its_seconds() {
    let image = picture(&format!("{FLAT}{}", RED_SHOT.replace("trail = 0", "trail = 1")), 2.0);
    let is_reddened = |x: usize| image.pixels()[3000 + x][0] > image.pixels()[3400 + x][0] + 10;
    assert!((60..85).all(is_reddened) && !(0..48).any(is_reddened));
}

#[test]
fn a_trail_does_not_bridge_a_leap() {
    let scene = format!("{FLAT}{}", RED_SHOT.replace("trail = 0", "trail = 1"));
    let [mut here, mut there] =
        [scene.clone(), scene.replace("[10, 30]", "[10, 80]")].map(|it| run(&it));
    let mut painter = Painter::new(&here);
    for tick in 0..30 {
        here.step();
        there.step();
        painter.follow(if tick < 25 { &here } else { &there });
    }
    let mut list = DrawList::default();
    painter.draw(&Frame::new(&there, &Camera::of(&there), [100, 100]), &mut list);
    assert!(list.rasterize(2).pixels()[..7000].iter().all(|it| it[0] < 40));
}

#[test]
fn the_nearer_box_hides_the_farther_in_either_order() {
    let block = |z: f64, size: f64, color: &str| {
        format!(
            "[[obstacle]]\nshape = 'box'\ncenter = [0, 0, {z}]\nsize = [{size}, {size}, 2]\n\
             look = {{ color = '{color}' }}\n"
        )
    };
    // Their faces are 5 and 10 from the eye, and so 20 and 40 pixels wide.
    let (near, far) = (block(4.0, 2.0, "#ff0000"), block(-1.0, 8.0, "#00ff00"));
    for text in [format!("{DEEP}{near}{far}"), format!("{DEEP}{far}{near}")] {
        let image = list_of(&run(&text)).rasterize(1);
        assert_eq!([0, 1].map(|part| pixels_of(image.pixels(), part).len()), [400, 1200]);
    }
}

#[test]
fn a_floor_that_runs_behind_the_eye_fills_the_picture_below_the_horizon() {
    let floor = "[[obstacle]]\nshape = 'plane'\npoint = [0, -2, 0]\nnormal = [0, 1, 0]\n\
                 look = { color = '#00ff00' }";
    let green = pixels_of(picture(&format!("{DEEP}{floor}"), 0.0).pixels(), 1);
    assert!(green.iter().all(|it| it[1] >= 50));
    assert_eq!(green.iter().filter(|it| it[1] >= 60).count(), 4000);
}

#[test]
fn a_pixel_that_an_edge_halves_is_the_mean_of_both_sides() {
    let tile = "[[obstacle]]\nshape = 'tiles'\ntile_size = 200\ntiles = '#'\n\
                position = [53.5, -50]\nlook = { color = '#ff0000' }";
    let image = list_of(&run(&format!("{FLAT}{tile}"))).rasterize(2);
    let [outside, edge, inside] = [52, 53, 54].map(|x| u32::from(image.pixels()[4500 + x][0]));
    assert!(inside > outside + 100 && (2 * edge).abs_diff(outside + inside) <= 1);
}

#[test]
fn solid_tiles_are_drawn_and_empty_ones_are_not() {
    let tiles = "[[obstacle]]\nshape = 'tiles'\ntile_size = 20\ntiles = \"\"\"\n...\n.##\n\"\"\"\n\
                 look = { color = '#00ff00' }";
    let green = pixels_of(picture(&format!("{FLAT}{tiles}"), 0.0).pixels(), 1);
    assert_eq!((green.len(), middle(&green)), (800, [40.0, 30.0]));
}

#[test]
fn every_shot_of_a_crowd_is_a_point() {
    let mut run = run(&format!(
        "{FLAT}[kind.k]\nlook = {{ color = '#00ff00' }}\n\
         [[emitter]]\nkind = 'k'\nposition = [50, 50]\ncount = 100_000\nspeed = 1800"
    ));
    run.step();
    let list = list_of(&run);
    let points = list.batches.iter().filter(|it| it.primitive != Primitive::Triangles);
    assert_eq!(points.map(|it| it.range.len()).sum::<usize>(), 100_000);
    let ring = pixels_of(list.rasterize(1).pixels(), 1);
    let is_on_ring =
        |it: &[usize; 2]| ((it[0] as f64 - 49.5).hypot(it[1] as f64 - 49.5) - 30.0).abs() < 1.0;
    assert!(ring.len() > 188 && ring.iter().all(is_on_ring));
}

#[test]
fn a_burst_puts_fire_where_the_shot_ended() {
    let shot = RED_SHOT
        .replace("radius = 3", "lifetime = 1\neffects.expire = { preset = 'burst', scale = 0.2 }");
    let image = picture(&format!("{FLAT}{shot}"), 1.3);
    let [red, _, blue, _] = image.pixels()[30 * 100 + 50];
    assert!(red > 180 && blue < 140, "{red}, {blue}");
    assert!(image.pixels()[95 * 100 + 5][0] < 60);
}

#[test]
fn terrain_is_baked_once_and_shared_by_clones() {
    let mut run = run("[[obstacle]]\nshape = 'heightfield'\nsize = 99\nhills = { height = 9 }");
    let (camera, painter) = (Camera::of(&run), Painter::new(&run));
    let mut later = painter.clone();
    run.step();
    later.follow(&run);
    let ids = [painter, later, Painter::new(&run)].map(|painter| {
        let mut list = DrawList::default();
        painter.draw(&Frame::new(&run, &camera, [16, 9]), &mut list);
        list.batches.iter().find_map(|batch| Some(batch.mesh.as_ref()?.id())).unwrap()
    });
    assert!(ids[0] == ids[1] && ids[1] != ids[2]);
}

#[test]
fn the_scoreboard_tells_the_score_and_the_speed() {
    let mut run = Run::new(Scene::open("soccer").unwrap());
    run.kick([30.0, 40.0].into()).unwrap();
    let texts: Vec<_> = list_of(&run).labels.into_iter().map(|label| label.text).collect();
    assert_eq!(texts, ["red", "blue", "0 – 0", "ball 50 px/s"]);
}

#[test]
fn every_shape_and_model_shows_at_any_scale_with_finite_vertices() {
    let models = "dot ball shell arrow missile rocket craft ship station reticle".split(' ');
    let modelled = models
        .map(|it| format!("shape = 'sphere'\ncenter = [0, 0]\nradius = S\nlook.model = '{it}'"));
    let shapes = [
        "shape = 'sphere'\ncenter = [S, S]\nradius = 0",
        "shape = 'capsule'\nends = [[0, 0], [0, S]]\nradius = S\nsensor = true",
        "shape = 'box'\ncenter = [0, 0]\nsize = [S, S, S]\nrotation_deg = 30",
        "shape = 'plane'\npoint = [0, 0]\nnormal = [0, 1]",
        "shape = 'heightfield'\nsize = S\nheights = [[0, S, 0]]",
    ];
    for (index, shape) in modelled.chain(shapes.map(String::from)).enumerate() {
        for (dimensions, scale) in
            [(2, ["0.01", "1e8"][index % 2]), (3, ["1e8", "0.01"][index % 2])]
        {
            let scene = |more: &str| {
                let world = format!("[world]\nduration = 0\ndimensions = {dimensions}\n");
                list_of(&run(&format!("{world}{more}")))
            };
            let list = scene(&format!("[[obstacle]]\n{}", shape.replace('S', scale)));
            assert!(list.stream.vertices.iter().flat_map(|it| it.position).all(f32::is_finite));
            let look =
                shape.lines().filter(|it| !it.starts_with("look")).collect::<Vec<_>>().join("\n");
            let hidden = scene(&format!(
                "[[obstacle]]\nlook.model = 'hidden'\n{}",
                look.replace('S', scale)
            ));
            assert!(list.rasterize(1) != hidden.rasterize(1), "{shape} in {dimensions}D");
        }
    }
}

#[test]
fn the_showcase_scenes_move_and_stay_light() {
    for name in ["homing", "arrive", "soccer", "salvo", "cannon"] {
        let mut film = Film::new(run(BuiltIn::find(name).unwrap().text()), [96, 54]).unwrap();
        let [early, late] = [0.5, 2.5].map(|at| film.picture(at, |_| {}).unwrap());
        assert!(early != late, "{name}");
        let indices: usize = list_of(film.run()).batches.iter().map(|it| it.range.len()).sum();
        assert!(indices / 3 < 45_000, "{name} has {} triangles", indices / 3);
    }
}
