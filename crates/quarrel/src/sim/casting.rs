//! Rays and swept spheres, for lines of sight, cover and instant hits.

use arrayvec::ArrayVec;

use super::simulation::Simulation;
use crate::colliders::{CastMemory, Hit, Ignored, LevelView, ShapeCast};
use crate::defs::{Cast, CastHit};
use crate::error::{Error, Result};
use crate::geometry::BATCH;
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
        let hit = self.level_at(self.state.tick, |level| {
            level.broad.cast(level.colliders, &cast.among(level, &owner))
        });
        Ok(hit.map(|hit| self.cast_hit(&cast, &hit)))
    }

    pub(crate) fn cast_all(&self, casts: &[Cast], hits: &mut Vec<Option<CastHit>>) -> Result<()> {
        for (index, cast) in casts.iter().enumerate() {
            self.check_cast(cast).map_err(|error| error.about(format_args!("cast {index}")))?;
        }
        hits.resize(casts.len(), None);
        self.level_at(self.state.tick, |level| {
            let runs = casts.chunks(RUN).zip(hits.chunks_mut(RUN));
            self.workers.share_out(runs, RUN as u64, |(casts, hits)| {
                let mut memory = self.cast_memories.take().unwrap_or_default();
                for (casts, hits) in casts.chunks(BATCH).zip(hits.chunks_mut(BATCH)) {
                    self.cast_batch(level, casts, hits, &mut memory);
                }
                self.cast_memories.give_back(memory);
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
        let owners: ArrayVec<_, BATCH> = casts.iter().map(|cast| self.owner_of(cast)).collect();
        let sweeps: ArrayVec<_, BATCH> =
            casts.iter().zip(&owners).map(|(cast, owner)| cast.among(level, owner)).collect();
        level.first_hits(&sweeps, memory, self.workers.simd, |index, hit| {
            hits[index] = hit.map(|hit| self.cast_hit(&casts[index], &hit));
        });
    }

    /// Returns what it passes through.
    #[inline]
    fn check_cast(&self, cast: &Cast) -> Result<Option<Ignored>> {
        cast.check_ranges()?;
        let owner = self.owner_of(cast);
        if owner.is_none() && cast.owner.is_some() { Err(Error::stale("owner")) } else { Ok(owner) }
    }

    #[inline]
    fn owner_of(&self, cast: &Cast) -> Option<Ignored> {
        let owner = self.state.colliders.find(cast.owner?.into())?;
        Some(Ignored::passing(owner.id, owner.body))
    }

    #[inline]
    fn cast_hit(&self, &Cast { from, to, radius, .. }: &Cast, hit: &Hit) -> CastHit {
        let colliders = &self.state.colliders;
        let way = if colliders.is_flat { (to - from).flat() } else { to - from };
        let (position, shape) =
            (from.lerp(to, hit.fraction), colliders.find(hit.id).map(|it| &it.shape));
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
        let answer = ask(&LevelView { colliders: &self.state.colliders, broad: &broad, tick });
        self.return_lookahead(broad);
        answer
    }
}
