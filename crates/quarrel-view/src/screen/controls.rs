//! What keys and the mouse do.

use eframe::egui::{Event, InputState, Key, PointerButton, Response, Vec2};
use quarrel::glam::DVec3;
use quarrel_scene::Input;

use crate::session::Session;

/// Radians that a point of dragging turns the camera.
const ORBIT_RATE: f32 = 0.005;
/// Points of scrolling that zoom by a factor of e.
const ZOOM_SCROLL: f32 = 400.0;

/// An input that takes a point.
type Aimed = fn(DVec3) -> Input;

/// A sort of input, what gives it, and what it does.
const HELP: [(Input, &str, &str); 9] = [
    (Input::Move(DVec3::ZERO), "Mouse", "move the target"),
    (Input::Place(DVec3::ZERO), "Click", "set the goal"),
    (Input::Kick(DVec3::ZERO), "Click", "kick the ball that way"),
    (Input::Steer(DVec3::ZERO), "Arrows", "steer"),
    (Input::Launch, "Space", "launch"),
    (Input::Detonate, "X", "detonate"),
    (Input::Drive { throttle: 0.0, turn: 0.0 }, "W A S D", "drive"),
    (Input::Turret { turn: 0.0, raise: 0.0 }, "Arrows", "turret and barrel"),
    (Input::Fire, "Space", "fire"),
];

/// The controls of this scene, a line each.
pub(super) fn help(session: &Session) -> Vec<(&'static str, &'static str)> {
    let offered = HELP.iter().filter(|help| session.now().run.accepts(help.0));
    let drag = if session.rig.camera.is_flat() { "pan" } else { "orbit" };
    offered.map(|help| (help.1, help.2)).chain([("Drag", drag), ("Wheel", "zoom")]).collect()
}

/// Whether the user has clicked or pressed a key. A key may be up again by the end of a frame.
pub(super) fn has_acted(input: &InputState) -> bool {
    input.pointer.any_click()
        || input.events.iter().any(|event| matches!(event, Event::Key { pressed: true, .. }))
}

/// Whether the key went down in this frame, and not by repeating.
pub(super) fn was_struck(input: &InputState, key: Key) -> bool {
    was_struck_with(input, key, false)
}

/// It asks the key's own event, as Ctrl may be up again by the end of a slow frame.
fn was_struck_with(input: &InputState, wanted: Key, command: bool) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if *key == wanted && modifiers.command == command)
    })
}

pub(super) fn press(session: &mut Session, input: &InputState) {
    let struck = |key| was_struck(input, key);
    if struck(Key::P) {
        session.toggle_pause();
    }
    if struck(Key::R) {
        session.restart();
    }
    if struck(Key::C) {
        session.rig.next_mode(&session.timeline.now.run);
    }
    if struck(Key::T) {
        session.toggle_knobs();
    }
    let steps = input.num_presses(Key::Period) as i64 - input.num_presses(Key::Comma) as i64;
    if steps != 0 {
        session.step_by(steps);
    }
    if was_struck_with(input, Key::S, true) && !session.tuning.is_empty() {
        session.save();
    }
    if input.modifiers.command {
        return;
    }
    for (key, action) in
        [(Key::Space, Input::Fire), (Key::Space, Input::Launch), (Key::X, Input::Detonate)]
    {
        if struck(key) {
            session.play(action);
        }
    }

    // A key that went down and up within one frame counts for that frame.
    let down = |key| f64::from(input.key_down(key) || struck(key));
    let [throttle, turn] = [down(Key::W) - down(Key::S), down(Key::A) - down(Key::D)];
    session.hold(Input::Drive { throttle, turn }, throttle == 0.0 && turn == 0.0);
    let raise = down(Key::ArrowUp) - down(Key::ArrowDown);
    let turn = down(Key::ArrowLeft) - down(Key::ArrowRight);
    let is_idle = raise == 0.0 && turn == 0.0;
    session.hold(Input::Turret { turn, raise }, is_idle);
    let [right, ahead] = session.rig.bearings();
    session.hold(Input::Steer(ahead * raise - right * turn), is_idle);
}

/// The mouse, over a picture of `size` pixels.
pub(super) fn point(session: &mut Session, picture: &Response, size: [u32; 2]) {
    let scale = picture.ctx.pixels_per_point();
    let drag = picture.drag_delta();
    if drag != Vec2::ZERO {
        if picture.dragged_by(PointerButton::Primary) && !session.rig.camera.is_flat() {
            session.rig.orbit((-drag.x * ORBIT_RATE).into(), (drag.y * ORBIT_RATE).into());
        } else {
            session.rig.pan((drag * scale).into(), size);
        }
    }
    let Some(place) = picture.hover_pos().or(picture.interact_pointer_pos()) else { return };
    let (zoom, has_moved) = picture.ctx.input(|input| {
        let has_moved = input.events.iter().any(|event| matches!(event, Event::PointerMoved(_)));
        ((-input.smooth_scroll_delta.y / ZOOM_SCROLL).exp() / input.zoom_delta(), has_moved)
    });
    if zoom != 1.0 {
        session.rig.zoom(zoom.into());
    }
    let pixel = ((place - picture.rect.min) * scale).into();
    let is_leading = has_moved && !session.is_paused && !picture.dragged();
    let gestures: [(bool, Aimed); 3] = [
        (is_leading, Input::Move),
        (picture.clicked(), Input::Place),
        (picture.clicked(), Input::Kick),
    ];
    for (_, input) in gestures.into_iter().filter(|gesture| gesture.0) {
        let subject = session.now().run.subject(input(DVec3::ZERO));
        if let Some(point) = subject.and_then(|subject| session.rig.pick(pixel, size, subject)) {
            session.play(input(point));
        }
    }
}
