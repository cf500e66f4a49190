//! The shots or the targets in a part of space.

use quarrel::{Region, ShotChange, ShotState, World};

use crate::collider::*;
use crate::handles::{Id, QuarrelColliderId};
use crate::memory::{Growable, List, growable, init, read};
use crate::session::{changing, reading};
use crate::shot::QuarrelShotChange;
use crate::shot_state::QuarrelShotState;
use crate::status::{Outcome, QuarrelStatus};
use crate::values::*;
use crate::world::QuarrelWorld;

/// Picks the shots that overlap a shape and are on certain layers. By default, all shots.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelRegion {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_SHAPE_EVERYWHERE` by default. A plane picks all that is behind it.
    pub shape: QuarrelShape,
    /// Picks only shots whose kind is on one of these layers; by default on any.
    pub layers: u32,
    /// Not used.
    pub reserved: u32,
    /// Of a sphere's or a box's centre, or a point of a plane.
    pub position: QuarrelVec3,
    /// Of a sphere or a capsule.
    pub radius: f64,
    /// A box's full edges.
    pub size: QuarrelVec3,
    /// Away from what a plane picks.
    pub normal: QuarrelVec3,
    /// One end of a capsule.
    pub from: QuarrelVec3,
    /// Its other end.
    pub to: QuarrelVec3,
    /// Turns the shape about its centre.
    pub rotation: QuarrelQuat,
}

/// A target that a burst reaches.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelCaught {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of a body, the nearest hitbox.
    pub target: QuarrelColliderId,
    /// Its tag.
    pub tag: u64,
    /// From the centre of the burst to its surface; 0 if the centre is inside it.
    pub distance: f64,
    /// The unit vector in which the burst pushes it.
    pub direction: QuarrelVec3,
}

growable!(QuarrelRegion.rotation, QuarrelCaught.direction);

impl Default for QuarrelRegion {
    fn default() -> Self {
        Self { shape: QUARREL_SHAPE_EVERYWHERE, layers: u32::MAX, ..Self::zeroed() }
    }
}

impl QuarrelRegion {
    pub(crate) fn build(self) -> Outcome<Region> {
        let mut region = match self.shape {
            QUARREL_SHAPE_SPHERE => Region::sphere(self.position.get(), self.radius),
            QUARREL_SHAPE_CAPSULE => Region::capsule(self.from.get(), self.to.get(), self.radius),
            QUARREL_SHAPE_BOX => Region::cuboid(self.position.get(), self.size.get()),
            QUARREL_SHAPE_PLANE => Region::behind(self.position.get(), self.normal.get()),
            QUARREL_SHAPE_EVERYWHERE => Region::everywhere(),
            other => return Err(unfit_shape(other, "a region")),
        };
        check_measures!(self);
        set!(region, self, { integers: layers; orientations: rotation; });
        Ok(region)
    }
}

type Changer = fn(&mut World, &Region, ShotChange) -> quarrel::Result<Vec<ShotState>>;

unsafe fn change_all(
    world: QuarrelWorld,
    changer: Changer,
    region: *const QuarrelRegion,
    change: *const QuarrelShotChange,
    list: Outcome<List<QuarrelShotState>>,
) -> QuarrelStatus {
    changing(world, |world| {
        let (region, change) = (read("region", region)?.build()?, read("change", change)?.build()?);
        list?.fill(changer(world, &region, change)?.iter().map(Into::into))
    })
}

/// Fills a `QuarrelRegion` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_region(
    def: *mut QuarrelRegion,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Lists the shots that overlap a region.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    shots: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::sized("shots", shots, struct_size, capacity, count)?;
        list.fill(world.shots_in(&read("region", region)?.build()?)?.iter().map(Into::into))
    })
}

/// Ends all the shots in a region at once, with no event, and lists them as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_end_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    shots: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    changing(world, |world| {
        let list = List::sized("shots", shots, struct_size, capacity, count)?;
        list.fill(world.end_shots_in(&read("region", region)?.build()?)?.iter().map(Into::into))
    })
}

/// Makes one change to all the shots in a region, and lists them as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    change: *const QuarrelShotChange,
    shots: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    let list = List::sized("shots", shots, struct_size, capacity, count);
    change_all(world, World::change_shots_in, region, change, list)
}

/// A parry: mirrors the shots that are on their way into a region off its nearest surface, makes
/// `change` to them too, and lists them as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_reflect_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    change: *const QuarrelShotChange,
    shots: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    let list = List::sized("shots", shots, struct_size, capacity, count);
    change_all(world, World::reflect_shots_in, region, change, list)
}

/// Lists the targets on one of `layers` within `radius` of a point: nearest first, each body once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_targets_within(
    world: QuarrelWorld,
    center: QuarrelVec3,
    radius: f64,
    layers: u32,
    caught: *mut QuarrelCaught,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::sized("caught", caught, struct_size, capacity, count)?;
        list.fill(world.targets_within(center.get(), radius, layers)?.iter().map(|it| {
            QuarrelCaught {
                target: it.target.to_c(),
                tag: it.tag,
                distance: it.distance,
                direction: it.direction.into(),
                ..QuarrelCaught::zeroed()
            }
        }))
    })
}
