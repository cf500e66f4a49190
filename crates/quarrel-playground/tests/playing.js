// Playing at a desk.

import assert from "node:assert/strict";
import { arrival, craft, STONE } from "./scenes.js";
import { until } from "./tab.js";

const CYAN = [0, 255, 255];

/** @type {import("./tab.js").Check} */
export async function check(tab, t) {
  const { page } = tab;

  await t.test("the page says that it is loading, and that a scene is unknown", async () => {
    await page.route("**/*.wasm", async (route) => {
      await page.getByText("Loading the engine").waitFor();
      await route.continue();
    });
    assert.equal(await tab.visit("?scene=<b>canon"), "cannon");
    await page.unrouteAll();
    await tab.notice(/no scene "<b>canon"\. There are cannon, homing/);
    assert.equal(await page.isVisible("#loading"), false);
  });

  await t.test("Space fires a shell, which is heard and lands on its arc", async () => {
    await tab.tapKey("ArrowDown");
    const { arc_end } = await tab.settle();
    await tab.tapKey("Space");
    const hit = await tab.next("hit", (it) => it.shot === "player");
    assert.deepEqual([hit.position, hit.other], [arc_end, "hills"]);
    await page.waitForFunction("globalThis.isHeard");
  });

  await t.test("an edit reloads the scene, and a click sets its goal", async () => {
    await tab.replace(craft('place = { target = "goal" }'));
    await tab.click(await tab.place([20, 10]));
    await arrival(tab, [20, 10]);
  });

  await t.test("a mistake is shown as text, and the last good scene plays on", async () => {
    await tab.replace('"<b>bold</b>" = 1', "problem");
    assert.match(`${await page.textContent("#problem")}`, /`<b>bold<\/b>` is not a known key/);
    await tab.click(await tab.place([-10, 0]));
    await arrival(tab, [-10, 0]);
  });

  await t.test("the target follows the mouse", async () => {
    await tab.replace(craft('move = { target = "goal", speed = 500 }'));
    assert.equal(await page.textContent("#problem"), "");
    const { x, y } = await tab.place([0, -30]);
    await page.mouse.move(x, y);
    await arrival(tab, [0, -30]);
  });

  await t.test("in a small window the bar's buttons take clicks, and Debug outlines", async () => {
    await tab.replace(`${STONE}[[obstacle]]\nshape = "sphere"\ncenter = [0, 0]\nradius = 20`);
    assert.equal(await tab.count(CYAN), 0);
    const { x, y } = await tab.box("#viewer");
    await tab.click({ x: x + 200, y: y + 15 });
    await until(
      () => tab.count(CYAN),
      (pixels) => pixels > 50,
    );
    await tab.tapKey("g");
    await until(
      () => tab.count(CYAN),
      (pixels) => pixels === 0,
    );
  });

  await t.test("Tab leads to the editor and back, and the game's keys still work", async () => {
    await page.keyboard.press("Tab");
    await page.waitForSelector(".cm-content:focus");
    await page.keyboard.press("Shift+Tab");
    await page.waitForSelector("#viewer:focus");
    await tab.tapKey("p");
    await tab.next("status", (it) => it.paused);
  });
}
