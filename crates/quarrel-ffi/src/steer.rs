//! How a kind steers.

use quarrel::options::Declared;
use quarrel::{Arrive, Endings, Homing, Maneuver, Stage, Steer};

use crate::generated::*;
use crate::memory::*;
use crate::status::*;
use crate::values::*;

pub(crate) fn at_most_one<T, const N: usize>(
    fields: &str,
    ways: [Option<T>; N],
) -> Outcome<Option<T>> {
    let mut ways = ways.into_iter().flatten();
    match (ways.next(), ways.next()) {
        (way, None) => Ok(way),
        _ => Err(Refusal::invalid(fields, "are ways to steer, of which only one can be set")),
    }
}

impl QuarrelHoming {
    pub(crate) unsafe fn build(self) -> Outcome<Homing> {
        only_with!(self: Self, {
            turn_rate if self.turn_rate_curve_count == 0 => "no `turn_rate_curve`";
            wobble_frequency if given(self.wobble_angle).is_some() => "`wobble_angle`";
        });
        let homing =
            match curve("turn_rate_curve", self.turn_rate_curve, self.turn_rate_curve_count)? {
                Some(curve) => Homing::new(curve),
                None => Homing::new(required("turn_rate", self.turn_rate)?),
            };
        let homing = self.fill_homing(homing)?;
        Ok(match given(self.wobble_angle) {
            Some(angle) => homing.wobble(angle, self.wobble_frequency),
            None => homing,
        })
    }
}

pub(crate) unsafe fn homing_and_arrive(
    homing: *const QuarrelHoming,
    arrive: *const QuarrelArrive,
) -> Outcome<(Option<Homing>, Option<Arrive>)> {
    let homing = read_optional("homing", homing)?.map(|it| it.build()).transpose()?;
    Ok((homing, read_optional("arrive", arrive)?.map(QuarrelArrive::build).transpose()?))
}

impl QuarrelKindDef {
    pub(crate) unsafe fn steer(&self) -> Outcome<Option<Steer>> {
        let (homing, arrive) = homing_and_arrive(self.homing, self.arrive)?;
        let rocket = read_optional("rocket", self.rocket)?.map(QuarrelRocket::build).transpose()?;
        let stages = Definitions::new("stages", self.stages, self.stage_count)?;
        let mut stages = Steer::stages(stages.convert(|stage| stage.build())?);
        set!(stages.turn_rate(given(self.turn_rate)));
        let stages = (self.stage_count > 0).then_some(stages);
        let ways =
            [homing.map(Steer::from), arrive.map(Steer::from), rocket.map(Steer::from), stages];
        at_most_one("homing`, `arrive`, `rocket` and `stages", ways)
    }
}

/// How a craft with one thruster and gyros flies: one of `QUARREL_MANEUVER_*`.
pub type QuarrelManeuver = u32;
/// It does not.
pub const QUARREL_MANEUVER_NONE: QuarrelManeuver = 0;
/// Nose against the velocity, and thrust in proportion to the speed.
pub const QUARREL_MANEUVER_BRAKE: QuarrelManeuver = 1;
/// Nose to the lead point, with no thrust. Under gravity it hovers instead.
pub const QUARREL_MANEUVER_FACE: QuarrelManeuver = 2;
/// Full thrust, turning by `kp` and `kd` on the angle from the velocity to the lead point.
pub const QUARREL_MANEUVER_CRUISE: QuarrelManeuver = 3;
/// Full thrust, tilted so as to bring the velocity on to the lead point.
pub const QUARREL_MANEUVER_INTERCEPT: QuarrelManeuver = 4;
/// Full thrust, with the nose straight at the lead point.
pub const QUARREL_MANEUVER_PURSUE: QuarrelManeuver = 5;

pub(crate) fn maneuver(number: QuarrelManeuver) -> Outcome<Option<Maneuver>> {
    use Maneuver::*;
    choice(
        "maneuver",
        number,
        &[None, Some(Brake), Some(Face), Some(Cruise), Some(Intercept), Some(Pursue)],
    )
}

impl QuarrelStage {
    pub(crate) unsafe fn build(self) -> Outcome<Stage> {
        let name = text("name", self.name)?;
        let (homing, arrive) = homing_and_arrive(self.homing, self.arrive)?;
        let ways = [
            homing.map(|homing| Stage::homing(name, homing)),
            arrive.map(|arrive| Stage::arrive(name, arrive)),
            maneuver(self.maneuver)?.map(|maneuver| Stage::maneuver(name, maneuver)),
        ];
        let stage = at_most_one("homing`, `arrive` and `maneuver", ways)?;
        let stage =
            self.fill_stage(stage.unwrap_or_else(|| Stage::coast(name)).gains(self.kp, self.kd))?;
        Ok(self.fill_endings(Endings::blank())?.of(stage))
    }
}
