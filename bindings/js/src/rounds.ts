/** Ticks and predictions against the game's own colliders. */

import { QuarrelError } from "./error.js";
import type { GameHit } from "./options.g.js";
import { dispose } from "./owner.js";
import { Prediction } from "./prediction.js";
import { readSegments, type Segment } from "./results.g.js";
import type { RawWorld } from "./wasm/quarrel_wasm.js";

/** Rounds of segments out and hits in. The world takes no changes until they are finished. */
abstract class Rounds implements Disposable {
  #world: (() => RawWorld) | undefined;
  #segments: readonly Segment[] | undefined;

  /** @internal */
  constructor(world: () => RawWorld) {
    this.#world = world;
  }

  get #raw(): RawWorld {
    if (this.#world === undefined) {
      throw new QuarrelError("state", "step", "this step or prediction has been finished");
    }
    return this.#world();
  }

  /** What the game must cast in this round. Empty when there are no more rounds. */
  get segments(): readonly Segment[] {
    this.#segments ??= readSegments(this.#raw.segments());
    return this.#segments;
  }

  /** Ends the round. If a hit is refused, none is taken, and the round can be answered again. */
  reply(hits: readonly GameHit[]): void {
    this.#raw.reply(hits);
    this.#segments = undefined;
  }

  protected end(isWanted: boolean): Prediction[] {
    const predictions = this.#raw.finish(isWanted);
    this.#world = this.#segments = undefined;
    return predictions.map((raw) => new Prediction(raw));
  }

  [dispose](): void {
    if (this.#world !== undefined) {
      this.end(false);
    }
  }
}

/** A tick that has begun. */
export class Step extends Rounds {
  /** Finishes the tick, as if the game had no more hits. */
  finish(): void {
    this.end(false);
  }
}

/** Predictions that have begun. */
export class Forecast extends Rounds {
  /** The predictions, in the order of their shots, as if the game had no more hits. */
  finish(): Prediction[] {
    return this.end(true);
  }
}
