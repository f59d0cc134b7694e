/** What the sections of the operator's page are built from. */

import { small } from "../account/parts.js";
import { saveExport } from "../account/personal-data.js";
import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { hallUrl, post } from "../api.js";
import { el, icon, openDialog } from "../dom.js";
import { gettext, language } from "../language.js";
import { command } from "../live.js";
import { session } from "../session.js";
import { copyDialog } from "../share.js";
import { passwordField } from "../sign-in.js";

/** @param {number} at */
export const when = (at) =>
  new Date(at * 1000).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });

/** A row that leads to a section, or to a part of one. @param {string} hash @param {string} label @param {string} [note] */
export const leadsOn = (hash, label, note) =>
  el(
    "li",
    { "data-key": hash },
    el(
      "a",
      { class: "leads-on", href: `#${hash}` },
      el("div", { class: "grow" }, el("b", {}, el("bdi", {}, label)), small(note)),
      icon("next"),
    ),
  );

/** @param {string} name @param {string} label @param {import("../dom.js").Attributes} [about] */
export const field = (name, label, about = { required: true }) =>
  el("label", { class: "field" }, label, el("input", { name, autocomplete: "off", ...about }));

/** @param {string} label */
export const submit = (label) => el("div", {}, el("button", { class: "primary" }, label));

/**
 * Asks for one thing in a dialog, which stays open until that is taken or given up.
 * @param {string} title @param {(Node | false)[]} fields @param {string} yes
 * @param {(form: HTMLFormElement) => Promise<unknown>} send
 * @returns {Promise<boolean>}
 */
function askFor(title, fields, yes, send) {
  const dialog = openDialog(title);
  const onsubmit = act(async ({ currentTarget }) => {
    await send(/** @type {HTMLFormElement} */ (currentTarget));
    dialog.close("sent");
  });
  const form = el(
    "form",
    { class: "stack", onsubmit },
    fields,
    el("p", { class: "error", role: "alert" }),
    el(
      "div",
      { class: "row end" },
      el("button", { type: "button", onclick: () => dialog.close() }, gettext("Cancel")),
      el("button", { class: "primary" }, yes),
    ),
  );
  dialog.firstElementChild?.append(form);
  form.querySelector("input")?.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "sent")),
  );
}

/** Asks for the operator's own password again, if they have one. @param {string} yes @param {(password?: string) => Promise<unknown>} send */
export const withPassword = (yes, send) =>
  session.me?.password
    ? askFor(
        gettext("Is it really you?"),
        [passwordField(gettext("Your password"), "current")],
        yes,
        ({ current }) => send(current.value),
      )
    : send();

/** @param {string} name @param {string} [code] */
export const showLink = (name, code) =>
  copyDialog(
    gettext("A link for {name}", { name }),
    gettext("Give it to them alone. It works once, within a week."),
    gettext("Sign-in link"),
    hallUrl(`recover#${code}`),
  );

/** Sends an action's command, with whatever it lacks, and shows any secret. @param {Api<"Action">} action @param {string} name Whom it is about. */
async function run(action, name) {
  const asked = /** @type {Command} */ (action.command);
  if (asked.do === "rename")
    return askFor(
      gettext("Rename {name}", { name }),
      [field("called", gettext("New name"))],
      action.label,
      ({ called }) => command({ ...asked, name: called.value }),
    );
  if (asked.do === "give_role" && asked.role === "operator")
    return withPassword(gettext("Change role"), (password) => command({ ...asked, password }));
  const { secret } = await command(asked);
  if (!secret) return true;
  if (asked.do !== "reset_password") return showLink(name, secret);
  const advice = gettext("Give it to them alone. They can change it on their account page.");
  const title = gettext("A new password for {name}", { name });
  return copyDialog(title, advice, gettext("Password"), secret);
}

/** @param {number} player @param {string} name */
const exportFor = async (player, name) =>
  saveExport(await post(`operator/players/${player}/export`), name);

/** @param {Api<"Action">[]} actions @param {string} [name] Whom they are about. @param {number} [player] Their id. */
export const offers = (actions, name = "", player = 0) =>
  actions.length > 0 &&
  el(
    "div",
    { class: "offers" },
    actions.map((one) =>
      actionButton(one, {
        look: "small",
        run: (chosen) => (chosen.name === "export" ? exportFor(player, name) : run(chosen, name)),
      }),
    ),
  );

/** A message, or a report. @param {Api<"ModeratedRow">} row */
export const moderatedRow = ({ key, at, name, text, note, actions }) =>
  el(
    "li",
    { "data-key": key },
    el("p", {}, el("b", {}, el("bdi", {}, name)), " ", el("bdi", {}, text)),
    small([note, when(at)].filter(Boolean).join(" · ")),
    offers(actions, name),
  );
