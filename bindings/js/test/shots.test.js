import assert from "node:assert/strict";
import { test } from "node:test";
import { Shell, Snapshot, World } from "quarrel";
import { assertNear, assertRefused, inSpace, some } from "./checks.js";

test("a shot flies a parabola, and reports it", () => {
  const world = new World({ gravity: [0, -10], tickRate: 50 });
  const kind = world.addKind();
  const shot = world.fire({ kind, position: [0, 0], velocity: [3, 10], report: true });
  assert.equal(world.advance(2.11), 105);
  assertNear([world.interpolation, world.time, world.tick], [0.5, 2.1, 105]);
  assertNear(world.shot(shot).position, [6.3, 21 - 5 * 2.1 ** 2, 0]);
  const { apex, range } = world.flightReport(shot);
  assertNear([apex, some(range)], [5, 6]);
});

test("an event says when, where and on what", () => {
  const { world, kind } = inSpace({ radius: 0.5 });
  const target = world.addTarget({ position: [4, 0], radius: 1, tag: 2 ** 53 - 1 });
  const shot = world.fire({ kind, position: [0, 0], velocity: [10, 0], tag: 7 });
  world.step(5);
  const { fraction, time, position, contactPoint, normal, ...rest } = some(world.events()[0]);
  assertNear([fraction, time, ...position], [0.5, 0.25, 2.5, 0, 0]);
  assertNear([...contactPoint, ...normal], [3, 0, 0, -1, 0, 0]);
  assert.deepEqual(rest, {
    ...{
      type: "hit",
      ended: true,
      tick: 2,
      shot,
      kind,
      tag: 7,
      velocity: [10, 0, 0],
      stage: null,
      caughtDistance: null,
      exposure: 1,
      otherShot: null,
      field: null,
      owner: null,
      body: null,
      distance: null,
      triangle: null,
      material: null,
    },
    ...{ other: target, target, obstacle: null, otherTag: 2 ** 53 - 1 },
  });
  assert.equal(world.isLive(shot), false);
});

test("a volley is the same as its shots one by one", () => {
  const [one, other] = [inSpace(), inSpace()];
  const ids = one.world.fireAll({
    kind: one.kind,
    positions: new Float32Array([1, 2, 3, 4]),
    velocities: new Float64Array([10, 0, 0, 10]),
    tags: new Uint32Array([5, 6]),
    stride: 2,
  });
  const singly = [
    other.world.fire({ kind: other.kind, position: [1, 2], velocity: [10, 0], tag: 5 }),
    other.world.fire({ kind: other.kind, position: [3, 4], velocity: [0, 10], tag: 6 }),
  ];
  assert.deepEqual([[...ids], [...one.world.shots(one.kind)]], [singly, singly]);
  assert.equal(one.world.hash(), other.world.hash());
  one.world.step();
  const { count, positions, noses } = one.world.instances(one.kind, 0.5);
  assertNear([count, ...positions, ...noses], [2, 1.5, 2, 0, 3, 4.5, 0, 1, 0, 0, 0, 1, 0]);
});

test("a volley takes every option of a shot", () => {
  const [one, other] = [inSpace(), inSpace()];
  const like = { kind: one.kind, lifetime: 3, carrierVelocity: [0, 0, 2], radius: 0.5, tag: 9 };
  one.world.fireAll({ ...like, positions: [1, 2, 3], velocities: [4, 5, 6] });
  other.world.fire({ ...like, position: [1, 2, 3], velocity: [4, 5, 6] });
  assert.equal(one.world.hash(), other.world.hash());
});

test("a transform turns +x to the velocity, and moves the origin to the shot", () => {
  const { world, kind } = inSpace();
  assert.equal(world.transforms(kind).length, 0);
  world.fire({ kind, position: [1, 2, 3], velocity: [0, 10, 0] });
  world.step();
  assertNear([...world.transforms(kind, 0.5)], [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2.5, 3, 1]);
});

test("positions outlast the growth of memory, and the world", () => {
  const { world, kind } = inSpace();
  assert.equal(world.positions(kind).x.length, 0);
  world.fire({ kind, position: [1, 2, 3], velocity: [0, 0] });
  const { x, y, z } = world.positions(kind);
  // 300,000 shots take 18 MB, and the module starts with less than 2.
  const many = new Float32Array(900_000).fill(9);
  world.fireAll({ kind, positions: many, velocities: many });
  const later = world.positions(kind);
  world.free();
  assert.deepEqual([...x, ...y, ...z], [1, 2, 3]);
  assert.deepEqual([later.y.length, later.y[0], later.y.at(-1)], [300_001, 2, 9]);
});

test("a stale id never names a newer shot", () => {
  const { world, kind } = inSpace();
  const seen = new Set();
  for (let round = 0; round < 500; round++) {
    const shot = world.fire({ kind, position: [0, 0], velocity: [0, 0] });
    seen.add(shot);
    world.removeShot(shot);
    assertRefused(() => world.shot(shot), "shot", "staleId");
  }
  assert.equal(seen.size, 500);
});

test("regions find, change, reflect and end shots", () => {
  const { world, kind } = inSpace();
  const near = world.fire({ kind, position: [0.5, 0], velocity: [-2, 0] });
  const far = world.fire({ kind, position: [9, 0], velocity: [0, 0] });
  const ids = (/** @type {import("quarrel").ShotState[]} */ shots) => shots.map((it) => it.id);
  assert.deepEqual(ids(world.shotsIn({ shape: "box", center: [9, 0], size: [1, 1, 1] })), [far]);
  assert.deepEqual(ids(world.shotsIn({ shape: "everywhere", layers: 2 })), []);
  world.reflectShotsIn({ shape: "sphere", center: [0, 0], radius: 1 });
  assertNear(world.shot(near).velocity, [2, 0, 0]);
  world.changeShotsIn({ shape: "capsule", from: [8, 0], to: [10, 0], radius: 1 }, { tag: 4 });
  assert.equal(world.shot(far).tag, 4);
  const ended = world.endShotsIn({ shape: "behind", point: [5, 0], normal: [1, 0] });
  assert.deepEqual([ids(ended), world.shotCount], [[near], 1]);
});

test("emitters keep their schedule, and shots release shots", () => {
  const { world, kind } = inSpace({ lifetime: 1 });
  const spark = world.addKind();
  world.addRelease(kind, "expire", { type: "fan", kind: spark, count: 3, angle: 1 });
  world.addEmitter({
    pattern: { type: "ring", kind, count: 4, speed: 5 },
    position: [0, 0],
    rate: 5,
    volleys: 2,
  });
  world.step(5);
  assert.deepEqual([world.shotCount, world.emitterCount], [8, 0]);
  assertNear(Math.max(...world.positions(kind).x), 2.5);
  world.step(10);
  assert.equal(world.shots(spark).length, 24);
});

test("a snapshot brings back the same future, also from bytes", () => {
  const { world, kind } = inSpace({ damping: 0.5 });
  world.fire({ kind, position: [0, 0], velocity: [1, 2] });
  const snapshot = world.snapshot();
  world.step(3);
  assert.equal(world.snapshot(snapshot).tick, 3);
  world.step(7);
  const hash = world.hash();
  world.restore(snapshot);
  assert.notEqual(world.hash(), hash);
  const copy = new World();
  copy.restore(Snapshot.fromBytes(snapshot.toBytes()));
  for (const each of [world, copy]) {
    each.step(7);
    assert.equal(each.hash(), hash);
  }
  assert.throws(() => Snapshot.fromBytes(snapshot.toBytes().slice(0, 20)), {
    name: "QuarrelError",
  });
});

test("scene text gives kinds and colliders by name", () => {
  const { world, kinds, targets } = World.fromScene(`
    [world]
    gravity = [0, 0]
    [kind.dart]
    steer = { type = "homing", turn_rate_deg = 720 }
    [[target]]
    name = "board"
    position = [5, 5]
    radius = 0.5`);
  const [kind, goal] = [some(kinds.get("dart")), some(targets.get("board"))];
  world.fire({ kind, position: [0, 0], velocity: [10, 0], goal });
  world.step(120);
  assert.equal(world.events()[0]?.target, goal);
  assertRefused(() => World.fromScene("[kind.a]\nmas = 1"), "text", "invalid", /mass/);
});

test("scene text adds kinds to a world that has some", () => {
  const { world } = inSpace();
  const kind = some(world.addKinds("[kind.spark]\nlifetime = 0.25").get("spark"));
  world.fire({ kind, position: [0, 0], velocity: [0, 0] });
  world.step(5);
  assertNear(world.events()[0]?.time, 0.25);
});

test("a held rocket takes a new station", () => {
  const { world, kind } = inSpace({ steer: { type: "rocket", thrust: 50 } });
  const shot = world.fire({
    kind,
    position: [0, 0],
    velocity: [0, 0],
    goal: [9000, 0],
    held: true,
  });
  world.setStation(shot, { boostTime: 2 });
  world.command(shot, "MissileLaunch");
  world.step(30);
  assertNear(world.events().find((it) => it.type === "stage" && it.time > 0)?.time, 2);
});

test("a shell moves by its mean velocity", () => {
  const shell = new Shell([0, 0, 0], [10, 0, 0], 1);
  shell.advance([0, -4, 0], 2, 1);
  assertNear(shell.position, [10, -1, 0]);
});
