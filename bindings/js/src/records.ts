/** What the engine reports. Events and segments cross as runs of numbers, which are read here. */

import { EVENT_TYPES, type EventType } from "./options.g.js";
import type {
  AnyCollider,
  FieldId,
  KindId,
  Layers,
  ObstacleId,
  ShotId,
  TargetId,
  Vec3,
} from "./values.js";

/** Something that happened to a shot, at an exact time within a tick. */
export interface ShotEvent {
  type: EventType;
  /** Whether the shot ended here. If so, its id is stale. */
  ended: boolean;
  tick: number;
  /** How far into that tick, from 0 to 1. */
  fraction: number;
  /** Seconds since the world began. */
  time: number;
  shot: ShotId;
  kind: KindId;
  tag: number;
  /** What the shot touched. */
  other: AnyCollider | null;
  /** The same, if it was a target. */
  target: TargetId | null;
  /** The same, if it was an obstacle. */
  obstacle: ObstacleId | null;
  otherTag: number;
  /** The stage that the shot entered. See `World.stageName`. */
  stage: number | null;
  /** Metres to the surface of a target that a burst caught, which it pushes against `normal`. */
  caughtDistance: number | null;
  /** The share of the body that a burst caught which no cover hides. Otherwise it is 1. */
  exposure: number;
  /** The shot that an intercept event's own has met. */
  otherShot: ShotId | null;
  /** The medium that the shot has entered or left. */
  field: FieldId | null;
  /** The target that fired the shot, or the shot that released it. */
  owner: TargetId | null;
  /** Of the hitbox that the shot touched or caught. */
  body: number | null;
  /** The length of the shot's path so far, if its kind keeps that. */
  distance: number | null;
  /** Of the mesh that the shot touched. */
  triangle: number | null;
  /** Of that triangle, if its mesh has materials. */
  material: number | null;
  /** Of the shot's centre. */
  position: Vec3;
  contactPoint: Vec3;
  /** Out of what the shot touched, or zero. */
  normal: Vec3;
  /** As the event found it: before a bounce. */
  velocity: Vec3;
}

/** A sphere's straight move, for the game to cast against its own colliders. */
export interface Segment {
  start: Vec3;
  end: Vec3;
  /** At 0 the cast is a ray. */
  radius: number;
  /** The layers that the shot hits. */
  layers: Layers;
  tick: number;
  /** How far into the tick the shot is at `start` and at `end`. */
  fractions: [number, number];
  shot: ShotId;
  tag: number;
  /** The game's colliders that the cast must leave out. */
  ignored: number[];
}

class Cursor {
  #at = 0;
  readonly #numbers: Float64Array;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  next<T extends number>(): T {
    return this.#numbers[this.#at++] as T;
  }

  nextOrNull<T extends number>(): T | null {
    const number = this.next<T>();
    return Number.isNaN(number) ? null : number;
  }

  vector(): Vec3 {
    return [this.next(), this.next(), this.next()];
  }

  all<T>(read: (cursor: Cursor) => T): T[] {
    const records: T[] = [];
    while (this.#at < this.#numbers.length) {
      records.push(read(this));
    }
    return records;
  }
}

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
    other: cursor.nextOrNull(),
    target: cursor.nextOrNull<TargetId>(),
    obstacle: cursor.nextOrNull<ObstacleId>(),
    otherTag: cursor.next(),
    stage: cursor.nextOrNull(),
    caughtDistance: cursor.nextOrNull(),
    exposure: cursor.next(),
    otherShot: cursor.nextOrNull<ShotId>(),
    field: cursor.nextOrNull<FieldId>(),
    owner: cursor.nextOrNull<TargetId>(),
    body: cursor.nextOrNull(),
    distance: cursor.nextOrNull(),
    triangle: cursor.nextOrNull(),
    material: cursor.nextOrNull(),
    position: cursor.vector(),
    contactPoint: cursor.vector(),
    normal: cursor.vector(),
    velocity: cursor.vector(),
  }));
}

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
