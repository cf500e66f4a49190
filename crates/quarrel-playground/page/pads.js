// The sticks and buttons of a touch screen.

import { element } from "./dom.js";

/** The part of a stick's travel, along each axis, that does nothing. It lets a thumb go straight. */
const SLACK = 0.2;
/** A stick is full over at this part of its radius. */
const TRAVEL = 0.75;
/** The viewer listens for these on the whole page, and would take them for the picture's. */
const PRIVATE_EVENTS = ["pointerup", "touchmove", "touchend"];

/** @param {import("./quarrel_playground.js").Remote} remote */
export function connectPads(remote) {
  stick("drive", (right, ahead) => remote.drive(right, ahead));
  stick("aim", (right, ahead) => remote.aim(right, ahead));
  stick("steer", (right, ahead) => remote.aim(right, ahead));
  // Not `click`, which a second finger does not give.
  element("fire").addEventListener("pointerdown", () => remote.fire());
  element("launch").addEventListener("pointerdown", () => remote.fire());
  element("detonate").addEventListener("pointerdown", () => remote.detonate());
  const pads = element("pads");
  for (const name of PRIVATE_EVENTS) {
    pads.addEventListener(name, (event) => event.stopPropagation());
  }
  pads.addEventListener("contextmenu", (event) => event.preventDefault());

  const show = () => {
    pads.hidden = false;
    remote.touch();
  };
  if (matchMedia("(pointer: coarse)").matches) {
    show();
  } else {
    // As the finger lifts, so that no button moves from under it.
    addEventListener("touchend", show, { capture: true, once: true });
  }
}

/** @param {string[]} controls Those that the scene has. */
export function offerPads(controls) {
  for (const pad of element("pads").querySelectorAll("[id]")) {
    pad.toggleAttribute("hidden", !controls.includes(pad.id));
  }
}

/** @param {number[]} picture Its left, top, width and height. */
export function placePads(picture) {
  const [left, top, width, height] = picture.map((it) => `${it}px`);
  Object.assign(element("pads").style, { left, top, width, height });
}

/**
 * @param {string} id
 * @param {(right: number, ahead: number) => void} onTilt
 */
function stick(id, onTilt) {
  const base = element(id);
  const knob = /** @type {HTMLElement} */ (base.firstElementChild);
  const tilt = (/** @type {number[]} */ offsets) => {
    const [x, y] = offsets.map((it) => Math.max(-1, Math.min(1, it)));
    knob.style.translate = `${50 * x}% ${50 * y}%`;
    const taut = (/** @type {number} */ it) => Math.max(0, Math.abs(it) - SLACK) / (1 - SLACK);
    onTilt(Math.sign(x) * taut(x), -Math.sign(y) * taut(y));
  };
  const follow = (/** @type {PointerEvent} */ { pointerId, clientX, clientY }) => {
    if (base.hasPointerCapture(pointerId)) {
      const { x, y, width } = base.getBoundingClientRect();
      tilt([clientX - x, clientY - y].map((it) => ((2 * it) / width - 1) / TRAVEL));
    }
  };
  base.addEventListener("pointerdown", (event) => {
    base.setPointerCapture(event.pointerId);
    follow(event);
  });
  base.addEventListener("pointermove", follow);
  base.addEventListener("pointerup", () => tilt([0, 0]));
  base.addEventListener("pointercancel", () => tilt([0, 0]));
}
