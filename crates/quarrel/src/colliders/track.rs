//! Some moves of one shot, one after another.

use crate::flight::{Body, Position};
use crate::math::{Lanes, V3};

/// For each point between the moves, a vector and a spare number. The last has room for a whole register.
type Column = [[f32; 4]; Track::MOVES + 2];

#[derive(Default)]
#[repr(align(16))]
pub(crate) struct Track {
    coarse: Column,
    remainders: Column,
    velocities: Column,
}

impl Track {
    pub(crate) const MOVES: usize = 8;

    #[inline(always)]
    pub(crate) fn set(&mut self, point: usize, Body { position, velocity, .. }: &Body) {
        let padded = |V3 { x, y, z }| [x, y, z, 0.0];
        (self.coarse[point], self.remainders[point]) =
            (padded(position.coarse), padded(position.remainder));
        self.velocities[point] = padded(*velocity);
    }

    /// For a body that has its axes in the lanes of `x`. It may overwrite the next point.
    #[inline(always)]
    pub(crate) fn set_axes<L: Lanes>(
        &mut self,
        point: usize,
        Body { position, velocity, .. }: &Body<L>,
    ) {
        position.coarse.x.store(self.coarse[point..].as_flattened_mut());
        position.remainder.x.store(self.remainders[point..].as_flattened_mut());
        velocity.x.store(self.velocities[point..].as_flattened_mut());
    }

    #[inline(always)]
    pub(crate) fn position(&self, point: usize) -> Position {
        Position { coarse: vector(&self.coarse, point), remainder: vector(&self.remainders, point) }
    }

    #[inline(always)]
    pub(crate) fn velocity(&self, point: usize) -> V3<f32> {
        vector(&self.velocities, point)
    }

    /// Those from `first` on.
    #[inline(always)]
    pub(super) fn positions<L: Lanes>(&self, lanes: L, first: usize) -> Position<L> {
        let points = &[0, 1, 2, 3, 4, 5, 6, 7, 8][first..];
        let ([x, y, z, _], [u, v, w, _]) =
            (lanes.gather(&self.coarse, points), lanes.gather(&self.remainders, points));
        Position { coarse: V3::new(x, y, z), remainder: V3::new(u, v, w) }
    }
}

#[inline(always)]
fn vector(column: &Column, point: usize) -> V3<f32> {
    let [x, y, z, _] = column[point];
    V3::new(x, y, z)
}
