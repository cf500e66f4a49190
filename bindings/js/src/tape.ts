/**
 * Values cross to and from the engine as runs of numbers, since a call across for each key would
 * cost many times the engine's own work. `wasm/tape.rs` is the other end.
 *
 * A number stands for itself. All else is NaN, then a mark, then what the mark calls for.
 */

const NOT_A_NUMBER = 0;
const NULL = 1;
const FALSE = 2;
const TRUE = 3;
/** The place of a value among those that cross as they are. */
const HELD = 4;
/** A count, and so many numbers. */
const SHORT = 5;
/** A count, and so many values. */
const LIST = 6;
/** Going in: a size, and for each key its length, its letters and its value. Coming out: a shape, and its values. */
const OBJECT = 7;

/** Objects that lie deeper are held, so that a cycle does no harm. */
const DEEPEST = 2;
const LONGEST_SHORT = 4;

function isShort(list: ArrayLike<unknown>): list is ArrayLike<number> {
  let holdsNumbers = list.length <= LONGEST_SHORT;
  for (let index = 0; holdsNumbers && index < list.length; index++) {
    holdsNumbers = typeof list[index] === "number";
  }
  return holdsNumbers;
}

function write(value: unknown, tape: number[], held: unknown[], depth: number): void {
  if (typeof value === "number") {
    tape.push(value);
    if (Number.isNaN(value)) {
      tape.push(NOT_A_NUMBER);
    }
  } else if (typeof value === "boolean") {
    tape.push(Number.NaN, value ? TRUE : FALSE);
  } else if (value === null) {
    tape.push(Number.NaN, NULL);
  } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const isPlain =
      Array.isArray(value) || value instanceof Float32Array || value instanceof Float64Array;
    if (isPlain && isShort(value)) {
      tape.push(Number.NaN, SHORT, value.length);
      for (let index = 0; index < value.length; index++) {
        tape.push(value[index] as number);
      }
    } else {
      tape.push(Number.NaN, HELD, held.push(value) - 1);
    }
  } else if (typeof value === "object" && depth < DEEPEST) {
    const start = tape.push(Number.NaN, OBJECT, 0);
    for (const key of Object.keys(value)) {
      tape.push(key.length);
      for (let index = 0; index < key.length; index++) {
        tape.push(key.charCodeAt(index));
      }
      write((value as Record<string, unknown>)[key], tape, held, depth + 1);
    }
    tape[start - 1] = tape.length - start;
  } else {
    tape.push(Number.NaN, HELD, held.push(value) - 1);
  }
}

/** The tape of a value, and then how many values it has put in `held`. */
export function flatten(value: unknown, held: unknown[]): number[] {
  const tape: number[] = [];
  write(value, tape, held, 0);
  tape.push(held.length);
  return tape;
}

/** The same for some items of a list, one after another. */
export function flattenItems(
  list: ArrayLike<unknown>,
  from: number,
  to: number,
  held: unknown[],
): number[] {
  const tape: number[] = [];
  for (let index = from; index < to; index++) {
    write(list[index], tape, held, 0);
  }
  tape.push(held.length);
  return tape;
}

/** NaN for what is not a list. */
export function lengthOf(value: unknown): number {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? Number((value as ArrayLike<unknown>).length) : Number.NaN;
}

interface Shape {
  keys: string[];
  /** Copies of it are quicker to fill than empty objects. */
  blank: Record<string, unknown>;
}

const shapes: Shape[] = [];

/** Gives a number to the objects that have these keys, each of which ends in a comma. */
export function defineShape(list: string): number {
  const keys = list.split(",").slice(0, -1);
  return shapes.push({ keys, blank: Object.fromEntries(keys.map((key) => [key, null])) }) - 1;
}

/** Where `read` is in its tape. No code of the game's runs meanwhile. */
let at = 0;

function read(tape: Float64Array, held: unknown[]): unknown {
  const first = tape[at++] as number;
  if (!Number.isNaN(first)) {
    return first;
  }
  switch (tape[at++]) {
    case NULL:
      return null;
    case FALSE:
      return false;
    case TRUE:
      return true;
    case HELD:
      return held[tape[at++] as number];
    case SHORT:
      // Only vectors come out this way.
      at += 4;
      return [tape[at - 3], tape[at - 2], tape[at - 1]];
    case LIST: {
      const list: unknown[] = [];
      for (let left = tape[at++] as number; left > 0; left--) {
        list.push(read(tape, held));
      }
      return list;
    }
    case OBJECT: {
      const { keys, blank } = shapes[tape[at++] as number] as Shape;
      const object = { ...blank };
      for (const key of keys) {
        const value = read(tape, held);
        if (value !== null) {
          object[key] = value;
        }
      }
      return object;
    }
    default:
      return Number.NaN;
  }
}

/** The value of a tape. */
export function unflatten(tape: Float64Array, held: unknown[]): unknown {
  at = 0;
  return read(tape, held);
}
