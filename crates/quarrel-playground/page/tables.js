// The tables that put a file to use, in the middle of the picture and at its scale.

/** @typedef {{ focus: number[], reach: number, up: number[] }} View */

/** @param {number} number */
function rounded(number) {
  return Number(number.toPrecision(3));
}

/**
 * @param {string} file
 * @param {View} view
 * @param {string} text The scene that they are for.
 */
export function tablesFor(file, { focus, reach, up }, text) {
  const quoted = JSON.stringify(file);
  const position = `position = [${focus.map((it) => Number(it.toFixed(1))).join(", ")}]`;
  if (/\.png$/i.test(file)) {
    const size = [`size = ${rounded(reach / 2)}`, `height = ${rounded(reach / 20)}`];
    return table("[[obstacle]]", 'shape = "heightfield"', `image = ${quoted}`, position, ...size);
  }
  if (!/\.xml$/i.test(file)) {
    return table("[[obstacle]]", 'shape = "mesh"', `file = ${quoted}`, position, "scale = 1");
  }
  let kind = "bullet";
  for (let number = 2; new RegExp(`kind\\.["']?${kind}\\b`).test(text); number++) {
    kind = `bullet${number}`;
  }
  // A script's speed of 1 is meant to cross the picture in about eight seconds.
  const aim = [
    `direction = [${up.map((it) => rounded(-it)).join(", ")}]`,
    `speed = ${rounded(reach / 8)}`,
  ];
  return (
    table(
      `[kind.${kind}]`,
      `radius = ${rounded(reach / 150)}`,
      "gravity_scale = 0",
      "lifetime = 10",
    ) + table("[[emitter]]", `kind = "${kind}"`, `script = ${quoted}`, position, ...aim)
  );
}

/** @param {string[]} lines */
function table(...lines) {
  return `\n${lines.join("\n")}\n`;
}
