//! Finds the table in a CSV file, and reads its rows.

use std::ops::Range;

use super::cell::{Mark, Numeral, bare};
use super::heading::{QUANTITIES, Quantity, SPEED, is_muzzle_speed, words};
use super::{TableFormat, Wanted};
use crate::limits;
use crate::problem::{Fault, Result};
use crate::text::clipped;

const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// A row that is not empty.
struct Row {
    span: Range<usize>,
    line: usize,
    cells: Vec<String>,
}

#[derive(Clone, Copy)]
struct Column {
    quantity: &'static Quantity,
    index: usize,
    unit: Option<f64>,
}

impl Row {
    fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |cell| bare(cell))
    }

    /// A sheet's errors, such as `#DIV/0!` and `#N/A`, also start with `#`, but are never skipped.
    fn is_comment(&self) -> bool {
        let is_error = |rest: &str| {
            rest.starts_with(|it: char| it.is_uppercase() || it == '#') && !rest.contains(' ')
        };
        self.cell(0).strip_prefix('#').is_some_and(|rest| !is_error(rest))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::new(self.span.clone(), cause)
    }

    /// The columns whose headings suit a quantity best.
    fn candidates(&self, quantity: usize, format: &TableFormat) -> Vec<usize> {
        let likeness = |cell: &String| match &format.columns[quantity] {
            Some(name) => {
                let (heading, name) = (words(cell), words(name));
                u8::from(heading.starts_with(&name)) + u8::from(heading == name)
            }
            None if quantity == SPEED && !is_muzzle_speed(cell) => 0,
            None => QUANTITIES[quantity].likeness(cell),
        };
        let scores: Vec<_> = self.cells.iter().map(likeness).collect();
        let best = scores.iter().copied().max().unwrap_or(0).max(1);
        (0..scores.len()).filter(|&index| scores[index] == best).collect()
    }

    /// Where it has the angle and the range, if it could be the header.
    fn as_header(&self, format: &TableFormat) -> Option<[usize; 2]> {
        let [angle, range] = [0, 1].map(|quantity| self.candidates(quantity, format));
        Some([*angle.first()?, *range.first()?]).filter(|[angle, range]| angle != range)
    }
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    let (mut line, mut counted) = (1, 0);
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(|record| {
        // A record's position is before the empty lines that lead up to it.
        let rest = text[record.position()?.byte() as usize..].trim_start_matches('\n');
        let start = text.len() - rest.len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
        let span = start..start + rest.find('\n').unwrap_or(rest.len());
        Some(Row { span, line, cells: cells.map(String::from).collect() })
    });
    rows.filter(|row| row.cells.iter().any(|cell| !bare(cell).is_empty())).collect()
}

/// A title may speak of angles and ranges too, so the header is the last such row before numbers.
fn find_header(rows: &[Row], format: &TableFormat) -> Option<usize> {
    let mut header = None;
    for (index, row) in rows.iter().enumerate() {
        let has_number =
            |columns: [usize; 2]| columns.iter().any(|&at| Numeral::of(row.cell(at)).is_some());
        match (header, row.as_header(format)) {
            (_, Some(columns)) if !has_number(columns) => header = Some((index, columns)),
            (Some((header, columns)), _) if has_number(columns) => return Some(header),
            _ => {}
        }
    }
    None
}

/// The rows, and a warning for each that is left out.
pub(super) fn read(text: &str, format: &TableFormat) -> Result<(Vec<Wanted>, Vec<Fault>)> {
    let found = DELIMITERS.into_iter().find_map(|delimiter| {
        let rows = rows(text, delimiter);
        Some((delimiter, find_header(&rows, format)?, rows))
    });
    let (delimiter, header, rows) = found.ok_or_else(|| {
        Fault::new(0..0, "the file has no rows of numbers in columns headed `angle` and `range`")
            .help("other headings can be named with `--angle-column` and `--range-column`")
    })?;
    let (header, mut body) = (&rows[header], &rows[header + 1..]);
    let mut columns = columns(header, format)?;
    if take_units(&body[0], &mut columns) {
        body = &body[1..];
    }

    let is_data = |row: &&Row| columns.iter().any(|it| Numeral::of(row.cell(it.index)).is_some());
    let body = body.iter().filter(|row| row.cells != header.cells && !row.is_comment());
    let (data, notes): (Vec<_>, Vec<_>) = body.partition(is_data);
    if let Some(row) = data.get(limits::TABLE_ROWS) {
        return Err(
            row.fault(format_args!("the table is past the limit of {} rows", limits::TABLE_ROWS))
        );
    }
    if let Some(row) = notes.iter().find(|row| {
        row.as_header(format).is_some() && data.last().is_some_and(|last| last.line > row.line)
    }) {
        return Err(row.fault("a second table starts here").help("keep one table in a file"));
    }
    let decimal_mark = format.decimal_mark.or_else(|| decimal_mark(&data, &columns, delimiter));
    let reader = RowReader {
        header,
        columns: &columns,
        decimal_mark,
        is_told: format.decimal_mark.is_some(),
        delimiter,
    };
    let wanted = data.iter().map(|row| reader.read(row)).collect::<Result<Vec<_>>>()?;
    if wanted.is_empty() {
        return Err(header.fault("the table has no rows"));
    }

    let names_no_unit =
        |row: &&Row| Numeral::of(row.cell(columns[0].index)).is_some_and(|it| it.unit.is_empty());
    if columns[0].unit.is_none()
        && data.iter().all(names_no_unit)
        && wanted.iter().all(|row| row.angle_deg.abs() < 1.6)
    {
        let fault =
            header.fault("the angles are all so small that they could be degrees or radians");
        return Err(fault.help("head the column `angle (deg)` or `angle (rad)`"));
    }
    let unused = if columns.len() > SPEED { None } else { unused_speed(header) };
    let notes =
        notes.iter().map(|row| row.fault("this row has no angle or range, and is left out"));
    Ok((wanted, unused.into_iter().chain(notes).take(limits::WARNINGS).collect()))
}

fn unused_speed(header: &Row) -> Option<Fault> {
    let heading = header.cells.iter().find(|cell| QUANTITIES[SPEED].likeness(cell) > 0)?;
    let cause = format!("`{}` is not taken for the muzzle speed", clipped(bare(heading)));
    Some(header.fault(cause).help("if it is that, name it with `--speed-column`"))
}

/// The angle's, the range's and, if there is one, the speed's.
fn columns(header: &Row, format: &TableFormat) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for (place, quantity) in QUANTITIES.iter().enumerate() {
        let (name, heading) = (quantity.name, |index| clipped(header.cell(index)));
        let index = match (&header.candidates(place, format)[..], &format.columns[place]) {
            ([], None) => continue,
            ([], Some(given)) => {
                return Err(header.fault(format_args!("no column is headed `{}`", clipped(given))));
            }
            (&[only], _) => only,
            (&[first, second, ..], _) => {
                let (first, second) = (heading(first), heading(second));
                let fault =
                    header.fault(format_args!("the {name} could be `{first}` or `{second}`"));
                return Err(
                    fault.help(format_args!("choose with `--{name}-column`, or rename one"))
                );
            }
        };
        let unit = quantity.unit_in(header.cell(index)).or_else(|word| {
            // A heading that the user has named in full may end in any word.
            if format.columns[place].is_some() && !header.cell(index).contains(['(', '[']) {
                return Ok(None);
            }
            let cause = format!("`{}` in `{}` is not a known unit", clipped(&word), heading(index));
            Err(header.fault(cause).help(quantity.known_units()))
        })?;
        columns.push(Column { quantity, index, unit });
    }
    Ok(columns)
}

/// Whether the row under the header holds the units.
fn take_units(row: &Row, columns: &mut [Column]) -> bool {
    let mut has_units = false;
    for column in columns {
        if let [word] = &words(row.cell(column.index))[..]
            && let Some(size) = column.quantity.unit(word)
        {
            (column.unit, has_units) = (Some(size), true);
        }
    }
    has_units
}

/// The one that the table's plain cases agree on. Where commas part the cells, it is a point
/// unless they show otherwise.
fn decimal_mark(rows: &[&Row], columns: &[Column], delimiter: u8) -> Option<char> {
    let cells = rows.iter().flat_map(|row| columns.iter().map(|column| row.cell(column.index)));
    let marks: Vec<_> = cells.filter_map(Numeral::of).map(|numeral| numeral.mark()).collect();
    let is_shown = |mark| marks.iter().any(|it| matches!(*it, Mark::Is(shown) if shown == mark));
    let has_quoted_commas = marks.iter().any(|it| matches!(it, Mark::Either(',')));
    match (is_shown('.'), is_shown(',')) {
        (true, false) => Some('.'),
        (false, true) => Some(','),
        (false, false) if delimiter == b',' && !has_quoted_commas => Some('.'),
        _ => None,
    }
}

struct RowReader<'a> {
    header: &'a Row,
    columns: &'a [Column],
    decimal_mark: Option<char>,
    /// Whether the user gave the decimal mark.
    is_told: bool,
    delimiter: u8,
}

impl RowReader<'_> {
    fn read(&self, row: &Row) -> Result<Wanted> {
        let headed = self.header.cells.iter().rposition(|cell| !bare(cell).is_empty());
        let mut unheaded = row.cells.iter().skip(headed.map_or(0, |last| last + 1));
        if matches!(self.delimiter, b',' | b' ') && unheaded.any(|it| Numeral::of(it).is_some()) {
            let fault = row.fault("this row has more numbers than the header has columns");
            return Err(fault.help("put a number like `1,5` in quotes, or part cells with `;`"));
        }
        let (angle_deg, range) =
            (self.number(row, self.columns[0])?, self.number(row, self.columns[1])?);
        let speed = self.columns.get(SPEED).filter(|column| !row.cell(column.index).is_empty());
        let speed = speed.map(|&column| self.number(row, column)).transpose()?;
        let (most_range, most_speed) = (quarrel::limits::COORDINATE, quarrel::limits::SPEED);
        // A right angle in radians is often rounded up.
        if angle_deg.abs() > 90.1 {
            return Err(
                row.fault(format_args!("the angle must be from -90° to 90°, not {angle_deg}°"))
            );
        }
        if !(0.0..=most_range).contains(&range) {
            return Err(row.fault(format_args!("the range must be from 0 to {most_range}")));
        }
        if speed.is_some_and(|speed| speed <= 0.0 || speed > most_speed) {
            return Err(
                row.fault(format_args!("the speed must be above 0, and at most {most_speed}"))
            );
        }
        Ok(Wanted { line: row.line, angle_deg, range, speed })
    }

    fn number(&self, row: &Row, column: Column) -> Result<f64> {
        let (cell, name) = (row.cell(column.index), column.quantity.name);
        if cell.is_empty() {
            return Err(row
                .fault(format_args!("the {name} is missing"))
                .help("fill it in, or remove the row"));
        }
        let fault = |cause: &str| row.fault(format_args!("the {name} `{}` {cause}", clipped(cell)));
        let numeral = Numeral::of(cell).ok_or_else(|| fault("is not a number"))?;
        let mark = match (numeral.mark(), self.decimal_mark) {
            (Mark::Is(mark), _) if !self.is_told => mark,
            // No angle reaches a thousand.
            (Mark::Either(mark), _) if name == "angle" && !self.is_told => mark,
            (Mark::Either(mark), None) => {
                let cause = format!("is ambiguous: `{mark}` could mark decimals or thousands");
                return Err(fault(&cause).help("give `--decimal point` or `--decimal comma`"));
            }
            (_, mark) => mark.unwrap_or('.'),
        };
        let unit = match numeral.unit.as_str() {
            "" => column.unit.unwrap_or(1.0),
            unit => column.quantity.unit(unit).ok_or_else(|| {
                fault("is not a number in a known unit").help(column.quantity.known_units())
            })?,
        };
        Ok(numeral.value(mark).ok_or_else(|| fault("is not a number"))? * unit)
    }
}
