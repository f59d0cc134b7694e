/** The dialog that founds a league. */

import { act } from "../act.js";
import { send } from "../actions.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { patch } from "../patch.js";
import { needPlayer } from "../sign-in.js";
import { inviteOnlyField, optionFields, readOptions } from "./options-form.js";

const START = { shots: 5, timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };

const onsubmit = act(() => {
  const name = form.querySelector("input")?.value;
  const command = { do: "create_league", name, options: readOptions(form) };
  return send({ name: "create", label: "", command });
});
const form = el("form", { class: "stack", autocomplete: "off", onsubmit });
// It stays once closed, so that what was typed is still there.
const dialog = el("dialog", { id: "create-dialog", "aria-labelledby": "create-title" }, form);
let chosen = "";

// A browser can't point at a wrong field that is folded away.
form.addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);

/** @param {Api<"LeagueForm">} choices @param {string} kind */
function draw(choices, kind) {
  chosen = kind;
  const options = { ...START, ...choices.kind_options[kind] };
  const kinds = choices.kinds.map(({ value, label, note }) => {
    const onchange = () => draw(choices, value);
    return el(
      "label",
      { class: "check" },
      el("input", { type: "radio", name: "kind", value, checked: value === kind, onchange }),
      el("span", {}, label, " ", el("small", {}, note)),
    );
  });
  patch(
    form,
    el("h2", { id: "create-title" }, gettext("Found a league")),
    el("label", { class: "field" }, gettext("League name"), el("input", { required: true })),
    el("fieldset", { class: "choices" }, el("legend", {}, gettext("Kind of league")), kinds),
    inviteOnlyField(options),
    el(
      "details",
      { open: kind === "quick" },
      el("summary", {}, gettext("All options")),
      el("div", { class: "stack" }, optionFields(choices, options)),
    ),
    el(
      "div",
      { class: "stack foot" },
      el("p", { class: "error", role: "alert" }),
      el(
        "div",
        { class: "row end" },
        el("button", { type: "button", onclick: () => dialog.close() }, gettext("Cancel")),
        el("button", { class: "primary" }, gettext("Open the league")),
      ),
    ),
  );
}

/** @param {Api<"LeagueForm">} choices */
export async function showCreateDialog(choices) {
  if (!(await needPlayer())) return;
  draw(choices, chosen || choices.kinds[0].value);
  document.body.append(dialog);
  dialog.showModal();
}
