//! Many plain shots from their muzzles into their columns, in lanes.

use super::block::Rows;
use super::flying::registers;
use crate::check;
use crate::flight::{Body, Law, Position};
use crate::math::{Kernel, Lanes, V3, Vector};
use crate::shots::{CellsMut, LIFE, Layout, PLAIN_WIDTH};

/// Shots that [`Launching`] takes at once.
const RUN: usize = 32;

/// Writes plain shots into their columns. It first turns a run of them into columns of its own, over
/// which the compiler makes lanes of the rest.
pub(super) struct Launching<'a, Muzzles> {
    pub columns: [&'a mut [f32]; PLAIN_WIDTH],
    /// The position and the velocity of each shot, and the number of the first.
    pub muzzles: (&'a Muzzles, usize),
    pub carrier: Vector,
    pub life: f32,
    pub law: &'a Law,
    pub layout: &'a Layout,
}

impl<Muzzles: Fn(usize) -> [Vector; 2]> Kernel for Launching<'_, Muzzles> {
    /// Whether all can be fired.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { mut columns, muzzles: (muzzles, skipped), carrier, life, law, layout } = self;
        let (count, mut are_sound) = (columns[0].len(), true);
        let (mut given, mut parts) = ([[[0.0; RUN]; 3]; 2], [[[0.0; RUN]; 3]; 3]);
        for first in (0..count.div_ceil(RUN)).map(|run| run * RUN) {
            let rows = RUN.min(count - first);
            for row in 0..rows {
                let [position, velocity] = muzzles(skipped + first + row);
                position.put(&mut given[0], row);
                velocity.put(&mut given[1], row);
            }
            for row in 0..rows.next_multiple_of(4).min(RUN) {
                let (position, velocity) = (V3::at(&given[0], row), V3::at(&given[1], row));
                are_sound &= check::is_position(position)
                    & check::is_rate(velocity)
                    & check::is_rate(velocity + carrier);
                let Position { coarse, remainder } = Position::new(position);
                coarse.put(&mut parts[0], row);
                remainder.put(&mut parts[1], row);
                (velocity + carrier).narrow().put(&mut parts[2], row);
            }
            let whole = rows / L::WIDTH * L::WIDTH;
            for row in registers::<L>(whole) {
                write(
                    &parts,
                    row,
                    (life, law, layout),
                    Rows { columns: &mut columns, first: first + row, lanes },
                );
            }
            for row in whole..rows {
                write(
                    &parts,
                    row,
                    (life, law, layout),
                    Rows { columns: &mut columns, first: first + row, lanes: 0.0 },
                );
            }
        }
        are_sound
    }
}

/// From a row of the two parts of the position, and of the velocity.
#[inline(always)]
fn write<L: Lanes>(
    [coarse, remainder, velocity]: &[[[f32; RUN]; 3]; 3],
    row: usize,
    (life, law, layout): (f32, &Law, &Layout),
    mut cells: Rows<L>,
) {
    let lanes = cells.lanes;
    let position = Position {
        coarse: V3::load(lanes, coarse, row),
        remainder: V3::load(lanes, remainder, row),
    };
    let body = Body::new(position, law.capped(V3::load(lanes, velocity, row)));
    layout.write::<L, true>(&body, &mut cells);
    cells.set(LIFE, lanes.splat(life));
}
