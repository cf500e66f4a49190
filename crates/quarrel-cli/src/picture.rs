//! A file that a picture is written to.

use std::path::PathBuf;

use quarrel_draw::Plot;
use quarrel_scene::Printable;

use crate::failure::Failure;
use crate::output::{Output, is_stream};

/// What a file holds, as its name's ending says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Png,
    Svg,
    Gif,
    Wav,
}

/// As an argument, it is checked before any work is done.
#[derive(Clone)]
pub(crate) struct PictureFile {
    pub path: PathBuf,
    pub format: Format,
}

impl std::str::FromStr for PictureFile {
    type Err = String;

    /// A file for a plot.
    fn from_str(name: &str) -> Result<Self, String> {
        Self::among(name, &[("png", Format::Png), ("svg", Format::Svg)])
    }
}

impl PictureFile {
    pub(crate) fn among(name: &str, formats: &[(&str, Format)]) -> Result<Self, String> {
        let path = PathBuf::from(name);
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let Some(&(_, format)) = formats.iter().find(|it| extension == it.0) else {
            let endings: Vec<_> = formats.iter().map(|it| format!("`.{}`", it.0)).collect();
            return Err(format!("its name must end in {}", endings.join(" or ")));
        };
        if path.is_dir() {
            return Err("it is a folder".into());
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err("its folder does not exist".into());
        }
        Ok(Self { path, format })
    }

    pub(crate) fn write(&self, plot: &Plot) -> Result<(), Failure> {
        let is_svg = self.format == Format::Svg;
        self.write_bytes(&if is_svg { plot.to_svg().into_bytes() } else { plot.to_png() })
    }

    pub(crate) fn write_bytes(&self, bytes: &[u8]) -> Result<(), Failure> {
        // A folder that takes no new file may still let an old one be written.
        if !is_stream(&self.path)
            && let Ok(output) = Output::new(&self.path)
        {
            return output.write(bytes);
        }
        std::fs::write(&self.path, bytes).map_err(|error| {
            let name = self.path.to_string_lossy();
            Failure::Other(format!("cannot write `{}`: {error}", Printable(&name)))
        })
    }
}
