// Playing by touch, on a screen of three pixels to the point.

import assert from "node:assert/strict";
import { arrival, craft, link, STONE } from "./scenes.js";
import { until } from "./tab.js";

/** @import { Point } from "./tab.js" */

const WHITE = [255, 255, 255];

/** @type {import("./tab.js").Check} */
export async function check(tab, t) {
  const { page } = tab;
  const devtools = await page.context().newCDPSession(page);
  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {Point[]} fingers All that are down.
   */
  const touch = (type, ...fingers) => {
    const touchPoints = fingers.map((it, id) => ({ ...it, id }));
    return devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  /** A place on a pad, in radii to the right and ahead. @param {string} id */
  const on = async (id, right = 0, ahead = 0) => {
    const { x, y, width } = await tab.box(id);
    return { x: x + ((1 + right) * width) / 2, y: y + ((1 - ahead) * width) / 2 };
  };
  const tap = async (/** @type {Point} */ { x, y }) => {
    await tab.flag("isHeld", true);
    await page.touchscreen.tap(x, y);
    await tab.flag("isHeld", false);
  };

  await t.test("the tank drives and aims under two thumbs, and fires", async () => {
    await tab.visit("?scene=cannon");
    await touch("touchStart", await on("#drive", 0, 0.8), await on("#aim", 0.8, 0));
    // The scene's own shots turn the turret by less than that.
    await tab.next("status", ({ tank }) => tank.position[0] > -119 && tank.turret_yaw < -0.5);
    await touch("touchEnd");
    const { tank } = await tab.settle();
    await tap(await on("#fire"));
    await tab.next("launch", (it) => it.shot === "player");
    assert.equal((await tab.next("status")).tank.turret_yaw, tank.turret_yaw);
  });

  await t.test("the salvo's ship is steered, and its rockets launch and detonate", async () => {
    await tab.pick("stock", "salvo");
    assert.equal(await page.isVisible("#fire"), false);
    await tap(await on("#launch"));
    const spare = await tab.next("stage", (it) => it.shot === "spare" && it.name === "boost");
    assert.ok(spare.time < 8, "the scene itself launches it only then");
    await tab.next("stage", (it) => it.name === "cruise");
    await tap(await on("#detonate"));
    assert.equal((await tab.next("burst")).other ?? null, null);
    await touch("touchStart", await on("#steer", 0, 0.8));
    // It starts at 1300, and its own course takes it toward −x.
    await tab.next("status", (it) => it.targets.ship[0] > 1300);
    await touch("touchEnd");
  });

  await t.test("a finger leads the target, and two zoom", async () => {
    await tab.visit(link(craft('move = { target = "goal", speed = 500 }')));
    await tab.settle();
    await touch("touchStart", await tab.place([0, 0]));
    // It rests for over a second, as a finger that waits for a gap does.
    const { time } = await tab.settle();
    await tab.next("status", (it) => it.time > time + 1);
    await touch("touchMove", await tab.place([30, -20]));
    await arrival(tab, [30, -20]);
    await touch("touchEnd");
    await touch("touchStart", await tab.place([-10, 0]), await tab.place([10, 0]));
    await tab.settle();
    await touch("touchMove", await tab.place([-20, 0]), await tab.place([20, 0]));
    await tab.next("status", (it) => Math.abs(it.reach - 50) < 1);
    await touch("touchEnd");
  });

  await t.test("the help is closed until it is asked for, and closes again", async () => {
    await tab.visit(link(STONE));
    assert.equal(await tab.count(WHITE), 0);
    const { x, y } = await tab.box("#viewer");
    for (const isOpen of [true, false]) {
      await tap({ x: x + 258, y: y + 21 });
      await until(
        () => tab.count(WHITE),
        (pixels) => pixels > 0 === isOpen,
      );
    }
  });

  await t.test("upright or on its side, all fits, and a tap lands where it is made", async () => {
    await tab.visit(link(craft('place = { target = "goal" }')));
    for (const [width, height, goal] of [
      [390, 720, 20],
      [720, 390, -20],
    ]) {
      await page.setViewportSize({ width, height });
      await until(
        () => tab.picture(),
        (it) => it.width === width && it.height > 0.6 * height,
      );
      await tap(await tab.place([goal, 30]));
      await arrival(tab, [goal, 30]);
      await page.tap("#edit");
      for (const part of ["#scenes", "#share", "#viewer", "#scene"]) {
        const box = await tab.box(part);
        const fits = box.x + box.width <= width && box.y + box.height <= height;
        assert.ok(fits && box.height >= 36, `${part} at ${JSON.stringify(box)}`);
      }
      await page.tap("#edit");
    }
  });
}
