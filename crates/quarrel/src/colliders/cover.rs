//! How much of a body is in sight of a point.

use super::{Collider, LevelView, When};
use crate::math::Vector;

/// The points are this fraction of the way in from the surface, so that a floor does not hide feet.
const INSET: f64 = 0.05;

impl LevelView<'_> {
    /// The share of some points over the hitboxes of a target's body that no obstacle on `layers` hides.
    /// Each hitbox has its middle, and its surface at both ends of each of its axes.
    pub(crate) fn share_in_sight(
        &self,
        from: Vector,
        target: &Collider,
        layers: u32,
        when: When,
    ) -> f64 {
        let (mut seen, mut all) = (0_u32, 0_u32);
        for hitbox in self.colliders.body_of(target) {
            let (placed, shape) = (self.colliders.placed(hitbox, when), &hitbox.shape);
            let (middle, half) = shape.enclosure().unwrap_or_default();
            let along = shape.core().and_then(|(half_axis, _)| half_axis.unit());
            let axes = along
                .map_or(Vector::AXES, |it| [it, it.perpendicular(), it.cross(it.perpendicular())]);
            let axes = &axes[..if self.colliders.is_flat { 2 } else { 3 }];
            let ends = axes.iter().flat_map(|&axis| [axis, -axis]).filter_map(|axis| {
                let outside = middle + axis * (half.length() + 1e-9);
                let gap = shape.gap(outside)?;
                Some((outside - gap.normal * gap.distance).lerp(middle, INSET))
            });
            for point in ends.chain([middle]) {
                let way = [from, placed.position + placed.turn_out(point)];
                (seen, all) = (seen + u32::from(!self.is_blocked(way, layers, when)), all + 1);
            }
        }
        f64::from(seen) / f64::from(all)
    }
}
