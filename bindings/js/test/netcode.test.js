import assert from "node:assert/strict";
import { test } from "node:test";
import { RollbackCheck, Snapshot, simulationVersion } from "quarrel";
import { assertNear, inSpace, some } from "./checks.js";

test("a late shot hits a target where it then stood", () => {
  const { world, kind } = inSpace({}, { historyTicks: 10 });
  const rival = world.addTarget({ position: [10, 0], radius: 1 });
  world.step(5);
  world.place(rival, { position: [10, 5] });
  const flight = world.fireLate({ kind, position: [0, 0], velocity: [50, 0] }, 5);
  assert.equal(flight.firstHit?.target, rival);
  assertNear(flight.firstHit?.position, [9, 0, 0]);
});

test("an imported shot catches up", () => {
  const [server, client] = [inSpace().world, inSpace({}, { historyTicks: 10 })];
  const sent = server.fire({ kind: client.kind, position: [0, 0], velocity: [10, 0], tag: 4 });
  client.world.step(3);
  assert.equal(client.world.shotWithTag(4), null);
  client.world.importShot(server.exportShot(sent), 3);
  assertNear(client.world.shot(some(client.world.shotWithTag(4))).position, [3, 0, 0]);
});

test("a save carries the game's bytes and its version", () => {
  const own = Uint8Array.of(3, 1, 4);
  const bytes = inSpace().world.snapshot().toBytesWith(own);
  assert.deepEqual(Snapshot.fromBytesWith(bytes).attachment, own);
  assert.ok(simulationVersion() > 0);
  assert.equal(Snapshot.simulationVersionOf(bytes), simulationVersion());
});

test("the rollback check finds a counter that is not rolled back", () => {
  for (const forgets of [true, false]) {
    const { world, kind } = inSpace();
    const check = new RollbackCheck(2);
    let counter = 0;
    for (let tick = 0; tick < 5 && !check.divergence; tick++) {
      while (check.nextTick(world)) {
        counter += 1;
        world.fire({
          kind,
          position: [0, 0],
          velocity: [0, 0],
          tag: forgets ? counter : world.tick,
        });
        world.step();
      }
    }
    assert.equal(check.divergence !== null, forgets);
  }
});
