//! What the game answers.

use super::Segment;
use crate::builder::setters;
use crate::codec::stored;
use crate::colliders::{Hit, Material};
use crate::math::Vector;
use crate::world::buffer::EventBuffer;
use crate::world::mover::{Mover, TickContext};
use crate::{ColliderId, Error, IntoVector, Result, Role, check, limits};

/// The first thing that a [`Segment`] touches among the game's own colliders.
///
/// See [`World::begin_step`](crate::World::begin_step).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameHit {
    segment: usize,
    collider: u64,
    fraction: f64,
    normal: Vector,
    role: Role,
    layers: u32,
    surface_velocity: Vector,
    depth: f64,
    restitution_scale: f64,
    friction_scale: f64,
}

stored! {
    struct GameHit {
        segment, collider, fraction, normal, role, layers, surface_velocity, depth,
        restitution_scale, friction_scale,
    }
}

impl GameHit {
    /// The segment at this index touches the collider that the game numbers `collider`, after
    /// `fraction` (0 to 1) of its length. `normal` points out of the collider.
    pub fn new(segment: usize, collider: u64, fraction: f64, normal: impl IntoVector) -> Self {
        Self {
            segment,
            collider,
            fraction,
            normal: Vector::of(normal),
            role: Role::Obstacle,
            layers: 1,
            surface_velocity: Vector::ZERO,
            depth: 0.0,
            restitution_scale: 1.0,
            friction_scale: 1.0,
        }
    }

    setters! {
        /// What the collider is to shots; an obstacle by default.
        role: Role,
        /// The layers that it is on, for [`Kind::on_contact`](crate::Kind::on_contact); the lowest
        /// alone by default.
        layers: u32,
        /// Of the surface at the contact, in m/s.
        surface_velocity: vector,
        /// Metres by which the shot is inside at the start. A shot that bounces is pushed out.
        depth: f64,
        /// Multiplies the shot's restitution.
        restitution_scale: f64,
        /// Multiplies the shot's friction.
        friction_scale: f64,
    }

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
        check::within("fraction", self.fraction, 0.0, 1.0)?;
        check::within("depth", self.depth, 0.0, limits::SHOT_SIZE)?;
        check::rate("surface_velocity", self.surface_velocity)?;
        let material = Material {
            restitution_scale: self.restitution_scale,
            friction_scale: self.friction_scale,
        };
        material.check()?;
        Ok(Hit {
            feature: 0,
            is_edge: false,
            fraction: self.fraction + 0.0,
            normal: check::direction("normal", self.normal)?,
            depth: self.depth,
            surface_velocity: self.surface_velocity,
            id: ColliderId::Game(self.collider),
            tag: self.collider,
            role: self.role,
            layers: self.layers,
            body: None,
            material,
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
            (Some(ours), Some(theirs)) => {
                Some(if theirs.fraction < ours.fraction { theirs } else { ours })
            }
            (ours, theirs) => ours.or(theirs),
        };
        self.respond(first.as_ref(), context, buffer);
    }
}
