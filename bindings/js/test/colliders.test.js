import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, inSpace, some } from "./checks.js";

/** @type {[import("quarrel").Obstacle, number][]} With the height of each at the origin. */
const OBSTACLES = [
  [{ shape: "plane", point: [0, 1], normal: [0, 1] }, 1],
  [{ shape: "sphere", center: [0, 1], radius: 2 }, 3],
  [{ shape: "box", center: [0, 0], size: [6, 2, 2], rotation: Math.PI / 2 }, 3],
  [{ shape: "box", center: [0, 0], size: [2, 2, 8], rotation: [1, 0, 0, 1] }, 4],
  [{ shape: "capsule", from: [-1, 1], to: [1, 1], radius: 0.5 }, 1.5],
  [{ shape: "heightfield", columns: 2, heights: [1, 3, 1, 3], size: [4, 4] }, 2],
  [{ shape: "hills", size: [9, 9], samples: [4, 4], height: 0.0001, position: [0, 2] }, 2],
  [{ shape: "mesh", vertices: [-1, 2, -1, 1, 2, -1, 0, 2, 1], triangles: [0, 1, 2] }, 2],
  [{ shape: "tiles", columns: 2, solid: [1, 1, 0, 1], tileSize: 2, position: [-1, 0] }, 2],
];

for (const [options, height] of OBSTACLES) {
  test(`a shot lands on a ${options.shape} at ${height} m`, () => {
    const { world, kind } = inSpace({}, { dimensions: options.shape === "tiles" ? 2 : 3 });
    const obstacle = world.addObstacle(options);
    world.fire({ kind, position: [0, 9], velocity: [0, -10] });
    world.step(10);
    const hit = some(world.events()[0]);
    assert.equal(hit.obstacle, obstacle);
    assertNear(hit.position, [0, height, 0]);
    assert.equal(world.shape(obstacle).shape, options.shape.replace("hills", "heightfield"));
    assert.deepEqual(world.tileOf(hit), options.shape === "tiles" ? [0, 0] : null);
  });
}

test("only one diagonal of a heightfield reaches a raised corner", () => {
  for (const [diagonal, height] of /** @type {const} */ ([
    ["lowToHigh", 2],
    ["across", 0],
  ])) {
    const { world, kind } = inSpace();
    const heights = [0, 0, 0, 4];
    const id = world.addObstacle({
      shape: "heightfield",
      columns: 2,
      heights,
      size: [8, 8],
      diagonal,
    });
    world.fire({ kind, position: [0, 9], velocity: [0, -10] });
    world.step(10);
    assertNear(some(world.events()[0]).position, [0, height, 0]);
    const shape = world.shape(id);
    assert.equal(shape.shape === "heightfield" && shape.diagonal, diagonal);
  }
});

test("a mesh takes one material for each triangle", () => {
  const { world } = inSpace();
  const [vertices, triangles] = [
    [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0],
    [0, 1, 2, 0, 2, 3],
  ];
  const add = (/** @type {number[]} */ materials) =>
    world.addObstacle({ shape: "mesh", vertices, triangles, materials });
  for (const materials of [[7, 3], []]) {
    const shape = world.shape(add(materials));
    assert.deepEqual(shape.shape === "mesh" && shape.materials, Uint32Array.from(materials));
  }
  assert.throws(() => add([7]), { field: "materials" });
});

test("colliders are placed, moved, sent on routes and removed", () => {
  const { world } = inSpace();
  const target = world.addTarget({ shape: "capsule", from: [0, 0], to: [0, 2], radius: 1 });
  const after = (/** @type {number} */ ticks) => {
    world.step(ticks);
    return world.collider(target).position;
  };
  world.place(target, { position: [1, 0], velocity: [2, 0] });
  assertNear(after(5), [2, 0, 0]);
  world.moveTo(target, [0, 0]);
  assertNear(after(5), [0, 0, 0]);
  world.follow(target, { points: [[3, 0]], speed: 2, repeat: "backAndForth" });
  assertNear(after(20), [2, 0, 0]);
  assertNear(world.targetsWithin([7, 0], 5)[0]?.distance, 4);
  world.setLayers(target, 1 << 31);
  assert.deepEqual(
    world.colliders().map((it) => [it.role, it.layers]),
    [["target", 2 ** 31]],
  );
  world.removeCollider(target);
  assertRefused(() => world.collider(target), "target", "staleId");
});

test("each sort of contact has its own event", () => {
  const { world, kind } = inSpace({ onContact: [{ layers: 2, response: "stick" }] });
  const ball = world.addKind({ bounce: { restitution: 1 } });
  world.addTarget({ position: [2, 0], radius: 0.5, sensor: true });
  world.addObstacle({ shape: "plane", point: [5, 0], normal: [-1, 0], layers: 2 });
  world.fire({ kind, position: [0, 0], velocity: [10, 0] });
  world.fire({ kind: ball, position: [0, 3], velocity: [6, 0], lifetime: 1.5 });
  world.step(20);
  assert.deepEqual(
    world.events().map((it) => it.type),
    ["sense", "stick", "bounce", "expire"],
  );
});

/** @param {import("quarrel").Step | import("quarrel").Forecast} rounds */
function castOnTheFloor(rounds) {
  while (rounds.segments.length > 0) {
    const hits = rounds.segments.flatMap(({ start: [, from], end: [, to], ignored }, segment) =>
      from > 0 && to < 0 && !ignored.includes(7)
        ? [{ segment, collider: 7, fraction: from / (from - to), normal: [0, 1] }]
        : [],
    );
    rounds.reply(hits);
  }
}

test("a shot bounces off the game's floor as predicted", () => {
  const { world, kind } = inSpace({ bounce: { restitution: 0.5 } });
  const shot = { kind, position: [0, 2.5], velocity: [0, -10] };
  const forecast = world.beginPrediction([shot], [], 1);
  castOnTheFloor(forecast);
  const preview = some(forecast.finish()[0]);
  const [ball, ghost] = [world.fire(shot), world.fire({ ...shot, ignore: 7 })];
  const events = [];
  while (world.tick < 10) {
    const step = world.beginStep();
    castOnTheFloor(step);
    step.finish();
    events.push(...world.events());
  }
  // Down for 0.25 s, then up at 5 m/s for 0.75 s.
  assertNear([world.shot(ball).position[1], world.shot(ghost).position[1]], [3.75, -7.5]);
  assert.deepEqual(events, preview.events());
  assert.equal(events[0]?.other, 7);
});

test("an open step guards the world, and survives a bad reply", () => {
  const { world, kind } = inSpace();
  world.fire({ kind, position: [0, 0], velocity: [1, 0] });
  assertRefused(() => world.beginPrediction([], [], Number.NaN), "seconds");
  const step = world.beginStep();
  assertRefused(() => world.step(), "world", "state");
  assertRefused(() => world.beginStep(), "world", "state");
  const hit = { segment: 0, collider: 1, fraction: 2, normal: [0, 1] };
  assertRefused(() => step.reply([hit]), "fraction");
  assert.equal(step.segments.length, 1);
  step[Symbol.dispose]();
  assertRefused(() => step.reply([]), "step", "state");
  assert.equal(world.tick, 1);

  const abandoned = world.beginStep();
  world.free();
  assertRefused(() => abandoned.finish(), "world", "state");
});

test("a cast passes its owner, and stops at the next target", () => {
  const { world } = inSpace();
  const owner = world.addTarget({ position: [0, 0], radius: 1 });
  const look = { from: [0, 0], to: [20, 0], radius: 0.5, owner };
  assert.equal(world.cast(look), null);
  const thief = world.addTarget({ position: [10, 0], radius: 1 });
  const hit = some(world.cast(look));
  assert.deepEqual([hit.collider, hit.target, hit.obstacle], [thief, thief, null]);
  assertNear([hit.distance, ...hit.contactPoint], [8.5, 9, 0, 0]);
  assert.equal(world.cast({ ...look, hits: 2 }), null);
  assertRefused(() => world.cast({ ...look, radius: -1 }), "radius");
});

test("a batch of casts tells each triangle and material", () => {
  const { world } = inSpace();
  // A square of floor, whose first triangle is where z > x.
  const ground = world.addObstacle({
    shape: "mesh",
    vertices: [0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0],
    triangles: [0, 1, 2, 0, 2, 3],
    materials: [7, 3],
  });
  const ball = world.addTarget({ position: [9, 0, 2], radius: 1 });
  const down = (/** @type {number} */ x) => ({ from: [x, 5, 2], to: [x, -5, 2] });
  const hits = world.castAll([1, 3, 6, 9].map(down));
  assert.deepEqual(
    hits.map((hit) => hit && [hit.collider, hit.triangle, hit.material]),
    [[ground, 0, 7], [ground, 1, 3], null, [ball, null, null]],
  );
  assertNear([some(hits[0]).distance, some(hits[3]).distance], [5, 4]);
  assert.deepEqual(world.castAll([]), []);
  assertRefused(() => world.castAll([1, Number.NaN].map(down)), "from", "invalid", /cast 1/);
});

test("a burst and a route tell their distances", () => {
  const { world, kind } = inSpace({ lifetime: 0.01, burstRadius: 4 });
  const walker = world.addTarget({ position: [3.5, 0], radius: 0.5 });
  world.fire({ kind, position: [0, 0], velocity: [0, 0] });
  world.step();
  const distances = world.events().flatMap((event) => event.caughtDistance ?? []);
  assertNear(distances, [3]);
  assert.equal(world.collider(walker).routeLeft, null);
  world.follow(walker, { points: [[3.5, 10]], speed: 2 });
  world.step(10);
  assertNear(world.collider(walker).routeLeft, 8);
});

test("a triangle bounces by its material", () => {
  const { world, kind } = inSpace({ bounce: { restitution: 0.8 } });
  const vertices = [-9, 0, -9, 0, 0, 9, 9, 0, -9];
  const ground = world.addObstacle({
    shape: "mesh",
    vertices,
    triangles: [0, 1, 2],
    materials: [1],
  });
  world.setMaterials(ground, [{}, { restitutionScale: 0.5 }]);
  const shot = world.fire({ kind, position: [0, 1, 0], velocity: [0, -10, 0] });
  world.step(2);
  assertNear(world.shot(shot).velocity, [0, 4, 0]);
});

test("a shot goes through a hull, and its hit on a box tells whose it was", () => {
  const { world, kind } = inSpace({ penetration: 4 });
  const points = [0, 1, 2, 3, 4, 5, 6, 7].map((it) => [it & 1, (it & 2) - 1, (it & 4) - 2]);
  const wall = world.addObstacle({ shape: "convex", points, position: [2, 0], resistance: 3 });
  const owner = world.addTarget({ position: [0, 0], radius: 0.5 });
  world.addTarget({ shape: "box", center: [6, 0], size: [2, 2, 2], body: 7 });
  world.fire({ kind, position: [0, 0], velocity: [100, 0], owner });
  world.step(2);
  const events = world.events();
  assert.deepEqual(
    events.map((it) => it.type),
    ["enter", "leave", "hit"],
  );
  const hit = some(events[2]);
  assert.deepEqual([hit.owner, hit.body, hit.triangle], [owner, 7, null]);
  assertNear([Number(hit.distance), hit.velocity[0]], [5, 50]);
  assert.deepEqual(world.shape(wall), { shape: "convex", points });
});

test("an instance shares a shape, and has a place and options of its own", () => {
  const { world } = inSpace();
  const heights = [1, 3, 1, 3];
  const hill = world.addObstacle({
    shape: "heightfield",
    columns: 2,
    heights,
    size: [4, 4],
    tag: 1,
  });
  const copy = world.addInstance(hill, { position: [50, 5, 0], layers: 2 });
  const ball = world.addObstacle({ shape: "sphere", center: [-50, 0], radius: 1 });
  assertRefused(() => world.addInstance(ball), "of");
  assertRefused(() => world.addInstance(hill, { position: [0] }), "position");
  assertRefused(() => world.heightAt(ball, 0, 0), "ground");
  world.removeCollider(hill);
  const hit = some(world.cast({ from: [51, 20], to: [51, 0], hits: 2 }));
  assertNear(hit.position, [51, 7.5, 0]);
  assert.deepEqual([hit.obstacle, hit.tag], [copy, 0]);
  assert.deepEqual([world.heightAt(copy, 1, 0), world.heightAt(copy, 3, 0)], [2.5, null]);
});
