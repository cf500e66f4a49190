import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "quarrel";
import { assertNear, assertRefused, inSpace, some } from "./checks.js";

test("a recording and its inputs each lead to the recorded world", () => {
  const { world, kind } = inSpace();
  const follower = new World();
  follower.restore(world.snapshot());
  world.startRecording(1 << 20);
  const shot = world.fire({ kind, position: [0, 0], velocity: [10, 0] });
  world.step(5);
  follower.apply(world.inputsSince(0));
  assert.equal(World.fromRecording(some(world.recording())).world.tick, 5);

  const replay = World.fromRecording(some(world.stopRecording()));
  assert.deepEqual([replay.divergence, replay.isCutShort], [null, false]);
  assertNear(replay.world.shot(shot).position, [5, 0, 0]);
  assert.deepEqual([replay.world.hash(), follower.hash()], [world.hash(), world.hash()]);
});

test("a recording stops at its greatest size", () => {
  const { world, kind } = inSpace();
  world.startRecording(4000);
  for (let count = 0; count < 200; count++) {
    world.fire({ kind, position: [0, 0], velocity: [10, count] });
  }
  assert.ok(World.fromRecording(some(world.stopRecording())).isCutShort);
});

test("what is no recording is refused", () => {
  const { world } = inSpace();
  assert.deepEqual([world.recording(), world.stopRecording()], [null, null]);
  assertRefused(() => world.inputsSince(0), "world", "state");
  assertRefused(() => world.startRecording(1), "maxBytes");
  assertRefused(() => World.fromRecording(world.snapshot().toBytes()), "recording");
});
