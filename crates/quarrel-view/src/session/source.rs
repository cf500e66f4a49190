//! Where a scene's text lives: where changes come from, and where tuned numbers go.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use quarrel_scene::{Printable, Problem, Scene};

use super::tuning::Tuning;
use crate::Page;

type Stamp = Option<(SystemTime, u64)>;

pub(crate) enum Source {
    BuiltIn,
    File { path: PathBuf, stamp: Stamp },
    Page(Page),
}

fn stamp_of(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Source {
    pub(crate) fn file(path: PathBuf) -> Self {
        Self::File { stamp: stamp_of(&path), path }
    }

    pub(crate) fn is_page(&self) -> bool {
        matches!(self, Self::Page(_))
    }

    /// The new version of the scene, if its file has changed since the last call.
    pub(super) fn change(&mut self) -> Option<Result<Scene, Problem>> {
        let Self::File { path, stamp } = self else { return None };
        let was = std::mem::replace(stamp, stamp_of(path));
        (was != *stamp).then(|| Scene::load(path))
    }

    /// What saving would write to.
    pub(crate) fn destination(&self, scene: &Scene) -> String {
        match self {
            Self::BuiltIn => format!("{}.toml", scene.name()),
            Self::File { path, .. } => path.to_string_lossy().into(),
            Self::Page(_) => "the editor".into(),
        }
    }

    /// Writes the numbers, and returns the scene as it then stands.
    pub(super) fn save(&mut self, scene: &Scene, tuning: &Tuning) -> Result<Scene, String> {
        let name = self.destination(scene);
        let failure = |cause: String| format!("cannot save to `{}`: {cause}", Printable(&name));
        let path = match self {
            // Like a file, the editor may hold work that has not loaded.
            Self::Page(page) => {
                (page.write)(&tuning.apply(&(page.read)()).map_err(failure)?);
                return tuning.apply_to(scene);
            }
            Self::BuiltIn => {
                let text = tuning.apply(scene.text()).map_err(failure)?;
                let file = fs::File::create_new(&name);
                let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
                written.map_err(|error| failure(error.to_string()))?;
                PathBuf::from(&name)
            }
            // The file may hold work that has not loaded, so it is what gets edited.
            Self::File { path, .. } => {
                let text = fs::read_to_string(&path).map_err(|error| failure(error.to_string()))?;
                let text = tuning.apply(&text).map_err(failure)?;
                replace(path, &text).map_err(|error| failure(error.to_string()))?;
                path.clone()
            }
        };
        *self = Self::file(path.clone());
        Scene::load(path).map_err(|problem| problem.to_string())
    }
}

/// Writes beside the file and renames, so that a full disk cannot cut it short.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let draft = path.with_added_extension(format!("{}.new", std::process::id()));
    let mut file = fs::File::create_new(&draft)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.set_permissions(permissions));
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
