//! The definition of one particle system.

use std::f64::consts::PI;

use quarrel::{Error, Result};

use super::{Blend, Form, Look, Texture};
use crate::check::{self, setters};
use crate::limits;

/// Where particles start, and which way they go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Outward from inside a ball; a disc in 2D.
    Sphere,
    /// The part of that ball within [`System::angle`] of the effect's direction.
    Cone,
    /// Outward from the rim of a circle across the effect's direction; in the plane in 2D.
    Circle,
}

/// When a particle plays its sub-emitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// From its birth, along its path, until it dies.
    Birth,
    /// Where it dies.
    Death,
}

/// Particles of one sort: when they are emitted, how they move and how they look. Each draws its
/// own value from every range, `[least, most]`. Lengths are multiplied by the effect's scale.
///
/// ```
/// # use quarrel_fx::*;
/// let embers = System::new().burst(0.0, 30).lifetime([0.5, 1.0]).speed([2.0, 6.0]).gravity_scale(1.0);
/// assert!(embers.check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct System {
    pub(super) bursts: Vec<(f64, u32)>,
    pub(super) rate: [f64; 2],
    pub(super) duration: f64,
    pub(super) capacity: usize,
    pub(super) shape: Shape,
    pub(super) radius: f64,
    pub(super) angle: f64,
    pub(super) lifetime: [f64; 2],
    pub(super) speed: [f64; 2],
    pub(super) speed_limit: f64,
    pub(super) dampen: f64,
    pub(super) damping: f64,
    pub(super) gravity_scale: f64,
    pub(super) size: [f64; 2],
    pub(super) size_curve: Vec<(f64, f64)>,
    pub(super) rotation: [f64; 2],
    pub(super) spin: [f64; 2],
    pub(super) stretch: f64,
    pub(super) gradient: Vec<(f64, [f64; 4])>,
    form: Form,
    texture: Texture,
    blend: Blend,
    order: i32,
    pub(super) sub_emitters: Vec<(Trigger, System)>,
}

/// The greatest length, speed or factor.
const MOST: f64 = 1e6;

impl Default for System {
    fn default() -> Self {
        Self {
            bursts: Vec::new(),
            rate: [0.0; 2],
            duration: 1.0,
            capacity: 10_000,
            shape: Shape::Sphere,
            radius: 0.0,
            angle: 25f64.to_radians(),
            lifetime: [1.0; 2],
            speed: [0.0; 2],
            speed_limit: MOST,
            dampen: 1.0,
            damping: 0.0,
            gravity_scale: 0.0,
            size: [1.0; 2],
            size_curve: vec![(0.0, 1.0)],
            rotation: [0.0; 2],
            spin: [0.0; 2],
            stretch: 1.0,
            gradient: vec![(0.0, [1.0; 4])],
            form: Form::Facing,
            texture: Texture::Glow,
            blend: Blend::Alpha,
            order: 0,
            sub_emitters: Vec::new(),
        }
    }
}

impl System {
    /// Emits nothing until it is given a burst or a rate.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a burst of so many particles, `at` seconds after the start.
    #[must_use]
    pub fn burst(mut self, at: f64, count: u32) -> Self {
        self.bursts.push((at, count));
        self
    }

    setters! {
        /// Particles a second. Each playing draws one rate.
        rate: [f64; 2],
        /// Seconds for which the rate lasts; 1 by default. A trail lasts as long as its shot.
        duration: f64,
        /// Live particles, over all playings, past which new ones are dropped; 10,000 by default.
        capacity: usize,
        /// A sphere by default.
        shape: Shape,
        /// Of the shape; 0 by default.
        radius: f64,
        /// Radians from a cone's axis to its side; 25° by default.
        angle: f64,
        /// Seconds; 1 by default.
        lifetime: [f64; 2],
        /// At birth; 0 by default.
        speed: [f64; 2],
        /// What a particle is born with above this speed is lost as `dampen` says.
        speed_limit: f64,
        /// The share of that excess which is lost in each 1/30 s. 1, the default, is all at once.
        dampen: f64,
        /// Slows a particle by so much of its velocity a second.
        damping: f64,
        /// Multiples of 9.81 along the world's gravity, if it has any; 0 by default.
        gravity_scale: f64,
        /// The full width; 1 by default.
        size: [f64; 2],
        /// Radians at birth.
        rotation: [f64; 2],
        /// Radians a second.
        spin: [f64; 2],
        /// A stretched particle's length over its width; 1 by default.
        stretch: f64,
        /// Facing by default.
        form: Form,
        /// A glow by default.
        texture: Texture,
        /// Alpha by default.
        blend: Blend,
        /// Systems of a lower order are drawn behind; 0 by default.
        order: i32,
    }

    /// Factors of the size at rising shares of the life, joined by straight lines.
    #[must_use]
    pub fn size_curve(mut self, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.size_curve = points.into_iter().take(limits::POINTS + 1).collect();
        self
    }

    /// Colours at rising shares of the lifetime: sRGB and alpha, from 0 to 1. White by default.
    #[must_use]
    pub fn gradient(mut self, points: impl IntoIterator<Item = (f64, [f64; 4])>) -> Self {
        self.gradient = points.into_iter().take(limits::POINTS + 1).collect();
        self
    }

    /// Has each particle play another system.
    #[must_use]
    pub fn sub_emitter(mut self, on: Trigger, system: Self) -> Self {
        self.sub_emitters.push((on, system));
        self
    }

    /// Refuses it as [`Particles::add`](crate::Particles::add) would.
    pub fn check(&self) -> Result<()> {
        let particles = limits::PARTICLES as f64;
        check::count("bursts", self.bursts.len(), limits::POINTS)?;
        for &(at, count) in &self.bursts {
            check::within("bursts", at, 0.0, limits::SECONDS)?;
            check::count("bursts", count as usize, limits::PARTICLES)?;
        }
        for (field, range, least, most) in [
            ("rate", self.rate, 0.0, particles),
            ("duration", [self.duration; 2], 0.0, limits::SECONDS),
            ("capacity", [self.capacity as f64; 2], 1.0, particles),
            ("radius", [self.radius; 2], 0.0, MOST),
            ("lifetime", self.lifetime, 0.001, limits::SECONDS),
            ("speed", self.speed, 0.0, MOST),
            ("speed_limit", [self.speed_limit; 2], 0.0, MOST),
            ("dampen", [self.dampen; 2], 0.0, 1.0),
            ("damping", [self.damping; 2], 0.0, 1000.0),
            ("gravity_scale", [self.gravity_scale; 2], -MOST, MOST),
            ("size", self.size, 0.0, MOST),
            ("rotation", self.rotation, -MOST, MOST),
            ("spin", self.spin, -MOST, MOST),
            ("stretch", [self.stretch; 2], 0.0, 1000.0),
        ] {
            check::range(field, range, least, most)?;
        }
        if !(0.0..=PI).contains(&self.angle) {
            return Err(Error::invalid("angle", "must be from 0 to half a turn"));
        }
        check_points("size_curve", &self.size_curve, std::slice::from_ref, 1000.0)?;
        check_points("gradient", &self.gradient, |color| color, 1.0)?;
        check::count("sub_emitter", self.family_size(), limits::SYSTEMS)?;
        self.sub_emitters.iter().try_for_each(|(_, system)| system.check())
    }

    /// Itself and all the systems below it.
    pub(super) fn family_size(&self) -> usize {
        1 + self.sub_emitters.iter().map(|(_, system)| system.family_size()).sum::<usize>()
    }

    pub(super) fn look(&self) -> Look {
        Look { form: self.form, texture: self.texture, blend: self.blend, order: self.order }
    }
}

fn check_points<T>(
    field: &'static str,
    points: &[(f64, T)],
    values: impl Fn(&T) -> &[f64],
    most: f64,
) -> Result<()> {
    if !(1..=limits::POINTS).contains(&points.len()) {
        let cause = format!("must have from 1 to {} points", limits::POINTS);
        return Err(Error::invalid(field, cause));
    }
    if points.iter().any(|point| !(0.0..=1.0).contains(&point.0))
        || points.windows(2).any(|pair| pair[1].0 < pair[0].0 + 1e-4)
    {
        return Err(Error::invalid(field, "must list rising shares of the life, from 0 to 1"));
    }
    let mut values = points.iter().flat_map(|point| values(&point.1));
    values.try_for_each(|&value| check::within(field, value, 0.0, most))
}
