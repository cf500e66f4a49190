//! Doing as a web page asks.

use quarrel_scene::Input;

use super::{Session, Source};
use crate::page::{Request, empty_scene};

/// A page's touch controls.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pad {
    pub is_shown: bool,
    /// Each is to the right and ahead.
    pub sticks: [[f64; 2]; 2],
}

impl Session {
    pub(super) fn serve_page(&mut self) {
        let Source::Page(page) = &self.source else { return };
        let requests: Vec<_> = page.requests.try_iter().collect();
        requests.into_iter().for_each(|request| self.serve(request));
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Open(Ok(scene)) => self.open(scene),
            Request::Open(Err(problem)) => {
                // The scene before is not this text's, so its sliders must not write there.
                self.open(empty_scene());
                self.refuse(&problem);
            }
            Request::Clear => self.open(empty_scene()),
            Request::Edit(edited) => self.take_edit(edited),
            Request::Allow(seconds) => self.allowed = seconds,
            Request::Touch => self.pad.is_shown = true,
            Request::LeftStick(tilt) => self.pad.sticks[0] = tilt,
            Request::RightStick(tilt) => self.pad.sticks[1] = tilt,
            Request::Fire => self.fire(),
            Request::Detonate => self.play(Input::Detonate),
        }
    }
}
