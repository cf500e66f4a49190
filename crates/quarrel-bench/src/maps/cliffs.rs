//! Geometry that a simple tree handles badly. More of it covers the same area in the same space,
//! so that shots hit as often, and only the search gets harder.

use std::f32::consts::TAU;

use fastrand::Rng;
use quarrel::glam::{Quat, Vec3};
use quarrel::{Heightfield, Hills};

use super::indoor::wooden_crate;
use super::{Instance, Map, Model, Triangles};
use crate::Result;
use crate::level::{spot, triangulated};
use crate::population::{between, direction};

/// Metres: the width and the height of the space that things are strewn through.
const WIDTH: f32 = 60.0;
const HEIGHT: f32 = 20.0;
/// Square metres that strewn things show to a shot, on average. It then flies 30 m between them.
const CROSS_SECTION: f32 = WIDTH * WIDTH * HEIGHT / 30.0;

/// Metres.
const TERRAIN_WIDTH: f32 = 240.0;
/// Along each side of a chunk of terrain.
const CHUNK_CELLS: usize = 16;

fn strewn(rng: &mut Rng) -> Vec3 {
    spot(rng, WIDTH / 2.0).with_y(between(rng, 0.0, HEIGHT))
}

/// Instances of one crate, turned every way.
pub(crate) fn crates(count: usize) -> Result<Map> {
    // On average, a convex solid shows a quarter of its surface.
    let side = (CROSS_SECTION / count as f32 / 1.5).sqrt();
    let mesh = wooden_crate(side).mesh()?;
    let rng = &mut Rng::with_seed(8);
    let place = |_| {
        let rotation = Quat::from_axis_angle(direction(rng), between(rng, 0.0, TAU));
        Instance::of(&mesh, strewn(rng), rotation)
    };
    Ok(Map::new((0..count).map(place).collect()))
}

/// One mesh of long thin quads, each slanted along all three axes.
pub(crate) fn planks(count: usize) -> Result<Map> {
    let length = 16.0;
    // On average, a sheet shows half of its area.
    let width = 2.0 * CROSS_SECTION / count as f32 / length;
    let rng = &mut Rng::with_seed(9);
    let mut planks = Triangles::default();
    for _ in 0..count {
        let slant = [(); 3].map(|()| between(rng, 0.6, 1.0) * if rng.bool() { 1.0 } else { -1.0 });
        let along = Vec3::from(slant).normalize() * length;
        let across = along.cross(direction(rng)).normalize() * width;
        planks.add_tiles(strewn(rng) - along / 2.0, across, along, 1);
    }
    Ok(Map::of_mesh(&planks.mesh()?))
}

/// A shallow funnel, all of whose triangles meet at its lowest point.
pub(crate) fn fan(count: usize) -> Result<Map> {
    let (count, radius, depth) = (count as u32, WIDTH / 2.0, 8.0);
    let rim = (0..count).map(|nth| {
        let (sine, cosine) = (TAU * nth as f32 / count as f32).sin_cos();
        Vec3::new(radius * sine, depth, radius * cosine)
    });
    let vertices = rim.chain([Vec3::ZERO]).collect();
    let faces = (0..count).map(|nth| [count, nth, (nth + 1) % count]).collect();
    Ok(Map::of_mesh(&Triangles { vertices, faces }.mesh()?))
}

/// Hills in about `count` heightfields.
pub(crate) fn heightfield_chunks(count: usize) -> Result<Map> {
    chunks(count, |heights| Ok(Model::Heightfield(heights)))
}

/// Hills in about `count` meshes.
pub(crate) fn mesh_chunks(count: usize) -> Result<Map> {
    chunks(count, |heights| {
        let (vertices, faces) = triangulated(&heights, heights.size()[0] as f32);
        Ok(Model::Mesh(Triangles { vertices, faces }.mesh()?))
    })
}

fn chunks(count: usize, model: fn(Heightfield) -> Result<Model>) -> Result<Map> {
    let side = (count as f32).sqrt().round() as usize;
    let (samples, width) = (side * CHUNK_CELLS + 1, TERRAIN_WIDTH / side as f32);
    let hills = Hills::new([TERRAIN_WIDTH.into(); 2]).samples([samples; 2]).seed(1).build()?;
    let chunk = |index: usize| {
        let (x, z) = (index % side, index / side);
        let rows = hills.heights().chunks(samples).skip(z * CHUNK_CELLS).take(CHUNK_CELLS + 1);
        let heights = rows.flat_map(|row| &row[x * CHUNK_CELLS..][..=CHUNK_CELLS]).copied();
        let model = model(Heightfield::new(CHUNK_CELLS + 1, heights, [width.into(); 2])?)?;
        let position = Vec3::new(x as f32, 0.0, z as f32) * width;
        Ok(Instance { model, position, rotation: Quat::IDENTITY })
    };
    Ok(Map::new((0..side * side).map(chunk).collect::<Result<_>>()?))
}

/// The same map, with a crate 100 km away. Its floors and bounds stay, and so does the fight.
pub(crate) fn with_far_crate(map: &Map) -> Result<Map> {
    let position = Vec3::new(0.6, 0.0, 0.8) * 100_000.0;
    let mut map = map.clone();
    map.instances.push(Instance::of(&wooden_crate(1.0).mesh()?, position, Quat::IDENTITY));
    Ok(map)
}
