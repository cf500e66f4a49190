//! What a game asks of the aim.

use super::solution::Solution;
use crate::defs::{KindId, Shot, TargetId};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::{IntoVector, Vector};
use crate::options::{Declared, Layers};

options! {
    /// What to aim at: a [`TargetId`], a point, or a point that moves.
    ///
    /// ```
    /// # use quarrel::Mark;
    /// let runner = Mark::at([30.0, 0.0, 5.0]).velocity([0.0, 0.0, 6.0]);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Mark {
        @own target: Option<TargetId>;
        @own position: Vector;
        /// Of the point to aim at. On a target, it is added to the target's own.
        velocity: Vector, in "m/s" => rate();
        /// Of the point to aim at. On a target, it is added to the target's own.
        acceleration: Vector, in "m/s²" => rate();
    }
    set on Mark[];
}

impl Mark {
    /// A point that is at `position` now.
    #[inline]
    pub fn at(position: impl IntoVector) -> Self {
        Self { position: Vector::of(position), ..Self::blank() }
    }

    /// A point that moves with a target, at `offset` from its centre.
    #[inline]
    pub fn on(target: TargetId, offset: impl IntoVector) -> Self {
        Self { target: Some(target), ..Self::at(offset) }
    }
}

impl From<TargetId> for Mark {
    #[inline]
    fn from(target: TargetId) -> Self {
        Self::on(target, [0.0; 3])
    }
}

impl<V: IntoVector> From<V> for Mark {
    #[inline]
    fn from(position: V) -> Self {
        Self::at(position)
    }
}

/// What is fixed about the launch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Constraint {
    Speed(f64),
    Time(f64),
    Apex(f64),
    ArrivalSpeed(f64),
    Angle(f64),
}

impl Constraint {
    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Speed(_) => "speed",
            Self::Time(_) => "time",
            Self::Apex(_) => "apex",
            Self::ArrivalSpeed(_) => "arrival_speed",
            Self::Angle(_) => "angle",
        }
    }
}

options! {
    /// A question for [`World::aim`](crate::World::aim). It needs one of [`speed`](Self::speed),
    /// [`time`](Self::time), [`apex`](Self::apex), [`angle`](Self::angle) and
    /// [`arrival_speed`](Self::arrival_speed). Each decides the others, so an aim with two of them is refused.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let shell = world.add_kind(Kind::new())?;
    /// let aim = Aim::new(shell, [0.0, 2.0, 0.0], [90.0, 0.0, 20.0]).speed(40.0).barrel(3.0);
    /// assert_eq!(world.aim(aim)?.all().len(), 2);
    /// assert_eq!(world.aim(aim.elevation(-0.1, 0.5))?.all().len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Aim {
        /// At the barrel's pivot, and with no muzzle velocity yet.
        @own shot: Shot = Shot::blank();
        @own mark: Mark = Mark::blank();
        /// Fixes the muzzle speed, without the carrier's.
        speed: Option<f64>, in "m/s" => positive(limits::SPEED);
        /// Fixes the flight time.
        time: Option<f64>, in "s" => positive(f64::MAX);
        /// Fixes the greatest height above the muzzle. The shot arrives on its way down.
        apex: Option<f64>, in "m" => positive(limits::COORDINATE);
        /// Asks for a level pass that slides or rolls along the ground, and has this speed when it gets to
        /// the target. Heights are left out of its miss.
        arrival_speed: Option<f64>, in "m/s" => within(0.0, limits::SPEED);
        /// From the pivot, at the shot's position, to the muzzle, along the muzzle velocity.
        barrel: f64, in "m" => within(0.0, limits::SHOT_SIZE);
        @own elevation: Option<[f64; 2]>;
        /// The time from now until the shot is [fired](crate::Solution::tick). The target moves on meanwhile,
        /// and the shot's position is where the shooter will be then.
        delay: f64, in "s" => within(0.0, f64::INFINITY).not_in_scenes();
        /// The longest flight to consider. It never reaches past the shot's lifetime.
        horizon: Option<f64>, or "the lifetime; with none, 30, or up to 600 for a lob at a far target", in "s" => positive(f64::MAX);
        /// Stops at the earliest direct solution, which is several times as fast.
        low_only: bool => not_in_scenes();
        /// Predicts each solution to see whether it [is blocked](crate::Solution::is_blocked), and lets obstacles
        /// stop the [closest attempt](crate::Solutions::closest). In a world with other colliders it costs more
        /// than the aim itself.
        check_obstacles: bool = true => not_in_scenes();
        /// Adds the solutions that bounce once off a plane, a box, a flat part of a mesh or a wall of tiles. It
        /// needs a `speed` and a kind that bounces.
        bank: bool;
        /// The muzzle velocity and flight time of an earlier answer.
        @own warm_start: Option<(Vector, f64)>;
        /// Aims at the nearest target on these collision layers that has a clear solution, and gives only
        /// those. The mark's position is then from that target's centre.
        picks: Layers, or "none" => layers().not_in_scenes();
        /// The farthest target that it picks.
        range: Option<f64>, or "any", in "m" => distance().not_in_scenes();
        /// A solution is blocked if its shot would pierce, or its burst would catch, a target on these
        /// collision layers.
        spares: Layers, or "none" => layers().not_in_scenes();
        /// Fixes the barrel's angle above level, as a club's loft does, and finds the speed.
        angle: Option<f64>, in "rad" => within(-std::f64::consts::FRAC_PI_2, std::f64::consts::FRAC_PI_2);
    }
    set on Aim[];
}

macro_rules! shot_setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        #[must_use]
        #[inline]
        pub fn $name(mut self, value: $type) -> Self {
            self.shot = self.shot.$name(value);
            self
        }
    )*};
}

impl Aim {
    /// A shot of `kind`, fired from `from`, that is to pass through the centre of `target`.
    #[inline]
    pub fn new(kind: KindId, from: impl IntoVector, target: impl Into<Mark>) -> Self {
        Self::like(Shot::new(kind, from, [0.0; 3]), target)
    }

    /// Aims `shot`. Solutions keep all of it but its muzzle velocity.
    #[inline]
    pub fn like(shot: Shot, target: impl Into<Mark>) -> Self {
        Self { shot: Shot { velocity: Vector::ZERO, ..shot }, mark: target.into(), ..Self::blank() }
    }

    /// Aims `shot` at the target that it [picks](Self::picks) on `layers`.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default().gravity([0.0, 0.0]))?;
    /// const FOES: u32 = 0b10;
    /// const FRIENDS: u32 = 0b100;
    /// let rocket = world.add_kind(Kind::new().burst_radius(3.0))?;
    /// world.add_target(Target::sphere([10.0, 0.0], 0.5).layers(FOES))?;
    /// world.add_target(Target::sphere([10.0, 2.0], 0.5).layers(FRIENDS))?;
    /// let loner = world.add_target(Target::sphere([-20.0, 0.0], 0.5).layers(FOES))?;
    ///
    /// let aim = Aim::at_nearest(Shot::new(rocket, [0.0, 0.0], [0.0, 0.0]), FOES).speed(40.0);
    /// assert_eq!(world.aim(aim.spares(FRIENDS))?.low().unwrap().target(), Some(loner));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn at_nearest(shot: Shot, layers: u32) -> Self {
        Self::like(shot, [0.0; 3]).picks(layers)
    }

    /// The least and greatest angle of the barrel above level, in radians.
    #[must_use]
    pub fn elevation(self, least: f64, most: f64) -> Self {
        Self { elevation: Some([least, most]), ..self }
    }

    /// Follows an earlier answer, such as last frame's, to a question by speed. While that arc
    /// still reaches the target it is the only solution; once it does not, the search starts anew.
    #[must_use]
    pub fn warm_start(self, earlier: &Solution) -> Self {
        self.warm_start_at(earlier.velocity(), earlier.time)
    }

    /// As [`warm_start`](Self::warm_start), from that answer's muzzle velocity and flight time.
    #[must_use]
    pub fn warm_start_at(self, velocity: impl IntoVector, time: f64) -> Self {
        Self { warm_start: Some((Vector::of(velocity), time)), ..self }
    }

    /// The one thing that it fixes.
    pub(super) fn constraint(&self) -> Result<Constraint> {
        let all = [
            self.speed.map(Constraint::Speed),
            self.time.map(Constraint::Time),
            self.apex.map(Constraint::Apex),
            self.arrival_speed.map(Constraint::ArrivalSpeed),
            self.angle.map(Constraint::Angle),
        ];
        let mut given = all.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(rival)) => {
                let cause =
                    format_args!("cannot be set with `{}`: each fixes the launch", first.field());
                Err(Error::invalid(rival.field(), cause))
            }
            (None, _) => Err(Error::invalid(
                "speed",
                "is missing: an aim needs a speed, a time, an apex, an angle or an arrival speed",
            )),
        }
    }

    shot_setters! {
        /// The shooter's own velocity, which is added to the muzzle velocity.
        carrier_velocity: impl IntoVector,
        /// Radians a second, in the world's axes.
        spin: impl IntoVector,
        /// A target that the shot passes through for as long as its kind [says](crate::Kind::spares_owner).
        owner: TargetId,
        /// The game's own number for the shot.
        tag: u64,
    }
}
