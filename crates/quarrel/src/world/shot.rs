//! A shot as a game gives it, changes it and reads it.

use glam::DVec3;

use crate::builder::setters;
use crate::codec::stored;
use crate::math::Vector;
use crate::{ColliderId, Goal, IntoVector, KindId, ShotId, Station, TargetId};

/// A shot that is about to be fired.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// # let bullet = world.add_kind(Kind::new())?;
/// // Four shots in one tick, evenly spaced.
/// for quarter in 0..4 {
///     let shot = Shot::new(bullet, [0.0, 1.5], [300.0, 0.0]).fraction(f64::from(quarter) / 4.0);
///     world.fire(shot.tag(7))?;
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(crate) kind: KindId,
    pub(crate) position: Vector,
    pub(crate) velocity: Vector,
    pub(crate) carrier_velocity: Vector,
    pub(crate) spin: Vector,
    pub(crate) nose: Option<Vector>,
    pub(crate) fraction: f64,
    pub(crate) lifetime: Option<f64>,
    pub(crate) owner: Option<TargetId>,
    pub(crate) ignore: Option<u64>,
    pub(crate) tag: u64,
    pub(crate) report: bool,
    pub(crate) goal: Option<Goal>,
    pub(crate) held: bool,
    pub(crate) station: Station,
    pub(crate) seed: u64,
}

stored! {
    struct Shot {
        kind, position, velocity, carrier_velocity, spin, nose, fraction, lifetime, owner, ignore,
        tag, report, goal, held, station, seed,
    }
}

impl Shot {
    /// A shot of `kind` that leaves `position` with this muzzle velocity, in m/s.
    #[inline]
    pub fn new(kind: KindId, position: impl IntoVector, velocity: impl IntoVector) -> Self {
        Self {
            kind,
            position: Vector::of(position),
            velocity: Vector::of(velocity),
            carrier_velocity: Vector::ZERO,
            spin: Vector::ZERO,
            nose: None,
            fraction: 0.0,
            lifetime: None,
            owner: None,
            ignore: None,
            tag: 0,
            report: false,
            goal: None,
            held: false,
            station: Station::new(),
            seed: 0,
        }
    }

    setters! {
        /// The shooter's own velocity, which is added to the muzzle velocity.
        carrier_velocity: vector,
        /// Radians a second, right-handed. Only kinds with lift, a nose or a rolling ball keep it.
        spin: vector,
        /// Where a kind with a nose points at first. By default along its velocity, or up.
        nose: Some(vector),
        /// How far into the next tick it is fired, from 0 up to but without 1.
        fraction: f64,
        /// Seconds after which it expires, in place of its kind's: a fuse.
        lifetime: Some(f64),
        /// A target that it cannot hit until it has once been clear of it.
        owner: Some(TargetId),
        /// One of the game's own colliders that it never hits, such as its shooter's.
        ignore: Some(u64),
        /// The game's own number for it, which its events carry.
        tag: u64,
        /// Keeps a [`FlightReport`](crate::FlightReport). Such a shot flies the same path, but
        /// takes the slow way through every tick.
        report: bool,
        /// Keeps a [rocket](crate::Rocket) `ready`, at its velocity, until it is launched.
        held: bool,
        /// A rocket's own settings.
        station: Station,
        /// With the world's seed, decides its [wobble](crate::Homing::wobble).
        seed: u64,
    }

    /// What it steers for. A kind that does not [steer](crate::Kind::steer) takes no notice.
    #[must_use]
    #[inline]
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.goal = Some(goal.into());
        self
    }

    /// Whether it has more than the columns of a plain kind hold.
    #[inline]
    pub(super) fn has_extras(&self) -> bool {
        self.fraction != 0.0
            || self.nose.is_some()
            || self.owner.is_some()
            || self.ignore.is_some()
            || self.report
            || self.has_rocket_settings()
    }

    #[inline]
    pub(super) fn has_rocket_settings(&self) -> bool {
        self.held || self.station.sets_any()
    }
}

/// What [`World::change_shot`](crate::World::change_shot) sets. All else stays as it is.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// # let kind = world.add_kind(Kind::new())?;
/// # let ball = world.fire(Shot::new(kind, [0.0, 0.0], [0.0, 0.0]))?;
/// world.change_shot(ball, ShotChange::new().velocity([8.0, 3.0]).lifetime(2.0))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShotChange {
    pub(super) kind: Option<KindId>,
    pub(super) position: Option<Vector>,
    pub(super) velocity: Option<Vector>,
    pub(super) spin: Option<Vector>,
    pub(super) nose: Option<Vector>,
    pub(super) lifetime: Option<f64>,
    pub(super) owner: Option<TargetId>,
    pub(super) tag: Option<u64>,
}

stored! { struct ShotChange { kind, position, velocity, spin, nose, lifetime, owner, tag } }

impl ShotChange {
    /// A change of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The shot keeps its id and what is left of its lifetime; its curves and range start anew.
        kind: Some(KindId),
        /// Teleports the shot: it touches nothing on the way.
        position: Some(vector),
        /// Metres a second.
        velocity: Some(vector),
        /// Radians a second.
        spin: Some(vector),
        /// Where a kind with a nose points.
        nose: Some(vector),
        /// Seconds from now; infinity for none.
        lifetime: Some(f64),
        /// A target that it cannot hit until it has once been clear of it.
        owner: Some(TargetId),
        /// The game's own number for it.
        tag: Some(u64),
    }
}

/// A live shot, as of the end of the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShotState {
    /// Its id.
    pub id: ShotId,
    /// Its kind.
    pub kind: KindId,
    /// Of its centre, in metres.
    pub position: DVec3,
    /// Metres a second.
    pub velocity: DVec3,
    /// Radians a second.
    pub spin: DVec3,
    /// A unit vector. If its kind has no nose, along the velocity, or up.
    pub nose: DVec3,
    /// Seconds until it expires.
    pub lifetime: Option<f64>,
    /// The game's own number for it.
    pub tag: u64,
    /// Whether it has come to rest, or is stuck.
    pub is_resting: bool,
    /// What it is stuck in.
    pub stuck_in: Option<ColliderId>,
    /// Its stage, if its kind steers. See [`World::stage_name`](crate::World::stage_name).
    pub stage: Option<usize>,
}
