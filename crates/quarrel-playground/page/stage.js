// Gets the editor's scene onto the viewer. One that is not built in has a scout go ahead of it.

import { element, onClick } from "./dom.js";
import { sourceOf } from "./engine.js";
import { Scout } from "./scout.js";
import { isStock } from "./stock.js";

/**
 * @import { Remote } from "./quarrel_playground.js"
 * @import { Work } from "./work.js"
 */

export class Stage {
  #remote;
  #module;
  #current;
  /** @type {Scout | undefined} */
  #scout;
  #isTrusted = false;
  /** Whether the viewer has been given any version of this scene. */
  #isOpen = false;

  /**
   * @param {Remote} remote
   * @param {WebAssembly.Module} module
   * @param {() => Work} current
   */
  constructor(remote, module, current) {
    this.#remote = remote;
    this.#module = module;
    this.#current = current;
    onClick("anyway", () => {
      this.#isTrusted = true;
      this.#isOpen ? this.#dropScout() : this.reload();
      remote.allow(Number.POSITIVE_INFINITY);
    });
  }

  /** The editor has another scene. */
  open() {
    this.#isOpen = false;
    this.#isTrusted = isStock(this.#current());
    if (!this.#isTrusted) {
      this.#remote.clear();
    }
    this.reload();
  }

  /** The editor has a new version of the scene. */
  reload() {
    this.#dropScout();
    let isSent = false;
    const onReached = (/** @type {number} */ seconds) => {
      if (!isSent) {
        isSent = true;
        this.#send();
      }
      this.#remote.allow(seconds);
    };
    if (this.#isTrusted) {
      return onReached(Number.POSITIVE_INFINITY);
    }
    this.#scout = new Scout(this.#module, this.#current(), onReached, () => {
      this.#isOpen &&= isSent;
      element("heavy").hidden = false;
    });
  }

  /** @param {number} seconds The viewer's time. */
  follow(seconds) {
    this.#scout?.keepAheadOf(seconds);
  }

  #send() {
    const source = sourceOf(this.#current());
    this.#isOpen ? this.#remote.edit(source) : this.#remote.open(source);
    this.#isOpen = true;
  }

  #dropScout() {
    this.#scout?.stop();
    element("heavy").hidden = true;
  }
}
