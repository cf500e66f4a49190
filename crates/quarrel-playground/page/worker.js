// The scout's thread. It is sent a scene, and then an empty message for each stretch to play.

import { sourceOf } from "./engine.js";
import init, { Rehearsal } from "./quarrel_playground.js";

/** Milliseconds after which a stretch ends with its frame. */
const STRETCH = 50;

/** @type {import("./work.js").Work} */
let work;
/** @type {Rehearsal | undefined} */
let rehearsal;

addEventListener("message", ({ data }) => {
  if (data) {
    work = data.work;
    init({ module_or_path: data.module }).then(() => postMessage(undefined), reportError);
    return;
  }
  // The first stretch is one frame, so that the viewer can begin.
  const end = rehearsal ? performance.now() + STRETCH : 0;
  rehearsal ??= new Rehearsal(sourceOf(work));
  let reached;
  do {
    reached = rehearsal.frame();
  } while (Number.isFinite(reached) && performance.now() < end);
  postMessage(reached);
});
