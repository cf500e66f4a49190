//! A recording, and its stored form.

use super::call::Call;
use super::container::{RECORDING, SIMULATION_VERSION};
use super::sketch::Sketch;
use super::snapshot::Snapshot;
use crate::codec::{Reader, Stored, Writer, stored};
use crate::defs::{GameHit, ShotId};
use crate::error::Result;
use crate::sim::Simulation;

/// A world at one moment, every call that changed it since, and its hash after each tick.
///
/// See [`World::start_recording`](crate::World::start_recording).
#[derive(Clone, Debug)]
pub struct Recording {
    start: Snapshot,
    /// The start, and from the byte `first_entry` on the entries.
    content: Writer,
    first_entry: usize,
    simulation_version: u32,
    is_cut_short: bool,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "only one exists at a time")]
pub(crate) enum Entry {
    Call(Call),
    /// The world has just come to this tick.
    Arrival(Check),
    End(Check),
    CutShort,
}

stored! { enum Entry { 0 Call(call), 1 Arrival(check), 2 End(check), 3 CutShort } }

/// What the recorded world was like.
#[derive(Debug)]
pub(crate) struct Check {
    pub tick: u64,
    pub hash: u64,
    pub sketch: Option<Sketch>,
}

stored! { struct Check { tick, hash, sketch } }

impl Check {
    pub(crate) fn of(sim: &Simulation) -> Self {
        Self { tick: sim.state.tick, hash: sim.hash(), sketch: Some(Sketch::of(sim)) }
    }
}

/// Where a replay first differs from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The number of the tick. The cause lies in it, or in the calls just before it.
    pub tick: u64,
    /// A shot that differs, or had another event in that tick. `None` if the difference lies
    /// elsewhere, and about once in a hundred times when many shots differ at once.
    pub shot: Option<ShotId>,
    /// That shot's tag, or 0.
    pub tag: u64,
    /// The [hash](crate::World::hash) that the recorded world had.
    pub recorded_hash: u64,
}

impl Recording {
    /// Bytes that are kept free for the mark of a cut, and for the count of geometry to grow.
    pub(crate) const RESERVE: usize = 8;

    pub(crate) fn new(sim: &Simulation) -> Self {
        let (start, mut content) = (Snapshot(sim.state.clone()), Writer::default());
        start.put(&mut content);
        let first_entry = content.bytes.len();
        Entry::Arrival(Check { tick: sim.state.tick, hash: sim.hash(), sketch: None })
            .put(&mut content);
        let simulation_version = SIMULATION_VERSION;
        Self { start, content, first_entry, simulation_version, is_cut_short: false }
    }

    /// Takes the entry's bytes out of `room`, or ends the recording if there are too few.
    pub(crate) fn add(&mut self, entry: &Entry, room: &mut usize) {
        if !self.content.put_within(entry, room) {
            Entry::CutShort.put(&mut self.content);
            self.is_cut_short = true;
        }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        entries(self.content.reader(self.first_entry))
    }

    /// The world when the recording began.
    pub fn start(&self) -> &Snapshot {
        &self.start
    }

    /// Whether it reached its `max_bytes`. It still replays up to there.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// That of the release which recorded it. Unless it equals [`SIMULATION_VERSION`], a replay is
    /// expected to diverge.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// Its stored form, which every platform and every later release can read.
    pub fn to_bytes(&self) -> Vec<u8> {
        RECORDING.wrap(&self.content, self.simulation_version)
    }

    /// Reads a stored form. One that is cut, altered, foreign or inconsistent is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let simulation_version = RECORDING.simulation_version(bytes)?;
        RECORDING.open(bytes, |from| {
            let (content, start) = (Writer::holding(from), Snapshot::take(from)?);
            let first_entry = content.bytes.len() - from.bytes.len();
            let is_cut_short = matches!(last_entry(from)?, Some(Entry::CutShort));
            Ok(Self { start, content, first_entry, simulation_version, is_cut_short })
        })
    }
}

/// Of bytes that were written here, or have been through [`last_entry`].
pub(crate) fn entries(mut from: Reader) -> impl Iterator<Item = Entry> {
    std::iter::from_fn(move || (!from.bytes.is_empty()).then(|| Entry::take(&mut from).ok())?)
}

/// Reads them all, and so checks them.
pub(crate) fn last_entry(from: &mut Reader) -> Result<Option<Entry>> {
    let mut last = None;
    while !from.bytes.is_empty() {
        last = Some(Entry::take(from)?);
    }
    Ok(last)
}

/// A recording in progress.
#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    pub recording: Recording,
    /// How many more bytes it may take.
    pub room: usize,
    /// The game's replies in the tick that is under way.
    pub replies: Vec<Vec<GameHit>>,
}

impl Recorder {
    pub(crate) fn add(&mut self, entry: impl FnOnce() -> Entry) {
        if !self.recording.is_cut_short() {
            self.recording.add(&entry(), &mut self.room);
        }
    }
}
