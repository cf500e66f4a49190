//! The files that a scene names.

mod gltf;
mod image;
#[cfg(target_os = "unknown")]
mod mounted;
mod obj;
mod polygon;
mod raw;
mod surface;

use std::path::{Path, PathBuf};

pub(crate) use self::gltf::{is_gltf, read_gltf};
pub(crate) use self::image::{HeightImage, is_png, read_png};
#[cfg(target_os = "unknown")]
pub use self::mounted::mount;
#[cfg(target_os = "unknown")]
pub(crate) use self::mounted::read_file;
pub(crate) use self::obj::read_obj;
pub(crate) use self::raw::{ByteOrder, read_raw};
pub(crate) use self::surface::Surface;
use crate::limits;

/// An error is the words that follow the file's name.
pub(crate) type Result<T> = std::result::Result<T, String>;

pub(crate) fn locate(folder: Option<&Path>, name: &str) -> Result<PathBuf> {
    let folder = folder.ok_or("cannot be read: this scene was not loaded from a file")?;
    // A scene that was written on Windows runs everywhere.
    Ok(folder.join(name.replace('\\', "/")))
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub(crate) fn read_asset(path: &Path) -> Result<Vec<u8>> {
    // Opening a pipe or a device could wait for ever.
    if path.exists() && !path.is_file() {
        return Err("is not a regular file".into());
    }
    read_file(path, limits::ASSET_BYTES)
}

#[cfg(not(target_os = "unknown"))]
pub(crate) fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    use std::fs::File;
    use std::io::Read;

    let unreadable = |error| format!("cannot be read: {error}");
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len(), most_bytes)?;
    // A pipe has no size until it has been read.
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64, most_bytes).map(|()| bytes)
}

pub(crate) fn check_size(bytes: u64, most: u64) -> Result<()> {
    if bytes <= most { Ok(()) } else { Err(format!("is past the limit of {} MiB", most >> 20)) }
}
