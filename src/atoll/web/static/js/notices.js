/** What every page says about the hall itself, above its own content. */

import { byId, el } from "./dom.js";
import { gettext } from "./language.js";
import { patch } from "./patch.js";

/** @type {Map<unknown, string>} */
const troubles = new Map();
let shownTrouble = "";
/** By kind. @type {Map<string, {words: string, element: Element}>} */
const notices = new Map();

/**
 * Says why the page may be out of date, until `source` calls again with no words.
 * @param {unknown} source @param {string} [words]
 */
export function showTrouble(source, words = "") {
  if (words) troubles.set(source, words);
  else troubles.delete(source);
  const [first = ""] = troubles.values();
  if (first !== shownTrouble) patch(byId("connection"), first && el("p", {}, first));
  shownTrouble = first;
}

/**
 * A line under the header, which replaces the last of its kind. With no words, that one goes.
 * @param {string} kind @param {string | null} words @param {{dismissible?: boolean, buttons?: Node[]}} [options]
 */
export function showNotice(kind, words, { dismissible = true, buttons = [] } = {}) {
  if (notices.get(kind)?.words === words) return;
  notices.get(kind)?.element.remove();
  notices.delete(kind);
  if (!words) return;
  const onclick = () => showNotice(kind, null);
  const element = el(
    "div",
    { class: "notice row" },
    el("p", { class: "grow" }, words),
    buttons,
    dismissible && el("button", { class: "small", type: "button", onclick }, gettext("OK")),
  );
  notices.set(kind, { words, element });
  byId("hall-notices").append(element);
}
