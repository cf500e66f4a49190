//! What every stored form has round its content: a header, the geometry and a checksum.

use xxhash_rust::xxh3::xxh3_64;

use crate::codec::{Reader, Writer};
use crate::error::{Error, Result};
use crate::geometry::take_geometry;

/// Releases with the same simulation version give the same bits and hashes for the same calls.
pub const SIMULATION_VERSION: u32 = 2;

/// It rises whenever a release writes something that earlier ones cannot read.
const FORMAT_VERSION: u32 = 1;
/// The high bit keeps the file from passing for text.
const MAGIC: [u8; 8] = *b"\x89QUARREL";
/// The magic, the form's tag, both versions and the length of the whole.
const HEADER: usize = 28;
const CHECKSUM: usize = 8;

/// One sort of stored thing.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    tag: [u8; 4],
    name: &'static str,
}

pub(crate) const SNAPSHOT: Form = Form { tag: *b"SNAP", name: "snapshot" };
pub(crate) const RECORDING: Form = Form { tag: *b"RECD", name: "recording" };
pub(crate) const INPUTS: Form = Form { tag: *b"INPT", name: "inputs" };
pub(crate) const SHOT: Form = Form { tag: *b"SHOT", name: "shot" };
const FORMS: &[Form] = &[SHOT, SNAPSHOT, RECORDING, INPUTS];

impl Form {
    /// The stored form of what `put` writes.
    pub(crate) fn seal(self, put: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut content = Writer::default();
        put(&mut content);
        self.wrap(&content, SIMULATION_VERSION)
    }

    pub(crate) fn wrap(self, content: &Writer, simulation_version: u32) -> Vec<u8> {
        let mut table = Writer::default();
        table.list_with(content.geometry.len(), |at, to| content.geometry[at].put_whole(to));
        let length = HEADER + table.bytes.len() + content.bytes.len() + CHECKSUM;
        let parts: [&[u8]; _] = [
            &MAGIC,
            &self.tag,
            &FORMAT_VERSION.to_le_bytes(),
            &simulation_version.to_le_bytes(),
            &(length as u64).to_le_bytes(),
            &table.bytes,
            &content.bytes,
            &[0; CHECKSUM],
        ];
        let mut bytes = parts.concat();
        let (covered, checksum) = bytes.split_at_mut(length - CHECKSUM);
        checksum.copy_from_slice(&xxh3_64(covered).to_le_bytes());
        bytes
    }

    /// Checks the container, and has `take` read all of its content.
    pub(crate) fn open<T>(
        self,
        bytes: &[u8],
        take: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        self.simulation_version(bytes)?;
        let mut from = Reader { bytes: &bytes[HEADER..bytes.len() - CHECKSUM], geometry: &[] };
        let read = || {
            let geometry =
                (0..from.count()?).map(|_| take_geometry(&mut from)).collect::<Result<Vec<_>>>()?;
            let from = &mut Reader { geometry: &geometry, ..from };
            let value = take(from)?;
            from.finish().map(|()| value)
        };
        read().map_err(|error| Error::invalid(self.name, format_args!("is inconsistent: {error}")))
    }

    /// Checks all but the content.
    pub(crate) fn simulation_version(self, bytes: &[u8]) -> Result<u32> {
        let refuse = |cause: &str| Err(Error::invalid(self.name, cause));
        let (size, header) = (bytes.len(), &mut Reader { bytes, geometry: &[] });
        if size == 0 {
            return refuse("is empty");
        }
        if !header.array::<8>().starts_with(&MAGIC[..size.min(MAGIC.len())]) {
            return refuse("is not in any of Quarrel's stored forms");
        }
        if size < HEADER + CHECKSUM {
            return refuse(&format!("is cut short: it has only {size} bytes"));
        }
        let tag = header.array();
        let [format, simulation] = [(); 2].map(|()| u32::from_le_bytes(header.array()));
        let length = u64::from_le_bytes(header.array());
        let (covered, checksum) = bytes.split_at(size - CHECKSUM);
        if length > size as u64 {
            return refuse(&format!("is cut short: it has {size} of {length} bytes"));
        }
        if length < size as u64 {
            return refuse(&format!("is too long: it has {size} bytes, not {length}"));
        }
        if xxh3_64(covered).to_le_bytes() != checksum {
            return refuse("is damaged: its checksum is wrong");
        }
        if !(1..=FORMAT_VERSION).contains(&format) {
            let known = format!("this release of Quarrel reads 1 to {FORMAT_VERSION}");
            return refuse(&format!("has format version {format}, but {known}"));
        }
        if tag != self.tag {
            let found = FORMS.iter().find(|form| form.tag == tag).map_or("unknown", |it| it.name);
            return refuse(&format!("is in another stored form: {found}, not {}", self.name));
        }
        Ok(simulation)
    }
}
