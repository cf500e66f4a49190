//! Rays and swept spheres, for lines of sight, cover and instant hits.

use quarrel::{Cast, CastHit};

use crate::handles::QuarrelColliderId;
use crate::memory::{Definitions, Growable, Out, growable, init, read};
use crate::session::reading;
use crate::status::{Outcome, QuarrelStatus, answer};
use crate::values::*;
use crate::world::QuarrelWorld;

/// A ray, or a sphere, that goes straight between two points.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCast {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The collision layers that it touches, a bit each; all by default.
    pub hits: u32,
    /// Where it starts.
    pub from: QuarrelVec3,
    /// Where it stops.
    pub to: QuarrelVec3,
    /// Metres. At 0, the default, it is a ray.
    pub radius: f64,
    /// A target that it passes through, with the rest of its body; or 0.
    pub owner: QuarrelColliderId,
}

/// The first thing that a cast touches.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCastHit {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// What `collider` is.
    pub collider_type: QuarrelColliderType,
    /// What it touches.
    pub collider: QuarrelColliderId,
    /// That collider's tag.
    pub tag: u64,
    /// How much of the way it has gone, from 0 to 1.
    pub fraction: f64,
    /// The same in metres.
    pub distance: f64,
    /// Where its centre is then.
    pub position: QuarrelVec3,
    /// The point of its surface that touches.
    pub contact_point: QuarrelVec3,
    /// The unit vector out of the collider.
    pub normal: QuarrelVec3,
    /// The index of a mesh's triangle, or `QUARREL_NO_COUNT` if the collider is not a mesh.
    pub triangle: u32,
    /// That triangle's material, or `QUARREL_NO_COUNT` if it has none.
    pub material: u32,
}

growable!(QuarrelCast.owner, QuarrelCastHit.normal);

impl Default for QuarrelCast {
    fn default() -> Self {
        Self { hits: u32::MAX, ..Self::zeroed() }
    }
}

impl QuarrelCastHit {
    /// What a batch holds for a cast whose way is clear.
    fn clear() -> Self {
        Self { triangle: QUARREL_NO_COUNT, material: QUARREL_NO_COUNT, ..Self::zeroed() }
    }
}

impl QuarrelCast {
    pub(crate) fn build(self) -> Outcome<Cast> {
        let mut cast = Cast::new(self.from.get(), self.to.get());
        set!(cast, self, { numbers: radius; integers: hits; ids: owner; });
        Ok(cast)
    }
}

impl From<CastHit> for QuarrelCastHit {
    fn from(hit: CastHit) -> Self {
        let (collider_type, collider) = type_and_number(Some(hit.collider));
        Self {
            struct_size: 0,
            collider_type,
            collider,
            tag: hit.tag,
            fraction: hit.fraction,
            distance: hit.distance,
            position: hit.position.into(),
            contact_point: hit.contact_point.into(),
            normal: hit.normal.into(),
            triangle: hit.triangle.unwrap_or(QUARREL_NO_COUNT),
            material: hit.material.unwrap_or(QUARREL_NO_COUNT),
        }
    }
}

/// Fills a `QuarrelCast` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_cast(
    def: *mut QuarrelCast,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// The first target or obstacle on a straight way, among the colliders as they stand now;
/// `QUARREL_NO_ANSWER` if the way is clear. Sensors do not stop it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_cast(
    world: QuarrelWorld,
    cast: *const QuarrelCast,
    hit: *mut QuarrelCastHit,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let out = Out::sized("hit", hit, struct_size)?;
        out.put(answer(world.cast(read("cast", cast)?.build()?)?)?.into())
    })
}

/// As `quarrel_world_cast` for each of `casts`: faster than one by one, and with the same bits.
/// `hits` gets one for each, whose `collider_type` is `QUARREL_COLLIDER_NONE` if the way is clear.
/// If a cast is refused, `hits` stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_cast_all(
    world: QuarrelWorld,
    casts: *const QuarrelCast,
    cast_count: u32,
    hits: *mut QuarrelCastHit,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let out = Out::sized_array("hits", hits, struct_size, cast_count)?;
        let casts = Definitions::new("casts", casts, cast_count)?.convert(QuarrelCast::build)?;
        let mut hits = Vec::new();
        world.cast_all(&casts, &mut hits)?;
        out.fill(hits.into_iter().map(|hit| hit.map_or_else(QuarrelCastHit::clear, Into::into)))
    })
}
