//! Writing files without harm to those that are there.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use quarrel_scene::Scene;
use tempfile::NamedTempFile;

use crate::failure::{Failure, about, refusal};

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// With links followed. The file need not exist.
fn resolved(path: &Path) -> Option<PathBuf> {
    let planned = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(planned)
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a).is_some_and(|a| Some(a) == resolved(b))
}

/// Refuses an output that would take the place of a mesh or an image that the scene reads.
pub(crate) fn spare_inputs(scene: &Scene, output: &Path) -> Result<(), Failure> {
    if scene.files().any(|file| is_same_file(file, output)) {
        return Err(refusal(output, "is a file that the scene reads"));
    }
    Ok(())
}

/// A file that is replaced all at once, or not at all.
pub(crate) struct Output(PathBuf);

impl Output {
    /// Finds out, before any work is done, whether it can be written.
    pub(crate) fn new(path: &Path) -> Result<Self, Failure> {
        let unwritable =
            |cause: &dyn Display| refusal(path, format_args!("cannot be written: {cause}"));
        if path.exists() && !path.is_file() {
            return Err(unwritable(&"it is not a regular file"));
        }
        let output = Self(resolved(path).ok_or_else(|| unwritable(&"its folder does not exist"))?);
        output.draft().map_err(|error| unwritable(&error.kind()))?;
        Ok(output)
    }

    fn draft(&self) -> std::io::Result<NamedTempFile> {
        // Made as any other file is, and not for its owner alone.
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new().prefix(".quarrel").make_in(folder_of(&self.0), create)
    }

    pub(crate) fn write(self, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.draft().and_then(|mut draft| {
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map_err(|failure| failure.error)
        });
        let unwritable =
            |error| Failure::Other(about(&self.0, format_args!("cannot be written: {error}")));
        written.map(drop).map_err(unwritable)
    }
}
