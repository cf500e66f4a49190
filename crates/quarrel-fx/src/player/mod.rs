//! From a world's launches and events to effects and sounds.

mod roster;
mod watcher;

use quarrel::{KindId, Result, World};

use self::watcher::{Slot, Watcher};
use crate::{Batch, Effect, Listener, Mixer, Particles, Sound};

/// Seconds of sound that wait to be mixed before the oldest are skipped.
const BACKLOG: f64 = 1.0;

quarrel::words! {
    /// What a shot does that can be seen or heard.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    #[repr(u32)]
    pub enum Cue {
        /// It is fired, or leaves its station. Cones point along its velocity.
        Launch = "launch",
        /// It moves. The effect is its trail, with cones pointing back, and the sound loops.
        Flight = "flight",
        /// It hits, sticks or bursts. Cones point along the normal, or up.
        Hit = "hit",
        /// It bounces. Cones point along the normal.
        Bounce = "bounce",
        /// Its lifetime or its greatest distance runs out.
        Expire = "expire",
    }
}

impl Cue {
    const COUNT: usize = <Self as quarrel::options::Words>::ALL.len();
}

/// Watches a world, and plays what is attached to its kinds. See the [crate's example](crate).
///
/// To go back in time, keep a clone beside each snapshot of the world.
#[derive(Clone, Debug)]
pub struct Player {
    stage: Stage,
    /// Sorted by kind.
    watchers: Vec<Watcher>,
    /// The world's time at the latest look.
    watched: f64,
}

/// What cues are played on.
#[derive(Clone, Debug)]
struct Stage {
    particles: Particles,
    mixer: Mixer,
    /// How many shots have been followed.
    flights: u64,
}

impl Player {
    /// With nothing attached, at the world's time. `seed` decides all that is random.
    pub fn new(world: &World, seed: u64) -> Self {
        let (particles, mut mixer) = (Particles::new(world, seed), Mixer::default());
        mixer.skip_to(world.time());
        let stage = Stage { particles, mixer, flights: 0 };
        Self { stage, watchers: Vec::new(), watched: world.time() }
    }

    /// Has a kind play an effect on a cue, in place of any that it had.
    pub fn attach(&mut self, kind: KindId, cue: Cue, effect: &Effect) -> Result<()> {
        self.slot(kind, cue).effect = Some(self.stage.particles.add(effect)?);
        Ok(())
    }

    /// Has a kind play a sound on a cue, in place of any that it had.
    pub fn attach_sound(&mut self, kind: KindId, cue: Cue, sound: &Sound) -> Result<()> {
        sound.check().map(|()| self.slot(kind, cue).sound = Some(sound.clone()))
    }

    fn slot(&mut self, kind: KindId, cue: Cue) -> &mut Slot {
        let index = self.watchers.binary_search_by_key(&kind, |it| it.kind).unwrap_or_else(|at| {
            self.watchers.insert(at, Watcher::new(kind));
            at
        });
        &mut self.watchers[index].slots[cue as usize]
    }

    /// Takes in what has happened. Call it after every call that steps or advances the world.
    ///
    /// A new shot is traced back along its velocity to the time of the last look. Calling this
    /// between firing and stepping as well puts a launch at the muzzle exactly.
    pub fn watch(&mut self, world: &World) {
        let (Self { stage, watchers, watched }, now) = (self, world.time());
        let since = std::mem::replace(watched, now).min(now);
        stage.mixer.skip_to(since - BACKLOG);
        stage.particles.move_clock(now);
        watchers.iter_mut().for_each(|watcher| watcher.begin(stage, world, since));
        let has_news = now > since && !watchers.is_empty();
        for event in if has_news { world.events() } else { &[] } {
            if let Ok(index) = watchers.binary_search_by_key(&event.kind(), |it| it.kind) {
                watchers[index].notice(stage, world, event, since);
            }
        }
        watchers.iter_mut().for_each(|watcher| watcher.finish(stage, world));
        stage.particles.emit_due();
    }

    /// Works out the instances for a `time` of the world between its last two looks.
    pub fn draw(&mut self, time: f64) {
        self.stage.particles.draw(time);
    }

    /// The systems that had particles in the latest [`draw`](Player::draw), from back to front.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        self.stage.particles.batches()
    }

    /// Its particles.
    pub fn particles(&self) -> &Particles {
        &self.stage.particles
    }

    /// Its particles, to play the game's own effects among them. [`Player::watch`] advances them.
    pub fn particles_mut(&mut self) -> &mut Particles {
        &mut self.stage.particles
    }

    /// Who hears it.
    pub fn listener(&self) -> Listener {
        self.stage.mixer.listener()
    }

    /// Takes effect from the next sample.
    pub fn set_listener(&mut self, listener: Listener) -> Result<()> {
        self.stage.mixer.set_listener(listener)
    }

    /// Frames a second: from 8,000 to 384,000, and 48,000 by default.
    pub fn set_sample_rate(&mut self, sample_rate: u32) -> Result<()> {
        self.stage.mixer.set_sample_rate(sample_rate)
    }

    /// Appends the sound up to the latest look, left then right. What is not asked for within a
    /// second of the world's time is skipped, and a call appends at most a minute.
    pub fn mix(&mut self, samples: &mut Vec<f32>) {
        let (mixer, start) = (&mut self.stage.mixer, samples.len());
        mixer.skip_to(self.watched - 60.0);
        samples.resize(start + 2 * mixer.frames_until(self.watched), 0.0);
        mixer.fill(&mut samples[start..]);
    }

    /// Drops the sound up to the latest look.
    pub fn skip_sound(&mut self) {
        self.stage.mixer.skip_to(self.watched);
    }
}
