//! Systems that play together.

use std::num::NonZeroU64;

use quarrel::Result;
use quarrel::options;
use quarrel::options::Declared;

use super::{System, presets};
use crate::check;
use crate::limits;

options! {
    /// Particle systems that start together, at one place and one scale.
    ///
    /// ```
    /// # use quarrel_fx::*;
    /// let small_burst = Effect::preset("burst")?.scale(0.05);
    /// let puff = Effect::new().system(System::new().burst(0.0, 8).texture(Texture::Smoke));
    /// # Ok::<(), quarrel::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Effect {
        @own systems: Vec<System>;
        /// Multiplies every length, speed and acceleration, and leaves times alone.
        scale: f64 = 1.0 => within(1e-6, 1e6);
    }
    set on Effect[];
}

impl Default for Effect {
    fn default() -> Self {
        Self::blank()
    }
}

impl Effect {
    /// The names of the ready-made effects.
    pub const PRESETS: &[&str] =
        &["burst", "muzzle_flash", "smoke_trail", "rocket_trail", "glow_trail", "sparks", "dust"];

    /// An effect with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// One of [`Effect::PRESETS`].
    pub fn preset(name: &str) -> Result<Self> {
        let systems = presets::systems(name).ok_or_else(|| check::unknown_preset(Self::PRESETS))?;
        Ok(Self { systems, scale: 1.0 })
    }

    /// Adds a system.
    #[must_use]
    pub fn system(mut self, system: System) -> Self {
        self.systems.push(system);
        self
    }

    /// Refuses it as [`Particles::add`](crate::Particles::add) would.
    pub fn check(&self) -> Result<()> {
        self.check_ranges()?;
        let systems = self.systems.iter().map(System::family_size).sum();
        check::count("system", systems, limits::SYSTEMS)?;
        self.systems.iter().try_for_each(System::check)
    }
}

/// Names an [`Effect`] that has been added to some [`Particles`](crate::Particles).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EffectId(NonZeroU64);

impl EffectId {
    pub(super) fn at(index: usize) -> Self {
        Self(NonZeroU64::MIN.saturating_add(index as u64))
    }

    pub(super) fn index(self) -> usize {
        usize::try_from(self.0.get() - 1).unwrap_or(usize::MAX)
    }

    /// The id as a number, which is never 0.
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The id that `to_bits` gave this number for. `None` for 0.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }
}
