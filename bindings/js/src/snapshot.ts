import { engine } from "./engine.js";
import { memoryOf } from "./owner.js";
import { RollbackCheckCalls } from "./rollback-check.g.js";
import { SnapshotCalls } from "./snapshot.g.js";
import { RawRollbackCheck, RawWorld } from "./wasm/quarrel_wasm.js";
import type { World } from "./world.js";

/** Releases with the same simulation version give the same bits and hashes for the same calls. */
export function simulationVersion(): number {
  return engine().simulation_version();
}

/** All that decides a world's future, at one moment. */
export class Snapshot extends SnapshotCalls {
  /** Reads what `toBytes` wrote, here or in any other language. */
  static fromBytes(bytes: Uint8Array): Snapshot {
    return new Snapshot(engine().RawSnapshot.from_bytes(bytes));
  }

  /** The same, with the game's own bytes that `toBytesWith` attached. */
  static fromBytesWith(bytes: Uint8Array): { snapshot: Snapshot; attachment: Uint8Array } {
    return {
      snapshot: Snapshot.fromBytes(bytes),
      attachment: engine().RawSnapshot.attachment(bytes),
    };
  }

  /** That of the release which stored these bytes. */
  static simulationVersionOf(bytes: Uint8Array): number {
    return engine().RawSnapshot.simulation_version_of(bytes);
  }
}

/** Plays every tick again after rolling back, to find state that a rollback would miss. */
export class RollbackCheck extends RollbackCheckCalls {
  /** A check that rolls back by `depth` ticks. */
  constructor(depth: number) {
    super(engine().RawRollbackCheck.create(depth));
  }

  /**
   * Call it in a loop, once for each new tick. While it is true, put the game's own state back to how
   * it was at the world's tick, make every change of that tick, and step once. Then read `divergence`.
   */
  nextTick(world: World): boolean {
    return memoryOf(this, RawRollbackCheck, "check").next_tick(memoryOf(world, RawWorld, "world"));
  }
}
