//! The definition of a world.

use super::history::History;
use super::state::State;
use crate::builder::setters;
use crate::colliders::Colliders;
use crate::flight::Environment;
use crate::math::Vector;
use crate::{Error, IntoVector, Result, Stepper, check, limits};

/// What a [`World`](crate::World) is made from.
///
/// ```
/// # use quarrel::*;
/// // A 2D game in pixels, with y down.
/// let world = World::new(WorldDef::default().dimensions(2).gravity([0.0, 600.0]))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WorldDef {
    tick_rate: f64,
    gravity: Vector,
    up: Option<Vector>,
    dimensions: u32,
    wind: Vector,
    air_density: f64,
    air_viscosity: f64,
    air_thins: bool,
    stepper: Stepper,
    seed: u64,
    bounds: [Vector; 2],
    max_shots: usize,
    max_events: usize,
    history_ticks: u64,
    pub(super) event_capacity: usize,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self {
            tick_rate: 60.0,
            gravity: Vector::new(0.0, -9.81, 0.0),
            up: None,
            dimensions: 3,
            wind: Vector::ZERO,
            air_density: 1.206,
            air_viscosity: 1.5e-5,
            air_thins: false,
            stepper: Stepper::Quarrel,
            seed: 0,
            bounds: [Vector::splat(-limits::COORDINATE), Vector::splat(limits::COORDINATE)],
            max_shots: limits::SHOTS,
            max_events: 1 << 20,
            history_ticks: 0,
            event_capacity: 0,
        }
    }
}

impl WorldDef {
    setters! {
        /// Ticks a second; 60 by default.
        tick_rate: f64,
        /// Metres a second squared; 9.81 along −y by default.
        gravity: vector,
        /// Which way heights are measured. By default against gravity, or +y without it.
        up: Some(vector),
        /// 3, the default, or 2. In 2D, shapes have no end in z and collisions ignore it.
        dimensions: u32,
        /// Metres a second.
        wind: vector,
        /// Kilograms a cubic metre, at height 0; 1.206 by default.
        air_density: f64,
        /// Kinematic viscosity in m²/s, for drag tables by Reynolds number; 1.5e-5 by default.
        air_viscosity: f64,
        /// Makes the density fall with height.
        air_thins: bool,
        /// Whose order of operations a tick follows.
        stepper: Stepper,
        /// Decides all that is random in the world.
        seed: u64,
        /// Firing is refused while so many shots are live; 16 million by default.
        max_shots: usize,
        /// A call keeps so many events, and counts the later ones as
        /// [dropped](crate::World::dropped_events); 1,048,576 by default.
        max_events: usize,
        /// Remembers so many ticks of the colliders and the wind, for
        /// [`fire_late`](crate::World::fire_late); none by default.
        history_ticks: u64,
        /// Reserves memory for so many events in one call, so that ticks need not allocate.
        event_capacity: usize,
    }

    /// The least and the greatest corner of a box that shots end on leaving, with an `Exit` event.
    /// A shot may start outside and fly in. In 2D, z is not bounded.
    #[must_use]
    pub fn bounds(mut self, min: impl IntoVector, max: impl IntoVector) -> Self {
        self.bounds = [Vector::of(min), Vector::of(max)];
        self
    }

    /// The definition that this is the checked form of.
    pub(super) fn of(environment: &Environment) -> Self {
        let Environment {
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
        } = *environment;
        let (up, dimensions) = (Some(up), if is_flat { 2 } else { 3 });
        Self {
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
            ..Self::default()
        }
    }

    fn checked_bounds(&self) -> Result<[Vector; 2]> {
        let [mut low, mut high] = self.bounds;
        check::position("bounds", low)?;
        check::position("bounds", high)?;
        if self.dimensions == 2 {
            (low.z, high.z) = (-limits::COORDINATE, limits::COORDINATE);
        }
        if !(high - low).all(|edge| edge >= 0.0) {
            return Err(Error::invalid(
                "bounds",
                "must have its least corner first, on every axis",
            ));
        }
        Ok([low, high])
    }

    pub(super) fn build(&self) -> Result<State> {
        check::within("tick_rate", self.tick_rate, 1.0, limits::TICK_RATE)?;
        check::rate("gravity", self.gravity)?;
        check::rate("wind", self.wind)?;
        check::within("air_density", self.air_density, 0.0, 1e6)?;
        check::positive("air_viscosity", self.air_viscosity, 1e6)?;
        check::count("max_shots", self.max_shots, limits::SHOTS)?;
        check::count(
            "history_ticks",
            self.history_ticks.try_into().unwrap_or(usize::MAX),
            limits::HISTORY_TICKS,
        )?;
        check::count("max_events", self.max_events, limits::EVENTS)?;
        check::count("event_capacity", self.event_capacity, self.max_events)?;
        if !matches!(self.dimensions, 2 | 3) {
            return Err(Error::invalid(
                "dimensions",
                format_args!("must be 2 or 3, not {}", self.dimensions),
            ));
        }
        let up = match self.up {
            Some(up) => check::direction("up", up)?,
            None => (Vector::ZERO - self.gravity).unit().unwrap_or(Vector::Y),
        };
        let Self {
            tick_rate, gravity, wind, air_density, air_viscosity, air_thins, stepper, ..
        } = *self;
        Ok(State {
            environment: Environment {
                tick_rate,
                gravity,
                up,
                wind,
                air_density,
                air_viscosity,
                air_thins,
                stepper,
                is_flat: self.dimensions == 2,
                bounds: self.checked_bounds()?,
            },
            seed: self.seed,
            max_shots: self.max_shots,
            max_events: self.max_events,
            tick: 0,
            wind_changed_in: 0,
            groups: Vec::new(),
            slots: Default::default(),
            colliders: Colliders::new(1.0 / tick_rate, self.dimensions == 2),
            event_hash: 0,
            emitters: Default::default(),
            history: History::new(self.history_ticks),
            unspent_ticks: 0.0,
            edits: Default::default(),
        })
    }
}
