/** Hands a link or a secret to the user. */

import { el, icon, openDialog, toast } from "./dom.js";
import { gettext } from "./language.js";

/** @param {string} text @returns {Promise<boolean>} Whether it reached the clipboard. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but a selection can still be copied.
    return document.execCommand("copy");
  }
}

/**
 * A read-only box with a Copy button.
 * @param {string} label What it holds: "Invite link". @param {string} text
 */
export function copyBox(label, text) {
  /** @param {{currentTarget: HTMLInputElement}} focused */
  const onfocus = ({ currentTarget }) => currentTarget.select();
  /** @param {{currentTarget: HTMLElement}} clicked */
  const onclick = async ({ currentTarget: button }) => {
    const box = /** @type {HTMLInputElement} */ (button.previousElementSibling);
    box.focus();
    box.setSelectionRange(0, text.length);
    if (!(await copy(text))) return toast(gettext("It's selected: copy it from the box."));
    button.focus();
    toast(gettext("Copied."));
  };
  return el(
    "div",
    { class: "inline-form" },
    el("input", { class: "grow", readonly: true, value: text, "aria-label": label, onfocus }),
    el("button", { type: "button", class: "secondary", onclick }, icon("link"), gettext("Copy")),
  );
}

/** @param {string} title @param {string} advice @param {string} label @param {string} text */
export const copyDialog = (title, advice, label, text) =>
  openDialog(
    title,
    el("p", { class: "muted" }, advice),
    copyBox(label, text),
    el("form", { method: "dialog", class: "row end" }, el("button", {}, gettext("Done"))),
  );
