//! Heightfields: written out, generated, or read from files.

use quarrel::{Diagonal, Heightfield, Hills};

use super::geometry::{Geometry, file_fault};
use super::table::{Table, each_table};
use super::value::Value;
use crate::assets::{self, ByteOrder, HeightImage};
use crate::limits;
use crate::problem::Result;

const BYTE_ORDERS: [(&str, ByteOrder); 2] =
    [("little", u16::from_le_bytes), ("big", u16::from_be_bytes)];

impl Geometry<'_> {
    pub(super) fn heightfield(&mut self, table: &Table) -> Result<Heightfield> {
        let size = table.require("size")?;
        let size = if size.is_array() { size.read()? } else { [size.read()?; 2] };
        let diagonal = table.get("diagonal").map(|it| it.word::<Diagonal>()).transpose()?;
        let (key, source) = table.one_of(&["heights", "image", "hills"])?;
        let built = match key {
            "hills" => self.hills(source, size)?.build(),
            "image" => {
                let height: f64 = table.required("height")?;
                let image = self.image(table, &source)?;
                self.count_samples(&source, image.greys.len())?;
                let heights = image.shares().map(|share| (share * height) as f32);
                Heightfield::new(image.columns, heights, size)
            }
            _ => {
                let (columns, heights) = samples(&source)?;
                self.count_samples(&source, heights.len())?;
                Heightfield::new(columns, heights.into_iter().map(|height| height as f32), size)
            }
        };
        let heightfield = built.map_err(|error| table.blame(&error))?;
        Ok(diagonal.into_iter().fold(heightfield, Heightfield::with_diagonal))
    }

    fn image(&mut self, table: &Table, name: &Value) -> Result<HeightImage> {
        let [samples, order] = ["samples", "byte_order"].map(|key| table.get(key));
        let counts = samples.map(|it| self.sample_counts(&it)).transpose()?;
        let decode = order.map_or(Ok(BYTE_ORDERS[0].1), |it| it.choice(&BYTE_ORDERS))?;
        let path = self.locate(name)?;
        let bytes = assets::read_asset(&path).map_err(|cause| file_fault(name, &cause))?;
        // RAW has no mark of its own, and any bytes would pass for it.
        let image = if assets::has_extension(&path, &["raw", "r16"]) && !assets::is_png(&bytes) {
            assets::read_raw(&bytes, counts, decode)
        } else if let Some(misfit) = samples.or(order) {
            return Err(misfit.fault("is only for an `image` that is a `.raw` or `.r16` file"));
        } else {
            assets::read_png(&bytes)
        };
        image.map_err(|cause| file_fault(name, &cause))
    }

    fn hills(&self, value: Value, size: [f64; 2]) -> Result<Hills> {
        let table = Table::of(value)?;
        let hills = table.fill(Hills::new(size).samples(self.hill_samples(&table)?), &[])?;
        table.finish().map(|()| hills)
    }

    fn hill_samples(&self, hills: &Table) -> Result<[usize; 2]> {
        hills.get("samples").map_or(Ok(self.square_or_row(128)), |it| self.sample_counts(&it))
    }

    fn sample_counts(&self, value: &Value) -> Result<[usize; 2]> {
        if value.is_array() { value.read() } else { value.read().map(|it| self.square_or_row(it)) }
    }

    fn square_or_row(&self, count: usize) -> [usize; 2] {
        [count, if self.is_flat { 1 } else { count }]
    }

    /// A few lines can ask for minutes of building, so all hills are counted before any is built.
    pub(super) fn count_hills(&mut self, obstacles: Option<Value>) -> Result<()> {
        each_table(obstacles, |obstacle| {
            let Some(hills) = obstacle.get("hills") else { return Ok(()) };
            let [columns, rows] = self.hill_samples(&Table::of(hills)?)?;
            // The engine has its own words for one that is too large by itself.
            let samples = columns.checked_mul(rows);
            let samples = samples.filter(|&it| it <= quarrel::limits::HEIGHTFIELD_SAMPLES);
            self.count_samples(&hills, samples.unwrap_or(0))
        })
    }

    fn count_samples(&mut self, source: &Value, samples: usize) -> Result<()> {
        self.samples += samples;
        let most = limits::HEIGHTFIELD_SAMPLES;
        if self.samples <= most {
            return Ok(());
        }
        Err(source.fault(format_args!("takes the scene past the limit of {most} samples")))
    }
}

/// Rows of heights, or a single row: its length, and all the heights.
fn samples(value: &Value) -> Result<(usize, Vec<f64>)> {
    let Some(first_row) = value.items()?.next().filter(Value::is_array) else {
        return value.read().map(|profile: Vec<f64>| (profile.len(), profile));
    };
    let (columns, mut heights) = (first_row.items()?.len(), Vec::new());
    for row in value.items()? {
        let samples: Vec<f64> = row.read()?;
        if samples.len() != columns {
            let count = samples.len();
            return Err(row.fault(format_args!("has {count} samples, but the first has {columns}")));
        }
        heights.extend(samples);
    }
    Ok((columns, heights))
}
