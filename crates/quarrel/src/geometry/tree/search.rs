//! One sweep's way through a tree: nearest first, and no farther than its first hit.

use arrayvec::ArrayVec;

use super::{Child, FAN, Leaves, MOST_DEPTH, Parts, registers};
use crate::geometry::ray::Ray;
use crate::geometry::sweep::Sweep;
use crate::math::{Kernel, Lanes, run_up_to_eight};

/// A sweep that reaches this many times as far from the origin as the tree does is first cut to the
/// tree's box. Otherwise the margin for its rounding would take in too much.
const FAR: f64 = 8.0;

impl Parts<'_> {
    /// Calls `visit` for each part that the sweep may touch by the fraction `limit`, with a fraction
    /// before which it does not. `visit` returns the new limit.
    pub(crate) fn search(self, sweep: &Sweep, limit: f64, visit: &mut dyn FnMut(u32, f64) -> f64) {
        let sweep = &Sweep { start: sweep.start - self.origin(), ..*sweep };
        let (low, high) = (self.tree.aabb.low.widen(), self.tree.aabb.high.widen());
        let size = sweep.start.largest() + sweep.step.largest();
        let (mut from, mut length, mut radius) = (0.0, 1.0, sweep.radius);
        if size > FAR * (low.largest() + high.largest()) {
            radius += 1e-14 * size;
            let Some(inside) = Sweep { radius, ..*sweep }.in_box(low, high) else { return };
            (from, length) = (inside.entry, (inside.exit - inside.entry).max(1e-30));
        }
        let (origin, step) = (sweep.at(from).narrow(), (sweep.step * length).narrow());
        let ray = Ray { origin, step, radius: radius as f32 }.padded();
        run_up_to_eight(Search { parts: self, ray, from, length, limit, visit });
    }
}

struct Search<'a, 'v> {
    parts: Parts<'a>,
    ray: Ray,
    /// The part of the sweep that the ray is.
    from: f64,
    length: f64,
    limit: f64,
    visit: &'v mut dyn FnMut(u32, f64) -> f64,
}

impl Kernel for Search<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self {
            parts: Parts { tree, nodes, faces, others },
            ray,
            from,
            length,
            mut limit,
            visit,
        } = self;
        let (slopes, per_metre) = (ray.slopes(), ray.per_metre());
        let mut pending = ArrayVec::<(f32, Child), { MOST_DEPTH * FAN }>::new();
        let mut next = Some((0.0, tree.root));
        while let Some((entry, child)) = next.take().or_else(|| pending.pop()) {
            let entry = from + length * f64::from(entry);
            if entry > limit {
                continue;
            }
            let (mut entries, mut near) = ([0.0; FAN], 0);
            let (mut words, mut are_children) = ([0; FAN], true);
            if !child.is_leaf() {
                let node = &nodes[child.node_index()];
                for at in registers::<L>() {
                    let inside = node.clip(lanes, at, &slopes);
                    inside.entry.store(&mut entries[at..]);
                    near |= L::bits(inside.is_some()) << at;
                }
                words = node.children;
            } else if matches!(others, Leaves::Items) {
                limit = visit(child.leaf_index() as u32, entry);
            } else {
                for at in registers::<L>() {
                    let leaf = child.leaf_index();
                    let tested = match faces.get(leaf) {
                        Some(faces) => {
                            let passage = faces.near_planes(lanes, at, &ray);
                            faces.tested(if ray.is_wide() {
                                faces.near_wide(passage, at, &ray)
                            } else {
                                faces.near_thin(passage.near, at, &ray, per_metre)
                            })
                        }
                        None => others.test(lanes, leaf, at, &ray),
                    };
                    tested.entry.store(&mut entries[at..]);
                    near |= L::bits(tested.is_near) << at;
                    (words, are_children) = (tested.words, tested.are_children);
                }
            }
            while near != 0 {
                let lane = near.trailing_zeros() as usize % FAN;
                near &= near - 1;
                let found = (entries[lane], Child(words[lane]));
                if !are_children {
                    let entry = from + length * f64::from(found.0);
                    if entry <= limit {
                        limit = visit(words[lane], entry);
                    }
                } else if let Some(nearest) = &mut next {
                    let is_nearer = found.0 < nearest.0;
                    pending.push(std::hint::select_unpredictable(is_nearer, *nearest, found));
                    *nearest = std::hint::select_unpredictable(is_nearer, found, *nearest);
                } else {
                    next = Some(found);
                }
            }
        }
    }
}
