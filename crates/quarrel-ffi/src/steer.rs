//! How a kind steers.

use quarrel::options::Declared;
use quarrel::{Arrive, Curve, Endings, Homing, Maneuver, Orbit, Stage, Steer};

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

/// An option that is a number or, with its name and `_curve`, a curve.
unsafe fn number_or_curve(
    [field, curved]: [&'static str; 2],
    number: f64,
    points: *const QuarrelCurvePoint,
    count: u32,
) -> Outcome<Curve> {
    match curve(curved, points, count)? {
        Some(_) if given(number).is_some() => {
            Err(Refusal::invalid(field, format_args!("is only for no `{curved}`")))
        }
        Some(curve) => Ok(curve),
        None => required(field, number).map(Curve::from),
    }
}

impl QuarrelOrbit {
    unsafe fn build(self) -> Outcome<Orbit> {
        let radius = number_or_curve(
            ["radius", "radius_curve"],
            self.radius,
            self.radius_curve,
            self.radius_curve_count,
        )?;
        Ok(Orbit::new(
            radius,
            number_or_curve(
                ["rate", "rate_curve"],
                self.rate,
                self.rate_curve,
                self.rate_curve_count,
            )?,
        ))
    }
}

impl QuarrelHoming {
    pub(crate) unsafe fn build(self) -> Outcome<Homing> {
        only_with!(self: Self, { wobble_frequency if given(self.wobble_angle).is_some() => "`wobble_angle`"; });
        let (points, count) = (self.turn_rate_curve, self.turn_rate_curve_count);
        let homing = Homing::new(number_or_curve(
            ["turn_rate", "turn_rate_curve"],
            self.turn_rate,
            points,
            count,
        )?);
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
        let orbit = read_optional("orbit", self.orbit)?.map(|it| it.build()).transpose()?;
        let ways = [
            homing.map(Steer::from),
            arrive.map(Steer::from),
            orbit.map(Steer::from),
            rocket.map(Steer::from),
            stages,
        ];
        at_most_one("homing`, `arrive`, `orbit`, `rocket` and `stages", ways)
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
        let orbit = read_optional("orbit", self.orbit)?.map(|it| it.build()).transpose()?;
        let ways = [
            homing.map(|homing| Stage::homing(name, homing)),
            arrive.map(|arrive| Stage::arrive(name, arrive)),
            orbit.map(|orbit| Stage::orbit(name, orbit)),
            maneuver(self.maneuver)?.map(|maneuver| Stage::maneuver(name, maneuver)),
        ];
        let stage = at_most_one("homing`, `arrive`, `orbit` and `maneuver", ways)?;
        let stage =
            self.fill_stage(stage.unwrap_or_else(|| Stage::coast(name)).gains(self.kp, self.kd))?;
        Ok(self.fill_endings(Endings::blank())?.of(stage))
    }
}
