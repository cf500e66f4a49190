// The page's elements, and its messages to the user.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  element(id).addEventListener("click", () => attempt(action));
}

/** Milliseconds for which good news is shown. */
const GLANCE = 5000;
let glanceTimer = 0;

/** Shows a message until it is closed. @param {string} text */
export function warn(text) {
  clearTimeout(glanceTimer);
  element("notice-text").textContent = text;
  element("notice").hidden = false;
}

/** Shows a message for a moment. @param {string} text */
export function tell(text) {
  warn(text);
  glanceTimer = setTimeout(dismiss, GLANCE);
}

export function dismiss() {
  element("notice").hidden = true;
}

/** Shows the message of any error. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    warn(error instanceof Error ? error.message : String(error));
  }
}
