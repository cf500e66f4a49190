// Plays the built page in Chromium with keys and the mouse: cargo xtask playground-test.

import assert from "node:assert/strict";
import { test } from "node:test";
import { withPage } from "../../../xtask/browser.js";

/** The picture is 900 × 660 with its middle at (830, 360), so a metre is 5 pixels. */
const flat = (/** @type {string} */ control) => `
[world]
dimensions = 2
gravity = [0, 0]
[camera]
focus = [0, 0]
size = [180, 132]
[kind.craft]
max_speed = 60
steer = { type = "arrive", acceleration = 100 }
[[target]]
name = "goal"
position = [0, 0]
[[shot]]
name = "craft"
kind = "craft"
position = [-5, 0]
target = "goal"
[player]
${control}`;

/** Runs in the page: keeps the viewer's log, notes any sound, and lets a test hold frames back. */
function listen() {
  globalThis.lines = [];
  addEventListener("quarrel", (event) => lines.push(event.detail));
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (frame) =>
    request((time) => (globalThis.isHeld ? requestAnimationFrame(frame) : frame(time)));
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    globalThis.isHeard ||= samples.some((sample) => Math.abs(sample) > 1e-3);
    copy.call(this, samples, ...rest);
  };
}

/** @param {import("playwright-core").Page} page */
async function check(page, t) {
  /** The next line of the log that has all of these values. */
  const next = async (wanted) => {
    const find = (wanted) => {
      const at = lines.findIndex((it) =>
        Object.keys(wanted).every((key) => it[key] === wanted[key]),
      );
      return at >= 0 && lines.splice(0, at + 1).pop();
    };
    return (await page.waitForFunction(find, wanted)).jsonValue();
  };
  const settle = async () => {
    await page.evaluate(() => lines.splice(0));
    await next({ type: "status" });
    return next({ type: "status" });
  };
  const edit = async (text, outcome) => {
    await settle();
    await page.fill("#scene", text);
    return next({ type: outcome });
  };
  /** The key goes down and up between two frames, as it does on a slow machine. */
  const tap = async (key) => {
    await page.evaluate(() => Reflect.set(globalThis, "isHeld", true));
    await page.keyboard.press(key);
    await page.evaluate(() => delete globalThis.isHeld);
  };
  const arrivesAt = async (x, y) => {
    for (let tries = 0; tries < 3; tries++) {
      const { position } = await next({ type: "arrive", shot: "craft" });
      if (Math.hypot(position[0] - x, position[1] - y) < 0.3) return;
    }
    assert.fail(`the craft does not stop at ${x}, ${y}`);
  };
  await page.addInitScript(listen);
  await page.reload();
  await next({ type: "status" });

  await t.test("Space fires a shell, which is heard and lands on its arc", async () => {
    assert.match(await page.inputValue("#scene"), /\[tank\]/);
    await tap("ArrowDown");
    const { arc_end } = await settle();
    await tap("Space");
    const hit = await next({ type: "hit", shot: "player" });
    assert.deepEqual([hit.position, hit.other], [arc_end, "hills"]);
    await page.waitForFunction(() => globalThis.isHeard);
    await page.screenshot({ path: "target/playground.png" });
  });

  await t.test("an edit reloads the scene, and a click sets its goal", async () => {
    await edit(flat('place = { target = "goal" }'), "load");
    await page.mouse.click(830 + 100, 360 - 50);
    await arrivesAt(20, 10);
  });

  await t.test("a mistake is shown as text, and the last good scene plays on", async () => {
    await edit('"<b>bold</b>" = 1', "problem");
    assert.match(await page.textContent("#problem"), /`<b>bold<\/b>` is not a known key/);
    await page.mouse.click(830 - 50, 360);
    await arrivesAt(-10, 0);
  });

  await t.test("the target follows the mouse", async () => {
    await edit(flat('move = { target = "goal", speed = 500 }'), "load");
    assert.equal(await page.textContent("#problem"), "");
    await page.mouse.move(830, 360 + 150);
    await arrivesAt(0, -30);
  });
}

test("the playground", (t) =>
  withPage("target/playground", "index.html", (page) => check(page, t), [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
  ]));
