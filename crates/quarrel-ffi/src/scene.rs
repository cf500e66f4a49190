//! Worlds and kinds from the text of a scene file.

use std::ffi::c_char;

use quarrel::{KindId, World};
use quarrel_scene::{Problem, Run, Scene};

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
    read_kinds(world, text, Scene::add_kinds)
}

/// As `quarrel_world_add_kinds`, but a kind whose name the world knows is changed in place, with its
/// shots in flight. Text with a mistake changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_reload_kinds(
    world: QuarrelWorld,
    text: *const c_char,
) -> QuarrelStatus {
    read_kinds(world, text, Scene::reload_kinds)
}

type ReadKinds = fn(&str, &str, &mut World) -> Result<Vec<(KindId, String)>, Problem>;

unsafe fn read_kinds(world: QuarrelWorld, text: *const c_char, read: ReadKinds) -> QuarrelStatus {
    guard(|| {
        Session::write(world, |session| {
            let kinds = read(NAME, crate::memory::text("text", text)?, session.world_mut()?)?;
            session.added_kinds = kinds.iter().map(|(id, _)| id.to_c()).collect();
            Ok(())
        })
    })
}

/// Lists the kinds of the text that was last added or reloaded, in its order.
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
