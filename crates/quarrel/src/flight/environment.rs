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
    /// `None` for 1.
    pub units_per_meter: Option<f64>,
    /// The layers of shots that some field acts on. It follows from the fields.
    pub field_layers: u32,
}

stored! {
    struct Environment {
        tick_rate, gravity, up, wind, air_density, air_viscosity, air_thins, stepper, is_flat, bounds, units_per_meter,
    }
    without { field_layers }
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
        let units = def.units_per_meter;
        let gravity =
            if gravity == WorldDef::default().gravity { gravity * units } else { gravity };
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
            units_per_meter: Some(units).filter(|&it| it != 1.0),
            field_layers: 0,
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
            ..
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
            units_per_meter: self.units(),
            ..WorldDef::default()
        }
    }

    /// In a metre.
    #[inline]
    pub(crate) fn units(&self) -> f64 {
        self.units_per_meter.unwrap_or(1.0)
    }

    /// An option that has a length in it, in the world's units if it is still its default in metres.
    pub(crate) fn scaled(&self, value: f64, default: f64) -> f64 {
        if value == default { value * self.units() } else { value }
    }

    /// What curves and patterns turn about. In 2D a positive angle turns +x toward +y.
    pub(crate) fn turning_axis(&self) -> Vector {
        if self.is_flat { Vector::Z } else { self.up }
    }
}
