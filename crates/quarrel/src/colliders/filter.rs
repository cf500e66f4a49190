//! A batch of rays through both levels of the tree of still geometry, to the parts that each may
//! touch.

use arrayvec::ArrayVec;

use super::candidates::Candidates;
use super::still::{Instance, Instances};
use super::{Broad, Colliders};
use crate::flight::Position;
use crate::geometry::{BATCH, Batch, Parts, Ray, Rays};
use crate::math::{Kernel, Lanes, Simd, V3};

/// The rays, and the working memory of their search.
#[derive(Clone, Debug, Default)]
pub(crate) struct StillFilter {
    given: Given,
    /// The rays in the world's frame, and their way through the upper level.
    world: Rays,
    upper: Batch,
    /// Rays in the frames of instances, and their way through those.
    local: Rays,
    lower: Batch,
    pairs: Pairs,
}

/// Rays with the instances whose boxes they enter.
#[derive(Clone, Debug)]
struct Pairs {
    /// A ray and an item: for those that have parts, and for those that are solids.
    sorted: [[[u32; 2]; BATCH]; 2],
    /// A ray, the slot of a solid that it may touch, and the bits of its entry.
    entries: [[u32; 3]; BATCH],
}

impl Default for Pairs {
    fn default() -> Self {
        Self { sorted: [[[0; _]; _]; _], entries: [[0; _]; _] }
    }
}

/// Each ray's origin counts from a coarse position, so that it is exact far from the world's.
#[derive(Clone, Debug)]
struct Given {
    rays: Rays,
    coarse: [[f32; BATCH]; 3],
    layers: [u32; BATCH],
}

impl Default for Given {
    fn default() -> Self {
        Self { rays: Rays::default(), coarse: [[0.0; BATCH]; 3], layers: [0; BATCH] }
    }
}

impl Given {
    /// For a ray and an item: that instance, and the ray in its frame.
    #[inline(always)]
    fn seen_by<'a>(
        &self,
        [ray, item]: [u32; 2],
        instances: &'a Instances,
        is_flat: bool,
    ) -> (&'a Instance, Ray) {
        let (instance, ray) = (&instances.items[item as usize], ray as usize % BATCH);
        (
            instance,
            instance.localize(self.rays.get(0.0, ray), V3::load(0.0, &self.coarse, ray), is_flat),
        )
    }
}

impl StillFilter {
    /// Sets the rays from `first` on. Their radius need not allow for rounding, or for a skin.
    #[inline(always)]
    pub(crate) fn set<L: Lanes>(
        &mut self,
        first: usize,
        start: Position<L>,
        step: V3<L>,
        radius: L,
        layers: u32,
    ) {
        // More than the skin of a contact, which grows with the distance from the origin.
        let radius = radius + start.coarse.sum_of_sizes() * 1e-12;
        self.given.rays.set(first, &Ray { origin: start.remainder, step, radius });
        start.coarse.store(&mut self.given.coarse, first);
        self.given.layers[first..first + L::WIDTH].fill(layers);
    }

    /// Finds what each of the first `count` rays may touch.
    pub(crate) fn run(
        &mut self,
        count: usize,
        broad: &Broad,
        colliders: &Colliders,
        simd: Simd,
        found: &mut Candidates,
    ) {
        found.clear();
        for instances in broad.still.trees() {
            let search = Search { filter: self, count, instances, colliders, found };
            if !simd.run_up_to_eight(search) {
                return found.give_up();
            }
        }
    }
}

struct Search<'a> {
    filter: &'a mut StillFilter,
    count: usize,
    instances: &'a Instances,
    colliders: &'a Colliders,
    found: &'a mut Candidates,
}

impl Kernel for Search<'_> {
    /// Whether the queues had room for all.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self {
            filter:
                StillFilter { given, world, upper, local, lower, pairs: Pairs { sorted, entries } },
            count,
            instances,
            colliders,
            found,
        } = self;
        let (firsts, is_flat) =
            ((0..count.div_ceil(L::WIDTH)).map(|register| register * L::WIDTH), colliders.is_flat);
        if let Some(ground) = instances.ground()
            && given.layers[..count].iter().any(|layers| layers & ground.layers != 0)
            && let Some(parts) = colliders.at(ground.slot).and_then(|it| it.shape.parts())
        {
            for first in firsts.clone() {
                local.set(
                    first,
                    &ground.localize(
                        given.rays.get(lanes, first),
                        V3::load(lanes, &given.coarse, first),
                        is_flat,
                    ),
                );
            }
            local.prepare(lanes, count);
            let have_room = lower.find_parts(
                lanes,
                local,
                count,
                #[inline(always)]
                |_| parts,
            ) && found.take(lower, |ray| (ray, ground.slot));
            if !have_room {
                return false;
            }
        }
        if instances.tree.len() == 0 {
            return true;
        }

        for first in firsts {
            let mut ray = given.rays.get(lanes, first);
            ray.origin += V3::load(lanes, &given.coarse, first);
            world.set(first, &if is_flat { ray.flat() } else { ray });
        }
        world.prepare(lanes, count);
        if !upper.find_leaves(lanes, world, count, instances.tree.parts()) {
            return false;
        }
        let mut pairs = upper.leaves();
        while pairs.len() > 0 {
            // No branch depends on a pair, here or for the solids.
            let (mut with_parts, mut solid) = (0, 0);
            while with_parts.max(solid) < BATCH
                && let Some((ray, item)) = pairs.next()
            {
                let instance = &instances.items[item];
                let is_wanted = instance.layers & given.layers[ray] != 0;
                [sorted[0][with_parts], sorted[1][solid]] = [[ray as u32, item as u32]; 2];
                with_parts += usize::from(is_wanted & instance.solid.is_none());
                solid += usize::from(is_wanted & instance.solid.is_some());
            }
            let mut entered = 0;
            for &pair in &sorted[1][..solid] {
                let (instance, seen) = given.seen_by(pair, instances, is_flat);
                let (entry, is_near) = seen.entry(instance.solid.unwrap_or_default());
                entries[entered % BATCH] = [pair[0], instance.slot, entry.to_bits()];
                entered += usize::from(is_near);
            }
            for &[ray, slot, entry] in &entries[..entered] {
                if !found.take_convex(ray as usize, slot, f32::from_bits(entry)) {
                    return false;
                }
            }
            // For each local ray: its tree, the ray that it is of, and its instance's slot.
            let mut owners = ArrayVec::<(Parts, u32, u32), BATCH>::new();
            for &pair in &sorted[0][..with_parts] {
                let (instance, seen) = given.seen_by(pair, instances, is_flat);
                if let Some(parts) = colliders.at(instance.slot).and_then(|it| it.shape.parts()) {
                    local.set(owners.len(), &seen);
                    owners.push((parts, pair[0], instance.slot));
                }
            }
            let owners = &owners[..];
            local.prepare(lanes, owners.len());
            let have_room = lower.find_parts(
                lanes,
                local,
                owners.len(),
                #[inline(always)]
                |ray| owners[ray].0,
            ) && found.take(lower, |ray| (owners[ray].1 as usize, owners[ray].2));
            if !have_room {
                return false;
            }
        }
        true
    }
}
