//! `quarrel predict`.

use std::io::Write;
use std::path::PathBuf;

use quarrel_scene::{Printable, Scene};

use crate::failure::{Failure, warn};
use crate::layout::{vector, write_json};
use crate::report::write_flights;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A TOML file, or the name of a built-in scene
    scene: PathBuf,
    /// The shot's name
    #[arg(long, value_name = "NAME")]
    shot: String,
    /// Prints JSON instead of the report
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let scene = Scene::open(&arguments.scene)?;
    let predicted = scene.predict(&arguments.shot)?;
    scene.warnings().iter().chain(&predicted.warnings()).for_each(warn);
    if arguments.json {
        return Ok(write_json(out, &predicted)?);
    }
    let shot = predicted.shot();
    let (name, place) = (Printable(shot.name), vector(shot.position));
    writeln!(out, "{}: the predicted path of {name} ends at {place}", Printable(scene.name()))?;
    Ok(write_flights(out, scene.unit(), [shot].into_iter(), predicted.events())?)
}
