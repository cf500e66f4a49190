//! The broad phase: which colliders a shot may touch in this tick.

use std::ops::Range;

use super::moving::Moving;
use super::plane::Plane;
use super::still::Still;
use super::{Collider, Colliders, Hit, ShapeCast};
use crate::defs::{Role, ShotId};
use crate::geometry::{Aabb, RELATIVE_SLACK, Shape, Sweep, Touch};
use crate::math::{AHEAD, V3, Vector, greater, lesser};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Class {
    #[default]
    Absent,
    Plane,
    Still,
    Moving,
}

impl Class {
    fn of(collider: Option<&Collider>) -> Self {
        match collider {
            None => Self::Absent,
            Some(Collider { shape: Shape::Plane { .. }, .. }) => Self::Plane,
            Some(it) if it.is_still() => Self::Still,
            Some(_) => Self::Moving,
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
    pub(super) still: Still,
    pub(super) moving: Moving,
    /// The goals of shots that steer, if the world has filled this in for the tick.
    pub target_samples: super::TargetSamples,
    /// The shots that others shoot down in this tick, by slot, if the world has filled this in.
    pub downings: Vec<Downing>,
    pub(super) is_flat: bool,
}

/// When a shot meets one that it intercepts, or that intercepts it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Downing {
    pub slot: u32,
    pub fraction: f64,
    pub other: ShotId,
    /// The other's.
    pub tag: u64,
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

    /// The same, and quicker, for a change to nothing but a collider's motion.
    #[inline(always)]
    pub(crate) fn note_move(&mut self, slot: u32) {
        if self.classes.get(slot as usize) == Some(&Class::Moving) {
            self.moving.note_changes(1, std::iter::once(slot));
        } else {
            self.note_change(slot);
        }
    }

    /// The same for so many that have moved before.
    #[inline(always)]
    pub(crate) fn note_leads(&mut self, count: usize, slots: impl Iterator<Item = u32>) {
        self.moving.note_changes(count, slots);
    }

    /// Says whether [`Broad::prepare`] may take a second thread.
    #[inline]
    pub(crate) fn allow_sharing(&mut self, may_share: bool) {
        self.moving.allow_sharing(may_share);
    }

    /// Makes the broad phase true for `ticks`, tuned for about so many shots.
    pub(crate) fn prepare(&mut self, colliders: &Colliders, ticks: &Range<u64>, shots: usize) {
        if self.is_flat != colliders.is_flat {
            self.is_flat = colliders.is_flat;
            self.moving.invalidate();
        }
        while let Some(slot) = self.changed.pop() {
            self.changed.iter().nth_back(AHEAD).inspect(|&&later| colliders.prefetch(later));
            self.reclassify(slot, colliders, ticks);
        }
        for plane in &mut self.planes {
            if plane.moves {
                *plane = Plane::new(plane.slot, colliders, ticks).unwrap_or(plane.clone());
            }
        }
        self.still.refresh(colliders);
        self.moving.prepare(colliders, ticks, shots);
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
        if was == Class::Still || now == Class::Still {
            self.still.update(slot, collider.filter(|_| now == Class::Still), colliders);
        }
        if was == Class::Moving || now == Class::Moving {
            self.moving.set(slot, now == Class::Moving);
        }
    }

    #[inline]
    pub(crate) fn downing(&self, shot: ShotId) -> Option<&Downing> {
        self.downings.get(self.downings.binary_search_by_key(&shot.0.slot(), |it| it.slot).ok()?)
    }

    /// The first hit of a cast on a target.
    pub(crate) fn first_target(&self, colliders: &Colliders, cast: &ShapeCast) -> Option<Hit> {
        let mut best = None;
        if self.moving.has(cast.layers) {
            let aabb = self.aabb_of([cast.start.narrow(), cast.end.narrow()], cast.radius as f32);
            let path = self.path(cast.start, cast.end, cast.radius);
            self.moving.search((&path, &aabb), cast.layers, &mut best, |slot, best| {
                if colliders.at(slot).is_some_and(|it| it.role == Role::Target) {
                    colliders.try_slot(slot, cast, best);
                }
            });
        }
        colliders.hit(best, cast.tick)
    }

    /// Whether anything could come to a resting shot without the game changing an obstacle.
    pub(crate) fn has_movers(&self) -> bool {
        self.planes.iter().any(|plane| plane.moves) || !self.moving.is_empty()
    }

    /// How many colliders move, and a box round each in a tick. `None` if a plane does.
    pub(crate) fn movers(
        &self,
        colliders: &Colliders,
        tick: u64,
    ) -> Option<(usize, impl Iterator<Item = Aabb>)> {
        let (members, count) = self.moving.members();
        let movers = members.iter().filter_map(|slot| colliders.at(slot));
        let boxes = movers.map(move |it| colliders.moving_aabb(it, tick, tick + 1));
        (!self.planes.iter().any(|plane| plane.moves)).then_some((count, boxes))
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
        !self.has_still(layers) && !self.has_others(layers)
    }

    /// Whether there may be still geometry on these layers.
    #[inline]
    pub(crate) fn has_still(&self, layers: u32) -> bool {
        self.still.layers & layers != 0
    }

    /// Whether something on these layers moves, or is a plane that lies along no axis.
    #[inline]
    pub(super) fn has_others(&self, layers: u32) -> bool {
        self.moving.has(layers)
            || self.planes.iter().any(|plane| plane.axis.is_none() && plane.layers & layers != 0)
    }

    /// Whether a move between two coarse positions may touch one of [those](Self::has_others).
    #[inline(always)]
    pub(crate) fn may_touch_others(&self, ends: [V3<f32>; 2], radius: f32, layers: u32) -> bool {
        self.has_others(layers) && {
            let aabb = self.aabb_of(ends, radius);
            let is_near = |plane: &Plane| {
                plane.layers & layers != 0 && plane.axis.is_none() && plane.test(&aabb) != 0
            };
            self.planes.iter().any(is_near) || self.moving.may_overlap(&aabb, layers)
        }
    }

    /// Whether such a move comes into the box round all still geometry.
    #[inline]
    pub(crate) fn may_touch_still(&self, ends: [V3<f32>; 2], radius: f32) -> bool {
        let aabb = self.aabb_of(ends, radius);
        self.still.trees().any(|it| it.may_overlap(&aabb))
    }

    /// The first hit of a cast.
    pub(crate) fn cast(&self, colliders: &Colliders, cast: &ShapeCast) -> Option<Hit> {
        let mut best = None;
        self.sweep(colliders, cast, &mut best);
        colliders.hit(best, cast.tick)
    }

    /// Keeps the first touch of a cast, and the slot of what that is of.
    pub(crate) fn sweep(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        self.sweep_others(colliders, cast, best);
        if !cast.is_resting || colliders.obstacles_changed_in(cast.tick) {
            self.sweep_still(colliders, cast, best);
        }
    }

    pub(super) fn sweep_still(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        if self.has_still(cast.layers) {
            let path = self.path(cast.start, cast.end, greater(cast.radius, cast.solid_radius));
            self.still.search(&path, Touch::limit(best), |slot| {
                colliders.try_slot(slot, cast, best);
                Touch::limit(best)
            });
        }
    }

    /// Visits the slot and the part of all still geometry on `layers` that a sweep may touch, with a
    /// fraction before which it does not. `visit` returns the fraction up to which more are wanted.
    pub(crate) fn search_parts(
        &self,
        colliders: &Colliders,
        way: &Sweep,
        layers: u32,
        visit: &mut dyn FnMut(u32, u32, f64) -> f64,
    ) {
        let mut limit = 1.0;
        self.still.search(&self.path(way.start, way.at(1.0), way.radius), limit, |slot| {
            if let Some(collider) = colliders.at(slot).filter(|it| it.layers & layers != 0) {
                let sweep = collider.localize_still(*way, colliders.is_flat);
                collider.shape.search(&sweep, limit, &mut |part, entry| {
                    limit = visit(slot, part, entry);
                    limit
                });
            }
            limit
        });
    }

    /// Sweeps all but the still geometry.
    #[inline]
    pub(super) fn sweep_others(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        self.sweep_planes(colliders, cast, best);
        self.sweep_moving(colliders, cast, best);
    }

    #[inline]
    pub(super) fn sweep_planes(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        for plane in &self.planes {
            let radius = greater(cast.radius, cast.solid_radius) as f32;
            if plane.test(&self.aabb_of([cast.start.narrow(), cast.end.narrow()], radius)) != 0 {
                colliders.try_slot(plane.slot, cast, best);
            }
        }
    }

    #[inline]
    pub(super) fn sweep_moving(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        if self.moving.has(cast.layers) {
            let radius = greater(cast.radius, cast.solid_radius);
            let aabb = self.aabb_of([cast.start.narrow(), cast.end.narrow()], radius as f32);
            let path = self.path(cast.start, cast.end, radius);
            self.moving.search((&path, &aabb), cast.layers, best, |slot, best| {
                colliders.try_slot(slot, cast, best)
            });
        }
    }

    /// Visits the slot of every collider that a cast may touch.
    pub(crate) fn for_each_near(&self, cast: &ShapeCast, visit: &mut dyn FnMut(u32)) {
        if self.has_still(cast.layers) {
            let path = self.path(cast.start, cast.end, greater(cast.radius, cast.solid_radius));
            self.still.search(&path, 1.0, |slot| {
                visit(slot);
                1.0
            });
        }
        self.for_each_other(cast, visit);
    }

    /// The same for all but the still geometry.
    #[inline]
    pub(super) fn for_each_other(&self, cast: &ShapeCast, visit: &mut dyn FnMut(u32)) {
        let radius = greater(cast.radius, cast.solid_radius);
        for plane in &self.planes {
            if plane.test(&self.aabb_of([cast.start.narrow(), cast.end.narrow()], radius as f32))
                != 0
            {
                visit(plane.slot);
            }
        }
        self.for_each_moving([cast.start, cast.end], radius, cast.layers, visit);
    }

    /// The same for those that move, and a sphere that goes between two points.
    pub(super) fn for_each_moving(
        &self,
        [start, end]: [Vector; 2],
        radius: f64,
        layers: u32,
        visit: &mut dyn FnMut(u32),
    ) {
        if self.moving.has(layers) {
            let aabb = self.aabb_of([start.narrow(), end.narrow()], radius as f32);
            let path = self.path(start, end, radius);
            self.moving.search((&path, &aabb), layers, &mut None, |slot, _| visit(slot));
        }
    }

    /// The first hit of a cast, given its `best` touch of the still geometry, with all else where the
    /// game last put it.
    #[inline]
    pub(crate) fn latest_hit(
        &self,
        colliders: &Colliders,
        cast: &ShapeCast,
        mut best: Option<(Touch, u32)>,
    ) -> Option<Hit> {
        self.planes.iter().for_each(|plane| colliders.try_latest(plane.slot, cast, &mut best));
        if self.moving.has(cast.layers) {
            let aabb =
                self.aabb_of([cast.start.narrow(), cast.end.narrow()], cast.solid_radius as f32);
            let path = self.path(cast.start, cast.end, cast.solid_radius);
            let try_slot = |slot, best: &mut _| colliders.try_latest(slot, cast, best);
            self.moving.search((&path, &aabb), cast.layers, &mut best, try_slot);
        }
        colliders.hit(best, cast.tick)
    }

    /// As [`Broad::cast`], with each collider where the game last put it.
    #[inline]
    pub(crate) fn cast_latest(&self, colliders: &Colliders, cast: &ShapeCast) -> Option<Hit> {
        let mut best = None;
        self.sweep_still(colliders, cast, &mut best);
        self.latest_hit(colliders, cast, best)
    }

    #[inline]
    pub(super) fn path(&self, start: Vector, end: Vector, radius: f64) -> Sweep {
        let (start, end) = if self.is_flat { (start.flat(), end.flat()) } else { (start, end) };
        Sweep { start, step: end - start, radius, any_overlap: false }
    }

    #[inline(always)]
    fn aabb_of(&self, [mut from, mut to]: [V3<f32>; 2], radius: f32) -> Aabb {
        if self.is_flat {
            (from.z, to.z) = (0.0, 0.0);
        }
        Aabb::of_path(from, to, radius)
    }
}
