// Files that are opened or dropped.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { withNewPage } from "../../../xtask/browser.js";
import { Tab } from "./tab.js";

const FOLDER = "target/playground-files";

/** A stone falls through the middle of the picture, 40 from the camera. */
const FALL = `[camera]
position = [0, 0, 40]
focus = [0, 0, 0]
backdrop = "grid"
[kind.stone]
[[shot]]
name = "stone"
kind = "stone"
position = [0, 9, 0]
velocity = [0, -20, 0]
`;

/** Down the screen is +y, and there is a wall that way. The picture is 80 high. */
const SCREEN = `[world]
dimensions = 2
up = [0, -1]
[camera]
focus = [0, 0]
size = [80, 80]
[kind.bullet]
[[obstacle]]
shape = "plane"
point = [0, 10]
normal = [0, -1]
`;

/** One bullet, straight down at twice the speed. */
const SCRIPT = `<bulletml><action label="top"><fire>
<direction type="absolute">180</direction><speed>2</speed><bullet/>
</fire></action></bulletml>`;

/** A level triangle round the y axis. @param {number} y */
const corners = (y) => [
  [-5, y, -5],
  [0, y, 5],
  [5, y, -5],
];

/** @param {number} y */
const obj = (y) =>
  `${corners(y)
    .map((it) => `v ${it.join(" ")}\n`)
    .join("")}f 1 2 3\n`;

/** @param {number} y */
function glb(y) {
  const document = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
  };
  const words = (/** @type {number[]} */ ...all) => Buffer.from(Uint32Array.from(all).buffer);
  const json = Buffer.from(JSON.stringify(document).padEnd(512));
  const binary = Buffer.from(Float32Array.from(corners(y).flat()).buffer);
  const chunks = [words(512), Buffer.from("JSON"), json, words(36), Buffer.from("BIN\0"), binary];
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + 520 + 44), ...chunks]);
}

/** Two by two, and white. */
function png() {
  const chunk = (/** @type {string} */ type, /** @type {Iterable<number>} */ data) => {
    const body = Buffer.from([...Buffer.from(type), ...data]);
    const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
    whole.writeUInt32BE(body.length - 4);
    whole.writeUInt32BE(crc32(body), 4 + body.length);
    return whole;
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", [0, 0, 0, 2, 0, 0, 0, 2, 8, 0, 0, 0, 0]),
    chunk("IDAT", deflateSync(Buffer.from([0, 255, 255, 0, 255, 255]))),
    chunk("IEND", []),
  ]);
}

/**
 * @param {string} name
 * @param {string | Buffer} content
 */
async function file(name, content) {
  await mkdir(FOLDER, { recursive: true });
  await writeFile(resolve(FOLDER, name), content);
  return resolve(FOLDER, name);
}

/**
 * @param {Tab} tab
 * @param {number} height
 */
function landing(tab, height) {
  return tab.next("hit", (it) => Math.abs(it.position[1] - height) < 0.01);
}

/** @type {import("./tab.js").Check} */
export async function check(tab, t) {
  const { page } = tab;
  const devtools = await page.context().newCDPSession(page);
  const drop = async (/** @type {string} */ path, onto = "#viewer") => {
    const { x, y } = await tab.box(onto);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devtools.send("Input.dispatchDragEvent", { type, x: x + 200, y: y + 200, data });
    }
  };
  await tab.visit("?scene=arrive");

  await t.test("a scene is opened, and downloaded as it was", async () => {
    await page.click("#scenes");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
    await chooser.setFiles(await file("my fall.toml", FALL));
    assert.equal(await tab.loaded(), "my fall");
    assert.deepEqual(await tab.download(), { name: "my fall.toml", text: FALL });
    await tab.settle();
  });

  await t.test("a bad file gives a message, and changes nothing", async () => {
    await drop(await file("broken.glb", glb(0).subarray(0, 100)));
    await tab.notice(/"broken.glb" cannot be used/);
    await drop(await file("notes.txt", "notes"));
    await tab.notice(/"notes.txt" is not a TOML/);
    await drop(await file("wide.toml", Buffer.from(FALL, "utf16le")));
    await tab.notice(/UTF-8/);
    assert.equal(await tab.text(), FALL);
  });

  await t.test("a dropped OBJ, PNG or GLB is in the way of a shot", async () => {
    await drop(await file("floor.obj", obj(1)), "#scene");
    await landing(tab, 1);
    // White is a twentieth of the camera's distance.
    await drop(await file("hill.png", png()));
    await landing(tab, 2);
    await drop(await file("roof.glb", glb(3)));
    await landing(tab, 3);
  });

  await t.test("a file that is dropped again replaces itself, which can be undone", async () => {
    await drop(await file("floor.obj", obj(4)));
    await landing(tab, 4);
    await page.click("#undo");
    await landing(tab, 3);
  });

  await t.test("files outlast a reload, and travel in the link", async () => {
    await tab.reload();
    await landing(tab, 3);
    await page.click("#share");
    await tab.notice(/link is copied/);
    await withNewPage(page.context().browser() ?? assert.fail(), async (fresh) => {
      const friend = await Tab.of(fresh, tab.site);
      await friend.visit(page.url());
      await landing(friend, 3);
    });
  });

  await t.test("a scene that is too large for a link says so", async () => {
    await drop(await file("floor.obj", obj(5) + "# filler\n".repeat(500_000)));
    await landing(tab, 5);
    await page.click("#share");
    await tab.notice(/too large for a link/);
    assert.equal(page.url(), tab.site);
  });

  await t.test("a dropped BulletML file fires down the screen", async () => {
    await tab.replace(SCREEN);
    await tab.settle();
    await drop(await file("broken.xml", SCRIPT.slice(0, -20)));
    await tab.notice(/"broken.xml" cannot be used/);
    await drop(await file("rain.xml", SCRIPT));
    const { velocity } = await tab.next("hit");
    assert.ok(Math.hypot(velocity[0], velocity[1] - (2 * 80) / 8) < 0.01, `${velocity}`);
  });
}
