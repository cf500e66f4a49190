//! Rays and swept spheres, for lines of sight, cover and instant hits.

use arrayvec::ArrayVec;

use super::simulation::Simulation;
use crate::colliders::{CastMemory, Collider, Colliders, Hit, Ignored, LevelView, ShapeCast};
use crate::defs::{Cast, CastHit};
use crate::error::Result;
use crate::geometry::{BATCH, Touch};
use crate::math::Vector;
use crate::options::Declared;

/// Casts that a thread takes at a time.
const RUN: usize = 8 * BATCH;

impl Cast {
    #[inline]
    fn among<'a>(&self, level: &LevelView, owner: &'a Option<Ignored>) -> ShapeCast<'a> {
        ShapeCast {
            ignored: owner.as_slice(),
            ..level.cast([self.from, self.to], self.radius, self.hits)
        }
    }
}

impl Simulation {
    pub(crate) fn cast(&self, cast: Cast) -> Result<Option<CastHit>> {
        let owner = self.check_cast(&cast)?;
        if cast.ticks_ago > 0 {
            return Ok(self.cast_in_the_past(&cast, &owner));
        }
        let hit = self.level_now(1, |level, _| {
            level.broad.cast_latest(level.colliders, &cast.among(level, &owner))
        });
        Ok(hit.map(|hit| self.cast_hit(&cast, &hit, self.state.colliders.find(hit.id))))
    }

    /// What has changed since is swept as the history has it, and the broad phase finds the rest.
    fn cast_in_the_past(&self, cast: &Cast, owner: &Option<Ignored>) -> Option<CastHit> {
        let (tick, mut changed) =
            (self.state.tick - u64::from(cast.ticks_ago), self.slot_sets.lend(Default::default));
        self.level_at(tick, |level| {
            let (ray, Colliders { dt, is_flat, .. }) = (cast.among(level, owner), level.colliders);
            let (mut best, mut struck) = (None, None);
            let mut sweep = |slot: u32, collider| {
                let Some(collider): Option<&Collider> = collider else { return };
                if collider.accepts(&ray) {
                    let touch = collider.sweep(&ray, Touch::limit(&best), *dt, *is_flat);
                    Touch::keep_first(&mut best, touch, slot);
                    struck = best.filter(|it| it.1 == slot).map(|_| collider).or(struck);
                }
            };
            self.state.history.colliders_at(tick, &mut changed, &mut sweep);
            level.broad.for_each_near(&ray, &mut |slot| {
                sweep(slot, self.state.colliders.at(slot).filter(|_| !changed.has(slot)));
            });
            Some(self.cast_hit(cast, &struck?.hit(best?.0, tick, *dt, *is_flat), struck))
        })
    }

    pub(crate) fn cast_all(&self, casts: &[Cast], hits: &mut Vec<Option<CastHit>>) -> Result<()> {
        for (index, cast) in casts.iter().enumerate() {
            self.check_cast(cast).map_err(|error| error.about(format_args!("cast {index}")))?;
        }
        hits.resize(casts.len(), None);
        self.level_now(casts.len(), |level, _| {
            let runs = casts.chunks(RUN).zip(hits.chunks_mut(RUN));
            self.workers.share_out(runs, RUN as u64, |(casts, hits)| {
                let mut memory = self.cast_memories.lend(Default::default);
                for (casts, hits) in casts.chunks(BATCH).zip(hits.chunks_mut(BATCH)) {
                    self.cast_batch(level, casts, hits, &mut memory);
                }
            });
        });
        Ok(())
    }

    fn cast_batch(
        &self,
        level: &LevelView,
        casts: &[Cast],
        hits: &mut [Option<CastHit>],
        memory: &mut CastMemory,
    ) {
        let owners: ArrayVec<_, BATCH> =
            casts.iter().map(|cast| self.spared(cast.owner).unwrap_or(None)).collect();
        let sweeps: ArrayVec<_, BATCH> =
            casts.iter().zip(&owners).map(|(cast, owner)| cast.among(level, owner)).collect();
        level.still_touches(&sweeps, memory, self.workers.simd, |index, touch| {
            let cast = &casts[index];
            hits[index] = if cast.ticks_ago > 0 {
                self.cast_in_the_past(cast, &owners[index])
            } else {
                let hit = level.broad.latest_hit(level.colliders, &sweeps[index], touch);
                hit.map(|hit| self.cast_hit(cast, &hit, level.colliders.find(hit.id)))
            };
        });
    }

    /// Returns what it passes through.
    #[inline]
    fn check_cast(&self, cast: &Cast) -> Result<Option<Ignored>> {
        cast.check_ranges()?;
        self.state.history.check_reach("ticks_ago", cast.ticks_ago.into(), self.state.tick)?;
        self.spared(cast.owner)
    }

    #[inline]
    fn cast_hit(
        &self,
        &Cast { from, to, radius, .. }: &Cast,
        hit: &Hit,
        struck: Option<&Collider>,
    ) -> CastHit {
        let colliders = &self.state.colliders;
        let way = if colliders.is_flat { (to - from).flat() } else { to - from };
        let (position, shape) = (from.lerp(to, hit.fraction), struck.map(|it| &it.shape));
        CastHit {
            collider: hit.id,
            tag: hit.tag,
            fraction: hit.fraction,
            distance: hit.fraction * way.length(),
            position: position.public(),
            contact_point: (position - hit.normal * radius).public(),
            // Adding zero turns −0 into 0.
            normal: (hit.normal + Vector::ZERO).public(),
            triangle: shape.and_then(|shape| shape.triangle_of(hit.feature)),
            material: shape.and_then(|shape| shape.material_of(hit.feature)),
        }
    }

    /// Asks about the colliders as they will stand at the start of `tick`.
    pub(crate) fn level_at<T>(&self, tick: u64, ask: impl FnOnce(&LevelView) -> T) -> T {
        let mut broad = self.borrow_lookahead();
        self.prepare_lookahead(&mut broad, &(tick..tick + 1), 1);
        ask(&LevelView { colliders: &self.state.colliders, broad: &broad, tick })
    }
}
