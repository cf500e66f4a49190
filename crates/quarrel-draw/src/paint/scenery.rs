//! Heightfields, meshes and tile grids, baked once with their light, in their own frames.

use std::hash::Hash;
use std::sync::Arc;

use quarrel::glam::{Affine3A, DQuat, Vec2, Vec3, Vec4, vec2, vec3};
use quarrel::{ColliderState, Diagonal, Heightfield, Mesh, Shape, Tiles};
use quarrel_scene::Look;

use super::colliders::{FLAT_STONE, STONE};
use super::lighting::{Lighting, scatter};
use super::solid::{Finish, Solid, upright};
use crate::color::{opaque, pack, ramp, rgb, scaled};
use crate::{StaticMesh, Triangles, Vertex};

/// Finer terrain is resampled, to bound the triangles in a frame.
const MOST_CELLS: usize = 112;
const MOST_PROFILE_CELLS: usize = 4096;
/// A mesh with more triangles shares its vertices, and so is shaded smoothly.
const MOST_FACETS: usize = 50_000;
/// From the lowest ground to the highest.
const GRASS: [Vec4; 5] =
    [rgb(0x35793f), rgb(0x4c9440), rgb(0x74ab46), rgb(0xa6bd58), rgb(0xd2c87c)];
const ROCK: Vec4 = rgb(0x9a8870);
const EARTH: Vec4 = rgb(0x6e5238);

#[derive(Clone, Debug)]
pub(super) struct Scenery {
    pub mesh: Arc<StaticMesh>,
    shape: Shape,
    rotation: DQuat,
}

impl Scenery {
    /// `None` for a shape that is simple enough to draw anew in each frame.
    pub(super) fn bake(
        of: &ColliderState,
        look: Look,
        lighting: Lighting,
        is_flat: bool,
    ) -> Option<Self> {
        let back = of.rotation.inverse().as_quat();
        let lighting = Lighting { zenith: back * lighting.zenith, sun: back * lighting.sun };
        let color = look.color.map(opaque);
        let triangles = match of.shape {
            Shape::Heightfield(ground) if is_flat => profile(ground, color.unwrap_or(GRASS[1])),
            Shape::Heightfield(ground) => Terrain::new(ground, lighting, color).bake(look.trees),
            Shape::Mesh(mesh) => facets(mesh, &lighting, color.unwrap_or(STONE)),
            Shape::Convex(hull) => {
                let triangles =
                    (0..hull.triangles().len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]);
                let mesh =
                    Mesh::new(hull.triangles().as_flattened().iter().copied(), triangles).ok()?;
                facets(
                    &mesh,
                    &lighting,
                    color.or(super::colliders::role_color(of.role)).unwrap_or(STONE),
                )
            }
            Shape::Tiles(tiles) => squares(tiles, color.unwrap_or(FLAT_STONE)),
            _ => return None,
        };
        let mesh = StaticMesh::new(triangles);
        Some(Self { mesh, shape: of.shape.clone(), rotation: of.rotation })
    }

    /// What is the same for meshes that bake to the same triangles.
    pub(super) fn likeness(of: &ColliderState, look: Look) -> Option<impl Hash + Eq + use<>> {
        let Shape::Mesh(mesh) = of.shape else { return None };
        let color = look.color.map(|color| pack(opaque(color)));
        Some((mesh.vertices().as_ptr().addr(), of.rotation.to_array().map(f64::to_bits), color))
    }

    pub(super) fn fits(&self, collider: &ColliderState) -> bool {
        self.shape == *collider.shape && self.rotation == collider.rotation
    }
}

fn vertex(at: Vec3, color: Vec4) -> Vertex {
    Vertex { position: at.to_array(), uv: [0.0; 2], color: pack(color) }
}

fn add_quad(out: &mut Triangles, corners: [(Vec3, Vec4); 4]) {
    let first = out.vertices.len() as u32;
    out.vertices.extend(corners.map(|(at, color)| vertex(at, color)));
    out.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

struct Terrain<'a> {
    ground: &'a Heightfield,
    lighting: Lighting,
    color: Option<Vec4>,
    size: Vec2,
    cells: [usize; 2],
    lowest: f32,
    highest: f32,
}

impl<'a> Terrain<'a> {
    fn new(ground: &'a Heightfield, lighting: Lighting, color: Option<Vec4>) -> Self {
        let heights = ground.heights().iter().copied();
        let cells = ground.samples().map(|count| count - 1);
        // A coarse field's cells are cut into as many parts each way, which keeps its creases.
        let parts = (32 / cells[0].max(cells[1])).max(1);
        Self {
            size: ground.size().map(|edge| edge as f32).into(),
            cells: cells.map(|count| (count * parts).min(MOST_CELLS)),
            lowest: heights.clone().fold(f32::MAX, f32::min),
            highest: heights.fold(f32::MIN, f32::max),
            ground,
            lighting,
            color,
        }
    }

    /// The surface at shares of the width and depth.
    fn at(&self, share: Vec2) -> Vec3 {
        let at = (share.clamp(Vec2::ZERO, Vec2::ONE) - 0.5) * self.size;
        let inside = at.as_dvec2() * (1.0 - 1e-6);
        vec3(at.x, self.ground.height_at(inside.x, inside.y).unwrap_or_default() as f32, at.y)
    }

    fn cell(&self) -> Vec2 {
        1.0 / Vec2::from(self.cells.map(|count| count as f32))
    }

    fn normal(&self, share: Vec2) -> Vec3 {
        let across = |step: Vec2| self.at(share + step) - self.at(share - step);
        let half = self.cell() / 2.0;
        across(half * Vec2::Y).cross(across(half * Vec2::X)).normalize_or(Vec3::Y)
    }

    fn altitude(&self, at: Vec3) -> f32 {
        if self.highest > self.lowest {
            (at.y - self.lowest) / (self.highest - self.lowest)
        } else {
            0.4
        }
    }

    fn shade(&self, share: Vec2, grain: f32) -> Vec4 {
        let (at, normal) = (self.at(share), self.normal(share));
        let altitude = self.altitude(at) + 0.09 * (grain - 0.5);
        let cover =
            self.color.map_or(ramp(&GRASS, altitude), |it| scaled(it, 0.75 + 0.4 * altitude));
        let color = cover.lerp(ROCK, ((0.9 - normal.y) * 6.0).clamp(0.0, 0.85));
        // Slopes are lit as if steeper, or gentle hills would look flat.
        self.lighting.shade(color, (normal * vec3(2.2, 1.0, 2.2)).normalize(), 1.0)
    }

    fn bake(&self, trees: u32) -> Triangles {
        let mut out = Triangles::default();
        let [columns, rows] = self.cells.map(|count| count as u32 + 1);
        let share =
            |index: u32| vec2((index % columns) as f32, (index / columns) as f32) * self.cell();
        for index in 0..columns * rows {
            out.vertices
                .push(vertex(self.at(share(index)), self.shade(share(index), scatter(index, 0))));
            if index % columns > 0 && index >= columns {
                let low = index - columns - 1;
                out.indices.extend(match self.ground.diagonal() {
                    Diagonal::Across => [low, index - 1, low + 1, index - 1, index, low + 1],
                    _ => [low, index - 1, index, low, index, low + 1],
                });
            }
        }
        self.add_sides(&mut out);
        self.add_trees(&mut out, trees);
        out
    }

    fn add_sides(&self, out: &mut Triangles) {
        let base = self.lowest - self.size.max_element() / 4.0;
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
        for (side, ends) in corners.windows(2).enumerate() {
            let (along, count) = (ends[1] - ends[0], self.cells[side % 2]);
            let color = self.lighting.shade(EARTH, vec3(along.y, 0.0, -along.x), 1.0);
            for cell in 0..count {
                let [a, b] =
                    [cell, cell + 1].map(|it| self.at(ends[0] + along * it as f32 / count as f32));
                add_quad(out, [a, b, b.with_y(base), a.with_y(base)].map(|at| (at, color)));
            }
        }
    }

    /// In groves, on the lower ground. Each darkens the grass round it.
    fn add_trees(&self, out: &mut Triangles, count: u32) {
        let fir = Solid::default()
            .lathe(&[[-0.1, 0.05], [0.2, 0.05]], 3, Finish::Paint(EARTH))
            .lathe(&[[0.15, 0.3], [0.75, 0.0]], 6, Finish::Tint(0.9))
            .lathe(&[[0.48, 0.21], [1.0, 0.0]], 6, Finish::Tint(1.1));
        let random = |index: u32, salt: u32| vec2(scatter(index, salt), scatter(index, salt + 1));
        let places = (0..count * 8).map(|it| random(it / 7, 1) + (random(it, 3) - 0.5) * 0.08);
        let is_fit = |share: &Vec2| {
            (*share - 0.5).abs().max_element() < 0.49 && self.altitude(self.at(*share)) < 0.5
        };
        for (index, share) in (0..count).zip(places.filter(is_fit)) {
            let height = self.size.min_element() * (0.011 + 0.008 * scatter(index, 5));
            let place = Affine3A::from_translation(self.at(share)) * upright();
            let color = rgb(0x24703c).lerp(rgb(0x4c9438), scatter(index, 6));
            fir.bake(out, place * Affine3A::from_scale(Vec3::splat(height)), color, &self.lighting);
            let nearest = (share / self.cell()).round();
            let grass =
                &mut out.vertices[nearest.y as usize * (self.cells[0] + 1) + nearest.x as usize];
            grass.color = pack(scaled(self.shade(nearest * self.cell(), 0.5), 0.72));
        }
    }
}

fn profile(ground: &Heightfield, color: Vec4) -> Triangles {
    let terrain = Terrain::new(ground, Lighting { zenith: Vec3::Y, sun: Vec3::Y }, None);
    let cells = (ground.samples()[0] - 1).min(MOST_PROFILE_CELLS);
    let (base, turf) =
        (terrain.lowest - terrain.size.max_element() / 4.0, Vec3::Y * terrain.size.x / 120.0);
    let mut out = Triangles::default();
    for cell in 0..cells {
        let [a, b] = [cell, cell + 1].map(|it| terrain.at(vec2(it as f32 / cells as f32, 0.5)));
        add_quad(&mut out, [a, b, b.with_y(base), a.with_y(base)].map(|at| (at, EARTH)));
        add_quad(&mut out, [a, b, b - turf, a - turf].map(|at| (at, color)));
    }
    out
}

/// Shots meet both faces of a triangle, so each is lit as whichever face is the brighter.
fn facets(mesh: &Mesh, lighting: &Lighting, color: Vec4) -> Triangles {
    let corners = |triangle: &[u32; 3]| triangle.map(|it| Vec3::from(mesh.vertices()[it as usize]));
    let normal = |[a, b, c]: [Vec3; 3]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        normal * normal.dot(lighting.sun + lighting.zenith).signum()
    };
    let lit = |at: Vec3, normal: Vec3| {
        let steepness = 1.0 - normal.dot(lighting.zenith).abs();
        vertex(at, lighting.shade(scaled(color, 1.0 - 0.25 * steepness.sqrt()), normal, 1.0))
    };
    if mesh.triangles().len() <= MOST_FACETS {
        let faces = mesh.triangles().iter().map(corners);
        let vertices: Vec<_> =
            faces.flat_map(|face| face.map(|at| lit(at, normal(face)))).collect();
        return Triangles { indices: (0..vertices.len() as u32).collect(), vertices };
    }
    let mut normals = vec![Vec3::ZERO; mesh.vertices().len()];
    for triangle in mesh.triangles() {
        let normal = normal(corners(triangle));
        triangle.iter().for_each(|&index| normals[index as usize] += normal);
    }
    let vertices = mesh.vertices().iter().zip(normals);
    let vertices = vertices.map(|(&at, sum)| lit(at.into(), sum.normalize_or_zero())).collect();
    Triangles { vertices, indices: mesh.triangles().as_flattened().to_vec() }
}

/// Each run of solid tiles in a row is one rectangle. In a small grid, each tile also has a face.
fn squares(tiles: &Tiles, color: Vec4) -> Triangles {
    let ([columns, rows], size) = (tiles.counts(), tiles.tile_size() as f32);
    let mut out = Triangles::default();
    let mut add = |[from, to]: [usize; 2], row: usize, inset: f32, color: Vec4| {
        let [x0, y0] = [from, row].map(|it| (it as f32 + inset) * size);
        let [x1, y1] = [to, row + 1].map(|it| (it as f32 - inset) * size);
        let corners = [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
        add_quad(&mut out, corners.map(|[x, y]| (vec3(x, y, 0.0), color)));
    };
    for row in 0..rows {
        let solid: Vec<_> = (0..columns).filter(|&column| tiles.is_solid([column, row])).collect();
        for run in solid.chunk_by(|a, b| a + 1 == *b) {
            add([run[0], run[0] + run.len()], row, 0.0, scaled(color, 0.72));
        }
        for &column in solid.iter().filter(|_| columns * rows <= MOST_CELLS * MOST_CELLS) {
            let grain = scatter((row * columns + column) as u32, 0);
            add([column, column + 1], row, 0.06, scaled(color, 0.92 + 0.16 * grain));
        }
    }
    out
}
