// Written by `cargo xtask generate`.

import type { Shape } from "./colliders.js";
import { Cursor } from "./cursor.js";
import { EVENT_TYPES, type EventType, type LineSort, type Role } from "./options.g.js";
import type { AnyCollider, ColliderId, FieldId, KindId, Layers, ObstacleId, ShotId, TargetId, Vec3 } from "./values.js";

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

/** Something that happened to a shot, at an exact time within a tick. */
export interface ShotEvent {
  /** What happened. */
  type: EventType;
  /** Whether the shot ended here. If so, its id is now stale. */
  ended: boolean;
  /** The number of the tick that it happened in. */
  tick: number;
  /** How far into that tick, from 0 to 1. */
  fraction: number;
  /** Seconds since the world began. */
  time: number;
  /** The shot that it happened to. */
  shot: ShotId;
  /** The shot's kind. */
  kind: KindId;
  /** The shot's tag. */
  tag: number;
  /** What the shot touched or came to rest on. */
  other: AnyCollider | null;
  /** The target that the shot touched, if it was one. */
  target: TargetId | null;
  /** The obstacle that the shot touched, if it was one. */
  obstacle: ObstacleId | null;
  /** Metres to the surface of a target that a burst caught, which it pushes against `normal`. */
  caughtDistance: number | null;
  /** The tag of what the shot touched or met, the number of a collider of the game's, or 0. */
  otherTag: number;
  /** The shot that an intercept event's own has met. */
  otherShot: ShotId | null;
  /** The medium that the shot has entered or left. */
  field: FieldId | null;
  /**
   * The target that fired the shot, or the shot that released it. It may have been removed since.
   */
  owner: TargetId | null;
  /** The body of the hitbox that the shot touched or caught. */
  body: number | null;
  /** The index of the mesh's triangle that the shot touched. */
  triangle: number | null;
  /** The number of that triangle's material, if its mesh has materials. */
  material: number | null;
  /** The length of the shot's path so far, in metres, if its kind keeps that. */
  distance: number | null;
  /**
   * The share of the body that a burst caught which no cover hides, from 0 to 1. Otherwise it is 1.
   */
  exposure: number;
  /** The stage that the shot entered, from 0. See `stageName`. */
  stage: number | null;
  /** The shot's centre. */
  position: Vec3;
  /**
   * The point of the shot's surface that touched; its centre if nothing did. For a burst, the
   * nearest point of the target.
   */
  contactPoint: Vec3;
  /** The unit vector out of what the shot touched, or zero. */
  normal: Vec3;
  /** The shot's velocity as the event found it: before a bounce, not after. */
  velocity: Vec3;
}

/** @internal */
export function readEvents(numbers: Float64Array): ShotEvent[] {
  return new Cursor(numbers).all((cursor) => ({
    type: EVENT_TYPES[cursor.next()] as EventType,
    ended: cursor.next() === 1,
    tick: cursor.next(),
    fraction: cursor.next(),
    time: cursor.next(),
    shot: cursor.next<ShotId>(),
    kind: cursor.next<KindId>(),
    tag: cursor.next(),
    other: cursor.nextOrNull<AnyCollider>(),
    target: cursor.nextOrNull<TargetId>(),
    obstacle: cursor.nextOrNull<ObstacleId>(),
    caughtDistance: cursor.nextOrNull(),
    otherTag: cursor.next(),
    otherShot: cursor.nextOrNull<ShotId>(),
    field: cursor.nextOrNull<FieldId>(),
    owner: cursor.nextOrNull<TargetId>(),
    body: cursor.nextOrNull(),
    triangle: cursor.nextOrNull(),
    material: cursor.nextOrNull(),
    distance: cursor.nextOrNull(),
    exposure: cursor.next(),
    stage: cursor.nextOrNull(),
    position: cursor.vector(),
    contactPoint: cursor.vector(),
    normal: cursor.vector(),
    velocity: cursor.vector(),
  }));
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

/** A sphere's straight move, for the game to cast against its own colliders. */
export interface Segment {
  /** The centre at the start. */
  start: Vec3;
  /** The centre at the end. It may equal `start`. */
  end: Vec3;
  /** Metres; at 0 the cast is a ray. */
  radius: number;
  /** The layers that the shot hits. */
  layers: Layers;
  /** The number of the tick, which in a prediction lies ahead. */
  tick: number;
  /** How far into the tick the shot is at `start` and at `end`, for colliders that move. */
  fractions: [low: number, high: number];
  /** The shot. */
  shot: ShotId;
  /** Its tag. */
  tag: number;
  /**
   * The game's colliders that the cast must leave out: the one that the shot was told to ignore,
   * those it has pierced, and the sensors that have reported it.
   */
  ignored: number[];
}

/** @internal */
export function readSegments(numbers: Float64Array): Segment[] {
  return new Cursor(numbers).all((cursor) => ({
    start: cursor.vector(),
    end: cursor.vector(),
    radius: cursor.next(),
    layers: cursor.next(),
    tick: cursor.next(),
    fractions: [cursor.next(), cursor.next()],
    shot: cursor.next<ShotId>(),
    tag: cursor.next(),
    ignored: Array.from({ length: cursor.next() }, () => cursor.next()),
  }));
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

/** One launch, and where it meets the target or comes closest to it. */
export interface SolutionData {
  /** Fire the shot when the world's tick is this. Without a delay, that is now. */
  tick: number;
  /** How far into that tick the shot is fired. */
  fraction: number;
  /** At the muzzle and without the carrier's, in m/s. */
  velocity: Vec3;
  /** Where the shot starts: at the end of the barrel. */
  muzzle: Vec3;
  /** The angle of the muzzle velocity above level, in radians. */
  elevation: number;
  /** The target that it is aimed at, if the mark is on one. */
  target: TargetId | null;
  /** Seconds of flight. */
  time: number;
  /** Where the target's centre is after that flight. */
  position: Vec3;
  /** Metres between the shot's centre and the target's after that flight. */
  miss: number;
  /** Where the centre of a bank shot is when it bounces. */
  bank: Vec3 | null;
  /**
   * Whether the shot would end, stick or be turned aside before it gets there, or its barrel
   * reaches into an obstacle. Always false if the check is off.
   */
  isBlocked: boolean;
  /**
   * The obstacle or other target that blocks it. `null` if it is clear, or if it is stopped by the
   * world's bounds or its kind's greatest distance.
   */
  blocker: AnyCollider | null;
}
