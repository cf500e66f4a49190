//! A viewer's work without its screen.

use quarrel_draw::DrawList;
use quarrel_scene::Scene;

use crate::session::{Log, Session, Source};

const SIZE: [u32; 2] = [1280, 720];

/// Plays a scene as a viewer would, only faster. On a thread that can be stopped, it shows how far
/// a viewer can go without getting stuck.
pub struct Rehearsal {
    session: Session,
    list: DrawList,
}

impl Rehearsal {
    /// Prepares all that a viewer does.
    pub fn new(scene: Scene) -> Self {
        let session = Session::new(scene, Source::BuiltIn, Log::default());
        Self { session, list: DrawList::default() }
    }

    /// Runs and draws one long frame. Returns the time reached, which is infinite at the scene's end.
    pub fn frame(&mut self) -> f64 {
        let Self { session, list } = self;
        session.advance(1.0);
        session.draw(&session.arcs(), SIZE, list);
        if session.is_paused { f64::INFINITY } else { session.now().run.world().time() }
    }
}
