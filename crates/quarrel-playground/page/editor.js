// The editor. Its one history holds every change: typing, sliders, files and opening another scene.

import { autocompletion } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching, StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { complete } from "./completion.js";

/**
 * @import { StateEffectType, TransactionSpec } from "@codemirror/state"
 * @import { Opened, Slot } from "./drafts.js"
 * @import { Files } from "./work.js"
 * @typedef {{ slot: Slot, name: string, files: Files }} Rest All of an open scene but its text.
 * @typedef {"opened" | "tuned" | "edited"} Change
 */

const MOST_UNDOS = 1000;
const TUNING = "tune";

/** @type {StateEffectType<Rest>} */
const setRest = StateEffect.define();
/** @type {StateField<Rest>} */
const rest = StateField.define({
  create: () => /** @type {Rest} */ ({}),
  update: (value, { effects }) => effects.findLast((it) => it.is(setRest))?.value ?? value,
});
const undoableRest = commands.invertedEffects.of(({ effects, startState }) =>
  effects.some((it) => it.is(setRest)) ? [setRest.of(startState.field(rest))] : [],
);

export class Editor {
  #view;

  /**
   * @param {HTMLElement} parent
   * @param {Opened} opened
   * @param {(change: Change) => void} onChange
   */
  constructor(parent, { slot, work }, onChange) {
    const listener = EditorView.updateListener.of(({ state, startState, ...update }) => {
      const [before, after] = [startState.field(rest), state.field(rest)];
      if (before.slot !== after.slot) {
        onChange("opened");
      } else if (update.transactions.some((it) => it.isUserEvent(TUNING))) {
        onChange("tuned");
      } else if (!startState.doc.eq(state.doc) || before !== after) {
        onChange("edited");
      }
    });
    const extensions = [
      rest.init(() => ({ slot, name: work.name, files: work.files })),
      undoableRest,
      commands.history({ minDepth: MOST_UNDOS }),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap, ...searchKeymap]),
      [lineNumbers(), lintGutter(), highlightActiveLine(), bracketMatching(), oneDark],
      EditorView.lineWrapping,
      StreamLanguage.define(toml),
      autocompletion({ override: [complete] }),
      EditorView.contentAttributes.of({ "aria-label": "The scene's text" }),
      listener,
    ];
    this.#view = new EditorView({ parent, doc: work.text, extensions });
  }

  /** @returns {Opened} */
  get opened() {
    const { slot, name, files } = this.#view.state.field(rest);
    return { slot, work: { name, files, text: this.#view.state.doc.toString() } };
  }

  get canUndo() {
    return commands.undoDepth(this.#view.state) > 0;
  }

  get canRedo() {
    return commands.redoDepth(this.#view.state) > 0;
  }

  undo() {
    commands.undo(this.#view);
  }

  redo() {
    commands.redo(this.#view);
  }

  /** @param {Opened} opened */
  open({ slot, work: { name, text, files } }) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    const effects = setRest.of({ slot, name, files });
    this.#change({ changes, effects, selection: { anchor: 0 }, scrollIntoView: true });
  }

  /**
   * Adds text at the end, and replaces the files.
   *
   * @param {string} insert
   * @param {Files} files
   */
  attach(insert, files) {
    const { state } = this.#view;
    const [from, effects] = [state.doc.length, setRest.of({ ...state.field(rest), files })];
    const selection = { anchor: from + insert.length };
    this.#change({ changes: { from, insert }, effects, selection, scrollIntoView: true });
  }

  /** Replaces only what differs, so that the cursor and any mark stay. @param {string} text */
  tune(text) {
    const old = this.#view.state.doc.toString();
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    const effects = EditorView.scrollIntoView(from, { y: "nearest", yMargin: 40 });
    this.#change({ changes, effects, userEvent: TUNING });
  }

  /**
   * Marks a line, counted from 1, or none.
   *
   * @param {number | undefined} line
   * @param {string} message
   */
  mark(line, message) {
    const { state } = this.#view;
    const { from, to } = state.doc.line(Math.min(line ?? 1, state.doc.lines));
    const marks = setDiagnostics(state, line ? [{ from, to, severity: "error", message }] : []);
    // The message takes room from the editor, and must not push the cursor out.
    this.#view.dispatch(marks, { scrollIntoView: line !== undefined && this.#view.hasFocus });
  }

  /** @param {TransactionSpec} change */
  #change(change) {
    this.#view.dispatch({ ...change, annotations: commands.isolateHistory.of("full") });
  }
}
