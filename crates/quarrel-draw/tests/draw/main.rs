//! Plots are read back as a viewer would read them: by their axes.

mod animation;
mod camera;
mod frames;
mod levels;

use quarrel::glam::{DVec2, DVec3, dvec2};
use quarrel_draw::Plot;
use quarrel_scene::{Run, Scene};
use roxmltree::{Document, Node};

fn plot(text: &str) -> Plot {
    Plot::record(&mut Run::new(Scene::parse("test.toml", text).unwrap()), |_| {})
}

/// Meets the top of a box at [30, 20] after 3 s.
fn throw(world: &str, name: &str) -> String {
    format!(
        "[world]\ngravity = [0, -10]\n{world}\n[kind.k]\n[[shot]]\nname = \"{name}\"\nkind = 'k'\n\
         position = [0, 5]\nvelocity = [10, 20]\n\
         [[obstacle]]\nshape = 'box'\ncenter = [30, 10]\nsize = [10, 20, 10]"
    )
}

fn texts<'a>(svg: &'a Document) -> impl Iterator<Item = (&'a str, Node<'a, 'a>)> {
    let nodes = svg.descendants().filter(|node| node.has_tag_name("text"));
    nodes.filter_map(|node| Some((node.text()?, node)))
}

fn has_text(svg: &str, wanted: &str) -> bool {
    texts(&Document::parse(svg).unwrap()).any(|(text, _)| text.contains(wanted))
}

/// Where the numbers of the axes put a point.
fn pixel(svg: &str, point: [&str; 2]) -> DVec2 {
    let svg = Document::parse(svg).unwrap();
    let place = |axis: usize| {
        let anchor = Some(["middle", "end"][axis]);
        let found =
            texts(&svg).find(|it| it.0 == point[axis] && it.1.attribute("text-anchor") == anchor);
        let transform = found.unwrap().1.attribute("transform").unwrap();
        transform.split(['(', ' ', ')']).nth(1 + axis).unwrap().parse::<f64>().unwrap()
    };
    // A number's baseline is a little below its mark.
    dvec2(place(0), place(1) - 4.0)
}

fn color_at(png: &[u8], at: DVec2) -> [u8; 3] {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let row = reader.next_frame(&mut bytes).unwrap().line_size;
    *bytes[at.y as usize * row + at.x as usize * 4..].first_chunk().unwrap()
}

#[test]
fn the_path_the_hit_and_the_box_are_where_the_axes_say() {
    for (world, is_y_down) in [("", false), ("dimensions = 2\nup = [0, -1]", true)] {
        let plot = plot(&throw(world, "a"));
        let (svg, png) = (plot.to_svg(), plot.to_png());
        let [on_path, hit, in_box, in_air] =
            [["10", "20"], ["30", "20"], ["30", "10"], ["20", "10"]].map(|at| pixel(&svg, at));
        assert_eq!(hit.y > in_box.y, is_y_down);
        let [red, green, _] = color_at(&png, on_path);
        assert!(red > 200 && green < 150, "the path is red");
        assert!(color_at(&png, hit).iter().all(|&part| part < 100), "the hit is black");
        assert!(color_at(&png, in_box + 5.0).iter().all(|part| (150..230).contains(part)));
        assert_eq!(color_at(&png, in_air + 5.0), [255; 3]);
        assert!(has_text(&svg, "hit: 1") && has_text(&svg, "x (m)") && !has_text(&svg, "z (m)"));
    }
}

#[test]
fn a_moving_target_is_drawn_where_it_was_struck() {
    // Half way through a tick of 1 s, the shot is at x = 20 and the target's centre is at [25, 0].
    let plot = plot(
        "[world]\ntick_rate = 1\ngravity = [0, 0]\n[kind.k]\n[[shot]]\nkind = 'k'\n\
         position = [0, 0]\nvelocity = [40, 0]\n\
         [[target]]\nposition = [25, -10]\nvelocity = [0, 20]\nradius = 5",
    );
    let [red, _, blue] = color_at(&plot.to_png(), pixel(&plot.to_svg(), ["25", "0"]) + 9.0);
    assert!(red > 240 && blue < 150, "the target is yellow");
}

#[test]
fn shots_that_leave_their_plane_get_a_view_from_above() {
    let svg = plot(&throw("unit = 'ft'", "a").replace("[10, 20]", "[10, 20, 1]")).to_svg();
    assert!(has_text(&svg, "From above") && has_text(&svg, "z (ft)"));
}

#[test]
fn names_stay_text_in_any_script() {
    for (name, shown) in [
        ("</text><a>&amp;", "</text><a>&amp;"),
        ("矢 стрела سهم 🏹", "矢 стрела سهم 🏹"),
        (r"a\u0000\uFFFF", "a\\u{0}\u{fffd}"),
    ] {
        let plot = plot(&throw("", name));
        assert!(has_text(&plot.to_svg(), shown), "{name}");
        assert!(plot.to_png().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_crowd_is_sampled() {
    let emitter = "[[emitter]]\nkind = 'k'\nposition = [0, 0]\npattern = 'sphere'\ncount = 200_000";
    let svg = plot(&format!("[world]\nduration = 0.05\n[kind.k]\n{emitter}")).to_svg();
    assert!(has_text(&svg, "paths drawn: 240") && has_text(&svg, "200000, one in 2"));
    assert!(svg.len() < 4 << 20);
}

#[test]
fn empty_far_and_vast_scenes_are_drawn_with_finite_numbers() {
    let shot = "[kind.k]\n[[shot]]\nkind = 'k'\nposition";
    for text in [
        "[world]\nduration = 1e6".into(),
        format!("[world]\ngravity = [0, 0]\n{shot} = [9e8, 0]\nvelocity = [0, 0]"),
        format!("{shot} = [0, 0]\nvelocity = [9e5, 0]"),
        format!(
            "{shot} = [0, 1]\nvelocity = [1, 0]\n[[obstacle]]\nshape = 'sphere'\ncenter = [0, -1e8]\nradius = 1e8"
        ),
    ] {
        let mut plot = plot(&text);
        plot.add_path("unsound", &[DVec3::NAN, DVec3::MAX]);
        let svg = plot.to_svg();
        assert!(has_text(&svg, "x (m)") && !svg.contains("NaN") && !svg.contains("inf"), "{text}");
        assert!(plot.to_png().starts_with(b"\x89PNG"));
    }
}
