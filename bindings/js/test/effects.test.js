import assert from "node:assert/strict";
import { test } from "node:test";
import { Effects, texturePixels, World } from "quarrel";
import { assertRefused, inSpace, some } from "./checks.js";

test("effects give particles and sound", () => {
  const { world, kind } = inSpace();
  const effects = new Effects(world);
  effects.attachSound(kind, "launch", { preset: "launch" });
  effects.play(effects.add({ preset: "sparks" }), [0, 0, 0]);
  world.fire({ kind, position: [0, 0], velocity: [0, 0] });
  world.step();
  effects.watch(world);
  const [batch, ...others] = effects.draw(0.1);
  const { form, texture, count, positions, colors } = some(batch);
  assert.deepEqual([form, texture, count, others], ["stretched", "spark", 80, []]);
  assert.deepEqual([positions.length, colors.length], [3 * count, 4 * count]);
  const samples = effects.mix();
  // 0.1 s of stereo at 48 kHz
  assert.equal(samples.length, 9600);
  assert.ok(samples.some((it) => it !== 0));
  assert.equal(texturePixels("ring", 8).length, 8 * 8 * 4);
  assertRefused(() => effects.add({ preset: "sparks", scale: -1 }), "scale");
});

test("a scene brings its own effects", () => {
  const scene = `
    [kind.shell]
    lifetime = 0.05
    effects = { expire = "sparks" }
    [[shot]]
    kind = "shell"
    position = [0, 0]
    velocity = [1, 0]`;
  const { world, kinds } = World.fromScene(scene);
  const effects = new Effects(world, { scene });
  world.fire({ kind: some(kinds.get("shell")), position: [0, 0], velocity: [0, 0] });
  world.step(6);
  effects.watch(world);
  assert.ok(some(effects.draw(world.time)[0]).count > 0);
});
