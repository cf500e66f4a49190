//! Godot's shapes as the engine's.

use std::f64::consts::TAU;

use godot::prelude::*;
use quarrel::glam::{DAffine3, DVec3};
use quarrel::{
    ColliderId, Heightfield, Hull, Material, Mesh, Obstacle, Polygon, Role, Target, World,
};

use crate::failure::{Failure, Result};
use crate::space::{Point, number, rotation, vector};

/// A cylinder becomes a prism, whose sides lie within 0.5% of its radius.
const CYLINDER_SIDES: u32 = 32;

/// In pixels. A line in 2D becomes a capsule this thin.
const LINE_RADIUS: f64 = 0.01;

pub enum Geometry {
    Sphere(f64),
    Cuboid(DVec3),
    /// From its centre to one end of its axis, and its radius.
    Capsule(DVec3, f64),
    Hull(Vec<DVec3>),
    Polygon(Vec<DVec3>),
    Triangles(Vec<DVec3>),
    /// Samples a unit apart, with so many columns.
    Heights(usize, Vec<f32>),
    Plane(DVec3),
}

pub struct Identity {
    pub role: Role,
    pub material: Material,
    /// The [marks](super::mark_of) of its node, and of the body whose hitbox that is. A shooter's shots ignore
    /// what has its mark as a tag. Its own targets have none, since the kind says how long it spares those.
    pub mark: u64,
    pub bearer: u64,
    pub layers: u32,
    pub one_way: Option<DVec3>,
}

impl Geometry {
    /// Each with its centre in the shape's frame.
    pub fn of(shape: &Gd<Resource>) -> Result<Vec<(Self, DVec3)>> {
        let size = |name| number(name, &shape.get(name));
        let point = |name| vector(name, &shape.get(name));
        let points = |name| -> Vec<DVec3> {
            let value = shape.get(name);
            match value.get_type() {
                VariantType::PACKED_VECTOR2_ARRAY => {
                    value.to::<PackedVector2Array>().as_slice().iter().map(|it| it.wide()).collect()
                }
                _ => {
                    value.to::<PackedVector3Array>().as_slice().iter().map(|it| it.wide()).collect()
                }
            }
        };
        let line = |a: DVec3, b: DVec3| (Self::Capsule((b - a) / 2.0, LINE_RADIUS), a.midpoint(b));
        let centred = match shape.get_class().to_string().as_str() {
            "CircleShape2D" | "SphereShape3D" => Self::Sphere(size("radius")?),
            "RectangleShape2D" | "BoxShape3D" => Self::Cuboid(point("size")?),
            "CapsuleShape2D" | "CapsuleShape3D" => {
                Self::Capsule(DVec3::Y * (size("height")? / 2.0 - size("radius")?), size("radius")?)
            }
            "CylinderShape3D" => Self::cylinder(size("radius")?, size("height")?),
            "ConvexPolygonShape2D" => Self::Polygon(points("points")),
            "ConvexPolygonShape3D" => Self::Hull(points("points")),
            "ConcavePolygonShape3D" => Self::Triangles(points("data")),
            "HeightMapShape3D" => Self::Heights(
                size("map_width")? as usize,
                shape.get("map_data").to::<PackedFloat32Array>().to_vec(),
            ),
            "SegmentShape2D" => return Ok(vec![line(point("a")?, point("b")?)]),
            "ConcavePolygonShape2D" => {
                return Ok(points("segments")
                    .chunks_exact(2)
                    .map(|it| line(it[0], it[1]))
                    .collect());
            }
            "WorldBoundaryShape2D" => {
                return Ok(vec![Self::plane(point("normal")?, size("distance")?)]);
            }
            "WorldBoundaryShape3D" => {
                let Plane { normal, d } = shape.get("plane").to();
                return Ok(vec![Self::plane(normal.wide(), d.into())]);
            }
            // It only holds a character off the ground.
            "SeparationRayShape2D" | "SeparationRayShape3D" => return Ok(Vec::new()),
            other => return Err(Failure(format!("{other} is an unknown shape"))),
        };
        Ok(vec![(centred, DVec3::ZERO)])
    }

    fn plane(normal: DVec3, distance: f64) -> (Self, DVec3) {
        (Self::Plane(normal), normal * distance / normal.length_squared())
    }

    fn cylinder(radius: f64, height: f64) -> Self {
        let edge = |side: u32| {
            // The system's own sine would differ in its last bits from one machine to the next.
            let (z, x) = libm::sincos(TAU * f64::from(side) / f64::from(CYLINDER_SIDES));
            [-0.5, 0.5].map(|end| DVec3::new(x * radius, end * height, z * radius))
        };
        Self::Hull((0..CYLINDER_SIDES).flat_map(edge).collect())
    }

    /// The engine's colliders have no scale, so that is worked into the shape.
    pub fn add(
        self,
        world: &mut World,
        placed: DAffine3,
        identity: Identity,
    ) -> Result<ColliderId> {
        let (scale, _, position) = placed.to_scale_rotation_translation();
        let (width, origin) = (scale.x.abs(), DVec3::ZERO);
        let scaled = |points: Vec<DVec3>| points.into_iter().map(move |it| it * scale);
        macro_rules! finished {
            ($collider:expr) => {{
                let collider = $collider
                    .position(position)
                    .rotation(rotation(placed))
                    .layers(identity.layers)
                    .material(identity.material)
                    .sensor(identity.role == Role::Sensor);
                match identity.one_way {
                    Some(side) => collider.one_way(side / scale),
                    None => collider,
                }
            }};
        }
        macro_rules! either_role {
            ($shape:ident $arguments:tt) => {
                if identity.role == Role::Obstacle {
                    Obstacle::$shape $arguments
                } else {
                    let target = Target::$shape $arguments.body(identity.mark).tag(identity.bearer);
                    return Ok(world.add_target(finished!(target))?.into());
                }
            };
        }
        let obstacle = match self {
            Self::Sphere(radius) => either_role!(sphere(origin, radius * width)),
            Self::Cuboid(size) => either_role!(cuboid(origin, size * scale.abs())),
            Self::Capsule(end, radius) => {
                either_role!(capsule(-end * scale, end * scale, radius * width))
            }
            Self::Hull(points) => either_role!(convex(Hull::new(scaled(points))?)),
            Self::Polygon(points) => either_role!(polygon(Polygon::new(scaled(points))?)),
            Self::Triangles(corners) => {
                // Godot winds its front faces clockwise.
                let triangles =
                    (0..corners.len() as u32 / 3).map(|it| [3 * it, 3 * it + 2, 3 * it + 1]);
                Obstacle::mesh(Mesh::new(scaled(corners), triangles)?)
            }
            Self::Heights(columns, heights) => {
                let cells = [columns, heights.len() / columns.max(1)].map(|it| it as f64 - 1.0);
                let heights = heights.into_iter().map(|it| it * scale.y as f32);
                let terrain =
                    Heightfield::new(columns, heights, [cells[0] * width, cells[1] * scale.z])?;
                Obstacle::heightfield(terrain.with_diagonal(quarrel::Diagonal::Across))
            }
            Self::Plane(normal) => Obstacle::plane(origin, normal / scale),
        };
        Ok(world.add_obstacle(finished!(obstacle.tag(identity.mark)))?.into())
    }
}
