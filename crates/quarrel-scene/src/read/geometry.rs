//! What the heightfields and meshes of a scene share: its folder, and its limits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::value::Value;
use crate::problem::{Fault, Result};
use crate::text::clipped;
use crate::{Level, assets};

/// A file, the bits of a scale, and the chosen nodes.
type LevelKey = (String, u64, Option<Vec<String>>);

pub(super) struct Geometry<'a> {
    folder: Option<&'a Path>,
    pub is_flat: bool,
    /// Of the meshes so far.
    pub triangles: usize,
    /// Of the heightfields so far.
    pub samples: usize,
    /// One that is placed many times is read once.
    pub levels: HashMap<LevelKey, Level>,
    /// Those that have been read.
    pub files: Vec<PathBuf>,
}

impl<'a> Geometry<'a> {
    pub(super) fn new(folder: Option<&'a Path>, is_flat: bool) -> Self {
        let (levels, files) = Default::default();
        Self { folder, is_flat, triangles: 0, samples: 0, levels, files }
    }

    /// The path of a file that is about to be read.
    pub(super) fn locate(&mut self, name: &Value) -> Result<PathBuf> {
        let path = assets::locate(self.folder, name.text()?).map_err(|it| file_fault(name, &it))?;
        self.files.push(path.clone());
        Ok(path)
    }
}

/// `name` is the text that names the file.
pub(super) fn file_fault(name: &Value, cause: &str) -> Fault {
    name.fault(format_args!("is `{}`, which {cause}", clipped(name.text().unwrap_or_default())))
}
