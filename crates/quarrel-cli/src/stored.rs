//! Reading saved runs and recordings, and what is said of them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quarrel::{Divergence, Recording};

use crate::failure::{Failure, refusal, warn};

/// Enough for the most shots that a world can hold.
const MOST_BYTES: u64 = 4 << 30;
const MAGIC: &[u8] = b"\x89QUARREL";

/// Of a file that is not Quarrel's it reads only the start, which is enough to refuse it.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let unreadable = |error| refusal(path, format_args!("cannot be read: {error}"));
    let metadata = path.metadata().map_err(unreadable)?;
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        return Err(refusal(path, "is not a regular file"));
    }
    if metadata.len() > MOST_BYTES {
        return Err(refusal(path, format_args!("is past the limit of {} GiB", MOST_BYTES >> 30)));
    }
    let (mut file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    Ok(bytes)
}

pub(crate) fn warn_if_cut_short(recording: &Recording) {
    if recording.is_cut_short() {
        warn("the recording reached its greatest size, and lacks what came later");
    }
}

pub(crate) fn describe(Divergence { tick, shot, tag, .. }: Divergence) -> String {
    let place = shot.map_or("no one shot can be named".into(), |shot| {
        format!("shot {} (tag {tag}) differs", shot.to_bits())
    });
    format!("the replay first diverges in tick {tick}: {place}")
}
