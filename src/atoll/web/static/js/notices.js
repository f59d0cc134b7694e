/** What every page says about the hall itself, above its own content. */

import { byId, el, fill } from "./dom.js";

/** @type {Map<unknown, string>} */
const troubles = new Map();

/**
 * Says why the page may be out of date, until `source` calls again with no words.
 * @param {unknown} source @param {string} [words]
 */
export function showTrouble(source, words = "") {
  if (words) troubles.set(source, words);
  else troubles.delete(source);
  const [first = ""] = troubles.values();
  const banner = byId("connection");
  if (banner.textContent !== first) fill(banner, !!first && el("p", {}, first));
}

/**
 * A line under the header, which replaces the last of its kind. With no words, that one goes.
 * @param {string} kind @param {string | null} words @param {{dismissible?: boolean, buttons?: Node[]}} [options]
 */
export function showNotice(kind, words, { dismissible = true, buttons = [] } = {}) {
  const id = `notice-${kind}`;
  const old = document.getElementById(id);
  if (old?.firstChild?.textContent === words) return;
  old?.remove();
  if (!words) return;
  const dismiss = () => showNotice(kind, null);
  byId("hall-notices").append(
    el(
      "div",
      { id, class: "notice row" },
      el("p", { class: "grow" }, words),
      buttons,
      dismissible && el("button", { class: "small", type: "button", onclick: dismiss }, "OK"),
    ),
  );
}
