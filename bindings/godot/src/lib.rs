//! Quarrel as an extension of Godot 4. It converts values, keeps nodes and a world in step, and
//! draws. `docs/godot.md` is the guide.

mod aiming;
mod casts;
mod drawing;
mod event;
mod failure;
mod formulas;
mod kind;
mod kinds;
mod ledger;
mod mirror;
mod nodes;
mod options;
mod prediction;
mod queries;
mod shots;
mod simulation;
mod snapshot;
mod space;

use godot::init::InitStage;
use godot::prelude::*;

fn is_in_editor() -> bool {
    godot::classes::Engine::singleton().is_editor_hint()
}

struct Quarrel;

#[expect(unsafe_code, reason = "Godot calls the library through this entry point")]
mod entry {
    use super::*;

    #[gdextension(entry_symbol = quarrel_init)]
    unsafe impl ExtensionLibrary for Quarrel {
        fn on_stage_init(stage: InitStage) {
            let classes = || nodes::schemas().into_iter().chain([kind::schema()]);
            match stage {
                InitStage::Scene => classes().for_each(options::register),
                InitStage::Editor => classes().for_each(options::register_help),
                _ => {}
            }
        }
    }
}
