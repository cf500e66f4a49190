// Opens a page of the project's in headless Chromium, for tests. `QUARREL_CHROMIUM` names the
// browser, if it is not `chromium` on the PATH.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

const OFFLINE = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const found = process.env.QUARREL_CHROMIUM ?? onPath.find(existsSync);
  if (found === undefined) {
    throw new Error("`chromium` is not on the PATH: install it, or set QUARREL_CHROMIUM");
  }
  return found;
}

/** @param {string} folder */
async function serve(folder) {
  const server = createServer((request, response) => {
    // Parsing resolves every `..`, so the path stays inside the folder.
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const file = pathname.replace(/\/$/, "/index.html");
    const headers = { "content-type": TYPES[extname(file)] ?? "application/octet-stream" };
    readFile(join(folder, file)).then(
      (body) => response.writeHead(200, headers).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/**
 * Serves `folder` on loopback, and runs `use` with a browser and the folder's address.
 *
 * @param {string} folder
 * @param {(browser: import("playwright-core").Browser, site: string) => Promise<void>} use
 * @param {string[]} flags More for Chromium.
 */
export async function withBrowser(folder, use, flags = []) {
  const args = [...OFFLINE, ...flags];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const server = await serve(folder);
  try {
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    await use(browser, `http://127.0.0.1:${port}/`);
  } finally {
    await browser.close();
    server.close();
  }
}

/**
 * Runs `check` on a new page with storage of its own. A page that throws fails it.
 *
 * @param {import("playwright-core").Browser} browser
 * @param {(page: import("playwright-core").Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function withNewPage(browser, check, options = {}) {
  const context = await browser.newContext(options);
  try {
    context.setDefaultTimeout(120_000);
    const thrown = new Promise((_, reject) => context.on("weberror", (it) => reject(it.error())));
    await Promise.race([thrown, context.newPage().then(check)]);
  } finally {
    await context.close();
  }
}

/**
 * Serves `folder`, and runs `check` on its page at `path`.
 *
 * @param {string} folder
 * @param {string} path
 * @param {(page: import("playwright-core").Page) => Promise<void>} check
 */
export function withPage(folder, path, check) {
  return withBrowser(folder, (browser, site) =>
    withNewPage(browser, (page) => page.goto(site + path).then(() => check(page))),
  );
}
