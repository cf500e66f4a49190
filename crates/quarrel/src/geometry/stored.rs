//! Shapes that colliders share. Each is stored once, as what it was made from, and is built and
//! checked again by its own constructor.

use std::sync::Arc;

use super::{Heightfield, Hull, Mesh, Polygon, Tiles};
use crate::codec::{Reader, Shared, Stored, Writer, unknown};
use crate::error::Result;
use crate::math::Vector;
use crate::{check, limits};

macro_rules! shared {
    ($($sort:literal $name:ident by $put:ident),*) => {$(
        impl Stored for $name {
            fn put(&self, to: &mut Writer) {
                to.shared(($sort, self.content_hash()), || Arc::new(self.clone()));
            }

            fn take(from: &mut Reader) -> Result<Self> {
                from.shared()
            }
        }

        impl Shared for $name {
            fn put_whole(&self, to: &mut Writer) {
                let record = to.begin_record();
                to.number($sort);
                $put(self, to);
                to.end_record(record);
            }
        }
    )*};
}

shared!(0 Heightfield by put_heightfield, 1 Mesh by put_mesh, 2 Tiles by put_tiles, 3 Hull by put_hull, 4 Polygon by put_polygon);

fn put_hull(hull: &Hull, to: &mut Writer) {
    to.list(hull.points());
}

fn put_polygon(polygon: &Polygon, to: &mut Writer) {
    to.list(polygon.points());
}

fn put_heightfield(ground: &Heightfield, to: &mut Writer) {
    let [columns, rows] = ground.samples();
    (columns, ground.size()).put(to);
    to.list(&ground.heights()[..columns * if ground.is_profile() { 1 } else { rows }]);
    ground.diagonal().put(to);
}

fn put_mesh(mesh: &Mesh, to: &mut Writer) {
    to.list(mesh.vertices());
    to.list(mesh.triangles());
    to.list(mesh.materials());
    let (origin, shifted) = mesh.shifted();
    if origin != Vector::ZERO {
        to.list(shifted);
        Stored::put(&origin, to);
    }
}

fn put_tiles(tiles: &Tiles, to: &mut Writer) {
    let [columns, rows] = tiles.counts();
    let mut bits = vec![0; (columns * rows).div_ceil(8)];
    for at in 0..columns * rows {
        bits[at / 8] |= u8::from(tiles.is_solid([at % columns, at / columns])) << (at % 8);
    }
    (tiles.counts(), tiles.tile_size()).put(to);
    to.blob(&bits);
}

/// Reads what [`Shared::put_whole`] wrote.
pub(crate) fn take_geometry(from: &mut Reader) -> Result<Arc<dyn Shared>> {
    let from = &mut from.record()?;
    let geometry: Arc<dyn Shared> = match from.number()? {
        0 => {
            let (columns, size) = Stored::take(from)?;
            let heights = from.list::<f32>("heights", limits::HEIGHTFIELD_SAMPLES)?;
            Arc::new(Heightfield::new(columns, heights, size)?.with_diagonal(Stored::take(from)?))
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
            Arc::new(if materials.is_empty() { mesh } else { mesh.with_materials(materials)? })
        }
        2 => {
            let ([columns, rows], tile_size): ([usize; 2], f64) = Stored::take(from)?;
            let bits = from.blob()?;
            let is_whole = columns.saturating_mul(rows).div_ceil(8) == bits.len();
            check::holds("tiles", is_whole, "must have a bit for each tile")?;
            Arc::new(Tiles::new([columns, rows], tile_size, |[column, row]| {
                let at = row * columns + column;
                bits[at / 8] >> (at % 8) & 1 == 1
            })?)
        }
        3 => Arc::new(Hull::new(from.list::<[f64; 3]>("points", limits::HULL_POINTS)?)?),
        4 => Arc::new(Polygon::new(from.list::<[f64; 3]>("points", limits::POLYGON_POINTS)?)?),
        other => return Err(unknown("geometry", other)),
    };
    from.finish().map(|()| geometry)
}
