/** What the sections of the account page are built from. */

import { act } from "../act.js";
import { el } from "../dom.js";
import { keep } from "../patch.js";

/** @typedef {import("../patch.js").Child} Child */

/**
 * The secrets that were made on this page, which the hall never gives again. Each is shown for as
 * long as the hall says that it works.
 * @type {{code?: Api<"Secret">, token?: Api<"Secret">, bot?: Api<"BotToken">}}
 */
export const made = {};

/** Where `act` says why a form was refused, which a redraw must leave. @type {Map<string, Element>} */
const errors = new Map();

/** For when the page becomes another account's. */
export function forget() {
  made.code = made.token = made.bot = undefined;
  errors.clear();
}

/** @param {string} id @param {string} title @param {(Child | Child[])[]} children */
export const card = (id, title, ...children) =>
  el(
    "section",
    { id, class: "card stack", "aria-label": title, tabindex: -1 },
    el("h2", {}, title),
    ...children,
  );

/** @param {string} look @param {Child | Child[]} text With none, nothing. */
export const line = (look, text) => text && el("p", { class: look }, text);

/** @param {Child | Child[]} text With none, nothing. */
export const small = (text) => text && el("p", { class: "muted small" }, text);

/** @param {string} id @param {Node[]} rows With none, nothing. */
export const list = (id, rows) => rows.length > 0 && el("ul", { id, class: "list" }, rows);

/** @param {string | number} key @param {Child} name @param {string} note @param {(Child | Child[])[]} buttons */
export const row = (key, name, note, ...buttons) =>
  el(
    "li",
    { class: "row", "data-key": key },
    el("div", { class: "grow" }, el("b", {}, el("bdi", {}, name)), small(note)),
    el("div", { class: "row" }, ...buttons),
  );

/**
 * A form that is emptied once it has been taken.
 * @param {string} id @param {(form: HTMLFormElement) => Promise<unknown>} send @param {(Child | Child[])[]} children
 */
export function form(id, send, ...children) {
  const error = errors.get(id) ?? el("p", { class: "error", role: "alert" });
  errors.set(id, error);
  const onsubmit = act(async ({ currentTarget }) => {
    const sent = /** @type {HTMLFormElement} */ (currentTarget);
    await send(sent);
    sent.reset();
  });
  return el("form", { id, class: "stack", onsubmit }, ...children, keep(error));
}

/** One field, called `called`, and its button. @param {string} label @param {string} placeholder @param {string} verb */
export const oneField = (label, placeholder, verb) =>
  el(
    "div",
    { class: "inline-form" },
    el("input", {
      name: "called",
      class: "grow",
      "aria-label": label,
      placeholder,
      required: true,
    }),
    el("button", {}, verb),
  );

/** Moves the keyboard to what is there now, or else to what the next drawing brings. @param {string} selector */
export function focusOn(selector) {
  const found = /** @type {HTMLElement | null} */ (document.querySelector(selector));
  if (found) found.focus({ preventScroll: found.matches("section") });
  else addEventListener("patched", () => focusOn(selector), { once: true });
}
