//! The setters of the definition types, and the checks made where a definition is used.

use quarrel::glam::DVec3;
use quarrel::{Error, Result};

/// Writes one chained setter for each field.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.$name = $name;
            self
        }
    )*};
}

pub(crate) use setters;

pub(crate) fn within(field: &'static str, value: f64, least: f64, most: f64) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(field, format_args!("must be from {least} to {most}")))
}

pub(crate) fn range(field: &'static str, range: [f64; 2], least: f64, most: f64) -> Result<()> {
    range.iter().try_for_each(|&end| within(field, end, least, most))?;
    if range[0] <= range[1] {
        Ok(())
    } else {
        Err(Error::invalid(field, "must give its least first"))
    }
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
