/**
 * Keeps the second half of a double tap from whatever the first half brought under the finger: a
 * dialog, the next row, a board or another page. An unseen patch covers that spot for a moment.
 *
 * A tap inside `[data-quick]`, such as on a board, covers nothing. Quick play stays quick.
 */

import { recall, remember } from "./preferences.js";

const COVER_MS = 500;
const LAST_TAP = "last-tap";

const cover = document.createElement("div");
cover.id = "tap-cover";
// Or it would take the focus from a dialog's field.
cover.addEventListener("mousedown", (event) => event.preventDefault());
let timer = 0;

/** An open dialog lies over everything outside it. */
const place = () =>
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(cover);
const dialogs = new MutationObserver(place);

/** @param {number} x @param {number} y @param {number} until */
function coverSpot(x, y, until) {
  const left = until - Date.now();
  if (!(left > 0 && left <= COVER_MS)) return;
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  place();
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  clearTimeout(timer);
  timer = setTimeout(() => {
    dialogs.disconnect();
    cover.remove();
  }, left);
}

/** @param {MouseEvent} click */
function noteTap({ target, detail, clientX, clientY }) {
  const control = target instanceof Element && target.closest("button, a, summary, label.check");
  if (!detail || !control || control.closest("[data-quick]")) return;
  const until = Date.now() + COVER_MS;
  coverSpot(clientX, clientY, until);
  remember(LAST_TAP, JSON.stringify([clientX, clientY, until]));
}

addEventListener("click", noteTap, true);
// A key that is held down presses a button once.
addEventListener("keydown", (event) => {
  const button = event.target instanceof HTMLButtonElement && !event.target.closest("[data-quick]");
  if (button && event.repeat && event.key === "Enter") event.preventDefault();
});
const [x, y, until] = JSON.parse(recall(LAST_TAP) ?? "[]");
coverSpot(x, y, until);
