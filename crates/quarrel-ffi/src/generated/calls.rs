//! The calls that only convert their arguments and their result. Written by `cargo xtask generate`.

use super::*;

/// The launch that is at `offset` after `time` seconds, which must be above 0. If there is none,
/// the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_for_time(
    offset: QuarrelVec3,
    time: f64,
    gravity: QuarrelVec3,
    result: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::launch_for_time(offset.get(), time, gravity.get()))?.export())
    })
}

/// The low and the high arc to `offset` at this `speed`. They are the same at the edge of the
/// range, and without gravity. An offset of zero is reached at once, or straight up and back. If
/// there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launches_at_speed(
    offset: QuarrelVec3,
    speed: f64,
    gravity: QuarrelVec3,
    low: *mut QuarrelLaunch,
    high: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        let (low, high) = (Out::new("low", low)?, Out::new("high", high)?);
        let both = answer(formulas::launches_at_speed(offset.get(), speed, gravity.get()))?;
        low.put(both[0].export()).and(high.put(both[1].export()))
    })
}

/// The low and the high angle above level, in radians, that reach a point at this level `distance`
/// and `height`. `gravity` is its size. If there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_angles(
    distance: f64,
    height: f64,
    speed: f64,
    gravity: f64,
    low: *mut f64,
    high: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        let (low, high) = (Out::new("low", low)?, Out::new("high", high)?);
        let both = answer(formulas::launch_angles(distance, height, speed, gravity))?;
        low.put(both[0].export()).and(high.put(both[1].export()))
    })
}

/// The launch that rises by `height`, and reaches `offset` on its way down. If there is none, the
/// status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_for_apex(
    offset: QuarrelVec3,
    height: f64,
    gravity: QuarrelVec3,
    result: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::launch_for_apex(offset.get(), height, gravity.get()))?.export())
    })
}

/// The launch that reaches `offset` from this `elevation` above level, in radians. There is none
/// unless the barrel points above the target, nor straight up or down, where any speed would do. If
/// there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_launch_for_angle(
    offset: QuarrelVec3,
    elevation: f64,
    gravity: QuarrelVec3,
    result: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?.put(
            answer(formulas::launch_for_angle(offset.get(), elevation, gravity.get()))?.export(),
        )
    })
}

/// The least speed that reaches `offset`. If there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_least_speed(
    offset: QuarrelVec3,
    gravity: QuarrelVec3,
    result: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::least_speed(offset.get(), gravity.get()))?.export())
    })
}

/// The launch at the `least_speed`. Without gravity there is none, as a slower one always works. If
/// there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_slowest_launch(
    offset: QuarrelVec3,
    gravity: QuarrelVec3,
    result: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::slowest_launch(offset.get(), gravity.get()))?.export())
    })
}

/// The least time at which a shot of this `speed` can meet a target that is at `offset` and keeps
/// its `velocity`. Both are as seen from the shooter. If there is none, the status is
/// `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_lead_time(
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    speed: f64,
    result: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::lead_time(offset.get(), velocity.get(), speed))?.export())
    })
}

/// The launch that meets the target at its `lead_time`. It is zero if the target is already here.
/// If there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_lead(
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    speed: f64,
    result: *mut QuarrelLaunch,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::lead(offset.get(), velocity.get(), speed))?.export())
    })
}

/// The shortest turn from one heading to another, both in radians: above -pi, and at most pi. If
/// there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_angle_difference(
    from: f64,
    to: f64,
    result: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?.put(answer(formulas::angle_difference(from, to))?.export())
    })
}

/// The shortest turn from one direction to another in the xy-plane: above -pi, and at most pi. A
/// positive one turns +x toward +y. If there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_signed_angle(
    from: QuarrelVec3,
    to: QuarrelVec3,
    result: *mut f64,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::signed_angle(from.get(), to.get()))?.export())
    })
}

/// `vector`, turned the short way toward `direction` by at most `angle` radians; on an exact tie,
/// from +x toward +y. If either is zero, it stays as it is. If there is none, the status is
/// `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_turn_toward(
    vector: QuarrelVec3,
    direction: QuarrelVec3,
    angle: f64,
    result: *mut QuarrelVec3,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?
            .put(answer(formulas::turn_toward(vector.get(), direction.get(), angle))?.export())
    })
}

/// The velocity for the next `dt` seconds of something that arrives on a goal at `offset`. Move it
/// by that velocity times `dt`. If there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_arrive(
    how: *const QuarrelArrive,
    offset: QuarrelVec3,
    velocity: QuarrelVec3,
    goal_velocity: QuarrelVec3,
    max_speed: f64,
    dt: f64,
    result: *mut QuarrelVec3,
) -> QuarrelStatus {
    guard(|| {
        Out::new("result", result)?.put(
            answer(formulas::arrive(
                read("how", how)?.build()?,
                offset.get(),
                velocity.get(),
                goal_velocity.get(),
                max_speed,
                dt,
            ))?
            .export(),
        )
    })
}

/// The events that the shot will have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_events(
    prediction: QuarrelPrediction,
    items: *mut QuarrelEvent,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        List::sized("items", items, struct_size, capacity, count)?
            .fill(it.events().iter().map(Export::export))
    })
}

/// The first time that it hits, bounces off or sticks in anything. If there is none, the status is
/// `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_first_hit(
    prediction: QuarrelPrediction,
    result: *mut QuarrelEvent,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        Out::sized("result", result, struct_size)?.put(answer(it.first_hit())?.export())
    })
}

/// The shot at the end of the prediction, or as it ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_end(
    prediction: QuarrelPrediction,
    result: *mut QuarrelShotState,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        Out::sized("result", result, struct_size)?.put(it.end().export())
    })
}

/// The report at that time, of a shot that keeps one. If there is none, the status is
/// `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_report(
    prediction: QuarrelPrediction,
    result: *mut QuarrelFlightReport,
    struct_size: u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        Out::sized("result", result, struct_size)?.put(answer(it.report())?.export())
    })
}

/// The shot after so many seconds; `QUARREL_NO_ANSWER` outside the duration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_at(
    prediction: QuarrelPrediction,
    seconds: f64,
    result: *mut QuarrelMoment,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        Out::new("result", result)?.put(answer(it.at(seconds))?.export())
    })
}

/// Each time that its centre passes through a plane, in either direction. Starting on the plane
/// does not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_crossings(
    prediction: QuarrelPrediction,
    point: QuarrelVec3,
    normal: QuarrelVec3,
    items: *mut QuarrelMoment,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        List::new("items", items, capacity, count)?.fill(
            it.crossings(point.get(), normal.get())?.collect::<Vec<_>>().iter().map(Export::export),
        )
    })
}

/// A point every `spacing` metres along the path, from its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_prediction_every(
    prediction: QuarrelPrediction,
    spacing: f64,
    items: *mut QuarrelVec3,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(prediction, |it: &Prediction| {
        List::new("items", items, capacity, count)?
            .fill(it.every(spacing)?.iter().map(Export::export))
    })
}

/// The world's tick when it was taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_snapshot_tick(
    snapshot: QuarrelSnapshot,
    result: *mut u64,
) -> QuarrelStatus {
    asking(snapshot, |it: &Snapshot| Out::new("result", result)?.put(it.tick().export()))
}

/// Its stored form, which every platform and every later release can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_snapshot_to_bytes(
    snapshot: QuarrelSnapshot,
    items: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(snapshot, |it: &Snapshot| {
        List::new("items", items, capacity, count)?.fill(it.to_bytes().iter().map(Export::export))
    })
}

/// As `quarrel_snapshot_to_bytes`, with bytes of the game's own under the same checksum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_snapshot_to_bytes_with(
    snapshot: QuarrelSnapshot,
    attachment: *const u8,
    attachment_count: u32,
    items: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(snapshot, |it: &Snapshot| {
        List::new("items", items, capacity, count)?.fill(
            it.to_bytes_with(array("attachment", attachment, attachment_count)?)
                .iter()
                .map(Export::export),
        )
    })
}

/// When and where each runner can first touch a predicted shot, earliest first. Those who cannot
/// are left out. A shot that is at rest when its prediction ends waits for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_intercept(
    world: QuarrelWorld,
    path: QuarrelPrediction,
    runners: *const QuarrelRunner,
    runner_count: u32,
    items: *mut QuarrelInterception,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Prediction::read(path, |path| {
            List::sized("items", items, struct_size, capacity, count)?.fill(
                it.intercept(
                    path,
                    &Definitions::new("runners", runners, runner_count)?
                        .convert(QuarrelRunner::build)?,
                )?
                .iter()
                .map(Export::export),
            )
        })
    })
}

/// The first target or obstacle on a straight way, with each where the game last put it. If there
/// is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_cast(
    world: QuarrelWorld,
    cast: *const QuarrelCast,
    result: *mut QuarrelCastHit,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::sized("result", result, struct_size)?
            .put(answer(it.cast(read("cast", cast)?.build()?)?)?.export())
    })
}

/// Adds a target. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_target(
    world: QuarrelWorld,
    target: *const QuarrelColliderDef,
    result: *mut QuarrelColliderId,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(result, 1).put(it.add_target(read("target", target)?.target()?)?.export())
    })
}

/// Adds an obstacle. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_obstacle(
    world: QuarrelWorld,
    obstacle: *const QuarrelColliderDef,
    result: *mut QuarrelColliderId,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(result, 1)
            .put(it.add_obstacle(read("obstacle", obstacle)?.obstacle()?)?.export())
    })
}

/// Removes a target or an obstacle. Shots that rest on it wake up.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_collider(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.remove_collider(ColliderId::from_c("collider", collider)?)?))
}

/// Gives a target another radius and, if it is a capsule, another `length` between the centres of
/// its two ends. Its own centre stays where it is. A sphere's length is 0.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_resize(
    world: QuarrelWorld,
    target: QuarrelColliderId,
    radius: f64,
    length: f64,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.resize(TargetId::from_c("target", target)?, radius, length)?))
}

/// Sets how many more hits a target or an obstacle absorbs. With none given, it takes any number.
/// To give none, `hits` is `QUARREL_NO_COUNT`.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_absorbs(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    hits: u32,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.set_absorbs(ColliderId::from_c("collider", collider)?, given_count(hits))?)
    })
}

/// Teleports a target or an obstacle, which touches nothing on the way, and sets its motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_place(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    pose: *const QuarrelPose,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.place(ColliderId::from_c("collider", collider)?, read("pose", pose)?.build()?)?)
    })
}

/// Says what the triangles of a mesh are made of, by their material numbers. A triangle whose
/// number is past the list keeps the obstacle's own material.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_set_materials(
    world: QuarrelWorld,
    obstacle: QuarrelColliderId,
    materials: *const QuarrelMaterial,
    material_count: u32,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.set_materials(
            ObstacleId::from_c("obstacle", obstacle)?,
            &Definitions::new("materials", materials, material_count)?
                .convert(QuarrelMaterial::build)?,
        )?)
    })
}

/// Puts a target or an obstacle on other collision layers. On none, nothing touches it.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_layers(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    layers: u32,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.set_layers(ColliderId::from_c("collider", collider)?, layers)?))
}

/// A target's or an obstacle's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_collider(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    result: *mut QuarrelColliderState,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::sized("result", result, struct_size)?
            .put(it.collider(ColliderId::from_c("collider", collider)?)?.export())
    })
}

/// All targets and obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_colliders(
    world: QuarrelWorld,
    items: *mut QuarrelColliderState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?
            .fill(it.colliders().collect::<Vec<_>>().iter().map(Export::export))
    })
}

/// The work of the latest tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_counters(
    world: QuarrelWorld,
    result: *mut QuarrelCounters,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |it| Out::sized("result", result, struct_size)?.put(it.counters().export()))
}

/// Lists lines that show what is within `radius` of a point: the outlines of the colliders, the
/// fields, the shots' paths in the last tick, and the contacts among the latest events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_debug_lines(
    world: QuarrelWorld,
    center: QuarrelVec3,
    radius: f64,
    ticks: u64,
    items: *mut QuarrelDebugLine,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            {
                let mut list = Vec::new();
                it.debug_lines(center.get(), radius, ticks, &mut list)?;
                list
            }
            .iter()
            .map(Export::export),
        )
    })
}

/// The tags of a kind's live shots, in the order of their ids, positions and instances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_tags(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    items: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?.fill(
            it.tags(KindId::from_c("kind", kind)?)?.collect::<Vec<_>>().iter().map(Export::export),
        )
    })
}

/// The speeds of a kind's live shots in m/s, in the order of their ids, positions and instances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_speeds(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    items: *mut f64,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?.fill(
            it.speeds(KindId::from_c("kind", kind)?)?
                .collect::<Vec<_>>()
                .iter()
                .map(Export::export),
        )
    })
}

/// The radii of a kind's live shots in metres, in the order of their ids, positions and instances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_radii(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    items: *mut f64,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?.fill(
            it.radii(KindId::from_c("kind", kind)?)?.collect::<Vec<_>>().iter().map(Export::export),
        )
    })
}

/// The corners of a shot's tail, from its tip to the shot. There are none if it has no tail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_tail(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    items: *mut QuarrelVec3,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?
            .fill(it.tail(ShotId::from_c("shot", shot)?)?.iter().map(Export::export))
    })
}

/// The seconds since the ticks in which a kind's live shots were fired, in the order of their ids,
/// positions and instances. The kind must keep their age.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_ages(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    items: *mut f64,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?.fill(
            it.ages(KindId::from_c("kind", kind)?)?.collect::<Vec<_>>().iter().map(Export::export),
        )
    })
}

/// Compiles the text of a BulletML file, for an emitter to run. A text that the world has already
/// gives the same id again. A fault is refused with its line. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_script(
    world: QuarrelWorld,
    text: *const c_char,
    result: *mut QuarrelScriptId,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(result, 1).put(it.add_script(self::text("text", text)?)?.export())
    })
}

/// How many scripts were stopped in the latest call that stepped or advanced, because they took too
/// many steps without a wait, or called themselves too deeply. A bullet whose script is stopped
/// flies on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_stopped_scripts(
    world: QuarrelWorld,
    result: *mut u64,
) -> QuarrelStatus {
    reading(world, |it| Out::new("result", result)?.put(it.stopped_scripts().export()))
}

/// Stops an emitter. Its shots fly on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_emitter(
    world: QuarrelWorld,
    emitter: QuarrelEmitterId,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.remove_emitter(EmitterId::from_c("emitter", emitter)?)?))
}

/// Makes every shot of `kind` fire `pattern` at each of its events of type `on`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_release(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    on: QuarrelEventType,
    pattern: *const QuarrelPattern,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.add_release(
            KindId::from_c("kind", kind)?,
            word("on", on)?,
            read("pattern", pattern)?.build()?,
        )?)
    })
}

/// Adds a field, which shots feel from the next tick on. Those at rest wake if it moves them.
/// `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_field(
    world: QuarrelWorld,
    field: *const QuarrelField,
    result: *mut QuarrelFieldId,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(result, 1).put(it.add_field(read("field", field)?.build()?)?.export())
    })
}

/// Changes all about a field but its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_field(
    world: QuarrelWorld,
    id: QuarrelFieldId,
    field: *const QuarrelField,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.change_field(FieldId::from_c("id", id)?, read("field", field)?.build()?)?)
    })
}

/// Removes a field. Shots that were in it get no event.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_field(
    world: QuarrelWorld,
    id: QuarrelFieldId,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.remove_field(FieldId::from_c("id", id)?)?))
}

/// How many fields there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_field_count(
    world: QuarrelWorld,
    result: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| Out::new("result", result)?.put(it.field_count().export()))
}

/// Lists lines that show the fields within `radius` of a point: their borders, and arrows along
/// their pull or flow in the upright plane through that point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_field_lines(
    world: QuarrelWorld,
    center: QuarrelVec3,
    radius: f64,
    items: *mut QuarrelDebugLine,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            {
                let mut list = Vec::new();
                it.field_lines(center.get(), radius, &mut list)?;
                list
            }
            .iter()
            .map(Export::export),
        )
    })
}

/// Fires a shot, which starts to move in the next tick. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    result: *mut QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(result, 1).put(it.fire(read("shot", shot)?.build()?)?.export())
    })
}

/// Gives a kind a new definition, also for its live shots. They keep their ids, their motion and
/// what is left of their lifetimes, and the kind keeps its releases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_kind(
    world: QuarrelWorld,
    id: QuarrelKindId,
    kind: *const QuarrelKindDef,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.change_kind(KindId::from_c("id", id)?, read("kind", kind)?.build()?)?)
    })
}

/// Removes a kind, with its names and the emitters and releases that fire it. Its shots end at
/// once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_kind(
    world: QuarrelWorld,
    kind: QuarrelKindId,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.remove_kind(KindId::from_c("kind", kind)?)?))
}

/// Takes away all that a kind's shots release.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_releases(
    world: QuarrelWorld,
    kind: QuarrelKindId,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.remove_releases(KindId::from_c("kind", kind)?)?))
}

/// Changes a kind's time scale from the next tick on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_time_scale(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    time_scale: f64,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.set_time_scale(KindId::from_c("kind", kind)?, time_scale)?))
}

/// All kinds, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_kinds(
    world: QuarrelWorld,
    items: *mut QuarrelKindId,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?
            .fill(it.kinds().collect::<Vec<_>>().iter().map(Export::export))
    })
}

/// The kind that scene text gave this name. Names are a part of snapshots and recordings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_find_kind(
    world: QuarrelWorld,
    name: *const c_char,
    result: *mut QuarrelKindId,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("result", result)?.put(it.find_kind(self::text("name", name)?)?.export())
    })
}

/// The name that finds a kind. If there is none, the status is `QUARREL_NO_ANSWER`. It lists the
/// bytes, and then a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_kind_name(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    name: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        list_name(answer(it.kind_name(KindId::from_c("kind", kind)?))?, name, capacity, count)
    })
}

/// The target or obstacle that the world's scene gave this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_find_collider(
    world: QuarrelWorld,
    name: *const c_char,
    result: *mut QuarrelColliderId,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("result", result)?.put(it.find_collider(self::text("name", name)?)?.export())
    })
}

/// The bit of the collision layer that scene text gave this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_find_layer(
    world: QuarrelWorld,
    name: *const c_char,
    result: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("result", result)?.put(it.find_layer(self::text("name", name)?)?.export())
    })
}

/// The bit of the layer of shots that scene text gave this name, by which a region picks them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_find_shot_layer(
    world: QuarrelWorld,
    name: *const c_char,
    result: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("result", result)?.put(it.find_shot_layer(self::text("name", name)?)?.export())
    })
}

/// Reads a number of a kind's by its key, such as "mass" or "bounce.friction", or one of the
/// designer's own, such as "data.damage". True is 1. It is `QUARREL_NO_ANSWER` if that is unset or
/// no number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_kind_number(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    key: *const c_char,
    result: *mut f64,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("result", result)?.put(
            answer(it.kind_number(KindId::from_c("kind", kind)?, self::text("key", key)?)?)?
                .export(),
        )
    })
}

/// Reads a text among the designer's own keys, such as `data.sound`. It is `QUARREL_NO_ANSWER` if
/// that is unset or no text. It lists the bytes, and then a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_kind_text(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    key: *const c_char,
    name: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        list_name(
            answer(it.kind_text(KindId::from_c("kind", kind)?, self::text("key", key)?)?)?,
            name,
            capacity,
            count,
        )
    })
}

/// Fires a shot as if that had been done `ticks` ago, and flies it up to now against the targets,
/// the obstacles and the wind as they were in each of those ticks. It needs a history of that
/// length. Its owner is not taken back with them. `made` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire_late(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    ticks: u64,
    made: *mut QuarrelPrediction,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(made, 1).hand_over(it.fire_late(read("shot", shot)?.build()?, ticks)?)
    })
}

/// All of a live shot's state, for `quarrel_world_import_shot`. The bytes are versioned and
/// checksummed. Its tag must be 0, or its alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_export_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    items: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?
            .fill(it.export_shot(ShotId::from_c("shot", shot)?)?.iter().map(Export::export))
    })
}

/// Takes in a shot that was exported `ticks` ago, and flies it up to now as
/// `quarrel_world_fire_late` does. If a live shot has its tag, this corrects that one, which keeps
/// its id. Both worlds must have the same kinds, in the same order. `made` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_import_shot(
    world: QuarrelWorld,
    bytes: *const u8,
    byte_count: u32,
    ticks: u64,
    made: *mut QuarrelPrediction,
) -> QuarrelStatus {
    changing(world, |it| {
        Out::optional(made, 1).hand_over(it.import_shot(array("bytes", bytes, byte_count)?, ticks)?)
    })
}

/// A live shot with this tag, unless the tag is 0. It looks through all shots. If there is none,
/// the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_shot_with_tag(
    world: QuarrelWorld,
    tag: u64,
    result: *mut QuarrelShotId,
) -> QuarrelStatus {
    reading(world, |it| Out::new("result", result)?.put(answer(it.shot_with_tag(tag))?.export()))
}

/// Changes the wind, in m/s, from the next tick on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_wind(world: QuarrelWorld, wind: QuarrelVec3) -> QuarrelStatus {
    changing(world, |it| Ok(it.set_wind(wind.get())?))
}

/// Changes gravity, in m/s^2, from the next tick on. Up stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_gravity(
    world: QuarrelWorld,
    gravity: QuarrelVec3,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.set_gravity(gravity.get())?))
}

/// How many of its units a metre is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_units_per_meter(
    world: QuarrelWorld,
    result: *mut f64,
) -> QuarrelStatus {
    reading(world, |it| Out::new("result", result)?.put(it.units_per_meter().export()))
}

/// Uses at most so many threads; 0, the default, is all of them. It changes the speed, and never a
/// result.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_threads(world: QuarrelWorld, threads: u32) -> QuarrelStatus {
    changing(world, |it| {
        it.set_threads(threads as _);
        Ok(())
    })
}

/// Moves a target or an obstacle in a straight line to `position`, touching the shots on its way.
/// That takes the next tick or, if the game advances by frames, the next frame's time. Queries see
/// it there at once.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_move_to(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    position: QuarrelVec3,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.move_to(ColliderId::from_c("collider", collider)?, position.get())?))
}

/// What a shot will do in the `seconds` after it is fired, without changing the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    seconds: f64,
    made: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("made", made)?.hand_over(it.predict(&read("shot", shot)?.build()?, seconds)?)
    })
}

/// As `quarrel_world_predict`, for a shot that will be fired when the `tick` of `QuarrelWorldState`
/// is `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict_from(
    world: QuarrelWorld,
    tick: u64,
    shot: *const QuarrelShot,
    seconds: f64,
    made: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("made", made)?.hand_over(it.predict_from(
            tick,
            &read("shot", shot)?.build()?,
            seconds,
        )?)
    })
}

/// What a live shot will do in the next `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_predict_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    seconds: f64,
    made: *mut QuarrelPrediction,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("made", made)?.hand_over(it.predict_shot(ShotId::from_c("shot", shot)?, seconds)?)
    })
}

/// Starts to record every call that changes the world, in place of any earlier recording.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_start_recording(
    world: QuarrelWorld,
    max_bytes: u32,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.start_recording(max_bytes as _)?))
}

/// The shots that overlap a region.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    items: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?
            .fill(it.shots_in(&read("region", region)?.build()?)?.iter().map(Export::export))
    })
}

/// Ends the shots in a region at once, with no event, and returns them as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_end_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    items: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    changing(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?
            .fill(it.end_shots_in(&read("region", region)?.build()?)?.iter().map(Export::export))
    })
}

/// Makes one change to all the shots in a region, and returns them as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    change: *const QuarrelShotChange,
    items: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    changing(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            it.change_shots_in(
                &read("region", region)?.build()?,
                read("change", change)?.build()?,
            )?
            .iter()
            .map(Export::export),
        )
    })
}

/// A parry: mirrors the velocity of each shot in a region off the region's nearest surface, and
/// makes `change` to it too. Shots that are already on their way out are left alone. Returns the
/// reflected shots as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_reflect_shots_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    change: *const QuarrelShotChange,
    items: *mut QuarrelShotState,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    changing(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            it.reflect_shots_in(
                &read("region", region)?.build()?,
                read("change", change)?.build()?,
            )?
            .iter()
            .map(Export::export),
        )
    })
}

/// Who is within `radius` of a point, among the targets on one of `layers`: nearest first, and each
/// body once. `burst_radius` asks the same for every shot that ends, at the very moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_targets_within(
    world: QuarrelWorld,
    center: QuarrelVec3,
    radius: f64,
    layers: u32,
    items: *mut QuarrelCaught,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?
            .fill(it.targets_within(center.get(), radius, layers)?.iter().map(Export::export))
    })
}

/// What the latest loop found. If there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_rollback_check_divergence(
    rollback_check: QuarrelRollbackCheck,
    result: *mut QuarrelDivergence,
    struct_size: u32,
) -> QuarrelStatus {
    asking(rollback_check, |it: &RollbackCheck| {
        Out::sized("result", result, struct_size)?.put(answer(it.divergence())?.export())
    })
}

/// The nearest target that a search allows, where the game last put it. Sensors are never found. If
/// there is none, the status is `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_nearest(
    world: QuarrelWorld,
    search: *const QuarrelSearch,
    result: *mut QuarrelFound,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::sized("result", result, struct_size)?
            .put(answer(it.nearest(read("search", search)?.build()?)?)?.export())
    })
}

/// Lists the targets that a search allows: nearest first, and each body once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_search(
    world: QuarrelWorld,
    search: *const QuarrelSearch,
    items: *mut QuarrelFound,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            {
                let mut list = Vec::new();
                it.search(read("search", search)?.build()?, &mut list)?;
                list
            }
            .iter()
            .map(Export::export),
        )
    })
}

/// Lists what each of many searches finds, in their order. If one is refused, all are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_search_all(
    world: QuarrelWorld,
    searches: *const QuarrelSearch,
    search_count: u32,
    items: *mut QuarrelFound,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            {
                let mut list = Vec::new();
                it.search_all(
                    &Definitions::new("searches", searches, search_count)?
                        .convert(QuarrelSearch::build)?,
                    &mut list,
                )?;
                list
            }
            .iter()
            .map(Export::export),
        )
    })
}

/// Lists the targets that overlap a region, whose layers are here collision layers: nearest to its
/// centre first, and each body once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_targets_in(
    world: QuarrelWorld,
    region: *const QuarrelRegion,
    items: *mut QuarrelFound,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?.fill(
            {
                let mut list = Vec::new();
                it.targets_in(&read("region", region)?.build()?, &mut list)?;
                list
            }
            .iter()
            .map(Export::export),
        )
    })
}

/// How many more shots fit under `max_shots`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_room(
    world: QuarrelWorld,
    result: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| Out::new("result", result)?.put(it.room().export()))
}

/// The least tick rate at which this shot starts out accurate in whole steps: one at which drag,
/// damping and spin change its velocity by no more than 5% in a tick. Below it the default stepper
/// takes substeps, which cost time; an engine's stepper is as inaccurate as its engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_tick_rate_needed(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    result: *mut f64,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::new("result", result)?
            .put(it.tick_rate_needed(&read("shot", shot)?.build()?)?.export())
    })
}

/// A live shot's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    result: *mut QuarrelShotState,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::sized("result", result, struct_size)?
            .put(it.shot(ShotId::from_c("shot", shot)?)?.export())
    })
}

/// Changes a live shot. A new position, velocity, spin or kind wakes a resting one, and frees a
/// stuck one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    change: *const QuarrelShotChange,
) -> QuarrelStatus {
    changing(world, |it| {
        Ok(it.change_shot(ShotId::from_c("shot", shot)?, read("change", change)?.build()?)?)
    })
}

/// Frees the shots that rest on, or are stuck in, one of the game's own colliders. Call it when
/// that collider moves or goes; for the world's own it happens by itself.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_wake_shots_on(world: QuarrelWorld, collider: u64) -> QuarrelStatus {
    changing(world, |it| {
        it.wake_shots_on(collider);
        Ok(())
    })
}

/// Ends a shot at once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |it| Ok(it.remove_shot(ShotId::from_c("shot", shot)?)?))
}

/// The live shots of a kind, in the order of `quarrel_world_positions` and
/// `quarrel_world_instances`. That order changes as shots come and go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_shots(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    items: *mut QuarrelShotId,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::new("items", items, capacity, count)?.fill(
            it.shots(KindId::from_c("kind", kind)?)?.collect::<Vec<_>>().iter().map(Export::export),
        )
    })
}

/// The report of a shot that was fired with `report`, while it lives or if it ended in the latest
/// call that stepped or advanced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_flight_report(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    result: *mut QuarrelFlightReport,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |it| {
        Out::sized("result", result, struct_size)?
            .put(it.flight_report(ShotId::from_c("shot", shot)?)?.export())
    })
}

/// Copies all that decides the world's future.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_snapshot(
    world: QuarrelWorld,
    made: *mut QuarrelSnapshot,
) -> QuarrelStatus {
    reading(world, |it| Out::new("made", made)?.hand_over(it.snapshot()))
}

/// Makes this the world that the snapshot was taken of, ids included, with no events.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_restore(
    world: QuarrelWorld,
    snapshot: QuarrelSnapshot,
) -> QuarrelStatus {
    changing(world, |it| {
        Snapshot::read(snapshot, |snapshot| {
            it.restore(snapshot);
            Ok(())
        })
    })
}

/// A hash of the state and of every event so far. Worlds that were given the same calls have the
/// same hash on every platform, instruction set and thread count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_hash(
    world: QuarrelWorld,
    result: *mut u64,
) -> QuarrelStatus {
    reading(world, |it| Out::new("result", result)?.put(it.hash().export()))
}

/// The name of a kind's stage, by the number that an event or a shot's state gives. It lists the
/// bytes, and then a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_stage_name(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    stage: u32,
    name: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        list_name(it.stage_name(KindId::from_c("kind", kind)?, stage as _)?, name, capacity, count)
    })
}

/// Lets a frame's `seconds` pass, and returns how many ticks that came to. What is left of a tick
/// is carried over, so the frame rate never changes a flight. The frame's moves are spread over
/// that time. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_advance(
    world: QuarrelWorld,
    seconds: f64,
    result: *mut u64,
) -> QuarrelStatus {
    changing(world, |it| Out::optional(result, 1).put(it.advance(seconds)?.export()))
}

/// What happened in the latest call that stepped or advanced, by time and then by shot id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_events(
    world: QuarrelWorld,
    items: *mut QuarrelEvent,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |it| {
        List::sized("items", items, struct_size, capacity, count)?
            .fill(it.events().iter().map(Export::export))
    })
}

/// Takes effect from the next sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_set_listener(
    effects: QuarrelEffects,
    listener: *const QuarrelListener,
) -> QuarrelStatus {
    playing(effects, |it| Ok(it.set_listener(read("listener", listener)?.build()?)?))
}

/// Frames a second: from 8,000 to 384,000, and 48,000 by default.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_effects_set_sample_rate(
    effects: QuarrelEffects,
    sample_rate: u32,
) -> QuarrelStatus {
    playing(effects, |it| Ok(it.set_sample_rate(sample_rate as _)?))
}

/// Drops the sound up to the latest look.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_effects_skip_sound(effects: QuarrelEffects) -> QuarrelStatus {
    playing(effects, |it| {
        it.skip_sound();
        Ok(())
    })
}
