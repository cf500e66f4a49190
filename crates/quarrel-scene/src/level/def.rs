//! How a level's file is read.

use std::path::{Path, PathBuf};

use super::Level;
use crate::problem::suggestion;
use crate::text::clipped;
use crate::{Problem, assets, limits};

/// What else modelling programs save.
const OTHER_FORMATS: [&str; 9] =
    ["fbx", "blend", "dae", "usd", "usda", "usdz", "stl", "ply", "3ds"];

/// Options for reading a [`Level`].
///
/// ```
/// # use quarrel_scene::LevelDef;
/// let in_centimetres = b"v 0 0 0\nv 0 0 900\nv 900 0 0\nf 1 2 3";
/// let level = LevelDef::new().scale(0.01).read(in_centimetres)?;
/// assert_eq!(level.pieces()[0].mesh().vertices()[1], [0.0, 0.0, 9.0]);
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelDef {
    pub(crate) scale: f64,
    pub(crate) nodes: Option<Vec<String>>,
}

/// Why a file gave no level.
pub(crate) enum Refusal {
    /// The words that follow the file's name.
    File(String),
    /// The file has no node with a chosen name.
    Node { name: String, help: String },
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::File(cause)
    }
}

impl Refusal {
    pub(crate) fn unknown_node<'a>(
        name: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let quotable = names.filter(|name| (1..=limits::NAME_LENGTH).contains(&name.len()));
        let help = suggestion(name, quotable).unwrap_or("none of its nodes has a name".into());
        Self::Node { name: name.into(), help }
    }

    fn of(self, file: &str) -> Problem {
        match self {
            Self::File(cause) => Problem::new(format_args!("{file} {cause}"), None),
            Self::Node { name, help } => {
                Problem::new(format_args!("{file} has no node `{}`", clipped(&name)), Some(help))
            }
        }
    }
}

impl Default for LevelDef {
    fn default() -> Self {
        Self { scale: 1.0, nodes: None }
    }
}

impl LevelDef {
    /// The whole file, at its own size.
    pub fn new() -> Self {
        Self::default()
    }

    /// Multiplies every length, about the file's origin. It must be above 0.
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Reads only the glTF nodes with these names, and all that is under them. Each stays where it
    /// is in the whole level. A name that no node has is refused.
    #[must_use]
    pub fn nodes(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { nodes: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Reads a file, and the buffers that it names, which are relative to its folder.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Level, Problem> {
        let path = path.as_ref();
        self.check()?;
        self.read_file(path, &mut Vec::new()).map_err(|it| it.of(&format!("`{}`", path.display())))
    }

    /// Reads a file's bytes. They have no folder, so they can name no other files.
    pub fn read(&self, bytes: &[u8]) -> Result<Level, Problem> {
        self.check()?;
        let size = assets::check_size(bytes.len() as u64, limits::ASSET_BYTES);
        let level =
            size.map_err(Into::into).and_then(|()| self.decode(bytes, None, &mut Vec::new()));
        level.map_err(|refusal| refusal.of("the level"))
    }

    fn check(&self) -> Result<(), Problem> {
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            return Err(Problem::new("`scale` must be a finite number above 0", None));
        }
        if self.nodes.as_ref().is_some_and(Vec::is_empty) {
            return Err(Problem::new("`nodes` must name at least one node", None));
        }
        Ok(())
    }

    /// Adds the other files that it reads to `buffers`.
    pub(crate) fn read_file(
        &self,
        path: &Path,
        buffers: &mut Vec<PathBuf>,
    ) -> Result<Level, Refusal> {
        self.decode(&assets::read_asset(path)?, Some(path), buffers)
    }

    fn decode(
        &self,
        bytes: &[u8],
        path: Option<&Path>,
        buffers: &mut Vec<PathBuf>,
    ) -> Result<Level, Refusal> {
        // By its name too, so that a broken glTF is not refused as a broken OBJ.
        let is_named_gltf = path.is_some_and(|it| assets::has_extension(it, &["gltf", "glb"]));
        if is_named_gltf || assets::is_gltf(bytes) {
            return assets::read_gltf(bytes, path.and_then(Path::parent), self, buffers);
        }
        if self.nodes.is_some() {
            return Err(Refusal::File("is not glTF, and so has no `nodes` to choose from".into()));
        }
        let (surface, materials) = assets::read_obj(bytes).map_err(|refusal| {
            let other = "is not in a format that Quarrel reads: export it as GLB, glTF or OBJ";
            let is_other = path.is_some_and(|it| assets::has_extension(it, &OTHER_FORMATS));
            if is_other { other.into() } else { refusal }
        })?;
        Ok(Level::of_mesh(surface.mesh(|vertex| vertex * self.scale, false)?, materials))
    }
}
