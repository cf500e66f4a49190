// Uses the built page in Chromium, by keys, clicks and touches: cargo xtask playground-test.

import { test } from "node:test";
import { withBrowser, withNewPage } from "../../../xtask/browser.js";
import * as editing from "./editing.js";
import * as files from "./files.js";
import * as keeping from "./keeping.js";
import * as phone from "./phone.js";
import * as playing from "./playing.js";
import * as sharing from "./sharing.js";
import { Tab } from "./tab.js";

const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const DESK = {
  viewport: { width: 980, height: 560 },
  permissions: ["clipboard-read", "clipboard-write"],
};
const PHONE = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

// Each group has a browser profile of its own, and its checks follow on from one another.
const GROUPS = Object.entries({ playing, keeping, editing, sharing, files, phone });

await withBrowser(
  "target/playground",
  async (browser, site) => {
    for (const [name, group] of GROUPS) {
      const device = group === phone ? PHONE : DESK;
      await test(name, (t) =>
        withNewPage(browser, async (page) => group.check(await Tab.of(page, site), t), device),
      );
    }
  },
  SOFTWARE,
);
