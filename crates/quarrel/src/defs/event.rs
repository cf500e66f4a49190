//! What happened to shots.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::ids::{ColliderId, FieldId, KindId, ObstacleId, ShotId, TargetId};
use crate::math::{V3, Vector, mix};
use crate::options::Words;

words! {
    /// What an [`Event`] is about. It prints as its name in lower case.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum EventType: Stored {
        /// The shot struck something, and ended there unless it pierced.
        Hit = "hit",
        /// The shot bounced off something, or landed on it.
        Bounce = "bounce",
        /// The shot came to rest.
        Rest = "rest",
        /// The shot's lifetime or its greatest distance ran out.
        Expire = "expire",
        /// The shot left the world's bounds, and ended.
        Exit = "exit",
        /// The shot reached [`limits::CONTACTS`](crate::limits::CONTACTS) or
        /// [`limits::PASSES`](crate::limits::PASSES), and waits for the next tick.
        Limit = "limit",
        /// The shot struck something, and stays in it.
        Stick = "stick",
        /// The shot touched a sensor for the first time.
        Sense = "sense",
        /// A target was within the [burst radius](crate::Kind::burst_radius) of the shot, which has
        /// just ended: see [`Event::caught`]. The contact point is the target's nearest.
        ///
        /// Or, if the event [ended](Event::ended) it, a shot that steers has burst: near its goal, on
        /// contact, on command or after its last stage. What this event names gets no second one.
        Burst = "burst",
        /// The shot entered a [stage](Event::stage).
        Stage = "stage",
        /// The shot has stopped on its goal.
        Arrive = "arrive",
        /// The shot went into an obstacle that it can [penetrate](crate::Kind::penetration), or into a
        /// [medium](Event::field).
        Enter = "enter",
        /// The shot came out of that. The velocity is the one that it leaves at.
        Leave = "leave",
        /// The shot and [another](Event::other_shot) met, and ended: one [intercepts](crate::Kind::intercepts)
        /// the other.
        Intercept = "intercept",
    }
}

impl fmt::Display for EventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::WORDS.words[self.number()])
    }
}

/// Something that happened to a shot, at an exact time within a tick.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// world.step();
/// for event in world.events().iter().filter(|event| event.event_type() == EventType::Hit) {
///     println!("{} struck {} at {}", event.tag(), event.other_tag(), event.contact_point());
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub(crate) event_type: EventType,
    pub(crate) ended: bool,
    /// Counts the shot's events within the tick.
    pub(crate) order: u32,
    pub(crate) kind: u16,
    pub(crate) fraction: f32,
    pub(crate) tick: u64,
    pub(crate) tick_rate: f64,
    pub(crate) shot: ShotId,
    pub(crate) tag: u64,
    pub(crate) other: Option<ColliderId>,
    /// Or the number of a stage.
    pub(crate) other_tag: u64,
    pub(crate) position: Vector,
    pub(crate) velocity: V3<f32>,
    pub(crate) normal: V3<f32>,
    /// From the centre to the contact point.
    pub(crate) reach: f32,
    #[serde(default)]
    pub(crate) owner: Option<TargetId>,
    #[serde(default)]
    pub(crate) part: Part,
    #[serde(default)]
    pub(crate) part_number: u64,
    /// Below 0 if the kind does not keep it.
    #[serde(default = "unknown")]
    pub(crate) distance: f32,
    /// In parts of [`WHOLE`].
    #[serde(default)]
    pub(crate) hidden: u16,
}

/// A share of 1.
const WHOLE: f64 = 32_768.0;

fn unknown() -> f32 {
    -1.0
}

/// What [`Event::part_number`] is. No event has two of these, so they share its room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    #[default]
    Nothing,
    Body,
    Triangle,
    /// With the material in the upper half.
    TriangleOfMaterial,
    Shot,
    Field,
}

impl Event {
    /// What happened.
    pub fn event_type(&self) -> EventType {
        self.event_type
    }

    /// Whether the shot ended here. If so, its id is now stale.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// The number of the tick that it happened in.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How far into that tick, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction.into()
    }

    /// Seconds since the world began.
    #[inline]
    pub fn time(&self) -> f64 {
        (self.tick as f64 + self.fraction()) / self.tick_rate
    }

    /// The shot that it happened to.
    pub fn shot(&self) -> ShotId {
        self.shot
    }

    /// The shot's kind.
    pub fn kind(&self) -> KindId {
        KindId::at(self.kind.into())
    }

    /// The shot's tag.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// What the shot touched or came to rest on.
    pub fn other(&self) -> Option<ColliderId> {
        self.other
    }

    /// The target that the shot touched, if it was one.
    #[inline]
    pub fn target(&self) -> Option<TargetId> {
        self.other?.target()
    }

    /// The obstacle that the shot touched, if it was one.
    #[inline]
    pub fn obstacle(&self) -> Option<ObstacleId> {
        self.other?.obstacle()
    }

    /// For a [`Burst`](EventType::Burst) that reached a target: which, how far off and which way.
    ///
    /// A burst goes through walls, unless its kind has a [`burst_cover`](crate::Kind::burst_cover).
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default().gravity([0.0, 0.0]))?;
    /// const WALLS: u32 = 0b10;
    /// let mine = world.add_kind(Kind::new().lifetime(0.01).burst_radius(4.0).burst_cover(WALLS))?;
    /// let exposed = world.add_target(Target::sphere([3.5, 0.0], 0.5))?;
    /// let covered = world.add_target(Target::sphere([-3.5, 0.0], 0.5))?;
    /// world.add_obstacle(Obstacle::cuboid([-2.0, 0.0], [0.2, 2.0, 2.0]).layers(WALLS))?;
    /// world.fire(Shot::new(mine, [0.0, 0.0], [0.0, 0.0]))?;
    /// world.step();
    ///
    /// let caught = world.events().iter().filter_map(Event::caught);
    /// let damage: Vec<_> = caught.map(|it| (it.target, 100.0 * (1.0 - it.distance / 4.0))).collect();
    /// assert_eq!(damage, [(exposed, 25.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn caught(&self) -> Option<Caught> {
        let target = self.target().filter(|_| self.event_type == EventType::Burst)?;
        let direction = (Vector::ZERO - self.normal.widen()).public();
        Some(Caught { target, tag: self.other_tag, distance: self.reach.into(), direction })
    }

    /// Metres to the surface of a target that a burst caught, which it pushes against `normal`.
    #[inline]
    pub fn caught_distance(&self) -> Option<f64> {
        self.caught().map(|caught| caught.distance)
    }

    /// The tag of what the shot touched or met, the number of a collider of the game's, or 0.
    pub fn other_tag(&self) -> u64 {
        if self.other.is_some() || self.part == Part::Shot { self.other_tag } else { 0 }
    }

    /// The shot that an intercept event's own has met.
    #[inline]
    pub fn other_shot(&self) -> Option<ShotId> {
        ShotId::from_bits(self.part_number).filter(|_| self.part == Part::Shot)
    }

    /// The medium that the shot has entered or left.
    #[inline]
    pub fn field(&self) -> Option<FieldId> {
        FieldId::from_bits(self.part_number).filter(|_| self.part == Part::Field)
    }

    /// The target that fired the shot, or the shot that released it. It may have been removed since.
    pub fn owner(&self) -> Option<TargetId> {
        self.owner
    }

    /// The body of the hitbox that the shot touched or caught.
    #[inline]
    pub fn body(&self) -> Option<u64> {
        (self.part == Part::Body).then_some(self.part_number)
    }

    /// The index of the mesh's triangle that the shot touched.
    #[inline]
    pub fn triangle(&self) -> Option<u32> {
        matches!(self.part, Part::Triangle | Part::TriangleOfMaterial)
            .then_some(self.part_number as u32)
    }

    /// The number of that triangle's material, if its mesh has materials.
    #[inline]
    pub fn material(&self) -> Option<u32> {
        (self.part == Part::TriangleOfMaterial).then_some((self.part_number >> 32) as u32)
    }

    /// The length of the shot's path so far, in metres, if its kind keeps that.
    pub fn distance(&self) -> Option<f64> {
        (self.distance >= 0.0).then_some(self.distance.into())
    }

    /// The share of the body that a burst caught which no cover hides, from 0 to 1. Otherwise it is 1.
    #[inline]
    pub fn exposure(&self) -> f64 {
        1.0 - f64::from(self.hidden) / WHOLE
    }

    pub(crate) fn exposing(self, share: f64) -> Self {
        Self { hidden: ((1.0 - share) * WHOLE) as u16, ..self }
    }

    /// The stage that the shot entered, from 0. See [`World::stage_name`](crate::World::stage_name).
    #[inline]
    pub fn stage(&self) -> Option<usize> {
        (self.event_type == EventType::Stage).then_some(self.other_tag as usize)
    }

    /// The shot's centre.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.position.public()
    }

    /// The point of the shot's surface that touched; its centre if nothing did. For a burst, the
    /// nearest point of the target.
    #[inline]
    pub fn contact_point(&self) -> DVec3 {
        (self.position - self.normal.widen() * f64::from(self.reach)).public()
    }

    /// The unit vector out of what the shot touched, or zero.
    #[inline]
    pub fn normal(&self) -> DVec3 {
        self.normal.public()
    }

    /// The shot's velocity as the event found it: before a bounce, not after.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.velocity.public()
    }

    /// Orders the events of one tick: by time, by shot, then as they happened.
    #[inline]
    pub(crate) fn sort_key(&self) -> (u64, u32) {
        (u64::from(self.fraction.to_bits()) << 32 | u64::from(self.shot.0.slot()), self.order)
    }

    /// The world adds these up, so threads may find events in any order.
    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        let pair = |a: f32, b: f32| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        let (Self { position, velocity, normal, .. }, other) =
            (self, self.other.map_or(0, ColliderId::to_bits));
        let flags =
            u64::from(self.kind) << 16 | (self.event_type as u64) << 8 | u64::from(self.ended);
        let words = [
            u64::from(self.fraction.to_bits()) << 32 | u64::from(self.order),
            self.tick ^ flags << 32,
            self.shot.to_bits(),
            self.tag,
            other,
            self.other_tag,
            position.x.to_bits(),
            position.y.to_bits(),
            position.z.to_bits(),
            pair(velocity.x, velocity.y),
            pair(velocity.z, normal.x),
            pair(normal.y, normal.z),
        ];
        // Each word has its own odd factor, and no product waits for another.
        let mut sum = 0_u64;
        for (word, place) in words.iter().zip(1..) {
            sum = sum.wrapping_add((word ^ word >> 32).wrapping_mul(mix(place) | 1));
        }
        mix(sum)
    }
}

/// A target that a burst reaches. See [`Event::caught`](crate::Event::caught) and
/// [`World::targets_within`](crate::World::targets_within).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Caught {
    /// Of a body, the nearest hitbox.
    pub target: TargetId,
    /// Its tag.
    pub tag: u64,
    /// Metres from the centre of the burst to its surface; 0 if the centre is inside it.
    pub distance: f64,
    /// The unit vector in which the burst pushes it.
    pub direction: DVec3,
}
