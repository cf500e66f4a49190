//! Targets and obstacles.

use js_sys::{Float32Array, Uint8Array, Uint32Array};
use quarrel::glam::{DQuat, DVec3};
use quarrel::{
    Caught, ColliderId, ColliderState, Diagonal, Heightfield, Hills, Mesh, Obstacle, Pose, Repeat,
    Role, Shape, Target, Tiles, Waypoints,
};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::ids::Id;
use crate::input::{Fields, Layers, Numbers, arguments, from_object, from_word, set_keys};
use crate::output::{ToJs, object, to_js};
use crate::world::RawWorld;

from_word!(Repeat { "never" => Never, "loop" => Loop, "backAndForth" => BackAndForth });

from_word!(Diagonal { "lowToHigh" => LowToHigh, "across" => Across });

from_object!(Waypoints, |fields| {
    let points: Vec<DVec3> = fields.required("points")?;
    let mut waypoints = Waypoints::new(points, fields.required("speed")?);
    set_keys!(fields, waypoints, { repeat });
    waypoints
});

from_object!(Pose, |fields| {
    let mut pose = Pose::at(fields.vector("position")?);
    set_keys!(fields, pose, { velocity: DVec3, acceleration: DVec3, rotation: DQuat });
    pose
});

/// The keys that targets and obstacles share.
macro_rules! set_collider_keys {
    ($fields:ident, $collider:ident) => {
        set_keys!($fields, $collider, {
            velocity: DVec3, acceleration: DVec3, rotation: DQuat, waypoints, sensor,
            restitution_scale, friction_scale, tag,
        });
        if let Some(Layers(layers)) = $fields.optional("layers")? {
            $collider = $collider.layers(layers);
        }
    };
}

enum TargetShape {
    Sphere,
    Capsule,
}

from_word!(TargetShape { "sphere" => Sphere, "capsule" => Capsule });

from_object!(Target, |fields| {
    let radius = fields.optional("radius")?.unwrap_or(0.0);
    let mut target = match fields.optional("shape")?.unwrap_or(TargetShape::Sphere) {
        TargetShape::Sphere => Target::sphere(fields.vector("position")?, radius),
        TargetShape::Capsule => {
            Target::capsule(fields.vector("from")?, fields.vector("to")?, radius)
        }
    };
    set_collider_keys!(fields, target);
    set_keys!(fields, target, { body });
    target
});

enum ObstacleShape {
    Plane,
    Sphere,
    Box,
    Capsule,
    Heightfield,
    Hills,
    Mesh,
    Tiles,
}

from_word!(ObstacleShape {
    "plane" => Plane, "sphere" => Sphere, "box" => Box, "capsule" => Capsule,
    "heightfield" => Heightfield, "hills" => Hills, "mesh" => Mesh, "tiles" => Tiles,
});

from_object!(Obstacle, |fields| {
    use ObstacleShape as Is;
    let mut obstacle = match fields.required("shape")? {
        Is::Plane => Obstacle::plane(fields.vector("point")?, fields.vector("normal")?),
        Is::Sphere => Obstacle::sphere(fields.vector("center")?, fields.required("radius")?),
        Is::Box => Obstacle::cuboid(fields.vector("center")?, fields.vector("size")?),
        Is::Capsule => Obstacle::capsule(
            fields.vector("from")?,
            fields.vector("to")?,
            fields.required("radius")?,
        ),
        Is::Heightfield => placed(Obstacle::heightfield(heightfield(fields)?), fields)?,
        Is::Hills => placed(Obstacle::heightfield(hills(fields)?), fields)?,
        Is::Mesh => placed(Obstacle::mesh(mesh(fields)?), fields)?,
        Is::Tiles => placed(Obstacle::tiles(tiles(fields)?), fields)?,
    };
    set_collider_keys!(fields, obstacle);
    obstacle
});

fn placed(mut obstacle: Obstacle, fields: &mut Fields) -> Result<Obstacle> {
    set_keys!(fields, obstacle, { position: DVec3 });
    Ok(obstacle)
}

fn heightfield(fields: &mut Fields) -> Result<Heightfield> {
    let Numbers(heights) = fields.required("heights")?;
    let heights = heights.into_iter().map(|height| height as f32);
    let ground = Heightfield::new(fields.required("columns")?, heights, fields.required("size")?)?;
    with_diagonal(ground, fields)
}

fn hills(fields: &mut Fields) -> Result<Heightfield> {
    let mut hills = Hills::new(fields.required("size")?);
    set_keys!(fields, hills, { samples, height, wavelength, seed });
    with_diagonal(hills.build()?, fields)
}

fn with_diagonal(ground: Heightfield, fields: &mut Fields) -> Result<Heightfield> {
    let diagonal: Option<Diagonal> = fields.optional("diagonal")?;
    Ok(diagonal.into_iter().fold(ground, Heightfield::with_diagonal))
}

fn mesh(fields: &mut Fields) -> Result<Mesh> {
    fn threes<'a, T>(field: &str, numbers: &'a [T]) -> Result<&'a [[T; 3]]> {
        match numbers.as_chunks() {
            (threes, []) => Ok(threes),
            _ => Err(Failure::of("invalid", field, "must hold a multiple of 3 numbers")),
        }
    }
    let Numbers(vertices) = fields.required("vertices")?;
    let triangles: Vec<u32> = fields.required("triangles")?;
    let (vertices, triangles) = (threes("vertices", &vertices)?, threes("triangles", &triangles)?);
    let mesh = Mesh::new(vertices.iter().copied(), triangles.iter().copied())?;
    let materials: Option<Vec<u32>> = fields.optional("materials")?;
    // An empty list is what `shape` gives for a mesh that has none.
    let mut materials = materials.into_iter().filter(|it| !it.is_empty());
    Ok(materials.try_fold(mesh, Mesh::with_materials)?)
}

fn tiles(fields: &mut Fields) -> Result<Tiles> {
    let (Numbers(solid), columns): (_, usize) =
        (fields.required("solid")?, fields.required("columns")?);
    if columns == 0 || solid.len() % columns != 0 {
        return Err(Failure::of("invalid", "columns", "must divide `solid` into whole rows"));
    }
    let is_solid = |[column, row]: [usize; 2]| solid[row * columns + column] != 0.0;
    Ok(Tiles::new([columns, solid.len() / columns], fields.required("tile_size")?, is_solid)?)
}

to_js! {
    Caught: |it| object! { target: it.target, tag: it.tag, distance: it.distance, direction: it.direction };
    ColliderState<'_>: |it| object! {
        id: it.id,
        position: it.position,
        rotation: it.rotation.to_array(),
        velocity: it.velocity,
        routeLeft: it.route_left,
        role: match it.role {
            Role::Target => "target",
            Role::Sensor => "sensor",
            _ => "obstacle",
        },
        layers: it.layers,
        tag: it.tag,
    };
    Shape: |it| match it {
        Shape::Plane { normal, .. } => object! { shape: "plane", normal: normal },
        Shape::Sphere { radius, .. } => object! { shape: "sphere", radius: radius },
        Shape::Capsule { half_axis, radius, .. } => {
            object! { shape: "capsule", halfAxis: half_axis, radius: radius }
        }
        Shape::Box { size, .. } => object! { shape: "box", size: size },
        Shape::Heightfield(ground) => object! {
            shape: "heightfield",
            columns: ground.samples()[0],
            heights: JsValue::from(Float32Array::from(ground.heights())),
            size: ground.size(),
            diagonal: if ground.diagonal() == Diagonal::Across { "across" } else { "lowToHigh" },
        },
        Shape::Mesh(mesh) => object! {
            shape: "mesh",
            vertices: JsValue::from(Float32Array::from(mesh.vertices().as_flattened())),
            triangles: JsValue::from(Uint32Array::from(mesh.triangles().as_flattened())),
            materials: JsValue::from(Uint32Array::from(mesh.materials())),
        },
        Shape::Tiles(tiles) => {
            let [columns, rows] = tiles.counts();
            let is_solid = |at| u8::from(tiles.is_solid([at % columns, at / columns]));
            let solid: Vec<u8> = (0..columns * rows).map(is_solid).collect();
            let solid = JsValue::from(Uint8Array::from(solid.as_slice()));
            object! { shape: "tiles", columns: columns, solid: solid, tileSize: tiles.tile_size() }
        }
        _ => JsValue::NULL,
    };
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_target(&mut self, target: &JsValue) -> Result<f64> {
        arguments!(target);
        Ok(self.world_mut()?.add_target(target)?.number())
    }

    pub fn add_obstacle(&mut self, obstacle: &JsValue) -> Result<f64> {
        arguments!(obstacle);
        Ok(self.world_mut()?.add_obstacle(obstacle)?.number())
    }

    pub fn remove_collider(&mut self, collider: &JsValue) -> Result {
        arguments!(collider: ColliderId);
        Ok(self.world_mut()?.remove_collider(collider)?)
    }

    pub fn place(&mut self, collider: &JsValue, pose: &JsValue) -> Result {
        arguments!(collider: ColliderId, pose);
        Ok(self.world_mut()?.place(collider, pose)?)
    }

    pub fn move_to(&mut self, collider: &JsValue, position: &JsValue) -> Result {
        arguments!(collider: ColliderId, position: DVec3);
        Ok(self.world_mut()?.move_to(collider, position)?)
    }

    pub fn follow(&mut self, collider: &JsValue, waypoints: &JsValue) -> Result {
        arguments!(collider: ColliderId, waypoints);
        Ok(self.world_mut()?.follow(collider, &waypoints)?)
    }

    pub fn set_layers(&mut self, collider: &JsValue, layers: &JsValue) -> Result {
        arguments!(collider: ColliderId, layers: Layers);
        Ok(self.world_mut()?.set_layers(collider, layers.0)?)
    }

    pub fn set_tile(&mut self, obstacle: &JsValue, tile: &JsValue, is_solid: &JsValue) -> Result {
        arguments!(obstacle, tile, is_solid);
        Ok(self.world_mut()?.set_tile(obstacle, tile, is_solid)?)
    }

    /// Of the latest events, the one that this shot had at this time.
    pub fn tile_of(&self, shot: &JsValue, time: &JsValue) -> Result<JsValue> {
        arguments!(shot: quarrel::ShotId, time: f64);
        let world = self.world()?;
        let later = &world.events()[world.events().partition_point(|it| it.time() < time)..];
        let mut events =
            later.iter().take_while(|it| it.time() == time).filter(|it| it.shot() == shot);
        Ok(events.find_map(|event| world.tile_of(event)).to_js())
    }

    pub fn collider(&self, collider: &JsValue) -> Result<JsValue> {
        arguments!(collider: ColliderId);
        Ok(self.world()?.collider(collider)?.to_js())
    }

    pub fn shape(&self, collider: &JsValue) -> Result<JsValue> {
        arguments!(collider: ColliderId);
        Ok(self.world()?.collider(collider)?.shape.to_js())
    }

    pub fn colliders(&self) -> Result<JsValue> {
        Ok(self.world()?.colliders().collect::<Vec<_>>().to_js())
    }

    pub fn targets_within(
        &self,
        center: &JsValue,
        radius: &JsValue,
        layers: &JsValue,
    ) -> Result<JsValue> {
        arguments!(center: DVec3, radius, layers: Layers);
        Ok(self.world()?.targets_within(center, radius, layers.0)?.to_js())
    }
}
