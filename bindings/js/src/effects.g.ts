// Written by `cargo xtask generate`.

import type { Effect, Sound } from "./effects.js";
import type { Cue, Listener } from "./options.g.js";
import { Owner, memoryOf } from "./owner.js";
import type { KindId } from "./values.js";
import { RawEffects } from "./wasm/quarrel_wasm.js";

export abstract class EffectsCalls extends Owner {
  get #raw(): RawEffects {
    return memoryOf(this, RawEffects, "effects");
  }

  /** Has a kind play an effect on a cue, in place of any that it had. */
  attach(kind: KindId, cue: Cue, effect: Effect): void {
    this.#raw.attach(kind, cue, effect);
  }

  /** Has a kind play a sound on a cue, in place of any that it had. */
  attachSound(kind: KindId, cue: Cue, sound: Sound): void {
    this.#raw.attach_sound(kind, cue, sound);
  }

  /** Takes effect from the next sample. */
  setListener(listener: Listener): void {
    this.#raw.set_listener(listener);
  }

  /** Frames a second: from 8,000 to 384,000, and 48,000 by default. */
  setSampleRate(sampleRate: number): void {
    this.#raw.set_sample_rate(sampleRate);
  }

  /** Drops the sound up to the latest look. */
  skipSound(): void {
    this.#raw.skip_sound();
  }
}
