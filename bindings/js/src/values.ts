/** Ids and vectors. Units are metres, seconds, kilograms and radians; axes are right-handed. */

declare const sort: unique symbol;

/** A plain number: compare it with `===`, or use it as a key. A stale id never names a newer thing. */
type Id<Sort extends string> = number & { readonly [sort]: Sort };

export type KindId = Id<"kind">;
export type ShotId = Id<"shot">;
export type TargetId = Id<"target">;
export type ObstacleId = Id<"obstacle">;
export type EmitterId = Id<"emitter">;
export type ScriptId = Id<"script">;
export type FieldId = Id<"field">;
export type EffectId = Id<"effect">;
export type ColliderId = TargetId | ObstacleId;

/** A target, an obstacle, or the game's own number for one of its colliders. They never clash. */
export type AnyCollider = ColliderId | number;

/** A `Float64Array` that holds ids. */
export interface ShotIds extends Iterable<ShotId> {
  readonly length: number;
  readonly [index: number]: ShotId;
}

export type Vec3 = [x: number, y: number, z: number];

/** Two or three numbers. With two, z is 0. */
export type Vector = readonly number[] | Float32Array | Float64Array;

/** A quaternion, or for 2D an angle that turns +x toward +y. */
export type Rotation = number | readonly [x: number, y: number, z: number, w: number];

/** A list of numbers. A `Float32Array` or a `Float64Array` is read fastest. */
export type Numbers = ArrayLike<number>;

/** Up to 32 layers, a bit each. */
export type Layers = number;

/** A value by age: level, or straight between pairs of rising age and value. */
export type Curve = number | readonly (readonly [age: number, value: number])[];

/** A point that keeps its velocity, which is zero by default. */
export interface Moving {
  position: Vector;
  velocity?: Vector;
}

/** A box, by its least and its greatest corner. */
export interface Corners {
  min: Vector;
  max: Vector;
}
