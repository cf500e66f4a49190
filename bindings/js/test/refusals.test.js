import assert from "node:assert/strict";
import { test } from "node:test";
import { Autopilot, QuarrelError, World } from "quarrel";
import { assertRefused, inSpace } from "./checks.js";

/**
 * Gets a value past the type checker, as plain JavaScript would.
 *
 * @param {unknown} value
 */
const unchecked = (value) => /** @type {never} */ (value);

test("a bad key is named, and nothing changes", () => {
  const { world, kind } = inSpace({}, { maxShots: 2 });
  const shot = { kind, position: [0, 0], velocity: [0, 0] };
  const hash = world.hash();
  const refuse = (/** @type {unknown} */ it, /** @type {string} */ field, words = /./) =>
    assertRefused(() => world.addKind(unchecked(it)), field, "invalid", words);
  refuse({ drag_coefficient: 1 }, "drag_coefficient", /did you mean `dragCoefficient`/);
  refuse({ dragCoefficient: -1 }, "dragCoefficient");
  refuse({ mass: "1" }, "mass", /must be a number, not "1"/);
  refuse({ pierce: 1.5 }, "pierce");
  refuse({ bounce: { frction: 1 } }, "bounce.frction");
  refuse({ steer: { type: "homing", turnrate: 1 } }, "steer.turnrate", /`turnRate`/);
  refuse({ steer: { type: "stages", stages: [{}] } }, "steer.stages[0].name", /is missing/);
  refuse([], "kind");
  assertRefused(() => new World({ tickRate: 0 }), "tickRate");
  assertRefused(() => world.fire({ ...shot, position: [0, Number.NaN] }), "position");
  assertRefused(() => world.fire({ ...shot, velocity: [0] }), "velocity");
  assertRefused(() => world.fire({ ...shot, owner: unchecked(kind) }), "owner");
  assertRefused(() => world.step(-1), "ticks");
  assertRefused(
    () => world.aim({ shot: { kind, position: [0, 0] }, target: [1, 0], speed: 1, time: 1 }),
    "time",
  );
  assertRefused(() => new Autopilot({ acceleration: 1, turnRate: -1, maxSpeed: 1 }), "turnRate");
  const volley = (/** @type {number[]} */ velocities) => () =>
    world.fireAll({ kind, positions: velocities.map(() => 0), velocities, stride: 2 });
  assertRefused(volley([1, 1, 1, Number.NaN]), "velocity", "invalid", /shot 1/);
  assertRefused(volley([1, 1, 1]), "positions");
  assertRefused(volley([1, 1, 1, 1, 1, 1]), "maxShots", "limit");
  assert.equal(world.hash(), hash);
});

test("use after free is a clear error", () => {
  const { world, kind } = inSpace();
  const snapshot = world.snapshot();
  const path = world.predict({ kind, position: [0, 0], velocity: [0, 0] }, 1);
  assertRefused(() => world.restore(unchecked(path)), "snapshot");
  snapshot.free();
  path[Symbol.dispose]();
  assertRefused(() => world.restore(snapshot), "snapshot", "state", /has been freed/);
  assertRefused(() => path.points(), "prediction", "state", /has been freed/);
  world.free();
  world.free();
  assertRefused(() => world.step(), "world", "state", /has been freed/);
});

test("a getter's own error comes through, and the world lives on", () => {
  const { world } = inSpace();
  const kind = {
    /** @returns {number} */
    get mass() {
      throw new RangeError("mine");
    },
  };
  assert.throws(() => world.addKind(kind), RangeError);
  world.step();
  assert.equal(world.tick, 1);
});

test("no arguments make a method fail in any other way", () => {
  const { world, kind } = inSpace();
  const shot = { kind, position: [0, 0], velocity: [1, 0] };
  const ids = [kind, world.fire(shot), world.addTarget({ position: [5, 5] })];
  const numbers = [0, 1, -1, 0.5, 1e300, Number.NaN, Number.POSITIVE_INFINITY, 1n];
  const lists = [[], [1, 2], [shot], [null], new Float32Array(3), new DataView(new ArrayBuffer(8))];
  const values = [
    undefined,
    null,
    "",
    "hit",
    true,
    {},
    shot,
    Symbol(),
    ...ids,
    ...numbers,
    ...lists,
  ];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return values[seed % values.length];
  };
  const start = world.snapshot();
  const methods = [];
  for (let it = World.prototype; !Object.hasOwn(it, "free"); it = Object.getPrototypeOf(it)) {
    methods.push(...Object.entries(Object.getOwnPropertyDescriptors(it)));
  }
  let refusals = 0;
  for (const [name, { value }] of methods.filter(
    ([name, it]) => it.value && name !== "constructor",
  )) {
    for (let round = 0; round < 100; round++) {
      const [first, ...rest] = [pick(), pick(), pick()];
      // A shot's id is a fine number of ticks, but a long one.
      if (name === "step" && first === ids[1]) {
        continue;
      }
      try {
        value.call(world, first, ...rest)?.[Symbol.dispose]?.();
      } catch (error) {
        assert.ok(error instanceof QuarrelError, `${name}: ${error}`);
        refusals++;
      }
      world.restore(start);
    }
  }
  assert.ok(refusals > 1000);
});
