//! The upper level of the tree of still geometry: its leaves are colliders, and each mesh,
//! heightfield and tile grid has a tree of its own below, which all its instances share.

use super::instance::Instance;
use super::{Collider, Colliders};
use crate::geometry::{Aabb, Care, ItemTree, Sweep};

/// The place of a slot that is in neither tree, and of one that is among the recent.
const ABSENT: u32 = u32::MAX;
const RECENT: u32 = u32::MAX - 1;
/// So few are always kept in one tree.
const FEW: usize = 64;

/// Some colliders, and a tree of their boxes.
#[derive(Clone, Debug, Default)]
pub(super) struct Instances {
    pub tree: ItemTree,
    /// Those of the tree, and then the ground.
    pub items: Vec<Instance>,
    /// Round an item with parts that spans most of the whole, such as a level's terrain or its main
    /// mesh. Nearly every ray would enter that box, so the tree leaves it out.
    ground: Option<Aabb>,
}

impl Instances {
    fn rebuild(&mut self, colliders: &Colliders) {
        let aabb = |item: &Instance| {
            colliders.at(item.slot).map_or(Aabb::EMPTY, |it| aabb_of(it, colliders))
        };
        let (mut whole, mut widest) = (Aabb::EMPTY, (0.0, 0));
        for (index, item) in self.items.iter_mut().enumerate() {
            colliders.at(item.slot).inspect(|it| *item = Instance::new(item.slot, it));
            let aabb = aabb(item);
            whole = whole.joined(aabb);
            if !item.is_solid && aabb.half_area() > widest.0 {
                widest = (aabb.half_area(), index);
            }
        }
        let mut members = self.items.len();
        self.ground = (widest.0 > 0.5 * whole.half_area()).then(|| {
            members -= 1;
            self.items.swap(widest.1, members);
            aabb(&self.items[members])
        });
        self.tree.rebuild(self.items[..members].iter().map(aabb), Care::ByArea);
    }

    #[inline(always)]
    pub(super) fn ground(&self) -> Option<&Instance> {
        self.ground.and(self.items.last())
    }

    /// Whether a box overlaps that of the ground, or the one round the others.
    #[inline]
    pub(super) fn may_overlap(&self, aabb: &Aabb) -> bool {
        self.ground.iter().chain([self.tree.aabb()]).any(|it| aabb.overlaps(it))
    }

    fn aabb_of(&self, item: usize) -> Aabb {
        self.ground.filter(|_| item == self.tree.len()).unwrap_or_else(|| self.tree.aabb_of(item))
    }

    fn empty(&mut self, item: usize) {
        if item < self.tree.len() {
            self.tree.move_item(item, Aabb::EMPTY);
        } else {
            self.ground = None;
        }
    }
}

/// What the game has changed lately has a small tree of its own, so that an edit to a large level
/// does not build all of it again.
#[derive(Clone, Debug, Default)]
pub(super) struct Still {
    settled: Instances,
    recent: Instances,
    /// For each slot, its item among the settled, or else [`ABSENT`] or [`RECENT`].
    places: Vec<u32>,
    /// Items of the settled that have been emptied.
    holes: usize,
    is_stale: bool,
    /// All that its members are on, and perhaps more.
    pub layers: u32,
}

impl Still {
    /// Notes what a slot holds now, if that is a member. [`Still::refresh`] must follow.
    pub(super) fn update(&mut self, slot: u32, member: Option<&Collider>, colliders: &Colliders) {
        let index = slot as usize;
        if member.is_none() && self.places.get(index).is_none_or(|&place| place == ABSENT) {
            return;
        }
        self.places.resize(self.places.len().max(index + 1), ABSENT);
        self.layers |= member.map_or(0, |collider| collider.layers);
        let (place, settled) = (self.places[index], &mut self.settled);
        if place < RECENT {
            if let Some(same) =
                member.filter(|it| aabb_of(it, colliders) == settled.aabb_of(place as usize))
            {
                settled.items[place as usize] = Instance::new(slot, same);
                return;
            }
            settled.empty(place as usize);
            self.holes += 1;
        }
        self.recent
            .items
            .extend(member.filter(|_| place != RECENT).map(|it| Instance::new(slot, it)));
        (self.places[index], self.is_stale) =
            (if member.is_some() { RECENT } else { ABSENT }, true);
    }

    pub(super) fn refresh(&mut self, colliders: &Colliders) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.recent.items.retain(|item| self.places[item.slot as usize] == RECENT);
        let settled = self.settled.items.len();
        if settled <= FEW
            || self.recent.items.len() > 2 * settled.isqrt()
            || self.holes > settled / 2
        {
            self.settle(colliders);
        }
        self.recent.rebuild(colliders);
    }

    fn settle(&mut self, colliders: &Colliders) {
        let Self { settled, recent, places, .. } = self;
        settled.items.retain(|item| places[item.slot as usize] < RECENT);
        settled.items.append(&mut recent.items);
        settled.rebuild(colliders);
        settled.items.iter().zip(0..).for_each(|(item, place)| places[item.slot as usize] = place);
        (self.layers, self.holes) =
            (settled.items.iter().fold(0, |layers, it| layers | it.layers), 0);
    }

    #[inline(always)]
    pub(super) fn trees(&self) -> impl Iterator<Item = &Instances> {
        [&self.settled, &self.recent].into_iter().filter(|it| !it.items.is_empty())
    }

    /// Calls `visit` for each member whose box the sweep may touch by the fraction `limit`. It
    /// returns the new limit.
    #[inline]
    pub(super) fn search(&self, sweep: &Sweep, mut limit: f64, mut visit: impl FnMut(u32) -> f64) {
        for instances @ Instances { tree, items, .. } in self.trees() {
            if let Some(ground) = instances.ground() {
                limit = visit(ground.slot);
            }
            match &items[..tree.len()] {
                [] => {}
                [only] if items.len() == 1 => limit = visit(only.slot),
                _ => tree.parts().search(sweep, limit, &mut |item, _| {
                    limit = visit(items[item as usize].slot);
                    limit
                }),
            }
        }
    }
}

fn aabb_of(collider: &Collider, colliders: &Colliders) -> Aabb {
    collider.aabb(0, 0, colliders.dt, colliders.is_flat)
}
