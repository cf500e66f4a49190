//! The shapes that a node gives to Godot's physics.

use std::hash::{Hash, Hasher};

use godot::classes::{CollisionObject2D, CollisionObject3D, TileMapLayer};
use godot::prelude::*;
use quarrel::glam::{DAffine3, DVec3};

use super::geometry::Geometry;
use super::watcher::QuarrelWatcher;
use crate::failure::Result;
use crate::space::{Point, Space, from_2d, from_3d};

pub struct Piece {
    pub geometry: Result<Geometry>,
    pub fitting: Fitting,
}

/// How a shape is part of its node.
#[derive(Clone, Copy, Default)]
pub struct Fitting {
    /// In its node's frame.
    pub local: DAffine3,
    pub layers: u32,
    /// In its own frame, the only side from which it stops things.
    pub one_way: Option<DVec3>,
}

/// Godot's one-way shapes stop what moves down their y axis.
const ONE_WAY: DVec3 = DVec3::NEG_Y;

pub enum Source {
    Flat(Gd<CollisionObject2D>),
    Solid(Gd<CollisionObject3D>),
    Tiles(Gd<TileMapLayer>),
    /// It collides in Godot, but shows its shapes to nobody.
    Closed,
}

/// The two classes of collision object have the same methods, and no trait.
macro_rules! visit_shapes {
    ($body:expr, $affine:ident, $is_one_way:expr, $visit:ident) => {{
        let body = $body;
        // By default, Godot takes a disabled node out of its physics.
        let is_out = !body.can_process()
            && !body.get_tree().is_paused()
            && body.get_disable_mode().ord() == 0;
        let layers = if is_out { 0 } else { body.get_collision_layer() };
        for owner in body.get_shape_owners().as_slice().iter().map(|&it| it as u32) {
            if layers != 0 && !body.is_shape_owner_disabled(owner) {
                let local = $affine(body.shape_owner_get_transform(owner));
                let fitting =
                    Fitting { local, layers, one_way: $is_one_way(owner).then_some(ONE_WAY) };
                let shapes = 0..body.shape_owner_get_shape_count(owner);
                for shape in shapes.filter_map(|index| body.shape_owner_get_shape(owner, index)) {
                    $visit(shape.instance_id_unchecked(), fitting);
                }
            }
        }
    }};
}

impl Source {
    pub fn of(space: Space, node: &Gd<Node>) -> Option<Self> {
        let closed = || {
            let is_solid_csg =
                node.is_class("CSGShape3D") && node.get("use_collision").booleanize();
            (node.is_class(space.pick("TileMap", "GridMap"))
                || (space == Space::Solid && is_solid_csg))
                .then_some(Self::Closed)
        };
        let open = match space {
            Space::Flat => {
                node.clone().try_cast().map(Self::Flat).or_else(|it| it.try_cast().map(Self::Tiles))
            }
            Space::Solid => node.clone().try_cast().map(Self::Solid),
        };
        open.ok().or_else(closed)
    }

    pub fn placement(&self) -> DAffine3 {
        match self {
            Self::Flat(body) => from_2d(body.get_global_transform()),
            Self::Solid(body) => from_3d(body.get_global_transform()),
            Self::Tiles(map) => from_2d(map.get_global_transform()),
            Self::Closed => DAffine3::IDENTITY,
        }
    }

    /// Changes whenever the pieces do.
    pub fn stamp(&self, watcher: &mut QuarrelWatcher) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        self.each_shape(|id, Fitting { local, layers, one_way }| {
            let local = local.to_cols_array().map(f64::to_bits);
            (id, watcher.edits(id), local, layers, one_way.is_some()).hash(&mut hasher);
        });
        if let Self::Tiles(map) = self {
            let set =
                map.get_tile_set().map(|it| (it.instance_id(), watcher.edits(it.instance_id())));
            let cells = map.get_tile_map_data_as_array();
            (set, cells.as_slice(), map.is_enabled(), map.is_collision_enabled()).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = match self {
            Self::Tiles(map) if map.is_enabled() && map.is_collision_enabled() => tiles(map),
            Self::Closed => {
                let geometry = Err("its class is hit only where `collisions` is Cast".into());
                vec![Piece { geometry, fitting: Fitting::default() }]
            }
            _ => Vec::new(),
        };
        self.each_shape(|id, fitting| match Geometry::of(&Gd::from_instance_id(id)) {
            Ok(all) => pieces.extend(all.into_iter().map(|(it, offset)| {
                let local = fitting.local * DAffine3::from_translation(offset);
                Piece { geometry: Ok(it), fitting: Fitting { local, ..fitting } }
            })),
            Err(failure) => pieces.push(Piece { geometry: Err(failure), fitting }),
        });
        pieces
    }

    fn each_shape(&self, mut visit: impl FnMut(InstanceId, Fitting)) {
        match self {
            Self::Flat(body) => {
                // In an area, Godot gives the switch no effect.
                let is_one_way = |owner| {
                    body.is_shape_owner_one_way_collision_enabled(owner) && !body.is_class("Area2D")
                };
                visit_shapes!(body, from_2d, is_one_way, visit)
            }
            Self::Solid(body) => visit_shapes!(body, from_3d, |_| false, visit),
            Self::Tiles(_) | Self::Closed => {}
        }
    }
}

fn tiles(map: &Gd<TileMapLayer>) -> Vec<Piece> {
    let (Some(set), mut pieces) = (map.get_tile_set(), Vec::new()) else { return Vec::new() };
    for cell in map.get_used_cells().iter_shared() {
        let Some(tile) = map.get_cell_tile_data(cell) else { continue };
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let flip =
            DVec3::new(sign(map.is_cell_flipped_h(cell)), sign(map.is_cell_flipped_v(cell)), 1.0);
        let is_transposed = map.is_cell_transposed(cell);
        let corner =
            |it: &Vector2| if is_transposed { Vector2::new(it.y, it.x) } else { *it }.wide() * flip;
        let local = DAffine3::from_translation(map.map_to_local(cell).wide());
        for layer in 0..set.get_physics_layers_count() {
            for polygon in 0..tile.get_collision_polygons_count(layer) {
                let corners = tile.get_collision_polygon_points(layer, polygon);
                let geometry =
                    Ok(Geometry::Polygon(corners.as_slice().iter().map(corner).collect()));
                let layers = set.get_physics_layer_collision_layer(layer);
                let one_way = tile.is_collision_polygon_one_way(layer, polygon).then_some(ONE_WAY);
                pieces.push(Piece { geometry, fitting: Fitting { local, layers, one_way } });
            }
        }
    }
    pieces
}
