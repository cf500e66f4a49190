//! Accelerations and media that vary by place.

use super::ids::TargetId;
use super::region::Region;
use crate::error::Result;
use crate::math::{IntoVector, Vector};
use crate::options::{Declared, Layers};
use crate::{check, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldType {
    Point,
    Uniform,
    Vortex,
    Medium,
}

crate::codec::stored! { enum FieldType { 0 Point, 1 Uniform, 2 Vortex, 3 Medium } }

options! {
    /// A pull, a push or a swirl that shots feel beside gravity, or a medium that takes the place of the air.
    /// A shot is in a field's region while its centre is.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// world.add_field(Field::point([0.0, 50.0, 0.0], 1000.0))?;
    /// world.add_field(Field::medium().density(1000.0).region(Region::behind([0.0, 0.0], [0.0, 1.0])))?;
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Field: Record {
        @own field_type: FieldType = FieldType::Uniform;
        @own region: Option<Region>;
        /// Of a point, or of a vortex's axis.
        position: Vector, in "m" => position();
        /// A point or a vortex gives this acceleration over distance to the power of its falloff. A negative one
        /// repels, or goes the other way round.
        strength: f64 => within(-1e15, 1e15);
        /// 0, 1 or 2.
        falloff: u32 = 2 => within(0.0, 2.0);
        /// Within this distance the acceleration falls in a straight line to 0. One below the default counts as that.
        core: Option<f64>, or "the least that a flight can follow", in "m" => distance();
        /// What a vortex goes round, right-handed. In 2D it is always z.
        axis: Option<Vector>, or "up" => direction();
        /// Of a uniform field.
        acceleration: Vector, in "m/s²" => rate();
        /// Of a medium, which then also buoys shots up by their volume.
        density: Option<f64>, or "the air's, for a zone of wind", in "kg/m³" => within(0.0, 1e6);
        /// The velocity of a medium, in place of the wind.
        flow: Vector, in "m/s" => rate();
        /// Only kinds on one of these [layers of shots](crate::Kind::layers) feel it.
        layers: Layers = u32::MAX, or "all" => layers();
        /// It moves at this, with its region, from when it is added or changed.
        velocity: Vector, in "m/s" => rate();
        /// Makes its places and directions relative to a target. It is gone when that target is removed.
        ride: Option<TargetId>;
    }
    set on Field[];
}

impl Field {
    /// A pull toward a point: a planet, a magnet or a black hole.
    pub fn point(position: impl IntoVector, strength: f64) -> Self {
        Self { field_type: FieldType::Point, strength, ..Self::blank() }.position(position)
    }

    /// A constant acceleration, in m/s².
    pub fn uniform(acceleration: impl IntoVector) -> Self {
        Self::blank().acceleration(acceleration)
    }

    /// A push round an axis through `position`.
    pub fn vortex(position: impl IntoVector, strength: f64) -> Self {
        Self { field_type: FieldType::Vortex, ..Self::point(position, strength) }
    }

    /// Still air, until it is given a [`flow`](Self::flow) or a [`density`](Self::density).
    pub fn medium() -> Self {
        Self { field_type: FieldType::Medium, ..Self::blank() }
    }

    /// Where it acts. By default that is everywhere.
    #[must_use]
    pub fn region(mut self, region: Region) -> Self {
        self.region = Some(region);
        self
    }

    pub(crate) fn has_center(&self) -> bool {
        matches!(self.field_type, FieldType::Point | FieldType::Vortex)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_ranges()?;
        let is = |field_type| self.field_type == field_type;
        for (name, is_set, has_use) in [
            ("position", self.position != Vector::ZERO, self.has_center()),
            ("strength", self.strength != 0.0, self.has_center()),
            ("core", self.core.is_some(), self.has_center()),
            ("axis", self.axis.is_some(), is(FieldType::Vortex)),
            ("acceleration", self.acceleration != Vector::ZERO, is(FieldType::Uniform)),
            ("density", self.density.is_some(), is(FieldType::Medium)),
            ("flow", self.flow != Vector::ZERO, is(FieldType::Medium)),
        ] {
            check::holds(name, has_use || !is_set, "is not for a field of this type")?;
        }
        if self.falloff == 0 {
            check::within("strength", self.strength, -limits::SPEED, limits::SPEED)?;
        }
        check::holds(
            "velocity",
            self.ride.is_none() || self.velocity == Vector::ZERO,
            "cannot be set with `ride`",
        )
    }
}
