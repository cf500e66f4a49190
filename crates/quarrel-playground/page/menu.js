// The menu of scenes.

import { attempt, element } from "./dom.js";
import * as drafts from "./drafts.js";
import { stock } from "./stock.js";
import { isSame } from "./work.js";

/**
 * @param {import("./editor.js").Editor} editor
 */
export function connectMenu(editor) {
  const menu = element("menu");
  menu.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) {
      menu.hidePopover();
    }
  });
  menu.addEventListener("beforetoggle", ({ newState }) => newState === "open" && fill(editor));
}

/** @param {import("./editor.js").Editor} editor */
function fill(editor) {
  const { slot, work } = editor.opened;
  const open = (/** @type {drafts.Opened} */ opened) => {
    editor.open(opened);
    element("viewer").focus();
  };
  const kept = drafts.list();
  const own = kept.map((draft) => {
    const note = `Edited ${new Date(draft.time).toLocaleString()}`;
    return entry(draft.name, note, draft.id === slot.id, async () =>
      open(await drafts.load(draft)),
    );
  });
  const builtIn = stock().map((it) =>
    entry(it.name, it.summary, isSame(it, work), () => open(drafts.begin(it, it))),
  );
  element("drafts").replaceChildren(...own);
  element("stock").replaceChildren(...builtIn);
  element("delete").toggleAttribute("disabled", !kept.some((it) => it.id === slot.id));
}

/**
 * @param {string} name
 * @param {string} note
 * @param {boolean} isCurrent
 * @param {() => unknown} action
 */
function entry(name, note, isCurrent, action) {
  const button = document.createElement("button");
  button.append(
    Object.assign(document.createElement("b"), { textContent: name }),
    Object.assign(document.createElement("small"), { textContent: note }),
  );
  button.ariaCurrent = String(isCurrent);
  button.addEventListener("click", () => attempt(action));
  return button;
}
