// Small scenes with known answers, and links to them.

import { gzipSync } from "node:zlib";

/** A craft stops on the goal. @param {string} control */
export const craft = (control) => `[world]
dimensions = 2
gravity = [0, 0]
[camera]
focus = [0, 0]
size = [100, 100]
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

/** Its first slider is the mass, and its second the gravity's scale. */
export const STONE = `[world]
dimensions = 2
duration = 1000
[camera]
focus = [0, 0]
size = [100, 100]
[kind.stone]
mass = 2 # kg
gravity_scale = 1
`;

/** @param {unknown} content */
export function fragment(content) {
  return `#scene=${gzipSync(JSON.stringify(content)).toString("base64url")}`;
}

/** @param {string} text */
export function link(text, name = "test") {
  return fragment({ name, text, files: [] });
}

/**
 * Waits until the craft has stopped at a point.
 *
 * @param {import("./tab.js").Tab} tab
 * @param {number[]} point
 */
export function arrival(tab, [x, y]) {
  return tab.next("arrive", ({ position }) => Math.hypot(position[0] - x, position[1] - y) < 0.5);
}
