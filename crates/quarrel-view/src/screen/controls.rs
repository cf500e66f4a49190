//! What keys, sticks, fingers and the mouse do.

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

/// A sort of input, what gives it on a desk and on a touch screen, and what it does.
const HELP: [(Input, [&str; 2], &str); 9] = [
    (Input::Move(DVec3::ZERO), ["Mouse", "Touch"], "move the target"),
    (Input::Place(DVec3::ZERO), ["Click", "Tap"], "set the goal"),
    (Input::Kick(DVec3::ZERO), ["Click", "Tap"], "kick the ball that way"),
    (Input::Steer(DVec3::ZERO), ["Arrows", "Stick"], "steer"),
    (Input::Launch, ["Space", "Button"], "launch"),
    (Input::Detonate, ["X", "Button"], "detonate"),
    (Input::Drive { throttle: 0.0, turn: 0.0 }, ["W A S D", "Stick"], "drive"),
    (Input::Turret { turn: 0.0, raise: 0.0 }, ["Arrows", "Stick"], "turret and barrel"),
    (Input::Fire, ["Space", "Button"], "fire"),
];

/// The controls of this scene, a line each.
pub(super) fn help(session: &Session) -> Vec<(&'static str, &'static str)> {
    let device = usize::from(session.pad.is_shown);
    let offered = HELP.iter().filter(|help| session.now().run.accepts(help.0));
    let drag = ("Drag", if session.rig.camera.is_flat() { "pan" } else { "orbit" });
    let drag = (!drag_leads(session)).then_some(drag);
    let zoom = (["Wheel", "Pinch"][device], "zoom");
    offered.map(|help| (help.1[device], help.2)).chain(drag).chain([zoom]).collect()
}

/// A finger cannot hover, so it leads the target by dragging.
fn drag_leads(session: &Session) -> bool {
    session.pad.is_shown && session.now().run.accepts(Input::Move(DVec3::ZERO))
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

pub(super) fn wants_to_save(input: &InputState) -> bool {
    was_struck_with(input, Key::S, true)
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
    session.is_debugging ^= struck(Key::G);
    if struck(Key::Space) {
        session.fire();
    }
    if struck(Key::X) {
        session.play(Input::Detonate);
    }
}

/// Passes on the sticks, and the keys that do as they do unless those are wanted elsewhere.
pub(super) fn hold(session: &mut Session, keys: Option<&InputState>) {
    // A key that went down and up within one frame counts for that frame.
    let down = |key| {
        let keys = keys.filter(|keys| !keys.modifiers.command);
        f64::from(keys.is_some_and(|keys| keys.key_down(key) || was_struck(keys, key)))
    };
    let levers = |[right, ahead]: [f64; 2], keys: [Key; 4]| {
        [down(keys[0]) - down(keys[1]) + ahead, down(keys[2]) - down(keys[3]) - right]
    };
    let [left_stick, right_stick] = session.pad.sticks;
    let [throttle, turn] = levers(left_stick, [Key::W, Key::S, Key::A, Key::D]);
    session.hold(Input::Drive { throttle, turn }, throttle == 0.0 && turn == 0.0);
    let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    let [raise, turn] = levers(right_stick, arrows);
    let is_idle = raise == 0.0 && turn == 0.0;
    session.hold(Input::Turret { turn, raise }, is_idle);
    let [right, ahead] = session.rig.bearings();
    session.hold(Input::Steer(ahead * raise - right * turn), is_idle);
}

/// The mouse or the fingers, over a picture of `size` pixels.
pub(super) fn point(session: &mut Session, picture: &Response, size: [u32; 2]) {
    let scale = picture.ctx.pixels_per_point();
    let is_held = picture.is_pointer_button_down_on() || picture.drag_stopped();
    if let Some(fingers) = picture.ctx.multi_touch().filter(|_| picture.contains_pointer()) {
        session.rig.zoom(fingers.zoom_delta.recip().into());
        return session.rig.pan((fingers.translation_delta * scale).into(), size);
    }
    let (drag, is_pulling) = (picture.drag_delta(), drag_leads(session) && is_held);
    if drag != Vec2::ZERO && !is_pulling {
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
    let is_hovering = has_moved && !picture.dragged();
    let is_leading = (is_hovering || is_pulling || picture.clicked()) && !session.is_paused;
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
