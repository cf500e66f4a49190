// Written by `cargo xtask generate`.

import { Owner, memoryOf } from "./owner.js";
import { RawSnapshot } from "./wasm/quarrel_wasm.js";

export abstract class SnapshotCalls extends Owner {
  get #raw(): RawSnapshot {
    return memoryOf(this, RawSnapshot, "snapshot");
  }

  /** The world's tick when it was taken. */
  get tick(): number {
    return this.#raw.tick();
  }

  /** Its stored form, which every platform and every later release can read. */
  toBytes(): Uint8Array {
    return this.#raw.to_bytes();
  }

  /** As `toBytes`, with bytes of the game's own under the same checksum. */
  toBytesWith(attachment: Uint8Array): Uint8Array {
    return this.#raw.to_bytes_with(attachment);
  }
}
