//! An editable 2D grid of solid squares.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::aabb::{Aabb, RELATIVE_SLACK};
use super::mesh::{column_budget, known_by_hash};
use super::occupancy::Occupancy;
use super::sweep::{Gap, Sweep, Touch};
use crate::math::{Lanes, Random, V3, Vector, mix};
use crate::{Error, Result, check, limits};

/// A cell's word tells of the four tiles that a box with its low corner there may cover. This order
/// makes each set of them that a box can cover a run of bits.
const NEIGHBOURS: [[i64; 2]; 4] = [[1, 0], [0, 0], [0, 1], [1, 1]];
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
struct Grid {
    counts: [usize; 2],
    tile_size: f64,
    /// A word for each tile, with a border of empty ones all round. See [`NEIGHBOURS`].
    words: Vec<u32>,
    /// For boxes wider than a tile. Emptied tiles stay marked until there are many of them.
    occupancy: Occupancy,
    emptied: usize,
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
        let words = vec![0; (counts[0] + 2) * (counts[1] + 2)];
        let mut grid =
            Grid { counts, tile_size, words, occupancy: Occupancy::default(), emptied: 0, hash };
        grid.tiles()
            .filter(|tile| is_solid(tile.map(|part| part as usize)))
            .for_each(|tile| grid.flip(tile));
        grid.mark_all();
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
        let (grid, tile) = (Arc::make_mut(&mut self.0), tile.map(|part| part as i64));
        grid.flip(tile);
        if grid.is_solid(tile) {
            grid.occupancy.mark(&grid.extent_of(tile, tile));
        } else {
            grid.emptied += 1;
            if grid.emptied > 16 + grid.words.len() / 16 {
                grid.mark_all();
            }
        }
    }

    /// The solid tile that a point is in, or on the edge of.
    pub(crate) fn solid_at(&self, point: Vector) -> Option<[usize; 2]> {
        let nudges = [[0.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        let tiles = nudges
            .map(|nudge| self.0.tile_at(point + Vector::of(nudge) * (self.0.tile_size / 4096.0)));
        tiles
            .into_iter()
            .find(|&tile| self.0.is_solid(tile))
            .map(|tile| tile.map(|part| part as usize))
    }

    pub(crate) fn extent(&self) -> Aabb {
        self.0.extent()
    }

    /// A bit for each lane whose box may cover a solid tile.
    #[inline(always)]
    pub(crate) fn test<L: Lanes>(&self, extent: &Aabb<L>) -> u32 {
        let Grid { counts, tile_size, words, occupancy, .. } = &*self.0;
        let (scale, like) = ((1.0 / tile_size) as f32, extent.low.x);
        let slack = (counts[0] + counts[1] + 4) as f32 * RELATIVE_SLACK;
        let (mut cell, mut spills, mut fits) = ([like; 2], [like.lt(like); 2], like.le(like));
        for axis in 0..2 {
            let last = counts[axis] as f32 + 1.0;
            let high = (extent.high.axis(axis) * scale + (1.0 + slack)).clamped(0.0, last);
            cell[axis] = (extent.low.axis(axis) * scale + (1.0 - slack)).clamped(0.0, last).floor();
            spills[axis] = (cell[axis] + 1.0).le(high);
            fits = fits & high.lt(cell[axis] + 2.0);
        }
        let first = L::select(spills[0], like.splat(0.0), like.splat(1.0));
        let last = L::select(spills[1], -first + 3.0, like.splat(1.0));
        let (found, wide) = (
            L::any_bit_set(words, counts[0] as u32 + 2, [cell[1], cell[0]], [first, last]),
            L::bits(!fits),
        );
        if wide == 0 { found } else { found | (occupancy.test(extent) & wide) }
    }

    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        let grid = &*self.0;
        if let Some(gap) = grid.way_out(sweep.start) {
            let touch = sweep.overlap(gap);
            // On the very surface and leaving, it may still meet other tiles.
            if touch.is_some() {
                return touch;
            }
        }
        let mut best = None;
        let may_touch = |extent: &Aabb| extent.overlaps(&grid.extent()) && self.test(extent) != 0;
        sweep.in_pieces([grid.tile_size; 3], &may_touch, &mut best, &|extent, best| {
            let (low, high) = (grid.tile_at(extent.low.widen()), grid.tile_at(extent.high.widen()));
            for row in low[1]..high[1] + 1 {
                for tile in (low[0]..high[0] + 1)
                    .map(|column| [column, row])
                    .filter(|&tile| grid.is_solid(tile))
                {
                    Touch::keep_first(best, grid.sweep_tile(sweep, tile), grid.index(tile) as u32);
                }
            }
        });
        best.map(|(touch, _)| touch)
    }
}

known_by_hash!(Tiles, 0.hash);

impl Grid {
    fn tiles(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [columns, rows] = self.counts.map(|count| count as i64);
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    #[inline]
    fn index(&self, [column, row]: [i64; 2]) -> usize {
        (row + 1) as usize * (self.counts[0] + 2) + (column + 1) as usize
    }

    #[inline]
    fn is_solid(&self, tile: [i64; 2]) -> bool {
        let is_inside = |axis: usize| (0..self.counts[axis] as i64).contains(&tile[axis]);
        is_inside(0) && is_inside(1) && self.words[self.index(tile)] & 0b10 != 0
    }

    fn flip(&mut self, tile: [i64; 2]) {
        for (bit, [right, down]) in NEIGHBOURS.into_iter().enumerate() {
            let index = self.index([tile[0] - right, tile[1] - down]);
            self.words[index] ^= 1 << bit;
        }
        self.hash ^= Random::new(self.index(tile) as u64).bits();
    }

    fn mark_all(&mut self) {
        self.occupancy.clear(self.extent(), column_budget(self.words.len() / 4));
        for tile in self.tiles() {
            if self.is_solid(tile) {
                self.occupancy.mark(&self.extent_of(tile, tile));
            }
        }
        self.emptied = 0;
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

    fn extent_of(&self, first: [i64; 2], last: [i64; 2]) -> Aabb {
        Aabb::between(self.center(first), self.center(last), V3::splat(self.tile_size / 2.0).flat())
    }

    fn extent(&self) -> Aabb {
        self.extent_of([0, 0], self.counts.map(|count| count as i64 - 1))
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
        let touch = local.cuboid(V3::new(half, half, 4.0 * half))?;
        // Rounding may put a point that is exactly over a seam outside both of its tiles.
        let leans = |part: f64| i64::from(part > 1e-6) - i64::from(part < -1e-6);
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
            Gap { distance: point.dot(normal) - self.tile_size / 2.0, normal }
        });
        gaps.find(|gap| gap.distance > -1e-6)
    }

    /// For a point in a solid tile, the shortest way out along a row or a column.
    fn way_out(&self, point: Vector) -> Option<Gap> {
        let tile = Some(self.tile_at(point)).filter(|&tile| self.is_solid(tile))?;
        let ways = SIDES.map(|[right, down]| {
            let solid = (1..).take_while(|steps| {
                self.is_solid([tile[0] + right * steps, tile[1] + down * steps])
            });
            let normal = V3::new(right as f64, down as f64, 0.0);
            let distance = (point - self.center(tile)).dot(normal)
                - (solid.count() as f64 + 0.5) * self.tile_size;
            Gap { distance, normal }
        });
        ways.into_iter().reduce(|best, way| if way.distance > best.distance { way } else { best })
    }
}
