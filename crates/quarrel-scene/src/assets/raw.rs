//! Heights from a RAW file: 16-bit samples, row by row, with no header.

use quarrel::limits::HEIGHTFIELD_SAMPLES;

use super::{HeightImage, Result};

/// Turns two bytes into a sample.
pub(crate) type ByteOrder = fn([u8; 2]) -> u16;

/// `samples` is along x and along z. Without it the file must be a square.
pub(crate) fn read_raw(
    bytes: &[u8],
    samples: Option<[usize; 2]>,
    order: ByteOrder,
) -> Result<HeightImage> {
    let (pairs, length) = (bytes.as_chunks().0, bytes.len());
    let [columns, rows] = samples.unwrap_or([pairs.len().isqrt(); 2]);
    let needed = 2 * columns as u128 * rows as u128;
    if needed != length as u128 {
        return Err(match samples {
            Some(_) => {
                format!(
                    "has {length} bytes, but {columns} × {rows} samples of 16 bits take {needed}"
                )
            }
            None => format!(
                "has {length} bytes, which is no square of 16-bit samples: export it with 16 bits, \
                 or give `samples = [along x, along z]`"
            ),
        });
    }
    if columns < 2 || rows == 0 {
        return Err("must have a row of at least 2 samples".into());
    }
    if pairs.len() > HEIGHTFIELD_SAMPLES {
        let most = HEIGHTFIELD_SAMPLES;
        return Err(format!("has {columns} × {rows} samples, past the limit of {most} samples"));
    }
    Ok(HeightImage { columns, greys: pairs.iter().copied().map(order).collect() })
}
