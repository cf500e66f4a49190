//! The broad phase: which colliders a shot may touch in this tick.

use std::cell::LazyCell;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::index::{ANY_SLOT, Index, Path};
use super::patch::Patch;
use super::plane::Plane;
use super::terrain::Terrain;
use super::{Cast, Collider, Colliders, Hit, Role, Sphere, nearest_of_each_body};
use crate::geometry::Shape;
use crate::geometry::aabb::{Aabb, RELATIVE_SLACK};
use crate::geometry::sweep::{Sweep, Touch};
use crate::math::{V3, Vector, greater, lesser};

/// So many of the largest meshes and heightfields are tested in lanes, each by its own occupancy.
pub(super) const TERRAINS: usize = 3;
/// The parts of the broad phase are numbered: these three, then the terrains.
pub(super) const PLANES: usize = 0;
pub(super) const STILL: usize = 1;
pub(super) const MOVING: usize = 2;
pub(super) const PARTS: usize = 3 + TERRAINS;

/// Where in the broad phase one shot may touch something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nearby {
    /// A bit for each part.
    pub(super) parts: u8,
    /// The one candidate among the still colliders, and among the moving ones, or [`ANY_SLOT`].
    pub(super) slots: [u32; 2],
}

impl Nearby {
    #[inline]
    fn has(self, part: usize) -> bool {
        self.parts >> part & 1 != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Class {
    #[default]
    Absent,
    Plane,
    Still,
    Terrain,
    Moving,
}

impl Class {
    fn of(collider: Option<&Collider>) -> Self {
        match collider {
            None => Self::Absent,
            Some(Collider { shape: Shape::Plane { .. }, .. }) => Self::Plane,
            Some(it) if it.is_target() || it.was_moved || it.motion.ever_moves() => Self::Moving,
            Some(_) => Self::Still,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Broad {
    /// For each slot, as of the last [`Broad::prepare`].
    classes: Vec<Class>,
    is_changed: Vec<bool>,
    changed: Vec<u32>,
    pub(super) planes: Vec<Plane>,
    pub(super) terrains: ArrayVec<Terrain, TERRAINS>,
    pub(super) still: Index,
    pub(super) moving: Index,
    /// The goals of shots that steer, if the world has filled this in for the tick.
    pub sightings: super::Sightings,
    pub(super) is_flat: bool,
}

impl Broad {
    /// For colliders that it has not been told of one by one.
    pub(crate) fn of(colliders: &Colliders) -> Self {
        let mut broad = Self::default();
        colliders
            .iter()
            .filter_map(|it| it.id.handle())
            .for_each(|handle| broad.note_change(handle.slot()));
        broad
    }

    /// Must be told of every slot whose collider is added, changed or removed.
    pub(crate) fn note_change(&mut self, slot: u32) {
        let index = slot as usize;
        if index >= self.classes.len() {
            self.classes.resize(index + 1, Class::Absent);
            self.is_changed.resize(index + 1, false);
        }
        if !std::mem::replace(&mut self.is_changed[index], true) {
            self.changed.push(slot);
        }
    }

    /// Makes the broad phase true for `ticks`, tuned for about so many shots.
    pub(crate) fn prepare(&mut self, colliders: &Colliders, ticks: &Range<u64>, shots: usize) {
        if self.is_flat != colliders.is_flat {
            self.is_flat = colliders.is_flat;
            self.still.invalidate();
            self.moving.invalidate();
        }
        while let Some(slot) = self.changed.pop() {
            self.reclassify(slot, colliders, ticks);
        }
        for plane in &mut self.planes {
            if plane.moves {
                *plane = Plane::new(plane.slot, colliders, ticks).unwrap_or(plane.clone());
            }
        }
        if !self
            .still
            .patch(colliders, ticks, shots, |slot| self.classes[slot as usize] == Class::Still)
        {
            self.choose_terrains(colliders);
            self.still.rebuild(colliders, members(&self.classes, Class::Still), ticks, shots);
        }
        if !self
            .moving
            .patch(colliders, ticks, shots, |slot| self.classes[slot as usize] == Class::Moving)
        {
            self.moving.rebuild(colliders, members(&self.classes, Class::Moving), ticks, shots);
        }
    }

    fn reclassify(&mut self, slot: u32, colliders: &Colliders, ticks: &Range<u64>) {
        let collider = colliders.at(slot);
        let now = Class::of(collider);
        let was = std::mem::replace(&mut self.classes[slot as usize], now);
        self.is_changed[slot as usize] = false;
        if was == Class::Plane {
            self.planes.retain(|plane| plane.slot != slot);
        }
        self.planes.extend(Plane::new(slot, colliders, ticks));
        let terrain = collider.filter(|it| now == Class::Still && it.shape.is_terrain());
        if let Some((held, edited)) =
            self.terrains.iter_mut().find(|held| held.slot == slot).zip(terrain)
        {
            *held = Terrain::new(slot, edited, self.is_flat);
            self.classes[slot as usize] = Class::Terrain;
            return;
        }
        if was == Class::Terrain || (terrain.is_some() && !self.terrains.is_full()) {
            self.still.invalidate();
        }
        for (class, index) in [(Class::Still, &mut self.still), (Class::Moving, &mut self.moving)] {
            if was == class || now == class {
                index.watch(slot);
            }
        }
    }

    fn choose_terrains(&mut self, colliders: &Colliders) {
        self.terrains.clear();
        self.classes
            .iter_mut()
            .filter(|class| **class == Class::Terrain)
            .for_each(|class| *class = Class::Still);
        while !self.terrains.is_full() {
            let still = members(&self.classes, Class::Still)
                .filter_map(|slot| Some((slot, colliders.at(slot)?)));
            let size =
                |collider: &Collider| collider.shape.enclosure().unwrap_or_default().1.length();
            let surfaces = still.filter(|(_, collider)| collider.shape.is_terrain());
            let Some((slot, largest)) = surfaces.max_by(|a, b| size(a.1).total_cmp(&size(b.1)))
            else {
                break;
            };
            self.terrains.push(Terrain::new(slot, largest, self.is_flat));
            self.classes[slot as usize] = Class::Terrain;
        }
    }

    /// Whether anything could come to a resting shot without the game changing an obstacle.
    pub(crate) fn has_movers(&self) -> bool {
        self.planes.iter().any(|plane| plane.moves) || !self.moving.is_empty()
    }

    /// Shrinks a box so that a sphere whose centre stays in it touches no plane along an axis.
    #[inline]
    pub(crate) fn keep_off_planes(&self, clear: Aabb, radius: f32, layers: u32) -> Aabb {
        let (mut low, mut high) = (clear.low.to_array(), clear.high.to_array());
        for plane in self.planes.iter().filter(|plane| plane.layers & layers != 0) {
            let Some(axis) = plane.axis else { continue };
            let reach = Aabb::of_path(V3::splat(0.0), V3::splat(0.0), radius).high.x;
            let bound = plane.offset + reach + (plane.offset.abs() + reach) * RELATIVE_SLACK;
            if plane.normal.axis(axis) > 0.0 {
                low[axis] = greater(low[axis], bound);
            } else {
                high[axis] = lesser(high[axis], -bound);
            }
        }
        Aabb { low: V3::from_array(low), high: V3::from_array(high) }
    }

    /// Whether [`Broad::keep_off_planes`] is all the broad phase that these layers need.
    #[inline]
    pub(crate) fn is_only_a_box(&self, layers: u32) -> bool {
        [&self.still, &self.moving].iter().all(|index| index.occupancy_for(layers).is_none())
            && self.terrains.iter().all(|terrain| terrain.layers & layers == 0)
            && self.planes.iter().all(|plane| plane.axis.is_some() || plane.layers & layers == 0)
    }

    /// The first hit of a cast.
    pub(crate) fn cast(&self, colliders: &Colliders, cast: &Cast) -> Option<Hit> {
        self.cast_with(&mut [], colliders, cast)
    }

    /// The same, with a patch for each terrain, or none.
    pub(super) fn cast_with(
        &self,
        patches: &mut [Option<Patch>],
        colliders: &Colliders,
        cast: &Cast,
    ) -> Option<Hit> {
        let radius = greater(cast.radius, cast.solid_radius);
        let (path, mut best) = (LazyCell::new(|| self.path(cast.start, cast.end, radius)), None);
        for plane in self.planes.iter().filter(|plane| plane.test(&path.extent) != 0) {
            colliders.try_slot(plane.slot, cast, &mut best);
        }
        for (number, terrain) in self.terrains.iter().enumerate() {
            if let Some((mesh, patch)) = terrain.upright_mesh().zip(patches.get_mut(number)) {
                let Some(sweep) = colliders.sweep_for(terrain.slot, cast) else { continue };
                let ends =
                    [cast.start.narrow() - terrain.origin, cast.end.narrow() - terrain.origin];
                let around = (ends, radius as f32 + terrain.slack);
                let touch = patch.get_or_insert_default().sweep(mesh, around, &sweep);
                Touch::keep_first(&mut best, touch, terrain.slot);
            } else if terrain.may_overlap(&path.extent) {
                colliders.try_slot(terrain.slot, cast, &mut best);
            }
        }
        for index in [&self.still, &self.moving] {
            if index.occupancy_for(cast.layers).is_some() {
                index.search(&path, &mut best, |slot, best| colliders.try_slot(slot, cast, best));
            }
        }
        colliders.hit(best, cast.tick)
    }

    /// The first hit of a cast whose path has been through a [`Sieve`](super::Sieve).
    #[inline]
    pub(crate) fn cast_among(
        &self,
        nearby: Nearby,
        colliders: &Colliders,
        cast: &Cast,
    ) -> Option<Hit> {
        let mut best = None;
        if nearby.has(PLANES) {
            self.planes.iter().for_each(|plane| colliders.try_slot(plane.slot, cast, &mut best));
        }
        for (terrain, part) in self.terrains.iter().zip(PARTS - TERRAINS..) {
            if nearby.has(part) {
                colliders.try_slot(terrain.slot, cast, &mut best);
            }
        }
        for (part, index) in [(STILL, &self.still), (MOVING, &self.moving)] {
            if nearby.has(part) && nearby.slots[part - STILL] != ANY_SLOT {
                colliders.try_slot(nearby.slots[part - STILL], cast, &mut best);
            } else if nearby.has(part) && index.occupancy_for(cast.layers).is_some() {
                let path = self.path(cast.start, cast.end, greater(cast.radius, cast.solid_radius));
                index.search(&path, &mut best, |slot, best| colliders.try_slot(slot, cast, best));
            }
        }
        colliders.hit(best, cast.tick)
    }

    /// Finds the targets on `layers` that overlap the sphere, nearest first and each body once.
    pub(crate) fn targets_in(
        &self,
        colliders: &Colliders,
        sphere: &Sphere,
        layers: u32,
        found: &mut Vec<Hit>,
    ) {
        found.clear();
        self.moving.search(
            &self.path(sphere.center, sphere.center, sphere.radius),
            &mut None,
            |slot, _| {
                let target = colliders
                    .at(slot)
                    .filter(|it| it.role == Role::Target && it.layers & layers != 0);
                found.extend(target.and_then(|target| colliders.overlap(target, sphere)));
            },
        );
        nearest_of_each_body(found);
    }

    #[inline]
    fn path(&self, start: Vector, end: Vector, radius: f64) -> Path {
        let (start, end) = if self.is_flat { (start.flat(), end.flat()) } else { (start, end) };
        Path {
            sweep: Sweep { start, step: end - start, radius, any_overlap: false },
            extent: Aabb::of_path(start.narrow(), end.narrow(), radius as f32),
        }
    }
}

fn members(classes: &[Class], class: Class) -> impl Iterator<Item = u32> {
    classes.iter().zip(0..).filter(move |(held, _)| **held == class).map(|(_, slot)| slot)
}
