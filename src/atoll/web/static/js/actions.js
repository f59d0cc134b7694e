/** Draws the actions that the hall offers, asks their questions and sends their commands. */

import { act } from "./act.js";
import { hallUrl } from "./api.js";
import { el, icon, openDialog, toast } from "./dom.js";
import { gettext } from "./language.js";
import { command } from "./live.js";
import { patch } from "./patch.js";
import { needPlayer } from "./sign-in.js";

/** @typedef {Api<"Action">} Action */
/** @typedef {(action: Action) => unknown} Run */

const TONES = { main: "primary", plain: "", quiet: "quiet", danger: "danger" };

/**
 * A button for an action, or a link. With no action, nothing.
 * @param {Action | null | undefined} action
 * @param {object} [options]
 * @param {string} [options.look] Classes, such as "small". "icon-button" shows only the icon.
 * @param {string} [options.picture] An icon's name.
 * @param {Run} [options.run] In place of sending its command, once its question is answered.
 */
export function actionButton(action, { look = "", picture, run } = {}) {
  if (!action) return null;
  const { name, label, full_label, link, unavailable, tone = "plain" } = action;
  const iconOnly = look.includes("icon-button");
  const content = [picture && icon(picture), !iconOnly && label];
  const about = {
    class: `${link && !iconOnly ? "button" : ""} ${TONES[tone]} ${look}`.trim(),
    "data-key": name,
    "aria-label": full_label || (iconOnly ? label : null),
    title: unavailable || (iconOnly ? label : null),
  };
  if (link) return el("a", { ...about, href: hallUrl(link) }, content);
  const onclick = act(({ currentTarget }) => {
    const button = /** @type {HTMLElement & {offered: () => Action}} */ (currentTarget);
    return perform(() => (button.isConnected ? button.offered() : null), run);
  });
  return el(
    "button",
    {
      ...about,
      type: "button",
      "data-action": name,
      "aria-disabled": unavailable ? true : null,
      offered: () => action,
      onclick,
    },
    content,
  );
}

/**
 * Does an action, inside `act`.
 * @param {() => Action | null | undefined} offered The action as it is on offer now, if it still is.
 * @param {Run} [run]
 */
export async function perform(offered, run = send) {
  const first = offered();
  if (first?.unavailable) toast(first.unavailable, "problem");
  if (!first || first.unavailable) return false;
  const sends = [first, ...(first.choices ?? [])].some(({ command }) => command);
  if (sends && !(await needPlayer())) return false;
  const chosen = first.question ? await ask(offered) : first;
  if (!chosen || (await run(chosen)) === false) return false;
  if (chosen.done) toast(chosen.done);
  return true;
}

/** Sends an action's command, and goes to any place that the answer names. @param {Action} action */
export async function send(action) {
  const { table, tournament, league, battle } = await command(
    /** @type {Command} */ (action.command),
  );
  const sinkem = league && `${battle ? "b" : "l"}/${league}`;
  const path = table ? `t/${table}` : tournament ? `c/${tournament}` : sinkem;
  if (path) location.href = hallUrl(path);
}

/**
 * Asks an action's question, which follows the page: it changes with the facts, and is taken back
 * if the action is no longer on offer.
 * @param {() => Action | null | undefined} offered
 * @returns {Promise<Action | null>} The action as it then was, or the choice that was made.
 */
function ask(offered) {
  const dialog = openDialog("");
  const content = /** @type {Element} */ (dialog.firstElementChild);
  const heading = content.querySelector("h2")?.id;
  /** @type {Action | null} */
  let chosen = null;

  /** @param {Event} [patched] */
  function draw(patched) {
    if (patched?.target === content) return;
    const action = offered();
    if (!action?.question || action.unavailable) return dialog.close();
    const { title, detail, yes, no } = action.question;
    /** @param {Action} answer @param {string} words @param {string} [look] */
    const button = (answer, words, look) => {
      const onclick = () => {
        chosen = answer;
        dialog.close();
      };
      const about = { class: look, "data-action": `${title} ${detail} ${words}`, onclick };
      return el("button", { ...about, disabled: !!answer.unavailable }, el("bdi", {}, words));
    };
    patch(
      content,
      el("h2", { id: heading }, title),
      detail && el("p", { class: "muted" }, detail),
      (action.choices ?? []).map((choice) =>
        button(choice, choice.label, TONES[choice.tone ?? "plain"]),
      ),
      el(
        "div",
        { class: "row end" },
        el("button", { class: "no", onclick: () => dialog.close() }, no || gettext("Cancel")),
        !!yes && button(action, yes, "primary"),
      ),
    );
  }

  draw();
  /** @type {HTMLElement | null} */ (content.querySelector(".no"))?.focus();
  addEventListener("patched", draw);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      removeEventListener("patched", draw);
      resolve(chosen);
    }),
  );
}
