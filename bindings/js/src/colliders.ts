/** What shots touch, and the regions that pick them. */

import type {
  ColliderOptions,
  Diagonal,
  HillsOptions,
  PoseOptions,
  RegionOptions,
  WaypointsOptions,
} from "./options.g.js";
import type { Numbers, Rotation, Vec3, Vector } from "./values.js";

/** Points to go through at a steady speed. */
export interface Waypoints extends WaypointsOptions {
  points: readonly Vector[];
}

export interface Pose extends PoseOptions {
  position: Vector;
}

interface Collider extends ColliderOptions {
  waypoints?: Waypoints;
}

/** Where a shape's origin is, and all else about its collider. */
export interface Placement extends Collider {
  position?: Vector;
}

type Capsule = { shape: "capsule"; from: Vector; to: Vector; radius: number };

/** Its `size` is its full edges. */
type Box = { shape: "box"; center: Vector; size: Vector };

type Solid = { shape: "sphere"; center: Vector; radius: number } | Box | Capsule;

/** The hull of some points, or in 2D a solid outline. They are measured from `position`. */
type OfPoints = { shape: "convex" | "polygon"; points: readonly Vector[]; position?: Vector };

/** Something that shots aim at, chase and hit. */
export type Target = (
  | { shape?: "sphere"; position: Vector; radius?: number }
  | Capsule
  | Box
  | OfPoints
) &
  Collider & {
    /** Makes it one hitbox of the body with this number. */
    body?: number;
  };

type Extent = readonly [x: number, z: number];

interface Heightfield {
  shape: "heightfield";
  /** Samples along x in each row. */
  columns: number;
  /** Row by row, from the least z. */
  heights: Numbers;
  size: Extent;
  diagonal?: Diagonal;
}

interface Hills extends HillsOptions {
  shape: "hills";
  size: Extent;
  samples?: Extent;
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
  | OfPoints
  | ((Heightfield | Hills | Mesh | Tiles) & { position?: Vector })
) &
  Collider;

/** Picks the shots that overlap a shape, and whose kind is on one of `layers`. */
export type Region = (
  | { shape: "everywhere" }
  | { shape: "behind"; point: Vector; normal: Vector }
  | Solid
) &
  RegionOptions & { rotation?: Rotation };

/** A collider's shape, before it is turned and moved. */
export type Shape =
  | { shape: "plane"; normal: Vec3 }
  | { shape: "sphere"; radius: number }
  | { shape: "capsule"; halfAxis: Vec3; radius: number }
  | { shape: "box"; size: Vec3 }
  | { shape: "convex" | "polygon"; points: Vec3[] }
  | (Heightfield & { heights: Float32Array })
  | (Mesh & { vertices: Float32Array; triangles: Uint32Array })
  | (Tiles & { solid: Uint8Array });
