// The open scene: each change is kept, played and put in the address.

import * as address from "./address.js";
import { attempt, element, tell, warn } from "./dom.js";
import * as drafts from "./drafts.js";
import { Editor } from "./editor.js";
import { Stage } from "./stage.js";
import { findStock, isStock, stock } from "./stock.js";

/** Milliseconds without typing after which the scene reloads. */
const PAUSE = 400;

export class Desk {
  #timer = 0;
  /** Whether the viewer has yet to be given some typing. */
  #isEdited = false;

  /**
   * @param {drafts.Opened} opened
   * @param {import("./quarrel_playground.js").Remote} remote
   * @param {WebAssembly.Module} module
   */
  constructor(opened, remote, module) {
    this.editor = new Editor(element("scene"), opened, (change) => this.#onChange(change));
    this.stage = new Stage(remote, module, () => this.editor.opened.work);
    this.#onChange("opened");
    addEventListener("storage", () => attempt(() => this.#keep()));
    addEventListener("hashchange", () => attempt(() => this.#followAddress()));
  }

  async save() {
    await Promise.all([this.#keep(), this.#settle()]);
    tell("Saved in this browser.");
  }

  async share() {
    const link = await this.#settle();
    if (!link) {
      return warn("This scene is too large for a link. Download it, and send the files.");
    }
    try {
      await navigator.clipboard.writeText(link);
      tell("The link is copied. It holds the whole scene.");
    } catch {
      warn("Copy this page's address. It holds the whole scene.");
    }
  }

  async delete() {
    const { slot, work } = this.editor.opened;
    const next = findStock(work.name) ?? stock()[0];
    this.editor.open(drafts.begin(next, next));
    await drafts.discard(slot);
    tell(`Your ${work.name} is deleted. Undo brings it back.`);
  }

  /** @param {import("./editor.js").Change} change */
  #onChange(change) {
    attempt(() => this.#keep());
    clearTimeout(this.#timer);
    if (change === "opened") {
      this.#isEdited = false;
      this.stage.open();
      attempt(() => this.#settle());
    } else {
      this.#isEdited ||= change === "edited";
      this.#timer = setTimeout(() => attempt(() => this.#settle()), PAUSE);
    }
    const { work } = this.editor.opened;
    const isEdited = findStock(work.name) && !isStock(work);
    element("scenes").textContent = isEdited ? `${work.name} (edited)` : work.name;
    element("undo").toggleAttribute("disabled", !this.editor.canUndo);
    element("redo").toggleAttribute("disabled", !this.editor.canRedo);
  }

  #keep() {
    const { opened } = this.editor;
    const kept = drafts.keep(opened);
    address.note(opened);
    return kept;
  }

  /** Brings the viewer and the address up to date. Returns the link, if there can be one. */
  #settle() {
    clearTimeout(this.#timer);
    if (this.#isEdited) {
      this.#isEdited = false;
      this.stage.reload();
    }
    return address.show(this.editor.opened);
  }

  async #followAddress() {
    const opened = await address.wanted().catch((error) => warn(error.message));
    opened ? this.editor.open(opened) : await this.#settle();
  }
}
