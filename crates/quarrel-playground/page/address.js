// The page's address, which always leads to the open scene.

import { warn } from "./dom.js";
import * as drafts from "./drafts.js";
import { pack, unpack } from "./link.js";
import { findStock, isStock, stock } from "./stock.js";

/** @import { Opened } from "./drafts.js" */

/** Counts the calls of `show`, of which a slow one must not undo a later. */
let shown = 0;

/**
 * The scene that the address asks for, if any. It throws if that cannot be had.
 *
 * @returns {Promise<Opened | undefined>}
 */
export async function wanted() {
  shown++;
  // After a reload, the draft may be some keys ahead of the address.
  const draft = drafts.list().find((it) => it.id === history.state);
  if (draft) {
    return drafts.load(draft);
  }
  if (location.hash) {
    const work = await unpack(location.hash);
    return drafts.begin(work, work);
  }
  const name = new URLSearchParams(location.search).get("scene");
  if (name === null) {
    return undefined;
  }
  const work = findStock(name);
  if (!work) {
    const names = stock().map((it) => it.name);
    throw new Error(`There is no scene "${name.slice(0, 60)}". There are ${names.join(", ")}.`);
  }
  return drafts.begin(work, work);
}

/** The scene to begin with: the address's, or else the user's latest, or else the first built-in. */
export async function first() {
  const asked = await wanted().catch((error) => warn(error.message));
  const [latest] = drafts.list();
  const [work] = stock();
  return asked ?? (latest ? drafts.load(latest) : drafts.begin(work, work));
}

/** Ties this tab to the scene's draft, for a reload. @param {Opened} opened */
export function note({ slot }) {
  if (history.state !== slot.id) {
    history.replaceState(slot.id, "");
  }
}

/**
 * Puts the scene in the address. Returns that, unless the scene is too large for it.
 *
 * @param {Opened} opened
 */
export async function show({ slot, work }) {
  const turn = ++shown;
  const ending = isStock(work) ? `?scene=${work.name}` : await pack(work);
  const address = location.origin + location.pathname + (ending ?? "");
  if (turn === shown) {
    history.replaceState(slot.id, "", address);
  }
  return ending && address;
}
