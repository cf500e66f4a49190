//! Particles and sounds that follow from what a world's shots do.

use js_sys::{Float32Array, Uint8Array};
use quarrel::glam::DVec3;
use quarrel_fx::{Batch, Effect, EffectId, Player, Sound, Texture};
use quarrel_scene::Scene;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::input::{arguments, from_object};
use crate::objects::{RawEffects, RawWorld};
use crate::output::{ToJs, object, to_js};

from_object!(Effect, |fields| {
    let preset = Effect::preset(&fields.required::<String>("preset")?)?;
    fields.fill(preset)?
});

from_object!(Sound, |fields| {
    let preset = Sound::preset(&fields.required::<String>("preset")?)?;
    fields.fill(preset)?
});

to_js! {
    Batch<'_>: |it| {
        let floats = |numbers: Vec<f32>| JsValue::from(Float32Array::from(numbers.as_slice()));
        let (each, colors) = (it.instances.iter(), it.instances.iter().flat_map(|it| it.color));
        object! {
            form: it.look.form,
            texture: it.look.texture,
            blend: it.look.blend,
            normal: it.normal.as_dvec3(),
            count: each.len(),
            positions: floats(each.clone().flat_map(|it| it.position).collect()),
            sizes: floats(each.clone().map(|it| it.size).collect()),
            axes: floats(each.clone().flat_map(|it| it.axis).collect()),
            colors: JsValue::from(Uint8Array::from(colors.collect::<Vec<_>>().as_slice())),
        }.to_js()
    };
}

#[wasm_bindgen]
impl RawEffects {
    pub fn create(world: &RawWorld, seed: &JsValue, text: &JsValue) -> Result<Self> {
        arguments!(seed, text: Option<String>);
        let scene =
            text.map(|text| Scene::parse("scene", &text)).transpose().map_err(Failure::Scene)?;
        let world = world.world()?;
        Ok(Self(scene.map_or_else(|| Player::new(world, seed), |scene| scene.effects())))
    }

    pub fn add(&mut self, effect: &JsValue) -> Result<f64> {
        arguments!(effect);
        Ok(self.0.particles_mut().add(&effect)?.to_bits() as f64)
    }

    pub fn play(&mut self, effect: &JsValue, position: &JsValue, direction: &JsValue) -> Result {
        arguments!(effect, position: DVec3, direction: DVec3);
        let effect =
            EffectId::from_bits(effect).ok_or_else(|| Failure::of("staleId", "effect", "is 0"))?;
        Ok(self.0.particles_mut().play(effect, position, direction)?)
    }

    pub fn watch(&mut self, world: &RawWorld) -> Result {
        world.world().map(|world| self.0.watch(world))
    }

    pub fn draw(&mut self, time: &JsValue) -> Result<JsValue> {
        arguments!(time);
        self.0.draw(time);
        Ok(self.0.batches().collect::<Vec<_>>().to_js())
    }

    pub fn mix(&mut self) -> Vec<f32> {
        let mut samples = Vec::new();
        self.0.mix(&mut samples);
        samples
    }
}

#[wasm_bindgen]
pub fn texture_pixels(texture: &JsValue, side: &JsValue) -> Result<Vec<u8>> {
    arguments!(texture: Texture, side);
    Ok(texture.pixels(side)?.into_flattened())
}
