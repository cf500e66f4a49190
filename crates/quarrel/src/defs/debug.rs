//! What a game can show of the engine's work.

use glam::DVec3;

words! {
    /// What a [`DebugLine`] shows.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum LineSort {
        /// A part of an obstacle's outline.
        Obstacle = "obstacle",
        /// A part of a target's.
        Target = "target",
        /// A part of a sensor's.
        Sensor = "sensor",
        /// A piece of a shot's path in the last tick.
        Path = "path",
        /// The normal of a contact in that tick, from its point.
        Contact = "contact",
        /// A part of a field's border, or of an arrow that shows which way fields push.
        Field = "field",
    }
}

/// A line for the game's own renderer. See [`World::debug_lines`](crate::World::debug_lines).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// What it shows.
    pub sort: LineSort,
    /// One end.
    pub from: DVec3,
    /// The other.
    pub to: DVec3,
}

/// The work of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Shots that were in flight as it began.
    pub flying: usize,
    /// Shots that were at rest or stuck.
    pub resting: usize,
    /// Shots that needed an exact test, which costs many times their flight. It depends on caches,
    /// and so may differ between worlds that are otherwise the same.
    pub tested: usize,
    /// Its events, kept or not.
    pub events: u64,
    /// Changes to targets and obstacles since the tick before.
    pub collider_changes: usize,
}
