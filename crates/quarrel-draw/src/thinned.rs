//! Paths and marks that stay small, however long a run is.

use quarrel::glam::DVec3;

const MOST_POINTS: usize = 2048;

/// Evenly spaced points out of any number, in bounded memory.
#[derive(Clone, Debug)]
pub(crate) struct Thinned {
    pub points: Vec<DVec3>,
    most: usize,
    stride: u64,
    offered: u64,
}

impl Thinned {
    pub(crate) fn new(most: usize) -> Self {
        Self { points: Vec::new(), most, stride: 1, offered: 0 }
    }

    pub(crate) fn path() -> Self {
        Self::new(MOST_POINTS)
    }

    /// Keeps it if its turn has come.
    pub(crate) fn offer(&mut self, point: DVec3) {
        if self.offered.is_multiple_of(self.stride) {
            self.push(point);
        }
        self.offered += 1;
    }

    /// Keeps it, until points are next thinned.
    pub(crate) fn push(&mut self, point: DVec3) {
        if self.points.last() == Some(&point) {
            return;
        }
        if self.points.len() == self.most {
            self.points = self.points.iter().copied().step_by(2).collect();
            self.stride = self.stride.saturating_mul(2);
        }
        self.points.push(point);
    }
}
