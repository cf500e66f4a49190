//! A file's binary data. A buffer is read when it is first needed, so one that holds only
//! textures or animations may be missing.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};

use data_url::DataUrl;
use gltf::json;
use percent_encoding::percent_decode_str;

use super::{Result, item};
use crate::assets::read_asset;
use crate::limits::GLTF_BUFFER_BYTES;
use crate::text::clipped;

pub(super) struct Buffers<'a> {
    declared: &'a [json::Buffer],
    /// The chunk of a GLB.
    binary: Option<Cow<'a, [u8]>>,
    folder: Option<&'a Path>,
    loaded: Vec<OnceCell<Vec<u8>>>,
    loaded_bytes: Cell<u64>,
    files: RefCell<Vec<PathBuf>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        declared: &'a [json::Buffer],
        binary: Option<Cow<'a, [u8]>>,
        folder: Option<&'a Path>,
    ) -> Self {
        let (loaded, (loaded_bytes, files)) =
            (vec![OnceCell::new(); declared.len()], Default::default());
        Self { declared, binary, folder, loaded, loaded_bytes, files }
    }

    pub(super) fn get(&self, index: usize) -> Result<&[u8]> {
        let buffer = item(self.declared, "buffer", index)?;
        let bytes: &[u8] = match (&buffer.uri, &self.binary, self.loaded[index].get()) {
            (_, _, Some(bytes)) => bytes,
            (Some(uri), ..) => {
                let bytes = self.load(uri)?;
                self.loaded[index].get_or_init(|| bytes)
            }
            (None, Some(binary), _) if index == 0 => binary,
            _ => return Err(format!("has no data for buffer {index}")),
        };
        let (size, length) = (bytes.len(), buffer.byte_length.0);
        if (size as u64) < length {
            let file = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
            let name = file.map_or(index.to_string(), |uri| format!("`{}`", clipped(uri)));
            return Err(format!("is cut short: buffer {name} has {size} of its {length} bytes"));
        }
        Ok(bytes)
    }

    /// Those that have been read.
    pub(super) fn into_files(self) -> Vec<PathBuf> {
        self.files.into_inner()
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        let bytes = match DataUrl::process(uri) {
            Ok(data) => data.decode_to_vec().map(|it| it.0).map_err(|_| "is not base64".into()),
            Err(_) => self.read_file(uri),
        };
        let bytes =
            bytes.map_err(|cause| format!("needs the buffer `{}`, which {cause}", clipped(uri)))?;
        // Any number of buffers may name one large file.
        self.loaded_bytes.set(self.loaded_bytes.get() + bytes.len() as u64);
        if self.loaded_bytes.get() > GLTF_BUFFER_BYTES {
            return Err(format!("is past the limit of {} MiB of buffers", GLTF_BUFFER_BYTES >> 20));
        }
        Ok(bytes)
    }

    fn read_file(&self, uri: &str) -> Result<Vec<u8>> {
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        // After decoding, because Windows takes `//host/share` to the network.
        if name.starts_with('/') || name.contains(':') {
            return Err("is not a relative path: no address or absolute path is read".into());
        }
        let folder = self.folder.ok_or("cannot be read: the level was not loaded from a file")?;
        let path = folder.join(name);
        let bytes = read_asset(&path)?;
        self.files.borrow_mut().push(path);
        Ok(bytes)
    }
}
