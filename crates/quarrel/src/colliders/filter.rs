//! A batch of rays through both levels of the tree of still geometry, to the parts that each may
//! touch.

use arrayvec::ArrayVec;

use super::candidates::Candidates;
use super::instance::{Instance, InstanceLanes};
use super::still::Instances;
use super::{Broad, Colliders};
use crate::flight::Position;
use crate::geometry::{BATCH, Batch, FAN, Parts, Ray, RayColumns, Rays};
use crate::math::{Kernel, Lanes, Simd, V3, filled};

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

/// Rays with the instances whose boxes they enter, each as the ray and the item: for those that have
/// parts, and for solids. There is room for a register past the last.
#[derive(Clone, Debug)]
struct Pairs([[[u32; 2]; BATCH + FAN]; 2]);

impl Default for Pairs {
    fn default() -> Self {
        Self([[[0; _]; _]; _])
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
        Self { rays: Rays::default(), coarse: [[0.0; _]; _], layers: [0; _] }
    }
}

impl Given {
    /// The ray of each pair in the frame of its instance.
    #[inline(always)]
    fn seen_by<L: Lanes>(
        &self,
        pairs: &[[u32; 2]],
        instances: InstanceLanes<L>,
        is_flat: bool,
    ) -> Ray<L> {
        let (mut rays, mut coarse) = (RayColumns::<FAN>::default(), [[0.0; FAN]; 3]);
        for (lane, &[ray, _]) in pairs[..L::WIDTH].iter().enumerate() {
            rays.set(lane, &self.rays.get(0.0, ray as usize % BATCH));
            V3::at(&self.coarse, ray as usize % BATCH).put(&mut coarse, lane);
        }
        instances.localize(
            rays.get(instances.lanes, 0),
            V3::load(instances.lanes, &coarse, 0),
            is_flat,
        )
    }
}

/// The instances of the first pairs. Those past a list's end are stale, and get any.
#[inline(always)]
fn instances_of<'a, L: Lanes>(pairs: &[[u32; 2]], items: &'a [Instance]) -> [&'a Instance; FAN] {
    let mut instances = [&items[0]; FAN];
    for (instance, pair) in instances.iter_mut().zip(&pairs[..L::WIDTH]) {
        *instance = &items[(pair[1] as usize).min(items.len() - 1)];
    }
    instances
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
            filter: StillFilter { given, world, upper, local, lower, pairs: Pairs(sorted) },
            count,
            instances,
            colliders,
            found,
        } = self;
        let is_flat = colliders.is_flat;
        if let Some(ground) = instances.ground()
            && given.layers[..count].iter().any(|layers| layers & ground.layers != 0)
            && let Some(parts) = colliders.at(ground.slot).and_then(|it| it.shape.parts())
        {
            let frame = InstanceLanes { lanes, instances: &[ground; FAN] };
            for (first, _) in filled::<L>(count) {
                local.set(
                    first,
                    &frame.localize(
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

        for (first, _) in filled::<L>(count) {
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
                with_parts += usize::from(is_wanted & !instance.is_solid);
                solid += usize::from(is_wanted & instance.is_solid);
            }
            for (first, live) in filled::<L>(solid) {
                let (pairs, mut entries) = (&sorted[1][first..], [0.0; FAN]);
                let solids =
                    InstanceLanes { lanes, instances: &instances_of::<L>(pairs, &instances.items) };
                let inside = given.seen_by(pairs, solids, is_flat).in_box(solids.solid_box());
                inside.entry.store(&mut entries);
                let mut near = L::bits(inside.is_some()) & live;
                while near != 0 {
                    let lane = near.trailing_zeros() as usize % FAN;
                    near &= near - 1;
                    if !found.take_convex(
                        pairs[lane][0] as usize,
                        solids.instances[lane].slot,
                        entries[lane],
                    ) {
                        return false;
                    }
                }
            }
            for (first, _) in filled::<L>(with_parts) {
                let pairs = &sorted[0][first..];
                let frames =
                    InstanceLanes { lanes, instances: &instances_of::<L>(pairs, &instances.items) };
                local.set(first, &given.seen_by(pairs, frames, is_flat));
            }
            // For each local ray: its tree, the ray that it is of, and its instance's slot.
            let mut owners = ArrayVec::<(Parts, u32, u32), BATCH>::new();
            for &[ray, item] in &sorted[0][..with_parts] {
                let slot = instances.items[item as usize].slot;
                let Some(collider) = colliders.at(slot) else { return false };
                let Some(parts) = collider.shape.parts() else { return false };
                owners.push((parts, ray, slot));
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
