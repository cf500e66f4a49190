//! Coefficients of drag and lift that change with speed or spin.

use super::flight::MOST_COEFFICIENT;
use crate::codec::stored;
use crate::error::{Error, Result};
use crate::options::{Curve, Key, Need, Pieces};

/// A ball's is below 1.
pub(crate) const MOST_LIFT: f64 = 100.0;

/// A drag coefficient that runs straight between points, and is level beyond the first and last.
///
/// ```
/// # use quarrel::{DragTable, Kind};
/// let ball = Kind::new().radius(0.11).drag_table(DragTable::by_speed([(10.0, 0.5), (15.0, 0.2)]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DragTable {
    by_reynolds: bool,
    curve: Curve,
    pub(crate) by_spin_ratio: bool,
}

stored! { struct DragTable { by_reynolds, curve, by_spin_ratio } }

impl DragTable {
    /// From pairs of speed through the air (m/s, rising) and drag coefficient.
    pub fn by_speed(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { by_reynolds: false, curve: Curve::new(points), by_spin_ratio: false }
    }

    /// From pairs of Reynolds number (airspeed × diameter ÷ viscosity, rising) and drag
    /// coefficient.
    pub fn by_reynolds(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { by_reynolds: true, ..Self::by_speed(points) }
    }

    /// From pairs of spin ratio (radius × spin ÷ airspeed, rising) and drag coefficient.
    pub fn by_spin_ratio(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { by_spin_ratio: true, ..Self::by_speed(points) }
    }

    /// A smooth sphere, for Reynolds numbers from 1 to a million, with the sudden fall in drag
    /// near 300,000.
    pub fn smooth_sphere() -> Self {
        let viscous = (0..20).map(|quarter| libm::exp10(f64::from(quarter) / 4.0));
        let crisis = [10, 15, 18, 20, 22, 24, 26, 28, 30, 33, 36, 40, 50, 70, 100];
        let numbers = viscous.chain(crisis.map(|number| f64::from(number) * 1e4));
        Self::by_reynolds(numbers.map(|reynolds| (reynolds, smooth_sphere_drag(reynolds))))
    }

    pub(crate) fn check(&self, constant: f64) -> Result<()> {
        let field = "drag_table";
        if constant != 0.0 {
            return Err(Error::invalid(field, "and `drag_coefficient` cannot both be set"));
        }
        self.curve.check(&Key::new([field; 2], "", Need::Optional).within(0.0, MOST_COEFFICIENT))
    }

    /// The coefficient by speed, or else by spin ratio. `speed_per_reynolds` is viscosity over diameter.
    pub(crate) fn by_airspeed(&self, speed_per_reynolds: f64) -> Pieces {
        self.curve.pieces(if self.by_reynolds { speed_per_reynolds } else { 1.0 })
    }
}

options! {
    /// The C_L in the lift ½ ρ u² · πr² · C_L, which acts toward ω × u.
    ///
    /// ```
    /// # use quarrel::*;
    /// let lift = LiftTable::new([(0.0, 0.0), (0.15, 0.24), (1.0, 0.45)]);
    /// let golf_ball = Kind::new().radius(0.021).mass(0.046).lift_table(lift);
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct LiftTable: Record {
        /// C_L by radius × spin ÷ airspeed.
        @required by_spin_ratio: Curve = 0.0.into() => within(-MOST_LIFT, MOST_LIFT);
    }
    set on LiftTable[];
}

impl LiftTable {
    /// From pairs of spin ratio, rising, and lift coefficient.
    pub fn new(by_spin_ratio: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { by_spin_ratio: Curve::new(by_spin_ratio) }
    }
}

/// F. A. Morrison's correlation for the drag on a sphere (2013).
fn smooth_sphere_drag(reynolds: f64) -> f64 {
    let (wake, crisis, turbulent) = (reynolds / 5.0, reynolds / 2.63e5, reynolds / 1e6);
    24.0 / reynolds
        + 2.6 * wake / (1.0 + libm::pow(wake, 1.52))
        + 0.411 * libm::pow(crisis, -7.94) / (1.0 + libm::pow(crisis, -8.0))
        + 0.25 * turbulent / (1.0 + turbulent)
}
