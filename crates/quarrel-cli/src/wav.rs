//! What a scene's listener hears, as a WAV file.

use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use quarrel_scene::{Printable, Run};

use crate::failure::{Failure, warn};
use crate::progress::Progress;

const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// An hour, which takes 691 MB.
const MOST_SECONDS: f64 = 3600.0;

/// Plays the run to its end.
pub(crate) fn write(run: &mut Run, path: &Path) -> Result<(), Failure> {
    if run.scene().ticks() as f64 > MOST_SECONDS * run.world().tick_rate() {
        let message = format!("`world.duration` is past the limit of {MOST_SECONDS} s for a WAV");
        return Err(Failure::BadInput(message));
    }
    let is_silent = record(run, path).map_err(|error| {
        Failure::Other(format!("cannot write `{}`: {error}", Printable(&path.to_string_lossy())))
    })?;
    if is_silent {
        warn("nothing was heard: give a kind `sounds`");
    }
    run.warnings().iter().for_each(warn);
    Ok(())
}

/// Returns whether all of it is silence.
fn record(run: &mut Run, path: &Path) -> hound::Result<bool> {
    let mut is_silent = true;
    let (mut effects, mut samples) = (run.scene().effects(), Vec::new());
    let mut file = WavWriter::create(path, FORMAT)?;
    let progress = Progress::new(run.scene().ticks());
    while !run.is_finished() {
        run.step();
        effects.watch(run.world());
        effects.mix(&mut samples);
        for sample in samples.drain(..) {
            is_silent &= sample == 0.0;
            file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        progress.show(run.world().tick());
    }
    file.finalize().map(|()| is_silent)
}
