//! Rays and swept spheres, for lines of sight, cover and instant hits.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::World;
use crate::builder::setters;
use crate::colliders::{CastMemory, Hit, Ignored, LevelView, ShapeCast};
use crate::geometry::BATCH;
use crate::math::Vector;
use crate::{ColliderId, Error, IntoVector, Result, TargetId, check, limits};

/// Casts that a thread takes at a time.
const RUN: usize = 8 * BATCH;

/// A question for [`World::cast`]: a ray, or a sphere, that goes straight between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    from: Vector,
    to: Vector,
    radius: f64,
    hits: u32,
    owner: Option<TargetId>,
}

impl Cast {
    /// A ray that starts at `from` and stops at `to`.
    #[inline]
    pub fn new(from: impl IntoVector, to: impl IntoVector) -> Self {
        let (from, to) = (Vector::of(from), Vector::of(to));
        Self { from, to, radius: 0.0, hits: u32::MAX, owner: None }
    }

    setters! {
        /// Metres. Makes it a sphere; 0, the default, is a ray.
        radius: f64,
        /// The collision layers that it touches, a bit each; all by default.
        hits: u32,
        /// A target that it passes through, with the rest of its [body](crate::Target::body): the
        /// one who looks or shoots.
        owner: Some(TargetId),
    }

    #[inline]
    fn among<'a>(&self, level: &LevelView, owner: &'a Option<Ignored>) -> ShapeCast<'a> {
        ShapeCast {
            ignored: owner.as_slice(),
            ..level.cast([self.from, self.to], self.radius, self.hits)
        }
    }
}

/// The first thing that a [`Cast`] touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What it touches.
    pub collider: ColliderId,
    /// That collider's tag.
    pub tag: u64,
    /// How much of the way it has gone, from 0 to 1.
    pub fraction: f64,
    /// The same in metres.
    pub distance: f64,
    /// Where its centre is then.
    pub position: DVec3,
    /// The point of its surface that touches. For a ray, that is its position.
    pub contact_point: DVec3,
    /// The unit vector out of the collider.
    pub normal: DVec3,
    /// If the collider is a mesh, the index of the triangle.
    pub triangle: Option<u32>,
    /// That triangle's [material](crate::Mesh::with_materials), if the mesh has any.
    pub material: Option<u32>,
}

impl World {
    /// The first target or obstacle on a straight way, among the colliders as they stand now.
    ///
    /// Sensors do not stop it. If it starts in a target or a solid obstacle it hits that at once,
    /// but it is free to leave an obstacle that it only lies on, as a shot is.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let guard = world.add_target(Target::sphere([0.0, 0.0], 0.5))?;
    /// let thief = world.add_target(Target::sphere([10.0, 0.0], 0.5))?;
    /// let look = Cast::new([0.0, 0.0], [10.0, 0.0]).owner(guard);
    /// assert_eq!(world.cast(look)?.and_then(|hit| hit.collider.target()), Some(thief));
    ///
    /// let wall = world.add_obstacle(Obstacle::cuboid([5.0, 0.0], [2.0, 2.0, 2.0]))?;
    /// let hit = world.cast(look)?.unwrap();
    /// assert!(hit.collider.obstacle() == Some(wall) && (hit.distance - 4.0).abs() < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast(&self, cast: Cast) -> Result<Option<CastHit>> {
        let owner = self.check_cast(&cast)?;
        let hit = self.level_at(self.state.tick, |level| {
            level.broad.cast(level.colliders, &cast.among(level, &owner))
        });
        Ok(hit.map(|hit| self.cast_hit(&cast, &hit)))
    }

    /// Many casts at once, side by side in SIMD lanes and spread over threads. `hits` gets for each
    /// what [`World::cast`] gives. If one is refused, `hits` stays as it was.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// world.add_obstacle(Obstacle::cuboid([5.0, 0.0, 0.0], [2.0, 2.0, 2.0]))?;
    /// let pellets = [0.0, 0.5, 9.0].map(|up| Cast::new([0.0, 0.0, 0.0], [10.0, up, 0.0]));
    /// let mut hits = Vec::new(); // keep it from frame to frame
    /// world.cast_all(&pellets, &mut hits)?;
    /// assert_eq!(hits.iter().map(Option::is_some).collect::<Vec<_>>(), [true, true, false]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast_all(&self, casts: &[Cast], hits: &mut Vec<Option<CastHit>>) -> Result<()> {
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
        check::position("from", cast.from)?;
        check::position("to", cast.to)?;
        check::within("radius", cast.radius, 0.0, limits::SHOT_SIZE)?;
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
