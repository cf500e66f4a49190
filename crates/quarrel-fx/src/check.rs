//! Checks of what is not a declared option.

use quarrel::glam::DVec3;
use quarrel::{Error, Result};

pub(crate) fn within(field: &'static str, value: f64, least: f64, most: f64) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(field, format_args!("must be from {least} to {most}")))
}

pub(crate) fn vector(field: &'static str, vector: DVec3) -> Result<()> {
    let most = quarrel::limits::COORDINATE;
    vector.to_array().into_iter().try_for_each(|part| within(field, part, -most, most))
}

pub(crate) fn count(field: &'static str, count: usize, most: usize) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(Error::limit(field, format_args!("comes to {count}, past the limit of {most}")))
}

pub(crate) fn unknown_preset(names: &[&str]) -> Error {
    Error::invalid("preset", format_args!("must be one of {}", names.join(", ")))
}
