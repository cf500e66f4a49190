//! What a web page and its viewer say to each other.

use std::sync::mpsc::Receiver;

use quarrel_scene::{Problem, Scene};

/// A page with an editor, which holds the scene's text.
pub struct Page {
    /// The viewer takes these before each frame.
    pub requests: Receiver<Request>,
    /// The editor's text, which may be newer than the scene, or have a mistake.
    pub read: Box<dyn Fn() -> String>,
    /// Replaces that text with one that has the sliders' numbers.
    pub write: Box<dyn Fn(&str)>,
}

/// What is shown while a page has no scene that loads.
pub(crate) fn empty_scene() -> Scene {
    Scene::parse("", "[world]").expect("a world needs no keys")
}

/// What a page asks of its viewer.
pub enum Request {
    /// Shows another scene. If it has a mistake, the picture is empty.
    Open(Result<Scene, Problem>),
    /// Shows an empty picture.
    Clear,
    /// Shows a new version of the scene. If it has a mistake, the last good one plays on.
    Edit(Result<Scene, Problem>),
    /// Lets the scene run to this time, in seconds, and no further.
    Allow(f64),
    /// Suits the bars and the help to fingers.
    Touch,
    /// Holds the stick that does as W, A, S and D do: to the right and ahead, each from −1 to 1.
    LeftStick([f64; 2]),
    /// The same for the arrows.
    RightStick([f64; 2]),
    /// Does as Space does.
    Fire,
    /// Does as X does.
    Detonate,
}
