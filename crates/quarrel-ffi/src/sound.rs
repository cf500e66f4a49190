//! Sounds that follow from what a world's shots do.

use std::ffi::c_char;

use quarrel_fx::{Listener, Sound};

use crate::effects::{Effects, QuarrelCue, QuarrelEffects, occasion, playing};
use crate::handles::{Object, QuarrelKindId};
use crate::memory::{Growable, List, growable, init, read, text};
use crate::status::{QuarrelStatus, guard};
use crate::values::*;

/// A synthesised sound, and how loudly it is played.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelSound {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Multiplies the samples. Unset, 1.
    pub volume: f64,
    /// Multiplies the speed of playing. Unset, 1.
    pub pitch: f64,
    /// Within it the gain is 1, and beyond it this over the distance. Unset, 10.
    pub min_distance: f64,
    /// "launch", "burst", "bounce", "flight", "rocket" or "tone". It must be set.
    pub preset: *const c_char,
}

/// Where sounds are heard from.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelListener {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: sound takes time to reach it.
    pub delay: u32,
    /// Metres.
    pub position: QuarrelVec3,
    /// It shifts pitches, and does not move the listener.
    pub velocity: QuarrelVec3,
    /// The direction of its right ear. If zero, +x.
    pub right: QuarrelVec3,
    /// Multiplies all that it hears. Unset, 1.
    pub volume: f64,
    /// Multiplies the speeds in Doppler's law. Unset, 1.
    pub doppler: f64,
    /// Unset, 343.
    pub speed_of_sound: f64,
}

growable!(QuarrelSound.preset, QuarrelListener.speed_of_sound);

impl Default for QuarrelSound {
    fn default() -> Self {
        Self {
            volume: QUARREL_UNSET,
            pitch: QUARREL_UNSET,
            min_distance: QUARREL_UNSET,
            ..Self::zeroed()
        }
    }
}

impl Default for QuarrelListener {
    fn default() -> Self {
        Self {
            volume: QUARREL_UNSET,
            doppler: QUARREL_UNSET,
            speed_of_sound: QUARREL_UNSET,
            ..Self::zeroed()
        }
    }
}

/// Fills a `QuarrelSound` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_sound(
    def: *mut QuarrelSound,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelListener` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_listener(
    def: *mut QuarrelListener,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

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
        let mut sound = Sound::preset(text("preset", def.preset)?)?;
        set!(sound, def, { numbers: volume, pitch, min_distance; });
        Ok(player.attach_sound(kind, cue, &sound)?)
    })
}

/// Changes who hears the sounds, from the next sample on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_set_listener(
    effects: QuarrelEffects,
    listener: *const QuarrelListener,
) -> QuarrelStatus {
    playing(effects, |player| {
        let def = read("listener", listener)?;
        let mut listener = Listener::new(def.position.get());
        set!(listener, def, {
            numbers: volume, doppler, speed_of_sound;
            flags: delay;
            vectors: velocity;
            orientations: right;
        });
        Ok(player.set_listener(listener)?)
    })
}

/// Frames a second: from 8,000 to 384,000, and 48,000 by default.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_effects_set_sample_rate(
    effects: QuarrelEffects,
    sample_rate: u32,
) -> QuarrelStatus {
    playing(effects, |player| Ok(player.set_sample_rate(sample_rate)?))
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
