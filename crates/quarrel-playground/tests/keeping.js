// The user's work outlasts reloads, the menu and other tabs.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { Tab, until } from "./tab.js";

const SCENES = "crates/quarrel-scene/scenes";

/** @type {import("./tab.js").Check} */
export async function check(tab, t) {
  const { page } = tab;
  const soccer = await readFile(`${SCENES}/soccer.toml`, "utf8");
  const mine = soccer.replace("speed = 500 }", "speed = 750 }");
  const text = async () => (await tab.download()).text;

  await t.test("the menu has every built-in scene, and the address follows it", async () => {
    assert.equal(await tab.visit("?scene=arrive"), "arrive");
    assert.equal(await tab.pick("stock", "soccer"), "soccer");
    assert.equal(page.url(), `${tab.site}?scene=soccer`);
    const listed = await page.locator("#stock b").allTextContents();
    const files = (await readdir(SCENES)).filter((it) => it.endsWith(".toml"));
    assert.deepEqual(listed.map((it) => `${it}.toml`).sort(), files.sort());
  });

  await t.test("a changed number survives a reload that comes at once", async () => {
    await tab.type("");
    for (const key of [...Array(3).fill("ArrowLeft"), ...Array(3).fill("Backspace"), ..."750"]) {
      await page.keyboard.press(key);
    }
    assert.equal(await tab.reload(), "soccer");
    assert.deepEqual(await tab.download(), { name: "soccer.toml", text: mine });
    assert.match(page.url(), /#scene=/);
  });

  await t.test("picking any scene, even the present one, can be undone and redone", async () => {
    await tab.pick("stock", "soccer");
    assert.equal(await text(), soccer);
    await page.keyboard.press("Control+z");
    assert.equal(await text(), mine);
    await page.click("#redo");
    assert.equal(await text(), soccer);
  });

  await t.test("an edited scene stays in the menu, and deleting it can be undone", async () => {
    await tab.pick("drafts", "soccer");
    await page.click("#scenes");
    await page.click("#delete");
    await tab.notice(/deleted/);
    assert.equal(await text(), soccer);
    assert.equal(await page.locator("#drafts button").count(), 0);
    await page.click("#undo");
    assert.equal(await text(), mine);
    assert.equal(await page.locator("#drafts button").count(), 1);
  });

  await t.test("a new tab opens the latest scene, and two tabs keep a version each", async () => {
    const other = await Tab.of(await page.context().newPage(), tab.site);
    assert.equal(await other.visit(""), "soccer");
    await other.type("#2");
    const drafts = () => other.page.evaluate(() => Object.values(localStorage));
    const kept = await until(drafts, (it) => it.length === 2);
    assert.deepEqual(kept.map((it) => JSON.parse(it).text).sort(), [mine, `${mine}#2`]);
    await other.page.close();
  });

  await t.test("a browser with no room says so", async () => {
    await page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler${size}`, "x".repeat(size));
        } catch {
          // Half as much may fit.
        }
      }
    });
    await tab.type("#");
    await page.keyboard.insertText("x".repeat(100));
    await tab.notice(/no room to keep the scene/);
  });
}
