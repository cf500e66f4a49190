import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, inSpace, some } from "./checks.js";

test("a batch is moved, searched and removed", () => {
  const { world } = inSpace();
  const ids = world.addTargets([0, 1, 2].map((tag) => ({ position: [0, 0], radius: 1, tag })));
  world.moveAll(ids, new Float32Array([9, 0, 0, 3, 4, 0, 0, 20, 0]));
  const near = { center: [0, 0], range: 10 };
  const found = world.searchAll([near, { center: [0, 30], count: 1 }]);
  assertNear(
    found.flatMap((it) => [it.search, it.tag, it.distance]),
    [0, 1, 4, 0, 0, 8, 1, 2, 9],
  );
  const before = world.hash();
  assert.throws(() => world.moveAll(ids, [0, 0, 0, 0, 0, 0, Number.NaN, 0, 0]), /2/);
  assert.equal(world.hash(), before);
  world.removeColliders(ids.slice(0, 2));
  assert.equal(world.nearest(near), null);
});

test("a posed capsule lies along its new axis", () => {
  const { world } = inSpace();
  const limb = world.addTarget({ shape: "capsule", from: [0, -2], to: [0, 2], radius: 0.5 });
  world.poseAll([limb], [10, 0, 0], [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  assertNear(world.nearest({ center: [0, 0] })?.distance, 7.5);
});

test("an aim picks the target that no wall hides", () => {
  const { world, kind } = inSpace();
  const [, open] = world.addTargets([5, -9].map((x) => ({ position: [x, 0], radius: 0.5 })));
  world.addObstacle({ shape: "plane", point: [3, 0], normal: [-1, 0] });
  const best = world.aim({ shot: { kind, position: [0, 0] }, speed: 20, picks: 1 }).firstClear;
  assert.equal(some(best).target, open);
});

test("a reloaded kind keeps its id", () => {
  const { world } = inSpace();
  const dart = some(world.reloadKinds("[kind.dart]").get("dart"));
  world.reloadKinds("[kind.axe]\n[kind.dart]\nradius = 2\ndata.icon = 'tip'");
  assert.equal(world.findKind("dart"), dart);
  assert.deepEqual(
    [world.kindNumber(dart, "radius"), world.kindText(dart, "data.icon")],
    [2, "tip"],
  );
});
