// A whole scene as an address's fragment: JSON, gzipped for its size and its checksum, in base64url.

import { ASSET, MOST_BYTES, NO_FILES, tidyName } from "./work.js";

/** @import { Work } from "./work.js" */

const PREFIX = "#scene=";
/** In characters. Every browser takes an address of this length. */
const LONGEST = 500_000;

/** @param {Uint8Array} bytes */
function toText(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function toBytes(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
}

/** The fragment, unless the scene is too large for one. @param {Work} work */
export async function pack({ name, text, files }) {
  if ([...files.values()].reduce((sum, bytes) => sum + bytes.length, 0) > MOST_BYTES) {
    return undefined;
  }
  const pairs = [...files].map(([file, bytes]) => [file, toText(bytes)]);
  const json = new Blob([JSON.stringify({ name, text, files: pairs })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const fragment = PREFIX + toText(new Uint8Array(await packed.arrayBuffer()));
  return json.size <= MOST_BYTES && fragment.length <= LONGEST ? fragment : undefined;
}

/**
 * @param {string} fragment
 * @returns {Promise<Work>}
 */
export async function unpack(fragment) {
  let size = 0;
  const isTooLarge = () => fragment.length > LONGEST || size > MOST_BYTES;
  // A short link can unpack to gigabytes.
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      isTooLarge() ? controller.error() : controller.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([toBytes(fragment.slice(PREFIX.length, LONGEST))]).stream();
    const json = packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    return toWork(await new Response(json).json());
  } catch (cause) {
    const fault = isTooLarge() ? "is too large" : "is damaged, or has been cut short";
    throw new Error(`The link ${fault}, so its scene has not been opened.`, { cause });
  }
}

/**
 * It throws unless the JSON has this form.
 *
 * @param {{ name: string, text: unknown, files: [string, string][] }} json
 * @returns {Work}
 */
function toWork({ name, text, files }) {
  if (typeof text !== "string" || !files.every(([file]) => file.match(ASSET))) {
    throw new TypeError("not a scene");
  }
  const read = new Map(files.map(([file, bytes]) => [file, toBytes(bytes)]));
  return { name: tidyName(name), text, files: read.size > 0 ? read : NO_FILES };
}
