//! Particle systems: definitions in, instances out.

mod batch;
mod curves;
mod effect;
mod kernel;
mod motion;
mod pool;
mod presets;
mod rules;
mod source;
mod system;
mod texture;

use std::ops::Range;

use quarrel::glam::Vec3;
use quarrel::{Error, IntoVector, Result, World};

pub use self::batch::{Batch, Blend, Form, Instance, Look};
pub use self::effect::{Effect, EffectId};
use self::pool::Pool;
use self::rules::{Rules, Space};
use self::source::{Path, ROUNDING, Source};
pub use self::system::{Shape, System, Trigger};
pub use self::texture::Texture;
use crate::dice::Dice;
use crate::{check, limits};

/// Effects that are playing. The same seed and calls give the same particles at any frame rate,
/// and a clone goes on from the same moment.
///
/// ```
/// # use quarrel_fx::*;
/// # let world = quarrel::World::new(Default::default())?;
/// let mut particles = Particles::new(&world, 7);
/// let sparks = particles.add(&Effect::new().system(System::new().burst(0.0, 80)))?;
/// particles.play(sparks, [0.0, 2.0, 0.0], [0.0, 1.0, 0.0])?;
/// particles.advance(0.1)?;
/// particles.draw(particles.time());
/// assert_eq!(particles.count(), 80);
/// # Ok::<(), quarrel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    space: Space,
    dice: Dice,
    plays: u64,
    time: f64,
    /// The time before the latest advance. What was dead by then may be gone.
    swept: f64,
    /// The pools of each effect's own systems.
    effects: Vec<Vec<usize>>,
    pools: Vec<Pool>,
    /// The pools from back to front.
    draw_order: Vec<usize>,
    /// Of all pools.
    rows: usize,
    sources: Vec<Source>,
    dropped: u64,
}

/// A piece of the path of a shot that leaves a trail.
pub(crate) struct Stride {
    /// Tells this trail's dice from the others'.
    pub key: u64,
    pub began: f64,
    pub times: Range<f64>,
    pub places: [Vec3; 2],
}

impl Particles {
    /// No effects yet. It takes the world's time, up, dimensions and direction of gravity.
    pub fn new(world: &World, seed: u64) -> Self {
        Self {
            space: Space::of(world),
            dice: Dice::new(seed),
            plays: 0,
            time: world.time(),
            swept: world.time(),
            effects: Vec::new(),
            pools: Vec::new(),
            draw_order: Vec::new(),
            rows: 0,
            sources: Vec::new(),
            dropped: 0,
        }
    }

    /// Makes an effect ready to play. Memory is taken only as particles need it.
    pub fn add(&mut self, effect: &Effect) -> Result<EffectId> {
        effect.check()?;
        check::count("effect", self.effects.len() + 1, limits::EFFECTS)?;
        let pools = effect.systems.iter().map(|it| self.add_pool(it, effect.scale)).collect();
        self.effects.push(pools);
        Ok(EffectId::at(self.effects.len() - 1))
    }

    fn add_pool(&mut self, system: &System, scale: f64) -> usize {
        let children = system.sub_emitters.iter().map(|(on, it)| (*on, self.add_pool(it, scale)));
        let children = children.collect();
        let (index, order) = (self.pools.len(), system.look().order);
        self.pools.push(Pool::new(Rules::new(system, scale, self.space, children)));
        let place = self.draw_order.partition_point(|&it| self.pools[it].rules.look.order <= order);
        self.draw_order.insert(place, index);
        index
    }

    /// Starts an effect now. Its cones point along `direction`, or up if that is zero.
    pub fn play(
        &mut self,
        effect: EffectId,
        position: impl IntoVector,
        direction: impl IntoVector,
    ) -> Result<()> {
        let (position, direction) = (position.into_vector(), direction.into_vector());
        check::vector("position", position)?;
        check::vector("direction", direction)?;
        if effect.index() >= self.effects.len() {
            return Err(Error::invalid("effect", "was never added to these particles"));
        }
        self.play_at(effect, self.time, position.as_vec3(), direction.as_vec3());
        Ok(())
    }

    pub(crate) fn play_at(&mut self, effect: EffectId, time: f64, position: Vec3, direction: Vec3) {
        let (dice, heading) = (self.dice.fork(self.plays), self.space.heading(direction));
        self.plays += 1;
        for index in 0..self.effects[effect.index()].len() {
            let pool = self.effects[effect.index()][index];
            let source =
                Source::new(pool, dice.fork(index as u64), time, heading, Path::Still(position));
            self.start(source);
        }
    }

    /// Emits along a piece of a trail, with cones pointing back.
    pub(crate) fn trace(&mut self, effect: EffectId, stride: &Stride) {
        let Stride { key, began, ref times, places } = *stride;
        let (from, until) = (times.start - began, times.end - began);
        let heading = self.space.heading(places[0] - places[1]);
        for index in 0..self.effects[effect.index()].len() {
            let pool = self.effects[effect.index()][index];
            let (dice, path) = (self.dice.fork(!key).fork(pool as u64), Path::Shot(places));
            self.emit(&Source { pool, dice, began, from, until, heading, path }, from..until);
        }
    }

    /// Lets time pass, and emits what falls due, each particle at its own exact moment.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        check::within("seconds", seconds, 0.0, 1e6)?;
        self.move_clock(self.time + seconds);
        self.emit_due();
        Ok(())
    }

    /// The first half of an advance. [`Particles::emit_due`] is the second.
    pub(crate) fn move_clock(&mut self, time: f64) {
        if time > self.time {
            (self.swept, self.time) = (self.time, time);
            let is_short_of_room = self.rows * 2 >= limits::PARTICLES;
            self.pools.iter_mut().for_each(|pool| pool.sweep(self.swept, is_short_of_room));
            self.rows = self.pools.iter().map(|pool| pool.len).sum();
        }
    }

    /// Seconds on its clock.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Works out the instances for a moment within the latest advance. Any other `time` is taken
    /// as the nearest such moment.
    pub fn draw(&mut self, time: f64) {
        self.emit_due();
        let time = time.min(self.time).max(self.swept) + ROUNDING;
        self.pools.iter_mut().for_each(|pool| pool.draw(time));
    }

    /// The systems that had particles in the latest [`draw`](Particles::draw), from back to front.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        let normal = if self.space.is_flat { Vec3::Z } else { self.space.up };
        let pools = self.draw_order.iter().map(|&index| &self.pools[index]);
        pools.filter(|pool| pool.drawn > 0).map(move |pool| Batch {
            look: pool.rules.look,
            normal,
            instances: &pool.instances[..pool.drawn],
        })
    }

    /// How many instances the batches hold.
    pub fn count(&self) -> usize {
        self.pools.iter().map(|pool| pool.drawn).sum()
    }

    /// How many particles, sub-emitters and cues have been left out at a [limit](crate::limits).
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    pub(crate) fn count_dropped(&mut self, count: u64) {
        self.dropped = self.dropped.saturating_add(count);
    }
}
