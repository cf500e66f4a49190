//! Sounds, and how a listener hears them.

mod listener;
mod mixer;
mod synth;
mod voice;

use std::sync::OnceLock;

use quarrel::Result;

pub use self::listener::Listener;
pub use self::mixer::Mixer;
pub(crate) use self::voice::Mark;
use crate::check::{self, setters};

/// In the order of [`Sound::PRESETS`].
const RECIPES: [fn() -> Vec<f32>; 6] =
    [synth::launch, synth::burst, synth::bounce, synth::flight, synth::rocket, synth::tone];

/// A synthesised sound, and how loudly it is played. Carried by a shot, it loops.
///
/// ```
/// let thud = quarrel_fx::Sound::preset("burst")?.pitch(1.5).min_distance(30.0);
/// # Ok::<(), quarrel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    preset: usize,
    volume: f64,
    pitch: f64,
    min_distance: f64,
}

impl Sound {
    /// The names of the sounds.
    pub const PRESETS: &[&str] = &["launch", "burst", "bounce", "flight", "rocket", "tone"];

    /// One of [`Sound::PRESETS`].
    pub fn preset(name: &str) -> Result<Self> {
        let preset = Self::PRESETS.iter().position(|&preset| preset == name);
        let preset = preset.ok_or_else(|| check::unknown_preset(Self::PRESETS))?;
        Ok(Self { preset, volume: 1.0, pitch: 1.0, min_distance: 10.0 })
    }

    setters! {
        /// Multiplies the samples; 1 by default.
        volume: f64,
        /// Multiplies the speed of playing; 1 by default.
        pitch: f64,
        /// Within it the gain is 1, and beyond it this over the distance; 10 by default.
        min_distance: f64,
    }

    /// The sound itself, in mono at 48,000 samples a second. It is made when first asked for.
    pub fn samples(&self) -> &'static [f32] {
        static CLIPS: [OnceLock<Vec<f32>>; RECIPES.len()] = [const { OnceLock::new() }; _];
        CLIPS[self.preset].get_or_init(RECIPES[self.preset])
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::within("volume", self.volume, 0.0, 100.0)?;
        check::within("pitch", self.pitch, 0.1, 10.0)?;
        check::within("min_distance", self.min_distance, 0.001, quarrel::limits::COORDINATE)
    }
}
