//! The page's handle on its viewer.

use std::sync::mpsc::{Sender, channel};

use quarrel_view::{Page, Request, Viewer};
use wasm_bindgen::prelude::*;

use crate::Source;

#[wasm_bindgen]
extern "C" {
    /// The page's side of the viewer.
    #[derive(Clone)]
    #[wasm_bindgen(
        typescript_type = "{ read(): string, write(text: string): void, log(line: string): void }"
    )]
    pub type Host;

    #[wasm_bindgen(method)]
    fn read(this: &Host) -> String;
    #[wasm_bindgen(method)]
    fn write(this: &Host, text: &str);
    #[wasm_bindgen(method)]
    fn log(this: &Host, line: &str);
}

/// Sends a viewer its requests.
#[wasm_bindgen]
pub struct Remote(Sender<Request>);

#[wasm_bindgen]
impl Remote {
    /// Starts a viewer with an empty scene, on the canvas with this id.
    pub async fn start(canvas: String, host: Host) -> Result<Remote, String> {
        let ((sender, requests), reader, writer) = (channel(), host.clone(), host.clone());
        let page = Page {
            requests,
            read: Box::new(move || reader.read()),
            write: Box::new(move |text| writer.write(text)),
        };
        let viewer = Viewer::for_page(page).log(move |line| host.log(line));
        viewer.start_on_canvas(&canvas).await.map(|()| Self(sender))
    }

    /// Shows another scene.
    pub fn open(&self, source: Source) {
        self.send(Request::Open(source.load()));
    }

    /// Shows an empty one.
    pub fn clear(&self) {
        self.send(Request::Clear);
    }

    /// Shows a new version of the scene.
    pub fn edit(&self, source: Source) {
        self.send(Request::Edit(source.load()));
    }

    /// Lets the scene run to this time, and no further.
    pub fn allow(&self, seconds: f64) {
        self.send(Request::Allow(seconds));
    }

    /// Suits the viewer to fingers.
    pub fn touch(&self) {
        self.send(Request::Touch);
    }

    /// Holds the stick that drives.
    pub fn drive(&self, right: f64, ahead: f64) {
        self.send(Request::LeftStick([right, ahead]));
    }

    /// Holds the stick that aims or steers.
    pub fn aim(&self, right: f64, ahead: f64) {
        self.send(Request::RightStick([right, ahead]));
    }

    /// Fires or launches.
    pub fn fire(&self) {
        self.send(Request::Fire);
    }

    /// Detonates the rockets.
    pub fn detonate(&self) {
        self.send(Request::Detonate);
    }

    fn send(&self, request: Request) {
        // The viewer lasts as long as the page.
        _ = self.0.send(request);
    }
}
