//! Reading many shots at once, to draw them.

use quarrel::KindId;
use quarrel::glam::Mat4;

use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// The engine's own columns for one kind. They last until any call, on any thread, changes or frees
/// the world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPositions {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// How many live shots the kind has, and so the length of each column.
    pub count: u32,
    /// Metres along x.
    pub x: *const f32,
    /// Metres along y.
    pub y: *const f32,
    /// Metres along z.
    pub z: *const f32,
}

/// Where to draw a shot in this frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelInstance {
    /// Of its centre.
    pub position: QuarrelVec3f,
    /// A unit vector along its nose, or else its velocity, or else up.
    pub nose: QuarrelVec3f,
}

growable!(QuarrelPositions.z);

/// Where a kind's shots were at the end of the last tick, with no copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_positions(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    positions: *mut QuarrelPositions,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let columns = world.positions(KindId::from_c("kind", kind)?)?;
        let [x, y, z] = [columns.x, columns.y, columns.z].map(<[f32]>::as_ptr);
        let count = columns.x.len() as u32;
        Out::sized("positions", positions, struct_size)?.put(QuarrelPositions {
            struct_size,
            count,
            x,
            y,
            z,
        })
    })
}

/// Lists a kind's shots `interpolation` of the way through the last tick: pass the world's, or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_instances(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    interpolation: f64,
    instances: *mut QuarrelInstance,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::new("instances", instances, capacity, count)?;
        let instances = world.instances(KindId::from_c("kind", kind)?, interpolation)?;
        list.fill(
            instances
                .map(|it| QuarrelInstance { position: it.position.into(), nose: it.nose.into() }),
        )
    })
}

/// As `quarrel_world_instances`, as 4 by 4 matrices that place a model which points along +x. Each
/// is 16 floats, column by column. `capacity` and `count` are in matrices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_transforms(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    interpolation: f64,
    matrices: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::new("matrices", matrices.cast::<[f32; 16]>(), capacity, count)?;
        let instances = world.instances(KindId::from_c("kind", kind)?, interpolation)?;
        list.fill(instances.map(|it| Mat4::from(it.transform()).to_cols_array()))
    })
}
