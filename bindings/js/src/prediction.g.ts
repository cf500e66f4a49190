// Written by `cargo xtask generate`.

import { Owner, memoryOf } from "./owner.js";
import { type FlightReport, type Moment, type ShotEvent, type ShotState, readEvents } from "./results.g.js";
import type { Vector } from "./values.js";
import { RawPrediction } from "./wasm/quarrel_wasm.js";

export abstract class PredictionCalls extends Owner {
  get #raw(): RawPrediction {
    return memoryOf(this, RawPrediction, "prediction");
  }

  /**
   * The shot's centre at the start, at every contact and at the end of every tick. It moves
   * straight from each to the next.
   */
  points(): Float64Array {
    return this.#raw.points();
  }

  /** When it is at each of the points. */
  times(): Float64Array {
    return this.#raw.times();
  }

  /** The world's time at the start. */
  get startTime(): number {
    return this.#raw.start_time();
  }

  /** Seconds until the shot ends, or else until the end of the last tick predicted. */
  get duration(): number {
    return this.#raw.duration();
  }

  /** The events that the shot will have. */
  events(): ShotEvent[] {
    return readEvents(this.#raw.events());
  }

  /** The first time that it hits, bounces off or sticks in anything. */
  get firstHit(): ShotEvent | null {
    return readEvents(this.#raw.first_hit())[0] ?? null;
  }

  /**
   * When and where it first comes to rest or sticks: at the start, if it has already and stays so.
   */
  get rest(): Moment | null {
    return this.#raw.rest();
  }

  /** Whether the shot ends within the time predicted. */
  get hasEnded(): boolean {
    return this.#raw.has_ended();
  }

  /** The shot at the end of the prediction, or as it ends. */
  get end(): ShotState {
    return this.#raw.end();
  }

  /** The report at that time, of a shot that keeps one. */
  get report(): FlightReport | null {
    return this.#raw.report();
  }

  /** The shot after so many seconds; `null` outside the duration. */
  at(seconds: number): Moment | null {
    return this.#raw.at(seconds);
  }

  /**
   * Each time that its centre passes through a plane, in either direction. Starting on the plane
   * does not count.
   */
  crossings(point: Vector, normal: Vector): Moment[] {
    return this.#raw.crossings(point, normal);
  }

  /** Metres along the path. */
  get length(): number {
    return this.#raw.length();
  }

  /**
   * `count` points from the start to the end, equally far apart along the path: the dots of a
   * throwing arc.
   */
  evenlySpaced(count: number): Float64Array {
    return this.#raw.evenly_spaced(count);
  }

  /** A point every `spacing` metres along the path, from its start. */
  every(spacing: number): Float64Array {
    return this.#raw.every(spacing);
  }
}
