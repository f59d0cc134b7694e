/** Runs every action that a person starts on a page. second-tap.js guards what lies under it. */

import { Refusal } from "./api.js";
import { report } from "./dom.js";
import { refusalSlots } from "./patch.js";

/** What draws the page afresh. fresh.js adds each of its loads. @type {Set<() => Promise<void>>} */
export const redraws = new Set();

/**
 * Makes a handler for a button's click or a form's submit. The control shows that it is waiting,
 * and ignores a repeat, until the answer is drawn. A Refusal goes in the form's `.error` element
 * if there is one, until the next try, or else in a toast.
 * @param {(event: Event) => unknown} task Gives false if it came to nothing, as after Cancel.
 */
export const act = (task) => async (/** @type {Event} */ event) => {
  event.preventDefault();
  const control = /** @type {Element} */ (event.currentTarget);
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  const slot = control instanceof HTMLFormElement && control.querySelector(".error");
  if (slot) {
    refusalSlots.add(slot);
    slot.textContent = "";
  }
  try {
    if ((await task(event)) !== false) await Promise.all([...redraws].map((redraw) => redraw()));
  } catch (error) {
    if (slot && error instanceof Refusal) slot.textContent = error.message;
    else report(error);
    // The page may have offered what it shouldn't.
    for (const redraw of redraws) redraw();
  } finally {
    control.removeAttribute("aria-busy");
  }
};
