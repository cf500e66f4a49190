// Files from the user's device, and to it.

import { attempt, element, onClick, tell } from "./dom.js";
import { begin } from "./drafts.js";
import { sourceOf } from "./engine.js";
import { tablesFor } from "./tables.js";
import { ASSET, MOST_BYTES, NO_FILES, tidyName } from "./work.js";

/**
 * @import { Editor } from "./editor.js"
 * @import { View } from "./tables.js"
 * @import { Work } from "./work.js"
 */

const SCENE = /\.toml$/i;
const MOST_ASSET_BYTES = 64 << 20;
/** Milliseconds that a download has to begin. */
const DOWNLOAD_TIME = 60_000;

/**
 * @param {Editor} editor
 * @param {() => View} view
 */
export function connectFiles(editor, view) {
  const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
  const take = (/** @type {File[]} */ files) => attempt(() => use(files, editor, view()));
  onClick("open", () => chooser.click());
  chooser.addEventListener("change", () => {
    take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  // On the way down, before the editor pastes a file or the viewer swallows it.
  const onDrag = (/** @type {DragEvent} */ event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      event.stopPropagation();
      event.type === "drop" && take([...event.dataTransfer.files]);
    }
  };
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);
  onClick("download", () => download(editor.opened.work));
}

/**
 * Opens a scene with the files that come with it, or else adds the files to the open one.
 *
 * @param {File[]} given
 * @param {Editor} editor
 * @param {View} view
 */
async function use(given, editor, view) {
  given.forEach(check);
  const [scene, another] = given.filter((it) => SCENE.test(it.name));
  if (another) {
    throw new Error("Open one scene at a time.");
  }
  const assets = new Map();
  for (const file of given.filter((it) => it !== scene)) {
    assets.set(file.name, new Uint8Array(await file.arrayBuffer()));
  }
  if (scene) {
    const [name, text] = [tidyName(scene.name.replace(SCENE, "")), await textOf(scene)];
    editor.open(begin({ name, text, files: assets.size > 0 ? assets : NO_FILES }));
  } else if (assets.size > 0) {
    attach(assets, editor, view);
  }
}

/** @param {File} file */
function check({ name, size }) {
  if (!SCENE.test(name) && !ASSET.test(name)) {
    throw new Error(`"${name}" is not a TOML, GLB, OBJ, PNG or XML file.`);
  }
  const most = SCENE.test(name) ? MOST_BYTES : MOST_ASSET_BYTES;
  if (size > most) {
    throw new Error(`"${name}" is past the playground's limit of ${most >> 20} MiB.`);
  }
}

/** @param {File} file */
async function textOf(file) {
  const text = await file.text();
  if (/[\0\uFFFD]/.test(text)) {
    throw new Error(`"${file.name}" is not text in UTF-8. Save it as UTF-8.`);
  }
  return text;
}

/**
 * A file that the text does not name yet gets tables that use it.
 *
 * @param {import("./work.js").Files} assets
 * @param {Editor} editor
 * @param {View} view
 */
function attach(assets, editor, view) {
  const { text, files } = editor.opened.work;
  let added = "";
  for (const name of assets.keys()) {
    const tables = tablesFor(name, view, text + added);
    const fault = sourceOf({ name: "trial", text: tables, files: assets }).fault();
    if (fault !== undefined) {
      throw new Error(`"${name}" cannot be used: ${fault}`);
    }
    const isNamed = [`"${name}"`, `'${name}'`, `/${name}"`, `/${name}'`].some((it) =>
      text.includes(it),
    );
    added += isNamed ? "" : tables;
  }
  editor.attach(added, new Map([...files, ...assets]));
  tell(`Added ${[...assets.keys()].join(", ")}.`);
}

/** The scene, and each of its files. @param {Work} work */
function download({ name, text, files }) {
  for (const [download, content] of /** @type {const} */ ([[`${name}.toml`, text], ...files])) {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }
}
