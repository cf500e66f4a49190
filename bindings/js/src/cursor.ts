import type { Vec3 } from "./values.js";

/** Reads a run of numbers, in which NaN stands for `null`. */
export class Cursor {
  #at = 0;
  readonly #numbers: Float64Array;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  next<T extends number>(): T {
    return this.#numbers[this.#at++] as T;
  }

  nextOrNull<T extends number>(): T | null {
    const number = this.next<T>();
    return Number.isNaN(number) ? null : number;
  }

  vector(): Vec3 {
    return [this.next(), this.next(), this.next()];
  }

  all<T>(read: (cursor: Cursor) => T): T[] {
    const records: T[] = [];
    while (this.#at < this.#numbers.length) {
      records.push(read(this));
    }
    return records;
  }
}
