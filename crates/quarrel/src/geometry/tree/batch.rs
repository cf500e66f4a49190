//! Many rays' way through trees, with no branch that depends on a ray.
//!
//! A single ray loses most of its time to branches that the CPU guesses wrongly. Here each pair of
//! a ray and a node waits in a queue. It takes one test, and the children that pass are packed onto
//! that queue, or onto one of leaves.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::faces::{Faces, Passage};
use super::leaves::Tested;
use super::{Child, FAN, Parts, registers};
use crate::geometry::ray::{Interval, Ray, RayColumns, Slopes};
use crate::math::{Lanes, V3, filled};

/// Rays in a batch.
pub(crate) const BATCH: usize = 1 << Child::RAY_BITS;
/// Pairs that a queue takes. Rays that need more are better off alone, where they stop at a hit.
const ROOM: usize = WORDS - (RUN + 1) * FAN;
/// A power of two, so that taking an index by it is the cheapest check of bounds.
const WORDS: usize = 64 * BATCH;

/// A batch of rays, as columns.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Rays {
    columns: RayColumns<BATCH>,
    per_metre: [f32; BATCH],
    /// As [`Slopes`] has them.
    slopes: [[[f32; BATCH]; 3]; 3],
    /// Whether one is [wide](Ray::is_wide).
    are_wide: bool,
}

impl Default for Rays {
    fn default() -> Self {
        Self {
            columns: RayColumns::default(),
            per_metre: [0.0; _],
            slopes: [[[0.0; _]; _]; _],
            are_wide: false,
        }
    }
}

impl Rays {
    /// Sets the rays from `first` on.
    #[inline(always)]
    pub(crate) fn set<L: Lanes>(&mut self, first: usize, ray: &Ray<L>) {
        self.columns.set(first, ray);
    }

    #[inline(always)]
    pub(crate) fn get<L: Lanes>(&self, lanes: L, first: usize) -> Ray<L> {
        self.columns.get(lanes, first)
    }

    /// Makes the first `count` ready for tests.
    #[inline(always)]
    pub(crate) fn prepare<L: Lanes>(&mut self, lanes: L, count: usize) {
        let mut wide = 0;
        for (first, live) in filled::<L>(count.min(BATCH)) {
            let ray = self.get(lanes, first).padded();
            self.set(first, &ray);
            wide |= L::bits(ray.is_wide()) & live;
            ray.per_metre().store(&mut self.per_metre[first..]);
            let Slopes { inverse, to_low, to_high } = ray.slopes();
            for (columns, part) in self.slopes.iter_mut().zip([inverse, to_low, to_high]) {
                part.store(columns, first);
            }
        }
        self.are_wide = wide != 0;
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
    words: Box<[u32; WORDS + FAN]>,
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

/// What the pairs of a run have come to, before it is packed.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Tests {
    /// For each lane a child with its ray, or else a part.
    words: [[u32; FAN]; RUN],
    /// For each lane of parts, its entry with the ray in its lowest bits.
    entries: [[u32; FAN]; RUN],
    /// A bit for each lane that has passed.
    passed: [u8; RUN],
}

impl Tests {
    /// Sets the lanes of a test from `at` on, after those before them.
    #[inline(always)]
    fn set<L: Lanes>(
        &mut self,
        lanes: L,
        (test, at): (usize, usize),
        is_near: L::Mask,
        words: &[u32; FAN],
        tag: u32,
    ) {
        let before = if at == 0 { 0 } else { self.passed[test % RUN] };
        self.passed[test % RUN] = before | (L::bits(is_near) << at) as u8;
        lanes.store_tagged(&words[at..], u32::MAX, tag, &mut self.words[test % RUN][at..]);
    }

    #[inline(always)]
    fn set_parts<L: Lanes>(&mut self, (test, at): (usize, usize), tested: &Tested<L>, ray: usize) {
        self.set(tested.entry, (test, at), tested.is_near, &tested.words, 0);
        let mut entries = [0; FAN];
        tested.entry.store(bytemuck::cast_slice_mut(&mut entries));
        // Clearing the lowest bits can only make an entry earlier.
        tested.entry.store_tagged(
            &entries,
            !(BATCH as u32 - 1),
            ray as u32,
            &mut self.entries[test % RUN][at..],
        );
    }

    /// Packs the children that have passed some tests onto their queues. Few have, so they are first
    /// packed together, and only then sorted into nodes and leaves.
    #[inline(always)]
    fn enqueue<L: Lanes>(
        &self,
        lanes: L,
        tests: Range<usize>,
        packed: &mut Packed,
        [nodes, leaves]: [&mut Queue; 2],
    ) {
        let mut count = 0;
        for (words, &passed) in self.words[tests.clone()].iter().zip(&self.passed[tests]) {
            for at in registers::<L>() {
                count += lanes.compress(
                    u32::from(passed) >> at,
                    &words[at..],
                    &mut packed[count % (RUN * FAN)..],
                );
            }
        }
        let (mut node_count, mut leaf_count) = (nodes.len, leaves.len);
        let (node_words, leaf_words) = (&mut *nodes.words, &mut *leaves.words);
        for (first, live) in filled::<L>(count) {
            let words = &packed[first % (RUN * FAN)..];
            let is_leaf = L::bits(lanes.top_bits(words));
            node_count +=
                lanes.compress(live & !is_leaf, words, &mut node_words[node_count % WORDS..]);
            leaf_count +=
                lanes.compress(live & is_leaf, words, &mut leaf_words[leaf_count % WORDS..]);
        }
        (nodes.len, leaves.len) = (node_count, leaf_count);
    }
}

type Packed = [u32; (RUN + 1) * FAN];

/// The queues of one search.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Batch {
    tests: Tests,
    /// For each leaf of triangles, the parts of a [`Passage`].
    passages: [[[f32; FAN]; 4]; RUN],
    packed: Packed,
    /// Each word is a child and a ray.
    nodes: Queue,
    leaves: Queue,
    /// What has been found: parts, and for each its entry as [`Tests`] has it.
    parts: Queue,
    entries: Queue,
}

impl Default for Batch {
    fn default() -> Self {
        let ([nodes, leaves, parts, entries], words) = (Default::default(), [[0; FAN]; RUN]);
        Self {
            tests: Tests { words, entries: words, passed: [0; _] },
            passages: [[[0.0; _]; _]; _],
            packed: [0; _],
            nodes,
            leaves,
            parts,
            entries,
        }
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
        pairs.map(|&word| (word as usize % BATCH, Child(word).leaf_index()))
    }

    /// Each ray and part that [`Batch::find_parts`] paired, with a fraction of the ray before which
    /// it does not touch the part.
    #[inline(always)]
    pub(crate) fn parts(&self) -> impl ExactSizeIterator<Item = (usize, u32, f32)> {
        let found = self.parts.words[..self.parts.len].iter().zip(&self.entries.words[..]);
        // An entry may be −0.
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
        let (node_words, leaf_words) = (&mut *self.nodes.words, &mut *self.leaves.words);
        for (root, ray) in roots.zip(0..BATCH as u32) {
            if root.is_leaf() {
                leaf_words[leaves % WORDS] = root.0 | ray;
                leaves += 1;
            } else {
                node_words[nodes % WORDS] = root.0 | ray;
                nodes += 1;
            }
        }
        (self.nodes.len, self.leaves.len, self.parts.len) = (nodes, leaves, 0);
        (self.nodes.done, self.leaves.done) = (0, 0);
    }

    /// Works off the queue of nodes.
    #[inline(always)]
    fn descend<'a, L: Lanes>(&mut self, lanes: L, rays: &Rays, of: impl Fn(usize) -> Parts<'a>) {
        while self.nodes.done < self.nodes.len && self.has_room() {
            let pairs = self.nodes.next_run();
            for (test, &pair) in (0..RUN).zip(pairs) {
                let ray = pair as usize % BATCH;
                let (node, slopes) = (&of(ray).nodes[Child(pair).node_index()], rays.slopes(ray));
                for at in registers::<L>() {
                    self.tests.set(
                        lanes,
                        (test, at),
                        node.clip(lanes, at, &slopes).is_some(),
                        &node.children,
                        ray as u32,
                    );
                }
            }
            let tests = 0..pairs.len();
            self.tests.enqueue(lanes, tests, &mut self.packed, [&mut self.nodes, &mut self.leaves]);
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
        let (mut others, mut of_faces) =
            (ArrayVec::<u32, RUN>::new(), ArrayVec::<(&Faces, usize), RUN>::new());
        let Self { leaves, tests, passages, .. } = self;
        for &pair in leaves.next_run() {
            let ray = pair as usize % BATCH;
            match of(ray).faces.get(Child(pair).leaf_index()) {
                Some(faces) => of_faces.push((faces, ray)),
                None => others.push(pair),
            }
        }
        for (&(faces, ray), columns) in of_faces.iter().zip(passages.iter_mut()) {
            faces.prefetch_edges();
            for at in registers::<L>() {
                let Passage { near, above, climb } =
                    faces.near_planes(lanes, at, &rays.get(0.0, ray % BATCH));
                for (column, part) in columns.iter_mut().zip([near.entry, near.exit, above, climb])
                {
                    part.store(&mut column[at..]);
                }
            }
        }
        for (test, (&(faces, ray), [entries, exits, aboves, climbs])) in
            of_faces.iter().zip(passages.iter()).enumerate()
        {
            let (seen, per_metre) = (&rays.get(0.0, ray % BATCH), rays.per_metre[ray % BATCH]);
            for at in registers::<L>() {
                let near =
                    Interval { entry: lanes.load(&entries[at..]), exit: lanes.load(&exits[at..]) };
                let inside = if rays.are_wide {
                    let (above, climb) = (lanes.load(&aboves[at..]), lanes.load(&climbs[at..]));
                    faces.near_wide(Passage { near, above, climb }, at, seen)
                } else {
                    faces.near_thin(near, at, seen, per_metre)
                };
                tests.set_parts((test, at), &faces.tested(inside), ray);
            }
        }
        // Parts fill the run's words from the start, and children from the end.
        let (mut with_parts, mut with_children) = (of_faces.len(), RUN);
        for &pair in &others {
            let (leaf, ray) = (Child(pair).leaf_index(), pair as usize % BATCH);
            let mut are_children = false;
            for at in registers::<L>() {
                let tested = of(ray).others.test(lanes, leaf, at, &rays.get(0.0, ray));
                are_children = tested.are_children;
                if are_children {
                    tests.set(
                        lanes,
                        (with_children - 1, at),
                        tested.is_near,
                        &tested.words,
                        ray as u32,
                    );
                } else {
                    tests.set_parts((with_parts, at), &tested, ray);
                }
            }
            if are_children { with_children -= 1 } else { with_parts += 1 }
        }
        let (mut len, all_parts, all_entries) =
            (self.parts.len, &mut *self.parts.words, &mut *self.entries.words);
        for test in 0..with_parts.min(RUN) {
            for at in registers::<L>() {
                let (passed, end) = (u32::from(tests.passed[test]) >> at, len % WORDS);
                lanes.compress(passed, &tests.entries[test][at..], &mut all_entries[end..]);
                len += lanes.compress(passed, &tests.words[test][at..], &mut all_parts[end..]);
            }
        }
        self.parts.len = len;
        tests.enqueue(
            lanes,
            with_children..RUN,
            &mut self.packed,
            [&mut self.nodes, &mut self.leaves],
        );
    }
}
