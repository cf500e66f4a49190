/** What shots touch, and the regions that pick them. */

import type {
  ColliderId,
  Layers,
  Numbers,
  ObstacleId,
  Rotation,
  TargetId,
  Vec3,
  Vector,
} from "./values.js";

export type Role = "obstacle" | "target" | "sensor";

/** Points to go through at a steady speed. */
export interface Waypoints {
  points: readonly Vector[];
  speed: number;
  repeat?: "never" | "loop" | "backAndForth";
}

export interface Pose {
  position: Vector;
  velocity?: Vector;
  /** Gravity does not act on colliders. */
  acceleration?: Vector;
  rotation?: Rotation;
}

interface ColliderOptions extends Omit<Pose, "position"> {
  /** The collision layers that it is on; 1 by default. On none, it can only be aimed at. */
  layers?: Layers;
  waypoints?: Waypoints;
  /** Makes it report each shot once, and stop none. */
  sensor?: boolean;
  restitutionScale?: number;
  frictionScale?: number;
  /** The game's own whole number for it, which events carry. */
  tag?: number;
}

type Capsule = { shape: "capsule"; from: Vector; to: Vector; radius: number };

/** A box's `size` is its full edges. */
type Solid =
  | { shape: "sphere"; center: Vector; radius: number }
  | { shape: "box"; center: Vector; size: Vector }
  | Capsule;

/** Something that shots aim at, chase and hit. */
export type Target = ({ shape?: "sphere"; position: Vector; radius?: number } | Capsule) &
  ColliderOptions & {
    /** Makes it one hitbox of the body with this number. */
    body?: number;
  };

type Extent = readonly [x: number, z: number];

/**
 * Which way each cell is split: by default from its corner of least x and z, as in Unity, or else
 * between the other two, as in Godot and Rapier.
 */
type Diagonal = "lowToHigh" | "across";

interface Heightfield {
  shape: "heightfield";
  /** Samples along x in each row. */
  columns: number;
  /** Row by row, from the least z. */
  heights: Numbers;
  size: Extent;
  diagonal?: Diagonal;
}

interface Hills {
  shape: "hills";
  size: Extent;
  samples?: Extent;
  height?: number;
  wavelength?: number;
  seed?: number;
  diagonal?: Diagonal;
}

interface Mesh {
  shape: "mesh";
  /** Three numbers for each. */
  vertices: Numbers;
  /** Three indices for each. */
  triangles: Numbers;
  /** A whole number of your choice for each triangle. */
  materials?: Numbers;
}

/** For 2D worlds. Tile `[0, 0]` has its least corner at the grid's position. */
interface Tiles {
  shape: "tiles";
  columns: number;
  /** Row by row, from the least y; 0 is empty. */
  solid: Numbers;
  tileSize: number;
}

/** A part of the level. A plane is solid behind its normal. */
export type Obstacle = (
  | { shape: "plane"; point: Vector; normal: Vector }
  | Solid
  | ((Heightfield | Hills | Mesh | Tiles) & { position?: Vector })
) &
  ColliderOptions;

/** Picks the shots that overlap a shape, and whose kind is on one of `layers`. */
export type Region = (
  | { shape: "everywhere" }
  | { shape: "behind"; point: Vector; normal: Vector }
  | Solid
) & { rotation?: Rotation; layers?: Layers };

/** A collider's shape, before it is turned and moved. */
export type Shape =
  | { shape: "plane"; normal: Vec3 }
  | { shape: "sphere"; radius: number }
  | { shape: "capsule"; halfAxis: Vec3; radius: number }
  | { shape: "box"; size: Vec3 }
  | (Heightfield & { heights: Float32Array })
  | (Mesh & { vertices: Float32Array; triangles: Uint32Array })
  | (Tiles & { solid: Uint8Array });

export interface ColliderState {
  id: ColliderId;
  position: Vec3;
  rotation: [x: number, y: number, z: number, w: number];
  velocity: Vec3;
  /** Metres to go to its last waypoint, unless it has none or repeats them. */
  routeLeft: number | null;
  role: Role;
  layers: Layers;
  tag: number;
}

/** A target that a burst reaches. */
export interface Caught {
  target: TargetId;
  tag: number;
  /** From the centre of the burst to its surface. */
  distance: number;
  /** The unit vector in which the burst pushes it. */
  direction: Vec3;
}

/** A ray, or a sphere, that goes straight between two points. */
export interface Cast {
  from: Vector;
  to: Vector;
  /** At 0, the default, it is a ray. */
  radius?: number;
  /** The layers that it touches; all by default. */
  hits?: Layers;
  /** A target that it passes through, with the rest of its body. */
  owner?: TargetId;
}

/** The first thing that a cast touches. */
export interface CastHit {
  collider: ColliderId;
  /** The same, if it is a target. */
  target: TargetId | null;
  /** The same, if it is an obstacle. */
  obstacle: ObstacleId | null;
  tag: number;
  /** How much of the way it has gone, from 0 to 1. */
  fraction: number;
  distance: number;
  /** Of its centre. */
  position: Vec3;
  contactPoint: Vec3;
  /** Out of the collider. */
  normal: Vec3;
  /** If the collider is a mesh, the index of the triangle. */
  triangle: number | null;
  /** That triangle's material, if the mesh has any. */
  material: number | null;
}
