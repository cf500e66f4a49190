// A scene as its user has it.

/**
 * @typedef {ReadonlyMap<string, Uint8Array<ArrayBuffer>>} Files By name. A change makes a new map.
 * @typedef {{ name: string, text: string, files: Files }} Work
 */

/** @type {Files} */
export const NO_FILES = new Map();
/** The files that a scene can name. */
export const ASSET = /\.(glb|obj|png|xml)$/i;
/** In a scene's text, or in all that a link holds. */
export const MOST_BYTES = 4 << 20;
const LONGEST_NAME = 60;

/** One that can be a file's name too. @param {string} name */
export function tidyName(name) {
  return name.replace(/[^\p{L}\p{N} _-]/gu, "_").slice(0, LONGEST_NAME) || "scene";
}

/**
 * @param {Work} one
 * @param {Work | undefined} other
 */
export function isSame(one, other) {
  return one.name === other?.name && one.text === other.text && one.files === other.files;
}
