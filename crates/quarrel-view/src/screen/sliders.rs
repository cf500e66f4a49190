//! The sliders for a kind's numbers.

use eframe::egui::{Button, ComboBox, DragValue, Label, ScrollArea, Slider, SliderClamping, Ui};
use quarrel_scene::Printable;

use crate::session::{Knob, Session};

const SLIDER_WIDTH: f32 = 130.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let Some(kind) = session.tuned_kind.clone() else { return };
    let scene = session.scene.clone();
    ui.add_space(6.0);
    ComboBox::from_label("kind").selected_text(Printable(&kind).to_string()).show_ui(ui, |ui| {
        for (_, name) in scene.kinds() {
            if ui.selectable_label(name == kind, Printable(name).to_string()).clicked() {
                session.show_knobs(Some(name));
            }
        }
    });
    // A page's editor takes each number at once, and can undo it.
    if !session.source.is_page() {
        ui.add_enabled_ui(!session.tuning.is_empty(), |ui| ui.horizontal(|ui| saving(ui, session)));
    }
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        for knob in session.knobs.clone() {
            ui.horizontal(|ui| row(ui, session, knob));
        }
    });
}

fn saving(ui: &mut Ui, session: &mut Session) {
    if ui.button("Revert").clicked() {
        session.revert();
    }
    let label = format!("Save to {}", Printable(&session.source.destination(&session.scene)));
    if ui.add(Button::new(label).truncate()).on_hover_text("Ctrl+S").clicked() {
        session.save();
    }
}

fn row(ui: &mut Ui, session: &mut Session, knob: Knob) {
    let mut value = session.tuned(&knob.key).unwrap_or(knob.value);
    let step = (knob.range.end() - knob.range.start()) / f64::from(SLIDER_WIDTH);
    let slider = Slider::new(&mut value, knob.range).clamping(SliderClamping::Never);
    let slider = if knob.is_whole { slider.integer() } else { slider };
    let mut given = ui.add(slider.show_value(false)).changed().then_some(value);
    // A slider's own box is silent when typing comes back to the old number, as `0.5` does by way
    // of a refused `0`.
    let number = DragValue::from_get_set(|typed| {
        given = typed.map(|it| if knob.is_whole { it.round() } else { it }).or(given);
        given.unwrap_or(value)
    });
    ui.add(if knob.is_whole { number.max_decimals(0) } else { number }.speed(step));
    ui.add(Label::new(&knob.key).truncate());
    given.into_iter().for_each(|value| session.tune(&knob.key, value));
}
