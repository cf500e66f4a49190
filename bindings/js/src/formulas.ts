/** Closed forms that need no world. Each gives `null` where there is no answer. */

import { engine } from "./engine.js";
import type { Maneuver } from "./options.g.js";
import { memoryOf, Owner } from "./owner.js";
import type { Controls } from "./results.g.js";
import { ShellCalls } from "./shell.g.js";
import type { Gains } from "./steering.js";
import type { Corners, Moving, Numbers, Vec3, Vector } from "./values.js";
import { RawAutopilot } from "./wasm/quarrel_wasm.js";

/** They reflect a ball with no loss. `Infinity` stands for no wall on that side. */
export interface Walls extends Corners {
  ballRadius?: number;
}

/** The `damping` of a game that multiplies its velocities by `factor` in each frame. */
export function dampingFromFactor(factor: number, frameRate: number): number {
  return engine().damping_from_factor(factor, frameRate);
}

/** The next velocity of something that homes. Hand each `isClearing` to the next call. */
export function home(
  offset: Vector,
  velocity: Vector,
  turnRate: number,
  dt: number,
  isClearing = false,
): { velocity: Vec3; isClearing: boolean } | null {
  return engine().home(offset, velocity, turnRate, dt, isClearing);
}

/** The waits that make flights of these lengths end together. */
export function salvoWaits(flightTimes: Numbers): number[] | null {
  return engine().salvo_waits(flightTimes);
}

export interface AutopilotOptions {
  /** At full thrust. */
  acceleration: number;
  turnRate: number;
  maxSpeed: number;
  gains?: Gains;
  gravity?: Vector;
}

/** Works the thruster and the gyros of one craft that the game moves itself. */
export class Autopilot extends Owner {
  constructor(options: AutopilotOptions) {
    super(engine().RawAutopilot.create(options));
  }

  /** The controls for the next `dt` seconds. */
  control(
    maneuver: Maneuver,
    craft: Moving,
    nose: Vector,
    goal: Moving,
    dt: number,
  ): Controls | null {
    return memoryOf(this, RawAutopilot, "autopilot").control(maneuver, craft, nose, goal, dt);
  }
}

/** One shell whose forces the game adds up itself. */
export class Shell extends ShellCalls {
  /** With its nose along its velocity. */
  constructor(position: Vector, velocity: Vector, length: number) {
    super(engine().RawShell.create(position, velocity, length));
  }
}
