//! Many rays' way through trees, with no branch that depends on a ray.
//!
//! A single ray loses most of its time to branches that the CPU guesses wrongly. Here each pair of
//! a ray and a node waits in a queue. It takes one test, and the children that pass are packed onto
//! that queue, or onto one of leaves.

use super::{Child, FAN, Parts, registers};
use crate::geometry::ray::{Ray, Slopes};
use crate::math::{Lanes, V3};

/// Rays in a batch.
pub(crate) const BATCH: usize = 1 << Child::RAY_BITS;
/// Pairs that a queue takes. Rays that need more are better off alone, where they stop at a hit.
const ROOM: usize = 48 * BATCH;

/// A batch of rays, as columns.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Rays {
    origin: [[f32; BATCH]; 3],
    step: [[f32; BATCH]; 3],
    radius: [f32; BATCH],
    per_metre: [f32; BATCH],
    /// As [`Slopes`] has them.
    slopes: [[[f32; BATCH]; 3]; 3],
}

impl Default for Rays {
    fn default() -> Self {
        let (one, three) = ([0.0; BATCH], [[0.0; BATCH]; 3]);
        Self { origin: three, step: three, radius: one, per_metre: one, slopes: [three; 3] }
    }
}

impl Rays {
    /// Sets the rays from `first` on.
    #[inline(always)]
    pub(crate) fn set<L: Lanes>(&mut self, first: usize, ray: &Ray<L>) {
        ray.origin.store(&mut self.origin, first);
        ray.step.store(&mut self.step, first);
        ray.radius.store(&mut self.radius[first..]);
    }

    #[inline(always)]
    pub(crate) fn get<L: Lanes>(&self, lanes: L, first: usize) -> Ray<L> {
        let (origin, step) =
            (V3::load(lanes, &self.origin, first), V3::load(lanes, &self.step, first));
        Ray { origin, step, radius: lanes.load(&self.radius[first..]) }
    }

    /// Makes the first `count` ready for tests.
    #[inline(always)]
    pub(crate) fn prepare<L: Lanes>(&mut self, lanes: L, count: usize) {
        for first in (0..count.min(BATCH).div_ceil(L::WIDTH)).map(|register| register * L::WIDTH) {
            let ray = self.get(lanes, first).padded();
            self.set(first, &ray);
            ray.per_metre().store(&mut self.per_metre[first..]);
            let Slopes { inverse, to_low, to_high } = ray.slopes();
            for (columns, part) in self.slopes.iter_mut().zip([inverse, to_low, to_high]) {
                part.store(columns, first);
            }
        }
    }

    #[inline(always)]
    fn slopes(&self, ray: usize) -> Slopes {
        let [inverse, to_low, to_high] = &self.slopes;
        let (to_low, to_high) = (V3::load(0.0, to_low, ray), V3::load(0.0, to_high, ray));
        Slopes { inverse: V3::load(0.0, inverse, ray), to_low, to_high }
    }
}

/// Pairs that are tested before any is packed. Short loops let a CPU work on more of them at once.
const RUN: usize = 64;

/// Words in the order of their coming. It is on the heap, where only what is used takes memory.
#[derive(Clone, Debug)]
struct Queue {
    words: Box<[u32; ROOM + (RUN + 1) * FAN]>,
    done: usize,
    len: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { words: bytemuck::zeroed_box(), done: 0, len: 0 }
    }
}

impl Queue {
    #[inline(always)]
    fn next_run(&mut self) -> &[u32] {
        let first = self.done;
        self.done = self.len.min(first + RUN);
        &self.words[first..self.done]
    }
}

/// The queues of one search.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Batch {
    /// For each pair of a run, the words of the lanes that passed, and 0 for the rest.
    passed: [[u32; FAN]; RUN],
    passed_entries: [[u32; FAN]; RUN],
    packed: Packed,
    /// Each word is a child and a ray.
    nodes: Queue,
    leaves: Queue,
    /// What has been found: parts, and for each its entry, with the ray in its lowest bits and the
    /// highest set.
    parts: Queue,
    entries: Queue,
}

impl Default for Batch {
    fn default() -> Self {
        let ([nodes, leaves, parts, entries], words) = (Default::default(), [[0; FAN]; RUN]);
        Self { nodes, leaves, parts, entries, passed: words, passed_entries: words, packed: [0; _] }
    }
}

impl Batch {
    /// Finds the leaves of one tree that each of `count` [prepared](Rays::prepare) rays enters.
    /// Returns false if they are too many.
    #[inline(always)]
    pub(crate) fn find_leaves<L: Lanes>(
        &mut self,
        lanes: L,
        rays: &Rays,
        count: usize,
        of: Parts,
    ) -> bool {
        self.start((0..count).map(|_| of.tree.root));
        self.descend(
            lanes,
            rays,
            #[inline(always)]
            |_| of,
        );
        self.has_room()
    }

    /// Finds the parts that each of `count` [prepared](Rays::prepare) rays may touch, of what `of`
    /// gives for it. Returns false if they are too many.
    #[inline(always)]
    pub(crate) fn find_parts<'a, L: Lanes>(
        &mut self,
        lanes: L,
        rays: &Rays,
        count: usize,
        of: impl Fn(usize) -> Parts<'a> + Copy,
    ) -> bool {
        self.start((0..count).map(|ray| of(ray).tree.root));
        loop {
            self.descend(lanes, rays, of);
            if self.leaves.done == self.leaves.len || !self.has_room() {
                return self.has_room();
            }
            self.test_leaves(lanes, rays, of);
        }
    }

    /// Each ray and leaf that the latest search paired.
    #[inline(always)]
    pub(crate) fn leaves(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        let pairs = self.leaves.words[..self.leaves.len].iter();
        pairs.map(|&word| (word as usize % BATCH, Child(word).index::<{ Child::LEAF }>()))
    }

    /// Each ray and part that [`Batch::find_parts`] paired, with a fraction of the ray before which
    /// it does not touch the part.
    #[inline(always)]
    pub(crate) fn parts(&self) -> impl ExactSizeIterator<Item = (usize, u32, f32)> {
        let found = self.parts.words[..self.parts.len].iter().zip(&self.entries.words[..]);
        // Clearing the lowest bits can only make an entry earlier.
        let entry = |word: u32| f32::from_bits(word & (u32::MAX >> 1) & !(BATCH as u32 - 1));
        found.map(move |(&part, &word)| (word as usize % BATCH, part, entry(word)))
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.nodes.len <= ROOM && self.leaves.len <= ROOM && self.parts.len <= ROOM
    }

    #[inline(always)]
    fn start(&mut self, roots: impl Iterator<Item = Child>) {
        let (mut nodes, mut leaves) = (0, 0);
        for (root, ray) in roots.zip(0..BATCH as u32) {
            (self.nodes.words[nodes], self.leaves.words[leaves]) = (root.0 | ray, root.0 | ray);
            nodes += usize::from(!root.is_leaf());
            leaves += usize::from(root.is_leaf());
        }
        (self.nodes.len, self.leaves.len, self.parts.len) = (nodes, leaves, 0);
        (self.nodes.done, self.leaves.done) = (0, 0);
    }

    /// Works off the queue of nodes.
    #[inline(always)]
    fn descend<'a, L: Lanes>(&mut self, lanes: L, rays: &Rays, of: impl Fn(usize) -> Parts<'a>) {
        while self.nodes.done < self.nodes.len && self.has_room() {
            let pairs = self.nodes.next_run();
            for (&pair, passed) in pairs.iter().zip(&mut self.passed) {
                let ray = pair % BATCH as u32;
                let node = &of(ray as usize).tree.nodes[Child(pair).index::<{ Child::NODE }>()];
                let slopes = rays.slopes(ray as usize);
                for at in registers::<L>() {
                    let is_near = node.clip(lanes, at, &slopes).is_some();
                    lanes.store_words_in(is_near, &node.children[at..], ray, &mut passed[at..]);
                }
            }
            let count = pairs.len();
            enqueue(
                lanes,
                &self.passed[..count],
                &mut self.packed,
                [&mut self.nodes, &mut self.leaves],
            );
        }
    }

    /// Tests a run of the queue of leaves.
    #[inline(always)]
    fn test_leaves<'a, L: Lanes>(
        &mut self,
        lanes: L,
        rays: &Rays,
        of: impl Fn(usize) -> Parts<'a>,
    ) {
        // Parts fill the run's words from the start, and children from the end.
        let (mut with_parts, mut with_children) = (0, RUN);
        for &pair in self.leaves.next_run() {
            let (leaf, ray) = (Child(pair).index::<{ Child::LEAF }>(), pair % BATCH as u32);
            let mut are_children = false;
            for at in registers::<L>() {
                let tested = of(ray as usize).leaves.test(
                    lanes,
                    leaf,
                    at,
                    &rays.get(0.0, ray as usize),
                    rays.per_metre[ray as usize],
                );
                let (is_near, words) = (tested.is_near, &tested.words[at..]);
                are_children = tested.are_children;
                if are_children {
                    lanes.store_words_in(
                        is_near,
                        words,
                        ray,
                        &mut self.passed[(with_children - 1) % RUN][at..],
                    );
                    continue;
                }
                let mut entries = [0; FAN];
                tested.entry.store(bytemuck::cast_slice_mut(&mut entries));
                for entry in &mut entries {
                    *entry &= !(BATCH as u32 - 1);
                }
                lanes.store_words_in(
                    is_near,
                    &entries,
                    ray | 1 << 31,
                    &mut self.passed_entries[with_parts % RUN][at..],
                );
                self.passed[with_parts % RUN][at..][..L::WIDTH].copy_from_slice(&words[..L::WIDTH]);
            }
            if are_children { with_children -= 1 } else { with_parts += 1 }
        }
        let mut len = self.parts.len;
        for (parts, entries) in self.passed[..with_parts].iter().zip(&self.passed_entries) {
            for at in registers::<L>() {
                let is_near = lanes.with_bit::<31>(&entries[at..]);
                lanes.compress(is_near, &entries[at..], &mut self.entries.words[len..]);
                len += lanes.compress(is_near, &parts[at..], &mut self.parts.words[len..]);
            }
        }
        self.parts.len = len;
        enqueue(
            lanes,
            &self.passed[with_children..],
            &mut self.packed,
            [&mut self.nodes, &mut self.leaves],
        );
    }
}

/// Packs the children that passed onto their queues. Few have passed, so they are first packed
/// together, and only then sorted into nodes and leaves.
#[inline(always)]
fn enqueue<L: Lanes>(
    lanes: L,
    passed: &[[u32; FAN]],
    packed: &mut Packed,
    [nodes, leaves]: [&mut Queue; 2],
) {
    let mut count = 0;
    for words in passed.as_flattened().chunks_exact(L::WIDTH) {
        count += lanes.compress(lanes.nonzero(words), words, &mut packed[count % (RUN * FAN)..]);
    }
    packed[count..][..FAN].fill(0);
    let (mut node_count, mut leaf_count) = (nodes.len, leaves.len);
    let (node_words, leaf_words) = (&mut *nodes.words, &mut *leaves.words);
    for words in packed[..count.next_multiple_of(L::WIDTH)].chunks_exact(L::WIDTH) {
        let is_leaf = lanes.with_bit::<{ Child::LEAF }>(words);
        node_count +=
            lanes.compress(lanes.nonzero(words) & !is_leaf, words, &mut node_words[node_count..]);
        leaf_count += lanes.compress(is_leaf, words, &mut leaf_words[leaf_count..]);
    }
    (nodes.len, leaves.len) = (node_count, leaf_count);
}

type Packed = [u32; (RUN + 1) * FAN];
