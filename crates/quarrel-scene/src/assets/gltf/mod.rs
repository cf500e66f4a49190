//! The triangles of a glTF 2.0 or GLB file.
//!
//! The `gltf` crate splits a GLB and parses the meshes, accessors and buffers. Its validation and
//! its readers are left out: they refuse a file for its textures or its quantized positions, and
//! panic on an accessor that does not fit its buffer.

mod accessor;
mod buffers;
mod document;
mod instances;
mod nodes;
mod primitive;
mod skin;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use self::buffers::Buffers;
use self::document::Document;
pub(crate) use self::document::is_gltf;
use self::instances::Instances;
use self::nodes::Tree;
use super::Result;
use crate::level::{Level, LevelDef, Refusal};
use crate::limits::GLTF_LOOKUPS;

/// Adds the buffers that it reads from `folder` to `files`.
pub(crate) fn read_gltf(
    bytes: &[u8],
    folder: Option<&Path>,
    def: &LevelDef,
    files: &mut Vec<PathBuf>,
) -> std::result::Result<Level, Refusal> {
    let (document, binary) = document::parse(bytes)?;
    let file = File {
        tree: Tree::of(&document)?,
        buffers: Buffers::new(&document.buffers, binary, folder),
        document: &document,
        lookups: Cell::new(0),
    };
    let mut instances = Instances::new(&file, def.scale);
    for node in file.tree.chosen(def.nodes.as_deref())? {
        instances.add(node)?;
    }
    let level = instances.into_level()?.ok_or_else(|| {
        let place = if def.nodes.is_some() { "the chosen nodes" } else { "its scene" };
        format!("has no triangles in {place}")
    })?;
    files.extend(file.buffers.into_files());
    Ok(level)
}

struct File<'a> {
    document: &'a Document,
    tree: Tree<'a>,
    buffers: Buffers<'a>,
    lookups: Cell<usize>,
}

impl File<'_> {
    /// Counts work that the limit on triangles does not bound, before it is done.
    fn spend(&self, lookups: usize) -> Result<()> {
        self.lookups.set(self.lookups.get().saturating_add(lookups));
        if self.lookups.get() <= GLTF_LOOKUPS {
            return Ok(());
        }
        Err(format!(
            "is past the limit of {GLTF_LOOKUPS} values read for skins, morph targets and sparse \
             accessors"
        ))
    }
}

/// What an index in the file refers to.
fn item<'a, T>(items: &'a [T], noun: &str, index: usize) -> Result<&'a T> {
    let count = items.len();
    items.get(index).ok_or_else(|| format!("refers to {noun} {index}, but has only {count}"))
}
