//! The calls that record. Every public call that changes a world hands itself to [`World::record`].

use super::World;
use crate::error::Result;
use crate::replay::{Call, Check, Entry, Recorder, Recording};
use crate::{check, limits};

impl World {
    /// Starts to record every call that changes the world, in place of any earlier recording.
    ///
    /// Once its stored form would pass `max_bytes`, the recording is
    /// [cut short](Recording::is_cut_short) and the world goes on without it.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// world.start_recording(1 << 20)?;
    /// let stone = world.add_kind(Kind::new())?;
    /// world.fire(Shot::new(stone, [0.0, 0.0], [10.0, 20.0]))?;
    /// world.step_ticks(60)?;
    /// let replay = world.stop_recording().unwrap().replay();
    /// assert_eq!((replay.divergence, replay.world.hash()), (None, world.hash()));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn start_recording(&mut self, max_bytes: usize) -> Result<()> {
        check::count("max_bytes", max_bytes, limits::RECORDING_BYTES)?;
        let recording = Recording::new(&self.sim);
        let size = recording.to_bytes().len() + Recording::RESERVE;
        let rule = format!("must be at least {size}, to hold the world as it is now");
        check::holds("max_bytes", size <= max_bytes, &rule)?;
        let room = max_bytes - size;
        self.recorder = Some(Box::new(Recorder { recording, room, replies: Vec::new() }));
        Ok(())
    }

    /// The recording so far, if one has been started.
    pub fn recording(&self) -> Option<&Recording> {
        self.recorder.as_ref().map(|recorder| &recorder.recording)
    }

    /// Ends the recording, if there is one, and returns it.
    pub fn stop_recording(&mut self) -> Option<Recording> {
        let mut recorder = self.recorder.take()?;
        recorder.add(|| Entry::End(Check::of(&self.sim)));
        Some(recorder.recording)
    }

    /// For a call that is about to be made. If it is then refused, so it is in a replay.
    #[inline]
    pub(super) fn record(&mut self, call: impl FnOnce() -> Call) {
        if let Some(recorder) = &mut self.recorder {
            recorder.add(|| Entry::Call(call()));
        }
    }

    /// For a call that has brought the world to another tick, where a replay checks it.
    #[inline]
    pub(super) fn record_arrival(&mut self, call: impl FnOnce(&mut Recorder) -> Call) {
        if let Some(mut recorder) = self.recorder.take() {
            let call = call(&mut recorder);
            recorder.add(|| Entry::Call(call));
            recorder.add(|| Entry::Arrival(Check::of(&self.sim)));
            self.recorder = Some(recorder);
        }
    }
}
