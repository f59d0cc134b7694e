/** A league's options, as a form's fields and out of them. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { isEdited } from "../patch.js";

/** @typedef {Record<string, any>} Options */

const INPUTS = {
  number: { type: "number", min: 1 },
  // With no latest date, a browser takes six digits for the year.
  date: { type: "date", max: "2999-12-31" },
  timezone: { list: "timezones", spellcheck: "false" },
};

/** @param {string} name @param {boolean} checked @param {string} label @param {string} [value] */
const tick = (name, checked, label, value) =>
  el(
    "label",
    { class: "check" },
    el("input", { name, value, checked, type: "checkbox" }),
    el("span", {}, label),
  );

/** @param {Options} options */
export const inviteOnlyField = ({ invite_only }) =>
  tick("invite_only", invite_only, gettext("Only people with the invite link can join or watch"));

/** All but `invite_only`. @param {Api<"LeagueForm">} form @param {Options} options */
export function optionFields({ fields, weekdays }, options) {
  const typed = fields.map(({ name, holds, label, when_empty }) => {
    if (holds === "weekdays") return null;
    const required = !when_empty && holds !== "date";
    const about = { name, required, value: options[name] ?? "", placeholder: when_empty || null };
    const look = { class: holds === "number" ? "field" : "field wide" }; // untranslated
    return el("label", look, label, el("input", { ...about, ...INPUTS[holds] }));
  });
  const zones = Intl.supportedValuesOf("timeZone").map((value) => el("option", { value }));
  const refits = gettext("Refits: a sunk player can hide a new fleet on the next playing day");
  return [
    el("div", { class: "options" }, typed),
    tick("refit", options.refit, refits),
    el("datalist", { id: "timezones" }, zones),
    el(
      "fieldset",
      { class: "row" },
      el("legend", {}, fields.find(({ holds }) => holds === "weekdays")?.label),
      weekdays.map(({ value, label }) =>
        tick("weekdays", options.weekdays.includes(Number(value)), label, value),
      ),
    ),
  ];
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} [onlyEdited] So that what another device has saved is not undone.
 */
export function readOptions(form, onlyEdited) {
  /** @type {Options} */
  const options = {};
  for (const input of form.querySelectorAll("input")) {
    const { name, type, checked } = input;
    if (!name || type === "radio" || (onlyEdited && !isEdited(input))) continue;
    const text = input.value.trim();
    if (name === "weekdays") options[name] = new FormData(form).getAll(name).map(Number);
    else if (type === "checkbox") options[name] = checked;
    else if (type === "text") options[name] = text;
    else options[name] = text ? (type === "number" ? Number(text) : text) : null;
  }
  return options;
}
