//! A plane as the broad phase tests it.

use std::ops::Range;

use super::Colliders;
use crate::geometry::{Aabb, RELATIVE_SLACK, Shape};
use crate::math::{Lanes, V3, Vector, greater};

#[derive(Clone, Debug)]
pub(super) struct Plane {
    pub slot: u32,
    pub layers: u32,
    pub moves: bool,
    /// Set if its normal lies along an axis.
    pub axis: Option<usize>,
    pub normal: V3<f32>,
    /// The farthest that the plane gets along its normal in the prepared ticks.
    pub offset: f32,
}

impl Plane {
    pub(super) fn new(slot: u32, colliders: &Colliders, ticks: &Range<u64>) -> Option<Self> {
        let collider = colliders.at(slot)?;
        let Shape::Plane { normal } = collider.shape else { return None };
        let (normal, motion) = (collider.turn_out(V3::from_array(normal)), &collider.motion);
        if motion.turns_in(ticks.start) {
            // It may come to be anywhere.
            let (layers, normal) = (collider.layers, V3::default());
            return Some(Self { slot, layers, moves: true, axis: None, normal, offset: f32::MAX });
        }
        let mut point = motion.position_at(ticks.start, colliders.dt);
        let travel = motion.position_at(ticks.end, colliders.dt) - point;
        let stray = motion.stray(ticks.start, ticks.end, colliders.dt).dot(normal.abs());
        let slack = (point.largest() + travel.largest() + stray) * f64::from(RELATIVE_SLACK) * 4.0;
        if colliders.is_flat {
            point = point.flat();
        }
        let offset = point.dot(normal) + greater(travel.dot(normal), 0.0) + stray + slack;
        Some(Self {
            slot,
            layers: collider.layers,
            moves: motion.ever_moves(),
            axis: (0..3).find(|&axis| normal.abs() == Vector::AXES[axis]),
            normal: normal.narrow(),
            offset: offset as f32,
        })
    }

    #[inline(always)]
    pub(super) fn test<L: Lanes>(&self, aabb: &Aabb<L>) -> u32 {
        let mut deepest = aabb.low.x.splat(0.0);
        for axis in 0..3 {
            let part = self.normal.axis(axis);
            if part != 0.0 {
                let term =
                    if part < 0.0 { aabb.high.axis(axis) } else { aabb.low.axis(axis) } * part;
                deepest = deepest + (term - term.abs() * RELATIVE_SLACK);
            }
        }
        L::bits(!deepest.above(self.offset))
    }
}
