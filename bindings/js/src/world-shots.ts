import type { Region } from "./colliders.js";
import { Buffers, type Instances, type Positions } from "./drawing.js";
import type { Emitter, Kind, Pattern, Shot, ShotChange, Volley } from "./options.js";
import { Prediction } from "./prediction.js";
import type { EventType, FlightReport, ShotState } from "./records.js";
import type { EmitterId, KindId, ShotId, ShotIds } from "./values.js";
import { raw, WorldTime } from "./world-time.js";

/** A world's kinds, shots and emitters. */
export abstract class WorldShots extends WorldTime {
  readonly #positions = new Buffers();
  readonly #instances = new Buffers();

  addKind(kind: Kind = {}): KindId {
    return raw(this).add_kind(kind) as KindId;
  }

  /** Adds the kinds of a scene's text, and returns them by name. */
  addKinds(text: string): Map<string, KindId> {
    return new Map(raw(this).add_kinds(text));
  }

  setTimeScale(kind: KindId, timeScale: number): void {
    raw(this).set_time_scale(kind, timeScale);
  }

  /** Fires a shot, which starts to move in the next tick. */
  fire(shot: Shot): ShotId {
    return raw(this).fire(shot) as ShotId;
  }

  /** Fires many shots in one call. If one is refused, none is fired. */
  fireAll(volley: Volley): ShotIds {
    return raw(this).fire_all(volley) as Iterable<number> as ShotIds;
  }

  /** Fires as if `ticks` ago, against the colliders as they then stood, and tells what happened. */
  fireLate(shot: Shot, ticks: number): Prediction {
    return new Prediction(raw(this).fire_late(shot, ticks));
  }

  exportShot(shot: ShotId): Uint8Array {
    return raw(this).export_shot(shot);
  }

  /** Adds a shot that was exported `ticks` ago, or corrects the live one with its tag. */
  importShot(bytes: Uint8Array, ticks = 0): Prediction {
    return new Prediction(raw(this).import_shot(bytes, ticks));
  }

  shotWithTag(tag: number): ShotId | null {
    return (raw(this).shot_with_tag(tag) as ShotId | undefined) ?? null;
  }

  isLive(shot: ShotId): boolean {
    return raw(this).is_live(shot);
  }

  shot(shot: ShotId): ShotState {
    return raw(this).shot(shot);
  }

  /** The live shots of a kind, in the order of `positions` and `instances`. */
  shots(kind: KindId): ShotIds {
    return raw(this).shots(kind) as Iterable<number> as ShotIds;
  }

  changeShot(shot: ShotId, change: ShotChange): void {
    raw(this).change_shot(shot, change);
  }

  /** Ends a shot at once, with no event. */
  removeShot(shot: ShotId): void {
    raw(this).remove_shot(shot);
  }

  /** Of a shot that was fired with `report`, while it lives or if it has just ended. */
  flightReport(shot: ShotId): FlightReport {
    return raw(this).flight_report(shot);
  }

  /** The least tick rate at which this shot starts out accurate. */
  tickRateNeeded(shot: Shot): number {
    return raw(this).tick_rate_needed(shot);
  }

  /** Frees the shots that rest on, or are stuck in, one of the game's own colliders. */
  wakeShotsOn(collider: number): void {
    raw(this).wake_shots_on(collider);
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

  shotsIn(region: Region): ShotState[] {
    return raw(this).shots_in(region);
  }

  /** Ends the shots in a region, with no event, and returns them as they were. */
  endShotsIn(region: Region): ShotState[] {
    return raw(this).end_shots_in(region);
  }

  /** Changes the shots in a region, and returns them as they were. */
  changeShotsIn(region: Region, change: ShotChange): ShotState[] {
    return raw(this).change_shots_in(region, change);
  }

  /** A parry: mirrors the shots in a region off its surface, and returns them as they were. */
  reflectShotsIn(region: Region, change: ShotChange = {}): ShotState[] {
    return raw(this).reflect_shots_in(region, change);
  }

  addEmitter(emitter: Emitter): EmitterId {
    return raw(this).add_emitter(emitter) as EmitterId;
  }

  /** Replaces an emitter, and keeps its place in its schedule. */
  changeEmitter(id: EmitterId, emitter: Emitter): void {
    raw(this).change_emitter(id, emitter);
  }

  removeEmitter(id: EmitterId): void {
    raw(this).remove_emitter(id);
  }

  /** Makes every shot of `kind` fire `pattern` at each of its events of type `on`. */
  addRelease(kind: KindId, on: EventType, pattern: Pattern): void {
    raw(this).add_release(kind, on, pattern);
  }
}
