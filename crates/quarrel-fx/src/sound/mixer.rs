//! Voices in, stereo samples out.

use std::collections::VecDeque;

use quarrel::glam::DVec3;
use quarrel::{IntoVector, Result};

use super::voice::Voice;
use super::{Listener, Mark, Sound};
use crate::{check, limits};

/// Frames for which a source's gain and pitch are worked out once.
const BLOCK: usize = 64;
/// Samples up to this size pass unchanged. Larger ones are bent to stay below 1.
const KNEE: f32 = 0.8;

/// Mixes placed sounds into a stereo stream, for speakers or for a file. With all
/// [voices](limits::VOICES) busy, a new sound replaces the faintest, unless it is fainter still.
///
/// ```
/// # use quarrel_fx::*;
/// let mut mixer = Mixer::new(48_000)?;
/// mixer.play(&Sound::preset("launch")?, 0.0, [20.0, 0.0, 0.0])?;
/// let mut samples = [0.0; 2 * 480];
/// mixer.fill(&mut samples);
/// assert_eq!(mixer.time(), 0.01);
/// # Ok::<(), quarrel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mixer {
    sample_rate: f64,
    listener: Listener,
    /// The number of the next frame.
    frame: u64,
    voices: Vec<Voice>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { sample_rate: 48_000.0, listener: Listener::default(), frame: 0, voices: Vec::new() }
    }
}

impl Mixer {
    /// Silence at time 0, at so many frames a second: from 8,000 to 384,000.
    pub fn new(sample_rate: u32) -> Result<Self> {
        let mut mixer = Self::default();
        mixer.set_sample_rate(sample_rate).map(|()| mixer)
    }

    pub(crate) fn set_sample_rate(&mut self, sample_rate: u32) -> Result<()> {
        check::within("sample_rate", sample_rate.into(), 8000.0, 384_000.0)?;
        let time = self.time();
        self.sample_rate = sample_rate.into();
        self.frame = self.frame_at(time);
        Ok(())
    }

    /// Who hears it.
    pub fn listener(&self) -> Listener {
        self.listener
    }

    /// Takes effect from the next frame.
    pub fn set_listener(&mut self, listener: Listener) -> Result<()> {
        listener.checked().map(|listener| self.listener = listener)
    }

    /// Seconds of the next frame.
    pub fn time(&self) -> f64 {
        self.frame as f64 / self.sample_rate
    }

    /// Plays a sound once, from a still place, at a [time](Mixer::time).
    pub fn play(&mut self, sound: &Sound, time: f64, position: impl IntoVector) -> Result<()> {
        let position = position.into_vector();
        sound.check()?;
        check::within("time", time, 0.0, 1e12)?;
        check::vector("position", position)?;
        self.start(sound, None, Mark { time, position, velocity: DVec3::ZERO });
        Ok(())
    }

    /// With a key, the sound loops along the marks that [`Mixer::carry`] adds.
    pub(crate) fn start(&mut self, sound: &Sound, key: Option<u64>, mark: Mark) {
        let (listener, has_room) = (self.listener, self.voices.len() < limits::VOICES);
        let worths = self.voices.iter_mut().map(|voice| (voice.worth(&listener), voice));
        // The margin keeps two sounds of about one loudness from taking turns.
        let bar = if has_room { 0.0 } else { listener.gain(sound, mark.position) * 0.8 };
        match worths.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((worth, voice)) if worth < bar => {
                *voice = Voice::new(sound.clone(), key, std::mem::take(&mut voice.path), mark);
            }
            _ if has_room => {
                self.voices.push(Voice::new(sound.clone(), key, VecDeque::new(), mark));
            }
            _ => {}
        }
    }

    /// Moves the sound with this key on to the second mark. If it is not playing, it starts at the
    /// first.
    pub(crate) fn carry(&mut self, sound: &Sound, key: u64, [from, to]: [Mark; 2]) {
        if self.carried(key).is_none() {
            self.start(sound, Some(key), from);
        }
        if let Some(voice) = self.carried(key) {
            voice.extend(to);
        }
    }

    /// Lets a carried sound end at its last mark.
    pub(crate) fn release(&mut self, key: u64) {
        if let Some(voice) = self.carried(key) {
            voice.is_open = false;
        }
    }

    fn carried(&mut self, key: u64) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.is_open && voice.key == Some(key))
    }

    fn frame_at(&self, time: f64) -> u64 {
        (time * self.sample_rate).round() as u64
    }

    pub(crate) fn frames_until(&self, time: f64) -> usize {
        self.frame_at(time).saturating_sub(self.frame) as usize
    }

    pub(crate) fn skip_to(&mut self, time: f64) {
        if self.frame_at(time) > self.frame {
            self.frame = self.frame_at(time);
            self.voices.iter_mut().for_each(|voice| voice.skip(&self.listener, time));
        }
    }

    /// Overwrites `samples` with the next frames, left then right, from −1 to 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        for block in samples.as_chunks_mut().0.chunks_mut(BLOCK) {
            let (time, step) = (self.time(), 1.0 / self.sample_rate);
            self.voices.iter_mut().for_each(|it| it.add_to(block, &self.listener, time, step));
            self.frame += block.len() as u64;
        }
        for sample in samples.iter_mut().filter(|sample| sample.abs() > KNEE) {
            let excess = (sample.abs() - KNEE) / (1.0 - KNEE);
            *sample = (KNEE + (1.0 - KNEE) * excess / (1.0 + excess)).copysign(*sample);
        }
    }
}
