/** Choosing a language: one's own, a league's or the hall's. */

import { act } from "./act.js";
import { request } from "./api.js";
import { byId, el, openDialog, toast } from "./dom.js";
import { gettext, language } from "./language.js";
import { remember } from "./preferences.js";

/** Each language is offered under its own name, for somebody who can't read the present one. */
export function askLanguage() {
  const { title, dataset } = byId("language");
  const names = title.split(" · ");
  const dialog = openDialog(gettext("Language"));
  const buttons = `${dataset.codes}`.split(" ").map((code, at) => {
    const onclick = act(async () => {
      await request("PUT", "language", { language: code });
      remember("language-changed", `${Math.random()}`);
      location.reload();
    });
    const look = code === language ? { class: "primary", "aria-current": "true" } : {};
    return el("button", { type: "button", lang: code, onclick, ...look }, names[at]);
  });
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, gettext("Cancel"));
  dialog.firstElementChild?.append(
    el("div", { class: "stack" }, buttons),
    el("p", { class: "error", role: "alert" }),
    el("div", { class: "row end" }, cancel),
  );
}

/** @param {Api<"LanguageChoice">} choice @param {string} path Where to put it. */
export function languageCard({ title, meaning, chosen, options }, path) {
  const onsubmit = act(async ({ currentTarget }) => {
    const { value } = /** @type {HTMLFormElement} */ (currentTarget).language;
    await request("PUT", path, { language: value });
    toast(gettext("Saved."));
  });
  const offered = options.map(({ value, label }) =>
    el("option", { value, lang: value, selected: value === chosen }, label),
  );
  return el(
    "form",
    { id: "language-form", class: "card stack", onsubmit },
    el("h2", {}, title),
    el("p", { class: "muted small" }, meaning),
    el(
      "div",
      { class: "inline-form" },
      el("select", { name: "language", class: "grow", "aria-label": title }, offered),
      el("button", { class: "secondary" }, gettext("Choose")),
    ),
    el("p", { class: "error", role: "alert" }),
  );
}
