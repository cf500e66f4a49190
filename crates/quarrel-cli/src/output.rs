//! Writing files without harm to those that are there.

use std::fs::File;
use std::io::Read;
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

/// Whether it is a pipe or a device, which is written to and not replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` leads to a regular file when that is where the output goes.
    path.exists() && !path.is_file() || path.starts_with("/dev") && path.is_symlink()
}

/// A file that is replaced all at once, or not at all.
pub(crate) struct Output(PathBuf);

impl Output {
    /// Finds out, before any work is done, whether it can be written.
    pub(crate) fn new(path: &Path) -> Result<Self, Failure> {
        Self::checked(path)
            .map_err(|cause| refusal(path, format_args!("cannot be written: {cause}")))
    }

    /// As [`Output::new`], with the bare cause for an error.
    pub(crate) fn checked(path: &Path) -> Result<Self, String> {
        if path.exists() && !path.is_file() {
            return Err("it is not a regular file".into());
        }
        let output = Self(resolved(path).ok_or("its folder does not exist")?);
        output.draft().map_err(|error| error.kind().to_string())?;
        Ok(output)
    }

    fn draft(&self) -> std::io::Result<NamedTempFile> {
        // Made as any other file is, and not for its owner alone.
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new().prefix(".quarrel").make_in(folder_of(&self.0), create)
    }

    /// A file beside it that has no name, and so goes however the process ends.
    pub(crate) fn scratch(&self) -> std::io::Result<File> {
        tempfile::tempfile_in(folder_of(&self.0))
    }

    pub(crate) fn write(self, mut content: impl Read) -> Result<(), Failure> {
        let written = self.draft().and_then(|mut draft| {
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            std::io::copy(&mut content, draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map_err(|failure| failure.error)
        });
        let unwritable =
            |error| Failure::Other(about(&self.0, format_args!("cannot be written: {error}")));
        written.map(drop).map_err(unwritable)
    }
}
