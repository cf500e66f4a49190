//! Targets and obstacles.

use js_sys::{Float32Array, Uint8Array, Uint32Array};
use quarrel::glam::DVec3;
use quarrel::{
    ColliderId, Diagonal, Heightfield, Hills, Hull, Mesh, Obstacle, Polygon, Pose, Shape, Target,
    Tiles, Waypoints,
};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{Fields, Numbers, arguments, from_object, object_argument, set_keys};
use crate::objects::RawWorld;
use crate::output::{ToJs, object, to_js};

from_object!(Waypoints, |fields| {
    let points: Vec<DVec3> = fields.required("points")?;
    fields.options::<Waypoints>()?.points(points)
});

from_object!(Pose, |fields| {
    let pose = Pose::at(fields.vector("position")?);
    fields.fill(pose)?
});

from_object!(Target, |fields| {
    let radius = |fields: &mut Fields| fields.optional("radius").map(|it| it.unwrap_or(0.0));
    let shapes = &["sphere", "capsule", "box", "convex", "polygon"];
    let mut target = match fields.word("shape", shapes, Some("sphere"))? {
        "sphere" => Target::sphere(fields.vector("position")?, radius(fields)?),
        "box" => Target::cuboid(fields.vector("center")?, fields.vector("size")?),
        "convex" => Target::convex(Hull::new(points(fields)?)?).position(origin(fields)?),
        "polygon" => Target::polygon(Polygon::new(points(fields)?)?).position(origin(fields)?),
        _ => Target::capsule(fields.vector("from")?, fields.vector("to")?, radius(fields)?),
    };
    set_keys!(fields, target, { body, waypoints });
    fields.fill(target)?
});

from_object!(Obstacle, |fields| {
    let shapes = &[
        "plane",
        "sphere",
        "box",
        "capsule",
        "convex",
        "polygon",
        "heightfield",
        "hills",
        "mesh",
        "tiles",
    ];
    let obstacle = match fields.word("shape", shapes, None)? {
        "plane" => Obstacle::plane(fields.vector("point")?, fields.vector("normal")?),
        "sphere" => Obstacle::sphere(fields.vector("center")?, fields.required("radius")?),
        "box" => Obstacle::cuboid(fields.vector("center")?, fields.vector("size")?),
        "capsule" => Obstacle::capsule(
            fields.vector("from")?,
            fields.vector("to")?,
            fields.required("radius")?,
        ),
        "heightfield" => placed(Obstacle::heightfield(heightfield(fields)?), fields)?,
        "hills" => placed(Obstacle::heightfield(hills(fields)?), fields)?,
        "convex" => placed(Obstacle::convex(Hull::new(points(fields)?)?), fields)?,
        "polygon" => placed(Obstacle::polygon(Polygon::new(points(fields)?)?), fields)?,
        "mesh" => placed(Obstacle::mesh(mesh(fields)?), fields)?,
        _ => placed(Obstacle::tiles(tiles(fields)?), fields)?,
    };
    with_options(obstacle, fields)?
});

fn with_options(mut obstacle: Obstacle, fields: &mut Fields) -> Result<Obstacle> {
    set_keys!(fields, obstacle, { waypoints });
    fields.fill(obstacle)
}

fn placed(obstacle: Obstacle, fields: &mut Fields) -> Result<Obstacle> {
    Ok(obstacle.position(origin(fields)?))
}

fn origin(fields: &mut Fields) -> Result<DVec3> {
    Ok(fields.optional("position")?.unwrap_or_default())
}

fn points(fields: &mut Fields) -> Result<Vec<DVec3>> {
    fields.required("points")
}

fn heightfield(fields: &mut Fields) -> Result<Heightfield> {
    let Numbers(heights) = fields.required("heights")?;
    let heights = heights.into_iter().map(|height| height as f32);
    let ground = Heightfield::new(fields.required("columns")?, heights, fields.required("size")?)?;
    with_diagonal(ground, fields)
}

fn hills(fields: &mut Fields) -> Result<Heightfield> {
    let mut hills = Hills::new(fields.required("size")?);
    set_keys!(fields, hills, { samples });
    with_diagonal(fields.fill(hills)?.build()?, fields)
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
    Shape: |it| match it {
        Shape::Plane { normal, .. } => object! { shape: "plane", normal: normal }.to_js(),
        Shape::Sphere { radius, .. } => object! { shape: "sphere", radius: radius }.to_js(),
        Shape::Capsule { half_axis, radius, .. } => {
            object! { shape: "capsule", halfAxis: half_axis, radius: radius }.to_js()
        }
        Shape::Box { size, .. } => object! { shape: "box", size: size }.to_js(),
        Shape::Convex(hull) => object! { shape: "convex", points: hull.points().to_vec() }.to_js(),
        Shape::Polygon(polygon) => object! { shape: "polygon", points: polygon.points().to_vec() }.to_js(),
        Shape::Heightfield(ground) => object! {
            shape: "heightfield",
            columns: ground.samples()[0],
            heights: JsValue::from(Float32Array::from(ground.heights())),
            size: ground.size(),
            diagonal: ground.diagonal(),
        }.to_js(),
        Shape::Mesh(mesh) => object! {
            shape: "mesh",
            vertices: JsValue::from(Float32Array::from(mesh.vertices().as_flattened())),
            triangles: JsValue::from(Uint32Array::from(mesh.triangles().as_flattened())),
            materials: JsValue::from(Uint32Array::from(mesh.materials())),
        }.to_js(),
        Shape::Tiles(tiles) => {
            let [columns, rows] = tiles.counts();
            let is_solid = |at| u8::from(tiles.is_solid([at % columns, at / columns]));
            let solid: Vec<u8> = (0..columns * rows).map(is_solid).collect();
            let solid = JsValue::from(Uint8Array::from(solid.as_slice()));
            object! { shape: "tiles", columns: columns, solid: solid, tileSize: tiles.tile_size() }.to_js()
        }
        _ => JsValue::NULL,
    };
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_instance(&mut self, of: &JsValue, placement: &JsValue) -> Result<JsValue> {
        arguments!(of: ColliderId);
        let obstacle = match self.world()?.collider(of)?.shape {
            Shape::Heightfield(ground) => Obstacle::heightfield(ground.clone()),
            Shape::Mesh(mesh) => Obstacle::mesh(mesh.clone()),
            Shape::Tiles(tiles) => Obstacle::tiles(tiles.clone()),
            Shape::Convex(hull) => Obstacle::convex(hull.clone()),
            Shape::Polygon(polygon) => Obstacle::polygon(polygon.clone()),
            _ => return Err(Failure::of("invalid", "of", "has a shape with no geometry to share")),
        };
        let obstacle = object_argument("placement", placement, |fields| {
            with_options(placed(obstacle, fields)?, fields)
        })?;
        Ok(self.world_mut()?.add_obstacle(obstacle)?.to_js())
    }

    pub fn height_at(&self, ground: &JsValue, x: &JsValue, z: &JsValue) -> Result<JsValue> {
        arguments!(ground: ColliderId, x, z);
        match self.world()?.collider(ground)?.shape {
            Shape::Heightfield(ground) => Ok(ground.height_at(x, z).to_js()),
            _ => Err(Failure::of("invalid", "ground", "is not a heightfield")),
        }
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

    pub fn shape(&self, collider: &JsValue) -> Result<JsValue> {
        arguments!(collider: ColliderId);
        Ok(self.world()?.collider(collider)?.shape.to_js())
    }
}
