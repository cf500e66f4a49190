// Written by `cargo xtask generate`.

import { engine } from "./engine.js";
import type { Walls } from "./formulas.js";
import type { Arrive } from "./options.g.js";
import type { Ball, Launch, Range } from "./results.g.js";
import type { Vec3, Vector } from "./values.js";

/**
 * The ball after `seconds` under `a = −damping · v`, in constant time. With some damping,
 * infinitely many seconds give the place where it stops.
 */
export function ballAfterSeconds(position: Vector, velocity: Vector, damping: number, walls: Walls, seconds: number): Ball | null {
  return engine().ball_after_seconds(position, velocity, damping, walls, seconds);
}

/**
 * The ball after so many `frames` of `position += velocity; velocity *= factor`, in constant time.
 * `velocity` is per frame, and `factor` from 0 to 1. If the game damps before it moves, give
 * `velocity * factor`.
 */
export function ballAfterFrames(position: Vector, velocity: Vector, factor: number, walls: Walls, frames: number): Ball | null {
  return engine().ball_after_frames(position, velocity, factor, walls, frames);
}

/** The launch that is at `offset` after `time` seconds, which must be above 0. */
export function launchForTime(offset: Vector, time: number, gravity: Vector): Launch | null {
  return engine().launch_for_time(offset, time, gravity);
}

/**
 * The low and the high arc to `offset` at this `speed`. They are the same at the edge of the range,
 * and without gravity. An offset of zero is reached at once, or straight up and back.
 */
export function launchesAtSpeed(offset: Vector, speed: number, gravity: Vector): [low: Launch, high: Launch] | null {
  return engine().launches_at_speed(offset, speed, gravity);
}

/**
 * The low and the high angle above level, in radians, that reach a point at this level `distance`
 * and `height`. `gravity` is its size.
 */
export function launchAngles(distance: number, height: number, speed: number, gravity: number): [low: number, high: number] | null {
  return engine().launch_angles(distance, height, speed, gravity);
}

/** The launch that rises by `height`, and reaches `offset` on its way down. */
export function launchForApex(offset: Vector, height: number, gravity: Vector): Launch | null {
  return engine().launch_for_apex(offset, height, gravity);
}

/**
 * The launch that reaches `offset` from this `elevation` above level, in radians. There is none
 * unless the barrel points above the target, nor straight up or down, where any speed would do.
 */
export function launchForAngle(offset: Vector, elevation: number, gravity: Vector): Launch | null {
  return engine().launch_for_angle(offset, elevation, gravity);
}

/** The least speed that reaches `offset`. */
export function leastSpeed(offset: Vector, gravity: Vector): number | null {
  return engine().least_speed(offset, gravity);
}

/** The launch at the `leastSpeed`. Without gravity there is none, as a slower one always works. */
export function slowestLaunch(offset: Vector, gravity: Vector): Launch | null {
  return engine().slowest_launch(offset, gravity);
}

/**
 * How far `speed` carries on to ground that is `height` above the muzzle, or below it if that is
 * negative. `gravity` is its size. `null` if the ground is too high, or the range has no end.
 */
export function greatestRange(speed: number, height: number, gravity: number): Range | null {
  return engine().greatest_range(speed, height, gravity);
}

/**
 * The least time at which a shot of this `speed` can meet a target that is at `offset` and keeps
 * its `velocity`. Both are as seen from the shooter.
 */
export function leadTime(offset: Vector, velocity: Vector, speed: number): number | null {
  return engine().lead_time(offset, velocity, speed);
}

/** The launch that meets the target at its `leadTime`. It is zero if the target is already here. */
export function lead(offset: Vector, velocity: Vector, speed: number): Launch | null {
  return engine().lead(offset, velocity, speed);
}

/** The shortest turn from one heading to another, both in radians: above −π, and at most π. */
export function angleDifference(from: number, to: number): number | null {
  return engine().angle_difference(from, to);
}

/**
 * The shortest turn from one direction to another in the xy-plane: above −π, and at most π. A
 * positive one turns +x toward +y.
 */
export function signedAngle(from: Vector, to: Vector): number | null {
  return engine().signed_angle(from, to);
}

/**
 * `vector`, turned the short way toward `direction` by at most `angle` radians; on an exact tie,
 * from +x toward +y. If either is zero, it stays as it is.
 */
export function turnToward(vector: Vector, direction: Vector, angle: number): Vec3 | null {
  return engine().turn_toward(vector, direction, angle);
}

/**
 * The velocity for the next `dt` seconds of something that arrives on a goal at `offset`. Move it
 * by that velocity times `dt`.
 */
export function arrive(how: Arrive, offset: Vector, velocity: Vector, goalVelocity: Vector, maxSpeed: number, dt: number): Vec3 | null {
  return engine().arrive(how, offset, velocity, goalVelocity, maxSpeed, dt);
}
