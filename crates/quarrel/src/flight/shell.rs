//! One long body whose forces the game adds up itself, frame by frame.

use std::f64::consts::PI;

use glam::DVec3;

use super::forces::{CYLINDER_LIFT, cylinder_inertia, pressure_force, spin_force};
use super::stepper::turn;
use crate::error::Result;
use crate::math::{IntoVector, V3, Vector, greater};
use crate::{check, limits};

/// Bounds the sizes and coefficients that are given, so that their products fit an `f32`.
const MOST: f64 = 1e6;
/// A nose that is within this sine of the airflow is along it, and the air has no side to push on.
const ALIGNED: f64 = 1e-6;

/// A long body for a game that adds up its forces itself. The game gives the sizes, and the shell
/// knows the directions. The laws are those of a [`Kind`](crate::Kind) with a nose.
///
/// ```
/// # use quarrel::{formulas::Shell, glam::dvec3};
/// let mut shell = Shell::new([0.0, 0.0, 0.0], [30.0, 40.0, 0.0], 0.5)?;
/// let drag = shell.drag(1.2, shell.airspeed(), 0.01, 0.5)?;
/// assert!((drag.length() - 7.5).abs() < 1e-12);
/// shell.advance(drag + dvec3(0.0, -98.1, 0.0), 10.0, 0.02)?;
/// # Ok::<(), quarrel::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shell {
    position: Vector,
    velocity: Vector,
    wind: Vector,
    nose: V3<f32>,
    /// The angular velocity of the nose, in rad/s.
    tumble: Vector,
    /// For the next frame, and the radius of the body that it was worked out for.
    torque: (Vector, f64),
    length: f64,
    inertia: Option<f64>,
    launch_height: f64,
    apex: f64,
}

impl Shell {
    /// A shell of this `length` in metres, with its nose along its velocity, or else up. Up is +y.
    pub fn new(position: impl IntoVector, velocity: impl IntoVector, length: f64) -> Result<Self> {
        let (position, velocity) = (Vector::of(position), Vector::of(velocity));
        check::position("position", position)?;
        check::rate("velocity", velocity)?;
        check::positive("length", length, limits::SHOT_SIZE)?;
        Ok(Self {
            position,
            velocity,
            wind: Vector::ZERO,
            nose: velocity.unit().unwrap_or(Vector::new(0.0, 1.0, 0.0)).narrow(),
            tumble: Vector::ZERO,
            torque: (Vector::ZERO, 0.0),
            length,
            inertia: None,
            launch_height: position.y,
            apex: 0.0,
        })
    }

    /// Changes the wind, in m/s.
    pub fn set_wind(&mut self, wind: impl IntoVector) -> Result<()> {
        let wind = Vector::of(wind);
        check::rate("wind", wind).map(|()| self.wind = wind)
    }

    /// Changes the moment of inertia that resists the nose's swing, in kg·m². By default it is a
    /// solid cylinder's.
    pub fn set_inertia(&mut self, inertia: f64) -> Result<()> {
        check::positive("inertia", inertia, 1e24).map(|()| self.inertia = Some(inertia))
    }

    /// `½ ρ u² · area · coefficient` newtons, against the velocity through the air.
    pub fn drag(&self, density: f64, airspeed: f64, area: f64, coefficient: f64) -> Result<DVec3> {
        sizes(&[("density", density), ("airspeed", airspeed), ("area", area)])?;
        sizes(&[("coefficient", coefficient)])?;
        let size = pressure_force(density, area, coefficient) * airspeed * airspeed;
        Ok((self.heading() * -size).public())
    }

    /// `0.785 · l · ρ · 2πr² · (u × ω)` newtons, where `ω` is `spin` radians a second about the
    /// nose. Once the nose lags above the falling path, positive spin drifts right.
    pub fn drift(&self, density: f64, airspeed: f64, spin: f64, radius: f64) -> Result<DVec3> {
        sizes(&[("density", density), ("airspeed", airspeed), ("radius", radius)])?;
        check::within("spin", spin, -limits::SPEED, limits::SPEED)?;
        let size = spin_force(density, PI * radius * radius, self.length, CYLINDER_LIFT);
        Ok((self.pitch_axis() * (size * airspeed * spin)).public())
    }

    /// `½ ρ u² · area · length · coefficient` newton-metres about `u × nose`, so that a positive
    /// coefficient turns the nose away from the wind. The next [advance](Self::advance) applies it.
    ///
    /// The coefficient is `Cm`. A kind's is `−2α` times its
    /// [`pitch_coefficient`](crate::Kind::pitch_coefficient), `α` being the [attack](Self::attack).
    pub fn pitch(
        &mut self,
        density: f64,
        airspeed: f64,
        area: f64,
        length: f64,
        coefficient: f64,
    ) -> Result<DVec3> {
        sizes(&[("density", density), ("airspeed", airspeed), ("area", area), ("length", length)])?;
        check::within("coefficient", coefficient, -MOST, MOST)?;
        let size = pressure_force(density, area * length, coefficient) * airspeed * airspeed;
        let torque = self.pitch_axis().unit().unwrap_or(Vector::ZERO) * size;
        self.torque = (torque, (area / PI).sqrt());
        Ok(torque.public())
    }

    /// Lets `dt` seconds pass under a `force` in newtons, and moves by the mean velocity.
    pub fn advance(&mut self, force: impl IntoVector, mass: f64, dt: f64) -> Result<()> {
        check::positive("mass", mass, 1e12)?;
        check::within("dt", dt, 0.0, MOST)?;
        let velocity = self.velocity + Vector::of(force) * (dt / mass);
        check::rate("force", velocity)
            .map_err(|error| error.about("the velocity that it gives"))?;
        let position = self.position + (self.velocity + velocity) * (0.5 * dt);
        check::position("position", position)?;
        let (torque, radius) = self.torque;
        let inertia = self.inertia.unwrap_or(cylinder_inertia(mass, radius, self.length));
        let tumble = self.tumble + torque * (dt / greater(inertia, 1e-200));
        check::rate("torque", tumble).map_err(|error| error.about("the swing that it gives"))?;

        let nose = (self.nose + turn(self.nose, (tumble * (0.5 * dt)).narrow())).widen();
        self.nose = nose.unit().map_or(self.nose, Vector::narrow);
        self.tumble = tumble.across(self.nose.widen());
        (self.position, self.velocity, self.torque) = (position, velocity, (Vector::ZERO, 0.0));
        self.apex = greater(self.apex, position.y - self.launch_height);
        Ok(())
    }

    /// In metres.
    pub fn position(&self) -> DVec3 {
        self.position.public()
    }

    /// In m/s.
    pub fn velocity(&self) -> DVec3 {
        self.velocity.public()
    }

    /// A unit vector.
    pub fn nose(&self) -> DVec3 {
        self.nose.widen().public()
    }

    /// The angular velocity of the nose, in rad/s.
    pub fn swing(&self) -> DVec3 {
        self.tumble.public()
    }

    /// Its speed through the air, in m/s.
    pub fn airspeed(&self) -> f64 {
        (self.velocity - self.wind).length()
    }

    /// The angle between its nose and its velocity through the air, from 0 to π.
    pub fn attack(&self) -> f64 {
        libm::atan2(self.pitch_axis().length(), self.heading().dot(self.nose.widen()) + 0.0)
    }

    /// Its greatest height above the launch point so far, in metres.
    pub fn apex(&self) -> f64 {
        self.apex
    }

    /// The unit vector along its velocity through the air, or zero.
    fn heading(&self) -> Vector {
        (self.velocity - self.wind).unit().unwrap_or(Vector::ZERO)
    }

    /// As long as the sine of the attack.
    fn pitch_axis(&self) -> Vector {
        let axis = self.heading().cross(self.nose.widen());
        if axis.length() < ALIGNED { Vector::ZERO } else { axis }
    }
}

fn sizes(sizes: &[(&'static str, f64)]) -> Result<()> {
    sizes.iter().try_for_each(|&(field, size)| check::within(field, size, 0.0, MOST))
}
