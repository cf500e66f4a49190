// The keys that belong to the page, wherever the focus is. They are caught on their way down,
// because the viewer keeps all that reach it.

import { attempt, element } from "./dom.js";

/**
 * @param {import("./editor.js").Editor} editor
 * @param {() => unknown} save
 */
export function connectKeys(editor, save) {
  // The viewer types into a hidden field, and gives the picture any focus that comes there.
  document.querySelector("body > input")?.setAttribute("tabindex", "-1");
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isTyping = event.target instanceof Element && event.target.closest("input, .cm-editor");
    if (key === "tab" && event.target === element("viewer")) {
      event.stopPropagation();
    } else if (isCommand && key === "s") {
      event.preventDefault();
      attempt(save);
    } else if (isCommand && !isTyping && (key === "z" || key === "y")) {
      event.preventDefault();
      key === "y" || event.shiftKey ? editor.redo() : editor.undo();
    }
  };
  addEventListener("keydown", onKey, true);
}
