//! What the game is asked to cast.

use glam::DVec3;
use smallvec::SmallVec;

use crate::colliders::{Ignored, ShapeCast};
use crate::defs::{ColliderId, ShotId};

/// A sphere's straight move, for the game to cast against its own colliders.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// The centre at the start.
    pub start: DVec3,
    /// The centre at the end. It may equal `start`.
    pub end: DVec3,
    /// Metres; at 0 the cast is a ray.
    pub radius: f64,
    /// The layers that the shot [hits](crate::Kind::hits).
    pub layers: u32,
    /// The number of the tick, which in a prediction lies ahead.
    pub tick: u64,
    /// How far into the tick the shot is at `start` and at `end`, for colliders that move.
    pub fractions: [f64; 2],
    /// The shot.
    pub shot: ShotId,
    /// Its tag.
    pub tag: u64,
    ignored: SmallVec<[u64; 2]>,
}

impl Segment {
    #[inline]
    pub(crate) fn new(cast: &ShapeCast, shot: ShotId, tag: u64) -> Self {
        let of_game = |ignored: &Ignored| {
            if let Ignored::Always(ColliderId::Game(number)) = *ignored {
                Some(number)
            } else {
                None
            }
        };
        Self {
            start: cast.start.public(),
            end: cast.end.public(),
            radius: cast.radius,
            layers: cast.layers,
            tick: cast.tick,
            fractions: [cast.from, cast.to],
            shot,
            tag,
            ignored: cast.ignored.iter().filter_map(of_game).collect(),
        }
    }

    /// The game's colliders that the cast must leave out: the one that the shot was told to
    /// [ignore](crate::Shot::ignore), those it has pierced, and the sensors that have reported it.
    pub fn ignored(&self) -> &[u64] {
        &self.ignored
    }
}
