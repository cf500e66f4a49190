import type {
  Cast,
  CastHit,
  Caught,
  ColliderState,
  Obstacle,
  Pose,
  Shape,
  Target,
  Waypoints,
} from "./colliders.js";
import type { ShotEvent } from "./records.js";
import type { ColliderId, Layers, ObstacleId, TargetId, Vector } from "./values.js";
import { WorldShots } from "./world-shots.js";
import { raw } from "./world-time.js";

type Tile = [column: number, row: number];

/** A world's targets and obstacles. */
export abstract class WorldColliders extends WorldShots {
  addTarget(target: Target): TargetId {
    return raw(this).add_target(target) as TargetId;
  }

  addObstacle(obstacle: Obstacle): ObstacleId {
    return raw(this).add_obstacle(obstacle) as ObstacleId;
  }

  removeCollider(collider: ColliderId): void {
    raw(this).remove_collider(collider);
  }

  /** Teleports a collider, which touches nothing on the way, and sets its motion. */
  place(collider: ColliderId, pose: Pose): void {
    raw(this).place(collider, pose);
  }

  /** Moves a collider during the next tick, touching the shots on its way. */
  moveTo(collider: ColliderId, position: Vector): void {
    raw(this).move_to(collider, position);
  }

  follow(collider: ColliderId, waypoints: Waypoints): void {
    raw(this).follow(collider, waypoints);
  }

  setLayers(collider: ColliderId, layers: Layers): void {
    raw(this).set_layers(collider, layers);
  }

  setTile(obstacle: ObstacleId, tile: Readonly<Tile>, isSolid: boolean): void {
    raw(this).set_tile(obstacle, tile, isSolid);
  }

  /** The tile that one of the latest events touched, if that is still solid. */
  tileOf(event: ShotEvent): Tile | null {
    return raw(this).tile_of(event?.shot, event?.time);
  }

  collider(collider: ColliderId): ColliderState {
    return raw(this).collider(collider);
  }

  colliders(): ColliderState[] {
    return raw(this).colliders();
  }

  shape(collider: ColliderId): Shape {
    return raw(this).shape(collider);
  }

  /** The first target or obstacle on a straight way, among the colliders as they stand now. */
  cast(cast: Cast): CastHit | null {
    return raw(this).cast(cast);
  }

  /** What `cast` gives for each, in one call. */
  castAll(casts: readonly Cast[]): (CastHit | null)[] {
    return raw(this).cast_all(casts);
  }

  /** Who is within `radius` of a point, nearest first. */
  targetsWithin(center: Vector, radius: number, layers: Layers = ~0): Caught[] {
    return raw(this).targets_within(center, radius, layers);
  }
}
