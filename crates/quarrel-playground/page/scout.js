// Plays a scene ahead of the viewer, in a worker. A few lines can ask for minutes of work in one
// tick, and a worker, unlike the page, can be stopped in the middle of it.

/** Seconds of the scene by which it keeps ahead. */
const LEAD = 10;
/** It is stuck after so many beats without an answer. Unlike a clock, they stop while a tab sleeps. */
const PATIENCE = 30;
/** Milliseconds. */
const BEAT = 100;

export class Scout {
  #worker = new Worker("worker.js", { type: "module" });
  #onStuck;
  #reached = 0;
  #wanted = LEAD;
  #isBusy = true;
  #watchdog = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {import("./work.js").Work} work
   * @param {(seconds: number) => void} onReached Told how far the viewer can safely go.
   * @param {() => void} onStuck
   */
  constructor(module, work, onReached, onStuck) {
    this.#onStuck = onStuck;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#giveUp();
    };
    this.#worker.onmessage = ({ data }) => {
      clearInterval(this.#watchdog);
      this.#isBusy = false;
      if (typeof data === "number") {
        this.#reached = data;
        onReached(data);
      }
      this.#goOn();
    };
    this.#worker.postMessage({ module, work });
  }

  /** @param {number} seconds The viewer's time. */
  keepAheadOf(seconds) {
    this.#wanted = seconds + LEAD;
    this.#goOn();
  }

  stop() {
    clearInterval(this.#watchdog);
    this.#isBusy = true;
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #goOn() {
    if (this.#reached === Number.POSITIVE_INFINITY) {
      this.stop();
    } else if (!this.#isBusy && this.#reached < this.#wanted) {
      let beats = 0;
      this.#watchdog = setInterval(() => ++beats > PATIENCE && this.#giveUp(), BEAT);
      this.#isBusy = true;
      this.#worker.postMessage(undefined);
    }
  }

  #giveUp() {
    this.stop();
    this.#onStuck();
  }
}
