// Starts the page, and ties its parts together. Each line of the viewer's log is a `quarrel` event
// on the window.

import { first } from "./address.js";
import { Desk } from "./desk.js";
import { dismiss, element, onClick } from "./dom.js";
import { compile } from "./engine.js";
import { connectFiles } from "./files.js";
import { connectKeys } from "./keys.js";
import { connectMenu } from "./menu.js";
import { connectPads, offerPads, placePads } from "./pads.js";
import init, { Remote } from "./quarrel_playground.js";

/**
 * @typedef {{ type: "load", controls: string[] }
 *   | { type: "problem", message: string, line: number | null }
 *   | { type: "layout", picture: number[] }
 *   | { type: "status", time: number } & import("./tables.js").View} Line
 */

/** It is made once the viewer has started. @type {Desk | undefined} */
let desk;
let view = { focus: [0, 0, 0], reach: 10, up: [0, 1, 0] };

/** @param {Line} line */
function hear(line) {
  if (line.type === "load") {
    showProblem("", undefined);
    offerPads(line.controls);
  } else if (line.type === "problem") {
    showProblem(line.message, line.line ?? undefined);
  } else if (line.type === "layout") {
    placePads(line.picture);
  } else if (line.type === "status") {
    view = line;
    desk?.stage.follow(line.time);
  }
  dispatchEvent(new CustomEvent("quarrel", { detail: line }));
}

/**
 * @param {string} message
 * @param {number | undefined} line
 */
function showProblem(message, line) {
  element("problem").textContent = message;
  desk?.editor.mark(line, message.split("\n")[0]);
}

/** @param {Desk} desk */
function connectHeader(desk) {
  connectMenu(desk.editor);
  onClick("undo", () => desk.editor.undo());
  onClick("redo", () => desk.editor.redo());
  onClick("share", () => desk.share());
  onClick("delete", () => desk.delete());
  onClick("edit", () => {
    element("edit").ariaPressed = String(document.body.classList.toggle("editing"));
  });
  document.querySelector("header")?.removeAttribute("inert");
}

async function start() {
  const module = await compile((bytes) => {
    element("loaded").textContent = `${(bytes / 1e6).toFixed(1)} MB`;
  });
  await init({ module_or_path: module });
  const opened = await first();
  const remote = await Remote.start("viewer", {
    read: () => desk?.editor.opened.work.text ?? "",
    write: (text) => desk?.editor.tune(text),
    log: (line) => hear(JSON.parse(line)),
  });
  desk = new Desk(opened, remote, module);
  connectHeader(desk);
  connectFiles(desk.editor, () => view);
  connectKeys(desk.editor, () => desk?.save());
  connectPads(remote);
  element("viewer").focus();
}

onClick("dismiss", dismiss);
try {
  await start();
  element("loading").hidden = true;
} catch (error) {
  element("loading").textContent = `The viewer cannot start: ${error}`;
}
