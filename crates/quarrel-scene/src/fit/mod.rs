//! The drag coefficient that best explains a designer's table of angles and ranges.

mod cell;
mod heading;
mod search;
mod sheet;

use std::path::Path;

use quarrel::{Kind, WorldDef};
use serde::Serialize;

use crate::{Problem, assets, encoding, limits};

/// A CSV file of launch angles and the ranges that they should reach.
///
/// ```
/// # use quarrel::{Kind, WorldDef};
/// # use quarrel_scene::{RangeTable, TableFormat};
/// let csv = "Angle (°);Range (m)\n15;36,5\n30;55,5\n";
/// let table = RangeTable::parse("ranges.csv", csv.as_bytes(), &TableFormat::new())?;
/// let ball = Kind::new().radius(0.11).mass(0.43);
/// let fit = table.fit(&WorldDef::default(), &ball, Some(30.0), 0.0)?;
/// assert!(fit.drag_coefficient > 0.0 && fit.worst_miss < 3.0);
/// # Ok::<(), quarrel_scene::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct RangeTable {
    rows: Vec<Wanted>,
    warnings: Vec<Problem>,
}

/// One row of a table, in metres and seconds.
#[derive(Clone, Copy, Debug)]
struct Wanted {
    line: usize,
    angle_deg: f64,
    range: f64,
    speed: Option<f64>,
}

/// Settles what a file leaves open. Most files need none of it.
#[derive(Clone, Debug, Default)]
pub struct TableFormat {
    decimal_mark: Option<char>,
    /// The headings of the angle, the range and the speed.
    columns: [Option<String>; 3],
}

/// The best drag coefficient, and how far each row is then off.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// The one with the least sum of squared misses.
    pub drag_coefficient: f64,
    /// The root of the mean squared miss, in metres.
    pub rms_miss: f64,
    /// The largest miss, long or short, in metres.
    pub worst_miss: f64,
    /// In the table's order.
    pub rows: Vec<FitRow>,
}

/// A row of the table, flown with the fitted drag.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct FitRow {
    /// Above level.
    pub angle_deg: f64,
    /// At the muzzle, in m/s.
    pub speed: f64,
    /// What the table asks for, in metres.
    pub range: f64,
    /// Where the shot lands, in metres.
    pub fitted_range: f64,
    /// Metres too far; negative if it falls short.
    pub miss: f64,
}

impl TableFormat {
    /// Leaves everything to be found from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `1,234` is a little over 1 and `1.234` over a thousand, or the other way round.
    #[must_use]
    pub fn decimal_comma(self, is_comma: bool) -> Self {
        Self { decimal_mark: Some(if is_comma { ',' } else { '.' }), ..self }
    }

    /// Names columns by their headings. Any that is `None` is found by its words.
    #[must_use]
    pub fn columns(self, angle: Option<&str>, range: Option<&str>, speed: Option<&str>) -> Self {
        Self { columns: [angle, range, speed].map(|name| name.map(String::from)), ..self }
    }
}

impl RangeTable {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>, format: &TableFormat) -> Result<Self, Problem> {
        let name = path.as_ref().to_string_lossy();
        let bytes = assets::read_file(path.as_ref(), limits::TABLE_BYTES)
            .map_err(|cause| Problem::new(format_args!("`{name}` {cause}"), None))?;
        Self::parse(&name, &bytes, format)
    }

    /// Reads a file's bytes. Messages call it `name`.
    pub fn parse(name: &str, bytes: &[u8], format: &TableFormat) -> Result<Self, Problem> {
        assets::check_size(bytes.len() as u64, limits::TABLE_BYTES)
            .map_err(|cause| Problem::new(format_args!("`{name}` {cause}"), None))?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            let message = format_args!("`{name}` is a workbook, not text");
            return Err(Problem::new(message, Some("save its sheet as CSV".into())));
        }
        // Excel's plain CSV is in the system's code page, whose only letter that matters is `°`.
        let text =
            encoding::with_plain_line_ends(&encoding::decode(bytes)).replace('\u{fffd}', "°");
        let (rows, warnings) = sheet::read(&text, format).map_err(|it| it.locate(name, &text))?;
        Ok(Self { rows, warnings: warnings.into_iter().map(|it| it.locate(name, &text)).collect() })
    }

    /// The rows that were left out.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Fires each row toward +x in a world whose up is +y, from `height` metres above where it
    /// lands. `speed` serves the rows that have none of their own.
    pub fn fit(
        &self,
        world: &WorldDef,
        kind: &Kind,
        speed: Option<f64>,
        height: f64,
    ) -> Result<Fit, Problem> {
        search::fit(&self.rows, world, kind, speed, height)
    }
}
