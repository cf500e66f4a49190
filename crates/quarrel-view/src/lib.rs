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

mod screen;
mod session;
mod speakers;

use std::path::PathBuf;

use quarrel_scene::Scene;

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

    /// Reloads the scene whenever this file is saved, and saves tuned numbers to it.
    #[must_use]
    pub fn watch(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Source::file(path.into()), ..self }
    }

    /// Ties the scene to an editor. `take` is asked each frame for text that has changed there, and
    /// `show` is given the text of a scene that has been picked or tuned.
    #[must_use]
    pub fn editor(
        self,
        take: impl Fn() -> Option<String> + 'static,
        show: impl Fn(&str) + 'static,
    ) -> Self {
        Self { source: Source::Editor { take: Box::new(take), show: Box::new(show) }, ..self }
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
        eframe::run_native("Quarrel", options, self.into_app()).map_err(|error| error.to_string())
    }

    /// Starts on the page's canvas with this id. An error is the reason why it cannot.
    #[cfg(target_arch = "wasm32")]
    pub async fn start_on_canvas(self, id: &str) -> Result<(), String> {
        use eframe::wasm_bindgen::JsCast;

        let canvas = eframe::web_sys::window()
            .and_then(|window| window.document()?.get_element_by_id(id)?.dyn_into().ok())
            .ok_or_else(|| format!("the page has no canvas `{id}`"))?;
        let options = eframe::WebOptions {
            depth_buffer: 24,
            webgl_context_option: eframe::WebGlContextOption::WebGl2,
            ..Default::default()
        };
        let started = eframe::WebRunner::new().start(canvas, options, self.into_app()).await;
        started.map_err(|error| error.as_string().unwrap_or_else(|| format!("{error:?}")))
    }

    fn into_app(self) -> eframe::AppCreator<'static> {
        Box::new(|context| {
            Ok(Box::new(Screen::new(Session::new(self.scene, self.source, self.log), context)?))
        })
    }
}
