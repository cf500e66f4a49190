/** Particles and sounds that follow from what a world's shots do. */

import { EffectsCalls } from "./effects.g.js";
import { engine } from "./engine.js";
import type { Blend, Form, SoundOptions, Texture } from "./options.g.js";
import { memoryOf } from "./owner.js";
import type { EffectId, Vec3, Vector } from "./values.js";
import { RawEffects, RawWorld } from "./wasm/quarrel_wasm.js";
import type { World } from "./world.js";

export interface Effect {
  preset:
    | "burst"
    | "muzzle_flash"
    | "smoke_trail"
    | "rocket_trail"
    | "glow_trail"
    | "sparks"
    | "dust";
  /** Multiplies its lengths; at 1 a burst is 120 across. */
  scale?: number;
}

export interface Sound extends SoundOptions {
  preset: "launch" | "burst" | "bounce" | "flight" | "rocket" | "tone";
}

/** The live particles of one system: one draw call. */
export interface Batch {
  form: Form;
  texture: Texture;
  blend: Blend;
  /** The unit vector that flat particles lie across. */
  normal: Vec3;
  count: number;
  /** Three numbers for each. */
  positions: Float32Array;
  /** Each one's full width. */
  sizes: Float32Array;
  /** Three for each: tail to head if stretched, axis times angle for a mesh, or else the angle in z. */
  axes: Float32Array;
  /** Four for each: sRGB, and alpha that has not been multiplied in. */
  colors: Uint8Array;
}

/** A particle's grey picture, `side` pixels each way, as RGBA. */
export function texturePixels(texture: Texture, side: number): Uint8Array {
  return engine().texture_pixels(texture, side);
}

/** Watches a world, and plays the particles and sounds that are attached to its kinds. */
export class Effects extends EffectsCalls {
  /** With nothing attached; or with the effects, sounds and listener of the world's `scene` text. */
  constructor(world: World, { seed = 0, scene }: { seed?: number; scene?: string } = {}) {
    super(engine().RawEffects.create(memoryOf(world, RawWorld, "world"), seed, scene));
  }

  get #raw(): RawEffects {
    return memoryOf(this, RawEffects, "effects");
  }

  /** Makes an effect ready for `play`. */
  add(effect: Effect): EffectId {
    return this.#raw.add(effect) as EffectId;
  }

  /** Starts an effect now. Its cones point along `direction`, or up. */
  play(effect: EffectId, position: Vector, direction: Vector = [0, 0, 0]): void {
    this.#raw.play(effect, position, direction);
  }

  /** Takes in what has happened, and lets that time pass. Call it after every call that runs ticks. */
  watch(world: World): void {
    this.#raw.watch(memoryOf(world, RawWorld, "world"));
  }

  /** The particles from back to front, at a `time` of the world between the last two watches. */
  draw(time: number): Batch[] {
    return this.#raw.draw(time);
  }

  /** The sound since the last call, up to the latest watch: left, then right. */
  mix(): Float32Array {
    return this.#raw.mix();
  }
}
