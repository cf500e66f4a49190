// A tab with the playground in it, as a test drives and watches it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

/**
 * @import { Page } from "playwright-core"
 * @typedef {Record<string, any>} Line Of the viewer's log.
 * @typedef {{ x: number, y: number }} Point
 * @typedef {(tab: Tab, t: import("node:test").TestContext) => Promise<void>} Check
 */

/** Only a test that fails waits this long, in milliseconds. */
const PATIENCE = 120_000;

/**
 * Runs in the page: hands over the viewer's log, notes any sound, and lets a test hold frames back.
 * On a busy machine any scene is heavy, so the scout's beats count only when a test says so.
 */
function listen() {
  /** @type {any} */
  const page = globalThis;
  addEventListener("quarrel", (event) => page.hear(/** @type {CustomEvent} */ (event).detail));
  const [request, repeat] = [requestAnimationFrame, setInterval];
  page.requestAnimationFrame = (/** @type {FrameRequestCallback} */ frame) =>
    request((time) => (page.isHeld ? requestAnimationFrame(frame) : frame(time)));
  page.setInterval = (/** @type {() => void} */ beat, /** @type {number} */ time) =>
    repeat(() => page.isImpatient && beat(), time);
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    page.isHeard ||= samples.some((sample) => Math.abs(sample) > 1e-3);
    copy.call(this, samples, ...rest);
  };
}

/**
 * Reads a value until it meets a condition, and returns it.
 *
 * @template T
 * @param {() => T | Promise<T>} read
 * @param {(value: T) => unknown} isWanted
 */
export async function until(read, isWanted = Boolean) {
  for (const deadline = Date.now() + PATIENCE; ; ) {
    const value = await read();
    if (isWanted(value)) {
      return value;
    }
    assert.ok(Date.now() < deadline, `${isWanted} never held. Last: ${JSON.stringify(value)}`);
    await new Promise((resume) => setTimeout(resume, 30));
  }
}

export class Tab {
  /** Those that have not been looked at. @type {Line[]} */
  #lines = [];
  /** The picture's left, top, width and height on the canvas. @type {number[]} */
  #picture = [];

  /**
   * @param {Page} page
   * @param {string} site
   */
  constructor(page, site) {
    this.page = page;
    this.site = site;
  }

  /**
   * @param {Page} page
   * @param {string} site
   */
  static async of(page, site) {
    const tab = new Tab(page, site);
    await page.exposeFunction("hear", (/** @type {Line} */ line) => {
      tab.#lines.push(line);
      tab.#picture = line.picture ?? tab.#picture;
    });
    await page.addInitScript(listen);
    return tab;
  }

  /** Goes to an address, and waits for its scene. @param {string} address */
  async visit(address) {
    this.#lines = [];
    await this.page.goto(new URL(address, this.site).href);
    return this.loaded();
  }

  async reload() {
    this.#lines = [];
    await this.page.reload({ waitUntil: "commit" });
    await this.next("load", (it) => it.scene === "");
    return this.loaded();
  }

  /** Waits for a scene other than the empty one, and returns its name. */
  async loaded() {
    return (await this.next("load", (it) => it.scene)).scene;
  }

  /**
   * The next line of this type that meets the condition.
   *
   * @param {string} type
   * @param {(line: Line) => unknown} isWanted
   * @returns {Promise<Line>}
   */
  async next(type, isWanted = () => true) {
    const find = () => {
      const at = this.#lines.findIndex((it) => it.type === type && isWanted(it));
      return this.#lines.splice(0, at + 1).pop();
    };
    const found = await until(find).catch(() => undefined);
    return (
      found ?? assert.fail(`no ${type} has ${isWanted}: ${JSON.stringify(this.#lines.at(-1))}`)
    );
  }

  /** Skips the log so far, and returns the status of a frame that began after this call. */
  async settle() {
    await this.page.evaluate(() => {});
    this.#lines = [];
    await this.next("status");
    return this.next("status");
  }

  /** Waits until the viewer has taken what came before. */
  async frame() {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** @param {string} name @param {boolean} value */
  async flag(name, value) {
    await this.page.evaluate(
      ([name, value]) => Reflect.set(globalThis, `${name}`, value),
      [name, value],
    );
  }

  /** The key goes down and up between two frames, as on a slow machine. @param {string} key */
  async tapKey(key) {
    await this.flag("isHeld", true);
    await this.page.keyboard.press(key);
    await this.flag("isHeld", false);
  }

  /** The editor's text. It draws only the lines near to view, so this is for short scenes. */
  async text() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Types at the end of the text. @param {string} text */
  async type(text) {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(text);
  }

  /** Pastes over all the text, and waits for a `load` or a `problem`. @param {string} text */
  async replace(text, outcome = "load") {
    await this.page.click(".cm-content");
    await this.page.keyboard.press("Control+a");
    this.#lines = [];
    await this.page.keyboard.insertText(text);
    return this.next(outcome);
  }

  /** Clicks an entry of the menu. @param {"stock" | "drafts"} list @param {string} name */
  async pick(list, name) {
    await this.page.click("#scenes");
    this.#lines = [];
    await this.page.click(`#${list} button:has(b:text-is("${name}"))`);
    return this.loaded();
  }

  /** The name and the text of the file that Download gives. */
  async download() {
    await this.page.click("#scenes");
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click("#download"),
    ]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }

  /** Waits for a message, and closes it. @param {RegExp} wanted */
  async notice(wanted) {
    await until(
      () => this.page.textContent("#notice-text"),
      (text) => wanted.test(text ?? ""),
    );
    // Good news may have gone by itself. Emptied, the message cannot pass for the next one.
    await this.page.dispatchEvent("#dismiss", "click");
    await this.page.$eval("#notice-text", (it) => it.replaceChildren());
  }

  /** @param {string} selector */
  async box(selector) {
    await this.page.waitForSelector(selector);
    return (
      (await this.page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is hidden`)
    );
  }

  /** How many of the picture's pixels are near to a colour. @param {number[]} color */
  async count(color) {
    const png = await this.page.screenshot({ clip: await this.picture() });
    const count = async (/** @type {{ png: string, color: number[] }} */ { png, color }) => {
      const image = await createImageBitmap(await (await fetch(png)).blob());
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      const parts = pen?.getImageData(0, 0, image.width, image.height).data ?? [];
      let found = 0;
      for (let at = 0; at < parts.length; at += 4) {
        found += Number(color.every((part, index) => Math.abs(parts[at + index] - part) < 60));
      }
      return found;
    };
    return this.page.evaluate(count, {
      png: `data:image/png;base64,${png.toString("base64")}`,
      color,
    });
  }

  /** Where a point shows, under a camera of 100 by 100 round the origin. @param {number[]} point */
  async place([across, up]) {
    const { x, y, width, height } = await this.picture();
    const metre = Math.min(width, height) / 100;
    return { x: x + width / 2 + across * metre, y: y + height / 2 - up * metre };
  }

  /** Where the picture is on the page. */
  async picture() {
    const canvas = await this.box("#viewer");
    const [left, top, width, height] = this.#picture;
    return { x: canvas.x + left, y: canvas.y + top, width, height };
  }

  /**
   * Clicks the canvas once the viewer has seen the pointer arrive, as a hand does.
   *
   * @param {Point} point
   */
  async click({ x, y }) {
    await this.page.mouse.move(x, y);
    await this.frame();
    // The press and the release fall between two frames, as on a slow machine.
    await this.flag("isHeld", true);
    await this.page.mouse.click(x, y);
    await this.flag("isHeld", false);
    await this.frame();
  }
}
