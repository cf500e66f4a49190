//! From TOML to a checked plan. Most keys are declared options, which `options` reads and the
//! engine checks. The other files read shapes, names and files.

mod action;
mod aim;
mod bulk;
mod collider;
mod data;
mod document;
mod doubts;
mod effects;
mod emitter;
mod field;
mod geometry;
mod heightfield;
mod kind;
mod look;
mod materials;
mod mesh;
mod names;
mod options;
mod orders;
mod player;
mod shot;
mod soccer;
mod steer;
mod system;
mod table;
mod tank;
mod tiles;
mod value;
mod world;

use std::collections::HashMap;
use std::sync::Arc;

use quarrel::{ColliderId, Labels, World};

use self::geometry::Geometry;
use self::kind::KindFacts;
use self::names::{Layers, Names};
use self::table::{Table, each_table};
use self::value::{Path, Value};
use crate::plan::Plan;
use crate::problem::Result;

/// The latest version of the format.
const VERSION: u64 = 2;

/// A plan in the making, and what later sections need to know of earlier ones.
struct Reader<'a> {
    plan: Plan,
    text: &'a str,
    /// Of the format. A file that does not say has the first.
    version: u64,
    geometry: Geometry<'a>,
    effects: effects::Library,
    layers: Layers,
    /// The layers that kinds are on, which are apart from those of colliders.
    shot_layers: Layers,
    /// The number of each body that hitboxes have named.
    bodies: HashMap<String, u64>,
    materials: materials::Materials,
    removal_ticks: HashMap<ColliderId, u64>,
    colliders: Names<ColliderId>,
    kinds: Names<KindFacts>,
    fields: Names<()>,
    shots: Names<orders::ShotFacts>,
    /// The number of each salvo, and the tick and the fraction at which it is fired.
    salvos: HashMap<String, (usize, (u64, f64))>,
    /// The first target of no size on each set of layers.
    point_targets: Vec<(u32, String)>,
    doubts: doubts::Doubts,
    /// Its kinds and their own keys. The rest is filled in at the end.
    labels: Labels,
    reloads: bool,
}

/// A world of the game's own, which is to get a scene's kinds.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    pub world: &'a World,
    /// Whether a kind takes the place of the one that has its name, or else is added beside it.
    pub reloads: bool,
}

/// With a `host`, the plan is that world with the scene's kinds added, and nothing else.
pub(crate) fn plan(
    name: &str,
    text: &str,
    folder: Option<&std::path::Path>,
    host: Option<Host>,
) -> Result<Plan> {
    let document = document::parse(text)?;
    let root = Table::of(Value { path: Path::Root, node: &document })?;
    // First, because a later version may have keys that this one does not know.
    let version = root.get("version").map_or(Ok(1), read_version)?;
    let [camera, layers, materials] = ["camera", "layers", "material"].map(|key| root.get(key));
    let [settings, kinds, targets, obstacles, shots] =
        ["world", "kind", "target", "obstacle", "shot"].map(|key| root.get(key));
    let [effects, listener] = ["effect", "listener"].map(|key| root.get(key));
    let [emitters, actions, fields] = ["emitter", "action", "field"].map(|key| root.get(key));
    let [tank, player] = ["tank", "player"].map(|key| root.get(key));
    let [commands, soccer] = ["command", "match"].map(|key| root.get(key));
    root.finish()?;

    let world::Settings { world, ticks, unit, max_events, seed, stepper } =
        world::read(settings, emitter::usual_max_shots(kinds, emitters))?;
    let known = host.map(|host| host.world.labels());
    let mut reader = Reader {
        geometry: Geometry::new(folder, world.dimensions() == 2),
        effects: effects::library(effects)?,
        plan: Plan {
            name: name.into(),
            effects: effects::player(&world, seed, listener)?,
            text: text.into(),
            folder: folder.map(Into::into),
            world,
            ticks,
            unit,
            max_events,
            looks: Default::default(),
            kinds: Vec::new(),
            collider_names: HashMap::new(),
            body_names: Vec::new(),
            field_names: HashMap::new(),
            levels: Default::default(),
            shots: Vec::new(),
            places: HashMap::new(),
            removals: Vec::new(),
            actions: Vec::new(),
            commands: Vec::new(),
            emitters: Vec::new(),
            has_releases: false,
            scripts: Vec::new(),
            files: Vec::new(),
            controls: Default::default(),
            tank: None,
            soccer: None,
            warnings: Vec::new(),
        },
        text,
        version,
        layers: Layers::new(known.map(|it| &it.layers)),
        shot_layers: Layers::new(known.map(|it| &it.shot_layers)),
        labels: known.cloned().unwrap_or_default(),
        reloads: host.is_some_and(|host| host.reloads),
        bodies: HashMap::new(),
        materials: materials::Materials::read(materials)?,
        removal_ticks: HashMap::new(),
        colliders: Names::new("target or obstacle"),
        kinds: Names::new("kind"),
        fields: Names::new("field"),
        shots: Names::new("shot"),
        salvos: HashMap::new(),
        point_targets: Vec::new(),
        doubts: doubts::Doubts::under(stepper),
    };
    layers.map_or(Ok(()), |table| reader.layers.number(table))?;
    // Version 1 numbers them as they come, so that reordering a file changes them.
    if version > 1 {
        reader.layers.define_sorted([targets, obstacles]);
    }
    each_table(targets, |table| reader.target(table))?;
    reader.geometry.count_hills(obstacles)?;
    each_table(obstacles, |table| reader.obstacle(table))?;
    materials.map_or(Ok(()), |it| reader.materials.check_use(it))?;
    if let Some(host) = host {
        reader.plan.world.clone_from(host.world);
    }
    kinds.map_or(Ok(()), |kinds| reader.kinds(kinds))?;
    if host.is_some() {
        return Ok(reader.into_plan(false));
    }
    each_table(fields, |table| reader.field(table))?;
    tank.map_or(Ok(()), |tank| reader.tank(tank))?;
    soccer.map_or(Ok(()), |soccer| reader.soccer(soccer, seed))?;
    each_table(shots, |table| reader.shot(table))?;
    each_table(commands, |table| reader.command(table))?;
    reader.sort_shots();
    each_table(emitters, |table| reader.emitter(table))?;
    if actions.is_some() {
        let mut trial = reader.plan.world.clone();
        each_table(actions, |table| reader.action(table, &mut trial))?;
    }
    player.map_or(Ok(()), |player| reader.player(player))?;
    reader.warn_of_doubts();
    camera.map_or(Ok(()), |camera| reader.camera(camera))?;

    let mut plan = reader.into_plan(true);
    plan.kinds.sort_by_key(|kind| kind.0);
    let names = plan.shots.iter().enumerate().rev();
    plan.places = names.filter_map(|(place, shot)| Some((shot.name.clone()?, place))).collect();
    plan.tank.iter_mut().for_each(|tank| tank.script.sort_by(|a, b| a.0.total_cmp(&b.0)));
    plan.actions.sort_by_key(|action| action.tick);
    plan.removals.sort_by_key(|removal| removal.0);
    Ok(plan)
}

impl Reader<'_> {
    /// Gives the world its names.
    fn into_plan(self, has_the_colliders: bool) -> Plan {
        let Self { mut plan, mut labels, .. } = self;
        (labels.layers, labels.shot_layers) = (self.layers.into_map(), self.shot_layers.into_map());
        if has_the_colliders {
            labels.colliders = self.colliders.into_map();
        }
        plan.world.set_labels(Arc::new(labels));
        Plan { files: self.geometry.files, ..plan }
    }
}

fn read_version(value: Value) -> Result<u64> {
    match value.read()? {
        known @ 1..=VERSION => Ok(known),
        0 => Err(value.fault("must be 1 or more")),
        later => Err(value
            .fault(format_args!("is {later}, but this release reads only up to {VERSION}"))
            .help("use a later release of Quarrel")),
    }
}
