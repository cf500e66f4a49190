import type { Placement, Region, Shape } from "./colliders.js";
import { Buffers, type Instances, type Positions } from "./drawing.js";
import type { ShotChange } from "./options.g.js";
import type { Kind, Volley } from "./options.js";
import { memoryOf } from "./owner.js";
import { Prediction } from "./prediction.js";
import type { Caught, ShotEvent, ShotState } from "./results.g.js";
import { Step } from "./rounds.js";
import type {
  ColliderId,
  KindId,
  Layers,
  Numbers,
  ObstacleId,
  ShotId,
  ShotIds,
  Vec3,
  Vector,
} from "./values.js";
import { RawWorld } from "./wasm/quarrel_wasm.js";
import { WorldCalls } from "./world.g.js";

/** @internal */
export function raw(world: WorldCalls): RawWorld {
  return memoryOf(world, RawWorld, "world");
}

/** A world's ticks, shots and colliders, where they take more than a plain call. */
export abstract class WorldShots extends WorldCalls {
  readonly #positions = new Buffers();
  readonly #instances = new Buffers();
  readonly #transforms = new Buffers();

  /** Runs so many ticks. `events` then covers them all. */
  step(ticks = 1): void {
    raw(this).step(ticks);
  }

  /** Runs one tick against the game's own colliders too. */
  beginStep(): Step {
    raw(this).begin_step();
    return new Step(() => raw(this));
  }

  get wind(): Vec3 {
    return raw(this).wind();
  }

  set wind(wind: Vector) {
    raw(this).set_wind(wind);
  }

  addKind(kind: Kind = {}): KindId {
    return raw(this).add_kind(kind);
  }

  /** Adds the kinds of a scene's text, and returns them by name. */
  addKinds(text: string): Map<string, KindId> {
    return new Map(raw(this).read_kinds(text, false));
  }

  /** As `addKinds`, but a kind whose name the world knows is changed in place. A mistake changes nothing. */
  reloadKinds(text: string): Map<string, KindId> {
    return new Map(raw(this).read_kinds(text, true));
  }

  /** As `moveTo` for each collider, with 2 or 3 numbers for each position. If one is refused, none is moved. */
  moveAll(colliders: Numbers, positions: Numbers): void {
    raw(this).move_all(colliders, positions);
  }

  /** As `moveAll`, and turns each by the shorter way to its rotation: an angle, or a quaternion's 4 numbers. */
  poseAll(colliders: Numbers, positions: Numbers, rotations: Numbers): void {
    raw(this).pose_all(colliders, positions, rotations);
  }

  /** Removes all these targets or obstacles. If one is stale or named twice, none is removed. */
  removeColliders(colliders: Numbers): void {
    raw(this).remove_colliders(colliders);
  }

  /** Fires many shots in one call. If one is refused, none is fired. */
  fireAll(volley: Volley): ShotIds {
    return raw(this).fire_all(volley) as Iterable<number> as ShotIds;
  }

  /** Adds a shot that was exported `ticks` ago, or corrects the live one with its tag. */
  importShot(bytes: Uint8Array, ticks = 0): Prediction {
    return new Prediction(raw(this).import_shot(bytes, ticks));
  }

  isLive(shot: ShotId): boolean {
    return raw(this).is_live(shot);
  }

  /** Where a kind's shots are. The next call for the same kind may overwrite the arrays. */
  positions(kind: KindId): Positions {
    const part = this.#positions.split(kind, 3, raw(this).count_of(kind));
    const [x, y, z] = [part(0), part(1), part(2)];
    raw(this).copy_positions(kind, x, y, z);
    return { x, y, z };
  }

  /** Where to draw them between ticks. The next call for the same kind may overwrite the arrays. */
  instances(kind: KindId, interpolation = this.interpolation): Instances {
    const count = raw(this).count_of(kind);
    const part = this.#instances.split(kind, 2, 3 * count);
    const [positions, noses] = [part(0), part(1)];
    raw(this).copy_instances(kind, interpolation, positions, noses);
    return { count, positions, noses };
  }

  /** As `instances`, as matrices of 16 numbers, column by column, that place a model along +x. */
  transforms(kind: KindId, interpolation = this.interpolation): Float32Array {
    const matrices = this.#transforms.split(kind, 1, 16 * raw(this).count_of(kind))(0);
    raw(this).copy_transforms(kind, interpolation, matrices);
    return matrices;
  }

  /** A parry: mirrors the shots in a region off its surface, and returns them as they were. */
  reflectShotsIn(region: Region, change: ShotChange = {}): ShotState[] {
    return raw(this).reflect_shots_in(region, change);
  }

  /** The tile that one of the latest events touched, if that is still solid. */
  tileOf(event: ShotEvent): [column: number, row: number] | null {
    return raw(this).tile_of(event?.shot, event?.time);
  }

  shape(collider: ColliderId): Shape {
    return raw(this).shape(collider);
  }

  /** Adds an obstacle that shares another's mesh, terrain, tiles, hull or polygon, and nothing else. */
  addInstance(of: ColliderId, placement: Placement = {}): ObstacleId {
    return raw(this).add_instance(of, placement);
  }

  /** A heightfield's height in its own frame, or `null` beyond its edges. */
  heightAt(ground: ObstacleId, x: number, z: number): number | null {
    return raw(this).height_at(ground, x, z);
  }

  /** Who is within `radius` of a point, nearest first. */
  targetsWithin(center: Vector, radius: number, layers: Layers = ~0): Caught[] {
    return raw(this).targets_within(center, radius, layers);
  }
}
