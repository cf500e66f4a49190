//! Sounds that follow from what a world's shots do.

use quarrel_fx::Sound;

use crate::effects::{Effects, QuarrelEffects, occasion, playing};
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::status::*;

/// Has a kind play a sound on a cue, in place of any that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_attach_sound(
    effects: QuarrelEffects,
    kind: QuarrelKindId,
    cue: QuarrelCue,
    sound: *const QuarrelSound,
) -> QuarrelStatus {
    playing(effects, |player| {
        let ((kind, cue), def) = (occasion(kind, cue)?, read("sound", sound)?);
        let sound = def.fill_sound(Sound::preset(text("preset", def.preset)?)?)?;
        Ok(player.attach_sound(kind, cue, &sound)?)
    })
}

/// Takes up to `capacity` samples of the sound up to the latest watch, left then right. `count` is how
/// many were written; the rest wait for the next call. Sound that nobody asks for is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_mix(
    effects: QuarrelEffects,
    samples: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    guard(|| {
        let list = List::new("samples", samples, capacity, count)?;
        Effects::write(effects, |Effects { player, samples }| {
            let whole_frames = capacity as usize / 2 * 2;
            if samples.len() < whole_frames {
                player.mix(samples);
            }
            list.fill(samples.drain(..whole_frames.min(samples.len())))
        })
    })
}
