//! The paths of shots in one tick, as the [filter before interception](super::encounters) reads them.

use std::ops::Range;

use crate::flight::{Bow, Position};
use crate::math::{V3, Vector, greater};

/// Shots whose paths are nearly lines.
#[derive(Clone, Copy)]
pub(super) struct Tracks<'a> {
    pub starts: Position<&'a [f32]>,
    pub velocities: V3<&'a [f32]>,
    /// Empty if all are 0.
    pub delays: &'a [f32],
    pub slots: &'a [u32],
    pub bow: Bow,
    pub radius: f32,
    /// Whether a shot may be anywhere in the box round its line, at any time.
    pub is_boxed: bool,
}

impl<'a> Tracks<'a> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    /// Some rows, with columns whose lengths the compiler knows, in the order of some axes. They have no delays.
    #[inline(always)]
    pub(super) fn along(&self, axes: [usize; 3], Range { start, end }: Range<usize>) -> Self {
        let part =
            |columns: V3<&'a [f32]>| columns.reordered(axes).map(|it| &it[start..][..end - start]);
        Self {
            starts: Position {
                coarse: part(self.starts.coarse),
                remainder: part(self.starts.remainder),
            },
            velocities: part(self.velocities),
            delays: &[],
            slots: &self.slots[start..][..end - start],
            ..*self
        }
    }

    /// The start of a row's line, its move in the tick, and how far from it the shot may reach.
    #[inline(always)]
    fn line(&self, row: usize) -> (Position, V3<f32>, f32) {
        let (Position { coarse, remainder }, velocity) =
            (self.starts, self.velocities.map(|it| it[row]));
        let start =
            Position { coarse: coarse.map(|it| it[row]), remainder: remainder.map(|it| it[row]) };
        (start, velocity * self.bow.seconds, self.radius + self.bow.at(velocity.sum_of_sizes()))
    }

    /// The middle, as seen from `base`, and the half edges of a box round a row's path.
    #[inline(always)]
    pub(super) fn enclosure(&self, row: usize, base: V3<f32>) -> [V3<f32>; 2] {
        let (start, step, reach) = self.line(row);
        [
            (start.coarse - base) + (start.remainder + step * 0.5),
            step.sizes() * 0.5 + V3::splat(reach),
        ]
    }

    /// As [`Tracks::line`], for one that the shot is on from the start of the tick.
    #[inline(always)]
    fn timed_line(&self, row: usize) -> (Vector, Vector, f64) {
        let (start, step, reach) = self.line(row);
        let delay = self.delays.get(row).map_or(0.0, |&it| f64::from(it));
        let rounding = 1e-6 * start.remainder.sum_of_sizes();
        (start.get() - step.widen() * delay, step.widen(), (reach + rounding).into())
    }
}

/// A row of one of a side's [`Tracks`].
pub(super) type Member<'a> = (&'a Tracks<'a>, usize);

/// By its number among all the rows of a side.
#[inline(always)]
pub(super) fn member<'a>(side: &'a [Tracks], mut row: usize) -> Member<'a> {
    let mut tracks = 0;
    while row >= side[tracks].len() {
        (row, tracks) = (row - side[tracks].len(), tracks + 1);
    }
    (&side[tracks], row)
}

#[inline(never)]
pub(super) fn may_meet([(one, row), (other, other_row)]: [Member; 2], is_flat: bool) -> bool {
    if one.slots[row] == other.slots[other_row] {
        return false;
    } else if one.is_boxed || other.is_boxed {
        return true;
    }
    let (one, other) = (one.timed_line(row), other.timed_line(other_row));
    let [offset, step] =
        [one.0 - other.0, one.1 - other.1].map(|it| if is_flat { it.flat() } else { it });
    let time = (-offset.dot(step) / greater(step.length_squared(), 1e-200)).clamp(0.0, 1.0);
    let reach = 1.001 * (one.2 + other.2);
    (offset + step * time).length_squared() <= reach * reach
}
