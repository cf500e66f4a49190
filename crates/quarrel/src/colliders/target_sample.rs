//! Where targets are in one tick, in the form that lanes gather.

use std::slice;

use super::{Collider, Colliders};
use crate::flight::Position;
use crate::limits;
use crate::math::{Lanes, MOST_LANES, V3, Vector, greater, lesser};

/// Fours of numbers, grouped so that a shot in 2D that needs no motion reads only the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TargetSample([[f32; 4]; 3]);

/// A target sample in each lane. What was not asked for is zero.
pub(crate) struct Sampled<L> {
    /// At the start of the tick.
    pub position: Position<L>,
    /// The mean over the tick.
    pub velocity: V3<L>,
    pub acceleration: V3<L>,
}

impl TargetSample {
    /// Of something that starts the tick at `position`, and moves by `travel` in it.
    #[inline(always)]
    pub(crate) fn new(
        (position, travel): (Vector, Vector),
        acceleration: Vector,
        colliders: &Colliders,
    ) -> Self {
        // A target is free to leave the limits, where squares would overflow.
        let bounded = |vector: Vector, most: f64| {
            let vector = if colliders.is_flat { vector.flat() } else { vector };
            vector.map(|part| lesser(greater(part, -most), most))
        };
        let Position { coarse: c, remainder: r } =
            Position::new(bounded(position, 2.0 * limits::COORDINATE));
        let v = bounded(travel * (1.0 / colliders.dt), limits::SPEED).narrow().flushed();
        let a = bounded(acceleration, limits::SPEED).narrow().flushed();
        Self([[c.x, c.y, r.x, r.y], [v.x, v.y, a.x, a.y], [c.z, r.z, v.z, a.z]])
    }

    #[inline(always)]
    pub(crate) fn of(target: &Collider, colliders: &Colliders, tick: u64) -> Self {
        Self::new(target.motion.chord(tick, colliders.dt), target.motion.acceleration, colliders)
    }

    /// As row 0.
    #[inline(always)]
    pub(crate) fn table(&self) -> SampleRows<'_> {
        let [place, motion, depth] = &self.0;
        SampleRows([slice::from_ref(place), slice::from_ref(motion), slice::from_ref(depth)])
    }
}

impl<L: Lanes> Sampled<L> {
    #[inline(always)]
    pub(crate) fn offset_from(&self, from: Position<L>, is_flat: bool) -> V3<L> {
        let offset = self.position.since(from);
        V3 { z: if is_flat { offset.z.splat(0.0) } else { offset.z }, ..offset }
    }
}

/// Target samples by row, as a table for each four.
#[derive(Clone, Debug, Default)]
pub(crate) struct TargetSamples {
    parts: [Vec<[f32; 4]>; 3],
    /// No velocity has parts whose sizes add up to more.
    pub fastest: f32,
}

impl TargetSamples {
    /// Holds nothing in row 0, and each target in the row after its slot.
    pub(crate) fn fill(&mut self, colliders: &Colliders, tick: u64) {
        self.clear();
        self.parts.iter_mut().for_each(|part| part.resize(colliders.slot_count() + 1, [0.0; 4]));
        let [places, motions, depths] = self.parts.each_mut().map(|part| &mut part[1..]);
        for (((place, motion), depth), slot) in places.iter_mut().zip(motions).zip(depths).zip(0..)
        {
            colliders.prefetch_motion_after(slot);
            if let Some(target) = colliders.at(slot).filter(|collider| collider.is_target()) {
                let sample @ [_, [x, y, ..], [_, _, z, _]] =
                    TargetSample::of(target, colliders, tick).0;
                [*place, *motion, *depth] = sample;
                self.fastest = greater(self.fastest, x.abs() + y.abs() + z.abs());
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.parts.iter_mut().for_each(Vec::clear);
        self.fastest = 0.0;
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.parts[0].is_empty()
    }

    #[inline(always)]
    pub(crate) fn table(&self) -> SampleRows<'_> {
        let [places, motions, depths] = &self.parts;
        SampleRows([places, motions, depths])
    }
}

/// A row for each lane of a register.
#[derive(Clone, Debug, Default)]
pub(crate) struct LaneSamples([[[f32; 4]; MOST_LANES]; 3]);

impl LaneSamples {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, target_sample: TargetSample) {
        self.0.iter_mut().zip(target_sample.0).for_each(|(part, four)| part[lane] = four);
    }

    #[inline(always)]
    pub(crate) fn table(&self) -> SampleRows<'_> {
        let [places, motions, depths] = &self.0;
        SampleRows([places, motions, depths])
    }
}

/// Rows of target samples, wherever they are kept.
#[derive(Clone, Copy)]
pub(crate) struct SampleRows<'a>([&'a [[f32; 4]]; 3]);

impl SampleRows<'_> {
    #[inline(always)]
    pub(crate) fn gather<L: Lanes>(
        self,
        lanes: L,
        rows: &[u32],
        is_flat: bool,
        with_motion: bool,
    ) -> Sampled<L> {
        let (Self([places, motions, depths]), zeros) = (self, [lanes.splat(0.0); 4]);
        let [cx, cy, rx, ry] = lanes.gather(places, rows);
        let [vx, vy, ax, ay] = if with_motion { lanes.gather(motions, rows) } else { zeros };
        let [cz, rz, mut vz, mut az] = if is_flat { zeros } else { lanes.gather(depths, rows) };
        if !with_motion {
            (vz, az) = (zeros[0], zeros[0]);
        }
        Sampled {
            position: Position { coarse: V3::new(cx, cy, cz), remainder: V3::new(rx, ry, rz) },
            velocity: V3::new(vx, vy, vz),
            acceleration: V3::new(ax, ay, az),
        }
    }
}
