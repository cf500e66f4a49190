// Written by `cargo xtask generate`.

import { Owner, memoryOf } from "./owner.js";
import type { Vec3, Vector } from "./values.js";
import { RawShell } from "./wasm/quarrel_wasm.js";

export abstract class ShellCalls extends Owner {
  get #raw(): RawShell {
    return memoryOf(this, RawShell, "shell");
  }

  /** Changes the wind, in m/s. */
  setWind(wind: Vector): void {
    this.#raw.set_wind(wind);
  }

  /**
   * Changes the moment of inertia that resists the nose's swing, in kg·m². By default it is a solid
   * cylinder's.
   */
  setInertia(inertia: number): void {
    this.#raw.set_inertia(inertia);
  }

  /** `½ ρ u² · area · coefficient` newtons, against the velocity through the air. */
  drag(density: number, airspeed: number, area: number, coefficient: number): Vec3 {
    return this.#raw.drag(density, airspeed, area, coefficient);
  }

  /**
   * `0.785 · l · ρ · 2πr² · (u × ω)` newtons, where `ω` is `spin` radians a second about the nose.
   * Once the nose lags above the falling path, positive spin drifts right.
   */
  drift(density: number, airspeed: number, spin: number, radius: number): Vec3 {
    return this.#raw.drift(density, airspeed, spin, radius);
  }

  /**
   * `½ ρ u² · area · length · coefficient` newton-metres about `u × nose`, so that a positive
   * coefficient turns the nose away from the wind. The next advance applies it.
   */
  pitch(density: number, airspeed: number, area: number, length: number, coefficient: number): Vec3 {
    return this.#raw.pitch(density, airspeed, area, length, coefficient);
  }

  /** Lets `dt` seconds pass under a `force` in newtons, and moves by the mean velocity. */
  advance(force: Vector, mass: number, dt: number): void {
    this.#raw.advance(force, mass, dt);
  }

  /** In metres. */
  get position(): Vec3 {
    return this.#raw.position();
  }

  /** In m/s. */
  get velocity(): Vec3 {
    return this.#raw.velocity();
  }

  /** A unit vector. */
  get nose(): Vec3 {
    return this.#raw.nose();
  }

  /** The angular velocity of the nose, in rad/s. */
  get swing(): Vec3 {
    return this.#raw.swing();
  }

  /** Its speed through the air, in m/s. */
  get airspeed(): number {
    return this.#raw.airspeed();
  }

  /** The angle between its nose and its velocity through the air, from 0 to π. */
  get attack(): number {
    return this.#raw.attack();
  }

  /** Its greatest height above the launch point so far, in metres. */
  get apex(): number {
    return this.#raw.apex();
  }
}
