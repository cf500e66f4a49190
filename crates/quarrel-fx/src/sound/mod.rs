//! Sounds, and how a listener hears them.

mod listener;
mod mixer;
mod synth;
mod voice;

use std::sync::OnceLock;

use quarrel::Result;
use quarrel::options;
use quarrel::options::Declared;

pub use self::listener::Listener;
pub use self::mixer::Mixer;
pub(crate) use self::voice::Mark;
use crate::check;

/// In the order of [`Sound::PRESETS`].
const RECIPES: [fn() -> Vec<f32>; 6] =
    [synth::launch, synth::burst, synth::bounce, synth::flight, synth::rocket, synth::tone];

options! {
    /// A synthesised sound, and how loudly it is played. Carried by a shot, it loops.
    ///
    /// ```
    /// let thud = quarrel_fx::Sound::preset("burst")?.pitch(1.5).min_distance(30.0);
    /// # Ok::<(), quarrel::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Sound {
        @own preset: usize;
        /// Multiplies the samples.
        volume: f64 = 1.0 => within(0.0, 100.0);
        /// Multiplies the speed of playing.
        pitch: f64 = 1.0 => within(0.1, 10.0);
        /// Within it the gain is 1, and beyond it this over the distance.
        min_distance: f64 = 10.0 => within(0.001, quarrel::limits::COORDINATE);
    }
    set on Sound[];
}

impl Sound {
    /// The names of the sounds.
    pub const PRESETS: &[&str] = &["launch", "burst", "bounce", "flight", "rocket", "tone"];

    /// One of [`Sound::PRESETS`].
    pub fn preset(name: &str) -> Result<Self> {
        let preset = Self::PRESETS.iter().position(|&preset| preset == name);
        let preset = preset.ok_or_else(|| check::unknown_preset(Self::PRESETS))?;
        Ok(Self { preset, ..Self::blank() })
    }

    /// The sound itself, in mono at 48,000 samples a second. It is made when first asked for.
    pub fn samples(&self) -> &'static [f32] {
        static CLIPS: [OnceLock<Vec<f32>>; RECIPES.len()] = [const { OnceLock::new() }; _];
        CLIPS[self.preset].get_or_init(RECIPES[self.preset])
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_ranges()
    }
}
