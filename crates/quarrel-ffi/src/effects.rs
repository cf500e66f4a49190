//! Particles that follow from what a world's shots do.

use std::ffi::c_char;

use quarrel::KindId;

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;
use quarrel_fx::{Cue, Effect, EffectId, Instance, Player, Texture};

/// Watches a world, and plays the particles and sounds that are attached to its kinds.
pub type QuarrelEffects = QuarrelHandle;
/// An effect that the game plays itself.
pub type QuarrelEffectId = u64;

/// How a particle is placed in space: one of `QUARREL_FORM_*`.
pub type QuarrelForm = u32;
/// A square that faces the camera. The z of its `axis` is its angle.
pub const QUARREL_FORM_FACING: QuarrelForm = 0;
/// A strip, whose `axis` runs from its tail to its head.
pub const QUARREL_FORM_STRETCHED: QuarrelForm = 1;
/// A square that lies across its batch's `normal`. The z of its `axis` is its angle.
pub const QUARREL_FORM_FLAT: QuarrelForm = 2;
/// A model along +x, twice as long as wide. Its `axis` is that of its rotation, times the angle.
pub const QUARREL_FORM_MESH: QuarrelForm = 3;

/// How many textures there are, from 0: glow, flame, smoke, spark, ring and capsule.
pub const QUARREL_TEXTURE_COUNT: u32 = 6;

/// sRGB, and alpha that has not been multiplied in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelColor {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha.
    pub a: u8,
}

/// One particle in one frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelParticle {
    /// Of its centre.
    pub position: QuarrelVec3f,
    /// Its full width.
    pub size: f32,
    /// See its batch's form.
    pub axis: QuarrelVec3f,
    /// Multiplies the texture.
    pub color: QuarrelColor,
}

/// The live particles of one system: one draw call.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelBatch {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// How they are placed.
    pub form: QuarrelForm,
    /// See `quarrel_texture_pixels`.
    pub texture: u32,
    /// Flag: their colour is added to what is behind, where it would cover it.
    pub is_additive: u32,
    /// The unit vector that flat particles lie across.
    pub normal: QuarrelVec3f,
    /// The length of `particles`.
    pub count: u32,
    /// The library's own, which last until the effects are next changed or freed.
    pub particles: *const QuarrelParticle,
}

growable!(QuarrelBatch.particles);
// Particles are lent without a copy.
const _: () = assert!(size_of::<Instance>() == size_of::<QuarrelParticle>());
const _: () = assert!(Texture::ALL.len() == QUARREL_TEXTURE_COUNT as usize);

pub(crate) struct Effects {
    pub player: Player,
    /// Mixed, but not yet taken.
    pub samples: Vec<f32>,
}

impl Object for Effects {
    const TYPE: Type = Type::Effects;
    const FIELD: &'static str = "effects";
}

pub(crate) fn playing(
    effects: QuarrelEffects,
    call: impl FnOnce(&mut Player) -> Outcome,
) -> QuarrelStatus {
    guard(|| Effects::write(effects, |effects| call(&mut effects.player)))
}

pub(crate) fn occasion(kind: QuarrelKindId, cue: QuarrelCue) -> Outcome<(KindId, Cue)> {
    Ok((KindId::from_c("kind", kind)?, word("cue", cue)?))
}

unsafe fn effect(preset: *const c_char, scale: f64) -> Outcome<Effect> {
    Ok(Effect::preset(text("preset", preset)?)?.scale(scale))
}

/// Makes effects with nothing attached, at the world's time. `seed` decides all that is random.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_new(
    world: QuarrelWorld,
    seed: u64,
    effects: *mut QuarrelEffects,
) -> QuarrelStatus {
    reading(world, |world| {
        let made = Effects { player: Player::new(world, seed), samples: Vec::new() };
        Out::new("effects", effects)?.put(made.register()?)
    })
}

/// Makes the effects, sounds and listener of the scene that a world was made from, at time 0. Scene
/// text can define particle systems of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_from_scene(
    world: QuarrelWorld,
    effects: *mut QuarrelEffects,
) -> QuarrelStatus {
    guard(|| {
        let player = Session::read(world, |session| Ok(session.effects.clone()))?;
        let player =
            player.ok_or_else(|| Refusal::invalid("world", "was not made from a scene"))?;
        Out::new("effects", effects)?.put(Effects { player, samples: Vec::new() }.register()?)
    })
}

/// Has a kind play an effect on a cue: "burst", "muzzle_flash", "smoke_trail", "rocket_trail",
/// "glow_trail", "sparks" or "dust". `scale` multiplies its lengths; at 1 a burst is 120 across.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_attach(
    effects: QuarrelEffects,
    kind: QuarrelKindId,
    cue: QuarrelCue,
    preset: *const c_char,
    scale: f64,
) -> QuarrelStatus {
    playing(effects, |player| {
        let (kind, cue) = occasion(kind, cue)?;
        Ok(player.attach(kind, cue, &effect(preset, scale)?)?)
    })
}

/// Makes one of those effects ready for `quarrel_effects_play`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_add(
    effects: QuarrelEffects,
    preset: *const c_char,
    scale: f64,
    id: *mut QuarrelEffectId,
) -> QuarrelStatus {
    playing(effects, |player| {
        Out::new("id", id)?
            .put(Type::Effect.mark(player.particles_mut().add(&effect(preset, scale)?)?.to_bits()))
    })
}

/// Starts an effect now. Its cones point along `direction`, or up if that is zero.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_effects_play(
    effects: QuarrelEffects,
    effect: QuarrelEffectId,
    position: QuarrelVec3,
    direction: QuarrelVec3,
) -> QuarrelStatus {
    playing(effects, |player| {
        let id = EffectId::from_bits(Type::Effect.unmark("effect", effect)?);
        Ok(player.particles_mut().play(
            id.ok_or_else(|| stale("effect"))?,
            position.get(),
            direction.get(),
        )?)
    })
}

/// Takes in what has happened, and lets that time pass. Call it after every call that runs ticks.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_effects_watch(
    effects: QuarrelEffects,
    world: QuarrelWorld,
) -> QuarrelStatus {
    reading(world, |world| {
        Effects::write(effects, |effects| {
            effects.player.watch(world);
            Ok(())
        })
    })
}

/// Lists the particles from back to front, at a `time` of the world between the last two watches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_effects_draw(
    effects: QuarrelEffects,
    time: f64,
    batches: *mut QuarrelBatch,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    playing(effects, |player| {
        let list = List::sized("batches", batches, struct_size, capacity, count)?;
        player.draw(time);
        let (total, mut batches) = (player.batches().count(), player.batches());
        list.fill((0..total).map(|_| batches.next().expect("they were counted")).map(|it| {
            QuarrelBatch {
                struct_size,
                form: it.look.form as u32,
                texture: it.look.texture as u32,
                is_additive: (it.look.blend == quarrel_fx::Blend::Additive).into(),
                normal: it.normal.into(),
                count: it.instances.len() as u32,
                particles: it.instances.as_ptr().cast(),
            }
        }))
    })
}

/// Fills `side * side` pixels, row by row, with a particle's grey picture. `side` is at most 2,048.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_texture_pixels(
    texture: u32,
    side: u32,
    pixels: *mut QuarrelColor,
) -> QuarrelStatus {
    guard(|| {
        let picture = word::<Texture>("texture", texture)?.pixels(side as usize)?;
        let colors = picture.into_iter().map(|[r, g, b, a]| QuarrelColor { r, g, b, a });
        Out::array("pixels", pixels, side * side)?.fill(colors)
    })
}
