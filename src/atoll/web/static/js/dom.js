/** Builds elements and talks to the user. Strings always become text, never markup. */

import { hallUrl, Refusal } from "./api.js";
import { gettext } from "./language.js";
import { drawnOpen, handlersOf, nodesOf } from "./patch.js";

/** @typedef {import("./patch.js").Child} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * A function, such as `onclick`, becomes a property. A `select` takes its choice as `value`.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  element.append(...nodesOf(children));
  const handlers = [];
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (typeof value === "function") {
      Reflect.set(element, name, value);
      handlers.push(name);
    } else if (name === "style") element.style.cssText = `${value}`;
    else if (name === "value" && element instanceof HTMLSelectElement)
      for (const option of element.options) option.defaultSelected = option.value === `${value}`;
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, `${value}`);
    else element.toggleAttribute(name, value);
  }
  if (handlers.length) handlersOf.set(element, handlers);
  if (element instanceof HTMLDetailsElement) drawnOpen.set(element, element.open);
  return element;
}

/**
 * `el("button", { class: "primary", onclick: start }, "Start")`
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export const el = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * An element that the template is known to have: `byId("name", HTMLInputElement)`.
 * @template {Element} [E=HTMLElement]
 * @param {string} id @param {new () => E} [kind]
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

/** Whether a field on show holds something that the person has typed. */
export const isTyping = () =>
  [...document.querySelectorAll("input:read-write, textarea:read-write")].some((one) => {
    const { offsetParent, value, defaultValue } = /** @type {HTMLInputElement} */ (one);
    return offsetParent && value !== defaultValue;
  });

/** @param {string} name A symbol of templates/icons.svg. */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

/** A player's name, as a link to their profile. @param {Api<"Person">} person */
export const personLink = (person) =>
  el("a", { href: hallUrl(`p/${person.id}`) }, el("bdi", {}, person.name));

/** The labels along a board's edge. @param {string} side @param {(string | number)[]} labels */
export const ruler = (side, labels) =>
  el(
    "div",
    { class: `ruler ${side}`, "aria-hidden": true },
    labels.map((label) => el("span", {}, label)),
  );

/** Tells a screen reader only. @param {string} text */
export function announce(text) {
  const line = el("p", {}, text);
  byId("announcements").append(line);
  setTimeout(() => line.remove(), 10_000);
}

/** @param {string} text @param {"news" | "problem"} [kind] */
export function toast(text, kind = "news") {
  const line = el("p", { class: `toast ${kind}` }, text);
  byId("toasts").replaceChildren(line);
  setTimeout(() => line.remove(), 2500 + 45 * text.length);
}

/** Shows a Refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message, "problem");
}

let dialogs = 0;

/**
 * Opens a modal dialog, which removes itself once closed.
 * @param {string} title @param {(Child | Child[])[]} children
 */
export function openDialog(title, ...children) {
  const id = `dialog-${++dialogs}`;
  const dialog = el(
    "dialog",
    { "aria-labelledby": id },
    el("div", { class: "stack" }, el("h2", { id }, title), ...children),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Gives the whole page over to why it can't be shown. @param {string} title @param {unknown} error */
export function deadEnd(title, error) {
  if (!(error instanceof Refusal)) throw error;
  clearDeadEnd();
  // The style sheet hides what follows it, which stays in case the way opens again.
  byId("main").prepend(
    el(
      "div",
      { id: "dead-end", class: "dead-end" },
      el("h1", {}, error.temporary ? gettext("Can't reach the hall") : title),
      el("p", { class: "muted" }, error.message),
      el("a", { class: "button primary", href: hallUrl("") }, gettext("Back to the atoll")),
    ),
  );
}

export function clearDeadEnd() {
  document.getElementById("dead-end")?.remove();
}
