//! Sessions without a screen.

use std::fs;
use std::path::PathBuf;

use quarrel_scene::BuiltIn;

use super::*;
use crate::{Page, Request};

/// The stone lands 2 × 20 × 10 / 10 = 40 m away, after 4 s.
const THROW: &str =
    "[world]\ngravity = [0, -10]\nduration = 5\n[kind.stone]\ngravity_scale = 1 # Earth
[[obstacle]]\nshape = 'plane'\npoint = [0, 0]\nnormal = [0, 1]
[[shot]]\nname = 'throw'\nkind = 'stone'\nposition = [0, 0]\nvelocity = [10, 20]\n";

fn on_file(text: &str) -> (Session, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("throw.toml");
    fs::write(&path, text).unwrap();
    let session =
        Session::new(Scene::load(&path).unwrap(), Source::file(path.clone()), Log::default());
    (session, path, folder)
}

fn settle(session: &mut Session) -> u64 {
    while session.timeline.is_seeking() {
        session.advance(0.0);
    }
    session.now().tick()
}

/// A tick a frame, so that no frame runs out of time.
fn run_for(session: &mut Session, frames: u32) {
    (0..frames).for_each(|_| session.advance(1.0 / 60.0));
}

#[test]
fn time_passes_pauses_steps_and_stops_at_the_end() {
    let (mut session, ..) = on_file(THROW);
    session.source = Source::BuiltIn;
    (0..8).for_each(|_| session.advance(1.0 / 120.0));
    assert_eq!(session.now().tick(), 4);
    for (ticks, then) in [(1, 5), (-2, 3), (-9, 0)] {
        session.step_by(ticks);
        run_for(&mut session, 5);
        assert_eq!(settle(&mut session), then);
    }
    session.toggle_pause();
    run_for(&mut session, 400);
    assert_eq!((session.now().tick(), session.is_paused), (300, true));
    session.toggle_pause();
    assert_eq!((session.now().tick(), session.is_paused), (0, false));
}

#[test]
fn the_arc_follows_a_slider_and_saving_keeps_the_comment() {
    let (mut session, path, _folder) = on_file(THROW);
    session.show_knobs(None);
    for tick in [0, 30] {
        session.scrub(tick);
        for (scale, range) in [(1.0, 40.0), (2.0, 20.0)] {
            session.tune("gravity_scale", scale);
            assert_eq!(settle(&mut session), tick);
            assert!((session.arcs()[0].end().position.x - range).abs() < 1e-2);
        }
    }
    session.tune("mass", -1.0);
    assert!(session.slider_problem.as_ref().unwrap().contains("`kind.stone.mass`"));
    session.tune("mass", 1.0);
    assert_eq!(session.slider_problem, None);
    session.save();
    assert_eq!(fs::read_to_string(&path).unwrap(), THROW.replace("1 # Earth", "2 # Earth"));
    assert_eq!((settle(&mut session), &session.problem), (30, &None));
}

#[test]
fn a_bad_save_keeps_the_last_good_scene_and_is_not_overwritten() {
    let (mut session, path, _folder) = on_file(THROW);
    session.show_knobs(None);
    session.tune("mass", 2.0);
    fs::write(&path, "[kind.stone").unwrap();
    run_for(&mut session, 10);
    assert!(session.problem.is_some() && session.now().run.shot("throw").is_some());
    session.save();
    assert!(session.problem.as_ref().unwrap().starts_with("cannot save to"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "[kind.stone");

    fs::write(&path, THROW.replace("'throw'", "'lob'")).unwrap();
    session.advance(0.0);
    assert!(session.problem.is_none() && session.now().run.shot("lob").is_some());
}

#[test]
fn an_edit_keeps_the_sliders_numbers_except_those_that_it_changes() {
    let (mut session, path, _folder) = on_file(THROW);
    session.show_knobs(None);
    session.tune("gravity_scale", 2.0);
    session.tune("mass", 3.0);
    for (edit, scale) in [("1 # Mars", 2.0), ("4", 4.0)] {
        fs::write(&path, THROW.replace("1 # Earth", edit)).unwrap();
        session.advance(0.0);
        assert_eq!(["gravity_scale", "mass"].map(|it| session.tuned(it)), [scale, 3.0].map(Some));
        assert!((session.arcs()[0].end().position.x - 40.0 / scale).abs() < 1e-2);
    }
}

#[test]
fn a_run_waits_at_the_time_that_its_page_allows() {
    let (page, requests) = std::sync::mpsc::channel();
    let source =
        Source::Page(Page { requests, read: Box::new(String::new), write: Box::new(|_| ()) });
    let mut session = Session::new(Scene::parse("throw", THROW).unwrap(), source, Log::default());
    page.send(Request::Allow(0.5)).unwrap();
    run_for(&mut session, 60);
    session.scrub(90);
    assert_eq!(session.now().tick(), 30);
    page.send(Request::Allow(2.0)).unwrap();
    assert_eq!(settle(&mut session), 90);
}

/// Whether a point is in the picture, on a desk and on an upright phone.
fn is_in_view(session: &mut Session, point: DVec3) -> bool {
    [[1280, 660], [390, 590]].into_iter().all(|size| {
        session.advance(0.0);
        session.draw(&session.arcs(), size, &mut DrawList::default());
        let pixel = session.rig.camera.project(point, size).unwrap_or([-1.0; 2]);
        (0..2).all(|axis| (0.0..size[axis] as f32).contains(&pixel[axis]))
    })
}

#[test]
fn the_ship_stays_in_view() {
    let mut session = Session::new(Scene::open("salvo").unwrap(), Source::BuiltIn, Log::default());
    for seconds in [0, 30, 120] {
        session.scrub(60 * seconds);
        settle(&mut session);
        let ship = session.now().run.subject(Input::Steer(DVec3::ZERO)).unwrap();
        assert!(is_in_view(&mut session, ship), "after {seconds} s");
    }
}

#[test]
fn a_tank_that_drives_on_lands_its_shell_on_the_map_and_in_view() {
    let mut session = Session::new(Scene::open("cannon").unwrap(), Source::BuiltIn, Log::default());
    // By now the scene has raised the barrel for a long shot.
    run_for(&mut session, 60);
    session.play(Input::Drive { throttle: 1.0, turn: 0.0 });
    for second in 0..20 {
        run_for(&mut session, 60);
        let end = session.arcs()[0].end().position;
        assert!(
            end.abs().max_element() < 200.0 && is_in_view(&mut session, end),
            "{second}: {end}"
        );
    }
}

#[test]
fn the_picker_leads_to_a_built_in_scene_and_back_to_the_file() {
    let (mut session, path, _folder) = on_file(THROW);
    session.pick(BuiltIn::find("cannon"));
    assert_eq!((session.scene.name(), session.end()), ("cannon", None));
    session.pick(None);
    fs::write(&path, THROW.replace("duration = 5", "duration = 10")).unwrap();
    session.advance(0.0);
    assert_eq!(session.end(), Some(600));
}

#[test]
fn idle_keys_leave_a_replay_alone() {
    let (mut session, ..) = on_file("[kind.shell]\n[tank]\nposition = [0, 0, 0]\nkind = 'shell'");
    session.source = Source::BuiltIn;
    let drive = |session: &mut Session, throttle, frames| {
        for _ in 0..frames {
            session.hold(Input::Drive { throttle, turn: 0.0 }, throttle == 0.0);
            run_for(session, 1);
        }
        session.now().run.tank().unwrap().position
    };
    let parked = [1.0, 0.0].map(|throttle| drive(&mut session, throttle, 60))[1];
    assert!(parked.x > 9.0);
    session.scrub(10);
    settle(&mut session);
    session.toggle_pause();
    assert_eq!(drive(&mut session, 0.0, 200), parked);
}
