// Completes keys and words from the scene's schema.

import schema from "../../../docs/scene.schema.json" with { type: "json" };
import { placeAtEnd } from "./place.js";

/**
 * @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete"
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {Schema} [items]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [allOf]
 * @property {unknown[]} [enum]
 */

/** @type {any} */
const root = schema;

/**
 * A schema, and all that it refers to or offers. An array stands for its items.
 *
 * @param {Schema} of
 * @returns {Schema[]}
 */
function forms(of) {
  const referred = of.$ref?.split("/").reduce((at, key) => (key === "#" ? root : at[key]), root);
  const inner = [referred, of.items, of.anyOf, of.oneOf, of.allOf].flat();
  return [of, ...inner.filter(Boolean).flatMap(forms)];
}

/**
 * @param {Schema[]} tables
 * @param {string} key
 */
function descend(tables, key) {
  const values = tables.map((it) => it.properties?.[key] ?? it.additionalProperties);
  return values.filter((it) => typeof it === "object").flatMap(forms);
}

/**
 * @param {CompletionContext} context
 * @returns {CompletionResult | null}
 */
export function complete({ state, pos, explicit }) {
  const place = placeAtEnd(state.sliceDoc(0, pos));
  if (!place || !(place.typed || place.isValue || explicit)) {
    return null;
  }
  const found = place.path.reduce(descend, [root]);
  const keys = found.flatMap((it) => Object.entries(it.properties ?? {}));
  const words = found.flatMap((it) => it.enum ?? []).filter((it) => typeof it === "string");
  const closing = state.sliceDoc(pos).match(/^[\w-]*"/) ? "" : '"';
  const options = place.isValue
    ? words.map((label) => ({ label, apply: label + closing, type: "enum" }))
    : keys.map(([label, value]) => {
        const info = forms(value).find((it) => it.description)?.description;
        return { label, info, type: "property" };
      });
  return { from: pos - place.typed.length, options, validFor: /^[\w-]*$/ };
}
