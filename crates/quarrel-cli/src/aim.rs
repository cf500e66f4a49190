//! `quarrel aim`.

use std::io::{self, Write};
use std::path::PathBuf;

use quarrel::glam::DVec3;
use quarrel::{ColliderId, Region, Solution, Target, World};
use quarrel_draw::Plot;
use quarrel_scene::{AimedShot, Printable, Scene};

use crate::failure::{Failure, warn};
use crate::layout::{rounded, vector, write_json, write_table};
use crate::picture::PictureFile;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A TOML file, or the name of a built-in scene
    scene: PathBuf,
    /// The name of a shot that has a target
    #[arg(long, value_name = "NAME")]
    shot: String,
    /// Prints JSON instead of the report
    #[arg(long)]
    json: bool,
    /// Also draws the paths, in a .png or an .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PictureFile>,
}

pub(crate) fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let scene = Scene::open(&arguments.scene)?;
    let aimed = scene.aim(&arguments.shot)?;
    scene.warnings().iter().for_each(warn);
    if aimed.solutions().is_cut_short() {
        warn("the search met its bound, so there may be more solutions");
    }
    if let Some(file) = &arguments.plot {
        crate::output::spare_inputs(&scene, &file.path)?;
        file.write(&plot(&arguments.shot, &scene, &aimed)?)?;
    }
    if arguments.json {
        return Ok(write_json(out, &aimed)?);
    }
    Ok(write_report(&arguments.shot, scene.unit(), &aimed, out)?)
}

/// Each launch's path as it would fly, among the targets and obstacles as it is fired.
fn plot(shot: &str, scene: &Scene, aimed: &AimedShot) -> quarrel::Result<Plot> {
    let (mut world, found) = (aimed.world().clone(), aimed.solutions());
    if let Some(point) = aimed.point() {
        // On no layer, so that it is drawn and stops nothing.
        world.add_target(Target::sphere(point, 0.0).layers(0))?;
    }
    let mut plot = Plot::new(&format!("{shot} aimed at {}", aimed.target()), scene, &world);
    for launch in found.all().iter().copied().chain(found.closest()) {
        let (elevation, time) = (rounded(launch.elevation().to_degrees()), launch.time());
        let mut label = format!("{elevation}°, {time:.2} s");
        label.extend(launch.is_blocked().then_some(", blocked"));
        label.extend(found.all().is_empty().then_some(", the closest attempt"));
        plot.add_prediction(&label, &world.predict(&launch.shot(), time)?);
    }
    let longest = found.all().iter().copied().chain(found.closest()).map(|it| it.time());
    let named = world.colliders().find(|it| scene.collider_name(it.id) == Some(aimed.target()));
    if let Some(target) = named.map(|it| it.id) {
        let route = route(world, target, longest.fold(0.0, f64::max))?;
        if route.iter().any(|&point| point != route[0]) {
            plot.add_path(&format!("the way of {}", aimed.target()), &route);
        }
    }
    Ok(plot)
}

/// Where a target goes in the next `seconds`.
fn route(mut world: World, target: ColliderId, seconds: f64) -> quarrel::Result<Vec<DVec3>> {
    const LEGS: u32 = 128;
    world.end_shots_in(&Region::everywhere())?;
    let mut points = vec![world.collider(target)?.position];
    for _ in 0..LEGS {
        world.advance(seconds / f64::from(LEGS))?;
        points.push(world.collider(target)?.position);
    }
    Ok(points)
}

fn write_report(shot: &str, unit: &str, aimed: &AimedShot, out: &mut impl Write) -> io::Result<()> {
    let (shot, target, found) = (Printable(shot), Printable(aimed.target()), aimed.solutions());
    let unit = Printable(unit);
    match (found.all().len(), found.closest().map(|closest| closest.miss())) {
        (0, Some(miss)) => {
            writeln!(
                out,
                "{shot} cannot reach {target}: the closest attempt misses by {miss:.3} {unit}"
            )
        }
        (0, None) => writeln!(out, "{shot} cannot reach {target}"),
        (1, _) => writeln!(out, "{shot} can reach {target} in 1 way"),
        (ways, _) => writeln!(out, "{shot} can reach {target} in {ways} ways"),
    }?;
    let heads = ["fired", "path", "flight time", "elevation", "speed", "velocity", "target at"];
    let launches = found.all().iter().copied().chain(found.closest());
    write_table(out, heads, 2, launches.map(|launch| row(aimed, launch, unit)))
}

fn row(aimed: &AimedShot, launch: Solution, unit: Printable) -> [String; 7] {
    let mut path = match (launch.is_blocked(), aimed.blocker(&launch)) {
        (false, _) => "clear".into(),
        (true, Some(blocker)) => format!("blocked by {}", Printable(blocker)),
        (true, None) if launch.blocker().is_some() => "blocked".into(),
        (true, None) => "expires or leaves the bounds first".into(),
    };
    path.extend(launch.bank().map(|bank| format!(", banks at {}", vector(bank))));
    [
        if aimed.chosen() == Some(launch) { "yes" } else { "no" }.into(),
        path,
        format!("{:.3} s", launch.time()),
        rounded(launch.elevation().to_degrees()) + "°",
        format!("{} {unit}/s", rounded(launch.velocity().length())),
        vector(launch.velocity()),
        vector(launch.position()),
    ]
}
