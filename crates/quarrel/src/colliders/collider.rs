//! What targets and obstacles share: a shape with a motion, and the exact cast against it.

use std::sync::Arc;

use super::ignored::Ignored;
use super::motion::Motion;
use crate::check;
use crate::codec::stored;
use crate::defs::{ColliderDef, ColliderId, Material, Part, Response, Responses, Role};
use crate::error::{Error, Result};
use crate::geometry::{Aabb, Shape, Sweep, Touch};
use crate::math::{Rotation, V3, Vector};
use crate::tolerances::{clearance, skin};

impl ColliderDef {
    #[inline]
    pub(super) fn build(
        self,
        id: ColliderId,
        tick: u64,
        is_flat: bool,
        dt: f64,
    ) -> Result<Collider> {
        self.check()?;
        let rotation = self.pose.turned(None, is_flat)?;
        let offset = self.shape.frame_offset(rotation);
        let one_way = self
            .one_way
            .map(|it| check::direction("one_way", if is_flat { it.flat() } else { it }));
        let mut motion = self.pose.shifted(offset).motion(self.position_field, tick, is_flat)?;
        if let Some(waypoints) = &self.waypoints {
            if motion.ever_moves() {
                return Err(Error::invalid(
                    "waypoints",
                    "cannot be set together with a velocity or an acceleration",
                ));
            }
            motion = Motion {
                spin: motion.spin,
                ..Motion::along(waypoints, (motion.position, offset), tick, dt)?
            };
        }
        let role = if matches!(id, ColliderId::Target(_)) { Role::Target } else { Role::Obstacle };
        Ok(Collider {
            motion,
            role: if self.sensor { Role::Sensor } else { role },
            body: self.body,
            material: self.material,
            rotation,
            shape: self.shape.checked(is_flat)?,
            id,
            layers: self.layers,
            tag: self.tag,
            changed_in: tick,
            was_moved: false,
            materials: None,
            each_entry: self.each_entry,
            absorbs: self.absorbs,
            edited_in: 0,
            one_way: one_way.transpose()?.map(Box::new),
        })
    }
}

/// What a move and the broad phase read comes first, so that they read few lines of the cache.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Collider {
    /// The first tick that ran after the game last added or changed it.
    pub changed_in: u64,
    pub motion: Motion,
    pub id: ColliderId,
    pub layers: u32,
    pub role: Role,
    pub(super) was_moved: bool,
    /// See [`Target::each_entry`](crate::Target::each_entry).
    pub each_entry: bool,
    pub shape: Shape,
    /// The side that shots must come from, in its own frame.
    pub(super) one_way: Option<Box<Vector>>,
    /// While it spins, as of the tick that its motion is from.
    pub rotation: Option<Rotation>,
    pub body: Option<u64>,
    pub tag: u64,
    /// How many more hits it takes before it lets shots pass.
    pub absorbs: Option<u32>,
    /// As `changed_in`, for a change to one tile, which leaves what lies on the others alone.
    pub edited_in: u64,
    pub(super) material: Material,
    /// By the material number of a mesh's triangle.
    pub materials: Option<Arc<Vec<Material>>>,
}

stored! {
    struct Collider {
        id, layers, role, body, shape, motion, rotation, tag, material, changed_in, was_moved, materials,
        each_entry, absorbs, edited_in, one_way,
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
    /// The fractions of the tick at which it is at `start` and at `end`.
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

impl Sphere {
    /// A shot at a fraction of a tick, a little larger than any sweep of it.
    #[inline(always)]
    pub(crate) fn round(center: Vector, radius: f64, (tick, fraction): (u64, f64)) -> Self {
        Self { center, radius: radius + 4.0 * skin(center), tick, fraction }
    }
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
    /// Whether it takes only so many hits, which shots must then share.
    pub absorbs: bool,
}

/// Where a shot starts and how far it goes, between two fractions of a tick, as seen from what moves along a chord.
#[inline(always)]
pub(super) fn relative(
    [start, end]: [Vector; 2],
    [from, to]: [f64; 2],
    (origin, travel): (Vector, Vector),
) -> (Vector, Vector) {
    (start - origin - travel * from, end - start - travel * (to - from))
}

impl Collider {
    #[inline]
    pub(crate) fn is_target(&self) -> bool {
        matches!(self.id, ColliderId::Target(_))
    }

    /// See [`Shape::frame_offset`]. Its motion is that of the frame.
    #[inline(always)]
    pub(crate) fn frame_offset(&self) -> Option<Vector> {
        // The rotation lies in lines of the cache that a move need not read.
        matches!(self.shape, Shape::Mesh(_)).then(|| self.shape.frame_offset(self.rotation))?
    }

    /// Whether it is of the still geometry: a bounded obstacle that has never been moved, and that stops
    /// shots from every side.
    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        !(self.is_target()
            || self.was_moved
            || self.motion.ever_moves()
            || self.motion.spin.is_some()
            || self.one_way.is_some()
            || matches!(self.shape, Shape::Plane { .. }))
    }

    /// Whether it is on one of these layers, and has not absorbed all that it can.
    #[inline(always)]
    pub(crate) fn is_on(&self, layers: u32) -> bool {
        self.layers & layers != 0 && self.absorbs != Some(0)
    }

    /// Whether it is an obstacle that takes any number of hits.
    #[inline(always)]
    pub(crate) fn stops_all(&self) -> bool {
        self.role == Role::Obstacle && self.absorbs.is_none()
    }

    /// Whether the game has changed it, or a tile of it, since the tick before `tick`.
    #[inline]
    pub(crate) fn has_changed(&self, tick: u64) -> bool {
        self.changed_in == tick || self.edited_in == tick
    }

    #[inline(always)]
    pub(crate) fn accepts(&self, cast: &ShapeCast) -> bool {
        let is_restless =
            || self.is_target() || self.has_changed(cast.tick) || self.motion.moves_in(cast.tick);
        self.is_on(cast.layers)
            && self.role as u8 <= cast.last_role as u8
            && !cast.ignored.iter().any(|ignored| ignored.covers(self))
            && (!cast.is_resting || is_restless())
    }

    /// The cast as seen from this collider, as that is turned at its start.
    #[inline(always)]
    pub(super) fn localize(&self, cast: &ShapeCast, dt: f64, is_flat: bool) -> Sweep {
        let chord = self.motion.chord(cast.tick, dt);
        let (start, step) = relative([cast.start, cast.end], [cast.from, cast.to], chord);
        let (start, step) = if self.motion.turns_in(cast.tick) {
            let placed = self.placed_turning(cast.tick, cast.from, dt);
            (
                placed.local_point(cast.start, is_flat),
                placed.local_point(placed.position + step, is_flat),
            )
        } else {
            (self.turn_in(start, is_flat), self.turn_in(step, is_flat))
        };
        self.sweep_of(cast, start, step)
    }

    /// The same, and quicker, if it [is still](Self::is_still).
    #[inline(always)]
    pub(crate) fn localize_cast_still(&self, cast: &ShapeCast, is_flat: bool) -> Sweep {
        let line = self.localize_still(Sweep::ray(cast.start, cast.end - cast.start), is_flat);
        self.sweep_of(cast, line.start, line.step)
    }

    #[inline(always)]
    fn sweep_of(&self, cast: &ShapeCast, start: Vector, step: Vector) -> Sweep {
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

    /// The first touch of a cast, though it may miss one that comes after the fraction `limit`.
    #[inline(always)]
    pub(crate) fn sweep(
        &self,
        cast: &ShapeCast,
        limit: f64,
        dt: f64,
        is_flat: bool,
    ) -> Option<Touch> {
        let sweep = self.localize(cast, dt, is_flat);
        if self.motion.turns_in(cast.tick) {
            return self.sweep_turning(cast, &sweep, dt, is_flat);
        }
        self.sweep_shape(&sweep, limit, cast)
    }

    /// The same for the cast in its own frame.
    #[inline(always)]
    pub(super) fn sweep_shape(&self, sweep: &Sweep, limit: f64, cast: &ShapeCast) -> Option<Touch> {
        match self.one_way {
            Some(_) => self.shape.sweep_where(sweep, &|touch| self.stops(touch, cast)),
            None => self.shape.sweep_until(sweep, limit),
        }
    }

    /// Whether a touch in its own frame counts. One that is on its way through a one-way collider does not.
    #[inline]
    pub(super) fn stops(&self, touch: &Touch, cast: &ShapeCast) -> bool {
        self.one_way.as_ref().is_none_or(|side| {
            touch.normal.dot(**side) > 1e-6 && touch.depth <= clearance(cast.start)
        })
    }

    /// What an event tells of one of its features.
    #[inline(always)]
    pub(crate) fn part(&self, feature: u32) -> (Part, u64) {
        match (self.body, self.shape.triangle_of(feature), self.shape.material_of(feature)) {
            (Some(body), ..) => (Part::Body, body),
            (_, _, Some(material)) => {
                (Part::TriangleOfMaterial, u64::from(material) << 32 | u64::from(feature))
            }
            (_, Some(triangle), _) => (Part::Triangle, triangle.into()),
            _ => (Part::Nothing, 0),
        }
    }

    /// A sweep in the world as seen from it, if it does not move.
    #[inline(always)]
    pub(crate) fn localize_still(&self, sweep: Sweep, is_flat: bool) -> Sweep {
        let start = self.turn_in(sweep.start - self.motion.position, is_flat);
        Sweep { start, step: self.turn_in(sweep.step, is_flat), ..sweep }
    }

    /// A world vector in the frame of the shape.
    #[inline(always)]
    pub(crate) fn turn_in(&self, world: Vector, is_flat: bool) -> Vector {
        let local = self.rotation.as_ref().map_or(world, |rotation| rotation.world_to_local(world));
        if is_flat { local.flat() } else { local }
    }

    #[inline]
    pub(crate) fn turn_out(&self, local: Vector) -> Vector {
        self.rotation.as_ref().map_or(local, |rotation| rotation.local_to_world(local))
    }

    /// Of its origin, at `fraction` of `tick`.
    #[inline(always)]
    pub(crate) fn position_in(&self, tick: u64, fraction: f64, dt: f64) -> Vector {
        let (origin, travel) = self.motion.chord(tick, dt);
        origin + travel * fraction
    }

    /// Whether a sphere overlaps it.
    #[inline]
    pub(crate) fn overlaps(&self, sphere: &Sphere, dt: f64, is_flat: bool) -> bool {
        let Sphere { center, radius, tick, fraction } = *sphere;
        if self.motion.turns_in(tick) {
            let placed = self.placed_turning(tick, fraction, dt);
            return self.shape.overlaps(placed.local_point(center, is_flat), radius);
        }
        self.overlaps_on(self.motion.chord(tick, dt), sphere, is_flat)
    }

    /// The same while it moves along this chord, and does not turn.
    #[inline(always)]
    pub(super) fn overlaps_on(
        &self,
        chord: (Vector, Vector),
        sphere: &Sphere,
        is_flat: bool,
    ) -> bool {
        let offset = sphere.center - (chord.0 + chord.1 * sphere.fraction);
        self.shape.overlaps(self.turn_in(offset, is_flat), sphere.radius)
    }

    /// The contact with a sphere that overlaps it at `fraction` of `tick`.
    pub(crate) fn overlap(&self, sphere: &Sphere, dt: f64, is_flat: bool) -> Option<Hit> {
        let placed = self.placed_in(sphere.tick, sphere.fraction, dt);
        let (start, radius) = (placed.local_point(sphere.center, is_flat), sphere.radius);
        let touch =
            self.shape.sweep(&Sweep { start, step: Vector::ZERO, radius, any_overlap: true })?;
        Some(self.hit(self.as_if_turned(touch, &placed), sphere.tick, dt, is_flat))
    }

    #[inline(always)]
    pub(crate) fn normal_in_world(&self, local: Vector, is_flat: bool) -> Vector {
        let normal = self.turn_out(local);
        if is_flat && normal.z != 0.0 { normal.flat().unit().unwrap_or(Vector::Y) } else { normal }
    }

    #[inline(always)]
    pub(crate) fn hit(&self, touch: Touch, tick: u64, dt: f64, is_flat: bool) -> Hit {
        let normal = self.normal_in_world(touch.normal, is_flat);
        let travel = self.motion.ever_moves().then(|| self.motion.chord(tick, dt).1);
        let surface_velocity = travel.map_or(Vector::ZERO, |it| it * (1.0 / dt));
        let Self { id, tag, role, layers, body, .. } = *self;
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
            material: self.material_of(touch.feature),
            absorbs: self.absorbs.is_some(),
        }
    }

    #[inline(always)]
    pub(crate) fn material_of(&self, feature: u32) -> Material {
        let of_triangle =
            |all: &Arc<Vec<Material>>| all.get(self.shape.material_of(feature)? as usize).copied();
        self.materials.as_ref().and_then(of_triangle).unwrap_or(self.material)
    }

    /// The centre, from its position, and the half edges of an upright box round it.
    #[inline(always)]
    pub(super) fn enclosure(&self) -> (Vector, Vector) {
        if let Shape::Sphere { radius } = self.shape {
            return (Vector::ZERO, V3::splat(radius));
        }
        let (center, half) = self.shape.enclosure().unwrap_or_default();
        match &self.rotation {
            _ if self.motion.turn != V3::default() || self.motion.spin.is_some() => {
                let offset = self.frame_offset().unwrap_or_default();
                (-offset, V3::splat((center.abs() + half).length() + offset.length()))
            }
            None => (center, half),
            Some(rotation) => (rotation.local_to_world(center), rotation.enclose(half)),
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
