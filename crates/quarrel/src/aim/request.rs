//! What a game asks of the aim.

use std::mem::discriminant;

use crate::builder::setters;
use crate::math::Vector;
use crate::{IntoVector, KindId, Shot, Solution, TargetId};

/// What to aim at: a [`TargetId`], a point, or a point that moves.
///
/// ```
/// # use quarrel::Mark;
/// let runner = Mark::at([30.0, 0.0, 5.0]).velocity([0.0, 0.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub(super) target: Option<TargetId>,
    pub(super) position: Vector,
    pub(super) velocity: Vector,
    pub(super) acceleration: Vector,
}

impl Mark {
    /// A point that is at `position` now.
    #[inline]
    pub fn at(position: impl IntoVector) -> Self {
        let (position, zero) = (Vector::of(position), Vector::ZERO);
        Self { target: None, position, velocity: zero, acceleration: zero }
    }

    /// A point that moves with a target, at `offset` from its centre.
    #[inline]
    pub fn on(target: TargetId, offset: impl IntoVector) -> Self {
        Self { target: Some(target), ..Self::at(offset) }
    }

    setters! {
        /// Metres a second; on a target, added to its own.
        velocity: vector,
        /// Metres a second squared; on a target, added to its own.
        acceleration: vector,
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
}

impl Constraint {
    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Speed(_) => "speed",
            Self::Time(_) => "time",
            Self::Apex(_) => "apex",
            Self::ArrivalSpeed(_) => "arrival_speed",
        }
    }
}

/// A question for [`World::aim`](crate::World::aim). It needs one of [`speed`](Self::speed),
/// [`time`](Self::time), [`apex`](Self::apex) and [`arrival_speed`](Self::arrival_speed). Each decides
/// the others, so an aim with two of them is refused.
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
    pub(super) shot: Shot,
    pub(super) mark: Mark,
    pub(super) constraint: Option<Constraint>,
    /// Another sort of goal that was set as well, which is an error.
    pub(super) rival: Option<Constraint>,
    pub(super) barrel: f64,
    pub(super) elevation: Option<[f64; 2]>,
    pub(super) delay: f64,
    pub(super) horizon: Option<f64>,
    pub(super) low_only: bool,
    pub(super) check_obstacles: bool,
    pub(super) bank: bool,
    /// The muzzle velocity and flight time of an earlier answer.
    pub(super) warm_start: Option<(Vector, f64)>,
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
        Self {
            shot: Shot { velocity: Vector::ZERO, ..shot },
            mark: target.into(),
            constraint: None,
            rival: None,
            barrel: 0.0,
            elevation: None,
            delay: 0.0,
            horizon: None,
            low_only: false,
            check_obstacles: true,
            bank: false,
            warm_start: None,
        }
    }

    /// Fixes the muzzle speed, in m/s, without the carrier's.
    #[must_use]
    #[inline]
    pub fn speed(self, speed: f64) -> Self {
        self.fixing(Constraint::Speed(speed))
    }

    /// Fixes the flight time, in seconds.
    #[must_use]
    pub fn time(self, seconds: f64) -> Self {
        self.fixing(Constraint::Time(seconds))
    }

    /// Fixes the greatest height above the muzzle, in metres. The shot arrives on its way down.
    #[must_use]
    pub fn apex(self, height: f64) -> Self {
        self.fixing(Constraint::Apex(height))
    }

    /// Asks for a level pass that slides or rolls along the ground, and has this speed in m/s when
    /// it gets to the target. Heights are left out of its miss.
    #[must_use]
    pub fn arrival_speed(self, speed: f64) -> Self {
        self.fixing(Constraint::ArrivalSpeed(speed))
    }

    #[inline]
    fn fixing(self, constraint: Constraint) -> Self {
        match self.constraint {
            Some(held) if discriminant(&held) != discriminant(&constraint) => {
                Self { rival: Some(constraint), ..self }
            }
            _ => Self { constraint: Some(constraint), ..self },
        }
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

    setters! {
        /// Metres from the pivot at `from` to the muzzle, along the muzzle velocity.
        barrel: f64,
        /// Seconds from now until the shot is fired. The target moves on meanwhile; `from` is
        /// where the shooter will be then. See [`Solution::tick`].
        delay: f64,
        /// The longest flight to consider, in seconds. By default the shot's lifetime. If it has
        /// none, 30, or up to 600 for a lob at a far target. It never reaches past the lifetime.
        horizon: Some(f64),
        /// Stops at the earliest direct solution, which is several times as fast.
        low_only: bool,
        /// Predicts each solution to see whether it [is blocked](Solution::is_blocked), and lets
        /// obstacles stop the [closest attempt](crate::Solutions::closest). On by default; in a
        /// world with other colliders it costs more than the aim itself.
        check_obstacles: bool,
        /// Adds the solutions that bounce once off a plane, a box, a mesh or a wall of tiles. It
        /// needs a [`speed`](Self::speed) and a kind that bounces.
        bank: bool,
    }

    shot_setters! {
        /// The shooter's own velocity, which is added to the muzzle velocity.
        carrier_velocity: impl IntoVector,
        /// Radians a second, in the world's axes.
        spin: impl IntoVector,
        /// A target that the shot cannot hit until it has once been clear of it.
        owner: TargetId,
        /// The game's own number for the shot.
        tag: u64,
    }
}
