//! Particles and sound for the Quarrel engine: events in, instances and samples out.
//!
//! A [`Player`] watches a world, and plays the [`Effect`]s and [`Sound`]s that are attached to its
//! kinds. [`Particles`] and the [`Mixer`] also work alone. Nothing here changes the world.
//!
//! ```
//! use quarrel::{Kind, Shot, World, WorldDef};
//! use quarrel_fx::{Cue, Effect, Player};
//!
//! let mut world = World::new(WorldDef::default())?;
//! let shell = world.add_kind(Kind::new())?;
//! let mut player = Player::new(&world, 0);
//! player.attach(shell, Cue::Launch, &Effect::preset("muzzle_flash")?.scale(0.1))?;
//!
//! world.fire(Shot::new(shell, [0.0, 1.0, 0.0], [40.0, 10.0, 0.0]))?;
//! world.step();
//! player.watch(&world);
//! player.draw(world.time());
//! assert!(player.batches().any(|batch| !batch.instances.is_empty()));
//! # Ok::<(), quarrel::Error>(())
//! ```

mod check;
mod dice;
pub mod limits;
mod particles;
mod player;
mod sound;

pub use particles::{
    Batch, Blend, Effect, EffectId, Form, Instance, Look, Particles, Shape, System, Texture,
    Trigger,
};
pub use player::{Cue, Player};
pub use sound::{Listener, Mixer, Sound};
