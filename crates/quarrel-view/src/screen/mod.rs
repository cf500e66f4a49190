//! The window's contents: the picture, with bars above and below it and sliders beside it.

mod bars;
mod controls;
mod gpu;
mod overlay;
mod sliders;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui::{self, Panel, Sense, Ui};
use eframe::egui_glow::CallbackFn;
use quarrel_draw::DrawList;
use web_time::Instant;

use self::gpu::Gpu;
use crate::session::Session;
use crate::speakers::Speakers;

const BAR_HEIGHT: f32 = 30.0;
const SLIDERS_WIDTH: f32 = 340.0;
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
}

impl Screen {
    pub(crate) fn new(session: Session, context: &eframe::CreationContext) -> Result<Self, String> {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        let gpu = Gpu::new(context.gl.as_ref().ok_or("there is no OpenGL")?)?;
        let canvas = Arc::new(Mutex::new((gpu, DrawList::default())));
        Ok(Self { session, canvas, speakers: None, is_muted: false, last_frame: None })
    }

    fn picture(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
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
        overlay::notes(&painter, &self.session, &arcs);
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

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let session = &mut self.session;
        if !ui.egui_wants_keyboard_input() {
            let input = ui.input(Clone::clone);
            controls::press(session, &input);
            self.is_muted ^= controls::was_struck(&input, egui::Key::M);
        }
        let is_muted = (!matches!(self.speakers, Some(None))).then_some(&mut self.is_muted);
        Panel::top("menu").exact_size(BAR_HEIGHT).show(ui, |ui| bars::menu(ui, session, is_muted));
        Panel::bottom("time").exact_size(BAR_HEIGHT).show(ui, |ui| bars::timeline(ui, session));
        if session.tuned_kind.is_some() {
            let panel = Panel::right("sliders").exact_size(SLIDERS_WIDTH).resizable(false);
            panel.show(ui, |ui| sliders::show(ui, session));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui));
        self.sound(ui);

        let is_idle = self.session.is_paused && !self.session.timeline.is_seeking();
        ui.request_repaint_after(if is_idle { IDLE_FRAME } else { Duration::ZERO });
    }
}
