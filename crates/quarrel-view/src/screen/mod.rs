//! The window's contents: the picture, with bars above and below it and sliders beside it.

mod bars;
mod controls;
mod debug;
mod gpu;
mod overlay;
mod sliders;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui::{self, Event, Key, Panel, Rect, Sense, Ui, Vec2, vec2};
use eframe::egui_glow::CallbackFn;
use quarrel_draw::DrawList;
use web_time::Instant;

use self::gpu::Gpu;
use crate::session::Session;
use crate::speakers::Speakers;

/// For the mouse, and for fingers.
const BAR_HEIGHTS: [f32; 2] = [30.0, 42.0];
const FINGER: f32 = 34.0;
const SLIDERS_WIDTH: f32 = 340.0;
/// On a narrower screen the sliders go below the picture,
const ROOM_FOR_SLIDERS: f32 = 560.0;
/// where they take this part of the height.
const SLIDERS_FRACTION: f32 = 0.45;
/// On a smaller screen the help would cover the scene, so it waits to be asked for.
const ROOM_FOR_HELP: Vec2 = vec2(600.0, 450.0);
/// How often a paused viewer looks for a changed file.
const IDLE_FRAME: Duration = Duration::from_millis(100);

pub(crate) struct Screen {
    session: Session,
    /// Shared with the callback that paints, which runs once the frame is laid out.
    canvas: Arc<Mutex<(Gpu, DrawList)>>,
    /// `None` until opening them has been tried.
    speakers: Option<Option<Speakers>>,
    is_muted: bool,
    last_frame: Option<Instant>,
    /// Where the picture was in that frame.
    place: Rect,
}

impl Screen {
    pub(crate) fn new(session: Session, context: &eframe::CreationContext) -> Result<Self, String> {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        // A finger that rests would otherwise ask for a context menu, and lose its drag.
        context.egui_ctx.options_mut(|it| it.input_options.max_click_duration = f64::INFINITY);
        let gpu = Gpu::new(context.gl.as_ref().ok_or("there is no OpenGL")?)?;
        let canvas = Arc::new(Mutex::new((gpu, DrawList::default())));
        Ok(Self {
            session,
            canvas,
            speakers: None,
            is_muted: false,
            last_frame: None,
            place: Rect::NOTHING,
        })
    }

    fn picture(&mut self, ui: &mut Ui, has_help: bool) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        if std::mem::replace(&mut self.place, rect) != rect {
            self.session.note_layout([rect.left(), rect.top(), rect.width(), rect.height()]);
        }
        let pixels = rect.size() * ui.pixels_per_point();
        let size = [pixels.x, pixels.y].map(|edge| edge.round().max(1.0) as u32);
        controls::point(&mut self.session, &response, size);

        let now = Instant::now();
        self.session.advance((now - self.last_frame.replace(now).unwrap_or(now)).as_secs_f64());
        let Ok(mut canvas) = self.canvas.lock() else { return };
        let arcs = self.session.arcs();
        self.session.draw(&arcs, size, &mut canvas.1);

        let shared = self.canvas.clone();
        let paint = CallbackFn::new(move |_, painter| {
            if let Ok((gpu, list)) = shared.lock().as_deref_mut() {
                gpu.paint(painter.gl(), list);
            }
        });
        let painter = ui.painter_at(rect);
        painter.add(egui::PaintCallback { rect, callback: Arc::new(paint) });
        overlay::labels(&painter, &canvas.1.labels);
        if self.session.is_debugging {
            debug::lines(&painter, &self.session, size);
        }
        overlay::notes(&painter, &self.session, &arcs, has_help);
    }

    fn keys(&mut self, ui: &Ui, has_help: bool) {
        if !ui.input(|input| input.focused) {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        let keys = (!ui.egui_wants_keyboard_input()).then(|| ui.input(Clone::clone));
        if let Some(keys) = &keys {
            controls::press(&mut self.session, keys);
            self.is_muted ^= controls::was_struck(keys, Key::M);
            if controls::was_struck(keys, Key::H) {
                self.session.wants_help = Some(!has_help);
            }
        }
        controls::hold(&mut self.session, keys.as_ref());
    }

    fn panels(&mut self, ui: &mut Ui, has_help: bool) {
        let (session, size) = (&mut self.session, ui.available_size());
        if session.pad.is_shown {
            let spacing = ui.spacing_mut();
            (spacing.interact_size.y, spacing.button_padding.x) = (FINGER, 7.0);
            spacing.item_spacing.x = 5.0;
        }
        let height = BAR_HEIGHTS[usize::from(session.pad.is_shown)];
        let is_muted = (!matches!(self.speakers, Some(None))).then_some(&mut self.is_muted);
        let [top, bottom] = [Panel::top("menu"), Panel::bottom("time")]
            .map(|bar| bar.exact_size(height).resizable(false));
        top.show(ui, |ui| bars::menu(ui, session, has_help, is_muted));
        bottom.show(ui, |ui| bars::timeline(ui, session));
        if session.tuned_kind.is_some() {
            let panel = if size.x < ROOM_FOR_SLIDERS {
                Panel::bottom("sliders below").exact_size(SLIDERS_FRACTION * size.y)
            } else {
                Panel::right("sliders").exact_size(SLIDERS_WIDTH)
            };
            panel.resizable(false).show(ui, |ui| sliders::show(ui, session));
        }
    }

    /// It comes after the picture, by when the session has the scene that a page's editor has.
    fn save(&mut self, ui: &Ui) {
        let session = &mut self.session;
        // One drag or one typed number is one change for a page's editor to undo.
        let is_settled = !ui.input(|it| it.pointer.any_down()) && !ui.text_edit_focused();
        if ui.input(controls::wants_to_save) || session.source.is_page() && is_settled {
            session.save();
        }
    }

    fn sound(&mut self, ui: &Ui) {
        // A browser allows no sound before the user has done something.
        let is_allowed = cfg!(not(target_arch = "wasm32")) || ui.input(controls::has_acted);
        if is_allowed && self.speakers.is_none() {
            self.speakers = Some(Speakers::open());
        }
        match self.speakers.as_ref().and_then(Option::as_ref).filter(|_| !self.is_muted) {
            Some(speakers) => speakers.play(&self.session.mix(speakers.sample_rate)),
            None => self.session.timeline.now.effects.skip_sound(),
        }
    }
}

impl eframe::App for Screen {
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        let [red, green, blue, _] = self.canvas.lock().map(|it| it.1.clear).unwrap_or_default();
        [red, green, blue, 255].map(|part| f32::from(part) / 255.0)
    }

    /// Tab would give the keys to a button, and so take them from the game. It still leads on from a
    /// number.
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if !context.egui_wants_keyboard_input() {
            input.events.retain(|event| !matches!(event, Event::Key { key: Key::Tab, .. }));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let has_room = (ui.available_size() - ROOM_FOR_HELP).min_elem() >= 0.0;
        let has_help = self.session.wants_help.unwrap_or(has_room);
        self.keys(ui, has_help);
        self.panels(ui, has_help);
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui, has_help));
        self.save(ui);
        self.sound(ui);

        let is_idle = self.session.is_paused && !self.session.timeline.is_seeking();
        ui.request_repaint_after(if is_idle { IDLE_FRAME } else { Duration::ZERO });
    }
}
