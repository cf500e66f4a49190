// The built-in scenes.

import { builtIns } from "./quarrel_playground.js";
import { isSame, NO_FILES } from "./work.js";

/** @import { Work } from "./work.js" */

/** @type {(Work & { summary: string })[] | undefined} */
let scenes;

/** The engine must have loaded. */
export function stock() {
  // The editor ends lines in one way, however the scenes' files do.
  scenes ??= builtIns().map(({ name, summary, text }) => {
    return { name, summary, text: text.replaceAll("\r\n", "\n"), files: NO_FILES };
  });
  return scenes;
}

/** @param {string} name */
export function findStock(name) {
  return stock().find((it) => it.name === name);
}

/** @param {Work} work */
export function isStock(work) {
  return isSame(work, findStock(work.name));
}
