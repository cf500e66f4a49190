//! What all shots of a world fly through.

use crate::codec::stored;
use crate::defs::{Stepper, WorldDef};
use crate::error::Result;
use crate::math::Vector;

/// The checked form of the fields that [`WorldDef`](crate::WorldDef) documents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Environment {
    pub tick_rate: f64,
    pub gravity: Vector,
    /// Of unit length.
    pub up: Vector,
    pub wind: Vector,
    pub air_density: f64,
    pub air_viscosity: f64,
    pub air_thins: bool,
    pub stepper: Stepper,
    pub is_flat: bool,
    /// The least and the greatest corner of the box that shots may not leave.
    pub bounds: [Vector; 2],
}

stored! {
    struct Environment {
        tick_rate, gravity, up, wind, air_density, air_viscosity, air_thins, stepper, is_flat,
        bounds,
    }
}

impl Environment {
    pub(crate) fn new(def: &WorldDef) -> Result<Self> {
        def.check()?;
        let WorldDef {
            tick_rate,
            gravity,
            wind,
            air_density,
            air_viscosity,
            air_thins,
            stepper,
            ..
        } = *def;
        let up = def.up.unwrap_or(Vector::ZERO - gravity).unit().unwrap_or(Vector::Y);
        let (is_flat, bounds) = (def.dimensions == 2, def.checked_bounds()?);
        Ok(Self {
            tick_rate,
            gravity,
            up,
            wind,
            air_density,
            air_viscosity,
            air_thins,
            stepper,
            is_flat,
            bounds,
        })
    }

    /// The definition that this is the checked form of.
    pub(crate) fn definition(&self) -> WorldDef {
        let Self {
            tick_rate,
            gravity,
            up,
            wind,
            air_density,
            air_viscosity,
            air_thins,
            stepper,
            is_flat,
            bounds,
        } = *self;
        let (up, dimensions) = (Some(up), if is_flat { 2 } else { 3 });
        WorldDef {
            tick_rate,
            gravity,
            up,
            dimensions,
            wind,
            air_density,
            air_viscosity,
            air_thins,
            stepper,
            bounds,
            ..WorldDef::default()
        }
    }

    /// What curves and patterns turn about. In 2D a positive angle turns +x toward +y.
    pub(crate) fn turning_axis(&self) -> Vector {
        if self.is_flat { Vector::Z } else { self.up }
    }
}
