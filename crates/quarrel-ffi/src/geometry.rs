//! Terrain, meshes, tile grids, hulls and polygons, which colliders of any world can share.

use quarrel::{Heightfield, Hills, Hull, Mesh, Obstacle, Polygon, Target, Tiles};

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::status::*;
use crate::values::*;

/// A heightfield, a mesh, a tile grid, a hull or a polygon. It may be freed as soon as its colliders are
/// added.
pub type QuarrelGeometry = QuarrelHandle;

impl QuarrelHills {
    pub(crate) fn build(self) -> Outcome<Hills> {
        let hills = Hills::new([required("width", self.width)?, required("depth", self.depth)?]);
        self.fill_hills(hills.samples([self.columns as usize, self.rows as usize]))
    }
}

pub(crate) enum Geometry {
    Heightfield(Heightfield),
    Mesh(Mesh),
    Tiles(Tiles),
    Hull(Hull),
    Polygon(Polygon),
}

impl Object for Geometry {
    const TYPE: Type = Type::Geometry;
    const FIELD: &'static str = "geometry";
}

impl Geometry {
    pub(crate) fn obstacle(&self) -> Obstacle {
        match self {
            Self::Heightfield(heightfield) => Obstacle::heightfield(heightfield.clone()),
            Self::Mesh(mesh) => Obstacle::mesh(mesh.clone()),
            Self::Tiles(tiles) => Obstacle::tiles(tiles.clone()),
            Self::Hull(hull) => Obstacle::convex(hull.clone()),
            Self::Polygon(polygon) => Obstacle::polygon(polygon.clone()),
        }
    }

    pub(crate) fn target(&self) -> Outcome<Target> {
        match self {
            Self::Hull(hull) => Ok(Target::convex(hull.clone())),
            Self::Polygon(polygon) => Ok(Target::polygon(polygon.clone())),
            _ => Err(Refusal::invalid(Self::FIELD, "of a target must be a hull or a polygon")),
        }
    }

    fn heightfield(&self) -> Outcome<&Heightfield> {
        match self {
            Self::Heightfield(heightfield) => Ok(heightfield),
            _ => Err(Refusal::invalid(Self::FIELD, "is not a heightfield")),
        }
    }

    fn mesh(&self) -> Outcome<&Mesh> {
        match self {
            Self::Mesh(mesh) => Ok(mesh),
            _ => Err(Refusal::invalid(Self::FIELD, "is not a mesh")),
        }
    }
}

unsafe fn make(
    out: *mut QuarrelGeometry,
    build: impl FnOnce() -> Outcome<Geometry>,
) -> QuarrelStatus {
    guard(|| Out::new("geometry", out)?.put(build()?.register()?))
}

/// Ground centred on its origin, from `columns * rows` heights in metres, row by row from the least
/// z. `width` and `depth` are its whole size along x and z. A 2D world takes a single row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_heightfield_new(
    heights: *const f32,
    columns: u32,
    rows: u32,
    width: f64,
    depth: f64,
    geometry: *mut QuarrelGeometry,
) -> QuarrelStatus {
    make(geometry, || {
        let heights = array("heights", heights, columns.saturating_mul(rows))?.iter().copied();
        Ok(Geometry::Heightfield(Heightfield::new(columns as usize, heights, [width, depth])?))
    })
}

/// A heightfield of rolling hills.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_hills_new(
    def: *const QuarrelHills,
    geometry: *mut QuarrelGeometry,
) -> QuarrelStatus {
    make(geometry, || Ok(Geometry::Heightfield(read("def", def)?.build()?.build()?)))
}

/// A new heightfield that is `geometry` with its cells split along `diagonal`. Free both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_heightfield_with_diagonal(
    geometry: QuarrelGeometry,
    diagonal: QuarrelDiagonal,
    made: *mut QuarrelGeometry,
) -> QuarrelStatus {
    guard(|| {
        let made = Out::new("made", made)?;
        let diagonal = word("diagonal", diagonal)?;
        let ground = Geometry::read(geometry, |it| it.heightfield().cloned())?;
        made.put(Geometry::Heightfield(ground.with_diagonal(diagonal)).register()?)
    })
}

/// Two-sided triangles, for a 3D world. `indices` has three for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_mesh_new(
    vertices: *const QuarrelVec3f,
    vertex_count: u32,
    indices: *const u32,
    triangle_count: u32,
    geometry: *mut QuarrelGeometry,
) -> QuarrelStatus {
    make(geometry, || {
        let vertices = array("vertices", vertices, vertex_count)?.iter().map(|it| it.get());
        let triangles = array("indices", indices.cast::<[u32; 3]>(), triangle_count)?;
        Ok(Geometry::Mesh(Mesh::new(vertices, triangles.iter().copied())?))
    })
}

/// A new mesh that is `geometry` with a number of your choice for each triangle's material. Free
/// both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_mesh_with_materials(
    geometry: QuarrelGeometry,
    materials: *const u32,
    material_count: u32,
    made: *mut QuarrelGeometry,
) -> QuarrelStatus {
    guard(|| {
        let made = Out::new("made", made)?;
        let materials = array("materials", materials, material_count)?.iter().copied();
        let mesh = Geometry::read(geometry, |it| it.mesh().cloned())?;
        made.put(Geometry::Mesh(mesh.with_materials(materials)?).register()?)
    })
}

/// The least convex solid that holds these points. For a 2D world, all must have z = 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_hull_new(
    points: *const QuarrelVec3,
    point_count: u32,
    geometry: *mut QuarrelGeometry,
) -> QuarrelStatus {
    make(geometry, || {
        Ok(Geometry::Hull(Hull::new(
            array("points", points, point_count)?.iter().map(|it| it.get()),
        )?))
    })
}

/// A solid outline for a 2D world, which may be concave, in either winding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_polygon_new(
    points: *const QuarrelVec3,
    point_count: u32,
    geometry: *mut QuarrelGeometry,
) -> QuarrelStatus {
    make(geometry, || {
        Ok(Geometry::Polygon(Polygon::new(
            array("points", points, point_count)?.iter().map(|it| it.get()),
        )?))
    })
}

/// Square tiles for a 2D world, from `columns * rows` bytes, row by row from the least y. A byte
/// that is not 0 is solid. The first tile has its least corner at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_tiles_new(
    solid: *const u8,
    columns: u32,
    rows: u32,
    tile_size: f64,
    geometry: *mut QuarrelGeometry,
) -> QuarrelStatus {
    make(geometry, || {
        let solid = array("solid", solid, columns.saturating_mul(rows))?;
        let counts = [columns as usize, rows as usize];
        let is_solid = |[column, row]: [usize; 2]| solid[row * counts[0] + column] != 0;
        Ok(Geometry::Tiles(Tiles::new(counts, tile_size, is_solid)?))
    })
}

/// A heightfield's height in its own frame; `QUARREL_NO_ANSWER` beyond its edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_heightfield_height_at(
    geometry: QuarrelGeometry,
    x: f64,
    z: f64,
    height: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        Geometry::read(geometry, |it| {
            Out::new("height", height)?.put(answer(it.heightfield()?.height_at(x, z))?)
        })
    })
}

/// Lists a heightfield's samples, row by row, to draw it. A single row comes twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_heightfield_heights(
    geometry: QuarrelGeometry,
    heights: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    guard(|| {
        let list = List::new("heights", heights, capacity, count)?;
        Geometry::read(geometry, |it| list.fill(it.heightfield()?.heights().iter().copied()))
    })
}

/// Lists the material of each of a mesh's triangles, or nothing if it has no materials.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_mesh_materials(
    geometry: QuarrelGeometry,
    materials: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    guard(|| {
        let list = List::new("materials", materials, capacity, count)?;
        Geometry::read(geometry, |it| list.fill(it.mesh()?.materials().iter().copied()))
    })
}
