import { engine } from "./engine.js";
import type { WorldOptions } from "./options.js";
import { memoryOf } from "./owner.js";
import type { Divergence } from "./results.g.js";
import { Snapshot } from "./snapshot.js";
import type { KindId, ObstacleId, TargetId } from "./values.js";
import { RawSnapshot } from "./wasm/quarrel_wasm.js";
import { WorldForesight } from "./world-foresight.js";
import { raw } from "./world-shots.js";

/** A scene's world at time 0, and the names in it. */
export interface LoadedScene {
  world: World;
  kinds: Map<string, KindId>;
  targets: Map<string, TargetId>;
  obstacles: Map<string, ObstacleId>;
  /** What is allowed, but is unlikely to be meant. */
  warnings: string[];
}

/** What came of playing a recording. */
export interface Replay {
  world: World;
  /** Where it first differs from the recorded world, and a shot that does, if one can be named. */
  divergence: Divergence | null;
  /** The recording reached its `maxBytes`, and ends there. */
  isCutShort: boolean;
  /** That of the release which recorded it. Under another, a replay is expected to diverge. */
  simulationVersion: number;
}

/** Shots in flight and all that they can touch. Each class that it extends holds one group of calls. */
export class World extends WorldForesight {
  constructor(options: WorldOptions = {}) {
    super(engine().RawWorld.create(options));
  }

  /** From a scene's text: its settings, kinds, colliders and emitters, but not its timed script. */
  static fromScene(text: string): LoadedScene {
    const world = new World();
    const { kinds, targets, obstacles, warnings } = raw(world).load_scene(text);
    return {
      world,
      kinds: new Map(kinds),
      targets: new Map(targets),
      obstacles: new Map(obstacles),
      warnings,
    };
  }

  /** Plays a recording on a new world, to its end or until that differs from the recorded one. */
  static fromRecording(bytes: Uint8Array): Replay {
    const world = new World();
    return { world, ...raw(world).replay(bytes) };
  }

  /** Copies all that decides the future, into the memory of an earlier snapshot if one is given. */
  snapshot(into?: Snapshot): Snapshot {
    if (into === undefined) {
      return new Snapshot(raw(this).snapshot());
    }
    raw(this).snapshot_into(memoryOf(into, RawSnapshot, "snapshot"));
    return into;
  }

  /** The recording so far, which any language and `quarrel replay` can play. */
  recording(): Uint8Array | null {
    return raw(this).recording() ?? null;
  }

  /** Ends the recording, if there is one, and returns it. */
  stopRecording(): Uint8Array | null {
    return raw(this).stop_recording() ?? null;
  }

  /** The recorded calls since the world last came to `tick`. */
  inputsSince(tick: number): Uint8Array {
    return raw(this).inputs_since(tick);
  }

  /** Makes those calls on a world that is as the recorded one was then. */
  apply(inputs: Uint8Array): void {
    raw(this).apply(inputs);
  }

  /** Of the state and of every event so far. The same calls give the same hash on every platform. */
  hash(): bigint {
    return raw(this).hash();
  }
}
