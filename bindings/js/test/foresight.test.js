import assert from "node:assert/strict";
import { test } from "node:test";
import * as quarrel from "quarrel";
import { assertNear, inSpace, some } from "./checks.js";

test("an aim finds both arcs", () => {
  const { world, kind } = inSpace({}, { gravity: [0, -10], tickRate: 200 });
  // sin 2θ = g·R ÷ v² = 1/2.
  const aim = { shot: { kind, position: [0, 0] }, target: [20, 0], speed: 20 };
  const { all, low, high } = world.aim(aim);
  assertNear(
    all.map((it) => it.elevation),
    [Math.PI / 12, (5 * Math.PI) / 12],
  );
  assert.deepEqual([low, high], all);
  assertNear(world.aim({ ...aim, warmStart: high }).low?.elevation, (5 * Math.PI) / 12);
  const useless = { ...some(high), time: Number.NaN };
  assert.deepEqual(world.aim({ ...aim, warmStart: useless }).all, all);

  const [same, short] = world.aimAll([aim, { ...aim, speed: 5 }]);
  assert.deepEqual([same?.all, short?.low], [all, null]);
  // From (20, 0) to the edge of what 5 m/s can reach, y = 1.25 − x²/5.
  assertNear(short?.closest?.miss, 15.21, 15.21 / 1000);
});

test("an aim at a fixed angle finds the speed", () => {
  const { world, kind } = inSpace({}, { gravity: [0, -10], tickRate: 200 });
  // At 45°, R = v² ÷ g.
  const aim = { shot: { kind, position: [0, 0] }, target: [40, 0], angle: Math.PI / 4 };
  assertNear(world.aim(aim).low?.velocity, [Math.sqrt(200), Math.sqrt(200), 0], 0.01);
});

test("a delayed aim hits as predicted", () => {
  const { world, kind } = inSpace({ radius: 0.02, dragCoefficient: 0.4 }, { gravity: [0, -10] });
  const target = world.addTarget({ position: [30, 0], velocity: [0, 0, 9], radius: 0.01 });
  const aim = { shot: { kind, position: [0, 0], tag: 3 }, target, speed: 40, delay: 0.25 };
  const { shot, tick } = some(world.aim(aim).firstClear);
  assertNear([tick, some(shot.fraction)], [2, 0.5]);
  const preview = world.predict(shot, 2, tick);
  world.step(tick);
  world.fire(shot);
  world.step(20);
  assert.deepEqual(world.events(), preview.events());
  assert.deepEqual([preview.firstHit?.target, preview.firstHit?.tag], [target, 3]);
});

test("a prediction can be measured, sampled and intercepted", () => {
  const { world, kind } = inSpace();
  const path = world.predictShot(world.fire({ kind, position: [0, 0], velocity: [4, 0] }), 2);
  assertNear(
    [path.duration, path.length, path.points().length, path.times().length],
    [2, 8, 63, 21],
  );
  assertNear(path.evenlySpaced(3), [0, 0, 0, 4, 0, 0, 8, 0, 0]);
  assertNear(path.at(0.25)?.position, [1, 0, 0]);
  assertNear(path.crossings([5, 0], [1, 0])[0]?.time, 1.25);
  // (4t)² + 3² = (5t)².
  assertNear(world.intercept(path, [{ position: [0, 0, 3], speed: 5 }])[0]?.time, 1);
});

test("a shot arrives on its goal, and goes through stages", () => {
  const { world, kind } = inSpace({
    maxSpeed: 5,
    steer: {
      type: "stages",
      stages: [
        { name: "held", until: { launch: true } },
        { name: "land", type: "arrive", acceleration: 10 },
      ],
    },
  });
  const shot = world.fire({ kind, position: [0, 0], velocity: [0, 0] });
  world.setGoal(shot, [3, 4]);
  assert.deepEqual(world.goal(shot), { position: [3, 4, 0], velocity: [0, 0, 0] });
  world.step(5);
  assert.ok(world.command(shot, "MissileLaunch"));
  world.step(50);
  const names = world.events().map((it) => (it.stage ? world.stageName(kind, it.stage) : it.type));
  assert.deepEqual(names, ["land", "arrive"]);
  assertNear(world.shot(shot).position, [3, 4, 0]);
});

test("a timed salvo bursts together", () => {
  const { world, kind } = inSpace({ steer: { type: "rocket", thrust: 50 } }, { tickRate: 60 });
  const shots = [0, 300].map((x) => ({ kind, position: [x, 0], velocity: [0, 1], goal: [900, 0] }));
  const waits = world.timeSalvo(shots, 60);
  for (const [index, shot] of shots.entries()) {
    world.fire({ ...shot, station: { waitTime: waits[index] } });
  }
  world.step(3600);
  const [first, second] = world.events().filter((it) => it.type === "burst");
  assertNear(first?.time, some(second).time, 0.05);
});

test("formulas give the textbook's answers, or null", () => {
  const gravity = [0, -10];
  // |(10 − 5t, 10)| = 5t.
  assertNear(quarrel.leadTime([10, 10], [-5, 0], 5), 2);
  assertNear(quarrel.lead([10, 10], [-5, 0], 5)?.velocity, [0, 5, 0]);
  assert.equal(quarrel.leadTime([10, 0], [9, 0], 5), null);
  assertNear(quarrel.launchForTime([20, 0], 2, gravity)?.velocity, [10, 10, 0]);
  assertNear(quarrel.launchForApex([20, 0], 5, gravity)?.velocity, [10, 10, 0]);
  assertNear(quarrel.launchForAngle([20, 0], Math.PI / 4, gravity)?.velocity, [10, 10, 0]);
  assertNear(quarrel.slowestLaunch([20, 0], gravity)?.velocity, [10, 10, 0]);
  assertNear(quarrel.leastSpeed([40, 0], gravity), 20);
  assertNear(quarrel.launchAngles(20, 0, 20, 10), [Math.PI / 12, (5 * Math.PI) / 12]);
  assertNear(quarrel.launchesAtSpeed([20, 0], 20, gravity)?.[0].time, 4 * Math.sin(Math.PI / 12));
  assertNear(quarrel.greatestRange(20, 0, 10)?.distance, 40);
  const walls = { min: [0, 0], max: [10, 10], ballRadius: 1 };
  assertNear(quarrel.ballAfterSeconds([5, 5], [6, 0], 0, walls, 1)?.position, [7, 5, 0]);
  assertNear(quarrel.ballAfterFrames([5, 5], [2, 0], 0.5, walls, 2)?.position, [8, 5, 0]);
  assertNear(quarrel.dampingFromFactor(0.5, 2), 2 * Math.LN2);
  assertNear(quarrel.angleDifference(3, -3), 2 * Math.PI - 6);
  assertNear(quarrel.signedAngle([1, 0], [0, -1]), -Math.PI / 2);
  assertNear(quarrel.turnToward([2, 0], [0, 1], Math.PI / 6), [Math.sqrt(3), 1, 0]);
  assertNear(quarrel.home([0, 99], [2, 0], Math.PI / 3, 0.5)?.velocity, [Math.sqrt(3), 1, 0]);
  assertNear(quarrel.arrive({ acceleration: 2 }, [99, 0], [0, 0], [0, 0], 9, 0.5), [1, 0, 0]);
  assertNear(quarrel.salvoWaits([3, 5]), [2, 0]);
  const pilot = new quarrel.Autopilot({ acceleration: 10, turnRate: 3, maxSpeed: 50 });
  const controls = pilot.control(
    "pursue",
    { position: [0, 0] },
    [1, 0],
    { position: [99, 0] },
    0.1,
  );
  assertNear([some(controls).throttle, ...some(controls).turn], [1, 0, 0, 0]);
});
