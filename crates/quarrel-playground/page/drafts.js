// The user's scenes, kept in the browser. Text goes to local storage, which has it before the next
// key or a reload. Files, which may be large, go to IndexedDB.

import { del, get, set } from "idb-keyval";
import { isSame, NO_FILES } from "./work.js";

/**
 * @import { Files, Work } from "./work.js"
 * @typedef {{ id: string, name: string, text: string, time: number, hasFiles: boolean }} Draft
 * @typedef {object} Slot Where an open scene is kept.
 * @property {string} id
 * @property {Work} [origin] The built-in scene or the link that it came from, which needs no draft.
 * @typedef {{ slot: Slot, work: Work }} Opened
 */

const PREFIX = "quarrel.draft.";

/** What this tab has last read or written, by id. @type {Map<string, { json: string, work: Work }>} */
const seen = new Map();

function newId() {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * @param {Work} work
 * @param {Work} [origin]
 * @returns {Opened}
 */
export function begin(work, origin) {
  return { slot: { id: newId(), origin }, work };
}

/**
 * The latest first.
 *
 * @returns {Draft[]}
 */
export function list() {
  try {
    const entries = Object.entries(localStorage).filter(([id]) => id.startsWith(PREFIX));
    return entries
      .map(([id, json]) => ({ ...JSON.parse(json), id }))
      .sort((a, b) => b.time - a.time);
  } catch {
    // A browser may forbid storage. The user is told when there is something to keep.
    return [];
  }
}

/**
 * @param {Draft} draft
 * @returns {Promise<Opened>}
 */
export async function load({ id, name, text, time, hasFiles }) {
  /** @type {Files} */
  const files = (hasFiles && (await get(id))) || NO_FILES;
  const work = { name, text, files };
  seen.set(id, { json: JSON.stringify({ name, text, time, hasFiles }), work });
  return { slot: { id }, work };
}

/** A draft that another tab has changed is left to it, and the slot gets a new id. @param {Slot} slot */
function yieldToOtherTabs(slot) {
  const known = seen.get(slot.id);
  if (known && known.json !== localStorage.getItem(slot.id)) {
    slot.id = newId();
  }
}

/** @param {Opened} opened */
export async function keep({ slot, work }) {
  if (isSame(work, slot.origin)) {
    return discard(slot);
  }
  try {
    yieldToOtherTabs(slot);
    const before = seen.get(slot.id)?.work;
    if (isSame(work, before)) {
      return;
    }
    const { name, text, files } = work;
    const json = JSON.stringify({ name, text, time: Date.now(), hasFiles: files.size > 0 });
    localStorage.setItem(slot.id, json);
    seen.set(slot.id, { json, work });
    if (files !== (before?.files ?? NO_FILES)) {
      await (files.size > 0 ? set(slot.id, files) : del(slot.id));
    }
  } catch (cause) {
    const help = "Download it, or delete some of your scenes.";
    throw new Error(`This browser has no room to keep the scene. ${help}`, { cause });
  }
}

/** @param {Slot} slot */
export async function discard(slot) {
  yieldToOtherTabs(slot);
  const known = seen.get(slot.id);
  if (known) {
    seen.delete(slot.id);
    localStorage.removeItem(slot.id);
    if (known.work.files.size > 0) {
      await del(slot.id);
    }
  }
}
