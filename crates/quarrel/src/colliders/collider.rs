//! What targets and obstacles share: a shape with a motion, and the exact cast against it.

use super::pose::Motion;
use super::{Ignored, Material, Pose, Response, Responses, Role, Waypoints};
use crate::codec::stored;
use crate::geometry::Aabb;
use crate::geometry::Shape;
use crate::geometry::{Sweep, Touch};
use crate::math::{Rotation, Vector};
use crate::{ColliderId, Error, IntoVector, Result};

#[derive(Clone, Debug)]
pub(crate) struct ColliderDef {
    shape: Shape,
    pub(super) pose: Pose,
    /// What the constructor called the position, for errors.
    pub(super) position_field: &'static str,
    pub(super) layers: u32,
    pub(super) tag: u64,
    pub(super) waypoints: Option<Waypoints>,
    pub(super) is_sensor: bool,
    pub(super) body: Option<u64>,
    pub(super) material: Material,
}

stored! {
    struct ColliderDef {
        shape, pose, layers, tag, waypoints, is_sensor, body, material,
    } without { position_field }
}

impl ColliderDef {
    pub(super) fn new(shape: Shape, pose: Pose, position_field: &'static str) -> Self {
        Self {
            shape,
            pose,
            position_field,
            layers: 1,
            tag: 0,
            waypoints: None,
            is_sensor: false,
            body: None,
            material: Material::PLAIN,
        }
    }

    pub(super) fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        let (from, to) = (Vector::of(from), Vector::of(to));
        let half_axis = ((to - from) * 0.5).to_array();
        Self::new(
            Shape::Capsule { half_axis, radius },
            Pose::at(((from + to) * 0.5).to_array()),
            "ends",
        )
    }

    pub(super) fn build(
        self,
        id: ColliderId,
        tick: u64,
        is_flat: bool,
        dt: f64,
    ) -> Result<Collider> {
        self.material.check()?;
        let rotation = self.pose.turned(None, is_flat)?;
        let offset = self.shape.frame_offset(rotation);
        let mut motion = self.pose.shifted(offset).motion(self.position_field, tick)?;
        if let Some(waypoints) = &self.waypoints {
            if motion.ever_moves() {
                return Err(Error::invalid(
                    "waypoints",
                    "cannot be set together with a velocity or an acceleration",
                ));
            }
            motion = Motion::along(waypoints, (motion.position, offset), tick, dt)?;
        }
        let role = if matches!(id, ColliderId::Target(_)) { Role::Target } else { Role::Obstacle };
        Ok(Collider {
            motion,
            role: if self.is_sensor { Role::Sensor } else { role },
            body: self.body,
            material: self.material,
            rotation,
            shape: self.shape.checked(is_flat)?,
            id,
            layers: self.layers,
            tag: self.tag,
            changed_in: tick,
            was_moved: false,
        })
    }
}

/// The setters of a newtype round [`ColliderDef`].
macro_rules! collider_setters {
    () => {
        /// Metres a second. It keeps moving until the game says otherwise.
        #[must_use]
        pub fn velocity(mut self, velocity: impl IntoVector) -> Self {
            self.0.pose = self.0.pose.velocity(velocity);
            self
        }

        /// Metres a second squared. Gravity does not act on it.
        #[must_use]
        pub fn acceleration(mut self, acceleration: impl IntoVector) -> Self {
            self.0.pose = self.0.pose.acceleration(acceleration);
            self
        }

        /// Turns the shape about its position.
        #[must_use]
        pub fn rotation(mut self, rotation: impl $crate::IntoRotation) -> Self {
            self.0.pose = self.0.pose.rotation(rotation);
            self
        }

        /// The collision layers that it is on, a bit each; the lowest alone by default. A shot
        /// touches it if its kind [`hits`](crate::Kind::hits) one of them. On none, it can only be
        /// aimed at.
        #[must_use]
        pub fn layers(mut self, layers: u32) -> Self {
            self.0.layers = layers;
            self
        }

        /// Sends it along a route, from where it starts.
        #[must_use]
        pub fn waypoints(mut self, waypoints: $crate::Waypoints) -> Self {
            self.0.waypoints = Some(waypoints);
            self
        }

        /// Makes it report each shot once, with a `Sense` event, and stop none.
        #[must_use]
        pub fn sensor(mut self, is_sensor: bool) -> Self {
            self.0.is_sensor = is_sensor;
            self
        }

        /// Multiplies the restitution of what bounces off it, up to a restitution of 1.
        #[must_use]
        pub fn restitution_scale(mut self, scale: f64) -> Self {
            self.0.material.restitution_scale = scale;
            self
        }

        /// Multiplies the friction of what bounces or slides on it.
        #[must_use]
        pub fn friction_scale(mut self, scale: f64) -> Self {
            self.0.material.friction_scale = scale;
            self
        }

        /// The game's own number for it, which events carry.
        #[must_use]
        pub fn tag(mut self, tag: u64) -> Self {
            self.0.tag = tag;
            self
        }
    };
}

pub(super) use collider_setters;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Collider {
    pub id: ColliderId,
    pub layers: u32,
    pub role: Role,
    pub body: Option<u64>,
    pub shape: Shape,
    pub motion: Motion,
    pub rotation: Option<Rotation>,
    pub tag: u64,
    pub(super) material: Material,
    /// The first tick that ran after the game last added or changed it.
    pub changed_in: u64,
    pub(super) was_moved: bool,
}

stored! {
    struct Collider {
        id, layers, role, body, shape, motion, rotation, tag, material, changed_in, was_moved,
    }
}

/// A shot's straight move during part of a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeCast<'a> {
    pub start: Vector,
    pub end: Vector,
    /// Against what the shot does not bounce off.
    pub radius: f64,
    /// Against surfaces, where even a point has a skin that rounding cannot slip through.
    pub solid_radius: f64,
    pub tick: u64,
    /// The shares of the tick at which it is at `start` and at `end`.
    pub from: f64,
    pub to: f64,
    pub layers: u32,
    pub responses: Responses,
    pub ignored: &'a [Ignored],
    /// It touches the roles up to this one: obstacles, then targets, then sensors.
    pub last_role: Role,
    /// Leaves out what cannot have come to a resting shot since the last tick.
    pub is_resting: bool,
}

/// A sphere at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sphere {
    pub center: Vector,
    pub radius: f64,
    pub tick: u64,
    pub fraction: f64,
}

/// The first thing that a cast touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    /// How much of the cast is flown before it.
    pub fraction: f64,
    pub normal: Vector,
    /// How far the shot is inside; above 0 only if it starts so.
    pub depth: f64,
    /// See [`Touch::feature`].
    pub feature: u32,
    /// See [`Touch::is_edge`].
    pub is_edge: bool,
    pub surface_velocity: Vector,
    pub id: ColliderId,
    pub tag: u64,
    pub role: Role,
    pub layers: u32,
    pub body: Option<u64>,
    pub material: Material,
}

/// Orders the overlaps of one sphere from the nearest on, and keeps one for each body.
pub(crate) fn nearest_of_each_body(hits: &mut Vec<Hit>) {
    let nearest =
        |a: &Hit, b: &Hit| b.depth.total_cmp(&a.depth).then(a.id.to_bits().cmp(&b.id.to_bits()));
    hits.sort_unstable_by(|a, b| a.body.cmp(&b.body).then(nearest(a, b)));
    hits.dedup_by(|a, b| a.id == b.id || (a.body.is_some() && a.body == b.body));
    hits.sort_unstable_by(nearest);
}

impl Collider {
    #[inline]
    pub(crate) fn is_target(&self) -> bool {
        matches!(self.id, ColliderId::Target(_))
    }

    /// See [`Shape::frame_offset`]. Its motion is that of the frame.
    pub(crate) fn frame_offset(&self) -> Option<Vector> {
        self.shape.frame_offset(self.rotation)
    }

    /// Whether it is of the still geometry: a bounded obstacle that has never been moved.
    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        !(self.is_target()
            || self.was_moved
            || self.motion.ever_moves()
            || matches!(self.shape, Shape::Plane { .. }))
    }

    #[inline(always)]
    pub(super) fn accepts(&self, cast: &ShapeCast) -> bool {
        let is_restless =
            || self.is_target() || self.changed_in == cast.tick || self.motion.moves_in(cast.tick);
        self.layers & cast.layers != 0
            && self.role as u8 <= cast.last_role as u8
            && !cast.ignored.iter().any(|ignored| ignored.covers(self.id, self.body))
            && (!cast.is_resting || is_restless())
    }

    /// The cast as seen from this collider.
    #[inline(always)]
    pub(super) fn localize(&self, cast: &ShapeCast, dt: f64, is_flat: bool) -> Sweep {
        let (origin, travel) = self.motion.chord(cast.tick, dt);
        let start = self.turn_in(cast.start - origin - travel * cast.from, is_flat);
        let step = self.turn_in(cast.end - cast.start - travel * (cast.to - cast.from), is_flat);
        let is_surface = match self.role {
            Role::Obstacle => true,
            Role::Target => cast.responses.to(self.layers & cast.layers) == Some(Response::Bounce),
            Role::Sensor => false,
        };
        // Even as a sensor, terrain is made of pieces that a point could slip between.
        let radius =
            if is_surface || self.shape.has_parts() { cast.solid_radius } else { cast.radius };
        Sweep { start, step, radius, any_overlap: !is_surface }
    }

    /// A sweep in the world as seen from it, if it does not move.
    #[inline(always)]
    pub(crate) fn localize_still(&self, sweep: Sweep, is_flat: bool) -> Sweep {
        let start = self.turn_in(sweep.start - self.motion.position, is_flat);
        Sweep { start, step: self.turn_in(sweep.step, is_flat), ..sweep }
    }

    /// A world vector in the frame of the shape.
    #[inline]
    pub(crate) fn turn_in(&self, world: Vector, is_flat: bool) -> Vector {
        let local = self.rotation.as_ref().map_or(world, |rotation| rotation.world_to_local(world));
        if is_flat { local.flat() } else { local }
    }

    #[inline]
    pub(crate) fn turn_out(&self, local: Vector) -> Vector {
        self.rotation.as_ref().map_or(local, |rotation| rotation.local_to_world(local))
    }

    /// Of its origin, at `fraction` of `tick`.
    #[inline]
    pub(crate) fn position_in(&self, tick: u64, fraction: f64, dt: f64) -> Vector {
        let (origin, travel) = self.motion.chord(tick, dt);
        origin + travel * fraction
    }

    /// The contact with a sphere that overlaps it at `fraction` of `tick`.
    pub(crate) fn overlap(&self, sphere: &Sphere, dt: f64, is_flat: bool) -> Option<Hit> {
        let start = self
            .turn_in(sphere.center - self.position_in(sphere.tick, sphere.fraction, dt), is_flat);
        let touch = self.shape.sweep(&Sweep {
            start,
            step: Vector::ZERO,
            radius: sphere.radius,
            any_overlap: true,
        })?;
        Some(self.hit(touch, sphere.tick, dt, is_flat))
    }

    #[inline(always)]
    pub(crate) fn normal_in_world(&self, local: Vector, is_flat: bool) -> Vector {
        let normal = self.turn_out(local);
        if is_flat && normal.z != 0.0 { normal.flat().unit().unwrap_or(Vector::Y) } else { normal }
    }

    #[inline(always)]
    pub(crate) fn hit(&self, touch: Touch, tick: u64, dt: f64, is_flat: bool) -> Hit {
        let normal = self.normal_in_world(touch.normal, is_flat);
        let surface_velocity = self.motion.chord(tick, dt).1 * (1.0 / dt);
        let Self { id, tag, role, layers, body, material, .. } = *self;
        Hit {
            fraction: touch.fraction,
            normal,
            depth: touch.depth,
            feature: touch.feature,
            is_edge: touch.is_edge,
            surface_velocity,
            id,
            tag,
            role,
            layers,
            body,
            material,
        }
    }

    /// The centre, from its position, and the half edges of an upright box round it.
    #[inline]
    pub(super) fn enclosure(&self) -> (Vector, Vector) {
        let (center, half) = self.shape.enclosure().unwrap_or_default();
        match (&self.rotation, &self.shape) {
            (None, _) | (_, Shape::Sphere { .. }) => (center, half),
            (Some(rotation), _) => (rotation.local_to_world(center), rotation.enclose(half)),
        }
    }

    /// A box that holds it from the start of tick `first` to the start of tick `last`.
    #[inline]
    pub(crate) fn aabb(&self, first: u64, last: u64, dt: f64, is_flat: bool) -> Aabb {
        let (center, mut half) = self.enclosure();
        half += self.motion.stray(first, last, dt);
        let (from, to) = (
            center + self.motion.position_at(first, dt),
            center + self.motion.carried_on(first, last, dt),
        );
        if is_flat {
            Aabb::between(from.flat(), to.flat(), half.flat())
        } else {
            Aabb::between(from, to, half)
        }
    }
}
