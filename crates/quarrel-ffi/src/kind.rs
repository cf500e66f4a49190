//! What all shots of one kind share.

use quarrel::{Bounce, DragTable, Kind, KindId, Lost, Response};

use crate::handles::{Id, QuarrelKindId};
use crate::memory::{Growable, Out, growable, init, read, read_optional};
use crate::session::changing;
use crate::stage::QuarrelStage;
use crate::status::{Outcome, QuarrelStatus, Refusal};
use crate::steer::{QuarrelArrive, QuarrelHoming, QuarrelRocket};
use crate::values::*;
use crate::world::QuarrelWorld;

/// Where a kind's drag coefficient comes from: one of `QUARREL_DRAG_*`.
pub type QuarrelDrag = u32;
/// Its `drag_coefficient`.
pub const QUARREL_DRAG_CONSTANT: QuarrelDrag = 0;
/// Its `drag_table`, by speed through the air.
pub const QUARREL_DRAG_BY_SPEED: QuarrelDrag = 1;
/// Its `drag_table`, by Reynolds number.
pub const QUARREL_DRAG_BY_REYNOLDS: QuarrelDrag = 2;
/// The built-in table of a smooth sphere.
pub const QUARREL_DRAG_SMOOTH_SPHERE: QuarrelDrag = 3;

/// What a shot does when the target that it steers for is removed: one of `QUARREL_LOST_*`.
pub type QuarrelLost = u32;
/// It has no goal: homing flies straight on, and arrive stops.
pub const QUARREL_LOST_FLY_ON: QuarrelLost = 0;
/// It goes to where the target was.
pub const QUARREL_LOST_LAST_PLACE: QuarrelLost = 1;
/// Whenever it has no goal, it takes the nearest target that it could hit and has in view.
pub const QUARREL_LOST_NEAREST: QuarrelLost = 2;
/// It bursts.
pub const QUARREL_LOST_BURST: QuarrelLost = 3;

/// How a kind comes off obstacles: it bounces, then slides or rolls, then rests.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelBounce {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: friction trades spin and velocity, so that the shot rolls. It needs a radius.
    pub ball: u32,
    /// After so many bounces, the next impact ends the shot; `QUARREL_NO_COUNT` by default.
    pub limit: u32,
    /// Not used.
    pub reserved: u32,
    /// The share of the normal speed that a bounce keeps, from 0 to 1; 0.5 by default.
    pub restitution: f64,
    /// Coulomb's coefficient.
    pub friction: f64,
    /// Metres a second; 0.05 by default. A slower rebound stays on the surface.
    pub rest_speed: f64,
    /// A ball's moment of inertia over mass times radius squared; 0.4, a solid one's, by default.
    pub ball_inertia: f64,
    /// A rolling ball slows by this share of the acceleration that presses it to the surface.
    pub rolling_resistance: f64,
}

/// A kind of shot. By default it is a point of 1 kg that feels only gravity, lives for ever, and
/// ends at the first thing it touches. Its pointers are NULL by default; of `homing`, `arrive`,
/// `rocket` and `stages`, at most one may be set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelKindDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// How many targets a shot passes through before one stops it.
    pub pierce: u32,
    /// The collision layers that its shots touch, a bit each; all by default.
    pub hits: u32,
    /// The layers that its shots are on, by which a region picks them; the lowest by default.
    pub layers: u32,
    /// Its shots end on colliders on these layers. A layer in none of these four sets bounces shots
    /// off obstacles if they can, and ends them otherwise. Of several sets, the later one counts.
    pub ends_on: u32,
    /// Its shots bounce off colliders on these layers.
    pub bounces_on: u32,
    /// Its shots fly on through colliders on these layers.
    pub pierces_on: u32,
    /// Its shots stay in colliders on these layers, and ride along.
    pub sticks_on: u32,
    /// Flag: keeps each shot's last position, so that instances are right across bounces.
    pub interpolate: u32,
    /// Reserves memory for so many live shots, so that firing them does not allocate.
    pub capacity: u32,
    /// `QUARREL_DRAG_CONSTANT` by default.
    pub drag: QuarrelDrag,
    /// `QUARREL_LOST_FLY_ON` by default.
    pub when_lost: QuarrelLost,
    /// The length of `drag_table`.
    pub drag_table_count: u32,
    /// The length of `speed_curve`.
    pub speed_curve_count: u32,
    /// The length of `turn_curve`.
    pub turn_curve_count: u32,
    /// The length of `wave_amplitude`.
    pub wave_amplitude_count: u32,
    /// The length of `stages`.
    pub stage_count: u32,
    /// Not used.
    pub reserved: u32,
    /// Metres. A shot collides as a sphere of this radius, and the air acts on its disc.
    pub radius: f64,
    /// Kilograms. Unset, 1.
    pub mass: f64,
    /// Metres, for lift and attitude. Unset, twice the radius.
    pub length: f64,
    /// Seconds after which a shot expires. Unset, never.
    pub lifetime: f64,
    /// Metres of path after which a shot expires. Unset, none.
    pub max_distance: f64,
    /// Metres a second. Unset, none, but 100 for a rocket.
    pub max_speed: f64,
    /// Multiplies the world's gravity. Unset, 1, but 0 for a kind that steers.
    pub gravity_scale: f64,
    /// The rate at which velocity decays, per second.
    pub damping: f64,
    /// The constant Cd of its drag.
    pub drag_coefficient: f64,
    /// Of the lift that spin makes; 0.785 suits a cylinder.
    pub lift_coefficient: f64,
    /// The rate at which spin decays, per second.
    pub spin_decay: f64,
    /// Gives it a nose that the air swings. Positive turns the nose into the wind, as on an arrow.
    pub pitch_coefficient: f64,
    /// Gives it a nose, and makes spin about that push sideways. Positive sends right-handed spin to
    /// the right. In left-handed axes, such as Unity's, give the opposite spin to drift right.
    pub drift_coefficient: f64,
    /// The moment of inertia that resists the nose's swing. Unset, a solid cylinder's.
    pub inertia: f64,
    /// The rate at which the nose's swing decays, per second.
    pub angular_damping: f64,
    /// Seconds that pass for its shots in each second of the world. Unset, 1.
    pub time_scale: f64,
    /// Metres. Targets this near to a shot that hits or expires get a burst event. Unset, none do.
    pub burst_radius: f64,
    /// Swings a second of `wave_amplitude`.
    pub wave_frequency: f64,
    /// With `stages`, the limit of the gyros in radians a second. Unset, pi if a stage needs them.
    pub turn_rate: f64,
    /// Makes its shots bounce off obstacles, where they would end.
    pub bounce: *const QuarrelBounce,
    /// Drag coefficients, as `drag` says.
    pub drag_table: *const QuarrelCurvePoint,
    /// Multiplies how far a shot moves, by its age.
    pub speed_curve: *const QuarrelCurvePoint,
    /// Turns the velocity about up by so many radians a second, by the shot's age.
    pub turn_curve: *const QuarrelCurvePoint,
    /// Swings a shot so many metres to each side of its path, by its age.
    pub wave_amplitude: *const QuarrelCurvePoint,
    /// Makes its shots turn toward their goals.
    pub homing: *const QuarrelHoming,
    /// Makes its shots stop on their goals.
    pub arrive: *const QuarrelArrive,
    /// Makes its shots rockets.
    pub rocket: *const QuarrelRocket,
    /// Makes its shots go through these stages in order, and burst after the last.
    pub stages: *const QuarrelStage,
}

growable!(QuarrelBounce.rolling_resistance, QuarrelKindDef.stages);

impl Default for QuarrelBounce {
    fn default() -> Self {
        Self {
            limit: QUARREL_NO_COUNT,
            restitution: 0.5,
            rest_speed: 0.05,
            ball_inertia: 0.4,
            ..Self::zeroed()
        }
    }
}

impl QuarrelBounce {
    pub(crate) fn build(self) -> Outcome<Bounce> {
        let mut bounce = given(self.restitution).map_or_else(Bounce::default, Bounce::new);
        set!(bounce, self, {
            numbers: friction, rest_speed, ball_inertia, rolling_resistance;
            flags: ball;
        });
        set!(bounce.limit((self.limit != QUARREL_NO_COUNT).then_some(self.limit)));
        Ok(bounce)
    }
}

impl Default for QuarrelKindDef {
    fn default() -> Self {
        Self {
            hits: u32::MAX,
            layers: 1,
            mass: QUARREL_UNSET,
            length: QUARREL_UNSET,
            lifetime: QUARREL_UNSET,
            max_distance: QUARREL_UNSET,
            max_speed: QUARREL_UNSET,
            gravity_scale: QUARREL_UNSET,
            inertia: QUARREL_UNSET,
            time_scale: QUARREL_UNSET,
            burst_radius: QUARREL_UNSET,
            turn_rate: QUARREL_UNSET,
            ..Self::zeroed()
        }
    }
}

impl QuarrelKindDef {
    pub(crate) unsafe fn build(self) -> Outcome<Kind> {
        only_with!(self: Self, {
            turn_rate if self.stage_count > 0 => "`stages`";
            wave_frequency if self.wave_amplitude_count > 0 => "`wave_amplitude`";
        });
        let ways = [Lost::FlyOn, Lost::LastPlace, Lost::Nearest, Lost::Burst];
        let mut kind = Kind::new().when_lost(choice("when_lost", self.when_lost, &ways)?);
        set!(kind, self, {
            numbers: radius, mass, length, lifetime, max_distance, max_speed, gravity_scale;
            numbers: damping, drag_coefficient, lift_coefficient, spin_decay, pitch_coefficient;
            numbers: drift_coefficient, inertia, angular_damping, time_scale, burst_radius;
            integers: pierce, hits, layers, capacity;
            flags: interpolate;
        });
        for (layers, response) in [
            (self.ends_on, Response::End),
            (self.bounces_on, Response::Bounce),
            (self.pierces_on, Response::Pierce),
            (self.sticks_on, Response::Stick),
        ] {
            kind = kind.on_contact(layers, response);
        }
        set!(
            kind.bounce(
                read_optional("bounce", self.bounce)?.map(QuarrelBounce::build).transpose()?
            )
        );
        set!(kind.drag_table(self.table()?));
        set!(kind.speed_curve(curve("speed_curve", self.speed_curve, self.speed_curve_count)?));
        set!(kind.turn_curve(curve("turn_curve", self.turn_curve, self.turn_curve_count)?));
        set!(kind.steer(self.steer()?));
        Ok(match curve("wave_amplitude", self.wave_amplitude, self.wave_amplitude_count)? {
            Some(amplitude) => kind.wave(amplitude, self.wave_frequency),
            None => kind,
        })
    }

    unsafe fn table(&self) -> Outcome<Option<DragTable>> {
        let points = pairs("drag_table", self.drag_table, self.drag_table_count)?;
        match self.drag {
            QUARREL_DRAG_BY_SPEED => Ok(Some(DragTable::by_speed(points))),
            QUARREL_DRAG_BY_REYNOLDS => Ok(Some(DragTable::by_reynolds(points))),
            QUARREL_DRAG_CONSTANT | QUARREL_DRAG_SMOOTH_SPHERE if self.drag_table_count > 0 => {
                Err(Refusal::invalid("drag", "must say what `drag_table` goes by"))
            }
            QUARREL_DRAG_CONSTANT => Ok(None),
            QUARREL_DRAG_SMOOTH_SPHERE => Ok(Some(DragTable::smooth_sphere())),
            other => Err(no_such_choice("drag", other, QUARREL_DRAG_SMOOTH_SPHERE)),
        }
    }
}

/// Fills a `QuarrelBounce` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_bounce(
    def: *mut QuarrelBounce,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelKindDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_kind_def(
    def: *mut QuarrelKindDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Adds a kind of shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_kind(
    world: QuarrelWorld,
    def: *const QuarrelKindDef,
    kind: *mut QuarrelKindId,
) -> QuarrelStatus {
    changing(world, |world| {
        Out::new("kind", kind)?.put(world.add_kind(read("def", def)?.build()?)?.to_c())
    })
}

/// Changes a kind's time scale from the next tick on: below 1 is slow motion, and 0 freezes it.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_time_scale(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    time_scale: f64,
) -> QuarrelStatus {
    changing(world, |world| Ok(world.set_time_scale(KindId::from_c("kind", kind)?, time_scale)?))
}
