//! A user's own level.

use std::path::Path;

use quarrel::limits::TRIANGLES;
use quarrel_scene::{Level, Piece, Printable};

use super::{Instance, Map};
use crate::fight::Muzzles;
use crate::{Error, Result};

/// Reads a glTF, GLB or OBJ file, and makes sure that a fight can take place in it.
pub(crate) fn load(path: &Path) -> Result<Map> {
    let level = Level::load(path).map_err(|problem| Error::Level(problem.to_string()))?;
    map_of(&level).map_err(|cause| {
        Error::Level(format!("cannot fight in `{}`: {cause}", Printable(&path.to_string_lossy())))
    })
}

fn map_of(level: &Level) -> Result<Map> {
    // A small file can place one large mesh so often that the copies would fill the memory.
    let size =
        |piece: &Piece| piece.mesh().triangles().len().max(piece.mesh().vertices().len() / 3);
    if level.pieces().iter().map(|piece| size(piece) as u64).sum::<u64>() > TRIANGLES as u64 {
        return Err(Error::Level(format!(
            "as one mesh, which the baseline needs, it is past the limit of {TRIANGLES} triangles"
        )));
    }
    let instance = |piece: &Piece| {
        Instance::of(piece.mesh(), piece.position().as_vec3(), piece.rotation().as_quat())
    };
    let map = Map::new(level.pieces().iter().map(instance).collect());
    Muzzles::over_floors(&map.triangles, 1.0, 1)?;
    map.world()?;
    Ok(map)
}
