//! The answers of the aim.

use glam::DVec3;

use crate::defs::{ColliderId, Shot, TargetId};
use crate::math::Vector;

/// One launch, and where it meets the target or comes closest to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    pub(super) shot: Shot,
    pub(super) tick: u64,
    pub(super) time: f64,
    pub(super) position: Vector,
    pub(super) miss: f64,
    pub(super) up: Vector,
    pub(super) bank: Option<Vector>,
    pub(super) is_blocked: bool,
    pub(super) blocker: Option<ColliderId>,
    pub(super) target: Option<TargetId>,
}

impl Solution {
    /// The shot to fire.
    pub fn shot(&self) -> Shot {
        self.shot
    }

    /// Fire the shot when the world's [tick](crate::World::tick) is this. Without a delay, that is now.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How far into that tick the shot is [fired](Shot::fraction).
    pub fn fraction(&self) -> f64 {
        self.shot.fraction
    }

    /// At the muzzle and without the carrier's, in m/s.
    pub fn velocity(&self) -> DVec3 {
        self.shot.velocity.public()
    }

    /// Where the shot starts: at the end of the barrel.
    pub fn muzzle(&self) -> DVec3 {
        self.shot.position.public()
    }

    /// The angle of the muzzle velocity above level, in radians.
    pub fn elevation(&self) -> f64 {
        let velocity = self.shot.velocity;
        libm::atan2(velocity.dot(self.up), velocity.across(self.up).length())
    }

    /// The target that it is aimed at, if the mark is on one.
    pub fn target(&self) -> Option<TargetId> {
        self.target
    }

    /// Seconds of flight.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Where the target's centre is after that flight.
    pub fn position(&self) -> DVec3 {
        self.position.public()
    }

    /// Metres between the shot's centre and the target's after that flight.
    pub fn miss(&self) -> f64 {
        self.miss
    }

    /// Where the centre of a [bank shot](crate::Aim::bank) is when it bounces.
    pub fn bank(&self) -> Option<DVec3> {
        self.bank.map(Vector::public)
    }

    /// Whether the shot would end, stick or be turned aside before it gets there, or its barrel
    /// reaches into an obstacle. Always false if the [check](crate::Aim::check_obstacles) is off.
    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    /// The obstacle or other target that blocks it. `None` if it is clear, or if it is stopped by
    /// the world's bounds or its kind's greatest distance.
    pub fn blocker(&self) -> Option<ColliderId> {
        self.blocker
    }
}

/// The ways to reach a target, or else the closest attempt.
///
/// ```
/// # use quarrel::*;
/// let mut world = World::new(WorldDef::default().gravity([0.0, -10.0]))?;
/// let stone = world.add_kind(Kind::new())?;
/// // 20 m/s carries 40 m at most.
/// let found = world.aim(Aim::new(stone, [0.0, 0.0], [41.0, 0.0]).speed(20.0))?;
/// assert!(found.low().is_none());
/// assert!((found.closest().unwrap().miss() - 0.709).abs() < 0.01);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solutions {
    /// By flight time if they reach the target; otherwise the closest attempt alone.
    pub(super) launches: Vec<Solution>,
    pub(super) reaches: bool,
    pub(super) is_cut_short: bool,
}

impl Solutions {
    /// Every solution, earliest first.
    pub fn all(&self) -> &[Solution] {
        if self.reaches { &self.launches } else { &[] }
    }

    /// The earliest solution: the low arc.
    pub fn low(&self) -> Option<Solution> {
        self.all().first().copied()
    }

    /// The latest solution: the high arc, or the low one if no other is within the horizon.
    pub fn high(&self) -> Option<Solution> {
        self.all().last().copied()
    }

    /// The earliest solution that nothing blocks.
    pub fn first_clear(&self) -> Option<Solution> {
        self.all().iter().find(|solution| !solution.is_blocked).copied()
    }

    /// The attempt that misses least, when there is no solution.
    ///
    /// For an aim by speed, a flight counts only up to the first obstacle that it touches, unless
    /// the [check](crate::Aim::check_obstacles) is off. So on level ground, the attempt at a target
    /// that is too far off is the one of greatest range, and its miss is from where it lands.
    pub fn closest(&self) -> Option<Solution> {
        self.launches.first().copied().filter(|_| !self.reaches)
    }

    /// Whether the search met its bound on work or on solutions, so that there may be more.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Keeps a launch that reaches the target, or one that misses by less than any so far.
    pub(super) fn add(&mut self, launch: Solution, reaches: bool) {
        if reaches && self.reaches {
            let speed = launch.shot.velocity.length();
            let is_same = |other: &Solution| {
                (other.time - launch.time).abs() <= 1e-3 * launch.time
                    && (other.shot.velocity - launch.shot.velocity).length() <= 1e-3 * speed
            };
            if !self.launches.iter().any(is_same) {
                let place = self.launches.partition_point(|other| other.time <= launch.time);
                self.launches.insert(place, launch);
            }
        } else if reaches || self.all().is_empty() && self.is_closer(&launch) {
            self.launches.clear();
            self.launches.reserve_exact(1);
            self.launches.push(launch);
            self.reaches = reaches;
        }
    }

    fn is_closer(&self, launch: &Solution) -> bool {
        self.launches.first().is_none_or(|best| launch.miss < best.miss)
    }
}
