// Written by `cargo xtask generate`.

import { Owner, memoryOf } from "./owner.js";
import type { Divergence } from "./results.g.js";
import { RawRollbackCheck } from "./wasm/quarrel_wasm.js";

export abstract class RollbackCheckCalls extends Owner {
  get #raw(): RawRollbackCheck {
    return memoryOf(this, RawRollbackCheck, "rollbackCheck");
  }

  /** What the latest loop found. */
  get divergence(): Divergence | null {
    return this.#raw.divergence();
  }
}
