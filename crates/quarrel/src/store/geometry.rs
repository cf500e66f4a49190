//! Meshes, heightfields and tile grids. Each is stored once, as what it was made from, and is built
//! and checked again by its own constructor.

use super::{Reader, Stored, Writer, unknown};
use crate::math::Vector;
use crate::{Error, Heightfield, Mesh, Result, Shape, Tiles, check, limits};

macro_rules! by_place {
    ($($sort:literal $name:ident),*) => {$(
        impl Stored for $name {
            fn put(&self, to: &mut Writer) {
                let next = to.geometry.len();
                let place = *to.places.entry(($sort, self.content_hash())).or_insert(next);
                if place == next {
                    to.geometry.push(Shape::$name(self.clone()));
                }
                place.put(to);
            }

            fn take(from: &mut Reader) -> Result<Self> {
                match from.geometry.get(usize::take(from)?) {
                    Some(Shape::$name(geometry)) => Ok(geometry.clone()),
                    _ => Err(Error::invalid("shape", "names geometry that is not there")),
                }
            }
        }
    )*};
}

by_place!(0 Heightfield, 1 Mesh, 2 Tiles);

pub(super) fn put(geometry: &Shape, to: &mut Writer) {
    let record = to.begin_record();
    match geometry {
        Shape::Heightfield(ground) => {
            let [columns, rows] = ground.samples();
            to.number(0);
            (columns, ground.size()).put(to);
            to.list(&ground.heights()[..columns * if ground.is_profile() { 1 } else { rows }]);
            ground.diagonal().put(to);
        }
        Shape::Mesh(mesh) => {
            to.number(1);
            to.list(mesh.vertices());
            to.list(mesh.triangles());
            to.list(mesh.materials());
            let (origin, shifted) = mesh.shifted();
            if origin != Vector::ZERO {
                to.list(shifted);
                Stored::put(&origin, to);
            }
        }
        Shape::Tiles(tiles) => {
            let [columns, rows] = tiles.counts();
            let mut bits = vec![0; (columns * rows).div_ceil(8)];
            for at in 0..columns * rows {
                bits[at / 8] |= u8::from(tiles.is_solid([at % columns, at / columns])) << (at % 8);
            }
            to.number(2);
            (tiles.counts(), tiles.tile_size()).put(to);
            to.blob(&bits);
        }
        Shape::Plane { .. } | Shape::Sphere { .. } | Shape::Capsule { .. } | Shape::Box { .. } => {}
    }
    to.end_record(record);
}

pub(super) fn take(from: &mut Reader) -> Result<Shape> {
    let from = &mut from.record()?;
    let geometry = match from.number()? {
        0 => {
            let (columns, size) = Stored::take(from)?;
            let heights = from.list::<f32>("heights", limits::HEIGHTFIELD_SAMPLES)?;
            Shape::Heightfield(
                Heightfield::new(columns, heights, size)?.with_diagonal(Stored::take(from)?),
            )
        }
        1 => {
            let vertices = from.list::<[f32; 3]>("vertices", 3 * limits::TRIANGLES)?;
            let triangles = from.list("triangles", limits::TRIANGLES)?;
            let materials = from.list("materials", limits::TRIANGLES)?;
            let shifted = from.list("vertices", vertices.len())?;
            let mesh = if shifted.is_empty() {
                Mesh::new(vertices, triangles)?
            } else {
                Mesh::with_origin(vertices, (Stored::take(from)?, shifted), triangles)?
            };
            Shape::Mesh(if materials.is_empty() { mesh } else { mesh.with_materials(materials)? })
        }
        2 => {
            let ([columns, rows], tile_size): ([usize; 2], f64) = Stored::take(from)?;
            let bits = from.blob()?;
            let is_whole = columns.saturating_mul(rows).div_ceil(8) == bits.len();
            check::holds("tiles", is_whole, "must have a bit for each tile")?;
            Shape::Tiles(Tiles::new([columns, rows], tile_size, |[column, row]| {
                let at = row * columns + column;
                bits[at / 8] >> (at % 8) & 1 == 1
            })?)
        }
        other => return Err(unknown("geometry", other)),
    };
    from.finish().map(|()| geometry)
}
