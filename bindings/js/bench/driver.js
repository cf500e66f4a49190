// The jobs of xtask/interfaces through the npm package, or else as bare WebAssembly.
// Usage: node driver.js js|wasm JOB COUNT FRAMES

import { readFileSync } from "node:fs";
import { init, Snapshot, World } from "quarrel";

const CROWD = 3000;
const [driver, job = "", ...numbers] = process.argv.slice(2);
const [count = 0, frames = 0] = numbers.map(Number);

/** @typedef {[number, number, number]} Point */
/** @type {(index: number) => Point} */
const place = (index) => [((index * 37) % 3001) / 10 - 150, 15, ((index * 91) % 2999) / 10 - 150];
/** @type {(index: number) => Point} */
const launch = (index) => [(index % 41) - 20, 0, (index % 43) - 21.5];
/** @type {(index: number, y: number) => Point} */
const ahead = (index, y) => [
  place(index)[0] + launch(index)[0],
  y,
  place(index)[2] + launch(index)[2],
];
/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
/** @type {(make: (index: number) => Point) => Float64Array<ArrayBuffer>} */
const flat = (make) => new Float64Array(list(count, make).flat());
/** @param {string} path From the root of the repository. */
const located = (path) => new URL(`../../../${path}`, import.meta.url);

/** @returns {Promise<() => number>} */
async function prepareBare() {
  const bare = await import(located("target/interfaces/interfaces.js").href);
  bare.initSync({ module: readFileSync(located("target/interfaces/interfaces_bg.wasm")) });
  const made = new bare.Job(job, count);
  return () => made.frame();
}

/** @returns {Promise<() => number>} */
async function prepare() {
  await init();
  const { world } = World.fromScene(readFileSync(located("xtask/interfaces/arena.toml"), "utf8"));
  const [mote, spark, ball] = [
    world.findKind("mote"),
    world.findKind("spark"),
    world.findKind("ball"),
  ];
  const [positions, velocities] = [flat(place), flat(launch)];
  const shots = (kind = spark) =>
    list(count, (it) => ({ kind, position: place(it), velocity: launch(it) }));
  /** @param {number} length */
  const addTargets = (length) =>
    world.addTargets(list(length, (it) => ({ position: place(it), radius: 0.4 })));
  const stepAndRead = () => {
    world.step();
    return world.events().reduce((sum, event) => sum + event.position[0], 0);
  };
  switch (job) {
    case "draw":
      world.fireAll({ kind: mote, positions, velocities });
      return () => {
        world.step();
        return world.instances(mote, 0.5).positions.at(-3) ?? 0;
      };
    case "fire":
      return () => {
        world.fireAll({ kind: spark, positions, velocities });
        return stepAndRead();
      };
    case "fire-single": {
      const all = shots();
      return () => {
        for (const shot of all) {
          world.fire(shot);
        }
        return stepAndRead();
      };
    }
    case "move": {
      const targets = addTargets(count);
      const [ids, first = 0] = [new Float64Array(targets), targets[0]];
      let [ends, others] = [positions, positions.map((it, at) => (at % 3 ? it : it + 1 / 16))];
      return () => {
        [ends, others] = [others, ends];
        world.moveAll(ids, ends);
        world.step();
        return world.collider(/** @type {never} */ (first)).position[0];
      };
    }
    case "cast": {
      const casts = list(count, (it) => ({ from: place(it), to: ahead(it, -1) }));
      return () => world.castAll(casts).at(-1)?.distance ?? 0;
    }
    case "search": {
      addTargets(CROWD);
      const searches = list(count, (it) => ({ center: ahead(it, 15), count: 1 }));
      return () => world.searchAll(searches).at(-1)?.distance ?? 0;
    }
    case "aim": {
      const aims = list(count, (it) => ({
        shot: { kind: ball, position: place(it) },
        target: ahead(it, 15),
        speed: 40,
        lowOnly: true,
        checkObstacles: false,
      }));
      return () => world.aimAll(aims).at(-1)?.low?.time ?? 0;
    }
    case "predict": {
      const all = shots(ball);
      return () =>
        all.reduce((sum, shot) => {
          const path = world.predict(shot, 3);
          const points = path.points().length / 3;
          path.free();
          return sum + points;
        }, 0);
    }
    case "save":
      world.fireAll({ kind: mote, positions, velocities });
      return () => {
        const saved = world.snapshot();
        const bytes = saved.toBytes();
        const loaded = Snapshot.fromBytes(bytes);
        world.restore(loaded);
        saved.free();
        loaded.free();
        return bytes.length;
      };
    default:
      throw new Error(`there is no job ${job}`);
  }
}

const frame = await (driver === "wasm" ? prepareBare() : prepare());
let [total, worst, figure] = [0, 0, 0];
for (let index = -frames; index < frames; index++) {
  const start = performance.now();
  figure = frame();
  const seconds = index < 0 ? 0 : (performance.now() - start) / 1000;
  [total, worst] = [total + seconds, Math.max(worst, seconds)];
}
console.log(`${total / frames} ${worst} ${figure}`);
