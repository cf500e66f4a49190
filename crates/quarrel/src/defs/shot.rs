//! A shot as a game gives it, changes it and reads it.

use glam::DVec3;

use super::goal::Goal;
use super::ids::{ColliderId, KindId, ShotId, TargetId};
use super::station::Station;
use super::upgrades::Upgrades;
use crate::math::{IntoVector, Vector};
use crate::options::Declared;

options! {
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
    pub struct Shot: Record {
        /// Its kind.
        @required kind: KindId = KindId::NONE;
        /// Of the muzzle.
        @required position: Vector, in "m" => position();
        /// At the muzzle.
        @required velocity: Vector, in "m/s" => rate();
        /// The shooter's own velocity, which is added to the muzzle velocity.
        carrier_velocity: Vector, in "m/s" => rate();
        /// Right-handed. Only kinds with lift, a nose or a rolling ball keep it.
        spin: Vector, in "rad/s" => rate();
        /// Where a kind with a nose points at first.
        nose: Option<Vector>, or "along its velocity, or up" => direction();
        /// How far into the next tick it is fired, from 0 up to but without 1.
        fraction: f64 => fraction().not_in_scenes();
        /// The age at which it expires: a fuse.
        lifetime: Option<f64>, or "its kind's", in "s" => positive(f64::INFINITY);
        /// A target that it passes through for as long as its kind [says](crate::Kind::spares_owner).
        owner: Option<TargetId>;
        /// One of the game's own colliders that it never hits, such as its shooter's.
        ignore: Option<u64> => not_in_scenes();
        /// The game's own number for it, which its events carry.
        tag: u64;
        /// Keeps a [flight report](crate::FlightReport). Such a shot flies the same path, but takes the slow
        /// way through every tick.
        report: bool => not_in_scenes();
        /// What it steers for. A kind that does not [steer](crate::Kind::steer) takes no notice.
        @other goal: Option<Goal> => not_in_scenes();
        /// Keeps a [rocket](crate::Rocket) ready, at its velocity, until it is launched.
        held: bool;
        /// A rocket's own settings.
        @other station: Station;
        /// With the world's seed, decides its [wobble](crate::Homing::wobble).
        seed: u64;
        @flatten upgrades: Upgrades;
        /// It never hits a target or an obstacle with this tag, such as the turret that it starts in.
        ignore_tag: Option<u64>;
    }
    set on Shot[];
}

impl Shot {
    /// A shot of `kind` that leaves `position` with this muzzle velocity, in m/s.
    #[inline]
    pub fn new(kind: KindId, position: impl IntoVector, velocity: impl IntoVector) -> Self {
        Self {
            kind,
            position: Vector::of(position),
            velocity: Vector::of(velocity),
            ..Self::blank()
        }
    }

    #[inline]
    pub(crate) fn has_rocket_settings(&self) -> bool {
        self.held || self.station.sets_any()
    }
}

options! {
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
    #[derive(Clone, Copy, Debug, PartialEq, Default)]
    pub struct ShotChange: Record {
        /// The shot keeps its id and what is left of its lifetime; its curves and range start anew, and its
        /// script ends.
        kind: Option<KindId>, or "as it is";
        /// Teleports the shot: it touches nothing on the way.
        position: Option<Vector>, or "as it is", in "m" => position().not_in_scenes();
        /// Its new velocity.
        velocity: Option<Vector>, or "as it is", in "m/s" => rate().not_in_scenes();
        /// Its new spin.
        spin: Option<Vector>, or "as it is", in "rad/s" => rate().not_in_scenes();
        /// Where a kind with a nose points.
        nose: Option<Vector>, or "as it is" => direction().not_in_scenes();
        /// The time from now until it expires; infinity for never.
        lifetime: Option<f64>, or "as it is", in "s" => positive(f64::INFINITY);
        /// A target that it passes through for as long as its kind [says](crate::Kind::spares_owner).
        owner: Option<TargetId>, or "as it is" => not_in_scenes();
        /// The game's own number for it.
        tag: Option<u64>, or "as it is";
        /// The target that it steers for, if its kind steers.
        goal: Option<TargetId>, or "as it is" => not_in_scenes();
        @flatten upgrades: Upgrades;
    }
    set on ShotChange[];
}

impl ShotChange {
    pub(crate) fn moves_the_shot(&self) -> bool {
        self.kind.is_some()
            || self.position.is_some()
            || self.velocity.is_some()
            || self.spin.is_some()
            || self.upgrades.radius.is_some()
            || self.upgrades.hits.is_some()
    }

    /// A change of nothing.
    pub fn new() -> Self {
        Self::default()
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
    /// Metres: its own, or else its kind's.
    pub radius: f64,
}
