//! The viewer on a web page's canvas.

use eframe::egui::{Context, Pos2, RawInput, Rect, Ui, Visuals, vec2};
use eframe::web_sys::HtmlCanvasElement;
use eframe::{App, Frame};

use crate::screen::Screen;

/// Pixels along a point. More would cost a phone its frame rate, and hardly show.
const SHARPEST: f32 = 2.0;

/// A screen that sizes its own canvas. eframe trusts the size that the browser gives in pixels,
/// which is wrong wherever a pixel ratio is emulated.
pub(crate) struct OnCanvas {
    pub screen: Screen,
    pub canvas: HtmlCanvasElement,
}

impl App for OnCanvas {
    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let size = vec2(self.canvas.client_width() as f32, self.canvas.client_height() as f32);
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        let ratio = eframe::web::native_pixels_per_point().min(SHARPEST);
        let [width, height] = [size.x, size.y].map(|edge| (edge * ratio).round().max(1.0) as u32);
        if [self.canvas.width(), self.canvas.height()] != [width, height] {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        viewport.native_pixels_per_point = Some(ratio);
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size / context.zoom_factor()));
        self.screen.raw_input_hook(context, input);
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        self.screen.clear_color(visuals)
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        self.screen.ui(ui, frame);
    }
}
