//! The options of one volley.

use std::f64::consts::{PI, TAU};

use super::ids::{KindId, TargetId};
use super::upgrades::Upgrades;
use crate::codec::stored;
use crate::error::Result;
use crate::math::Vector;
use crate::options::Declared;
use crate::{check, limits};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrangement {
    Ring,
    /// The angle from the first shot to the last.
    Fan(f64),
    /// The angle from the middle to the rim.
    Cone(f64),
}

stored! { enum Arrangement { 0 Ring, 1 Fan(value), 2 Cone(value) } }

options! {
    /// One volley: shots of one kind, laid out round a heading.
    ///
    /// An [`Emitter`](crate::Emitter) fires it on a schedule, and
    /// [`World::add_release`](crate::World::add_release) makes a shot fire it.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let pellet = world.add_kind(Kind::new())?;
    /// let buckshot = Pattern::cone(pellet, 9, 0.05).speed(300.0).speed_spread(20.0).spread(0.01);
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Copy, Debug)]
    pub struct Pattern: Record {
        /// The kind of its shots.
        @required kind: KindId = KindId::NONE;
        /// Shots in a volley.
        @usual count: usize = 1 => within(1.0, limits::SHOTS as f64);
        @own arrangement: Arrangement = Arrangement::Ring;
        /// The heading's turn about the axis from each volley to the next: on a ring, a spiral.
        twist: f64, in "rad" => within(-TAU, TAU);
        /// At the muzzle.
        speed: f64 = 10.0, in "m/s" => within(0.0, limits::SPEED);
        /// Each shot's speed is changed at random by up to this, either way.
        speed_spread: f64, in "m/s" => within(0.0, limits::SPEED);
        /// Each shot's direction is changed at random by up to this.
        spread: f64, in "rad" => within(0.0, PI);
        /// How far from the muzzle, along its own direction, each shot starts.
        offset: f64, in "m" => distance();
        /// The fraction of the velocity of what fires it that is added to each shot's.
        inherit_velocity: f64 => within(-1e3, 1e3);
        /// The heading: a ring's first shot, or the middle of a fan or a cone.
        direction: Option<Vector>, or "+x; for a release, out of the obstacle that the shot touched, or else along its velocity" => direction();
        /// What rings, fans and twists turn about in 3D. In 2D it is always z.
        axis: Option<Vector>, or "up" => direction();
        @flatten upgrades: Upgrades;
        /// Heads each volley at where a target is then, for as long as that exists.
        point_at: Option<TargetId>;
    }
    set on Pattern[];
}

impl Pattern {
    fn new(kind: KindId, count: usize, arrangement: Arrangement) -> Self {
        Self { kind, count, arrangement, ..Self::blank() }
    }

    /// Evenly all round the [axis](Self::axis), the first along the heading.
    pub fn ring(kind: KindId, count: usize) -> Self {
        Self::new(kind, count, Arrangement::Ring)
    }

    /// A ring of `arms` shots that turns by `twist` radians from each volley to the next.
    pub fn spiral(kind: KindId, arms: usize, twist: f64) -> Self {
        Self::ring(kind, arms).twist(twist)
    }

    /// Evenly over `angle` radians, centred on the heading and spreading across the [axis](Self::axis).
    pub fn fan(kind: KindId, count: usize, angle: f64) -> Self {
        Self::new(kind, count, Arrangement::Fan(angle))
    }

    /// Evenly through a cone that is `angle` radians from side to side. In 2D, a fan.
    pub fn cone(kind: KindId, count: usize, angle: f64) -> Self {
        Self::new(kind, count, Arrangement::Cone(angle / 2.0))
    }

    /// Evenly in all directions. In 2D, a ring.
    pub fn sphere(kind: KindId, count: usize) -> Self {
        Self::new(kind, count, Arrangement::Cone(PI))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::count("count", self.count, limits::SHOTS)?;
        match self.arrangement {
            Arrangement::Ring => {}
            Arrangement::Fan(angle) => check::within("angle", angle, 0.0, TAU)?,
            Arrangement::Cone(half) => check::within("angle", 2.0 * half, 0.0, TAU)?,
        }
        self.check_ranges()?;
        check::within(
            "speed_spread",
            self.speed_spread,
            0.0,
            self.speed.min(limits::SPEED - self.speed),
        )
    }
}
