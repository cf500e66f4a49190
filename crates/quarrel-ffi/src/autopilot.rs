//! The rocket's steering, for a craft that the game moves itself.

use quarrel::formulas::Autopilot;

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::status::*;
use crate::steer::maneuver;
use crate::values::*;

/// Works the thruster and the gyros of one craft. It remembers its last error and lead point.
pub type QuarrelAutopilot = QuarrelHandle;

impl Object for Autopilot {
    const TYPE: Type = Type::Autopilot;
    const FIELD: &'static str = "autopilot";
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
        out.put(controls.export())
    })
}
