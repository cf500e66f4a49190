// The editor, and the sliders that write into it.

import assert from "node:assert/strict";
import { link, STONE } from "./scenes.js";
import { until } from "./tab.js";

/** @type {import("./tab.js").Check} */
export async function check(tab, t) {
  const { page } = tab;
  await tab.visit(link(STONE));
  await tab.tapKey("t");
  const canvas = await tab.box("#viewer");
  await until(
    () => tab.picture(),
    (it) => it.width < canvas.width,
  );
  /** A place so far into the panel, on the mass's row. @param {number} x */
  const onMass = (x) => ({ x: canvas.x + canvas.width - 340 + x, y: canvas.y + 76 });
  const slide = async (/** @type {number[]} */ ...stops) => {
    for (const [index, { x, y }] of stops.map(onMass).entries()) {
      await page.mouse.move(x, y);
      await tab.frame();
      index === 0 && (await page.mouse.down());
      await tab.frame();
    }
    await page.mouse.up();
  };
  const text = (/** @type {string} */ wanted) =>
    until(
      () => tab.text(),
      (it) => it === wanted,
    );
  /** The slider's top is 8, which is four times the stone's. @param {number} mass */
  const withMass = (mass) => STONE.replace("mass = 2", `mass = ${mass}`);

  await t.test("a slider's number stays when a comment is edited, and is one undo", async () => {
    await slide(70, 100, 200);
    await text(withMass(8));
    await tab.type("#");
    await tab.loaded();
    await text(`${withMass(8)}#`);
    for (const before of [withMass(8), STONE]) {
      await page.keyboard.press("Control+z");
      await tab.loaded();
      await text(before);
    }
  });

  await t.test("a slider keeps typed lines with a mistake, which stays marked", async () => {
    await tab.type("raduis = 1");
    await tab.next("problem", (it) => it.message.includes("did you mean"));
    await slide(70, 200);
    await page.keyboard.press("Control+s");
    await text(`${withMass(8)}raduis = 1`);
    await tab.notice(/Saved/);
    assert.equal(await page.textContent(".cm-line:has(.cm-lintRange-error)"), "raduis = 1");
    assert.match(`${await page.textContent("#problem")}`, /did you mean `radius`/);
  });

  await t.test("while the text is not TOML, a slider's number waits for it", async () => {
    await tab.replace(STONE);
    await tab.replace(`${STONE}[`, "problem");
    await slide(70, 200);
    await tab.next("status", (it) => /wait/.test(it.slider_problem));
    await tab.type("");
    await page.keyboard.press("Backspace");
    await tab.loaded();
    await text(withMass(8));
  });

  await t.test("typing 0.5 as a mass leaves no error, and Ctrl+S saves from there", async () => {
    await tab.click(onMass(165));
    await page.waitForSelector("body > input:focus");
    await page.keyboard.type("0");
    await tab.next("status", (it) => /mass/.test(it.slider_problem));
    await page.keyboard.type(".5");
    await page.keyboard.press("Control+s");
    await text(withMass(0.5));
    await tab.notice(/Saved/);
    assert.equal((await tab.settle()).slider_problem, null);
    assert.equal(await page.textContent("#problem"), "");
  });

  await t.test("Ctrl+S saves from the editor", async () => {
    await tab.type("#");
    await page.keyboard.press("Control+s");
    await tab.notice(/Saved/);
  });

  await t.test("lines have numbers and colours, and keys and words are completed", async () => {
    await tab.replace(STONE);
    assert.equal(
      await page.locator(".cm-lineNumbers .cm-gutterElement").last().textContent(),
      "10",
    );
    const colors = await page.$$eval(".cm-line span", (all) =>
      all.map((it) => getComputedStyle(it).color),
    );
    assert.ok(new Set(colors).size >= 3);
    for (const [typed, offered] of [
      ["drag_co", "drag_coefficient"],
      [" = 1\nsteer = { ty", "type"],
      [' = "hom', "homing"],
      [" }\n[[obsta", "obstacle"],
    ]) {
      await tab.type(typed);
      await page.click(`.cm-tooltip-autocomplete li:has-text("${offered}")`);
    }
    await text(`${STONE}drag_coefficient = 1\nsteer = { type = "homing" }\n[[obstacle`);
  });
}
