//! What the game answers.

use super::buffer::EventBuffer;
use super::mover::{Mover, TickContext};
use super::segment::Segment;
use crate::colliders::Hit;
use crate::defs::{ColliderId, GameHit};
use crate::error::{Error, Result};
use crate::math::Vector;
use crate::options::Declared;

impl GameHit {
    fn check(&self, segments: &[Segment]) -> Result<Hit> {
        let Some(segment) = segments.get(self.segment) else {
            let cause =
                format!("is {}, but this round has only {} segments", self.segment, segments.len());
            return Err(Error::invalid("segment", cause));
        };
        if segment.ignored().contains(&self.collider) {
            return Err(Error::invalid(
                "collider",
                format_args!("is {}, which its segment ignores", self.collider),
            ));
        }
        self.check_ranges()?;
        Ok(Hit {
            feature: 0,
            is_edge: false,
            fraction: self.fraction + 0.0,
            normal: self.normal.unit().unwrap_or(Vector::Y),
            depth: self.depth,
            surface_velocity: self.surface_velocity,
            id: ColliderId::Game(self.collider),
            tag: self.collider,
            role: self.role,
            layers: self.layers,
            body: None,
            material: self.material,
            absorbs: false,
        })
    }
}

/// The game's checked answers to one round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replies {
    /// By falling index of segment, and for one segment by falling time.
    hits: Vec<(usize, Hit)>,
}

impl Replies {
    /// Takes all of `hits` or none.
    pub(crate) fn read(&mut self, hits: &[GameHit], segments: &[Segment]) -> Result<()> {
        self.hits.clear();
        for (index, hit) in hits.iter().enumerate() {
            let checked =
                hit.check(segments).map_err(|error| error.about(format_args!("hit {index}")))?;
            self.hits.push((hit.segment, checked));
        }
        let key = |&(segment, hit): &(usize, Hit)| {
            std::cmp::Reverse((segment, hit.fraction.to_bits(), hit.tag))
        };
        self.hits.sort_unstable_by_key(key);
        Ok(())
    }

    /// The earliest hit on a segment. Segments must be asked for in rising order.
    #[inline]
    pub(crate) fn take(&mut self, segment: usize) -> Option<Hit> {
        let mut on_segment =
            std::iter::from_fn(|| self.hits.pop_if(|(index, _)| *index == segment));
        let earliest = on_segment.next()?.1;
        on_segment.for_each(drop);
        Some(earliest)
    }
}

impl Mover {
    /// Answers the segment with the earlier of the game's hit and ours.
    pub(crate) fn respond_with(
        &mut self,
        of_game: Option<Hit>,
        context: &TickContext,
        buffer: &mut EventBuffer,
    ) {
        let first = match (self.own_hit(context), of_game) {
            (_, theirs) if self.is_probing() => theirs,
            (Some(ours), Some(theirs)) => {
                Some(if theirs.fraction < ours.fraction { theirs } else { ours })
            }
            (ours, theirs) => ours.or(theirs),
        };
        self.respond(first.as_ref(), context, buffer);
    }
}
