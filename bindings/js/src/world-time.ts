import { memoryOf, Owner } from "./owner.js";
import { readEvents, type ShotEvent } from "./records.js";
import { Step } from "./rounds.js";
import type { Vec3, Vector } from "./values.js";
import { RawWorld } from "./wasm/quarrel_wasm.js";

/** @internal */
export function raw(world: WorldTime): RawWorld {
  return memoryOf(world, RawWorld, "world");
}

/** A world's ticks, events and settings. */
export abstract class WorldTime extends Owner {
  /** Runs so many ticks. `events` then covers them all. */
  step(ticks = 1): void {
    raw(this).step(ticks);
  }

  /** Lets a frame's time pass, and returns how many ticks that came to. The rest is carried over. */
  advance(seconds: number): number {
    return raw(this).advance(seconds);
  }

  /** What happened in the latest call that stepped or advanced, by time and then by shot. */
  events(): ShotEvent[] {
    return readEvents(raw(this).events());
  }

  /** Runs one tick against the game's own colliders too. */
  beginStep(): Step {
    raw(this).begin_step();
    return new Step(() => raw(this));
  }

  /** How many ticks have run. */
  get tick(): number {
    return raw(this).tick();
  }

  get time(): number {
    return raw(this).time();
  }

  get tickRate(): number {
    return raw(this).tick_rate();
  }

  /** How much of a tick `advance` has carried over, from 0 to 1. */
  get interpolation(): number {
    return raw(this).interpolation();
  }

  get dimensions(): 2 | 3 {
    return raw(this).dimensions() as 2 | 3;
  }

  get gravity(): Vec3 {
    return raw(this).gravity() as Vec3;
  }

  get up(): Vec3 {
    return raw(this).up() as Vec3;
  }

  get wind(): Vec3 {
    return raw(this).wind() as Vec3;
  }

  set wind(wind: Vector) {
    raw(this).set_wind(wind);
  }

  get shotCount(): number {
    return raw(this).shot_count();
  }

  get emitterCount(): number {
    return raw(this).emitter_count();
  }

  /** How many events of the latest call were past `maxEvents`. */
  get droppedEvents(): number {
    return raw(this).dropped_events();
  }

  /** How many shots emitters and releases could not fire in the latest call. */
  get refusedShots(): number {
    return raw(this).refused_shots();
  }
}
