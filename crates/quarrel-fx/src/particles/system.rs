//! The definition of one particle system.

use std::f64::consts::PI;

use quarrel::options;
use quarrel::options::Declared;
use quarrel::{Error, Result};

use super::{Blend, Form, Look, Texture};
use crate::check;
use crate::limits;

quarrel::words! {
    /// Where particles start, and which way they go.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Shape {
        /// Outward from inside a ball; a disc in 2D.
        Sphere = "sphere",
        /// The part of that ball within [`System::angle`] of the effect's direction.
        Cone = "cone",
        /// Outward from the rim of a circle across the effect's direction; in the plane in 2D.
        Circle = "circle",
    }
}

quarrel::words! {
    /// When a particle plays its sub-emitter.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Trigger {
        /// From its birth, along its path, until it dies.
        Birth = "birth",
        /// Where it dies.
        Death = "death",
    }
}

type Bursts = Vec<(f64, u32)>;
type Factors = Vec<(f64, f64)>;
type Colors = Vec<(f64, [f64; 4])>;
type Children = Vec<(Trigger, System)>;

/// The greatest length, speed or factor.
const MOST: f64 = 1e6;

options! {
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
        @own bursts: Bursts;
        /// Particles a second. Each playing draws one rate.
        rate: [f64; 2] => within(0.0, limits::PARTICLES as f64);
        /// How long the rate lasts. A trail lasts as long as its shot.
        duration: f64 = 1.0, in "s" => within(0.0, limits::SECONDS);
        /// Live particles, over all playings, past which new ones are dropped.
        capacity: usize = 10_000 => within(1.0, limits::PARTICLES as f64);
        /// Where particles start. They go outward.
        shape: Shape = Shape::Sphere;
        /// Of the shape.
        radius: f64 => within(0.0, MOST);
        /// From a cone's axis to its side.
        angle: f64 = 25f64.to_radians(), or "25°", in "rad" => within(0.0, PI);
        /// How long a particle lives.
        lifetime: [f64; 2] = [1.0; 2], in "s" => within(0.001, limits::SECONDS);
        /// At birth.
        speed: [f64; 2] => within(0.0, MOST);
        /// What a particle is born with above this speed is lost as `dampen` says.
        speed_limit: f64 = MOST, or "none" => within(0.0, MOST);
        /// The fraction of that excess which is lost in each 1/30 s: 1 is all at once.
        dampen: f64 = 1.0 => within(0.0, 1.0);
        /// The rate at which velocity decays.
        damping: f64, in "1/s" => within(0.0, 1000.0);
        /// Multiples of 9.81 along the world's gravity, if it has any.
        gravity_scale: f64 => within(-MOST, MOST);
        /// The full width.
        size: [f64; 2] = [1.0; 2] => within(0.0, MOST);
        @own size_curve: Factors = vec![(0.0, 1.0)];
        /// At birth.
        rotation: [f64; 2], in "rad" => within(-MOST, MOST);
        /// How fast a particle turns.
        spin: [f64; 2], in "rad/s" => within(-MOST, MOST);
        /// A stretched particle's length over its width.
        stretch: f64 = 1.0 => within(0.0, 1000.0);
        @own gradient: Colors = vec![(0.0, [1.0; 4])];
        /// How a particle is turned.
        form: Form = Form::Facing;
        /// Its picture.
        texture: Texture = Texture::Glow;
        /// How it is laid over what is behind.
        blend: Blend = Blend::Alpha;
        /// Systems of a lower order are drawn behind.
        @other order: i32;
        @own sub_emitters: Children;
    }
    set on System[];
}

impl Default for System {
    fn default() -> Self {
        Self::blank()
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

    /// Factors of the size at rising fractions of the life, joined by straight lines.
    #[must_use]
    pub fn size_curve(mut self, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.size_curve = points.into_iter().take(limits::POINTS + 1).collect();
        self
    }

    /// Colours at rising fractions of the lifetime: sRGB and alpha, from 0 to 1. White by default.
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
        check::count("bursts", self.bursts.len(), limits::POINTS)?;
        for &(at, count) in &self.bursts {
            check::within("bursts", at, 0.0, limits::SECONDS)?;
            check::count("bursts", count as usize, limits::PARTICLES)?;
        }
        self.check_ranges()?;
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
        return Err(Error::invalid(field, "must list rising fractions of the life, from 0 to 1"));
    }
    let mut values = points.iter().flat_map(|point| values(&point.1));
    values.try_for_each(|&value| check::within(field, value, 0.0, most))
}
