// Written by `cargo xtask generate`.

import type { Shape } from "./colliders.js";
import type { LineSort, Role } from "./options.g.js";
import type { AnyCollider, ColliderId, KindId, Layers, ObstacleId, ShotId, TargetId, Vec3 } from "./values.js";

/** A ball's state. */
export interface Ball {
  /** Of its centre. */
  position: Vec3;
  /** In the units that it was given in. */
  velocity: Vec3;
}

/** The first thing that a `Cast` touches. */
export interface CastHit {
  /** What it touches. */
  collider: ColliderId;
  /** That collider's tag. */
  tag: number;
  /** How much of the way it has gone, from 0 to 1. */
  fraction: number;
  /** The same in metres. */
  distance: number;
  /** Where its centre is then. */
  position: Vec3;
  /** The point of its surface that touches. For a ray, that is its position. */
  contactPoint: Vec3;
  /** The unit vector out of the collider. */
  normal: Vec3;
  /** If the collider is a mesh, the index of the triangle. */
  triangle: number | null;
  /** That triangle's material, if the mesh has any. */
  material: number | null;
  /** What it touches, if that is a target. */
  target: TargetId | null;
  /** What it touches, if that is an obstacle. */
  obstacle: ObstacleId | null;
}

/** A target that a burst reaches. See `caught` and `targetsWithin`. */
export interface Caught {
  /** Of a body, the nearest hitbox. */
  target: TargetId;
  /** Its tag. */
  tag: number;
  /** Metres from the centre of the burst to its surface; 0 if the centre is inside it. */
  distance: number;
  /** The unit vector in which the burst pushes it. */
  direction: Vec3;
}

/**
 * A target or an obstacle, as of the end of the last tick or else where the game has since moved
 * it.
 */
export interface ColliderState {
  /** Its id. */
  id: ColliderId;
  /** Its shape, before it is turned and moved. */
  shape: Shape;
  /** Of the shape's origin, in metres. */
  position: Vec3;
  /** About that origin. */
  rotation: [x: number, y: number, z: number, w: number];
  /** Metres a second. */
  velocity: Vec3;
  /**
   * Metres to go to the last of its `Waypoints`, and 0 once it is there. `null` if it has none, or
   * repeats them.
   */
  routeLeft: number | null;
  /** What it is to shots. */
  role: Role;
  /** The collision layers that it is on. */
  layers: Layers;
  /** The game's own number for it. */
  tag: number;
  /** How many more hits it absorbs, if it counts them. */
  absorbs: number | null;
}

/** What an `Autopilot` asks for in one step. */
export interface Controls {
  /** The angular velocity for the gyros, in radians a second. In 2D only z is used. */
  turn: Vec3;
  /** The fraction of full thrust, from 0 to 1. */
  throttle: number;
  /** From the craft to the lead point, in metres. */
  lead: Vec3;
}

/** The work of one tick. */
export interface Counters {
  /** Shots that were in flight as it began. */
  flying: number;
  /** Shots that were at rest or stuck. */
  resting: number;
  /**
   * Shots that needed an exact test, which costs many times their flight. It depends on caches, and
   * so may differ between worlds that are otherwise the same.
   */
  tested: number;
  /** Its events, kept or not. */
  events: number;
  /** Changes to targets and obstacles since the tick before. */
  colliderChanges: number;
}

/** A line for the game's own renderer. See `debugLines`. */
export interface DebugLine {
  /** What it shows. */
  sort: LineSort;
  /** One end. */
  from: Vec3;
  /** The other. */
  to: Vec3;
}

/** Where a replay first differs from its recording. */
export interface Divergence {
  /** The number of the tick. The cause lies in it, or in the calls just before it. */
  tick: number;
  /**
   * A shot that differs, or had another event in that tick. `null` if the difference lies
   * elsewhere, and about once in a hundred times when many shots differ at once.
   */
  shot: ShotId | null;
  /** That shot's tag, or 0. */
  tag: number;
}

/** How a shot has flown so far. Ask for one with `report`. */
export interface FlightReport {
  /** The muzzle velocity plus the carrier's, in m/s. */
  launchVelocity: Vec3;
  /**
   * Level distance in metres to where the shot first came back down to muzzle height, if it has.
   */
  range: number | null;
  /** Level distance in metres from the muzzle to where the shot is, or ended. */
  distance: number;
  /** Greatest height above the muzzle at any tick or contact, in metres; 0 if fired downward. */
  apex: number;
  /** Seconds that the shot has been moving. */
  flightTime: number;
  /** Speed at the first hit or bounce, in m/s. */
  impactSpeed: number | null;
  /** How far below level the shot was heading at the first hit or bounce, in radians. */
  impactAngle: number | null;
  /**
   * Metres to the right of the upright plane that the shot was fired in; negative to the left. A
   * shot fired straight up or down has no such plane, and no drift.
   */
  drift: number;
}

/** A target that a `Search` has found. */
export interface Found {
  /** The index of its search in a batch, and otherwise 0. */
  search: number;
  /** Of a body, the nearest hitbox that the search allows. */
  target: TargetId;
  /** Its tag. */
  tag: number;
  /** Of its centre. */
  position: Vec3;
  /** Metres to its surface; 0 from inside it. */
  distance: number;
}

/** When and where a runner can first touch a shot. */
export interface Interception {
  /** The runner's place in the list that was given. */
  runner: number;
  /** Seconds since the prediction's start. */
  time: number;
  /** Of the shot's centre. */
  position: Vec3;
}

/** A way to reach a point. */
export interface Launch {
  /** Metres a second. */
  velocity: Vec3;
  /** Seconds of flight. */
  time: number;
}

/** A shot at one time on its predicted path. */
export interface Moment {
  /** Seconds since the prediction's start. */
  time: number;
  /** Of its centre, in metres. */
  position: Vec3;
  /** Metres a second. */
  velocity: Vec3;
}

/** The farthest that a speed carries. */
export interface Range {
  /** Level distance, in metres. */
  distance: number;
  /** The angle above level that gets there, in radians. */
  elevation: number;
}

/** A live shot, as of the end of the last tick. */
export interface ShotState {
  /** Its id. */
  id: ShotId;
  /** Its kind. */
  kind: KindId;
  /** Of its centre, in metres. */
  position: Vec3;
  /** Metres a second. */
  velocity: Vec3;
  /** Radians a second. */
  spin: Vec3;
  /** A unit vector. If its kind has no nose, along the velocity, or up. */
  nose: Vec3;
  /** Seconds until it expires. */
  lifetime: number | null;
  /** The game's own number for it. */
  tag: number;
  /** Whether it has come to rest, or is stuck. */
  isResting: boolean;
  /** What it is stuck in. */
  stuckIn: AnyCollider | null;
  /** Its stage, if its kind steers. See `stageName`. */
  stage: number | null;
  /** Metres: its own, or else its kind's. */
  radius: number;
}
