//! The definition of a world.

use crate::error::{Error, Result};
use crate::math::{IntoVector, Vector};
use crate::options::Declared;
use crate::{check, limits};

words! {
    /// The order in which a tick applies gravity, damping and movement.
    ///
    /// The engines' steppers move a shot as that engine moves a rigid body. Under them, drag and lift
    /// are forces that the game adds in each tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Stepper: Stored {
        /// Second order, and exact under gravity alone. A shot takes substeps while drag, damping or
        /// spin is strong for the tick.
        #[default]
        Quarrel = "quarrel",
        /// Unity's `Rigidbody`: `v += g·dt; v *= max(0, 1 − damping·dt); x += v·dt`.
        Unity = "unity",
        /// Unity's `Rigidbody2D`: `v += g·dt; v /= 1 + damping·dt; x += v·dt`.
        Unity2d = "unity2d",
        /// Godot's `RigidBody` under Godot Physics: `v *= max(0, 1 − damping·dt); v += g·dt; x += v·dt`.
        Godot = "godot",
        /// Rapier's `RigidBody`, at its default of four solver iterations: four times
        /// `v += g·dt/4; x += v·dt/4`, then `v /= 1 + damping·dt`. As in Rapier, no body is faster than
        /// 400 m/s, where `units_per_meter` is its `length_unit`. A kind's `max_speed` replaces that limit.
        Rapier = "rapier",
        /// Godot's `RigidBody3D` under Jolt: as `Godot`, but no body is faster than 500 m/s. A kind's `max_speed`
        /// replaces that limit.
        GodotJolt = "godot_jolt",
    }
}

options! {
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
        /// Ticks a second.
        tick_rate: f64 = 60.0 => within(1.0, limits::TICK_RATE);
        /// The acceleration of free fall.
        gravity: Vector = Vector::new(0.0, -9.81, 0.0), or "9.81 along −y", in "m/s²" => rate();
        /// Which way heights are measured.
        up: Option<Vector>, or "against gravity, or +y without it" => direction();
        /// 3 or 2. In 2D, shapes have no end in z and collisions ignore it.
        dimensions: u32 = 3 => within(2.0, 3.0);
        /// The velocity of the air.
        wind: Vector, in "m/s" => rate();
        /// The density of the air at height 0.
        air_density: f64 = 1.206, in "kg/m³" => within(0.0, 1e6);
        /// Kinematic viscosity, for drag tables by Reynolds number.
        air_viscosity: f64 = 1.5e-5, in "m²/s" => positive(1e6);
        /// Makes the air's density fall with height.
        air_thins: bool;
        /// Whose order of operations a tick follows.
        stepper: Stepper = Stepper::Quarrel;
        /// Decides all that is random in the world.
        seed: u64;
        /// The least and the greatest corner.
        @own bounds: [Vector; 2] = [Vector::splat(-limits::COORDINATE), Vector::splat(limits::COORDINATE)];
        /// Firing is refused while so many shots are live.
        max_shots: usize = limits::SHOTS, or "16 million" => at_most(limits::SHOTS).not_in_scenes();
        /// A call keeps so many events, and counts the later ones as [dropped](crate::World::dropped_events).
        max_events: usize = 1 << 20, or "1,048,576" => at_most(limits::EVENTS).not_in_scenes();
        /// Remembers so many ticks of the colliders and the wind, to [fire late](crate::World::fire_late).
        history_ticks: u64 => at_most(limits::HISTORY_TICKS).not_in_scenes();
        /// Reserves memory for so many events in one call, so that ticks need not allocate.
        event_capacity: usize => not_in_scenes();
        /// How many of the world's units a metre is, for a game in pixels. All lengths are then in those units, but
        /// densities and viscosity stay in metres. It scales the air, the default gravity and rest speed, and aim's
        /// tolerance.
        units_per_meter: f64 = 1.0 => within(1e-3, 1e4);
    }
    set on WorldDef[];
}

impl Default for WorldDef {
    fn default() -> Self {
        Self::blank()
    }
}

impl WorldDef {
    /// The least and the greatest corner of a box that shots end on leaving, with an `Exit` event.
    /// A shot may start outside and fly in. In 2D, z is not bounded.
    #[must_use]
    pub fn bounds(mut self, min: impl IntoVector, max: impl IntoVector) -> Self {
        self.bounds = [Vector::of(min), Vector::of(max)];
        self
    }

    pub(crate) fn checked_bounds(&self) -> Result<[Vector; 2]> {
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

    pub(crate) fn check(&self) -> Result<()> {
        if !matches!(self.dimensions, 2 | 3) {
            return Err(Error::invalid(
                "dimensions",
                format_args!("must be 2 or 3, not {}", self.dimensions),
            ));
        }
        self.check_ranges()?;
        check::count("event_capacity", self.event_capacity, self.max_events)
    }
}
