//! Range checks on input. NaN fails every one of them.

use std::fmt;

use crate::error::{Error, Result};
use crate::limits;
use crate::math::Vector;

/// Prints very large and very small numbers with an exponent, so that messages stay short.
pub(crate) struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-4..1e6).contains(&self.0.abs()) {
            write!(f, "{}", self.0)
        } else {
            write!(f, "{:e}", self.0)
        }
    }
}

pub(crate) fn within(field: &'static str, value: f64, least: f64, most: f64) -> Result<()> {
    if value >= least && value <= most {
        return Ok(());
    }
    let (least, most, value) = (Short(least), Short(most), Short(value));
    Err(Error::invalid(field, format_args!("must be from {least} to {most}, not {value}")))
}

pub(crate) fn positive(field: &'static str, value: f64, most: f64) -> Result<()> {
    if value > 0.0 && value <= most {
        return Ok(());
    }
    if most >= f64::MAX && value <= 0.0 {
        return Err(Error::invalid(field, format_args!("must be above 0, not {}", Short(value))));
    }
    let (most, value) = (Short(most), Short(value));
    Err(Error::invalid(field, format_args!("must be above 0 and at most {most}, not {value}")))
}

pub(crate) fn count(field: &'static str, count: usize, most: usize) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(Error::limit(field, format_args!("comes to {count}, past the limit of {most}")))
}

#[inline(always)]
pub(crate) fn is_position(value: Vector) -> bool {
    value.abs().all(|part| part <= limits::COORDINATE)
}

#[inline(always)]
pub(crate) fn is_rate(value: Vector) -> bool {
    value.length_squared() <= limits::SPEED * limits::SPEED
}

#[inline]
pub(crate) fn position(field: &'static str, value: Vector) -> Result<()> {
    if is_position(value) {
        return Ok(());
    }
    Err(refuse_vector(field, value, "must have no coordinate past", limits::COORDINATE))
}

/// A velocity, an acceleration or a spin.
#[inline]
pub(crate) fn rate(field: &'static str, value: Vector) -> Result<()> {
    if is_rate(value) {
        return Ok(());
    }
    Err(refuse_vector(field, value, "must have a size of at most", limits::SPEED))
}

/// Returns the unit vector along `value`.
pub(crate) fn direction(field: &'static str, value: Vector) -> Result<Vector> {
    position(field, value)?;
    value.unit().ok_or_else(|| Error::invalid(field, "must not be zero: it gives a direction"))
}

pub(crate) fn holds(field: &'static str, is_true: bool, rule: &str) -> Result<()> {
    if is_true { Ok(()) } else { Err(Error::invalid(field, rule)) }
}

pub(crate) fn bounded(field: &'static str, value: Vector, most: f64) -> Result<()> {
    if value.abs().all(|part| part <= most) {
        return Ok(());
    }
    Err(refuse_vector(field, value, "must have no part past", most))
}

/// Allows for rounding in `f32`.
pub(crate) fn unit(field: &'static str, value: Vector) -> Result<()> {
    holds(field, (value.length_squared() - 1.0).abs() < 1e-3, "must be of unit length")
}

pub(crate) fn not_after(field: &'static str, tick: u64, latest: u64) -> Result<()> {
    if tick <= latest {
        return Ok(());
    }
    Err(Error::invalid(field, format_args!("is at tick {tick}, after tick {latest}")))
}

/// The part of a tick that `World::advance` carries over. Rounding can take it below 0.
pub(crate) fn carry(ticks: f64) -> Result<()> {
    within("interpolation", ticks, -1e-3, 1.0)
}

#[cold]
fn refuse_vector(field: &'static str, value: Vector, rule: &str, most: f64) -> Error {
    let [x, y, z] = value.to_array().map(Short);
    if value.all(f64::is_finite) {
        Error::limit(field, format_args!("{rule} {}, not [{x}, {y}, {z}]", Short(most)))
    } else {
        Error::invalid(field, format_args!("must hold finite numbers, not [{x}, {y}, {z}]"))
    }
}
