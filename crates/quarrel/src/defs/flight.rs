//! The options of a kind that decide its flight.

use std::f64::consts::TAU;

use super::drag::{DragTable, LiftTable};
use super::kind::Kind;
use crate::error::{Error, Result};
use crate::options::Curve;
use crate::{check, limits};

/// Coefficients of real bodies are near 1; this leaves room for play, and keeps `f32`s finite.
pub(crate) const MOST_COEFFICIENT: f64 = 1e6;

options! {
    #[derive(Clone, Debug)]
    pub(crate) struct FlightDef: Record {
        /// A shot collides as a sphere of this radius, and the air acts on π × radius², so a kind with
        /// drag or lift must have one.
        radius: f64, in "m" => within(0.0, limits::SHOT_SIZE);
        /// The mass of a shot.
        mass: Option<f64>, or "1", in "kg" => positive(1e12);
        /// From tip to tip: for lift and attitude, and of a capsule.
        length: Option<f64>, or "twice the radius", in "m" => within(0.0, limits::SHOT_SIZE);
        /// A faster shot is slowed to this at once.
        max_speed: Option<f64>, or "none, but 100 for a rocket", in "m/s" => positive(limits::SPEED);
        /// Multiplies the world's gravity.
        gravity_scale: Option<f64>, or "1, but 0 for a kind that steers" => within(-1e3, 1e3);
        /// The rate at which velocity decays.
        damping: f64, in "1/s" => within(0.0, MOST_COEFFICIENT);
        /// The constant Cd in the drag ½ ρ u² · πr² · Cd.
        drag_coefficient: f64 => within(0.0, MOST_COEFFICIENT);
        /// A Cd that changes with speed or spin, in place of the constant one.
        @other drag_table: Option<DragTable>;
        /// The c in the spin lift c · l · ρ · 2πr² · (ω × u); 0.785 suits a cylinder.
        lift_coefficient: f64 => within(-MOST_COEFFICIENT, MOST_COEFFICIENT);
        /// The rate at which spin decays.
        spin_decay: f64, in "1/s" => within(0.0, MOST_COEFFICIENT);
        /// Gives the shot a nose that the air swings, with the moment ρ u² · volume · α times this.
        /// Positive turns the nose into the wind, as on an arrow.
        pitch_coefficient: f64 => within(-MOST_COEFFICIENT, MOST_COEFFICIENT);
        /// Gives the shot a nose, and makes spin about it push sideways with a force of the lift law's
        /// size. Positive sends right-handed spin to the right; in left-handed axes, give the opposite spin.
        drift_coefficient: f64 => within(-MOST_COEFFICIENT, MOST_COEFFICIENT);
        /// The moment of inertia that resists the nose's swing.
        inertia: Option<f64>, or "a solid cylinder's", in "kg·m²" => positive(1e24);
        /// The rate at which the nose's swing decays.
        angular_damping: f64, in "1/s" => within(0.0, MOST_COEFFICIENT);
        /// Seconds that pass for its shots in each second of the world: below 1 is slow motion, and 0
        /// freezes them. Their velocities, lifetimes and curves are all in their own time.
        time_scale: Option<f64>, or "1" => within(0.0, 100.0);
        @flatten course: CourseDef;
        /// Lift that changes with the spin ratio, in place of `lift_coefficient`.
        lift_table: Option<LiftTable>;
        /// The kind's layers of shots, by which fields pick it.
        @derived shot_layers: u32;
        /// Steering sets these two: whether it gives the acceleration, and whether it turns a nose.
        @derived is_driven: bool;
        @derived has_gyros: bool;
    }
    set on Kind[flight];
}

options! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct CourseDef: Record {
        /// Multiplies how far a shot moves, by its age. Its velocity reads as it would without, so a shot
        /// that is brought to a stop keeps its heading.
        speed_curve: Option<Curve> => within(0.0, 1e3);
        /// Turns the velocity at this rate, by the shot's age: about up, or in 2D from +x toward +y.
        turn_curve: Option<Curve>, in "rad/s" => within(-1e3 * TAU, 1e3 * TAU);
        /// Swings a shot to each side of its path, first to the side that a positive turn goes.
        @paired wave: Option<Wave>;
        /// The length of path after which a shot expires.
        max_distance: Option<f64>, in "m" => positive(limits::COORDINATE);
        /// Makes events tell the length of the path so far (8 bytes more). A `max_distance` or a `penetration`
        /// does so too.
        keeps_distance: bool;
    }
    set on Kind[flight.course];
}

options! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Wave: Inline {
        /// How far it swings to each side, by its age.
        @required amplitude: Curve = 0.0.into(), in "m" => within(-limits::SHOT_SIZE, limits::SHOT_SIZE);
        /// Swings a second.
        @required frequency: f64 => positive(limits::TICK_RATE);
    }
}

impl FlightDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.drag_table.as_ref().map_or(Ok(()), |table| table.check(self.drag_coefficient))?;
        let is_alone = self.lift_table.is_none() || self.lift_coefficient == 0.0;
        check::holds("lift_table", is_alone, "and `lift_coefficient` cannot both be set")?;
        // The air acts on an area, so on a point these would silently do nothing.
        let forces = [
            ("drag_coefficient", self.drag_coefficient != 0.0),
            ("drag_table", self.drag_table.is_some()),
            ("lift_coefficient", self.lift_coefficient != 0.0),
            ("lift_table", self.lift_table.is_some()),
        ];
        match forces.iter().find(|(_, is_set)| *is_set && self.radius == 0.0) {
            Some((name, _)) => Err(Error::invalid(
                "radius",
                format_args!("must be above 0 with a `{name}`, which does nothing to a point"),
            )),
            None => Ok(()),
        }
    }
}

impl CourseDef {
    /// Whether it changes a shot's path, and not only where that ends.
    pub(crate) fn has_curves(&self) -> bool {
        self.speed_curve.is_some() || self.turn_curve.is_some() || self.wave.is_some()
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
