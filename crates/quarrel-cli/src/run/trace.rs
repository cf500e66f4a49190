//! The paths of the named shots, as CSV.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};

use quarrel::glam::DVec3;
use quarrel_scene::{Phase, Printable, Run};

use crate::failure::Failure;
use crate::output::{Output, is_same_file, is_stream};

const HEADER: [&str; 10] = ["time", "shot", "event", "other", "x", "y", "z", "vx", "vy", "vz"];

pub(super) struct Trace {
    path: PathBuf,
    writer: csv::Writer<File>,
    /// What takes the writer's content once that is whole; none for a pipe or a device.
    output: Option<Output>,
}

struct Row<'a> {
    time: f64,
    shot: &'a str,
    event: String,
    other: &'a str,
    motion: [DVec3; 2],
}

impl Trace {
    pub(super) fn create(path: &Path, scene: &Path) -> Result<Self, Failure> {
        if is_same_file(path, scene) {
            return Err(Failure::BadInput(unwritable(path, "it is the scene itself")));
        }
        let output = (!is_stream(path)).then(|| Output::checked(path)).transpose();
        let output = output.map_err(|cause| Failure::BadInput(unwritable(path, cause)))?;
        let file = output.as_ref().map_or_else(|| File::create(path), Output::scratch);
        let file = file.map_err(|it| Failure::BadInput(unwritable(path, it)))?;
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(HEADER).map_err(|error| Failure::Other(unwritable(path, error)))?;
        Ok(Self { path: path.into(), writer, output })
    }

    /// Advances the run no further than the trace can follow, and writes what happened.
    pub(super) fn advance(&mut self, run: &mut Run, most: u64) -> Result<(), Failure> {
        run.step_up_to(if can_move(run) { 1 } else { most });
        let written = rows(run).into_iter().try_for_each(|row| self.write(row));
        written.map_err(|error| Failure::Other(unwritable(&self.path, error)))
    }

    fn write(&mut self, Row { time, shot, event, other, motion }: Row) -> csv::Result<()> {
        let [[x, y, z], [vx, vy, vz]] = motion.map(|vector| vector.to_array());
        self.writer.serialize((time, as_text(shot), event, as_text(other), x, y, z, vx, vy, vz))
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let failure = |error| Failure::Other(unwritable(&self.path, error));
        let mut file = self.writer.into_inner().map_err(|it| failure(it.into_error()))?;
        let Some(output) = self.output else { return Ok(()) };
        file.rewind().map_err(failure)?;
        output.write(file)
    }
}

/// Whether a named shot is flying, or may be woken at any tick.
fn can_move(run: &Run) -> bool {
    run.live_shots().next().is_some()
}

/// For the latest stretch of the run, by time.
fn rows(run: &Run) -> Vec<Row<'_>> {
    let launches = run.latest_launches().map(|shot| Row {
        time: shot.launch_time,
        shot: shot.name,
        event: "launch".into(),
        other: "",
        motion: [shot.launch_position, shot.launch_velocity],
    });
    let events = run.latest_events().filter_map(|named| {
        Some(Row {
            time: named.event.time(),
            shot: named.shot?,
            event: named.event.event_type().to_string(),
            other: named.other.or(named.stage).unwrap_or_default(),
            motion: [named.event.position(), named.event.velocity()],
        })
    });
    let flying = run.live_shots().filter(|shot| shot.phase == Phase::Flying).map(|shot| Row {
        time: run.world().time(),
        shot: shot.name,
        event: String::new(),
        other: "",
        motion: [shot.position, shot.velocity],
    });
    let mut rows: Vec<_> = launches.chain(events).chain(flying).collect();
    rows.sort_by(|a, b| a.time.total_cmp(&b.time));
    rows
}

/// Keeps a spreadsheet from taking a name for a formula. Where the locale's separator is `;`, a
/// cell may also begin after one of those.
fn as_text(name: &str) -> String {
    let name = Printable(name).to_string();
    let cells = name.split(';').map(|cell| {
        let start = cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{cell}").into() } else { Cow::from(cell) }
    });
    cells.collect::<Vec<_>>().join(";")
}

fn unwritable(path: &Path, cause: impl Display) -> String {
    format!("`--trace` cannot write `{}`: {cause}", Printable(&path.to_string_lossy()))
}
