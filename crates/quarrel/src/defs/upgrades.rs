//! What one shot may have in place of its kind's.

use super::pattern::Pattern;
use super::shot::{Shot, ShotChange};
use crate::limits;
use crate::options::Layers;

options! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Upgrades: Record {
        /// A shot's own radius, for what it touches. The air still acts on its kind's.
        radius: Option<f64>, or "unchanged", in "m" => within(0.0, limits::SHOT_SIZE);
        /// How many targets it passes through in all, in place of its kind's number.
        pierce: Option<u32>, or "unchanged";
        /// How often it bounces in all, in place of its kind's limit. The kind must bounce.
        bounce_limit: Option<u32>, or "unchanged";
        /// The collision layers that it touches, in place of its kind's.
        hits: Option<Layers>, or "unchanged" => layers();
    }
    set on Shot[upgrades], ShotChange[upgrades], Pattern[upgrades];
}

impl Upgrades {
    /// With what these leave unset taken from `earlier`.
    pub(crate) fn over(self, earlier: Self) -> Self {
        Self {
            radius: self.radius.or(earlier.radius),
            pierce: self.pierce.or(earlier.pierce),
            bounce_limit: self.bounce_limit.or(earlier.bounce_limit),
            hits: self.hits.or(earlier.hits),
        }
    }
}
