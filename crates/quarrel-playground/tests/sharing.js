// Links, whole and otherwise.

import assert from "node:assert/strict";
import { withNewPage } from "../../../xtask/browser.js";
import { fragment, link, STONE } from "./scenes.js";
import { Tab, until } from "./tab.js";

const MINE = `${STONE}# Ünïcode 石 <img src=x onerror="throw 1">`;

const SENSOR = `[[target]]
position = [0, 0]
radius = 0.1
sensor = true
look = { model = "hidden" }
`;

/** After two seconds, two million shots each meet 200 sensors in one tick. */
const SLOW_TICK = `${STONE}[[emitter]]
kind = "stone"
position = [0, 0]
direction = [0, 1]
pattern = "ring"
count = 2_000_000
speed = 1
at = 2
${SENSOR.repeat(200)}`;

const SLOW_START = `[[obstacle]]
shape = "heightfield"
size = 400
hills = { height = 9, wavelength = 9, samples = 4096 }
`.repeat(2);

/** @type {import("./tab.js").Check} */
export async function check(tab, t) {
  const { page } = tab;
  await tab.visit("?scene=arrive");
  await tab.replace(MINE);

  await t.test("Share copies a link that opens the scene in a fresh browser", async () => {
    await page.click("#share");
    await tab.notice(/link is copied/);
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, page.url());
    await withNewPage(page.context().browser() ?? assert.fail(), async (fresh) => {
      const friend = await Tab.of(fresh, tab.site);
      assert.equal(await friend.visit(copied), "arrive");
      assert.equal(await friend.text(), MINE);
    });
  });

  await t.test("a damaged or huge link gives a message, and leaves the user's scene", async () => {
    const [own, whole] = [page.url(), link(STONE)];
    const flipped = whole.slice(0, -8) + (whole.at(-8) === "A" ? "B" : "A") + whole.slice(-7);
    const bad = /** @type {[string, RegExp][]} */ ([
      [whole.slice(0, -20), /damaged/],
      [flipped, /damaged/],
      ["#scene=%%%", /damaged/],
      [fragment({ name: "x", text: 7, files: [] }), /damaged/],
      [fragment({ name: "x", text: "", files: [["run.exe", ""]] }), /damaged/],
      [link("#".repeat(20 << 20)), /too large/],
      [`#scene=${"A".repeat(600_000)}`, /too large/],
    ]);
    for (const [address, message] of bad) {
      await page.goto(tab.site + address);
      await tab.notice(message);
      await until(
        () => page.url(),
        (it) => it === own,
      );
      assert.equal(await tab.text(), MINE);
    }
    await page.goto("about:blank");
    await tab.visit(flipped);
    await tab.notice(/damaged/);
    assert.equal(await tab.text(), MINE);
  });

  await t.test("a link's name stays text, and opening a link can be undone", async () => {
    await tab.visit(link(STONE, "<i>a</i>"));
    assert.equal(await page.textContent("#scenes"), "_i_a__i_");
    await page.click("#undo");
    assert.equal(await tab.text(), MINE);
  });

  await t.test("a link's scene stops short of a heavy tick, and the page goes on", async () => {
    await tab.visit(link(SLOW_TICK));
    await tab.next("status", (it) => it.time > 0);
    await tab.flag("isImpatient", true);
    await page.waitForSelector("#heavy");
    const { time, shots } = await tab.settle();
    assert.ok(time <= 2 && shots === 0);
  });

  await t.test("one that is slow to build is stopped too, and can be edited", async () => {
    await page.goto(tab.site + link(SLOW_START, "hills"));
    await page.waitForSelector("#scenes:text-is('hills')");
    await page.waitForSelector("#heavy");
    await tab.flag("isImpatient", false);
    await tab.replace(STONE);
    assert.equal(await page.isVisible("#heavy"), false);
  });

  await t.test("a scene that has been stopped can be run anyway", async () => {
    await page.route("**/worker.js", (route) => route.abort());
    await page.goto(tab.site + link(STONE, "stopped"));
    await page.click("#anyway");
    await tab.next("load", (it) => it.scene === "stopped");
    await tab.next("status", (it) => it.time > 0.5);
  });
}
