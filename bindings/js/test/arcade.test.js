import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, inSpace, some } from "./checks.js";

test("a script fires what it says", () => {
  const { world, kind } = inSpace();
  assertRefused(() => world.addScript("<bulletml>\n<fire"), "script", "invalid", /line 2/);
  const script = world.addScript(`<bulletml><action label="top"><repeat><times>3</times><action>
    <fire><bullet/></fire><wait>2</wait></action></repeat></action></bulletml>`);
  world.addEmitter({ script, position: [0, 0], pattern: { type: "ring", kind, count: 1 } });
  world.step(5);
  assert.equal(world.shotCount, 3);
});

test("a shot has its own radius", () => {
  const { world, kind } = inSpace();
  world.addTarget({ position: [5, 0], radius: 1 });
  world.fire({ kind, position: [0, 0], velocity: [10, 0], radius: 1.5 });
  world.step(5);
  assertNear(some(world.events()[0]).position, [2.5, 0, 0]);
});

test("a shot falls into a medium", () => {
  const { world, kind } = inSpace();
  world.addField({ type: "uniform", acceleration: [0, -8] });
  const pool = world.addField({
    type: "medium",
    region: { shape: "sphere", center: [0, 0], radius: 1 },
  });
  world.fire({ kind, position: [0, 5], velocity: [0, 0] });
  world.step(11);
  const { type, field, time } = some(world.events()[0]);
  assert.deepEqual([type, field], ["enter", pool]);
  assertNear(time, 1);
  assertRefused(() => world.changeField(pool, { type: "medium", density: -1 }), "density");
});
