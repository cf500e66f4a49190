//! `quarrel view`.

use std::path::PathBuf;

use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene file, or the name of a built-in scene
    #[arg(default_value = "cannon")]
    scene: PathBuf,
    /// Prints what happens, as lines of JSON
    #[arg(long)]
    log: bool,
}

#[cfg(feature = "view")]
pub(crate) fn execute(arguments: &Arguments) -> Result<(), Failure> {
    use std::io::{Write, stdout};

    let scene = quarrel_scene::Scene::open(&arguments.scene)?;
    scene.warnings().iter().for_each(crate::failure::warn);
    let mut viewer = quarrel_view::Viewer::new(scene);
    if arguments.scene.is_file() {
        viewer = viewer.watch(&arguments.scene);
    }
    if arguments.log {
        // The window outlives a reader who stops.
        viewer = viewer.log(|line| _ = writeln!(stdout(), "{line}"));
    }
    viewer.open_window().map_err(|cause| Failure::Other(format!("cannot open a window: {cause}")))
}

#[cfg(not(feature = "view"))]
pub(crate) fn execute(_: &Arguments) -> Result<(), Failure> {
    let help = "build it in: `cargo run --release --features view -- view SCENE`";
    Err(Failure::Other(format!("this `quarrel` was built without the viewer\n  help: {help}")))
}
