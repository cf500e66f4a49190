//! Time, sliders and the scene's file.

use std::fs;

use crate::desktop::{Desktop, vector};

/// The red ball is nearer than the green one, which is drawn later and is larger.
const BALLS: &str = "[camera]\nposition = [0, 0, 20]\nfocus = [0, 0, 0]\n[world]\nduration = 1000
    [[obstacle]]\nshape = 'sphere'\ncenter = [0, 0, 5]\nradius = 1\nlook = { color = '#ff0000' }
    [[obstacle]]\nshape = 'sphere'\ncenter = [0, 0, -5]\nradius = 6\nlook = { color = '#00ff00' }\n";

/// Which of red, green and blue is the strongest.
fn hue(desktop: &Desktop, x: usize, y: usize) -> usize {
    desktop.settle();
    let pixel = desktop.pixel(x, y);
    (0..3).max_by_key(|&part| pixel[part]).unwrap()
}

#[test]
fn a_save_reloads_and_a_bad_one_keeps_the_last_good_scene() {
    let desktop = Desktop::with_text(BALLS);
    assert_eq!([hue(&desktop, 640, 360), hue(&desktop, 640 + 130, 360)], [0, 1]);
    let sky = desktop.pixel(16, 50);

    fs::write(desktop.file("scene.toml"), BALLS.replace("#ff0000", "#0000ff")).unwrap();
    desktop.next("load");
    assert_eq!(hue(&desktop, 640, 360), 2);

    fs::write(desktop.file("scene.toml"), BALLS.replace("radius = 6", "raduis = 6")).unwrap();
    desktop.wait_for("problem", |it| {
        it["message"].as_str().unwrap().contains("did you mean `radius`?")
    });
    assert_eq!([hue(&desktop, 640, 360), hue(&desktop, 16, 50)], [2, 0], "the error is on red");

    fs::write(desktop.file("scene.toml"), BALLS).unwrap();
    desktop.next("load");
    assert_eq!((hue(&desktop, 640, 360), desktop.pixel(16, 50)), (0, sky));
}

#[test]
fn keys_pause_and_step_and_the_timeline_goes_back() {
    let desktop = Desktop::with_text("world.duration = 1000");
    desktop.act("key p");
    let tick = |status: &serde_json::Value| (status["time"].as_f64().unwrap() * 60.0).round();
    let paused = tick(&desktop.wait_for("status", |it| it["paused"] == true));
    desktop.act("key period period period comma");
    assert_eq!(tick(&desktop.settle()), paused + 2.0);
    desktop.press(1000, 705);
    let late = tick(&desktop.wait_for("status", |it| tick(it) > 40_000.0));
    desktop.act("mousemove 400 705");
    desktop.wait_for("status", |it| tick(it) < late / 2.0 && it["paused"] == true);
}

#[test]
fn g_outlines_the_colliders_even_after_tab() {
    let desktop = Desktop::with_text(
        "[world]\ndimensions = 2\nduration = 1000\n[camera]\nfocus = [0, 0]\nsize = [256, 132]
        [[obstacle]]\nshape = 'box'\ncenter = [0, 0]\nsize = [40, 40]\nlook = { model = 'hidden' }",
    );
    // A metre is 5 pixels, so the box's right edge is at 740.
    let is_outlined = || {
        desktop.settle();
        (738..742).map(|x| desktop.pixel(x, 347)).any(|[red, green, _]| green > 100 && red < 50)
    };
    assert!(!is_outlined());
    desktop.act("key Tab");
    desktop.settle();
    desktop.act("key g");
    assert!(is_outlined());
}

#[test]
fn ctrl_s_saves_a_number_that_is_being_typed() {
    let text = "world.duration = 1000\n[kind.stone]\nmass = 2\n";
    let desktop = Desktop::with_text(text);
    desktop.act("key t");
    desktop.click(1105, 98);
    desktop.settle();
    desktop.act("key ctrl+a 0 period 5 ctrl+s");
    desktop.next("load");
    assert_eq!(fs::read_to_string(desktop.file("scene.toml")).unwrap(), text.replace('2', "0.5"));
}

#[test]
fn a_slider_moves_the_arc_and_is_saved_with_the_comments() {
    let text = "[world]\ngravity = [0, -10]\nduration = 1000\n[kind.stone]\ngravity_scale = 1 # as on Earth
[[obstacle]]\nshape = 'plane'\npoint = [0, 0]\nnormal = [0, 1]
[[shot]]\nkind = 'stone'\nat = 900\nposition = [0, 0]\nvelocity = [10, 20]\n";
    let desktop = Desktop::with_text(text);
    desktop.act("key t");
    let range = |status: &serde_json::Value| vector(&status["arc_end"]).x;
    desktop.wait_for("status", |it| (range(it) - 40.0).abs() < 0.01);
    desktop.press(1060, 98);
    let tuned = range(&desktop.wait_for("status", |it| range(it) < 30.0));
    desktop.act("mouseup 1 key ctrl+s");
    desktop.next("load");
    let saved = fs::read_to_string(desktop.file("scene.toml")).unwrap();
    let scale = saved.split_once("scale = ").unwrap().1.split(' ').next().unwrap();
    assert_eq!(saved, text.replace("= 1 #", &format!("= {scale} #")));
    // The range is 2 × 10 × 20 / g.
    assert!((tuned - 40.0 / scale.parse::<f64>().unwrap()).abs() < 0.01);
}
