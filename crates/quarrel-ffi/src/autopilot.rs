//! The rocket's steering, for a craft that the game moves itself.

use quarrel::formulas::Autopilot;

use crate::handles::{Object, QuarrelHandle, Type};
use crate::memory::{Growable, Out, growable, init, read};
use crate::stage::{QuarrelManeuver, maneuver};
use crate::status::{QuarrelStatus, Refusal, answer, guard};
use crate::steer::QuarrelRocket;
use crate::values::*;

/// Works the thruster and the gyros of one craft. It remembers its last error and lead point.
pub type QuarrelAutopilot = QuarrelHandle;

/// The craft that an autopilot flies.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelAutopilotDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// At full thrust, in metres a second squared. It must be set.
    pub acceleration: f64,
    /// The limit of its gyros, in radians a second; pi by default.
    pub turn_rate: f64,
    /// Its top speed; 100 by default.
    pub max_speed: f64,
    /// The proportional gain of `QUARREL_MANEUVER_CRUISE`; 6 by default.
    pub kp: f64,
    /// Its derivative gain; 480 by default.
    pub kd: f64,
    /// The gravity to allow for.
    pub gravity: QuarrelVec3,
}

/// What an autopilot is told in one step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSituation {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What to fly. It must be set.
    pub maneuver: QuarrelManeuver,
    /// The craft's.
    pub position: QuarrelVec3,
    /// The craft's.
    pub velocity: QuarrelVec3,
    /// The direction in which it pushes.
    pub nose: QuarrelVec3,
    /// The goal's.
    pub goal_position: QuarrelVec3,
    /// The goal's.
    pub goal_velocity: QuarrelVec3,
}

/// What an autopilot asks for in one step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelControls {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// The angular velocity for the gyros. In 2D only z is used.
    pub turn: QuarrelVec3,
    /// The share of full thrust, from 0 to 1.
    pub throttle: f64,
    /// From the craft to the lead point.
    pub lead: QuarrelVec3,
}

growable!(QuarrelAutopilotDef.gravity, QuarrelSituation.goal_velocity, QuarrelControls.lead);

impl Object for Autopilot {
    const TYPE: Type = Type::Autopilot;
    const FIELD: &'static str = "autopilot";
}

impl Default for QuarrelAutopilotDef {
    fn default() -> Self {
        let QuarrelRocket { turn_rate, kp, kd, .. } = QuarrelRocket::default();
        Self { acceleration: QUARREL_UNSET, turn_rate, max_speed: 100.0, kp, kd, ..Self::zeroed() }
    }
}

impl Default for QuarrelSituation {
    fn default() -> Self {
        Self::zeroed()
    }
}

/// Fills a `QuarrelAutopilotDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_autopilot_def(
    def: *mut QuarrelAutopilotDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelSituation` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_situation(
    def: *mut QuarrelSituation,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Makes an autopilot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_autopilot_new(
    def: *const QuarrelAutopilotDef,
    autopilot: *mut QuarrelAutopilot,
) -> QuarrelStatus {
    guard(|| {
        let (def, out) = (read("def", def)?, Out::new("autopilot", autopilot)?);
        let autopilot = Autopilot::new(
            required("acceleration", def.acceleration)?,
            def.turn_rate,
            def.max_speed,
        );
        let autopilot =
            autopilot.and_then(|it| it.gains(def.kp, def.kd)?.gravity(def.gravity.get()));
        out.put(answer(autopilot)?.register()?)
    })
}

/// The controls for the next `dt` seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_autopilot_control(
    autopilot: QuarrelAutopilot,
    situation: *const QuarrelSituation,
    dt: f64,
    controls: *mut QuarrelControls,
    struct_size: u32,
) -> QuarrelStatus {
    guard(|| {
        let (now, out) =
            (read("situation", situation)?, Out::sized("controls", controls, struct_size)?);
        let maneuver =
            maneuver(now.maneuver)?.ok_or_else(|| Refusal::invalid("maneuver", "must be set"))?;
        let craft = (now.position.get(), now.velocity.get());
        let goal = (now.goal_position.get(), now.goal_velocity.get());
        let controls = Autopilot::write(autopilot, |it| {
            answer(it.control(maneuver, craft, now.nose.get(), goal, dt))
        })?;
        out.put(QuarrelControls {
            turn: controls.turn.into(),
            throttle: controls.throttle,
            lead: controls.lead.into(),
            ..QuarrelControls::zeroed()
        })
    })
}
