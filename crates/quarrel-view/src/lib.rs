//! Plays a scene of the Quarrel engine in a window, or on a web page's canvas.
//!
//! This crate serves the `quarrel` command. Its Rust API promises nothing, and may change in any
//! release.
//!
//! ```no_run
//! let scene = quarrel_scene::Scene::load("bow.toml")?;
//! quarrel_view::Viewer::new(scene).watch("bow.toml").open_window()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(target_arch = "wasm32")]
mod canvas;
mod page;
mod rehearsal;
mod screen;
mod session;
mod speakers;

use std::path::PathBuf;

use quarrel_scene::Scene;

pub use crate::page::{Page, Request};
pub use crate::rehearsal::Rehearsal;
use crate::screen::Screen;
use crate::session::{Log, Session, Source};

/// A viewer that is yet to be shown.
pub struct Viewer {
    scene: Scene,
    source: Source,
    log: Log,
}

impl Viewer {
    /// One that begins with this scene.
    pub fn new(scene: Scene) -> Self {
        Self { scene, source: Source::BuiltIn, log: Log::default() }
    }

    /// One that begins empty, does as a web page asks, and writes tuned numbers into its editor.
    pub fn for_page(page: Page) -> Self {
        Self { source: Source::Page(page), ..Self::new(page::empty_scene()) }
    }

    /// Reloads the scene whenever this file is saved, and saves tuned numbers to it.
    #[must_use]
    pub fn watch(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Source::file(path.into()), ..self }
    }

    /// Hands over what happens, as lines of JSON.
    #[must_use]
    pub fn log(self, write: impl Fn(&str) + 'static) -> Self {
        Self { log: Log::to(write), ..self }
    }

    /// Opens a window, and returns when it is closed. An error is the reason why there is none.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open_window(self) -> Result<(), String> {
        let viewport = eframe::egui::ViewportBuilder::default()
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([640.0, 360.0]);
        // Dithering is work for each pixel, which a software renderer feels.
        let options = eframe::NativeOptions {
            viewport,
            depth_buffer: 24,
            dithering: false,
            ..Default::default()
        };
        let app: eframe::AppCreator = Box::new(|context| Ok(Box::new(self.into_screen(context)?)));
        eframe::run_native("Quarrel", options, app).map_err(|error| error.to_string())
    }

    /// Starts on the page's canvas with this id. An error is the reason why it cannot.
    #[cfg(target_arch = "wasm32")]
    pub async fn start_on_canvas(self, id: &str) -> Result<(), String> {
        use eframe::wasm_bindgen::JsCast;

        let canvas: eframe::web_sys::HtmlCanvasElement = eframe::web_sys::window()
            .and_then(|window| window.document()?.get_element_by_id(id)?.dyn_into().ok())
            .ok_or_else(|| format!("the page has no canvas `{id}`"))?;
        let options = eframe::WebOptions {
            depth_buffer: 24,
            webgl_context_option: eframe::WebGlContextOption::WebGl2,
            ..Default::default()
        };
        let element = canvas.clone();
        let app: eframe::AppCreator = Box::new(|context| {
            Ok(Box::new(canvas::OnCanvas { screen: self.into_screen(context)?, canvas }))
        });
        let started = eframe::WebRunner::new().start(element, options, app).await;
        started.map_err(|error| error.as_string().unwrap_or_else(|| format!("{error:?}")))
    }

    fn into_screen(self, context: &eframe::CreationContext) -> Result<Screen, String> {
        Screen::new(Session::new(self.scene, self.source, self.log), context)
    }
}
