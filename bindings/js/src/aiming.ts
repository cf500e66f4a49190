/** Aims and their solutions. */

import type { AimOptions, MarkOptions } from "./options.g.js";
import type { Shot } from "./options.js";
import type { SolutionData } from "./results.g.js";
import type { Layers, TargetId, Vector } from "./values.js";

/** A target, a point, a point that moves, or a point that moves with a target. */
export type Mark =
  TargetId | Vector | (({ position: Vector } | { on: TargetId; offset?: Vector }) & MarkOptions);

/**
 * It fixes one of: the muzzle `speed`, the flight `time`, the `apex` above the muzzle, the
 * `angle` of the barrel, or the `arrivalSpeed` of a pass along the ground.
 */
export type Aim = (
  | { speed: number }
  | { time: number }
  | { apex: number }
  | { angle: number }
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

export interface Solution extends SolutionData {
  /** The shot to fire. */
  shot: Shot;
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

/** What the engine says of an aim. */
export interface Answer {
  all: SolutionData[];
  closest: SolutionData | null;
  isCutShort: boolean;
}

/** An aim as the engine reads it. What is no aim at all goes through, for the engine to refuse. */
export function question(aim: Aim): unknown {
  const earlier = aim?.warmStart;
  return earlier ? { ...aim, warmStart: { velocity: earlier.velocity, time: earlier.time } } : aim;
}

export function solutions(aim: Aim, answer: Answer): Solutions {
  const withShot = (found: SolutionData): Solution => {
    const own = { position: found.muzzle, velocity: found.velocity, fraction: found.fraction };
    // Filling objects in is many times as fast as spreading them into new ones.
    const solution = found as Solution;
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
