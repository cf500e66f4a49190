//! The numbers of a kind that decide its flight.

use super::DragTable;
use super::course::CourseDef;
use crate::codec::stored;
use crate::{Result, check, limits};

/// Coefficients of real bodies are near 1; this leaves room for play, and keeps `f32`s finite.
pub(super) const MOST_COEFFICIENT: f64 = 1e6;

/// The setters of [`Kind`](crate::Kind) document each field.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traits {
    pub radius: f64,
    pub mass: Option<f64>,
    pub length: Option<f64>,
    pub max_speed: Option<f64>,
    pub gravity_scale: Option<f64>,
    pub damping: f64,
    pub drag_coefficient: f64,
    pub drag_table: Option<DragTable>,
    pub lift_coefficient: f64,
    pub spin_decay: f64,
    pub pitch_coefficient: f64,
    pub drift_coefficient: f64,
    pub inertia: Option<f64>,
    pub angular_damping: f64,
    pub time_scale: Option<f64>,
    pub course: CourseDef,
    /// Steering sets these two: whether it gives the acceleration, and whether it turns a nose.
    pub is_driven: bool,
    pub has_gyros: bool,
}

stored! {
    struct Traits {
        radius, mass, length, max_speed, gravity_scale, damping, drag_coefficient, drag_table,
        lift_coefficient, spin_decay, pitch_coefficient, drift_coefficient, inertia,
        angular_damping, time_scale, course,
    } without { is_driven, has_gyros }
}

impl Traits {
    pub(crate) fn check(&self) -> Result<()> {
        let signed =
            |field, value| check::within(field, value, -MOST_COEFFICIENT, MOST_COEFFICIENT);
        let unsigned = |field, value| check::within(field, value, 0.0, MOST_COEFFICIENT);
        check::within("radius", self.radius, 0.0, limits::SHOT_SIZE)?;
        check::positive("mass", self.mass.unwrap_or(1.0), 1e12)?;
        check::within("length", self.length.unwrap_or(0.0), 0.0, limits::SHOT_SIZE)?;
        check::positive("max_speed", self.max_speed.unwrap_or(1.0), limits::SPEED)?;
        check::within("gravity_scale", self.gravity_scale.unwrap_or(1.0), -1e3, 1e3)?;
        unsigned("damping", self.damping)?;
        unsigned("drag_coefficient", self.drag_coefficient)?;
        signed("lift_coefficient", self.lift_coefficient)?;
        unsigned("spin_decay", self.spin_decay)?;
        signed("pitch_coefficient", self.pitch_coefficient)?;
        signed("drift_coefficient", self.drift_coefficient)?;
        check::positive("inertia", self.inertia.unwrap_or(1.0), 1e24)?;
        unsigned("angular_damping", self.angular_damping)?;
        check::within("time_scale", self.time_scale.unwrap_or(1.0), 0.0, 100.0)?;
        self.course.check()?;
        self.drag_table.as_ref().map_or(Ok(()), |table| table.check(self.drag_coefficient))
    }
}

/// The [`damping`](crate::Kind::damping), in 1/s, of a game that multiplies its velocities by
/// `factor` in each of `frame_rate` frames a second.
///
/// ```
/// let damping = quarrel::damping_from_factor(0.98, 60.0)?;
/// assert!((damping - 1.21216).abs() < 1e-5);
/// # Ok::<(), quarrel::Error>(())
/// ```
pub fn damping_from_factor(factor: f64, frame_rate: f64) -> Result<f64> {
    check::positive("factor", factor, 1.0)?;
    check::positive("frame_rate", frame_rate, limits::TICK_RATE)?;
    Ok(libm::log(factor).abs() * frame_rate)
}
