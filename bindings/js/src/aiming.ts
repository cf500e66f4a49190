/** Aims and their solutions. */

import type { AimOptions, MarkOptions } from "./options.g.js";
import type { Shot } from "./options.js";
import type { AnyCollider, Layers, TargetId, Vec3, Vector } from "./values.js";

/** A target, a point, a point that moves, or a point that moves with a target. */
export type Mark =
  TargetId | Vector | (({ position: Vector } | { on: TargetId; offset?: Vector }) & MarkOptions);

/**
 * It fixes one of: the muzzle `speed`, the flight `time`, the `apex` above the muzzle, or the
 * `arrivalSpeed` of a pass along the ground.
 */
export type Aim = (
  | { speed: number }
  | { time: number }
  | { apex: number }
  | { arrivalSpeed: number }
) &
  ({ target: Mark } | { picks: Layers; target?: Vector }) &
  AimOptions & {
    /** Solutions keep all of it, and add the velocity. */
    shot: Omit<Shot, "velocity">;
    /** The least and greatest angle of the barrel above level. */
    elevation?: readonly [least: number, most: number];
    /** Follows an earlier answer, such as last frame's. */
    warmStart?: Solution | null;
  };

export interface Solution {
  /** The shot to fire. */
  shot: Shot;
  /** Fire it when the world's tick is this. Without a delay, that is now. */
  tick: number;
  /** At the muzzle, without the carrier's. */
  velocity: Vec3;
  muzzle: Vec3;
  elevation: number;
  /** Seconds of flight. */
  time: number;
  /** Where the target is after that flight. */
  position: Vec3;
  miss: number;
  /** Where a bank shot bounces. */
  bank: Vec3 | null;
  isBlocked: boolean;
  blocker: AnyCollider | null;
  /** The target that it is aimed at, if the mark is on one. */
  target: TargetId | null;
}

export interface Solutions {
  /** Earliest first. */
  all: Solution[];
  low: Solution | null;
  high: Solution | null;
  /** The earliest that nothing blocks. */
  firstClear: Solution | null;
  /** The attempt that misses least, when there is no solution. */
  closest: Solution | null;
  /** Whether the search met a limit, so that there may be more. */
  isCutShort: boolean;
}

/** A solution, with only the `fraction` of its shot. */
type Found = Omit<Solution, "shot"> & { shot: number };

/** What the engine says of an aim. */
export interface Answer {
  all: Found[];
  closest: Found | null;
  isCutShort: boolean;
}

/** An aim as the engine reads it. What is no aim at all goes through, for the engine to refuse. */
export function question(aim: Aim): unknown {
  const earlier = aim?.warmStart;
  return earlier ? { ...aim, warmStart: { velocity: earlier.velocity, time: earlier.time } } : aim;
}

export function solutions(aim: Aim, answer: Answer): Solutions {
  const withShot = (found: Found): Solution => {
    const own = { position: found.muzzle, velocity: found.velocity, fraction: found.shot };
    // Filling objects in is many times as fast as spreading them into new ones.
    const solution = found as unknown as Solution;
    solution.shot = Object.assign({}, aim.shot, own);
    return solution;
  };
  const all = answer.all.map(withShot);
  return {
    all,
    low: all[0] ?? null,
    high: all.at(-1) ?? null,
    firstClear: all.find((solution) => !solution.isBlocked) ?? null,
    closest: answer.closest && withShot(answer.closest),
    isCutShort: answer.isCutShort,
  };
}
