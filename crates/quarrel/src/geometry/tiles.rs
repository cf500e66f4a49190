//! An editable 2D grid of solid squares.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Aabb;
use super::convex::Convex;
use super::mesh::known_by_hash;
use super::ray::{Interval, RELATIVE_MARGIN, Ray};
use super::sweep::{Gap, Sweep, Touch};
use super::tree::{BLOCK, BlockLanes, FAN, GridTree, Leaves, Parts};
use crate::error::{Error, Result};
use crate::math::{Lanes, Random, V3, Vector, mix};
use crate::tolerances::{HAIR, LEANING};
use crate::{check, limits};

/// Blocks are shared so many at a time, so that an edit which a snapshot or the history must not
/// see copies little.
const PAGE: usize = 8192;
/// A tree that must be copied for a new tile is opened for so many tiles each way round it, or for an
/// eighth of the grid. So even a large one is copied only some tens of times.
const OPENED: usize = 32;
const SIDES: [[i64; 2]; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];

/// Square tiles, each solid or empty, for a 2D world. Tile `[0, 0]` has its least corner at the
/// origin; columns run along +x and rows along +y. Shots never catch on the seams between tiles.
///
/// ```
/// # use quarrel::*;
/// let mut world = World::new(WorldDef::default().dimensions(2))?;
/// let map = ["####", "#..#"];
/// let tiles = Tiles::new([4, 2], 16.0, |[column, row]| map[row].as_bytes()[column] == b'#')?;
/// let walls = world.add_obstacle(Obstacle::tiles(tiles))?;
/// world.set_tile(walls, [1, 0], false)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Tiles(Arc<Grid>);

#[derive(Clone)]
pub(crate) struct Grid {
    counts: [usize; 2],
    tile_size: f64,
    /// For each block of the tree, a bit for each solid tile.
    blocks: Vec<Arc<[u8; PAGE]>>,
    /// Its boxes hold the solid tiles, and perhaps more.
    tree: Arc<GridTree>,
    hash: u64,
}

impl Tiles {
    /// `counts` columns and rows of tiles with edges of `tile_size`. `is_solid` is asked about
    /// each `[column, row]`.
    pub fn new(
        counts: [usize; 2],
        tile_size: f64,
        mut is_solid: impl FnMut([usize; 2]) -> bool,
    ) -> Result<Self> {
        if counts.contains(&0) {
            return Err(Error::invalid("tiles", "must have at least one column and one row"));
        }
        check::count("tiles", counts[0].saturating_mul(counts[1]), limits::TILES)?;
        check::within(
            "tile_size",
            tile_size,
            1e-3,
            limits::COORDINATE / counts[0].max(counts[1]) as f64,
        )?;
        let hash = mix(mix(tile_size.to_bits()) ^ (counts[0] as u64) << 32 ^ counts[1] as u64);
        let blocks = counts[0].div_ceil(BLOCK[0]) * counts[1].div_ceil(BLOCK[1]);
        let empty = Arc::new([0; PAGE]);
        let blocks = vec![empty; blocks.div_ceil(PAGE)];
        let mut grid = Grid { counts, tile_size, blocks, tree: Arc::default(), hash };
        grid.tiles()
            .filter(|tile| is_solid(tile.map(|part| part as usize)))
            .for_each(|tile| grid.flip(tile));
        grid.tree = Arc::new(GridTree::new(counts, |first| grid.aabb_of_block(first)));
        Ok(Self(Arc::new(grid)))
    }

    /// Columns and rows.
    pub fn counts(&self) -> [usize; 2] {
        self.0.counts
    }

    /// The edge of a tile.
    pub fn tile_size(&self) -> f64 {
        self.0.tile_size
    }

    /// Whether `[column, row]` is solid. Beyond the grid nothing is.
    pub fn is_solid(&self, tile: [usize; 2]) -> bool {
        self.0.is_solid(tile.map(|part| part.min(limits::TILES) as i64))
    }

    pub(crate) fn check_tile(&self, tile: [usize; 2]) -> Result<()> {
        let [columns, rows] = self.0.counts;
        if tile[0] < columns && tile[1] < rows {
            return Ok(());
        }
        Err(Error::invalid(
            "tile",
            format_args!("is {tile:?}, outside {columns} columns and {rows} rows"),
        ))
    }

    /// Makes an empty tile solid, or a solid one empty. Snapshots keep the grid as it was.
    pub(crate) fn flip(&mut self, tile: [usize; 2]) {
        let grid = Arc::make_mut(&mut self.0);
        grid.flip(tile.map(|part| part as i64));
        let aabb = grid.aabb_of_block(tile);
        if let Some(tree) = Arc::get_mut(&mut grid.tree) {
            tree.refit(tile, aabb);
        } else if aabb != Aabb::EMPTY && !grid.tree.aabb_of_block(tile).contains(&aabb) {
            grid.open_round(tile);
        }
    }

    /// The middle of a tile.
    pub(crate) fn center(&self, tile: [usize; 2]) -> Vector {
        self.0.center(tile.map(|part| part as i64))
    }

    /// The solid tile that a point is in, or on the edge of.
    pub(crate) fn solid_at(&self, point: Vector) -> Option<[usize; 2]> {
        let tile = self.0.solid_within(point, self.0.tile_size / 4096.0)?;
        Some(tile.map(|part| part as usize))
    }

    /// The solid tile that a feature is.
    pub(super) fn piece(&self, feature: u32) -> Option<Convex<'static>> {
        let (feature, width) = (i64::from(feature), self.0.counts[0] as i64 + 2);
        let tile = [feature % width - 1, feature / width - 1];
        self.0
            .is_solid(tile)
            .then(|| Convex::Box { center: self.0.center(tile), half: self.0.half() })
    }

    pub(super) fn feature_of(&self, part: u32) -> u32 {
        self.0.feature(self.0.tree.cell_of(part as usize).map(|part| part as i64))
    }

    /// Along its row and its column, for a point in a solid tile or on its outline.
    pub(super) fn ways_out(&self, point: Vector) -> Option<[Gap; 4]> {
        Some(self.0.ways_out(point, self.0.solid_within(point, 1e-3 * HAIR)?))
    }

    /// Round all its tiles, solid or not.
    pub(super) fn aabb(&self) -> Aabb {
        self.0.aabb_of([0, 0], self.0.counts.map(|count| count as i64 - 1))
    }

    /// Each solid tile is a part.
    #[inline(always)]
    pub(super) fn parts(&self) -> Parts<'_> {
        self.0.tree.tree.parts(Leaves::Tiles(&self.0))
    }

    pub(super) fn aabb_of(&self, part: u32) -> Aabb {
        let tile = self.0.tree.cell_of(part as usize).map(|part| part as i64);
        self.0.aabb_of(tile, tile)
    }

    /// Breaks with the touch of a sweep whose centre starts in a solid tile. One that is on the very
    /// surface and leaving may still meet other tiles.
    #[inline]
    pub(super) fn start_inside(&self, sweep: &Sweep) -> ControlFlow<Option<Touch>> {
        match self.0.way_out(sweep.start).and_then(|gap| sweep.overlap(gap)) {
            Some(touch) => {
                ControlFlow::Break(Some(touch.on(self.0.feature(self.0.tile_at(sweep.start)))))
            }
            None => ControlFlow::Continue(()),
        }
    }

    #[inline]
    pub(super) fn sweep_part(&self, sweep: &Sweep, part: u32) -> Option<Touch> {
        let tile = self.0.tree.cell_of(part as usize).map(|part| part as i64);
        Some(self.0.sweep_tile(sweep, tile)?.on(self.0.feature(tile)))
    }
}

known_by_hash!(Tiles, 0.hash);

impl Grid {
    fn tiles(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [columns, rows] = self.counts.map(|count| count as i64);
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    /// A tile's number, in a grid with a border of one all round.
    #[inline]
    fn feature(&self, [column, row]: [i64; 2]) -> u32 {
        ((row + 1) * (self.counts[0] as i64 + 2) + column + 1) as u32
    }

    /// The block and the bit of a tile in the grid.
    #[inline]
    fn place(&self, tile: [i64; 2]) -> (usize, u8) {
        let ([column, row], [across, down]) = (tile.map(|part| part as usize), BLOCK);
        let block = row / down * self.counts[0].div_ceil(across) + column / across;
        (block, 1 << (row % down * across + column % across))
    }

    #[inline]
    fn is_solid(&self, tile: [i64; 2]) -> bool {
        let is_inside = |axis: usize| (0..self.counts[axis] as i64).contains(&tile[axis]);
        is_inside(0) && is_inside(1) && {
            let (block, bit) = self.place(tile);
            self.block(block) & bit != 0
        }
    }

    fn flip(&mut self, tile: [i64; 2]) {
        let (block, bit) = self.place(tile);
        Arc::make_mut(&mut self.blocks[block / PAGE])[block % PAGE] ^= bit;
        self.hash ^= Random::new(self.feature(tile).into()).bits();
    }

    #[inline(always)]
    fn block(&self, block: usize) -> u8 {
        self.blocks[block / PAGE][block % PAGE]
    }

    /// Gives the blocks round a tile boxes that hold all their tiles, solid or not.
    fn open_round(&mut self, tile: [usize; 2]) {
        let [columns, rows] = [0, 1].map(|axis| {
            let opened = OPENED.max(self.counts[axis] / 8);
            let first = tile[axis].saturating_sub(opened) / BLOCK[axis] * BLOCK[axis];
            (first..self.counts[axis].min(tile[axis] + opened)).step_by(BLOCK[axis])
        });
        for first in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let last = [0, 1].map(|axis| (first[axis] + BLOCK[axis] - 1) as i64);
            let aabb = self.aabb_of(first.map(|part| part as i64), last);
            Arc::make_mut(&mut self.tree).refit(first, aabb);
        }
    }

    /// Round the solid tiles of the block that a tile is in.
    fn aabb_of_block(&self, tile: [usize; 2]) -> Aabb {
        let at =
            |axis: usize, offset: usize| (tile[axis] / BLOCK[axis] * BLOCK[axis] + offset) as i64;
        let tiles = (0..FAN).map(|lane| [at(0, lane % BLOCK[0]), at(1, lane / BLOCK[0])]);
        let solid = tiles.filter(|&tile| self.is_solid(tile));
        solid.map(|tile| self.aabb_of(tile, tile)).fold(Aabb::EMPTY, Aabb::joined)
    }

    /// The tiles that a ray may touch, and a fraction before which it does not.
    #[inline(always)]
    pub(super) fn test<L: Lanes>(&self, tiles: BlockLanes<L>, ray: &Ray) -> (L::Mask, L) {
        let BlockLanes { block, at, column: lanes, .. } = tiles;
        let [column, row] = self.tree.cell_of(block * FAN);
        let (size, step) = (self.tile_size as f32, ray.step.spread(lanes));
        let (x, y) =
            ((tiles.column + column as i32 as f32) * size, (tiles.row + row as i32 as f32) * size);
        let radius = ray.radius + RELATIVE_MARGIN * size;
        let inside = Interval::whole(lanes)
            .clipped([x, x + size], lanes.splat(ray.origin.x), step.x, radius)
            .clipped([y, y + size], lanes.splat(ray.origin.y), step.y, radius);
        let mut bits = [31, 30, 29, 28, 27, 26, 25, 24];
        for bit in &mut bits {
            *bit = u32::from(self.block(block)) << *bit;
        }
        (inside.is_some() & lanes.top_bits(&bits[at..]), inside.entry)
    }

    /// A solid tile that is within `reach` of a point along both axes.
    fn solid_within(&self, point: Vector, reach: f64) -> Option<[i64; 2]> {
        let nudges = [[0.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        let tiles = nudges.map(|nudge| self.tile_at(point + Vector::of(nudge) * reach));
        tiles.into_iter().find(|&tile| self.is_solid(tile))
    }

    /// A tile's half edges. It is deep enough that the way out never leads along z.
    #[inline]
    fn half(&self) -> Vector {
        V3::new(0.5, 0.5, 2.0) * self.tile_size
    }

    /// Within one tile of the grid.
    #[inline]
    fn tile_at(&self, point: Vector) -> [i64; 2] {
        [0, 1].map(|axis| {
            (point.axis(axis) / self.tile_size + 1.0).clamp(0.0, self.counts[axis] as f64 + 1.0)
                as i64
                - 1
        })
    }

    #[inline]
    fn center(&self, [column, row]: [i64; 2]) -> Vector {
        V3::new(column as f64 + 0.5, row as f64 + 0.5, 0.0) * self.tile_size
    }

    fn aabb_of(&self, first: [i64; 2], last: [i64; 2]) -> Aabb {
        Aabb::between(self.center(first), self.center(last), V3::splat(self.tile_size / 2.0).flat())
    }

    /// A touch whose normal leans toward a solid neighbour is on a seam, where that neighbour is
    /// touched no later.
    #[inline]
    fn sweep_tile(&self, sweep: &Sweep, tile: [i64; 2]) -> Option<Touch> {
        let half = self.tile_size / 2.0;
        let local = Sweep { start: sweep.start - self.center(tile), ..*sweep };
        if local.start.x.abs() <= half && local.start.y.abs() <= half {
            return sweep.overlap(self.open_side(local.start, tile)?);
        }
        let touch = local.cuboid(self.half())?;
        let leans = |part: f64| i64::from(part > LEANING) - i64::from(part < -LEANING);
        let [right, down] = [leans(touch.normal.x), leans(touch.normal.y)];
        let is_seam = (right != 0 && self.is_solid([tile[0] + right, tile[1]]))
            || (down != 0 && self.is_solid([tile[0], tile[1] + down]));
        (!is_seam).then_some(touch)
    }

    /// For a point on a tile's outline, given from its centre: the side that it is on, of those
    /// that are no seam.
    fn open_side(&self, point: Vector, tile: [i64; 2]) -> Option<Gap> {
        let open =
            SIDES.into_iter().filter(|way| !self.is_solid([0, 1].map(|it| tile[it] + way[it])));
        let mut gaps = open.map(|[right, down]| {
            let normal = V3::new(right as f64, down as f64, 0.0);
            Gap::to_face(point.dot(normal) - self.tile_size / 2.0, normal)
        });
        gaps.find(|gap| gap.distance > -HAIR)
    }

    /// For a point in a solid tile, the shortest way out along a row or a column.
    fn way_out(&self, point: Vector) -> Option<Gap> {
        let tile = Some(self.tile_at(point)).filter(|&tile| self.is_solid(tile))?;
        let ways = self.ways_out(point, tile).into_iter();
        ways.reduce(|best, way| if way.distance > best.distance { way } else { best })
    }

    fn ways_out(&self, point: Vector, tile: [i64; 2]) -> [Gap; 4] {
        SIDES.map(|[right, down]| {
            let solid = (1..).take_while(|steps| {
                self.is_solid([tile[0] + right * steps, tile[1] + down * steps])
            });
            let normal = V3::new(right as f64, down as f64, 0.0);
            let distance = (point - self.center(tile)).dot(normal)
                - (solid.count() as f64 + 0.5) * self.tile_size;
            Gap::to_face(distance, normal)
        })
    }
}
