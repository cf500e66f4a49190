//! A scene that has been read and checked.

use std::path::Path;
use std::sync::Arc;

use quarrel::{ColliderId, KindId, World};

use crate::plan::Plan;
use crate::problem::{Fault, nearest};
use crate::{BuiltIn, Problem, assets, encoding, limits, read};

/// A world at time 0, and what is to happen to it. It cannot change, and clones share its memory.
#[derive(Clone, Debug)]
pub struct Scene(pub(crate) Arc<Plan>);

impl Scene {
    /// Reads a scene's text. Messages call it `name`. It has no folder, so it can name no files.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problem> {
        Self::from_bytes(name, text.as_bytes(), None)
    }

    /// Adds the kinds of a scene's text to a world of the game's, and returns them with their
    /// names. The scene's targets and obstacles only serve to name layers, and are not added.
    ///
    /// ```
    /// # use quarrel::{World, WorldDef};
    /// let mut world = World::new(WorldDef::default())?;
    /// let kinds = quarrel_scene::Scene::add_kinds("arms", "[kind.dart]\nmass = 0.1", &mut world)?;
    /// assert_eq!(kinds[0].1, "dart");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_kinds(
        name: &str,
        text: &str,
        world: &mut World,
    ) -> Result<Vec<(KindId, String)>, Problem> {
        read_kinds(name, text, world, false)
    }

    /// As [`Scene::add_kinds`], but a kind whose name the world knows is [changed](World::change_kind)
    /// in place, with its releases and its own keys. Kinds that the text leaves out stay as they are.
    /// Text with a mistake changes nothing.
    ///
    /// ```
    /// # use quarrel::{World, WorldDef};
    /// # use quarrel_scene::Scene;
    /// let mut world = World::new(WorldDef::default())?;
    /// Scene::reload_kinds("arms", "[kind.dart]\ndata.damage = 5", &mut world)?;
    /// let dart = world.find_kind("dart")?;
    /// Scene::reload_kinds("arms", "[kind.bolt]\n[kind.dart]\ndata.damage = 8", &mut world)?;
    /// assert_eq!(world.kind_number(dart, "data.damage")?, Some(8.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reload_kinds(
        name: &str,
        text: &str,
        world: &mut World,
    ) -> Result<Vec<(KindId, String)>, Problem> {
        read_kinds(name, text, world, true)
    }

    /// Reads a scene file, and the files that it names, which are relative to its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        let bytes = assets::read_file(path, limits::SCENE_BYTES)
            .map_err(|cause| Problem::new(format_args!("`{name}` {cause}"), None))?;
        Self::from_bytes(&name, &bytes, path.parent())
    }

    /// Loads the file at this path or, if there is none, the [`BuiltIn`] scene with this name.
    pub fn open(file_or_name: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = file_or_name.as_ref();
        let name = path.to_string_lossy();
        if let Some(scene) = BuiltIn::find(&name).filter(|_| !path.is_file()) {
            return Self::parse(scene.name(), scene.text());
        }
        if path.try_exists().unwrap_or(true) {
            return Self::load(path);
        }
        let help = match nearest(&name, BuiltIn::all().map(BuiltIn::name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`quarrel list` names the built-in scenes".into(),
        };
        Err(Problem::new(
            format_args!("`{name}` is neither a file nor a built-in scene"),
            Some(help),
        ))
    }

    /// Reads another version of this scene, with the same name and the same folder.
    #[doc(hidden)]
    pub fn edited(&self, text: &str) -> Result<Self, Problem> {
        Self::from_bytes(&self.0.name, text.as_bytes(), self.0.folder.as_deref())
    }

    fn from_bytes(name: &str, bytes: &[u8], folder: Option<&Path>) -> Result<Self, Problem> {
        check_size(name, bytes)?;
        if bytes.starts_with(b"\x89QUARREL") {
            let help = "a recording is for `quarrel replay`, and a saved run for `--resume`";
            return Err(Problem::new(format_args!("`{name}` is not a scene"), Some(help.into())));
        }
        let (text, _, has_losses) = encoding_rs::UTF_8.decode(bytes);
        let text = encoding::with_plain_line_ends(&text);
        let plan = match text.find(|letter| letter == '\0' || (has_losses && letter == '\u{fffd}'))
        {
            Some(at) => {
                Err(Fault::new(at..at, "the scene is not text in UTF-8").help("save it as UTF-8"))
            }
            None => read::plan(name, &text, folder, None),
        };
        plan.map(|plan| Self(Arc::new(plan))).map_err(|fault| fault.locate(name, &text))
    }

    /// Its path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its TOML.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The meshes, buffers and images that it has read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.files.iter().map(AsRef::as_ref)
    }

    /// How many ticks a run lasts.
    pub fn ticks(&self) -> u64 {
        self.0.ticks
    }

    /// What it calls the unit of length: `m`, unless it says otherwise.
    pub fn unit(&self) -> &str {
        &self.0.unit
    }

    /// What is allowed, but is unlikely to be meant.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// Its effects, sounds and listener, at time 0. Have it [watch](quarrel_fx::Player::watch) a
    /// run's world after every step.
    pub fn effects(&self) -> quarrel_fx::Player {
        self.0.effects.clone()
    }

    /// Its kinds and their names, in the file's order.
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &str)> {
        self.0.kinds.iter().map(|(id, name)| (*id, name.as_str()))
    }

    /// The name of a target or an obstacle. One without is called by its place: `obstacle[0]`.
    /// All the obstacles that one glTF file gives have the same name.
    pub fn collider_name(&self, id: ColliderId) -> Option<&str> {
        self.0.collider_names.get(&id).map(String::as_str)
    }

    pub(crate) fn kind_name(&self, id: KindId) -> &str {
        let kinds = &self.0.kinds;
        kinds.binary_search_by_key(&id, |kind| kind.0).map_or("", |index| &kinds[index].1)
    }
}

fn read_kinds(
    name: &str,
    text: &str,
    world: &mut World,
    reloads: bool,
) -> Result<Vec<(KindId, String)>, Problem> {
    check_size(name, text.as_bytes())?;
    let text = encoding::with_plain_line_ends(&encoding::decode(text.as_bytes()));
    let host = read::Host { world, reloads };
    let plan = read::plan(name, &text, None, Some(host)).map_err(|it| it.locate(name, &text))?;
    *world = plan.world;
    Ok(plan.kinds)
}

fn check_size(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    assets::check_size(bytes.len() as u64, limits::SCENE_BYTES)
        .map_err(|cause| Problem::new(format_args!("`{name}` {cause}"), None))
}
