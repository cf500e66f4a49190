//! A shot before it is fired, and a change to one.

use quarrel::{KindId, Shot, ShotChange, Station};

use crate::goal::{QuarrelGoal, QuarrelStation};
use crate::handles::{Id, QuarrelColliderId, QuarrelKindId};
use crate::memory::{Growable, growable, init};
use crate::status::{Outcome, QuarrelStatus};
use crate::values::*;

/// A shot that is about to be fired.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShot {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: keeps a flight report. Such a shot takes the slow way through every tick.
    pub report: u32,
    /// Flag: keeps a rocket ready, at its velocity, until it is launched.
    pub held: u32,
    /// Not used.
    pub reserved: u32,
    /// It must be set.
    pub kind: QuarrelKindId,
    /// Of the muzzle.
    pub position: QuarrelVec3,
    /// At the muzzle, in metres a second.
    pub velocity: QuarrelVec3,
    /// The game's own number for it, which its events carry.
    pub tag: u64,
    /// The shooter's own velocity, which is added to the muzzle velocity.
    pub carrier_velocity: QuarrelVec3,
    /// Radians a second, right-handed.
    pub spin: QuarrelVec3,
    /// Where a kind with a nose points at first. If zero, along its velocity, or up.
    pub nose: QuarrelVec3,
    /// How far into the next tick it is fired, from 0 up to but without 1.
    pub fraction: f64,
    /// Seconds after which it expires. Unset, its kind's.
    pub lifetime: f64,
    /// A target that it cannot hit until it has once been clear of it, or 0.
    pub owner: QuarrelColliderId,
    /// One of the game's own colliders that it never hits; `QUARREL_NO_NUMBER` by default.
    pub ignore: u64,
    /// With the world's seed, decides its wobble.
    pub seed: u64,
    /// What it steers for, if its kind steers.
    pub goal: QuarrelGoal,
    /// A rocket's own settings.
    pub station: QuarrelStation,
}

/// What to set on live shots. By default nothing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelShotChange {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: `position` counts.
    pub sets_position: u32,
    /// Flag: `velocity` counts.
    pub sets_velocity: u32,
    /// Flag: `spin` counts.
    pub sets_spin: u32,
    /// Flag: `tag` counts.
    pub sets_tag: u32,
    /// Not used.
    pub reserved: u32,
    /// Another kind, or 0.
    pub kind: QuarrelKindId,
    /// Teleports the shot: it touches nothing on the way.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Radians a second.
    pub spin: QuarrelVec3,
    /// Where a kind with a nose points, unless this is zero.
    pub nose: QuarrelVec3,
    /// Seconds from now, or infinity for none, unless this is unset.
    pub lifetime: f64,
    /// A target that it cannot hit until it has once been clear of it, or 0.
    pub owner: QuarrelColliderId,
    /// The game's own number for it.
    pub tag: u64,
}

growable!(QuarrelShot.station, QuarrelShotChange.tag);

impl Default for QuarrelShot {
    fn default() -> Self {
        Self {
            lifetime: QUARREL_UNSET,
            ignore: QUARREL_NO_NUMBER,
            station: Station::new().into(),
            ..Self::zeroed()
        }
    }
}

impl QuarrelShot {
    #[inline]
    pub(crate) fn build(self) -> Outcome<Shot> {
        let mut station = Station::new();
        set!(station, self.station, { numbers: boost_time, wait_time, kp, kd, burst_distance; });
        let kind = KindId::from_c("kind", self.kind)?;
        let mut shot = Shot::new(kind, self.position.get(), self.velocity.get()).station(station);
        set!(shot, self, {
            numbers: fraction, lifetime;
            integers: tag, seed;
            optional_integers: ignore;
            flags: report, held;
            vectors: carrier_velocity, spin;
            orientations: nose;
            ids: owner;
        });
        set!(shot.goal(self.goal.build()?));
        Ok(shot)
    }
}

impl Default for QuarrelShotChange {
    fn default() -> Self {
        Self { lifetime: QUARREL_UNSET, ..Self::zeroed() }
    }
}

impl QuarrelShotChange {
    pub(crate) fn build(self) -> Outcome<ShotChange> {
        only_with!(self: Self, {
            position if self.sets_position != 0 => "`sets_position`";
            velocity if self.sets_velocity != 0 => "`sets_velocity`";
            spin if self.sets_spin != 0 => "`sets_spin`";
            tag if self.sets_tag != 0 => "`sets_tag`";
        });
        let mut change = ShotChange::new();
        set!(change, self, { numbers: lifetime; orientations: nose; ids: kind, owner; });
        set!(
            change
                .position(flag("sets_position", self.sets_position)?.then(|| self.position.get()))
        );
        set!(
            change
                .velocity(flag("sets_velocity", self.sets_velocity)?.then(|| self.velocity.get()))
        );
        set!(change.spin(flag("sets_spin", self.sets_spin)?.then(|| self.spin.get())));
        set!(change.tag(flag("sets_tag", self.sets_tag)?.then_some(self.tag)));
        Ok(change)
    }
}

/// Fills a `QuarrelShot` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_shot(
    def: *mut QuarrelShot,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelShotChange` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_shot_change(
    def: *mut QuarrelShotChange,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}
