//! The bar of choices above the picture, and the timeline below it.

use eframe::egui::{Align, Button, ComboBox, Layout, RichText, Slider, TextStyle, Ui};
use quarrel_scene::{BuiltIn, Printable};

use crate::session::Session;

/// Room for the clock, right of the timeline.
const CLOCK_WIDTH: f32 = 84.0;
/// In a narrower bar, buttons do not name their keys.
const ROOMY_WIDTH: f32 = 660.0;

fn is_terse(ui: &Ui, session: &Session) -> bool {
    session.pad.is_shown || ui.available_width() < ROOMY_WIDTH
}

fn labeller(is_terse: bool) -> impl Fn(&str, char) -> String {
    move |name, key| if is_terse { name.into() } else { format!("{name} ({key})") }
}

/// `is_muted` is `None` when there is no sound device.
pub(super) fn menu(
    ui: &mut Ui,
    session: &mut Session,
    has_help: bool,
    is_muted: Option<&mut bool>,
) {
    let is_terse = is_terse(ui, session);
    let label = labeller(is_terse);
    let switch = |ui: &mut Ui, name, key, is_on| {
        ui.add(Button::new(label(name, key)).selected(is_on)).clicked()
    };
    ui.horizontal_centered(|ui| {
        // A page has its own menu, with the user's scenes in it.
        if !session.source.is_page() {
            picker(ui, session);
        }
        if ui.button(label("Restart", 'R')).clicked() {
            session.restart();
        }
        let camera = format!("Camera: {:?}", session.rig.mode);
        if ui.button(label(if is_terse { "Camera" } else { &camera }, 'C')).clicked() {
            session.rig.next_mode(&session.timeline.now.run);
        }
        if switch(ui, "Tune", 'T', session.tuned_kind.is_some()) {
            session.toggle_knobs();
        }
        session.is_debugging ^= switch(ui, "Debug", 'G', session.is_debugging);
        if switch(ui, "Help", 'H', has_help) {
            session.wants_help = Some(!has_help);
        }
        match is_muted {
            Some(is_muted) => *is_muted ^= switch(ui, "Mute", 'M', *is_muted),
            None => _ = ui.weak("No sound"),
        }
        figures(ui, session);
    });
}

/// They are left out where they would cover a button.
fn figures(ui: &mut Ui, session: &Session) {
    let text = format!(
        "shots {}   tick {:.3} ms   {:3.0} frames/s",
        session.now().run.world().shot_count(),
        session.meter.tick_time,
        session.meter.frame_rate,
    );
    let font = TextStyle::Monospace.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(text, font, ui.visuals().text_color());
    if text.size().x <= ui.available_width() {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(text));
    }
}

fn picker(ui: &mut Ui, session: &mut Session) {
    let name = RichText::new(Printable(session.scene.name()).to_string()).strong();
    let picker = ComboBox::from_id_salt("scene").selected_text(name).height(400.0);
    picker.show_ui(ui, |ui| {
        let file = session.left_file.as_ref().map(|path| path.to_string_lossy().into_owned());
        if file
            .is_some_and(|file| ui.selectable_label(false, Printable(&file).to_string()).clicked())
        {
            session.pick(None);
        }
        for scene in BuiltIn::all() {
            let entry = ui.selectable_label(scene.name() == session.scene.name(), scene.name());
            if entry.on_hover_text(scene.summary()).clicked() {
                session.pick(Some(scene));
            }
        }
    });
}

pub(super) fn timeline(ui: &mut Ui, session: &mut Session) {
    let label = labeller(is_terse(ui, session));
    ui.horizontal_centered(|ui| {
        let pause = label(if session.is_paused { "Play" } else { "Pause" }, 'P');
        if ui.add(Button::new(pause).min_size([66.0, 0.0].into())).clicked() {
            session.toggle_pause();
        }
        for (name, key, ticks) in [("Back", ',', -1), ("Step", '.', 1)] {
            if ui.button(label(name, key)).clicked() {
                session.step_by(ticks);
            }
        }
        let (timeline, run) = (&session.timeline, &session.now().run);
        let ticks = timeline.earliest()..=timeline.reached().max(run.scene().ticks());
        let mut tick = timeline.wanted();
        ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH).max(0.0);
        let slider = Slider::new(&mut tick, ticks).show_value(false).trailing_fill(true);
        if ui.add(slider.smart_aim(false)).changed() {
            session.scrub(tick);
        }
        ui.monospace(format!("{:7.2} s", session.now().run.world().time()));
    });
}
