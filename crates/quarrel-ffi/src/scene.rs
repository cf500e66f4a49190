//! Worlds and kinds from the text of a scene file.

use std::collections::HashMap;
use std::ffi::c_char;

use quarrel_scene::{Run, Scene};

use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::world::QuarrelWorld;

/// What errors call the text.
const NAME: &str = "scene";

/// Makes the world of a scene's text at time 0: its settings, kinds, targets, obstacles and emitters.
/// What the scene schedules (shots, removals, commands, actions) is left out. It can name no files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_from_scene(
    text: *const c_char,
    world: *mut QuarrelWorld,
) -> QuarrelStatus {
    guard(|| {
        let out = Out::new("world", world)?;
        let scene = Scene::parse(NAME, crate::memory::text("text", text)?)?;
        let run = Run::new(scene.clone());
        let mut session = Session::new(run.world().clone());
        session.effects = Some(scene.effects());
        session.kind_names.extend(scene.kinds().map(|(id, name)| (name.into(), id.to_c())));
        let named = |id: quarrel::ColliderId| Some((scene.collider_name(id)?.into(), id.to_c()));
        session.collider_names.extend(run.world().colliders().filter_map(|it| named(it.id)));
        out.put(session.register()?)
    })
}

/// Adds the `[kind.NAME]` tables of a scene's text to a world. Find them with
/// `quarrel_world_find_kind`; a name that is used again then means the later kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_kinds(
    world: QuarrelWorld,
    text: *const c_char,
) -> QuarrelStatus {
    guard(|| {
        Session::write(world, |session| {
            let kinds =
                Scene::add_kinds(NAME, crate::memory::text("text", text)?, session.world_mut()?)?;
            session.added_kinds = kinds.iter().map(|(id, _)| id.to_c()).collect();
            session.kind_names.extend(kinds.into_iter().map(|(id, name)| (name, id.to_c())));
            Ok(())
        })
    })
}

/// Lists the kinds that the latest `quarrel_world_add_kinds` added, in the order of its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_added_kinds(
    world: QuarrelWorld,
    kinds: *mut QuarrelKindId,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(world, |it: &Session| {
        List::new("kinds", kinds, capacity, count)?.fill(it.added_kinds.iter().copied())
    })
}

/// Lists the bytes of the name that finds a kind, and then a zero byte; or gives `QUARREL_NO_ANSWER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_kind_name(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    name: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    asking(world, |it: &Session| {
        list_name(
            answer(it.kind_names.iter().find(|named| *named.1 == kind))?.0,
            name,
            capacity,
            count,
        )
    })
}

unsafe fn find(names: &HashMap<String, u64>, name: *const c_char, id: *mut u64) -> Outcome {
    let name = crate::memory::text("name", name)?;
    let unknown =
        || Refusal::invalid("name", format_args!("is {name:?}, which no scene text gave"));
    Out::new("id", id)?.put(*names.get(name).ok_or_else(unknown)?)
}

/// The kind that scene text gave this name. Names are not part of a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_find_kind(
    world: QuarrelWorld,
    name: *const c_char,
    id: *mut QuarrelKindId,
) -> QuarrelStatus {
    guard(|| Session::read(world, |session| find(&session.kind_names, name, id)))
}

/// The target or obstacle that the world's scene gave this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_find_collider(
    world: QuarrelWorld,
    name: *const c_char,
    id: *mut QuarrelColliderId,
) -> QuarrelStatus {
    guard(|| Session::read(world, |session| find(&session.collider_names, name, id)))
}
